"""Close combat and heroic intervention."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.eighth.damage import resolve
from engine.games.operations.editions.eighth.stratagems import spend_if_ready
from engine.games.operations.editions.melee import (
    BARE_HANDS,
    arms_of,
    at_grips,
    attacks_of,
    deadliest,
    pair_off,
)
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import UnitFought
from engine.games.operations.manoeuvres import Manoeuvre
from engine.games.operations.measuring import engaged_with, units_within
from engine.games.operations.phases.asking import choose, offer_move
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import figure_of, unit_may
from engine.games.operations.units import Model, Unit


def blows_at(state: Battle, models: Sequence[Model], target: Unit) -> list[Volley]:
    """Each model uses the weapon that does most to this target, and makes any extra attacks with theirs."""
    state, attacks, best = at_grips(state, models), [], dict[object, Volley]()
    for model in models:
        options = tuple(_blow(state, model, arm, target) for arm in (*arms_of(state, model), BARE_HANDS))
        if (key := (options, model.profile.attacks)) not in best:
            best[key] = deadliest(state, options, model, target)
        attacks.append((best[key], model, attacks_of(state, model, best[key], target)))
        attacks += [
            (option, model, [str(option.weapon.extra_attacks)])
            for option in options
            if option.weapon.extra_attacks
        ]
    return gathered(attacks)


def _blow(state: Battle, model: Model, arm: Weapon, target: Unit) -> Volley:
    skill = figure_of(state, model, "WS", Strike("melee", arm, target.keywords))
    return attack_of(state, model, arm, target, "melee", skill, [("the weapon", arm.to_hit)])


def fight(game: Operations, id_: str) -> Flow:
    """Pile in, strike, consolidate. Models that cannot reach the chosen target strike another."""
    state, chart = game.state, game.state.charts.fighting
    game.emit(UnitFought(id_))
    yield from offer_move(game, Manoeuvre(id_, "pile_in", chart.pile_in))
    if pairs := (yield from pair_off(state, state.units[id_])):
        plan = [(target.id, blows_at(state, able, target)) for target, able in pairs]
        for foe, volleys in plan:
            if volleys and state.units[foe].models and state.units[id_].models:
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
            if "charged" in state.units[unit].flags and (eager := _fights_next(game, opponent(side))):
                done.add(eager)
                yield from fight(game, eager)
        side = opponent(side)


def _fights_next(game: Operations, side: Side) -> str | None:
    """A unit that is ready to, once an enemy charger has fought, if its side pays."""
    state = game.state
    ready = (
        u for u in state.on_table(side) if u.ready and "fought" not in u.flags and engaged_with(state, u)
    )
    return next((unit.id for unit in ready if spend_if_ready(game, unit, "fight_next")), None)


def fight_all(game: Operations) -> Flow:
    """The chargers go first. No unit fights that has already done so this turn."""

    def is_early(unit: Unit) -> bool:
        return "charged" in unit.flags or unit_may(game.state, unit, "fight_first")

    yield from _in_turn(game, lambda unit: "fought" not in unit.flags and is_early(unit))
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
        is_bold = near and ("character" in hero.keywords or unit_may(state, hero, "intervene"))
        if is_bold and not engaged_with(state, hero):
            yield from offer_move(game, Manoeuvre(hero.id, "intervene", reach, near))
