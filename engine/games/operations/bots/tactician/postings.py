"""Sharing the army among the objectives: the cheapest garrisons that will do, and the rest in one assault."""

from __future__ import annotations

from math import ceil, fsum
from typing import NamedTuple

from engine.core.dice import mean
from engine.core.state import Side, opponent
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.bearing import is_own_ground
from engine.games.operations.bots.tactician.targets import is_gunline, is_present, top_speed
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.wishes import (
    is_for,
    is_prized,
    last_dashes,
    objectives_of,
    way_in,
)
from engine.games.operations.bots.tactician.worth import worth, wounds_left
from engine.games.operations.footprints import Footprint, footprint_of
from engine.games.operations.objectives import Objective, models_at, models_near
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point

_ABOUT = 6.0
"""An enemy guards an objective from so far beyond where it is held."""
_AN_INCH = 1.5
"""Of two units that would be there in the same turn, the nearer goes; so the choice stays as it walks."""
_A_GAMBLE = 0.4
"""The share of a turn that is lost by having to advance to get there."""
_IDLE_GUNS, _IDLE_HULL, _IDLE_HERO = 0.15, 0.5, 1.5
"""How much of its use a unit loses by standing guard, where a squad loses 1."""
_SWIFT = 10.0
"""A unit with such a move also loses the point that it could run for."""
_STURDY, _WILL_DO = 16, 8
"""The wounds that a garrison should have, and those that will do if no help is at hand. A character's
count double, as it is hard to pick out."""
_A_WALK = 30.0
"""Points of idleness that weigh as much as an inch, in choosing who helps."""
_ALONE = 0.3
"""One unit sets out for a far objective only if its guards are worth at most this share of itself."""
_LAST_CHANCE = 2
"""With so few turns left, the assault goes in whatever the odds."""


class Posting(NamedTuple):
    """A `guard` is all that its objective needs. It gets there so many turns `late`. The objective is
    `quiet` while no enemy on the table could come."""

    point: Point
    objective: Objective
    late: float
    guard: bool = False
    assault: bool = False
    quiet: bool = False


def to_beat(view: Battle, objective: Objective, side: Side) -> int:
    """The side needs more models there than this."""
    aim = objective.aim
    if aim.purpose == "hold":
        return models_near(view, objective)[opponent(side)]
    return (aim.number or len(view.models)) - 1


@once
def speed_of(view: Battle, unit: Unit) -> float:
    return max(top_speed(view, view.units[unit.transport or unit.id]), 1.0)


def _way(footprint: Footprint, objective: Objective) -> tuple[Point, float]:
    """Where it would go, and how far its nearest base is from counting there."""
    hull = objective.ground.hull
    point = way_in(objective, footprint.ring.centre) if hull.faces else hull.centre
    return point, footprint.away_from(point) - objective.aim.within


def _away(view: Battle, unit: Unit, objective: Objective) -> float:
    return _way(footprint_of(view, unit), objective)[1]


def can_move(view: Battle, unit: Unit) -> bool:
    return "moved" not in unit.flags and ("active" not in unit.flags or unit.team in view.acting)


def _lateness(view: Battle, unit: Unit, away: float) -> float:
    if away <= 0:
        return 0.0
    speed, dash = speed_of(view, unit), mean(view.charts.movement.advance)
    if unit.transport:  # it gets out before its transport moves, or in the turn after
        away, speed = away - view.charts.transports.within, top_speed(view, unit)
        if away > speed + dash:
            return ceil((away - speed) / (speed_of(view, unit) + dash)) + (not can_move(view, unit))
    turns = ceil(max(away + 1, 1) / (speed + dash)) - 1 + (not can_move(view, unit))
    return turns or _A_GAMBLE * (away + 1 > speed)


@once
def could_run(view: Battle, unit: Unit) -> bool:
    """Whether it is swift, or already over the middle, and there is a place that scores at the end."""
    is_swift = speed_of(view, unit) >= _SWIFT and not is_gunline(view, unit)
    return bool((is_swift or is_out(view, unit)) and doctrine().runners and last_dashes(view, unit.side))


def is_out(view: Battle, unit: Unit) -> bool:
    map_, here = view.map, footprint_of(view, unit).ring.centre
    return map_.ahead(unit.side, here) > map_.ahead(unit.side, map_.centre) - _ABOUT


@once
def _idleness(view: Battle, unit: Unit) -> float:
    """What the army loses by its standing guard for the rest of the game."""
    if is_gunline(view, unit) or (is_kept_back(view, unit) and len(unit.models) > 1):
        share = _IDLE_GUNS
    elif _is_a_hull(view, unit):
        share = _IDLE_HULL
    else:
        share = _IDLE_HERO if "character" in unit.keywords else 1.0
    forgone = doctrine().a_point * could_run(view, unit)
    return forgone + share * worth(view, unit) * (view.last_turn - view.round + 1) / view.last_turn


