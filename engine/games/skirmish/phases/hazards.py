"""The start of a round: the darkness closes, then meteors may strike."""

from __future__ import annotations

from math import fsum

from engine.core.dice import chance
from engine.core.game import Flow
from engine.games.skirmish.effects import blast
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.special_rules.events import DarknessClosed, DarknessMarked
from engine.games.skirmish.state import Battle, Skirmish
from engine.games.skirmish.wounds import lose_tokens_in_the_dark, take_out
from engine.geometry.shapes import Shape, disc, under


def mark_darkness(game: Skirmish) -> None:
    """A D4 picks the edge: south, west, north or east."""
    x, y = game.state.scenario.centre
    edges = (x, 0.0, y), (0.0, y, x), (x, 2 * y, y), (2 * x, y, x)
    game.emit(DarknessMarked(*edges[game.roll("edge", f"D{len(edges)}").total - 1]))


def start_round(game: Skirmish) -> Flow:
    _close_darkness(game)
    check_endings(game)
    _meteors(game)
    yield from ()


def _close_darkness(game: Skirmish) -> None:
    state, darkness = game.state, game.state.scenario.darkness
    if not (darkness and state.light):
        return
    stopped = state.light.radius <= darkness.min_radius
    if stopped and state.dark:
        return
    light = (
        state.light if stopped else darkness.closed(state.light, game.roll("darkness", darkness.dice).total)
    )
    game.emit(DarknessClosed(light.radius))
    for model in state.on_table():
        if darkness.takes(light, model.shape):
            take_out(game, model.id, "darkness")
    lose_tokens_in_the_dark(game)


def _meteors(game: Skirmish) -> None:
    state, meteors = game.state, game.state.scenario.meteors
    if not (meteors and meteors.rolled_in(state.round) and (template := meteor_template(state))):
        return
    if game.roll("meteors", meteors.dice, need=meteors.shown(state.round)).passed:
        blast(game, template, meteors, "meteor")
        check_endings(game)


def meteor_template(state: Battle) -> Shape | None:
    meteors = state.scenario.meteors
    return disc(*state.scenario.centre, meteors.template / 2) if meteors else None


def has_next_round(state: Battle) -> bool:
    return state.round != state.last_round and state.outcome is None


def darkness_risk(state: Battle, base: Shape) -> float:
    """The chance that the darkness takes a base that stands there when the next round starts."""
    darkness = state.scenario.darkness
    if not (darkness and state.light and has_next_round(state)):
        return 0.0
    return fsum(share for light, share in darkness.steps(state.light) if darkness.takes(light, base))


def meteor_risk(state: Battle, base: Shape) -> float:
    """The chance that a meteor hits it then."""
    meteors, template, chart = state.scenario.meteors, meteor_template(state), state.charts.template
    if not (meteors and template and has_next_round(state)):
        return 0.0
    hit = {"wholly": 1.0, "partly": chance(chart.dice, chart.need), "not": 0.0}[under(template, base)]
    return hit * meteors.chance_in(state.round + 1)
