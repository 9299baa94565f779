"""Answering a turn's charges, all at once: hold, stand and shoot, flee, or intercept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.core.lazy_choices import LazyChoices
from engine.core.state import opponent
from engine.games.skirmish.actions import React, Reaction
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ReactionDeclared
from engine.games.skirmish.fleeing import flee, keeps_nerve
from engine.games.skirmish.phases.charges import Routes, declared_routes
from engine.games.skirmish.phases.common import check_able, check_owner
from engine.games.skirmish.phases.interceptions import bystanders, interception, is_bodyguard
from engine.games.skirmish.phases.shooting import check_shooter, fire
from engine.games.skirmish.rolls import characteristic_test
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.shots import need_to_hit, range_of
from engine.games.skirmish.sight import check_sight
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.geometry.shapes import at_least, gap, more_than
from engine.rules.now import Asks


class ReactDecision(Decision, frozen=True, kw_only=True):
    """Send `React` with any of the `options`, one for each model at most; `Done` holds with all.

    The first choice shoots wherever it can. The `compelled` orders are carried out in any case, unless
    another model intercepts that charge. An interception is slow to prove, so the `options` are worked out
    as they are read.
    """

    kind: Ask = Ask.REACT
    options: LazyChoices[Reaction]
    compelled: tuple[Reaction, ...] = ()

    def carried_out(self, orders: Sequence[Reaction]) -> tuple[Reaction, ...]:
        """These orders, with the compelled ones that they leave standing."""
        return _filled_in(orders, self.compelled)

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, React):
            return super().check(state, action)
        for place, order in enumerate(action.orders):
            if order not in self.options:
                return check_owner(state, self.side, order.model) or why_not(state, order)
            model, earlier = state.models[order.model], action.orders[:place]
            if any(other.model == order.model for other in earlier):
                return refuse("reactions", "{model} has one reaction.", model=model)
            if order.how == "intercept" and any(
                (o.how, o.charger) == (order.how, order.charger) for o in earlier
            ):
                return refuse("interception", "Only one model intercepts a charge.")
        return None


def why_not(state: Battle, order: Reaction) -> Refusal:
    """For an order that is not among the options."""
    model = state.models[order.model]
    if order.how == "intercept":
        template = "{model} cannot intercept: that takes being able, free and within {limit} of the path."
        return refuse("interception", template, 0, state.charts.interception.within, model=model)
    refusal = None
    if (order.charger, model.id) in state.charges:
        charger = state.models[order.charger]
        refusal = (
            check_flight(state, model)
            if order.how == "flee"
            else check_shot(state, model, charger, order.weapon)
        )
    return refusal or refuse("reactions", "{model} has no such charge to answer.", model=model)


def _check_free_to_react(state: Battle, model: Model) -> Refusal | None:
    if model.has("only_holds"):
        return refuse("reactions", "{model} can only hold.", model=model)
    if enemies := engaged_with(state, model):
        return refuse("melee", "{model} is engaged with {enemy}.", model=model, enemy=enemies[0])
    return check_able(model)


def check_flight(state: Battle, model: Model) -> Refusal | None:
    if model.has("unbreakable"):
        return refuse("reactions", "{model} is unbreakable, and never flees a charge.", model=model)
    return _check_free_to_react(state, model) or check_barred(model, "move")


def check_shot(state: Battle, model: Model, charger: Model, weapon: str) -> Refusal | None:
    if refusal := _check_free_to_react(state, model) or check_shooter(state, model, weapon):
        return refusal
    away, room = (
        gap(model.shape, charger.shape),
        charge_allowance(state, charger) * state.charts.reactions.share,
    )
    if not (_is_quick(state, weapon) or at_least(away, room)):
        template = "{charger} is only {measured} away; to stand and shoot takes {limit}."
        return refuse("reactions", template, away, room, charger=charger)
    if more_than(away, reach := range_of(state, model, weapon)):
        return refuse(
            "shooting",
            "{target} is {measured} away, {excess} beyond the range of {limit}.",
            away,
            reach,
            target=charger,
        )
    if (need := need_to_hit(state, model, charger, weapon)) > (
        highest := parse_dice(state.charts.shooting.dice).highest
    ):
        return refuse(
            "shooting",
            "The shot needs {need}, and the dice show at most {highest}.",
            need=need,
            highest=highest,
        )
    return check_sight(state, model, charger, "shooting")


def _is_quick(state: Battle, weapon: str) -> bool:
    return "point_blank" in state.charts.arm(weapon).keys


def _near_options(state: Battle, routes: Routes) -> Iterator[Reaction]:
    """Every option, and interceptions that there may be no way for."""
    for name, aim in state.charges:
        charger, target = state.models[name], state.models[aim]
        if target.side == "neutral" or not (target.on_table and charger.steady):
            continue
        for weapon in target.kit.missiles:
            if not check_shot(state, target, charger, weapon):
                yield Reaction(aim, "shoot", name, weapon)
        if not check_flight(state, target):
            yield Reaction(aim, "flee", name)
        if way := routes[name]:
            yield from (Reaction(each, "intercept", name) for each in bystanders(state, charger, target, way))


def _has_a_way(state: Battle, routes: Routes, order: Reaction) -> bool:
    if order.how != "intercept":
        return True
    way = routes[order.charger]
    return bool(way and interception(state, state.models[order.charger], way, order.model))


def _filled_in(orders: Sequence[Reaction], more: Sequence[Reaction]) -> tuple[Reaction, ...]:
    """With those of `more` whose model has no order yet, and whose charge has no such answer."""
    found = list(orders)
    for order in more:
        if not any(o.model == order.model or (o.how, o.charger) == (order.how, order.charger) for o in found):
            found.append(order)
    return tuple(found)


def _ask(state: Battle) -> ReactDecision | None:
    table = state.view(None)  # the options may be read after the game has moved on
    routes = declared_routes(state)
    near, is_open = list(_near_options(state, routes)), cache(partial(_has_a_way, table, routes))
    if not any(map(is_open, sorted(near, key=lambda order: order.how == "intercept"))):
        return None
    aims = {name: state.models[aim] for name, aim in state.charges}
    guards = [
        o
        for o in near
        if o.how == "intercept" and is_bodyguard(state.models[o.model], aims[o.charger]) and is_open(o)
    ]
    compelled = _filled_in((), guards)
    near = [o for o in near if o in guards or all(o.model != guard.model for guard in compelled)]
    usual = React(_filled_in(compelled, [order for order in near if order.how == "shoot"]))
    return ReactDecision(
        side=opponent(state.side),
        choices=LazyChoices[Action](
            tuple(dict.fromkeys((usual, *(React((order,)) for order in near), Done()))),
            lambda choice: not isinstance(choice, React) or all(map(is_open, choice.orders)),
        ),
        models=LazyChoices(
            tuple(dict.fromkeys(order.model for order in near)),
            lambda model: any(is_open(order) for order in near if order.model == model),
        ),
        options=LazyChoices(near, is_open),
        compelled=compelled,
    )


def ask_for_reactions(game: Skirmish) -> Asks[tuple[Reaction, ...]]:
    if not (game.state.charges and (decision := _ask(game.state))):
        return ()
    action = yield decision
    orders = _filled_in(action.orders if isinstance(action, React) else (), decision.compelled)
    for order in orders:
        game.emit(ReactionDeclared(order.model, order.how, order.charger))
    return orders


def react(game: Skirmish, charger: str, target: str, orders: Sequence[Reaction], is_reached: bool) -> Flow:
    """The target's tests, for a charge that would reach it, and then its order."""
    state, models = game.state, game.state.models
    order = next((order for order in orders if order.model == target), None)
    if order and order.how == "flee" and not check_flight(state, models[target]):
        yield from flee(game, models[target], models[charger])
        return
    if not models[target].steady or (
        is_reached and not (yield from keeps_nerve(game, models[target], models[charger]))
    ):
        return
    model = models[target]
    if not (order and order.how == "shoot") or check_shot(state, model, models[charger], order.weapon):
        return
    if _is_quick(state, order.weapon) or characteristic_test(
        game, "stand_and_shoot", model, model.profile.initiative
    ):
        fire(game, model, models[charger], order.weapon)
