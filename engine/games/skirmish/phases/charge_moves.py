"""Movement, second part: rallying, compulsory moves, and the charge moves with their interceptions."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple

from engine.core.decisions import Action, Choose, Decision, Done
from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ChargeIntercepted, ChargeTakenUp, FleeingChanged, ModelFlagged
from engine.games.skirmish.psychology import flee, has_standing, masters_fear
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.routes import (
    Approach,
    approach,
    charge_allowance,
    course_for,
    dash,
    last_stop,
    measure,
)
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.tasks import begin_duel
from engine.games.skirmish.travel import travel
from engine.geometry.shapes import at_most, direction, gap
from engine.geometry.sweep import Path, closest_pass, length

_DETOUR = 8.0
"""How much longer than the straight line a way round may be, for a failed charge to follow it."""


class InterceptDecision(Decision, frozen=True, kw_only=True):
    """Choose one of `models` to step into the charge, or `Done` to let it through."""

    kind: Ask = Ask.INTERCEPT
    charger: str
    target: str
    path: Path


class Interception(NamedTuple):
    """The charger stops at the end of `stop`, and the interceptor takes `way` to meet it."""

    stop: Path
    way: Approach


def move_chargers(game: Skirmish) -> Flow:
    state = game.state
    _rally_or_flee(game)
    for model, target in state.charges:
        game.emit(ChargeTakenUp(model))
        if state.models[model].steady and state.models[target].on_table:  # a rule may have felled either
            yield from _charge(game, state.models[model], state.models[target])


def _rally_or_flee(game: Skirmish) -> None:
    state = game.state
    fleeing = [model for model in state.on_table(state.side) if model.fleeing and "fled" not in model.flags]
    if not fleeing:
        return
    bonus = state.charts.colours.musician_rally * has_standing(state, state.side, "musician")
    for model in fleeing:
        if leadership_test(game, "rally", model, model.profile.leadership + bonus):
            game.emit(FleeingChanged(model.id, False))
            game.emit(ModelFlagged(model.id, "rallied"))
    for model in fleeing:
        if state.models[model.id].fleeing:
            flee(game, state.models[model.id])


def _charge(game: Skirmish, model: Model, target: Model) -> Flow:
    state = game.state
    if not masters_fear(game, model, target) and state.charts.fear.failed_charge == "stays":
        game.emit(ModelFlagged(model.id, "held", "fear"))
        game.emit(ModelFlagged(model.id, "failed_charge"))
        return
    model = state.models[model.id]
    way = approach(state, model, target, charge_allowance(state, model))
    if way is None:
        travel(game, model, _short_of(state, model, target), "failed_charge", model.facing)
        return
    if not (yield from _intercepted(game, model, target, way)):
        travel(game, model, way.route.path, "charge", way.facing)
    if "charged" in (model := state.models[model.id]).flags:
        begin_duel(game, model)
        for enemy in engaged_with(state, model):
            if enemy.steady:
                masters_fear(game, enemy, model)


def _short_of(state: Battle, model: Model, target: Model) -> Path:
    """A failed charge goes its Move along the way to the target or, with no way, straight at it."""
    budget = model.profile.move * state.charts.failed_charge.times_move
    course = course_for(state, model, budget, onto=state.board.platform_under(target.shape))
    way = approach(state, model, target, gap(model.shape, target.shape) + _DETOUR)
    if way and way.facing == model.facing:
        return last_stop(state, model, way.route.path, model.facing, course.afforded(way.route.path, budget))
    return dash(state, model, course, direction(model.position, target.position), budget)


def interceptions(state: Battle, model: Model, target: Model, way: Approach) -> dict[str, Interception]:
    """Who could intercept a charge. The charger would stop where it passes nearest to them."""
    chart, path = state.charts.interception, way.route.path
    base = model.base_at(model.position, way.facing)
    found = {}
    for enemy in state.enemies_near(model, length(path) + chart.within + 2 * base.reach):
        if enemy.id == target.id or enemy.side == "neutral" or not enemy.steady or engaged_with(state, enemy):
            continue
        away, along = closest_pass(base, path, enemy.shape)
        if not at_most(away, chart.within) or check_barred(enemy, "move"):
            continue
        stop = last_stop(state, model, path, way.facing, along)
        table = state.view(None)
        table.change(model.id, shape=base.at(stop[-1]))
        meeting = approach(table, enemy, table.models[model.id], chart.longest_way, only_target=True)
        if meeting and not measure(table, enemy.turned_to(meeting.facing), meeting.route.path).climbs:
            found[enemy.id] = Interception(stop, meeting)
    return found


def _intercepted(
    game: Skirmish, model: Model, target: Model, way: Approach
) -> Generator[Decision, Action, bool]:
    state = game.state
    if target.side == "neutral" or not (possible := interceptions(state, model, target, way)):
        return False
    choice = yield InterceptDecision(
        side=opponent(model.side),
        choices=(*(Choose(enemy) for enemy in possible), Done()),
        models=tuple(possible),
        charger=model.id,
        target=target.id,
        path=way.route.path,
    )
    if not isinstance(choice, Choose):
        return False
    stop, meeting = possible[choice.option]
    game.emit(ChargeIntercepted(model.id, choice.option))
    before = _all_but(state, model)
    arrived = travel(game, model, stop, "charge", way.facing)
    # A rule that the move set off may have changed who stands where.
    if arrived and state.models[choice.option].steady and _all_but(state, model) == before:
        travel(game, state.models[choice.option], meeting.route.path, "intercept", meeting.facing)
    return True


def _all_but(state: Battle, model: Model) -> list[object]:
    return [state.board, *(other.shape for other in state.on_table() if other.id != model.id)]
