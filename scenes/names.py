"""Names and amounts that several screens show."""

from __future__ import annotations

from typing import Any

from engine.core.terms import model_name
from engine.games.skirmish.recruiting import Entry
from engine.geometry.bases import Base
from engine.text.language import CONTENT, figure, named, spoken
from scenes.words import tr, trn


def named_later(kind: str, text: str) -> str:
    """`named`, for a list that is kept while the language may change."""
    return CONTENT.later(text, kind)


def scenario_name(scenario: Any) -> str:
    return named("scenario", scenario.name)


def scenario_summary(scenario: Any) -> str:
    return named("scenario", scenario.summary)


def name_of(thing: Any) -> str:
    """A model or a force of either game. Armies keep the names in their lists."""
    return spoken(thing) if hasattr(thing, "spoken") else str(thing.name)


def entry_name(entry: Entry) -> str:
    return model_name(entry.title, entry.type)


def base_text(base: Base) -> str:
    if base.kind == "round":
        return f"{figure(base.width_mm)} mm"
    size = f"{figure(base.width_mm)}×{figure(base.length_mm)} mm"
    return tr("{size} oval", size=size) if base.kind == "oval" else size


def model_count(count: int) -> str:
    return trn("{n} model", "{n} models", count)


def unit_count(count: int) -> str:
    return trn("{n} unit", "{n} units", count)


def point_count(count: int) -> str:
    return trn("{n} point", "{n} points", count)


def crown_count(count: int) -> str:
    return trn("{n} crown", "{n} crowns", count)
