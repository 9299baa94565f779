"""Where a unit wants to be."""

from __future__ import annotations

from math import dist, inf
from typing import Literal, NamedTuple

from engine.core.dice import mean
from engine.core.state import Side, opponent
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.bearing import (
    abreast,
    ground_ends,
    is_own_ground,
    line_of,
    room_wanted,
    way_back,
)
from engine.games.operations.bots.tactician.gunlines import firing_post, shelters
from engine.games.operations.bots.tactician.targets import best_shot, is_gunline, is_present, pace, prey_of
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.wishes import (
    bounty,
    carries,
    is_for,
    last_dashes,
    needs_everybody,
    objectives_of,
    to_pick_up,
    way_in,
)
from engine.games.operations.bots.tactician.worth import firepower, prowess, worth
from engine.games.operations.measuring import ring_of, shapes_of, unit_gap
from engine.games.operations.objectives import Objective, models_near
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point
from engine.geometry.sweep import cut

_A_POINT_OF_VALUE = 0.7
"""How many turns farther a unit marches for each point that a marker shows."""
_LEASH = 12.0
"""A character leaves its place by a squad no further than this to charge."""
_IN_THE_WAY = 4.0
"""An enemy is in the way if it is this near to a unit, or to where an objective is held from."""


class Goal(NamedTuple):
    why: Literal["charge", "objective", "last_dash", "carry", "escort", "post", "close", "stay"]
    point: Point


def has_field(view: Battle, unit: Unit) -> bool:
    return any(ability.range for ability in view.models[unit.models[0]].talents.abilities)


def _is_a_retinue(view: Battle, unit: Unit) -> bool:
    """A warlord and those who ride with it are for the fight, as long as there is time for one."""
    party = [*view.passengers(view.units[unit.transport])] if unit.transport else []
    party += [guest for each in party for guest in view.guests(each)]
    return view.round < view.last_turn and any(each.sheet.warlord for each in party)


@once
def holders(view: Battle, side: Side) -> dict[str, Point]:
    """One unit for each objective: the soonest there, and of those the most numerous."""
    pairs, objectives = [], objectives_of(view, side)
    for unit in view.units.values():
        if unit.side != side or not unit.models or not is_present(view, unit):
            continue
        carrier = view.models[view.units[unit.transport or unit.id].models[0]]
        if carrier.type.min_move or view.passengers(unit) or unit.broken or _is_a_retinue(view, unit):
            continue
        reluctance = 2 / len(unit.models) + 3 * ("character" in unit.keywords) + 2 * is_gunline(view, unit)
        ring = ring_of(view, unit)
        pairs += [
            (turns + reluctance - _A_POINT_OF_VALUE * each.value, unit.id, each.point, point)
            for each in objectives
            if is_for(view, unit, each.aim.who) and is_own_ground(view, side, each.point)
            for point in (way_in(each, ring.centre),)
            for turns in (dist(ring.centre, point) / max(carrier.profile.move, 1),)
        ]
    found: dict[str, Point] = {}
    taken = set()
    for _, id_, objective, point in sorted(pairs):
        if id_ not in found and objective not in taken:
            found[id_] = point
            taken.add(objective)
    return found


def _to_beat(view: Battle, objective: Objective, side: Side) -> int:
    """The side needs more models there than this."""
    aim = objective.aim
    if aim.purpose == "hold":
        return models_near(view, objective)[opponent(side)]
    return (aim.number or len(view.models)) - 1


@once
def keeps_objective(view: Battle, unit: Unit) -> bool:
    """Whether its side holds an objective that it would lose without this unit, or needs more models at."""
    for objective in objectives_of(view, unit.side) if unit.on_table else ():
        if objective.ground.gap(ring_of(view, unit)) > objective.aim.within + 1:
            continue
        if (own := sum(map(objective.has, shapes_of(view, unit)))) and is_for(view, unit, objective.aim.who):
            near, bar = models_near(view, objective)[unit.side], _to_beat(view, objective, unit.side)
            if near - own <= bar and (bar < near or objective.aim.purpose != "hold"):
                return True
    return False


def is_in_the_way(view: Battle, unit: Unit, enemy: Unit) -> bool:
    """Whether its doctrine lets it go for that enemy."""
    there = ring_of(view, enemy)
    if not is_own_ground(view, unit.side, there.centre) and unit_gap(view, unit, enemy) > 2 * _IN_THE_WAY:
        return False
    if doctrine().hunts or not (objectives := objectives_of(view, unit.side)):
        return True
    return unit_gap(view, unit, enemy) <= _IN_THE_WAY or any(
        each.ground.gap(there) <= each.aim.within + _IN_THE_WAY for each in objectives
    )


