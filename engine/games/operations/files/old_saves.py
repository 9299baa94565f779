"""Bringing a save from an earlier release up to date."""

from __future__ import annotations

from engine.files.conform import conform
from engine.files.documents import Contents
from engine.games.operations.files.old_abilities import update_army, update_edition
from engine.games.operations.files.version_one import operation_from_version_one
from engine.games.operations.rules import Operation


def update_save(data: Contents) -> None:
    """Core rules that do not say are those of 8th edition."""
    if not isinstance(setup := data.get("setup"), dict):
        return
    if isinstance(charts := setup.get("charts"), dict):
        charts.setdefault("edition", 8)
    if data.version == 1:
        forces = setup.get("forces")
        for army in forces.values() if isinstance(forces, dict) else ():
            update_army(army)
        update_edition(setup.get("charts", {}))
    if data.version == 1 and isinstance(stored := setup.get("scenario"), dict):
        setup["scenario"] = conform(operation_from_version_one(stored), Operation, "scenario")
