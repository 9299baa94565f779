"""What there is to play with."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.core.errors import BadInput
from engine.files.content import catalogue, load_charts, load_force, load_scenario

Entry = dict[str, Any]


def listing() -> dict[str, list[Entry]]:
    """Each has an `id`. A broken file is listed with its `error`, so that it hides none of the others."""
    charts = load_charts()

    def scenario(path: Path) -> Entry:
        found = load_scenario(path)
        options = [option.key for option in (*found.options, *charts.options)]
        return {"name": found.name, "summary": found.summary or found.name, "options": options}

    def force(path: Path) -> Entry:
        found = load_force(path, charts)
        models = len(found.fighters)
        summary = f"{found.name}: {models} models, {found.cost} crowns"
        return {"name": found.name, "summary": summary, "models": models, "cost": found.cost}

    return {"scenarios": _entries("scenario", scenario), "forces": _entries("warband", force)}


def _entries(kind: str, describe: Callable[[Path], Entry]) -> list[Entry]:
    entries = []
    for name, path in catalogue(kind).items():
        try:
            entries.append({"id": name, **describe(path)})
        except BadInput as fault:
            entries.append({"id": name, "name": name, "error": str(fault)})
    return entries
