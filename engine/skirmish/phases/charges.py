"""Movement, first part: declaring charges."""

from __future__ import annotations

from math import dist

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.geometry.shapes import Shape, gap, more_than
from engine.geometry.sweep import crossings
from engine.skirmish.actions import Charge, Wield
from engine.skirmish.contact import engagements
from engine.skirmish.events import ChargeDeclared, GripChanged, ModelFlagged
from engine.skirmish.phases.common import check_free, check_owner, check_wield
from engine.skirmish.rolls import characteristic_test
from engine.skirmish.routes import Approach, approach, charge_allowance, is_beyond
from engine.skirmish.sight import sees
from engine.skirmish.state import Battle, Model, Skirmish

_LOOK_BEYOND = 6.0
"""How far past a charge's reach to search, to say by how much it falls short."""
_MARGIN = 0.25


class ChargeDecision(Decision, frozen=True, kw_only=True):
    kind: str = "charge"

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Charge) and action not in self.choices:
            return (
                check_owner(state, self.side, action.model)
                or check_owner(state, opponent(self.side), action.target)
                or check_charger(state, state.models[action.model])
                or _check_target(state, state.models[action.model], state.models[action.target])
                or _out_of_reach(state, state.models[action.model], state.models[action.target])
            )
        if isinstance(action, Wield):
            return check_wield(state, self.side, action)
        return super().check(state, action)