@once
def goal_of(view: Battle, unit: Unit) -> Goal:
    """What it would go for, as far as its doctrine lets it."""
    goal, side, slack = _wish(view, unit), unit.side, doctrine().line
    if not (slack or doctrine().waits_until) or goal.why in ("charge", "carry", "last_dash"):
        return goal
    ahead = view.map.ahead(side, goal.point)
    least, most = -inf, ground_ends(view, side, goal.point)
    if slack and view.round < view.last_turn and (line := line_of(view, side)) < inf:
        least, most = -inf if keeps_objective(view, unit) else line - slack, min(most, line + slack)
    if least <= ahead <= most:
        return goal
    point = abreast(view, side, goal.point, min(max(ahead, least), most))
    if slack:  # it goes forward in its own lane first, so as not to drop behind
        here = ring_of(view, unit).centre
        lane = cut((here, point), pace(view, unit) / 2)[-1]
        return Goal("post", abreast(view, side, lane, view.map.ahead(side, point)))
    return _lying_in_wait(view, unit, point)


def _lying_in_wait(view: Battle, unit: Unit, edge: Point) -> Goal:
    """In cover on its own ground if there is some at hand, and else where it has a shot or at the edge."""
    here = ring_of(view, unit).centre
    covers = shelters(view, here, 2 * pace(view, unit)) if "infantry" in unit.keywords else []
    if cover := next((spot for spot in covers if is_own_ground(view, unit.side, spot)), None):
        return Goal("post", cover) if dist(here, cover) > 2 else Goal("stay", here)
    return Goal("stay", here) if best_shot(view, unit) else Goal("post", edge)


def _wish(view: Battle, unit: Unit) -> Goal:
    here, last_turn = ring_of(view, unit).centre, view.round >= view.last_turn
    if riders := view.passengers(unit):
        goal = _wish(view, max(riders, key=lambda rider: worth(view, rider)))
        return goal if goal.why == "stay" else Goal("close", goal.point)
    if carries(view, unit):
        return Goal("carry", view.zone(unit.side).hull.centre)
    for marker in to_pick_up(view, unit):
        if dist(here, marker) <= _dash(view, unit) + ring_of(view, unit).radius:
            return Goal("objective", marker)
    objective = holders(view, unit.side).get(unit.id) if doctrine().errands or last_turn else None
    if last_turn and objective and dist(here, objective) > _dash(view, unit) + ring_of(view, unit).radius + 3:
        objective = None
    escort = None if last_turn and objective else _escort(view, unit)
    dug_in = doctrine().digs_in and keeps_objective(view, unit)
    if (
        not (dug_in or (objective and last_turn))
        and (prey := prey_of(view, unit))
        and is_in_the_way(view, unit, prey.unit)
    ):
        point = _before(view, unit, prey.unit)
        if not escort or dist(point, escort.point) <= _LEASH:
            return Goal("charge", point)
    if escort and not keeps_objective(view, unit):
        return escort
    if objective:
        settled = keeps_objective(view, unit) and (len(unit.models) == 1 or dist(here, objective) < 2)
        return Goal("stay", here) if settled else Goal("objective", objective)
    if dug_in or (last_turn and keeps_objective(view, unit)):
        return Goal("stay", here)
    if last_turn and (line := _last_dash(view, unit)):
        return line
    if back := way_back(view, unit):
        return Goal("post", back)
    spare = escort or (_reinforce(view, unit) if doctrine().masses else None)
    if not spare and doctrine().errands and needs_everybody(view, unit.side):
        spare = _reinforce(view, unit)
    if not (spare or doctrine().hunts or is_gunline(view, unit)):
        spare = _on_guard(view, unit)
    return spare or _at_the_enemy(view, unit)


def _on_guard(view: Battle, unit: Unit) -> Goal | None:
    """With nothing to take, it stands on the nearest objective."""
    here = ring_of(view, unit).centre
    points = (way_in(objective, here) for objective in objectives_of(view, unit.side))
    if not (point := min(points, key=lambda point: dist(point, here), default=None)):
        return None
    return Goal("objective", point) if dist(point, here) > 2 else Goal("stay", here)


