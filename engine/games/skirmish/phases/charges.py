"""Movement, first part: declaring charges."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from math import dist

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import Side
from engine.core.terms import rule_key
from engine.games.skirmish.actions import Charge, Wield
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.events import ChargeDeclared, GripChanged, ModelFlagged, SpellCast
from engine.games.skirmish.phases.common import (
    check_able,
    check_enemy,
    check_free,
    check_owner,
    check_wield,
    in_striking_distance,
    lazy_choices,
    offer,
)
from engine.games.skirmish.rolls import characteristic_test
from engine.games.skirmish.routes import Approach, approach, charge_allowance, is_beyond
from engine.games.skirmish.sight import sees
from engine.games.skirmish.spells import InPlay
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.workings import work
from engine.geometry.shapes import gap, more_than

_MOST_PREY = 4
_LOOK_BEYOND = 6.0
"""How far past a charge's reach to search, to say by how much it falls short."""
_CROWDED = 5.0
"""Inches that each rival at the target adds to the trouble of finding a way."""
Routes = dict[str, Approach | None]
_Near = dict[str, tuple[Charge, ...]]
"""For each model that has any, the charges that may be legal."""


class ChargeDecision(Decision, frozen=True, kw_only=True):
    """`choices` and `models` are worked out as they are read, so `charge in choices` seeks only one path."""

    kind: Ask = Ask.CHARGE

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Wield):
            return check_wield(state, self.side, action)
        if not isinstance(action, Charge):
            return super().check(state, action)
        if action in self.choices:
            return None
        if refusal := check_owner(state, self.side, action.model) or check_enemy(
            state, self.side, action.target
        ):
            return refusal
        pair = state.models[action.model], state.models[action.target]
        return check_charger(state, pair[0]) or check_charged(state, *pair) or _out_of_reach(state, *pair)


