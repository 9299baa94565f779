"""What there is to play with."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.core.errors import BadInput
from engine.core.language import named, tr, trn
from engine.files.armies import load_army
from engine.files.content import catalogue, load_charts, load_force, load_scenario
from engine.files.games import SKIRMISH, kind_of
from engine.files.operations import is_operation, load_operation

Entry = dict[str, Any]


def listing() -> dict[str, list[Entry]]:
    """Each has an `id`. A broken file is listed with its `error`, so that it hides none of the others."""
    charts = load_charts()

    def scenario(path: Path) -> Entry:
        found = load_operation(path)[0] if is_operation(path) else load_scenario(path)
        game = kind_of(found)
        options = [option.key for option in (*found.options, *(charts.options if game is SKIRMISH else ()))]
        return {
            "name": found.name,
            "summary": named("scenario", found.summary or found.name),
            "options": options,
            "game": game.name,
        }

    def army(path: Path) -> Entry:
        found = load_army(path)
        models = sum(unit.size for unit in found.units)
        teams = trn("{n} team", "{n} teams", len(found.teams)) if found.teams else tr("no teams yet")
        summary = trn(
            "{name}: {n} model, {total} points, {teams}",
            "{name}: {n} models, {total} points, {teams}",
            models,
            name=found.name,
            total=found.total,
            teams=teams,
        )
        return {
            "name": found.name,
            "summary": summary,
            "models": models,
            "cost": found.total,
            "edition": found.edition,
        }

    def force(path: Path) -> Entry:
        found = load_force(path, charts)
        models = len(found.fighters)
        summary = trn(
            "{name}: {n} model, {cost} crowns",
            "{name}: {n} models, {cost} crowns",
            models,
            name=named("force", found.name),
            cost=found.cost,
        )
        return {"name": found.name, "summary": summary, "models": models, "cost": found.cost}

    return {
        "scenarios": _entries("scenario", scenario),
        "forces": _entries("warband", force),
        "armies": _entries("army", army),
    }


def _entries(kind: str, describe: Callable[[Path], Entry]) -> list[Entry]:
    entries = []
    for name, path in catalogue(kind).items():
        try:
            entries.append({"id": name, **describe(path)})
        except BadInput as fault:
            entries.append({"id": name, "name": name, "error": str(fault)})
    return entries