def _reinforce(view: Battle, unit: Unit) -> Goal | None:
    """The objective that it can turn soonest, unless one that it stands on needs it."""
    ring, turns = ring_of(view, unit), view.last_turn - view.round + 1
    if keeps_objective(view, unit):
        return Goal("stay", ring.centre)
    if is_gunline(view, unit) and len(unit.models) > 1:
        return None
    wanted = []
    for objective in objectives_of(view, unit.side):
        away = dist(ring.centre, point := way_in(objective, ring.centre))
        short = _to_beat(view, objective, unit.side) - models_near(view, objective)[unit.side]
        if not is_own_ground(view, unit.side, point):
            continue
        if short >= 0 and away < turns * _dash(view, unit) and is_for(view, unit, objective.aim.who):
            wanted.append((away + 2 * max(0, short + 1 - len(unit.models)) - 4 * objective.value, point))
    return Goal("objective", min(wanted)[1]) if wanted else None


def _dash(view: Battle, unit: Unit) -> float:
    return pace(view, unit) + mean(view.charts.movement.advance) * ("advanced" not in unit.flags)


def _before(view: Battle, unit: Unit, enemy: Unit) -> Point:
    """Where its centre is when its front has come as near to the enemy as a move may."""
    here = ring_of(view, unit).centre
    foe = min(shapes_of(view, enemy), key=lambda base: dist(base.centre, here))
    return cut((here, foe.centre), unit_gap(view, unit, enemy) - view.charts.spacing.engagement - 0.1)[-1]


def _last_dash(view: Battle, unit: Unit) -> Goal | None:
    """For a place that scores as the game ends. One unit is enough there."""
    ring = ring_of(view, unit)
    for goal in (goal for goal in last_dashes(view, unit.side) if is_for(view, unit, goal.aim.who)):
        own = (model for model in view.models.values() if model.side == unit.side and model.on_table)
        inside = {model.unit for model in own if goal.has(model.shape)}
        if inside == {unit.id}:
            return Goal("stay", ring.centre)
        ways = map(goal.ground.overhang if goal.aim.wholly else goal.ground.gap, shapes_of(view, unit))
        if not inside and min(ways) - goal.aim.within < _dash(view, unit):
            return Goal("last_dash", way_in(goal, ring.centre))
    return None


def _escort(view: Battle, unit: Unit) -> Goal | None:
    """A character with a field or a short reach stays just behind the most valuable squad about."""
    if "character" not in unit.keywords or unit.transport or not (enemies := view.enemies(unit)):
        return None
    friends = (each for each in view.on_table(unit.side) if each.faction == unit.faction)
    squads = [each for each in friends if len(each.models) > 2]
    if not squads or (is_gunline(view, unit) and not has_field(view, unit)):
        return None
    friend = max(squads, key=lambda squad: worth(view, squad) / (6 + unit_gap(view, unit, squad)))
    ring, foe = ring_of(view, friend), min(enemies, key=lambda enemy: unit_gap(view, friend, enemy))
    x, y = cut((ring.centre, ring_of(view, foe).centre), min(ring.radius, 3.0))[-1]
    return Goal("escort", (2 * ring.x - x, 2 * ring.y - y))


def _at_the_enemy(view: Battle, unit: Unit) -> Goal:
    """Gunners stand while they have a good shot, and everybody else closes in."""
    here = ring_of(view, unit).centre
    if not (foes := [enemy for enemy in view.enemies(unit) if not view.is_airborne(enemy)]):
        middle = view.board.size[0] / 2, view.board.size[1] / 2
        points = (objective.point for objective in objectives_of(view, unit.side))
        return Goal("close", min(points, key=lambda point: dist(point, here), default=middle))

    def appeal(enemy: Unit) -> float:
        harm = max(prowess(view, unit, enemy), firepower(view, unit, enemy, 0.0)) * bounty(view, enemy)
        return harm * (1 + keeps_objective(view, enemy)) / (6 + unit_gap(view, unit, enemy))

    foe = max(sorted(foes, key=lambda enemy: unit_gap(view, unit, enemy))[:4], key=appeal)
    if is_gunline(view, unit) and not unit.transport:
        post = firing_post(view, unit, foe, best_shot(view, unit) > 0)
        return Goal("post", post) if post else Goal("stay", here)
    nearer = max(prowess(view, unit, foe), best_shot(view, unit, pace(view, unit)))
    if best_shot(view, unit) > doctrine().good_shot * nearer:
        return Goal("stay", here)
    if (room := room_wanted(view, unit)) > 0:
        nearest = max(unit_gap(view, unit, foe) - room, pace(view, unit) / 2)
        return Goal("close", cut((here, ring_of(view, foe).centre), nearest)[-1])
    return Goal("close", _before(view, unit, foe))
