"""What a unit could do this turn: whom it might charge, and whom it might shoot."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.dice import mean
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.worth import (
    charge_chance,
    firepower,
    long_guns,
    longest_range,
    prowess,
)
from engine.games.operations.measuring import engaged_with, glimpses, unit_gap, units_within
from engine.games.operations.phases.charges import fires_at_full_skill
from engine.games.operations.state import Battle
from engine.games.operations.talents import unit_may
from engine.games.operations.units import Unit

_LONG_GUN = 36.0


class Prey(NamedTuple):
    """`gain` is with the overwatch that it would fire now, and `gain_later` with that of an active unit."""

    unit: Unit
    gain: float
    gain_later: float


@once
def top_speed(view: Battle, unit: Unit) -> float:
    return min(view.edition.allowance(view, model) for model in view.members(unit))


def pace(view: Battle, unit: Unit) -> float:
    """How far it can still go this turn, getting out of its transport included."""
    if "moved" in unit.flags:
        return 0.0
    return top_speed(view, unit) + view.charts.transports.within * bool(unit.transport)


def is_present(view: Battle, unit: Unit) -> bool:
    return view.units[unit.transport or unit.id].on_table


@once
def is_gunline(view: Battle, unit: Unit) -> bool:
    """A third of it has long guns, and it is neither a transport nor a walker that is armed to fight."""
    if not doctrine().gunlines:
        return False
    first = view.models[unit.models[0]]
    is_a_fighter = (
        len(unit.models) == 1
        and "character" not in unit.keywords
        and any(not weapon.range and weapon.ap for weapon in first.weapons)
    )
    return 3 * long_guns(view, unit, _LONG_GUN) >= len(unit.models) and not (
        first.type.capacity or is_a_fighter
    )


def prey_of(view: Battle, unit: Unit, further: float = 0.0) -> Prey | None:
    """The best enemy to charge after moving, and so much `further`, if that beats shooting it."""
    if view.is_airborne(unit) or engaged_with(view, unit) or is_gunline(view, unit):
        return None
    found, stride = [], pace(view, unit) + further
    if (
        not further
        and "advanced" not in unit.flags
        and stride
        and unit_may(view, unit, "charge_after_advance")
    ):
        stride += mean(view.charts.movement.advance)
    for enemy in view.enemies(unit):
        if not units_within(view, unit, enemy, stride + view.charts.charging.within):
            continue
        away = max(unit_gap(view, unit, enemy) - stride, view.charts.spacing.engagement)
        if (likely := charge_chance(view, unit, enemy, away)) < doctrine().long_shot or view.is_airborne(
            enemy
        ):
            continue
        blows = prowess(view, unit, enemy)
        if blows <= firepower(view, unit, enemy, away) / 2 and not doctrine().reckless:
            continue
        net = likely * (blows - doctrine().answering * prowess(view, enemy, unit))
        snap, aimed = (
            0.0 if engaged_with(view, enemy) else firepower(view, enemy, unit, away, snap=snap)
            for snap in (True, not fires_at_full_skill(view, enemy))
        )
        if net > snap or doctrine().reckless:
            found.append(Prey(enemy, net - aimed, net - snap))
    return max(found, key=lambda prey: prey.gain, default=None)


def best_shot(view: Battle, unit: Unit, closer: float = 0.0, *, on_foot: bool = False) -> float:
    """The most that it could shoot dead from where it stands or, sight aside, from so much `closer`."""
    platform = view.units[unit.transport or unit.id]
    if engaged_with(view, platform) or (
        unit.transport and not on_foot and "open_topped" not in platform.keywords
    ):
        return 0.0
    reach = longest_range(view, unit)
    near = ((unit_gap(view, unit, enemy) - closer, enemy) for enemy in view.enemies(unit) if reach)
    shots = [
        (firepower(view, unit, enemy, away), enemy)
        for away, enemy in near
        if away <= reach and "character" not in enemy.keywords and not engaged_with(view, enemy)
    ]
    shots.sort(key=lambda shot: -shot[0])
    return next((harm for harm, enemy in shots if closer or glimpses(view, unit, enemy)), 0.0)
