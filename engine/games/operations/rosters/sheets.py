"""Telling what a profile is from its columns, since its type goes by many names."""

from __future__ import annotations

import re
from typing import Literal

from engine.games.operations.rosters.tree import Selection, Sheet

Role = Literal["model", "weapon", "bracket", "transport", "psyker", "text"]


def role(sheet: Sheet) -> Role:
    columns = sheet.values.keys()
    if {"t", "w"} <= columns or {"toughness", "wounds"} <= columns or is_armoured(sheet):
        return "model"
    if {"range", "ap"} <= columns:
        return "weapon"
    if len(columns) > 1 and re.search(r"remaining|^w$|^wounds?(_left)?$", next(iter(columns))):
        return "bracket"
    if "capacity" in columns or "transport_capacity" in columns:
        return "transport"
    return "psyker" if columns & {"cast", "mastery_level"} else "text"


def is_armoured(sheet: Sheet) -> bool:
    return {"front", "side", "rear"} <= sheet.values.keys()


def own(selection: Selection, wanted: Role) -> list[Sheet]:
    return [sheet for sheet in selection.sheets if role(sheet) == wanted]


def within(selection: Selection, wanted: Role) -> list[Sheet]:
    return [sheet for each in selection.walk() for sheet in own(each, wanted)]


def text_of(sheet: Sheet) -> str:
    values = {column: value for column, value in sheet.values.items() if value}
    if len(sheet.values) == 1:
        return "".join(values.values())
    return "; ".join(f"{column.replace('_', ' ').capitalize()}: {value}" for column, value in values.items())
