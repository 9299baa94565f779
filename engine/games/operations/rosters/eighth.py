"""Rosters of 8th and 9th edition, whose rules are sentences."""

from __future__ import annotations

import re

from engine.core.errors import folded
from engine.games.operations.abilities.ability import LONGEST_TEXT, Ability, Trait
from engine.games.operations.abilities.blows import Carried
from engine.games.operations.abilities.permissions import IN_ATTACKS, May
from engine.games.operations.abilities.rolls import Bonus, Reroll
from engine.games.operations.rosters.abilities import Reader
from engine.games.operations.rosters.dialect import Dialect, Table
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.phrases import plain, sentences
from engine.games.operations.rosters.tree import Sheet
from engine.games.operations.rosters.values import amount, is_blank, number, numbers, short
from engine.games.operations.rosters.weapons import basics, guessed
from engine.text.language import later

_WHEN = (
    r"(?:(?:when|each time) [\w ]*?(?:with|for|by) this weapon,? |each time (?:the bearer|this model) "
    r"fights,? )?"
)
_IT = r"(?:this weapon|that attack|it)"
_PATTERNS: dict[str, Table] = {
    rf"{_IT} (?:automatically hits(?: it'?s| the)?(?: target)?|hits(?: its| the)?(?: target)? "
    r"automatically)": {"rule": "auto_hit"},
    r"do not make a hit roll(?:[:-] | - )it automatically scores a hit": {"rule": "auto_hit"},
    r"(?:you must )?subtract 1 from (?:the|that attack's) hit rolls?": {"to_hit": -1},
    r"(?:you (?:can|may) )?add 1 to (?:the|that attack's) hit rolls?": {"to_hit": 1},
    r"add 1 to (?:all )?hit rolls (?:made )?(?:for|with) this weapon": {"to_hit": 1},
    (
        r"(?:it can make|it makes|make) (1|2|3|one) additional attacks? with (?:this weapon|each [\w ]+ "
        r"it is equipped with)"
    ): {},
    r"(?:units?|models?|the target)[\w ]* (?:do|does) not (?:receive|gain)[\w ]* cover[\w ]*": {
        "rule": "ignores_cover"
    },
    (
        r"[\w ]+ can only (?:be (?:fired|used)|(?:shoot with|fire|use)[\w ]+) once per (?:battle|game)|"
        r"one use only"
    ): {"rule": "one_use"},
    r"(?:you can )?re-roll (?:any |all )?(?:failed |the )wound rolls?(?: (?:for|with) this weapon)?": {
        "rule": "reroll_wounds"
    },
    r"(?:you can )?re-roll (?:a )?wound rolls? of 1(?: (?:for|with) this weapon)?": {
        "rule": "reroll_wound_ones"
    },
    r"(?:you can )?re-roll (?:any |all )?(?:failed |the )hit rolls?(?: (?:for|with) this weapon)?": {
        "rule": "reroll_hits"
    },
    rf"{_IT} cannot target units that (?:can )?fly": {"rule": "not_at_fly"},
}


_EITHER_OR = {
    r"(targets that can fly\. .*)against all other targets": r"\1against targets that cannot fly",
}
"""Each way of a weapon in a sentence that stands by itself."""


def _read_text(text: str, found: Table) -> list[str]:
    """Returns the sentences that are not automated."""
    left = []
    for sentence in [] if is_blank(text) else sentences(plain(text)):
        bare = sentence.lower().rstrip(". ")
        matches = (
            (re.fullmatch(_WHEN + f"(?:{pattern})", bare), sets) for pattern, sets in _PATTERNS.items()
        )
        match, sets = (
            next(((m, sets) for m, sets in matches if m), (None, {})) if len(bare) < 200 else (None, {})
        )
        if match is None:
            left.append(sentence)
        elif "rule" in sets:
            found["rules"].append(sets["rule"])
        else:
            found |= sets or {"extra_attacks": number(match[1]) or 1}
    return left


def _in_traits(name: str, text: str) -> tuple[list[Ability], list[str]]:
    """What the rest of its text gives, and the sentences that are not automated."""
    for either, ways in _EITHER_OR.items():
        text = re.sub(either, ways, text, flags=re.I)
    read = Reader(["weapon"], of_a_weapon=True).read(
        name, re.sub(r"this weapon's attacks", "this weapon", text)
    )
    played = [ability for ability in read if ability.do]
    if any(ability.range or not all(map(_is_of_attacks, ability.do)) for ability in played):
        return [], [text]
    return played, [ability.text for ability in read if not ability.is_automated]


def _is_of_attacks(trait: Trait) -> bool:
    if isinstance(trait, Bonus | Reroll):
        return trait.roll in ("hit", "wound")
    return isinstance(trait, Carried) or (isinstance(trait, May) and IN_ATTACKS.issuperset(trait.what))


_LARGE = ("vehicle", "monster", "battlesuit", "titanic", "transport")


class Eighth(Dialect):
    edition, rolls = 8, ("WS", "BS", "Sv")

    def weapon(self, sheet: Sheet, notes: Notes) -> Table | None:
        reach, strength, damage = sheet.get("range"), sheet.get("s", "strength"), sheet.get("d", "damage")
        melee, far = "melee" in f"{reach} {sheet.get('type')}".lower(), max(numbers(reach), default=0)
        if is_blank(strength) or not (melee or far):
            return None
        found, left = basics(sheet, notes, strength, melee, far)
        found["damage"] = amount(damage) or guessed(
            later("Damage"), sheet, damage, "1", ("1", "2", "3", "D3", "D6"), notes
        )
        said = _read_text(sheet.get("abilities") or "", found)
        if mine := self.remembered.get(folded(sheet.name)):
            found["abilities"], said = [*mine], []
        elif said:
            found["abilities"], said = _in_traits(sheet.name, " ".join(said))
        left += said
        return found | {"ap": -found["ap"], "text": short(" ".join(left), LONGEST_TEXT)}

    def own_keywords(self, keywords: list[str], toughness: int, toughest: int) -> list[str]:
        others = _LARGE if toughness <= min(4, toughest - 1) else ("infantry",) * ("vehicle" in keywords)
        return [keyword for keyword in keywords if keyword not in others]

    def lone_keywords(self, keywords: list[str]) -> list[str]:
        return ["character"] * ("hq" in keywords and "vehicle" not in keywords)


class Ninth(Eighth):
    is_ninth = True
