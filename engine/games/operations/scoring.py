"""The mission's points, and how a game ends."""

from __future__ import annotations

from typing import NoReturn

from engine.core.events import GameEnded
from engine.core.game import Flow
from engine.core.state import SIDES, Side, opponent
from engine.games.operations.events import PointsScored
from engine.games.operations.state import Battle, Operations
from engine.geometry.shapes import Point, at_most


def models_near(state: Battle, objective: Point) -> dict[Side, int]:
    reach = state.scenario.mission.held_within
    near = [
        m.side
        for m in state.models.values()
        if m.on_table and at_most(m.shape.distance(*objective), reach) and not state.units[m.unit].broken
    ]
    return {side: near.count(side) for side in SIDES}


def holder(state: Battle, objective: Point) -> Side | None:
    near = models_near(state, objective)
    return next((side for side in SIDES if near[side] > near[opponent(side)]), None)


def total(state: Battle, side: Side) -> int:
    return sum(state.score[side].values()) + state.adjusted.get(side, 0)


def count_objectives(game: Operations) -> Flow:
    state, mission = game.state, game.state.scenario.mission
    for number, objective in enumerate(state.objectives, 1):
        if side := holder(state, objective):
            game.emit(PointsScored(side, "objectives", mission.objective_points, str(number)))
    if state.round >= mission.turns:
        _finish(game)
    yield from ()


def check_wiped_out(game: Operations) -> None:
    """A side with nothing left, in reserve or anywhere else, loses."""
    left = {unit.side for unit in game.state.units.values() if unit.models}
    if len(left) < len(SIDES):
        _finish(game, (next(iter(left), None), "wiped_out"))


def _finish(game: Operations, verdict: tuple[Side | None, str] | None = None) -> NoReturn:
    state = game.state
    for side in SIDES:
        zone = state.zone(opponent(side))
        inside = (m for m in state.models.values() if m.side == side and m.on_table and zone.holds(m.shape))
        if model := next(inside, None):
            game.emit(PointsScored(side, "linebreaker", state.scenario.mission.linebreaker, model.unit))
    ahead = next((side for side in SIDES if total(state, side) > total(state, opponent(side))), None)
    winner, reason = verdict or (ahead, "points" if ahead else "draw")
    game.end(
        GameEnded(
            winner,
            reason,
            {
                side: {"total": total(state, side), **state.score[side], **state.by_hand(side)}
                for side in SIDES
            },
        )
    )


def points_left(state: Battle, side: Side) -> int:
    """What a unit paid for as a whole counts for as long as any of it lives."""
    units = (unit for unit in state.units.values() if unit.side == side and unit.models)
    return sum(unit.sheet.extra_points + sum(model.points for model in state.members(unit)) for unit in units)
