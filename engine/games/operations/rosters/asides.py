"""Sentences that need no playing."""

import re

_NO_EFFECT = re.compile(
    r"(?:[\w' ,-]{0,60} (?:can never|cannot|may not) (?:have|be given|be your|be the) (?:a )?warlord(?: "
    r"trait)?|"
    r"if your army is battle.forged,? [\w' ]{0,40} does not take up (?:an? )?slots?[\w' ]*|"
    r"(?:you can (?:only )?include|your army can(?: only|not) include)[\w' ,-]{0,80} (?:army|detachment)|"
    r"only one of this model may be included in your army|"
    r"this unit's battlefield role is [\w ]*|"
    r"(?:if your army is battle.forged,? )?[\w' ,]{0,90} (?:do|does) not (?:take up|use up|occupy) (?:an? "
    r"|any )?[\w ]{0,24}slots?[\w' ,]*|"
    r"you cannot take this [\w ]{1,30} on an? [\w ]{1,30}|"
    r"(?:your warlord|this model|this psyker) knows one additional (?:psychic )?power[\w ]*)\W*",
    re.I,
)
_RESTATES = re.compile(
    r"(?:these (?:additional|extra|bonus) (?:hit rolls|attacks|hits) (?:cannot|do not)[\w ]* generate[\w ]*|"
    r"if the enemy has units that have charged,? or that have a similar ability, then alternate[\w ,]*|"
    r"(?:this ability )?does not stack with any similar abilit\w+|"
    r"you cannot make an? [\w' ]{1,30} roll for a model if you do so|"
    r"distances and ranges are always measured to and from this model's hull[\w ,]*|"
    r"(?:instead of measuring|measure) [\w' ,]*hull[\w ]*(?: \(whichever is closer\))?|"
    r"when attacking with this weapon, (?:choose|select) one of the (?:following )?profiles(?: below)?|"
    r"before selecting targets, select one of the profiles below to make attacks with)\W*",
    re.I,
)


def has_no_effect(sentence: str) -> bool:
    """It is about building the army."""
    return bool(_NO_EFFECT.fullmatch(sentence))


def restates(sentence: str) -> bool:
    """It says what the engine does anyway."""
    return bool(_RESTATES.fullmatch(sentence))
