"""Moving a unit to a team, cutting it into its parts, and joining them again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise, zip_longest

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.album import in_turn, shortest
from engine.games.operations.armies import MOST_ALIKE, MOST_UNITS, Army, Member, UnitSheet
from engine.text.language import tr

_LONGEST_STEM = 70


def assign(army: Army, teams: Mapping[str, int]) -> Army:
    """The army with the named units in these teams. 0 is no team."""
    units = tuple(replace(unit, team=teams.get(unit.name, unit.team)) for unit in army.units)
    return replace(army, units=units, proposed=False)


def split_unit(army: Army, name: str) -> Army:
    """Its models are dealt out like cards, so each part gets its share of sergeants and heavy weapons."""
    unit = army.unit(name)
    if unit.splits == 1:
        raise BadInput(tr("this unit may not split"), place=name)
    if len(army.units) + unit.splits - 1 > MOST_UNITS:
        raise BadInput(
            tr("its parts would take the army over the limit of {most_units} units", most_units=MOST_UNITS),
            place=name,
        )
    models = list(_one_by_one(unit))
    hands = [models[first :: unit.splits] for first in range(unit.splits)]
    extras = _shares(unit.extra_points, [sum(map(army.model_cost, hand)) for hand in hands])
    taken = {each for other in army.units for each in (other.name, other.part_of)}
    names = (part for number in count(1) if (part := f"{name[:_LONGEST_STEM]} ({number})") not in taken)
    parts = [
        replace(
            unit,
            name=next(names),
            models=_gathered(hand),
            splits=1,
            part_of=name,
            warlord=unit.warlord and hand is hands[0],
            extra_points=extra,
        )
        for hand, extra in zip(hands, extras, strict=True)
    ]
    return _with_units(army, [unit], parts)


def join_unit(army: Army, name: str) -> Army:
    """Make whole the unit that the named one is a part of, in that part's team."""
    part = army.unit(name)
    if part.part_of is None:
        raise BadInput(tr("this unit is not a part of another"), place=name)
    parts = [unit for unit in army.units if unit.part_of == part.part_of]
    dealt = (model for row in zip_longest(*map(_one_by_one, parts)) for model in row if model)
    whole = replace(
        part,
        name=part.part_of,
        models=_gathered(dealt),
        splits=len(parts),
        part_of=None,
        warlord=any(unit.warlord for unit in parts),
        extra_points=sum(unit.extra_points for unit in parts),
    )
    return _with_units(army, parts, [whole])


def split_all(army: Army) -> Army:
    """As far as the limit on units allows, the dearest first."""
    for unit in sorted(army.units, key=army.cost, reverse=True):
        if 1 < unit.splits <= MOST_UNITS - len(army.units) + 1:
            army = split_unit(army, unit.name)
    return army


def _shares(points: int, weights: Sequence[int]) -> list[int]:
    marks = [0, *accumulate(weights if any(weights) else [1] * len(weights))]
    return [after - before for before, after in pairwise(points * mark // marks[-1] for mark in marks)]


def _one_by_one(unit: UnitSheet) -> Iterator[Member]:
    for member in unit.models:
        yield from (replace(member, count=1, photo=(in_turn(member.photo, n),)) for n in range(member.count))


def _gathered(models: Iterable[Member]) -> tuple[Member, ...]:
    """Whatever their photos, which must not change the order of the models."""
    alike: dict[Member, list[str]] = {}
    for model in models:
        alike.setdefault(replace(model, photo=()), []).extend(model.photo)
    return tuple(
        replace(model, count=len(some := photos[done : done + MOST_ALIKE]), photo=shortest(some))
        for model, photos in alike.items()
        for done in range(0, len(photos), MOST_ALIKE)
    )


def _with_units(army: Army, old: Sequence[UnitSheet], new: Sequence[UnitSheet]) -> Army:
    """`new` stand where the first of `old` stood, and take over their passengers."""
    gone, place = {unit.name for unit in old}, army.units.index(old[0])
    units = [unit for unit in army.units if unit.name not in gone]
    units[place:place] = new
    return replace(
        army, units=tuple(replace(unit, rides=new[0].name) if unit.rides in gone else unit for unit in units)
    )
