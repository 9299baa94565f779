"""Movement, second part: rallying, compulsory moves, and the charge moves with their interceptions."""

from __future__ import annotations

from math import dist

from engine.core.decisions import Choose, Decision, Done
from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.skirmish.actions import Reaction
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ChargeTakenUp, FleeingChanged, ModelFlagged
from engine.games.skirmish.fleeing import catch, flee, keeps_nerve
from engine.games.skirmish.phases.interceptions import dares_intercept, intercept, interceptions
from engine.games.skirmish.phases.reactions import ask_for_reactions, react
from engine.games.skirmish.psychology import has_standing
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.routes import (
    Approach,
    approach,
    charge_allowance,
    course_for,
    dash,
    last_stop,
)
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.tasks import begin_duel
from engine.games.skirmish.travel import travel
from engine.geometry.shapes import direction, gap, more_than
from engine.geometry.sweep import Path
from engine.rules.now import Asks

_DETOUR = 8.0
"""How much longer than the straight line a way round may be, for a failed charge to follow it."""


class InterceptDecision(Decision, frozen=True, kw_only=True):
    """Choose one of `models` to step into the charge, or `Done` to let it through."""

    kind: Ask = Ask.INTERCEPT
    charger: str
    target: str
    path: Path


def move_chargers(game: Skirmish) -> Flow:
    state, orders = game.state, tuple[Reaction, ...]()
    if reacts := state.charts.reactions.enabled:
        for model, target in state.charges:
            if not (yield from _dares(game, state.models[model], state.models[target])):
                game.emit(ChargeTakenUp(model))
        orders = yield from ask_for_reactions(game)
    if state.stirring is None:
        yield from _rally_or_flee(game)
    for model, target in state.charges:
        game.emit(ChargeTakenUp(model))
        # A rule may have felled either.
        is_on = state.models[model].steady and state.models[target].on_table
        if is_on and (reacts or (yield from _dares(game, state.models[model], state.models[target]))):
            yield from _charge(
                game,
                model,
                target,
                [
                    each
                    for each in orders
                    if each.charger == model or (each.how, each.model) == ("flee", target)
                ],
            )


def _rally_or_flee(game: Skirmish) -> Flow:
    state = game.state
    fleeing = [model for model in state.on_table(state.side) if model.fleeing and "fled" not in model.flags]
    if not fleeing:
        return
    bonus = state.charts.colours.musician_rally * has_standing(state, state.side, "musician")
    for model in fleeing:
        if leadership_test(game, "rally", model, model.profile.leadership + bonus):
            game.emit(FleeingChanged(model.id, False))
            if not model.has("quick_rally"):
                game.emit(ModelFlagged(model.id, "regrouped" if state.charts.fleeing.straight else "rallied"))
    for model in fleeing:
        if state.models[model.id].fleeing:
            yield from flee(game, state.models[model.id])


def _dares(game: Skirmish, model: Model, target: Model) -> Asks[bool]:
    """Whether it goes in, after any test of terror or fear."""
    state = game.state
    if not (model.steady and target.on_table) or (yield from keeps_nerve(game, model, target)):
        return True
    if not state.models[model.id].steady:
        return False
    if state.charts.fear.failed_charge == "stays":
        game.emit(ModelFlagged(model.id, "held", "fear"))
        game.emit(ModelFlagged(model.id, "failed_charge"))
    return state.charts.fear.failed_charge != "stays"


def _charge(game: Skirmish, name: str, aim: str, orders: list[Reaction]) -> Flow:
    state, models, reacts = game.state, game.state.models, game.state.charts.reactions.enabled

    def way_in() -> Approach | None:
        return approach(state, models[name], models[aim], charge_allowance(state, models[name]))

    start, way = models[name].position, way_in()
    if not (met := way and (yield from _intercepted(game, models[name], models[aim], way, orders))):
        if reacts:
            yield from react(game, name, aim, orders, is_reached=way is not None)
            if not models[name].steady:
                game.emit(ModelFlagged(name, "held"))
            if not (models[name].steady and models[aim].on_table):
                return
            way = way_in()
        if way:
            travel(game, models[name], way.route.path, "charge", way.facing)
        else:
            travel(
                game,
                models[name],
                _short_of(state, models[name], models[aim]),
                "failed_charge",
                models[name].facing,
            )
    if "charged" not in (model := models[name]).flags or not way:
        return
    begin_duel(game, model)
    if model.has("bull_charge") and more_than(dist(start, model.position), model.profile.move):
        game.emit(ModelFlagged(name, "rushed"))
    if reacts and not met:
        catch(game, name, aim)
    for enemy in engaged_with(state, models[name]):
        if models[enemy.id].steady and (met or not reacts or enemy.id != aim):
            yield from keeps_nerve(game, models[enemy.id], models[name])


def _short_of(state: Battle, model: Model, target: Model) -> Path:
    """A failed charge goes its Move along the way to the target or, with no way, straight at it."""
    budget = model.profile.move * state.charts.failed_charge.times_move
    course = course_for(state, model, budget, onto=state.board.platform_under(target.shape))
    away = gap(model.shape, target.shape)
    is_near = away <= charge_allowance(state, model) + state.charts.failed_charge.straight_beyond
    way = approach(state, model, target, away + _DETOUR) if is_near else None
    if way and way.facing == model.facing:
        return last_stop(state, model, way.route.path, model.facing, course.afforded(way.route.path, budget))
    return dash(state, model, course, direction(model.position, target.position), budget)


def _intercepted(
    game: Skirmish, model: Model, target: Model, way: Approach, orders: list[Reaction]
) -> Asks[bool]:
    """Where there are no reactions, the enemy is asked now."""
    state, chosen = game.state, next((order.model for order in orders if order.how == "intercept"), None)
    if target.side == "neutral" or (state.charts.reactions.enabled and not chosen):
        return False
    if (possible := interceptions(state, model, target, way, chosen)) and not chosen:
        choice = yield InterceptDecision(
            side=opponent(model.side),
            choices=(*(Choose(enemy) for enemy in possible), Done()),
            models=tuple(possible),
            charger=model.id,
            target=target.id,
            path=way.route.path,
        )
        chosen = choice.option if isinstance(choice, Choose) else None
    if not chosen or chosen not in possible:
        return False
    if state.charts.interception.test and not dares_intercept(game, state.models[chosen], model, target):
        return False
    intercept(game, model, chosen, way, possible[chosen])
    return True
