"""Adding, removing and changing whole units. A unit is known by its place in the army's list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.drafts.draft import Changes
from engine.games.operations.armies import Army, UnitSheet
from engine.games.operations.building.revising import free_name, rebuilt, revised, units_with
from engine.games.operations.building.stock import Stock, Taking
from engine.text.language import tr


def _as_a_newcomer(army: Army, unit: UnitSheet) -> UnitSheet:
    taken = (name for other in army.units for name in (other.name, other.part_of or ""))
    is_first = unit.warlord and not any(other.warlord for other in army.units)
    return replace(unit, name=free_name(unit.name, taken), team=0, part_of=None, rides=None, warlord=is_first)


def add_unit(army: Army, stock: Stock, name: str) -> Army:
    """At the end of the list. It keeps its race, and an empty army takes that for its own."""
    source = stock.army
    unit = source.unit(name)
    faction, alliance = source.faction_of(unit), source.alliance_of(unit)
    army = army if army.units else replace(army, faction=faction, alliance=alliance)
    taking, is_allied = Taking(army, stock), faction != army.faction
    unit = replace(
        _as_a_newcomer(army, unit),
        models=tuple(map(taking.member, unit.models)),
        faction=faction if is_allied else None,
        alliance=alliance if is_allied else None,
    )
    return rebuilt(army, units=(*army.units, unit), types=taking.types, weapons=taking.weapons)


def copy_unit(army: Army, index: int) -> Army:
    """At the end of the list."""
    return rebuilt(army, units=(*army.units, _as_a_newcomer(army, army.units[index])))


def remove_unit(army: Army, index: int) -> Army:
    """Its passengers walk, and the last part of a split unit becomes a whole one."""
    gone, units = army.units[index].name, units_with(army, index)
    parts = Counter(unit.part_of for unit in units)
    left = (
        replace(
            unit,
            rides=None if unit.rides == gone else unit.rides,
            part_of=unit.part_of if parts[unit.part_of] > 1 else None,
        )
        for unit in units
    )
    return rebuilt(army, units=tuple(left))


def revise_unit(army: Army, index: int, changes: Changes) -> Army:
    """Passengers follow a new name, and an army has one warlord."""
    old = army.units[index]
    new = revised(old, changes)
    if new.rides and new.rides != old.rides and new.rides not in (t.name for t in transports_for(army, old)):
        raise BadInput(tr("{unit} is not a transport that could take it", unit=new.rides))
    others = (
        replace(
            unit,
            rides=new.name if unit.rides == old.name else unit.rides,
            warlord=unit.warlord and (old.warlord or not new.warlord),
        )
        for unit in army.units
    )
    return rebuilt(army, units=tuple(new if n == index else unit for n, unit in enumerate(others)))


def capacity(army: Army, unit: UnitSheet) -> int:
    return sum(army.types[member.type].capacity * member.count for member in unit.models)


def seats_wanted(army: Army, transport: UnitSheet) -> int:
    riders = (member for unit in army.units if unit.rides == transport.name for member in unit.models)
    return sum(army.types[member.type].seats * member.count for member in riders)


def transports_for(army: Army, unit: UnitSheet) -> list[UnitSheet]:
    """A transport rides in no other."""
    return [] if capacity(army, unit) else [other for other in army.units if capacity(army, other)]


def remarks(army: Army) -> Iterator[str]:
    """What the builder should know, though it stops nothing."""
    if 0 < army.points < army.total:
        yield tr("The army is over its agreed size of {points}.", points=army.points)
    yield from overfull(army)


def overfull(army: Army) -> Iterator[str]:
    for unit in army.units:
        if (wanted := seats_wanted(army, unit)) > (seats := capacity(army, unit)):
            yield tr(
                "{unit} is too full: {wanted} of {seats} seats.", unit=unit.name, wanted=wanted, seats=seats
            )
