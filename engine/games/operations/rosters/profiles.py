"""A model's characteristics and its damage table, in either edition."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from engine.games.operations.rosters.dialect import Dialect, Row
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.tree import Sheet
from engine.games.operations.rosters.values import (
    amount,
    core,
    is_blank,
    likeness,
    number,
    numbers,
    unnumbered,
    words,
)
from engine.text.language import later, tr

NONE = 7
_COLUMNS = {
    "M": ("m", "move", "movement"),
    "WS": ("ws", "weapon_skill"),
    "BS": ("bs", "ballistic_skill"),
    "S": ("s", "strength"),
    "T": ("t", "toughness"),
    "W": ("w", "wounds", "hp", "hull_points"),
    "A": ("a", "attacks"),
    "Ld": ("ld", "leadership"),
    "Sv": ("save", "sv"),
    "I": ("i", "initiative"),
}
_WEAKENING = ("M", "WS", "BS", "S", "A")
_USUAL = {"M": 6, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 1, "A": 1, "Ld": 7, "Sv": 5, "I": 3}
_UNDER = r"<(?!=)|under|below|(?:less|fewer) than"
_SPAN = r"\d+\s*(?:[-–]|to)\s*\d+\+?|\d+\s*\+"
_BOUND = rf"(?:(?:{_UNDER}|up to|[<>]=?|[≤≥])\s*)?\d+(?: or (?:more|less|fewer))?"
_WOUNDS_IN_NAME = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:(?:remaining )?(?:w|wounds?)(?: remaining| left)?):?\s*({_SPAN}|(?<=[\s:]){_BOUND})",
        rf"(?<![\w-])({_SPAN})\s*(?:w\b|wound|remaining|left|\)|\]|$)",
        rf"(?<![\w-])({_BOUND})\s*(?:w\b|wound)",
    )
)
_OPEN = re.compile(r"(?<![-–\d])\d+\s*\+|or more|[>≥]")
_HURT = r"(?i:\s*[-(\[]\s*(?:\w+ )?(?:(?:un)?damaged|crippled|wounded|degraded)[)\]]?$)"


def _row(sheet: Sheet) -> Row:
    return {name: value for name, columns in _COLUMNS.items() if (value := sheet.get(*columns)) is not None}


def _value(name: str, text: str, dialect: Dialect) -> int | str | None:
    """None if it cannot be read."""
    if is_blank(text):
        return NONE if name in dialect.rolls else None if name in "TW" else 0
    if name == "A":
        return amount(text)
    if name == "M":
        return min(99, max(numbers(text))) if number(text) is not None else None
    if name == "Sv" and re.match(r"\W*\d\+\+|\s*-\s*/", text):
        return NONE
    value = number(text)
    return None if value is None or (name in "TW" and not value) else min(value, 999 if name == "W" else 99)


def _table(base: Row, brackets: Sequence[Sheet]) -> list[tuple[int, Row]]:
    """Each row's most wounds and its values, best first. Unnamed columns stand for the stars, in order."""
    starred = [name for name in _WEAKENING if "*" in base.get(name, "")]
    rows = [(numbers(next(iter(sheet.values.values()))), sheet) for sheet in brackets]
    header = next((list(sheet.values.values())[1:] for wounds, sheet in rows if not wounds), None)
    found = {}
    for wounds, sheet in rows:
        values = list(sheet.values.values())[1:]
        named = header or list(sheet.values)[1:]
        row = _row(Sheet("", "", {name.lower(): value for name, value in zip(named, values, strict=False)}))
        if wounds:
            found[max(wounds)] = row or dict(zip(starred, values, strict=False))
    return sorted(found.items(), key=lambda entry: -entry[0])


def _wounds_in_name(sheet: Sheet) -> list[int]:
    name = unnumbered(sheet.name)
    found = next(filter(None, (pattern.search(name) for pattern in _WOUNDS_IN_NAME)), None)
    if not found:
        return []
    return [count - bool(re.match(_UNDER, found[1], re.I)) for count in numbers(found[1])]


def _wounds_in_column(sheet: Sheet) -> list[int]:
    text = _row(sheet).get("W", "")
    return numbers(text) if re.search(r"\d\s*(?:[-–]|to)\s*\d|\d\+", text) else []


