"""The psychic step: Smite and a psyker's own powers, and denying them."""

from collections.abc import Generator

from engine.core.decisions import Action, Choose, Decision, Done
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.core.players import side_of
from engine.games.operations.abilities.command import Psyker, Smites
from engine.games.operations.abilities.deeds import Power
from engine.games.operations.ability_events import DenialMade
from engine.games.operations.actions import UseAbility
from engine.games.operations.casualties import mortal_wounds
from engine.games.operations.doings import play_effects
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.events import PowerTried, UnitFlagged
from engine.games.operations.measuring import unit_gap, unit_sees, units_within
from engine.games.operations.phases.asking import UnitsDecision, acting_players, acting_units
from engine.games.operations.phases.deeds import targets_of
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.second_tries import chance_of, roll_for
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import any_has, held_by, unit_bonus, unit_reroll
from engine.games.operations.units import Unit

SMITE, _DENY = "smite", "deny"


def is_psyker(state: Battle, unit: Unit) -> bool:
    return unit.on_table and any("psyker" in model.type.keywords for model in state.members(unit))


def _this_turn(state: Battle, unit: Unit) -> list[str]:
    return [use.ability for use in state.uses if (use.model, use.turn) == (f"{unit.id}.1", state.turn_stamp)]


def _mind(state: Battle, unit: Unit) -> Psyker:
    """The best of each of its figures."""
    minds = any_has(state, unit, Psyker) or [Psyker()]
    casts, denies, perils = (max(getattr(m, key) for m in minds) for key in ("casts", "denies", "perils"))
    return Psyker(casts, denies, perils)


def _may_try(state: Battle, unit: Unit, power: str) -> bool:
    known = {
        SMITE,
        *(trait.name or name for m in state.members(unit) for name, trait in held_by(state, m, Power)),
    }
    tried = [name for name in _this_turn(state, unit) if name in known]
    return is_psyker(state, unit) and power not in tried and len(tried) < _mind(state, unit).casts


def smite_of(state: Battle, unit: Unit) -> Smites:
    chart = charts_of(state).psychic
    usual = Smites(chart.smite_range, chart.smite_wounds, chart.strong_smite_wounds)
    return next(iter(any_has(state, unit, Smites)), usual)


def smite_target(state: Battle, unit: Unit) -> Unit | None:
    """The nearest visible enemy in range."""
    reach = smite_of(state, unit).within
    near = [enemy for enemy in state.enemies(unit) if units_within(state, unit, enemy, reach)]
    return next(
        (e for e in sorted(near, key=lambda e: unit_gap(state, unit, e)) if unit_sees(state, unit, e)), None
    )


def powers_of(state: Battle, unit: Unit) -> dict[UseAbility, Power]:
    """Those besides Smite that it can try now, with each target."""
    found: dict[UseAbility, Power] = {}
    for model in state.members(unit):
        for name, power in held_by(state, model, Power):
            if power not in found.values() and _may_try(state, unit, name := power.name or name):
                found |= {UseAbility(model.id, name, to.id): power for to in targets_of(state, model, power)}
    return found


def manifests(state: Battle, unit: Unit, charge: int) -> float:
    """The chance that its test is passed."""
    need = charge - unit_bonus(state, unit, "psychic")
    return chance_of(charts_of(state).psychic.dice, need, unit_reroll(state, unit, "psychic"))


def denier(state: Battle, unit: Unit) -> Unit | None:
    """An enemy psyker in range that may still try to deny this turn."""
    able = (
        e
        for e in state.enemies(unit)
        if is_psyker(state, e) and "denied" not in e.flags and _mind(state, e).denies
    )
    return next(
        (enemy for enemy in able if units_within(state, unit, enemy, charts_of(state).psychic.deny_within)),
        None,
    )


def manifest(game: Operations) -> Flow:
    """To choose a psyker is to have it try Smite."""
    state = game.state
    for player in acting_players(state):
        while True:
            psykers = [unit for unit in acting_units(state, player) if is_psyker(state, unit)]
            smiters = [
                unit.id for unit in psykers if _may_try(state, unit, SMITE) and smite_target(state, unit)
            ]
            powers = {use: power for unit in psykers for use, power in powers_of(state, unit).items()}
            if not (smiters or powers):
                break
            action = yield UnitsDecision(
                side=side_of(player),
                player=player,
                kind=Ask.PSYCHIC,
                choices=(*map(Choose, smiters), Done()),
                units=tuple(dict.fromkeys((*smiters, *(state.models[use.model].unit for use in powers)))),
                uses=tuple(powers),
            )
            if isinstance(action, Choose):
                yield from _smite(game, state.units[action.option])
            elif isinstance(action, UseAbility):
                yield from _power(game, action, powers[action])
            else:
                break
            check_wiped_out(game)


def _tried(
    game: Operations, unit: Unit, target: str, name: str, charge: int
) -> Generator[Decision, Action, int]:
    """The test's total, or 0 if nothing comes of it. A psyker that its perils destroy manifests nothing."""
    state, chart, perils = game.state, charts_of(game.state).psychic, _mind(game.state, unit).perils
    game.emit(PowerTried(unit.id, target, name))
    again, bonus = unit_reroll(state, unit, "psychic"), unit_bonus(state, unit, "psychic")
    total, dice = roll_for(game, unit, "psychic", chart.dice, charge, again, bonus, shown=True)
    if (len(dice) > 1 and set(dice) in ({1}, {parse_dice(chart.dice).faces})) or 0 < perils <= total:
        yield from mortal_wounds(
            game, unit.id, game.amount("perils", chart.perils_wounds, unit.side), "perils"
        )
    if total < charge or not (unit := state.units[unit.id]).models:
        return 0
    if not (enemy := denier(state, unit)):
        return total
    is_last = _this_turn(state, enemy).count(_DENY) + 1 >= _mind(state, enemy).denies
    game.emit(UnitFlagged(enemy.id, "denied") if is_last else DenialMade(enemy.id, _DENY))
    bonus = unit_bonus(state, enemy, "deny")
    denied = game.roll("deny", chart.dice, enemy.side, enemy.models[0], need=total + 1, bonus=bonus).passed
    return 0 if denied else total


def _smite(game: Operations, unit: Unit) -> Flow:
    state, chart = game.state, charts_of(game.state).psychic
    target, smite = smite_target(state, unit), smite_of(state, unit)
    assert target is not None
    if total := (yield from _tried(game, unit, target.id, SMITE, chart.smite_charge)):
        count = game.amount(
            "smite", smite.strong if total >= chart.strong_smite_on else smite.wounds, unit.side
        )
        yield from mortal_wounds(game, target.id, count, "psychic", state.units[unit.id].models[0])


def _power(game: Operations, use: UseAbility, power: Power) -> Flow:
    state, model = game.state, game.state.models[use.model]
    if (yield from _tried(game, state.units[model.unit], use.target, use.name, power.charge)):
        yield from play_effects(game, use.name, power.do, model, state.units[use.target], "psychic")
