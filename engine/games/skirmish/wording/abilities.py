"""Special rules and skills in words. They are made from the numbers, so they follow a corrected chart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.core.decisions import inches
from engine.core.terms import item_name, short_name, term
from engine.games.skirmish.abilities import Aura, Perk, Purpose, Situation
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.names import ROLE_NAMES, TRAIT_NAMES
from engine.games.skirmish.wording.magic import changes_text
from engine.games.skirmish.wording.qualities import QUALITY_TEXTS
from engine.text.language import later, spoken, tr, trn
from engine.text.locales import language
from engine.text.words import listed, sentence_case, signed

_SITUATIONS: dict[Situation, str] = {
    "melee": later("in close combat"),
    "shooting": later("in shooting"),
    "charging": later("on a charge"),
    "first_turn": later("in a combat's first turn"),
    "outnumbered": later("against two or more"),
    "close": later("within {far}"),
    "unled": later("beyond {far} of its leader and wizards"),
    "foremost": later("when it is the nearest to the enemy"),
    "hindmost": later("when it is the farthest from the enemy"),
}
_PURPOSES: dict[Purpose, str] = {
    "hit": later("rolls to hit", "purpose"),
    "wound": later("rolls to wound", "purpose"),
    "save": later("saves", "purpose"),
    "leadership": later("Leadership tests", "purpose"),
    "fear": later("fear tests", "purpose"),
    "terror": later("terror tests", "purpose"),
    "stupidity": later("stupidity tests", "purpose"),
    "all_alone": later("tests for being all alone", "purpose"),
    "rally": later("tests to rally", "purpose"),
    "flee": later("rolls to flee", "purpose"),
}
_SIGNED = {
    "to_hit": later("{n} to hit"),
    "to_wound": later("{n} to wound"),
    "strength": later("{n} Strength"),
    "toughness": later("{n} Toughness"),
    "attacks": later("{n} Attacks"),
    "shots": later("{n} to its number of shots"),
    "pierce": later("{n} to the roll that the target's armour needs"),
    "injury": later("{n} on the injury rolls that it causes"),
    "armour": later("{n} to its armour"),
    "to_be_hit": later("{n} to be hit"),
    "to_be_parried": later("{n} to be parried"),
    "leadership": later("{n} on Leadership tests"),
    "burden": later("{n} to the weight of its armour"),
    "stride": later("{n} times its Move when it runs or charges"),
    "spotting": later("{n} times its Initiative to spot the hidden"),
    "dispel_dice": later("{n} to its side's dispel dice"),
    "resistance": later("{n} to the dispel dice against a spell that is aimed at it"),
}
_PLAIN = {
    "range": later("+{n:g}″ of range"),
    "leader_range": later("+{n:g}″ to the reach of the leader's Leadership"),
    "hits_on": later("it always hits on {n}+"),
    "ward": later("a {n}+ ward save"),
    "dodge": later("a last save of {n}+"),
}
_DICE = {
    "rerolls": later("it re-rolls failed {rolls}"),
    "highest": later("it makes {rolls} with one more die, and drops the lowest"),
    "lowest": later("it makes {rolls} with one more die, and drops the highest"),
}
_IN_A_CAMPAIGN = {
    "replaced_free": later("In a campaign, one that dies is replaced for nothing."),
    "old_wound": later("In a campaign, it rolls before each battle, and may miss it."),
}


def ability_name(charts: Charts, key: str) -> str:
    """Of a quality or an ability."""
    return sentence_case(
        charts.abilities[key].spoken() if key in charts.abilities else term(TRAIT_NAMES, key)
    )


def rule_word(charts: Charts, key: str) -> str:
    """As it stands in the middle of a list. German keeps its capitals."""
    if key in TRAIT_NAMES or key not in charts.abilities:
        return term(TRAIT_NAMES, key)
    return charts.abilities[key].spoken() if language() == "de" else charts.abilities[key].spoken().lower()


def ability_text(charts: Charts, key: str) -> str:
    """All that it does, but what it includes only by name."""
    parts = [spoken(QUALITY_TEXTS[key])] if key in QUALITY_TEXTS else []
    if ability := charts.abilities.get(key):
        clauses = [tr("includes: {rules}", rules=_names(charts, ability.includes))] * bool(ability.includes)
        clauses += [changes_text(ability.changes), *(perk_text(charts, perk) for perk in ability.perks)]
        clauses += [_aura_text(charts, ability.aura)] if ability.aura else []
        if ability.stances:
            once = later("for each combat phase it picks one, and not the last again: {rules}")
            template = once if ability.alternates else later("for each combat phase it picks one: {rules}")
            clauses.append(tr(template, rules=_names(charts, ability.stances, "or")))
        clauses += [tr("it fights with two of these: {weapon}", weapon=item_name(ability.weapon))] * bool(
            ability.weapon
        )
        clauses += [tr("it has the power {spell}", spell=charts.spells[power]) for power in ability.powers]
        parts += [f"{sentence_case(clause)}." for clause in clauses if clause]
    parts += [spoken(_IN_A_CAMPAIGN[key])] if key in _IN_A_CAMPAIGN else []
    return " ".join(parts) or tr("It does nothing by itself; other rules name it.")


def perk_text(charts: Charts, perk: Perk) -> str:
    when = [tr(_SITUATIONS[each], far=inches(perk.within)) for each in perk.only]
    when += [tr("against {rules}", rules=_quoted(charts, perk.against))] * bool(perk.against)
    when += [tr("with {rules}", rules=_quoted(charts, perk.with_))] * bool(perk.with_)
    when += [tr("except with {rules}", rules=_quoted(charts, perk.without))] * bool(perk.without)
    what = "; ".join(_gains(perk))
    return f"{', '.join(when)}: {what}" if when and what else what


def _gains(perk: Perk) -> Iterator[str]:
    if given := [tr("“{name}”", name=term(TRAIT_NAMES, quality)) for quality in perk.gives]:
        yield trn("it has the rule {rules}", "it has the rules {rules}", len(given), rules=listed(given))
    yield from (tr(text, n=signed(n)) for name, text in _SIGNED.items() if (n := getattr(perk, name)))
    yield from (tr(text, n=n) for name, text in _PLAIN.items() if (n := getattr(perk, name)))
    for name, text in _DICE.items():
        if purposes := getattr(perk, name):
            yield tr(text, rolls=listed(spoken(_PURPOSES[each]) for each in purposes))


def _aura_text(charts: Charts, aura: Aura) -> str:
    gains = [perk_text(charts, aura)]
    if aura.lends:
        template = later("one group uses this model's {skill}, unless this model has done more than walk")
        gains.append(tr(template, skill=short_name(aura.lends)))
    return tr(
        "within {far}, {whom}: {gains}",
        far=inches(aura.reach),
        whom=aura_for(charts, aura),
        gains="; ".join(filter(None, gains)),
    )


def aura_for(charts: Charts, aura: Aura) -> str:
    whose = {"own": tr("for friends"), "enemy": tr("for enemies"), "any": tr("for all")}[aura.side]
    return f"{whose} ({_names(charts, aura.to, 'or')})" if aura.to else whose


def _names(charts: Charts, keys: Iterable[str], joint: Literal["and", "or"] = "and") -> str:
    return listed((_name(charts, key) for key in keys), joint)


def _quoted(charts: Charts, keys: Iterable[str]) -> str:
    """So that they need no article and no case."""
    return listed((tr("“{name}”", name=_name(charts, key)) for key in keys), "or")


def _name(charts: Charts, key: str) -> str:
    if key in charts.weapons:
        return item_name(key)
    return term(ROLE_NAMES, key) if key in ROLE_NAMES else ability_name(charts, key)
