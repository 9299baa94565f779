"""Bringing a save from an earlier release up to date."""

from __future__ import annotations

from typing import Any

import msgspec

from engine.files.conform import conform
from engine.files.documents import Contents
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.files.charts import shipped_charts
from engine.games.skirmish.files.version_one import cards_from_version_one, scenario_from_version_one
from engine.games.skirmish.scenario.definition import Scenario

_LATER_TABLES, _LATER_LISTS = ("template", "magic", "weather", "event_roll"), ("spells", "events", "tasks")


def update_save(data: Contents) -> None:
    if data.version == 1 and isinstance(setup := data.get("setup"), dict):
        update_charts(setup.get("charts"))
        setup["scenario"] = updated_scenario(setup.get("scenario"))
    _add_later_charts(data)


def updated_scenario(stored: object) -> object:
    """A scenario as a save or a tournament of version 1 holds it."""
    return (
        conform(scenario_from_version_one(stored), Scenario, "scenario")
        if isinstance(stored, dict)
        else stored
    )


def update_charts(stored: object) -> None:
    """Release 1.0 had its few abilities in the code."""
    if isinstance(stored, dict):
        stored.setdefault("abilities", msgspec.to_builtins(shipped_charts("classic").abilities))
    if isinstance(stored, dict) and "tasks" in stored:
        stored["tasks"] = conform(cards_from_version_one(stored["tasks"]), dict[str, TaskCard], "tasks")


def _add_later_charts(data: dict[str, Any]) -> None:
    """A game that was saved before there was magic, weather or a deck goes on without them."""
    setup = data.get("setup")
    charts = setup.get("charts") if isinstance(setup, dict) else None
    if isinstance(charts, dict) and charts.keys().isdisjoint((*_LATER_TABLES, *_LATER_LISTS)):
        shipped = msgspec.to_builtins(shipped_charts("classic"))
        charts |= {name: shipped[name] for name in _LATER_TABLES} | {name: {} for name in _LATER_LISTS}