def _foes_at(
    view: Battle, side: Side, objective: Objective, *, coming: bool, reserves: bool = False
) -> tuple[int, float]:
    """The models and the worth of the enemies that guard it, or with `coming` that soon could."""
    foes = [
        foe
        for foe, footprint, speed in _movers(view, opponent(side))
        if _way(footprint, objective)[1] <= _ABOUT + coming * speed
    ]
    if reserves and view.round < view.last_turn:
        foes += [
            u for u in view.units.values() if u.side != side and u.where == "reserve" and not _flies(view, u)
        ]
    return sum(len(foe.models) for foe in foes), fsum(worth(view, foe) for foe in foes)


def _flies(view: Battle, unit: Unit) -> bool:
    models = view.units[unit.transport or unit.id].models
    return bool(models and view.models[models[0]].type.min_move)


def is_kept_back(view: Battle, unit: Unit) -> bool:
    """One whose fall would score for the enemy."""
    return doctrine().spares_warlord and not unit.transport and is_prized(view, unit)


@once
def free_units(view: Battle, side: Side) -> list[Unit]:
    """Those that could stand on an objective. A transport goes where its passengers want to."""
    own = (u for u in view.units.values() if u.side == side and u.models and is_present(view, u))
    laden = {unit.transport for unit in view.units.values()}
    return [unit for unit in own if not (_flies(view, unit) or unit.broken or unit.id in laden)]


@once
def _movers(view: Battle, side: Side) -> list[tuple[Unit, Footprint, float]]:
    """The free units, each with where it stands and its speed."""
    return [(unit, footprint_of(view, unit), speed_of(view, unit)) for unit in free_units(view, side)]


def _posting(view: Battle, unit: Unit, objective: Objective) -> Posting:
    point, away = _way(footprint_of(view, unit), objective)
    return Posting(point, objective, _lateness(view, unit, away))


def _first_holders(view: Battle, side: Side, objectives: list[Objective]) -> dict[str, Posting]:
    """One unit for each objective that one unit can have, where that gains most."""
    offers, turns = [], view.last_turn - view.round + 1
    for number, objective in enumerate(objectives):
        is_fought_for = objective.aim.purpose == "hold" and doctrine().masses
        bar = to_beat(view, objective, side) if is_fought_for else 0
        guards = _foes_at(view, side, objective, coming=True)[1] if is_fought_for else 0.0
        for unit, footprint, speed in _movers(view, side):
            if len(unit.models) <= bar or not is_for(view, unit, objective.aim.who):
                continue
            away, is_daunted = _way(footprint, objective)[1], guards and guards > _ALONE * worth(view, unit)
            if is_daunted and away > speed + _ABOUT:
                continue
            if (late := _lateness(view, unit, away)) >= turns or (late >= 1 and is_daunted):
                continue
            gain = doctrine().a_point * (objective.value or 1) * (turns - late) - _idleness(view, unit)
            gain -= doctrine().a_point / 2 * _leaves_another(view, unit, objective)
            offers.append((_AN_INCH * max(away, 0) - gain, unit.id, number))
    found: dict[str, Posting] = {}
    taken = set()
    for _, id_, number in sorted(offers, key=lambda offer: offer[0]):
        if id_ not in found and number not in taken:
            found[id_] = _posting(view, view.units[id_], objectives[number])
            taken.add(number)
    return found


class _Garrison:
    """Those that are posted to an objective, and the enemies that could come for it."""

    def __init__(self, view: Battle, side: Side, objective: Objective, first: Unit) -> None:
        self.view, self.objective, self.units = view, objective, [first]
        self._count, self._weight = _foes_at(view, side, objective, coming=True, reserves=True)
        self.is_quiet = not self._count or not _foes_at(view, side, objective, coming=True)[0]

    def strength(self, units: list[Unit], wounds: int = _STURDY) -> float:
        """At 1 they would outlast a volley, and outnumber and match those enemies."""
        view = self.view
        return min(
            sum(wounds_left(view, u) * (1 + ("character" in u.keywords)) for u in units) / wounds,
            fsum(worth(view, unit) for unit in units) / max(self._weight * doctrine().wary, 1.0),
            sum(len(unit.models) for unit in units) / (self._count + 1),
        )

    def can_call(self, unit: Unit) -> bool:
        """While no enemy is near, it takes none from another objective, and a runner only in need."""
        view, objective = self.view, self.objective
        may_lag = view.round < view.last_turn and not is_gunline(view, unit)
        if (
            not is_for(view, unit, objective.aim.who)
            or _posting(view, unit, objective).late > may_lag + _A_GAMBLE
        ):
            return False
        if not self.is_quiet:
            return True
        is_in_need = len(unit.models) > 1 and self.strength(self.units, _WILL_DO) < 1
        return not _leaves_another(view, unit, objective) and (is_in_need or not could_run(view, unit))

    def reluctance(self, unit: Unit) -> tuple[bool, float]:
        away = _away(self.view, unit, self.objective)
        return away > 0, away + _idleness(self.view, unit) / _A_WALK

    def posts(self) -> dict[str, Posting]:
        """Less those that the others can do without, once those others are there."""
        view, units = self.view, self.units
        for unit in sorted(units, key=lambda unit: -_idleness(view, unit)) if len(units) > 1 else ():
            if (
                self.strength([u for u in units if u is not unit and _away(view, u, self.objective) <= 0])
                >= 1
            ):
                units.remove(unit)
        is_guard = len(units) == 1 and self.strength(units, _WILL_DO) >= 1
        return {
            u.id: _posting(view, u, self.objective)._replace(guard=is_guard, quiet=self.is_quiet)
            for u in units
        }


