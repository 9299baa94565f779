"""Changing a type of model or a weapon, for all in the army that have it."""

from __future__ import annotations

from msgspec.structs import replace

from engine.drafts.draft import Changes
from engine.games.operations.armies import Army, Member
from engine.games.operations.building.revising import rebuilt, revised

_FIRST_RANGE = 12


def revise_type(army: Army, key: str, changes: Changes) -> Army:
    return _repriced(army, replace(army, types=army.types | {key: revised(army.types[key], changes)}))


def revise_weapon(army: Army, key: str, changes: Changes) -> Army:
    """A melee weapon loses its range, and a gun gains one."""
    weapon = army.weapons[key]
    if kind := changes.get(("kind",)):
        changes = {("range",): 0 if kind == "melee" else weapon.range or _FIRST_RANGE, **changes}
    return _repriced(army, replace(army, weapons=army.weapons | {key: revised(weapon, changes)}))


def _repriced(before: Army, after: Army) -> Army:
    """A model with a fixed price, as imported ones have, changes by as much as its type and weapons do."""

    def follow(member: Member) -> Member:
        if member.points is None:
            return member
        unpriced = replace(member, points=None)
        dearer = after.model_cost(unpriced) - before.model_cost(unpriced)
        return revised(member, {("points",): max(0, member.points + dearer)}) if dearer else member

    units = (replace(unit, models=tuple(map(follow, unit.models))) for unit in after.units)
    return rebuilt(after, units=tuple(units))
