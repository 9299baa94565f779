"""Whose photo is whose in an army."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from engine.files.album import Subject, in_turn, shortest
from engine.games.operations.armies import Army, UnitSheet


def subject_of(army: Army, unit: UnitSheet, number: int) -> Subject:
    """Of a unit's model, counted from 0. The parts of a unit that has split count as that unit."""
    left = number
    for member in unit.models:
        if left < member.count:
            break
        left -= member.count
    kind = army.types[member.type].name
    keys = (
        f"{kind} {number + 1} of {unit.name}",
        f"every {kind} of {unit.part_of or unit.name}",
        f"every {kind}",
    )
    return Subject(army.name, keys, in_turn(member.photo, left))


def with_photos(army: Army, photo_of: Callable[[Subject], str]) -> Army:
    def changed(unit: UnitSheet) -> UnitSheet:
        photos = (photo_of(subject_of(army, unit, number)) for number in range(unit.size))
        models = (replace(each, photo=shortest([*islice(photos, each.count)])) for each in unit.models)
        return replace(unit, models=tuple(models))

    return replace(army, units=tuple(map(changed, army.units)))
