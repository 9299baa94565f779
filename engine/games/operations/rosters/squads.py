"""Finding the units and the models among a roster's selections, whose stated types cannot be trusted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.games.operations.rosters.sheets import is_armoured, own, within
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import core, is_named_for, likeness, multiple


@dataclass(eq=False)
class Figures:
    """Some models that are alike. `gear` is their own selection, and all under it that is no other
    model's."""

    selection: Selection
    sheet: Sheet | None = None
    gear: list[Selection] = field(default_factory=list)
    borrowed: bool = False
    """Its profile was picked from the unit's with little to go by."""

    @property
    def count(self) -> int:
        return self.selection.number * multiple(self.selection.name)


@dataclass
class Squad:
    """`shared` are the selections that belong to no one model. `ride` is its dedicated transport."""

    selection: Selection
    figures: list[Figures]
    shared: list[Selection]
    ride: Squad | None = None


def is_unit(selection: Selection) -> bool:
    return bool(within(selection, "model")) or any(
        each.kind == "model" and each.total for each in selection.walk()
    )


def squads_in(top: Selection) -> Iterator[Squad | Selection]:
    """The unit, and any that are chosen under it. A holder with no models comes back as a bare selection."""
    apart = [each for child in top.children for each in _apart(top, child)]
    rest = _without(top, apart)
    others = [found for each in apart for found in squads_in(each)]
    if is_unit(rest):
        squad = _squad(rest)
        rides = (other for other in others if isinstance(other, Squad) and _is_vehicle(other.selection))
        squad.ride = next(rides, None)
        yield squad
    else:
        yield rest
    yield from others


def _is_vehicle(selection: Selection) -> bool:
    return bool(sheets := within(selection, "model")) and all(map(is_armoured, sheets))


def _apart(top: Selection, child: Selection) -> Iterator[Selection]:
    """A platoon's squads, and 7th edition's dedicated transports."""
    if (_is_vehicle(child) and not _is_vehicle(top)) or (
        child.kind == "unit" and not _is_vehicle(top) and is_unit(child) and _has_models_below(child)
    ):
        yield child
    else:
        yield from (each for inner in child.children for each in _apart(top, inner))


def _has_models_below(selection: Selection) -> bool:
    return any(child.kind == "model" or own(child, "model") for child in selection.children)


def _without(selection: Selection, gone: Sequence[Selection]) -> Selection:
    children = [_without(child, gone) for child in selection.children if child not in gone]
    return replace(selection, children=children)


def _squad(top: Selection) -> Squad:
    whole, found = Figures(top, gear=[top]), list[Figures]()
    lone = top.kind == "model" or (
        any(is_named_for(top.name, s.name) for s in own(top, "model")) and top.points > 0
    )
    for child in top.children:
        _sort(child, whole, lone, own(top, "model"), found)
    pool = [sheet for each in whole.gear for sheet in own(each, "model")]
    for figures in found:
        _give_profile(figures, pool or within(top, "model"))
    taken = {figures.sheet.name for figures in found if figures.sheet in pool and not figures.borrowed}
    spare = [sheet for sheet in pool if sheet.name not in taken]
    named = any(
        is_named_for(top.name, sheet.name) or core(sheet.name) == core(top.name)[:1] for sheet in spare
    )
    alone = not found or (spare and (top.kind == "model" or (top.points > 0 and (named or len(pool) == 1))))
    if not alone:
        return Squad(top, found, whole.gear)
    whole.sheet = _best(whole, spare)
    return Squad(top, [whole, *found], [])


def _sort(
    selection: Selection, owner: Figures, in_model: bool, pool: list[Sheet], found: list[Figures]
) -> None:
    if _is_model(selection, owner, in_model, pool):
        found.append(owner := Figures(selection))
        in_model = True
    owner.gear.append(selection)
    for child in selection.children:
        _sort(child, owner, in_model, [*own(selection, "model"), *pool], found)


def _is_model(selection: Selection, owner: Figures, in_model: bool, pool: list[Sheet]) -> bool:
    name, sheets, is_weapon = selection.name, own(selection, "model"), bool(own(selection, "weapon"))
    armed = any(within(child, "weapon") for child in selection.children)
    if sheets:
        if selection.kind == "model" and not (is_weapon and in_model and not _named(name, sheets)):
            return True
        if _named(name, sheets):  # unless it only restates its owner's profile, as a change of armour does
            return not (in_model and core(name) == core(owner.selection.name) and not selection.points)
        return (
            not in_model
            and not is_weapon
            and (armed or selection.number > 1)
            and not _has_models_below(selection)
        )
    if selection.kind == "model":
        is_gear = is_weapon and _named(name, own(selection, "weapon")) and not _named(name, pool)
        return not is_gear and not (_has_models_below(selection) and not _armed_itself(selection))
    if is_weapon and _named(name, own(selection, "weapon")):
        return False
    others = [sheet for sheet in pool if not (in_model and is_named_for(owner.selection.name, sheet.name))]
    return _named(name, others) and (armed or selection.points > 0) and not _has_models_below(selection)


def _armed_itself(selection: Selection) -> bool:
    return selection.points > 0 or any(own(child, "weapon") for child in selection.children)


def _named(name: str, sheets: Sequence[Sheet]) -> bool:
    return any(is_named_for(name, sheet.name) for sheet in sheets)


def _best(figures: Figures, sheets: Sequence[Sheet]) -> Sheet | None:
    """Of those that suit equally, one that came with a piece of gear replaces the plain one."""
    plain, name = figures.selection.sheets, figures.selection.name
    return max(
        sheets,
        key=lambda s: (*likeness(name, s.name)[:2], s not in plain, likeness(name, s.name)),
        default=None,
    )


def _give_profile(figures: Figures, pool: list[Sheet]) -> None:
    carried = [sheet for each in figures.gear for sheet in own(each, "model")]
    figures.sheet = _best(figures, carried or pool)
    figures.borrowed = not carried and len(pool) > 1 and not _named(figures.selection.name, pool)
