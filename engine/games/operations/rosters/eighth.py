"""Rosters of 8th and 9th edition, whose rules are sentences."""

from __future__ import annotations

import re

from engine.games.operations.abilities.ability import LONGEST_TEXT
from engine.games.operations.rosters.abilities import sentences
from engine.games.operations.rosters.dialect import Dialect, Table
from engine.games.operations.rosters.notes import Notes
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
    rf"{_IT} (?:automatically hits(?: its| the)?(?: target)?|hits(?: its| the)?(?: target)? automatically)": {
        "rule": "auto_hit"
    },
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


def _read_text(text: str, found: Table) -> list[str]:
    """Returns the sentences that are not automated."""
    left = []
    for sentence in [] if is_blank(text) else sentences(text):
        plain = sentence.lower().rstrip(". ")
        matches = (
            (re.fullmatch(_WHEN + f"(?:{pattern})", plain), sets) for pattern, sets in _PATTERNS.items()
        )
        match, sets = (
            next(((m, sets) for m, sets in matches if m), (None, {})) if len(plain) < 200 else (None, {})
        )
        if match is None:
            left.append(sentence)
        elif "rule" in sets:
            found["rules"].append(sets["rule"])
        else:
            found |= sets or {"extra_attacks": number(match[1]) or 1}
    return left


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
        left += _read_text(sheet.get("abilities") or "", found)
        return found | {"ap": -found["ap"], "text": short(" ".join(left), LONGEST_TEXT)}

    def way_in(self, name: str, text: str, flies: bool) -> str | None:
        is_set_up_later = "during deployment" in text and re.search(
            r"(?:end|step) of (?:any|one) of your movement phases", text
        )
        if not is_set_up_later or (
            re.search(r"if (?:this|the|it)[\w ]{0,20} (?:has|have)[\w ]{0,4} jump pack", text) and not flies
        ):
            return None
        if re.search(r'within \d{1,2}" of (?:any|a|the)[\w ]{0,20} edge', text):
            return "outflank"
        return (
            "deep_strike" if re.search(r'anywhere on the battlefield[\w ]{0,20} more than 9"', text) else None
        )

    def own_keywords(self, keywords: list[str], toughness: int, toughest: int) -> list[str]:
        others = _LARGE if toughness <= min(4, toughest - 1) else ("infantry",) * ("vehicle" in keywords)
        return [keyword for keyword in keywords if keyword not in others]

    def lone_keywords(self, keywords: list[str]) -> list[str]:
        return ["character"] * ("hq" in keywords and "vehicle" not in keywords)


class Ninth(Eighth):
    is_ninth = True