def declare_charges(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    ways = _Ways(state)
    while charges := ways.legal():
        models = tuple(dict.fromkeys(charge.model for charge in charges))
        action = yield ChargeDecision(side=side, choices=(*charges, Done()), models=models)
        if isinstance(action, Charge):
            _declare(game, state.models[action.model], state.models[action.target])
        elif isinstance(action, Wield):
            game.emit(GripChanged(action.model, action.grip))
        else:
            break
    _declare_for_the_frenzied(game, side)


def _open_charges(state: Battle, side: Side) -> list[Charge]:
    """All that may be declared, if there is a way. Declaring one makes no other possible."""
    chart, charges = state.charts.charge, []
    for model in state.on_table(side):
        reach = charge_allowance(state, model) + chart.across_obstacle + model.shape.reach
        near = state.enemies_near(model, reach) if chart.premeasure else state.enemies(model)
        if near and not check_charger(state, model):
            charges += [Charge(model.id, enemy.id) for enemy in near]
    return charges


class _Ways:
    """Which charges are legal as others are declared. A way that was found is kept until a charger
    comes to stand in it, and the lack of one until a charger leaves a place that it might have passed."""

    def __init__(self, state: Battle) -> None:
        self._state, self._table = state, _after_declared(state)
        self._found: dict[Charge, Approach | None] = {}
        self._open = [charge for charge in _open_charges(state, state.side) if self._has_target(charge)]

    def _has_target(self, charge: Charge) -> bool:
        state = self._state
        model, target = state.models[charge.model], state.models[charge.target]
        if state.charts.charge.premeasure and is_beyond(state, model, target, charge_allowance(state, model)):
            return False
        return not _check_target(state, model, target)

    def legal(self) -> list[Charge]:
        """Where measuring is allowed, only those that reach."""
        state = self._state
        chargers = {charge.model for charge in self._open}
        able = {model for model in chargers if not check_charger(state, state.models[model])}
        self._open = [charge for charge in self._open if charge.model in able]
        if not (self._open and state.charts.charge.premeasure):
            return self._open
        before, table = self._table, _after_declared(state)
        for now, then in table.changed_since(tuple(before.models.values())):
            if now.shape is not then.shape:
                self._forget(then.shape, now.shape)
        self._table = table
        for charge in self._open:
            if charge not in self._found:
                model, target = table.models[charge.model], table.models[charge.target]
                self._found[charge] = approach(
                    table, model, target, charge_allowance(table, model), any_way=True
                )
        return [charge for charge in self._open if self._found[charge]]

    def _forget(self, left: Shape, came: Shape) -> None:
        state = self._state
        for charge in self._open:
            model, target = state.models[charge.model], state.models[charge.target].shape
            base, way = model.shape, self._found.get(charge)
            reach = charge_allowance(state, model)
            # A way that barely reaches is sought again, as the search may not come on the same bends twice.
            sure = (
                way
                and way.facing == model.facing
                and (len(way.route.path) == 2 or way.route.cost < reach - _MARGIN)
            )
            most = reach + state.charts.charge.across_obstacle + target.reach + 3 * base.reach
            for place in (came,) if sure else (left, came) if way else (left,):
                passes = (
                    dist(base.centre, place.centre) + dist(place.centre, target.centre) - 2 * place.reach
                    <= most
                )
                if passes and not (way and sure and not crossings(base, way.route.path, (place,))):
                    self._found.pop(charge, None)


def check_charger(state: Battle, model: Model) -> Refusal | None:
    if refusal := check_free(state, model):
        return refusal
    if "stood_up" in model.flags:
        return refuse("injury", "{model} has just stood up and cannot run or charge.", model=model.name)
    if "lost_target" in model.flags or any(charger == model.id for charger, _ in state.charges):
        return refuse("charge", "{model} has already declared a charge.", model=model.name)
    return None


def _check_target(state: Battle, model: Model, target: Model) -> Refusal | None:
    if target.hidden:
        return refuse("hiding", "{target} is hidden and cannot be charged.", target=target.name)
    if target.id in engagements(state).get(model.id, ()):
        return refuse(
            "charge", "{model} is already in contact with {target}.", model=model.name, target=target.name
        )
    away, limit = gap(model.shape, target.shape), model.profile.initiative
    if more_than(away, limit) and not sees(state, model, target):
        template = "{target} is out of sight; an unseen enemy is charged only within Initiative, {limit}."
        if state.may_measure:
            template += " It is {measured} away."
        return refuse("charge", template, away if state.may_measure else limit, limit, target=target.name)
    return None


def _out_of_reach(state: Battle, model: Model, target: Model) -> Refusal:
    reach, away = charge_allowance(state, model), gap(model.shape, target.shape)
    if more_than(away, reach):
        template = "{target} is {measured} away, {excess} more than a charge of {limit}."
        return refuse("charge", template, away, reach, target=target.name)
    if way := approach(_after_declared(state), model, target, reach + _LOOK_BEYOND):
        template = "The shortest way to {target} takes {measured}, {excess} more than a charge of {limit}."
        return refuse("charge", template, way.route.cost, reach, target=target.name)
    return refuse("charge", "There is no free way into contact with {target}.", target=target.name)


def charge_route(state: Battle, model: Model, target: Model) -> Approach | None:
    """The way that a charge would take, after those declared before it have gone in."""
    table = _after_declared(state)
    return _route_on(table, model.id, target.id)


def _route_on(table: Battle, model: str, target: str) -> Approach | None:
    charger = table.models[model]
    reach = charge_allowance(table, charger)
    return table.remember(
        ("charge", model, target, reach), lambda: approach(table, charger, table.models[target], reach)
    )


def declared_routes(state: Battle) -> dict[str, Approach | None]:
    """The way that each declared charge will take if nothing stops it."""
    return {
        model: _route_on(_after_declared(state, index), model, target)
        for index, (model, target) in enumerate(state.charges)
    }


def _after_declared(state: Battle, count: int | None = None) -> Battle:
    """The table as it will be when the first `count` declared charges, or all, have gone in."""
    charges = state.charges[:count]
    if not charges:
        return state

    def work_out() -> Battle:
        before, (model, target) = _after_declared(state, len(charges) - 1), charges[-1]
        table = before.view(None)
        if way := _route_on(before, model, target):
            table.change(
                model, shape=table.models[model].base_at(way.route.path[-1], way.facing), facing=way.facing
            )
        else:
            table.forget()
        return table

    return state.remember(("declared", charges), work_out)


def _declare(game: Skirmish, model: Model, target: Model) -> None:
    if sees(game.state, model, target) or characteristic_test(game, "spot", model, model.profile.initiative):
        game.emit(ChargeDeclared(model.id, target.id))
    else:
        game.emit(ModelFlagged(model.id, "lost_target"))


def _declare_for_the_frenzied(game: Skirmish, side: Side) -> None:
    """A frenzied model that has declared nothing charges the nearest enemy that it sees and can reach."""
    state = game.state
    for model in state.on_table(side):
        if not model.frenzied or check_charger(state, model):
            continue
        for target in sorted(state.enemies(model), key=lambda enemy: gap(model.shape, enemy.shape)):
            if (
                not is_beyond(state, model, target, charge_allowance(state, model))
                and not _check_target(state, model, target)
                and sees(state, model, target)
                and charge_route(state, model, target)
            ):
                game.emit(ChargeDeclared(model.id, target.id, frenzy=True))
                break