def declare_charges(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    near = _near_charges(state, side)  # declaring one brings no other into reach
    while decision := _ask(state, near):
        action = yield decision
        if isinstance(action, Charge):
            _declare(game, state.models[action.model], state.models[action.target])
            del near[action.model]
        elif isinstance(action, Wield):
            game.emit(GripChanged(action.model, action.grip))
        else:
            break
    yield from _war_cries(game)
    _declare_for_the_compelled(game, side)


def _ask(state: Battle, by_model: _Near) -> ChargeDecision | None:
    """The decision, or None if no charge is legal."""
    near = tuple(chain.from_iterable(by_model.values()))
    if not near or not any(_is_legal(state, charge) for charge in _likeliest_first(state, near, by_model)):
        return None
    table = state.view(None)  # the choices may be read after the game has moved on
    choices, chargers = lazy_choices(near, partial(_is_legal, table), models=by_model)
    return ChargeDecision(side=state.side, choices=choices, models=chargers)


def _likeliest_first(state: Battle, near: tuple[Charge, ...], by_model: _Near) -> Iterator[Charge]:
    """All that may be legal, in an order that soon proves one."""
    models = state.models
    if not state.charts.charge.premeasure:
        yield from _in_the_open(state, by_model)
        return

    def trouble(charge: Charge) -> float:
        """A short charge at an enemy that nobody crowds is the quickest to prove."""
        a, b = models[charge.model].shape, models[charge.target].shape
        return dist(a.centre, b.centre) + _CROWDED * (crowds[charge.target] + (charge.target in engaged))

    crowds, engaged = Counter(target for _, target in state.charges), engagements(state)
    yield from sorted(near, key=trouble)


def _in_the_open(state: Battle, near: _Near) -> Iterator[Charge]:
    """Those that no wall plainly bars. The one that was legal last time is likely to be so again."""
    key, models = ("open charge", state.side), state.models
    if (last := state.kept.get(key)) and last in near.get(last.model, ()):
        yield last
    chargers = [models[name] for name in near]
    targets = [models[charge.target] for charge in near[chargers[0].id]]
    for model in chargers:
        maybe = (each for each in targets if not state.board.fences.cut(model.shape, each.shape))
        for _, name in sorted([(dist(model.position, each.position), each.id) for each in maybe]):
            state.kept[key] = charge = Charge(model.id, name)
            yield charge
    for model in chargers:
        unseen = state.enemies_near(model, model.profile.initiative)
        yield from (Charge(model.id, enemy.id) for enemy in unseen)


def _near_charges(state: Battle, side: Side) -> _Near:
    chart, charges = state.charts.charge, _Near()
    if not chart.premeasure:
        targets = tuple([m.id for m in state.on_table() if m.side != side and not m.hidden])
        able = (model for model in state.on_table(side) if targets and not check_charger(state, model))
        return {model.id: _charges_on(model.id, targets) for model in able}
    for model in in_striking_distance(state, side):
        reach = charge_allowance(state, model)
        near = state.enemies_near(model, reach + chart.across_obstacle + model.shape.reach)
        if near and not check_charger(state, model):
            targets = tuple([e.id for e in near if not (e.hidden or is_beyond(state, model, e, reach))])
            charges[model.id] = _charges_on(model.id, targets)
    return {name: own for name, own in charges.items() if own}


@lru_cache(maxsize=256)
def _charges_on(model: str, targets: tuple[str, ...]) -> tuple[Charge, ...]:
    return tuple([Charge(model, target) for target in targets])


def _is_legal(state: Battle, charge: Charge) -> bool:
    """Where measuring is allowed, only a charge that reaches is legal."""
    model, target = state.models[charge.model], state.models[charge.target]
    if check_charged(state, model, target):
        return False
    return not state.charts.charge.premeasure or charge_route(state, model, target) is not None


def check_charger(state: Battle, model: Model) -> Refusal | None:
    if refusal := check_able(model) or check_free(state, model) or check_barred(model, "charge"):
        return refusal
    if "stood_up" in model.flags:
        return refuse("injury", "{model} has just stood up and cannot run or charge.", model=model)
    if "lost_target" in model.flags or any(charger == model.id for charger, _ in state.charges):
        return refuse("charge", "{model} has already declared a charge.", model=model)
    return None


def check_charged(state: Battle, model: Model, target: Model) -> Refusal | None:
    if target.hidden:
        return refuse("hiding", "{target} is hidden and cannot be charged.", target=target)
    if target.id in engagements(state).get(model.id, ()):
        return refuse("charge", "{model} is already in contact with {target}.", model=model, target=target)
    away, limit = gap(model.shape, target.shape), model.profile.initiative
    if more_than(away, limit) and not sees(state, model, target):
        template = "{target} is out of sight; an unseen enemy is charged only within Initiative, {limit}."
        if state.may_measure:
            template = (
                "{target} is out of sight; an unseen enemy is charged only within Initiative, {limit}. "
                "It is {measured} away."
            )
        return refuse("charge", template, away if state.may_measure else limit, limit, target=target)
    return None


def _out_of_reach(state: Battle, model: Model, target: Model) -> Refusal:
    reach, away = charge_allowance(state, model), gap(model.shape, target.shape)
    if more_than(away, reach):
        template = "{target} is {measured} away, {excess} more than a charge of {limit}."
        return refuse("charge", template, away, reach, target=target)
    if way := approach(after_declared(state), model, target, reach + _LOOK_BEYOND):
        template = "The shortest way to {target} takes {measured}, {excess} more than a charge of {limit}."
        return refuse("charge", template, way.route.cost, reach, target=target)
    return refuse("charge", "There is no free way into contact with {target}.", target=target)


def charge_route(state: Battle, model: Model, target: Model) -> Approach | None:
    """The way that a charge would take, after those declared before it have gone in."""
    return _route_on(after_declared(state), model.id, target.id)


def _route_on(table: Battle, model: str, target: str) -> Approach | None:
    charger = table.models[model]
    reach = charge_allowance(table, charger)
    return table.remember(
        ("charge", model, target, reach), lambda: approach(table, charger, table.models[target], reach)
    )


def declared_routes(state: Battle) -> Routes:
    """The way that each declared charge will take if nothing stops it."""
    return {
        model: _route_on(after_declared(state, index), model, target)
        for index, (model, target) in enumerate(state.charges)
    }


def after_declared(state: Battle, count: int | None = None) -> Battle:
    """The table as it will be when the first `count` declared charges, or all, have gone in."""
    charges = state.charges[:count]
    if not charges:
        return state

    def work_out() -> Battle:
        before, (model, target) = after_declared(state, len(charges) - 1), charges[-1]
        table = before.view(None)
        if way := _route_on(before, model, target):
            shape = table.models[model].base_at(way.route.path[-1], way.facing)
            table.change(model, shape=shape, facing=way.facing)
        else:
            table.forget()
        return table

    # The table holds copies of the models, which a spell or a shot can change without a move.
    key, models = ("declared", charges), tuple(state.models.values())
    known: tuple[object, Battle] | None = state.memo.get(key)
    if known is None or known[0] != models:
        known = state.memo[key] = models, work_out()
    return known[1]


def _declare(game: Skirmish, model: Model, target: Model) -> None:
    if sees(game.state, model, target) or characteristic_test(game, "spot", model, model.profile.initiative):
        game.emit(ChargeDeclared(model.id, target.id))
    else:
        game.emit(ModelFlagged(model.id, "lost_target"))


def _war_cries(game: Skirmish) -> Flow:
    """The powers that a model may use as it charges."""
    state = game.state
    for model in [state.models[name] for name, _ in state.charges]:
        for key in model.nature.powers:
            spell = state.charts.spells[key]
            if (
                spell.when == "charging"
                and key not in model.used
                and (yield from offer(model, rule_key(spell.name), (key,)))
            ):
                game.emit(SpellCast(model.id, model.id, key))
                yield from work(game, InPlay(0, key, model.side, model.id), [model])


def _declare_for_the_compelled(game: Skirmish, side: Side) -> None:
    """One that must charge and has declared nothing takes the nearest enemy that it sees and can reach."""
    state = game.state
    for model in [model for model in state.models.values() if model.frenzied or model.has("must_charge")]:
        if not model.on_table or model.side != side or check_charger(state, model):
            continue
        if target := next(filter(partial(charge_route, state, model), _prey(state, model)), None):
            game.emit(ChargeDeclared(model.id, target.id, frenzy=model.frenzied))


def _prey(state: Battle, model: Model) -> Iterator[Model]:
    """The nearest few that it sees in range. In a great scrum, seeking a way to all would take minutes."""
    reach = charge_allowance(state, model)
    about = state.enemies_near(model, reach + state.charts.charge.across_obstacle + model.shape.reach)
    near = (enemy for enemy in about if not is_beyond(state, model, enemy, reach))
    by_distance = sorted(near, key=lambda enemy: gap(model.shape, enemy.shape))
    seen = (e for e in by_distance if not check_charged(state, model, e) and sees(state, model, e))
    return islice(seen, _MOST_PREY)
