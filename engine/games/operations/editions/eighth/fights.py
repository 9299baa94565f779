"""Close combat, heroic intervention and morale."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.operations.casualties import lose_models
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.eighth.damage import resolve
from engine.games.operations.editions.melee import BARE_HANDS, deadliest, extra_attacks, pair_off
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import UnitFought
from engine.games.operations.fields import leadership_of
from engine.games.operations.manoeuvres import Manoeuvre
from engine.games.operations.measuring import engaged_with, units_within
from engine.games.operations.phases.asking import choose, offer_move
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Model, Unit


def blows_at(state: Battle, models: Iterable[Model], target: Unit) -> list[Volley]:
    """Each model uses the weapon that does most to this target, and makes any extra attacks with theirs."""
    attacks, best = [], dict[tuple[Volley, ...], Volley]()
    for model in models:
        arms = [weapon for weapon in model.weapons if weapon.kind == "melee"]
        options = tuple(
            attack_of(
                state, model, arm, target, "melee", model.profile.weapon_skill, [("the weapon", arm.to_hit)]
            )
            for arm in (*arms, BARE_HANDS)
        )
        if options not in best:
            best[options] = deadliest(state, options, target)
        extra = extra_attacks(state, model, target)
        attacks.append((best[options], model, [model.profile.attacks, *[str(extra)] * (extra > 0)]))
        attacks += [
            (option, model, [str(option.weapon.extra_attacks)])
            for option in options
            if option.weapon.extra_attacks
        ]
    return gathered(attacks)


def fight(game: Operations, id_: str) -> Flow:
    """Pile in, strike, consolidate. Models that cannot reach the chosen target strike another."""
    state, chart = game.state, game.state.charts.fighting
    game.emit(UnitFought(id_))
    yield from offer_move(game, Manoeuvre(id_, "pile_in", chart.pile_in))
    if pairs := (yield from pair_off(state, state.units[id_])):
        plan = [(target.id, blows_at(state, able, target)) for target, able in pairs]
        for foe, volleys in plan:
            if volleys and state.units[foe].models:
                yield from resolve(game, id_, foe, volleys)
        check_wiped_out(game)
    if state.units[id_].models:
        yield from offer_move(game, Manoeuvre(id_, "consolidate", chart.consolidate))


def _in_turn(game: Operations, may_fight: Callable[[Unit], bool]) -> Flow:
    """The sides alternate picking a unit, from the one that played the first card."""
    state, side, done = game.state, game.state.lead, set[str]()
    while due := [
        unit
        for unit in state.on_table()
        if unit.id not in done and may_fight(unit) and engaged_with(state, unit)
    ]:
        if own := [unit.id for unit in due if unit.side == side]:
            done.add(unit := (yield from choose(state, side, Ask.FIGHT, own)))
            yield from fight(game, unit)
        side = opponent(side)


def fight_all(game: Operations) -> Flow:
    """The chargers go first. No unit fights that has already done so this turn."""
    yield from _in_turn(game, lambda unit: "charged" in unit.flags and "fought" not in unit.flags)
    yield from _in_turn(game, lambda unit: "fought" not in unit.flags)


def fight_charges(game: Operations) -> Flow:
    """The earlier draft: a card's charges are fought at once, and their targets strike back however often
    they have fought."""
    state = game.state
    chargers = [unit for unit in state.units_of(state.acting) if "charged" in unit.flags]
    own, foes = (
        {unit.id for unit in chargers},
        {foe.id for unit in chargers for foe in engaged_with(state, unit)},
    )
    yield from _in_turn(game, lambda unit: unit.id in own)
    yield from _in_turn(game, lambda unit: unit.id in foes)


def intervene(game: Operations) -> Flow:
    """Enemy characters near a unit that has just charged may move toward the nearest foe."""
    state, reach = game.state, charts_of(game.state).charging.intervene
    chargers = [unit for unit in state.units_of(state.acting) if "charged" in unit.flags]
    for hero in state.enemies(chargers[0]) if chargers else ():
        near = tuple(unit.id for unit in chargers if units_within(state, hero, unit, reach))
        if near and "character" in hero.keywords and not engaged_with(state, hero):
            yield from offer_move(game, Manoeuvre(hero.id, "intervene", reach, near))


def test_morale(game: Operations) -> Flow:
    state = game.state
    for id_ in [
        unit.id for side in (state.lead, opponent(state.lead)) for unit in state.on_table(side) if unit.lost
    ]:
        if (unit := state.units[id_]).models:
            need = leadership_of(state, unit)
            test = game.roll(
                "morale",
                charts_of(state).morale.dice,
                unit.side,
                unit.models[0],
                need=need,
                under=True,
                bonus=unit.lost,
            )
            if not test.passed:
                yield from lose_models(game, id_, test.total - need, "morale")
    check_wiped_out(game)
