"""The psychic step: Smite, and denying it."""

from __future__ import annotations

from engine.core.decisions import Choose, Done
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.core.players import side_of
from engine.games.operations.casualties import mortal_wounds
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.events import PowerTried, UnitFlagged
from engine.games.operations.measuring import unit_gap, unit_sees, units_within
from engine.games.operations.phases.asking import UnitsDecision, acting_players, acting_units
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit


def is_psyker(state: Battle, unit: Unit) -> bool:
    return unit.on_table and any("psyker" in model.type.keywords for model in state.members(unit))


def smite_target(state: Battle, unit: Unit) -> Unit | None:
    """The nearest visible enemy in range."""
    near = [
        enemy
        for enemy in state.enemies(unit)
        if units_within(state, unit, enemy, charts_of(state).psychic.smite_range)
    ]
    return next(
        (e for e in sorted(near, key=lambda e: unit_gap(state, unit, e)) if unit_sees(state, unit, e)), None
    )


def denier(state: Battle, unit: Unit) -> Unit | None:
    """An enemy psyker in range that has not tried to deny this turn."""
    able = (e for e in state.enemies(unit) if is_psyker(state, e) and "denied" not in e.flags)
    return next(
        (enemy for enemy in able if units_within(state, unit, enemy, charts_of(state).psychic.deny_within)),
        None,
    )


def manifest(game: Operations) -> Flow:
    state = game.state
    for player in acting_players(state):
        while psykers := tuple(
            unit.id
            for unit in acting_units(state, player)
            if is_psyker(state, unit) and "manifested" not in unit.flags and smite_target(state, unit)
        ):
            choices = (*map(Choose, psykers), Done())
            action = yield UnitsDecision(
                side=side_of(player), player=player, kind=Ask.PSYCHIC, choices=choices, units=psykers
            )
            if not isinstance(action, Choose):
                break
            yield from _smite(game, state.units[action.option])
            check_wiped_out(game)


def _smite(game: Operations, unit: Unit) -> Flow:
    """A psyker that its perils destroy manifests nothing."""
    state, chart, target = game.state, charts_of(game.state).psychic, smite_target(game.state, unit)
    assert target is not None
    game.emit(PowerTried(unit.id, target.id, "smite"))
    test = game.roll("psychic", chart.dice, unit.side, unit.models[0], need=chart.smite_charge)
    if len(test.dice) > 1 and set(test.dice) in ({1}, {parse_dice(chart.dice).faces}):
        yield from mortal_wounds(
            game, unit.id, game.amount("perils", chart.perils_wounds, unit.side), "perils"
        )
    if not (test.passed and (unit := state.units[unit.id]).models):
        return
    if enemy := denier(state, unit):
        game.emit(UnitFlagged(enemy.id, "denied"))
        if game.roll("deny", chart.dice, enemy.side, enemy.models[0], need=test.total + 1).passed:
            return
    wounds = chart.strong_smite_wounds if test.total >= chart.strong_smite_on else chart.smite_wounds
    yield from mortal_wounds(
        game, target.id, game.amount("smite", wounds, unit.side), "psychic", unit.models[0]
    )
