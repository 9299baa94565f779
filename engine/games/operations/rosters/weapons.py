"""A weapon's profile, and what of its text the engine can play."""

from __future__ import annotations

import re
from collections.abc import Sequence

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.sheets import own, text_of
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import amount, core, is_blank, number, numbers, short
from engine.text.language import later

_KINDS = {
    "pistol": "pistol",
    "assault": "assault",
    "heavy": "heavy",
    "rapid": "rapid_fire",
    "grenade": "grenade",
    "ordnance": "ordnance",
    "salvo": "salvo",
}


def basics(
    sheet: Sheet, notes: Notes, strength: str | None, melee: bool, reach: float
) -> tuple[Table, list[str]]:
    """What a weapon has in any edition, and what of it is not automated. Its AP is without a sign."""
    found: Table = {"name": short(sheet.name), "mark": "C", "rules": []}
    found["strength"] = _strength(sheet, strength or "", melee, notes)
    found["ap"] = min(number(sheet.get("ap")) or 0, 9)
    left = [f"AP {sheet.get('ap')}."] * (number(sheet.get("ap")) is None and not is_blank(sheet.get("ap")))
    if not melee:
        found |= _firing(sheet, (sheet.get("type") or "").split(",")[0].strip(), notes) | {"range": reach}
        if found["kind"] == "salvo":
            found["moving_shots"] = min(number(sheet.get("type")) or 1, 10)
        left += [f"Range {sheet.get('range')}."] * (len(numbers(sheet.get("range"))) > 1)
    return found, left


def guessed(
    what: str, sheet: Sheet, given: str | None, value: str, choices: Sequence[str], notes: Notes
) -> str:
    return notes.guess(
        later(
            "{name} of {sheet}, which is given as “{given}”",
            name=what,
            sheet=sheet.name,
            given=(given or "")[:24],
        ),
        value,
        choices,
        shared=True,
    )


def _strength(sheet: Sheet, text: str, melee: bool, notes: Notes) -> str:
    plain = re.sub(
        r"^(?:as )?(?:user|s(?=[+x-]))|[\s*]", "", text.lower().replace("×", "x").replace("−", "-")
    )
    if re.match(r"(as )?user", text, re.I) and not plain:
        return "user"
    if re.fullmatch(r"x\d|[+-]\d{1,2}|\+d[36]", plain := re.sub(r"^(\d)x$", r"x\1", plain)):
        return plain
    if (value := amount(plain)) and value != "0" and "/" not in plain and plain[0] not in "+-":
        return value
    usual = "10" if plain == "d" else amount(plain) or ("user" if melee else "4")
    return guessed(later("Strength"), sheet, text, usual, ("user", *map(str, range(1, 11))), notes)


def _firing(sheet: Sheet, text: str, notes: Notes) -> dict[str, str]:
    kind = _KINDS.get(text.lower().partition(" ")[0].rstrip("0123456789"))
    rest = re.sub(r"^[a-z -]*?(?=\s*(?:\d|d\d|\*|$))", "", text.lower()).strip()
    shots = amount(rest.rpartition("/")[2]) if rest else "1"
    return {
        "kind": kind
        or guessed(
            later("the type"),
            sheet,
            text,
            "assault" if "dakka" in text.lower() else "heavy",
            list(_KINDS.values()),
            notes,
        ),
        "shots": shots
        or guessed(later("the shots"), sheet, text, "1", ("1", "2", "3", "4", "D3", "D6", "2D6"), notes),
    }


def _is_one_weapon(selection: Selection, sheets: Sequence[Sheet]) -> bool:
    """Though its profiles are named otherwise: a launcher's frag missile and krak missile."""
    if selection.kind != "upgrade" or own(selection, "model"):
        return False
    texts = " ".join(text_of(sheet) for sheet in selection.sheets)
    if re.search(r"(?:choose|select) one (?:or both )?of the (?:\w+ )?profiles", texts, re.I):
        return True
    is_a_list = re.search(r"[&+/,]|\b(?:and|with)\b", selection.name, re.I)
    return not is_a_list and len({core(sheet.name)[-1:] for sheet in sheets}) == 1


def modes_of(selection: Selection, sheets: Sequence[Sheet]) -> dict[str, str]:
    """For each profile that is one way of using a weapon, that weapon's name."""
    combined = "combi" in selection.name.lower() or _is_one_weapon(selection, sheets)
    kin = [
        [other for other in sheets if combined or core(other.name) == core(sheet.name)] for sheet in sheets
    ]
    return {
        sheet.name: short(selection.name) for sheet, group in zip(sheets, kin, strict=True) if len(group) > 1
    }