def _with_help(view: Battle, side: Side, first: dict[str, Posting]) -> dict[str, Posting]:
    """The weakest garrison has the next helper, until each is enough or has nobody to call on."""
    garrisons = [
        _Garrison(view, side, post.objective, view.units[id_])
        for id_, post in first.items()
        if post.objective.aim.purpose == "hold"
    ]
    spare, calling = [unit for unit in free_units(view, side) if unit.id not in first], garrisons.copy()
    while calling := [each for each in calling if each.strength(each.units) < 1]:
        weakest = min(calling, key=lambda each: each.strength(each.units))
        if helper := next(filter(weakest.can_call, sorted(spare, key=weakest.reluctance)), None):
            weakest.units.append(helper)
            spare.remove(helper)
        else:
            calling.remove(weakest)
    found = {id_: post for id_, post in first.items() if post.objective.aim.purpose != "hold"}
    return found | {id_: post for each in garrisons for id_, post in each.posts().items()}


def _is_a_hull(view: Battle, unit: Unit) -> bool:
    return bool(view.models[unit.models[0]].type.capacity)


def _leaves_another(view: Battle, unit: Unit, objective: Objective) -> bool:
    """Whether it would walk off an objective to go to this one."""
    return _away(view, unit, objective) > 0 and _stands_guard(view, unit)


@once
def _stands_guard(view: Battle, unit: Unit) -> bool:
    return unit.on_table and any(_away(view, unit, each) <= 0 for each in objectives_of(view, unit.side))


def _assault(view: Battle, side: Side, objectives: list[Objective], units: list[Unit]) -> dict[str, Posting]:
    """All go for the objective that they can turn soonest, if they are a match for its guards."""
    weights = [worth(view, unit) for unit in units]
    strength, turns = fsum(weights), view.last_turn - view.round + 1

    def among_all(figures: list[float]) -> float:
        return fsum(figure * weight for figure, weight in zip(figures, weights, strict=True)) / strength

    def cost(objective: Objective) -> float:
        count, weight = _foes_at(view, side, objective, coming=False)
        march = among_all([_away(view, unit, objective) / (speed_of(view, unit) + 2) for unit in units])
        return march + 2 * weight / strength + count / sum(len(u.models) for u in units) - objective.value

    target = min(objectives, key=cost)
    if (
        turns > _LAST_CHANCE
        and _foes_at(view, side, target, coming=False)[1] > doctrine().boldness * strength
    ):
        return {}
    posts = {unit.id: _posting(view, unit, target) for unit in units if is_for(view, unit, target.aim.who)}
    return {id_: post._replace(assault=True) for id_, post in posts.items() if post.late <= turns}


@once
def postings(view: Battle, side: Side) -> dict[str, Posting]:
    objectives = [each for each in objectives_of(view, side) if is_own_ground(view, side, each.point)]
    found = _first_holders(view, side, objectives)
    if not doctrine().masses:
        return found
    held = [each for each in objectives if any(post.objective is each for post in found.values())]
    found = _with_help(view, side, found)
    wanted = [each for each in objectives if not any(each is other for other in held)]
    spare = [
        u
        for u in free_units(view, side)
        if u.id not in found and not (is_gunline(view, u) or is_kept_back(view, u))
    ]
    return found | _assault(view, side, wanted, spare) if wanted and spare else found


def is_relieved(view: Battle, unit: Unit) -> bool:
    """Whether every objective that it stands on has another guard on it."""
    posts = postings(view, unit.side)
    guarded = [
        post.objective
        for id_, post in posts.items()
        if post.guard and id_ != unit.id and models_at(view, view.units[id_], post.objective)
        if view.units[id_].on_table
    ]
    return all(
        any(each is other for other in guarded)
        for each in objectives_of(view, unit.side)
        if _away(view, unit, each) <= 0
    )
