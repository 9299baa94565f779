"""Rosters of 7th edition, whose rules go by name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from engine.core.errors import folded
from engine.games.operations.abilities.ability import LONGEST_TEXT
from engine.games.operations.files.abilities import Library
from engine.games.operations.names import FACING_NAMES
from engine.games.operations.rosters.dialect import Dialect, Row, Table
from engine.games.operations.rosters.named_rules import by_name
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.sheets import is_armoured, own
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import core, is_blank, number, numbers, short
from engine.games.operations.rosters.weapons import basics
from engine.text.language import later

FLAME_LENGTH = 8.25
_THROW = 8
_RULES = {
    r'large blast(?: \(5"\))?|blast \(5.*|5" blast': "large_blast",
    r'(?:small |3" )?blast(?: \(3"\))?': "blast",
    "template": "template",
    "unwieldy": "unwieldy",
    "skyfire": "skyfire",
    "specialist weapon": "specialist",
    "two.?handed": "two_handed",
    "twin.?linked": "reroll_hits",
    "shred": "reroll_wounds",
    "ignores? cover": "ignores_cover",
    "one (use|shot)( only)?": "one_use",
}


def is_played_by_weapons(rule: str) -> bool:
    kinds = "assault|heavy|ordnance|pistol|rapid fire|salvo|melee"
    return any(re.fullmatch(way, rule.strip(), re.I) for way in (*_RULES, kinds))


def _read_rules(names: Sequence[str], found: Table, known: Library) -> list[str]:
    left = []
    for name in filter(None, names):
        if rule := next(
            (rule for pattern, rule in _RULES.items() if re.fullmatch(pattern, name.lower())), None
        ):
            found["rules"] += [rule] * (rule not in found["rules"])
        elif abilities := by_name(name, known, of_a_weapon=True):
            found["abilities"] = [*found.get("abilities", ()), *abilities]
        elif name.lower() != "melee" and not is_blank(name):
            left.append(f"{name}.")
    return left


def _read_name(name: str, found: Table) -> None:
    """7th edition says some things only in a weapon's name."""
    if re.match("twin.?linked", name, re.I) and "reroll_hits" not in found["rules"]:
        found["rules"].append("reroll_hits")
    if core(name)[-1:] in (("grenade",), ("stikkbomb",)) and 0 < found.get("range", 0) <= _THROW:
        found["kind"] = "grenade"


_MOVES = {"jump": 12, "bike": 12, "jetbike": 12, "beast": 12, "cavalry": 12, "vehicle": 12, "walker": 6}
_FLYER_MOVE = 18, 36


class Seventh(Dialect):
    edition, columns, has_sentences = 7, (*Dialect.columns, "I"), False

    def weapon(self, sheet: Sheet, notes: Notes) -> Table | None:
        reach, kind, strength = sheet.get("range") or "", sheet.get("type") or "", sheet.get("s", "strength")
        melee, flame = "melee" in f"{reach} {kind}".lower() or is_blank(reach), "template" in reach.lower()
        strength = "user" if "melee" in kind.lower() and is_blank(strength) else strength
        far = FLAME_LENGTH if flame else max(numbers(reach), default=0)
        if is_blank(strength) or not (melee or far):
            return None
        found, left = basics(sheet, notes, strength, melee, far)
        found["rules"] += ["template"] * flame
        first, *more = [part.strip() for part in kind.split(",")]
        left += _read_rules([first] * (melee and first.lower() != "melee") + more, found, self.named)
        if mine := self.remembered.get(folded(sheet.name)):
            found["abilities"], left = [*found.get("abilities", ()), *mine], []
        _read_name(sheet.name, found)
        return found | {"text": short(" ".join(left), LONGEST_TEXT)}

    def characteristics(self, sheet: Sheet, row: Row, notes: Notes) -> tuple[Row, Table]:
        """Moves follow from the unit's type, and a vehicle has armour in place of most characteristics."""
        kinds = self.keywords(sheet)
        move = next((inches for kind, inches in reversed(_MOVES.items()) if kind in kinds), 6)
        row = row | {
            "M": "{}-{}".format(*_FLYER_MOVE)
            if "flyer" in kinds
            else "0"
            if "immobile" in kinds
            else str(move)
        }
        if not is_armoured(sheet):
            return row, {}
        armour = [
            min(
                99,
                number(sheet.get(face))
                or notes.number(
                    later("{facing} armour of {sheet}", facing=FACING_NAMES[face], sheet=sheet.name),
                    10,
                    range(9, 16),
                    shared=True,
                ),
            )
            for face in ("front", "side", "rear")
        ]
        return {"WS": "0", "S": "0", "A": "0", "I": "0", "Ld": "10", "Sv": "-"} | row | {"T": "1"}, {
            "armour": armour
        }

    def keywords(self, sheet: Sheet) -> list[str]:
        """Those of a unit type, such as “Jump Infantry (Character)” or “Fast, Open-topped”."""
        text = (sheet.get("unit_type", "type") or "").lower()
        patterns = {
            "infantry": r"\binf|^in\b",
            "character": r"char(?!iot)|\bch\b",
            "jump": "jump|flying",
            "bike": "bike",
            "beast": "beast",
            "cavalry": "cavalry",
            "monster": "monst|gargant",
            "fly": "jump|jet|flying|skimmer|flyer",
            "flyer": "flyer",
            "skimmer": "skimmer",
            "hover": "hover",
            "fast": "fast",
            "open_topped": "open.?top",
            "walker": "walker",
            "immobile": "immobile",
            "relentless": "monst|gargant|jet.?pack",
        }
        found = [
            keyword for keyword, pattern in patterns.items() if re.search(pattern, f"{text} {sheet.kind}")
        ]
        return found + ["vehicle"] * is_armoured(sheet)

    def mastery(self, gear: Sequence[Selection]) -> int:
        names = [name for each in gear for name in (each.name, *(sheet.name for sheet in each.sheets))]
        levels = [
            int(found[1]) for name in names if (found := re.search(r"mastery(?: level)?\W*(\d)", name, re.I))
        ]
        levels += [
            min(9, number(sheet.get("mastery_level")) or 1) for each in gear for sheet in own(each, "psyker")
        ]
        return max(
            levels, default=int(any(folded(name) in ("psyker", "brotherhood_of_psykers") for name in names))
        )
