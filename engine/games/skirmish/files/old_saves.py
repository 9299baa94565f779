"""Bringing a save from an earlier release up to date."""

from __future__ import annotations

from typing import Any

import msgspec

from engine.games.skirmish.files.content import load_charts

_LATER_TABLES, _LATER_LISTS = ("template", "magic", "weather", "event_roll"), ("spells", "events", "tasks")


def add_later_charts(data: dict[str, Any]) -> None:
    """A game that was saved before there was magic, weather or a deck goes on without them."""
    setup = data.get("setup")
    charts = setup.get("charts") if isinstance(setup, dict) else None
    if isinstance(charts, dict) and charts.keys().isdisjoint((*_LATER_TABLES, *_LATER_LISTS)):
        shipped = msgspec.to_builtins(load_charts())
        charts |= {name: shipped[name] for name in _LATER_TABLES} | {name: {} for name in _LATER_LISTS}