def model_name(sheet: Sheet) -> str:
    """Without what makes it one row of a damage table."""
    name = re.sub(r"\s*\[\d\].*$", "", unnumbered(sheet.name))
    if found := next(filter(None, (pattern.search(name) for pattern in _WOUNDS_IN_NAME)), None):
        name = re.sub(r"[(\[][^)\]]*$", "", name[: found.start()])
    return re.sub(r"\s*\(\d\)$", "", name.rstrip(" -,:([")) or sheet.name


def _stem(sheet: Sheet) -> tuple[str, ...]:
    return words(re.sub(rf"\s+#?I{{1,3}}$|\s*#?(?<!\d)\d$|^\d\s+|{_HURT}", "", model_name(sheet)))


def _tiers(sheet: Sheet, beside: Sequence[Sheet]) -> list[tuple[int, Row]]:
    """A damage table that is written as one whole profile for each bracket."""
    stated = {other: _wounds_in_name(other) or _wounds_in_column(other) for other in (sheet, *beside)}
    kin = _namesakes(sheet, beside)
    if len(kin) < 2 and stated[sheet]:
        kin = [other for other in beside if stated[other] and core(other.name)[:1] == core(sheet.name)[:1]]
    tops = {max(stated[other]): _row(other) for other in kin if stated[other]}
    plain = {number(_row(other).get("W")) or 0: _row(other) for other in kin if not stated[other]}
    if not tops:  # rows that are only numbered give their most wounds as W
        tops = plain if len({other.name for other in kin}) == len(plain) and 0 not in plain else {}
    elif (whole := max(plain, default=0)) > max(tops) and not any(_OPEN.search(other.name) for other in kin):
        tops[whole] = plain[whole]
    return sorted(tops.items(), key=lambda entry: -entry[0]) if len(tops) > 1 else []


def _namesakes(sheet: Sheet, beside: Sequence[Sheet]) -> list[Sheet]:
    return [other for other in beside if _stem(other) == _stem(sheet)]


def brackets_for(sheet: Sheet, brackets: Sequence[Sheet]) -> list[Sheet]:
    """Where a unit has several tables, the one that is named most like the model."""
    tables: dict[tuple[str, ...], list[Sheet]] = {}
    for bracket in brackets:
        tables.setdefault(core(re.sub(r"[\d\s]+$", "", bracket.name)), []).append(bracket)
    whole = [table for table in tables.values() if len(table) > 1] or [list(brackets)]
    return max(whole, key=lambda table: likeness(sheet.name, table[0].name)) if brackets else []


def profile_of(
    sheet: Sheet, beside: Sequence[Sheet], brackets: Sequence[Sheet], dialect: Dialect, notes: Notes
) -> dict[str, Any]:
    """The fields of a type of model that its profiles give."""
    base = _row(sheet)
    tiers = _tiers(sheet, beside)
    table = tiers or _table(base, brackets)
    if not table and len({other.name for other in _namesakes(sheet, beside)}) > 1:
        notes.warn(
            tr(
                "{name} has several profiles, which do not say at how many wounds each applies; only "
                "“{sheet}” is played",
                name=model_name(sheet),
                sheet=sheet.name,
            )
        )
    if table:
        best = {name: text for name, text in table[0][1].items() if name != "W" or not is_blank(text)}
        base |= best if tiers else {name: best[name] for name in best if number(base.get(name)) is None}
        whole = (numbers(_row(other).get("W")) for other in _namesakes(sheet, beside) if tiers)
        base["W"] = str(max(chain(numbers(base.get("W")), *whole), default=table[0][0]))
    base, found = dialect.characteristics(sheet, base, notes)
    profile = {}
    for name in dialect.columns:
        if (value := _value(name, base.get(name, "?"), dialect)) is None:
            about = later(
                "{name} of {sheet}, which is given as “{given}”",
                name=name,
                sheet=sheet.name,
                given=base.get(name, "")[:20],
            )
            value = notes.number(about, _USUAL[name], range(1, 31 if name in "MW" else 11), shared=True)
        profile[name] = value
    damage = [
        {
            "wounds": wounds,
            **{
                name: value
                for name in _WEAKENING
                if name in row and (value := _value(name, row[name], dialect)) is not None
            },
        }
        for wounds, row in table[1:]
    ]
    least = min(99, *numbers(base["M"])) if re.search(r"\d\W*[-–]\s*\d", base.get("M", "")) else 0
    return {"profile": profile, "damage": damage, "min_move": least} | found
