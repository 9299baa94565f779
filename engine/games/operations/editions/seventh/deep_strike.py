"""A deep strike's scatter, and its mishaps."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.operations.actions import PlaceUnit, Stride
from engine.games.operations.casualties import mourn
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.events import MishapSuffered, UnitScattered
from engine.games.operations.editions.seventh.scatter import scatter
from engine.games.operations.events import ModelRemoved
from engine.games.operations.footprints import centre_of
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import Landing, bases_after, check_landing, land
from engine.games.operations.phases.asking import LandingDecision
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit


def deep_strike(game: Operations, id_: str, strides: Sequence[Stride]) -> Flow:
    """The whole formation scatters as one."""
    state, unit, landing = game.state, game.state.units[id_], Landing(id_, "deep_strike")
    (x, y), (east, north) = centre_of(bases_after(state, unit, strides)), scatter(game, unit.side)
    if east or north:
        game.emit(UnitScattered(unit.id, (x, y), (x + east, y + north)))
        strides = [Stride(s.model, ((s.path[0][0] + east, s.path[0][1] + north),), s.facing) for s in strides]
    if check_landing(state, landing, strides):
        yield from _mishap(game, landing, unit)
    else:
        land(game, landing, strides)


def _mishap(game: Operations, landing: Landing, unit: Unit) -> Flow:
    state, chart = game.state, charts_of(game.state).mishaps
    roll = game.roll("mishap", "D6", unit.side, unit.models[0]).total
    if roll < chart.misplaced_on:
        game.emit(MishapSuffered(unit.id, "destroyed"))
        for lost in (*state.passengers(unit), unit):
            for model in lost.models:
                game.emit(ModelRemoved(model, "mishap"))
            yield from mourn(game, lost.id)
        check_wiped_out(game)
        return
    lander, enemy = Lander(state, landing), opponent(unit.side)
    corner = state.map.home_corner(unit.side)
    if roll >= chart.delayed_on or not lander.is_whole(proposal := lander.anywhere(corner)):
        game.emit(MishapSuffered(unit.id, "delayed"))
        return
    game.emit(MishapSuffered(unit.id, "misplaced"))
    action = yield LandingDecision(
        side=enemy,
        player=state.spokesman(enemy),
        kind=Ask.MISPLACE,
        choices=(proposal,),
        units=(unit.id,),
        landing=landing,
    )
    assert isinstance(action, PlaceUnit)
    land(game, landing, action.strides)
