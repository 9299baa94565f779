"""Where a unit wants to be."""

from __future__ import annotations

from math import dist
from typing import Literal, NamedTuple

from engine.bots.doctrine import doctrine
from engine.core.dice import mean
from engine.core.state import Side, opponent
from engine.games.operations.bots.tactician.targets import best_shot, is_present, pace, prey_of
from engine.games.operations.bots.tactician.worth import firepower, longest_range, prowess, worth
from engine.games.operations.measuring import ring_of, shapes_of, unit_gap
from engine.games.operations.scoring import models_near
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point, at_most
from engine.geometry.sweep import cut

_ARTILLERY = 40.0
"""A unit whose guns reach this far is better left to fire them."""
_GOOD_SHOT = {False: 0.7, True: 0.4}
"""The share of what it could do by closing in for which a unit stands, by whether the army digs in."""


class Goal(NamedTuple):
    why: Literal["charge", "objective", "linebreaker", "escort", "close", "stay"]
    point: Point


def has_field(view: Battle, unit: Unit) -> bool:
    return any(ability.range for ability in view.own_abilities(view.models[unit.models[0]]))


def holders(view: Battle, side: Side) -> dict[str, Point]:
    """One unit for each objective: the soonest there, and of those the most numerous."""
    pairs = []
    for unit in view.units.values():
        if unit.side != side or not unit.models or not is_present(view, unit):
            continue
        carrier = view.models[view.units[unit.transport or unit.id].models[0]]
        if carrier.type.min_move or view.passengers(unit) or unit.broken:
            continue
        reluctance = (
            2 / len(unit.models) + ("character" in unit.keywords) + (longest_range(view, unit) > _ARTILLERY)
        )
        ring = ring_of(view, unit)
        pairs += [
            (dist(ring.centre, objective) / max(carrier.profile.move, 1) + reluctance, unit.id, objective)
            for objective in view.objectives
        ]
    found: dict[str, Point] = {}
    for _, id_, objective in sorted(pairs):
        if id_ not in found and objective not in found.values():
            found[id_] = objective
    return found


def keeps_objective(view: Battle, unit: Unit) -> bool:
    """Whether its side holds an objective that it would lose without this unit."""
    reach = view.scenario.mission.held_within
    for objective in view.objectives if unit.on_table else ():
        if own := sum(at_most(base.distance(*objective), reach) for base in shapes_of(view, unit)):
            near = models_near(view, objective)
            if near[unit.side] - own <= near[opponent(unit.side)] < near[unit.side]:
                return True
    return False


def goal_of(view: Battle, unit: Unit) -> Goal:
    here, last_turn = ring_of(view, unit).centre, view.round >= view.scenario.mission.turns
    if riders := view.passengers(unit):
        goal = goal_of(view, max(riders, key=lambda rider: worth(view, rider)))
        return goal if goal.why == "stay" else Goal("close", goal.point)
    objective = holders(view, unit.side).get(unit.id)
    if last_turn and objective and dist(here, objective) > _dash(view, unit) + ring_of(view, unit).radius + 3:
        objective = None
    dug_in = doctrine().digs_in and keeps_objective(view, unit)
    if not (dug_in or (objective and last_turn)) and (prey := prey_of(view, unit)):
        return Goal("charge", _before(view, unit, prey.unit))
    if objective:
        settled = keeps_objective(view, unit) and (len(unit.models) == 1 or dist(here, objective) < 2)
        return Goal("stay", here) if settled else Goal("objective", objective)
    if dug_in or (last_turn and keeps_objective(view, unit)):
        return Goal("stay", here)
    if last_turn and (line := _enemy_zone(view, unit)):
        return line
    return (_reinforce if doctrine().masses else _escort)(view, unit) or _at_the_enemy(view, unit)


def _reinforce(view: Battle, unit: Unit) -> Goal | None:
    """The objective that it can turn soonest, unless one that it stands on needs it."""
    ring, turns = ring_of(view, unit), view.scenario.mission.turns - view.round + 1
    if keeps_objective(view, unit):
        return Goal("stay", ring.centre)
    if longest_range(view, unit) > _ARTILLERY and len(unit.models) > 1:
        return None
    wanted = []
    for objective in view.objectives:
        near, away = models_near(view, objective), dist(ring.centre, objective)
        short = near[opponent(unit.side)] - near[unit.side]
        if short >= 0 and away < turns * _dash(view, unit):
            wanted.append((away + 2 * max(0, short + 1 - len(unit.models)), objective))
    return Goal("objective", min(wanted)[1]) if wanted else None


def _dash(view: Battle, unit: Unit) -> float:
    return pace(view, unit) + mean(view.charts.movement.advance) * ("advanced" not in unit.flags)


def _before(view: Battle, unit: Unit, enemy: Unit) -> Point:
    """Where its centre is when its front has come as near to the enemy as a move may."""
    here = ring_of(view, unit).centre
    foe = min(shapes_of(view, enemy), key=lambda base: dist(base.centre, here))
    return cut((here, foe.centre), unit_gap(view, unit, enemy) - view.charts.spacing.engagement - 0.1)[-1]


def _enemy_zone(view: Battle, unit: Unit) -> Goal | None:
    """One unit is enough there."""
    zone, ring = view.zone(opponent(unit.side)), ring_of(view, unit)
    inside = [
        m.unit for m in view.models.values() if m.side == unit.side and m.on_table and zone.holds(m.shape)
    ]
    if inside:
        return Goal("stay", ring.centre) if set(inside) == {unit.id} else None
    if min(map(zone.overhang, shapes_of(view, unit))) < _dash(view, unit):
        return Goal("linebreaker", (ring.x, zone.hull.y))
    return None


def _escort(view: Battle, unit: Unit) -> Goal | None:
    """A character with a field or a short reach stays just behind the most valuable squad about."""
    if "character" not in unit.keywords or unit.transport or not (enemies := view.enemies(unit)):
        return None
    squads = [u for u in view.on_table(unit.side) if len(u.models) > 2 and u.faction == unit.faction]
    if not squads or (longest_range(view, unit) > _ARTILLERY and not has_field(view, unit)):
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
        return Goal(
            "close", min(view.objectives, key=lambda objective: dist(objective, here), default=middle)
        )

    def appeal(enemy: Unit) -> float:
        harm = max(prowess(view, unit, enemy), firepower(view, unit, enemy, 0.0))
        return harm * (1 + keeps_objective(view, enemy)) / (6 + unit_gap(view, unit, enemy))

    foe = max(sorted(foes, key=lambda enemy: unit_gap(view, unit, enemy))[:4], key=appeal)
    nearer = max(prowess(view, unit, foe), best_shot(view, unit, pace(view, unit)))
    if best_shot(view, unit) > _GOOD_SHOT[doctrine().digs_in] * nearer:
        return Goal("stay", here)
    return Goal("close", _before(view, unit, foe))
