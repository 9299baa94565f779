"""The morale step."""

from engine.core.events import DiceRolled
from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.operations.abilities.command import LosesAtMost
from engine.games.operations.casualties import lose_models
from engine.games.operations.doings import after_failing
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.eighth.stratagems import spend_if_ready
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import REROLL, Operations
from engine.games.operations.talents import any_has, leadership_of, unit_bonus, unit_may, unit_reroll
from engine.games.operations.units import Unit


def test_morale(game: Operations) -> Flow:
    state = game.state
    sides = state.lead, opponent(state.lead)
    for id_ in [unit.id for side in sides for unit in state.on_table(side) if unit.lost]:
        if (unit := state.units[id_]).models and not unit_may(state, unit, "pass_morale"):
            yield from _test(game, unit)
    check_wiped_out(game)


def _test(game: Operations, unit: Unit) -> Flow:
    state = game.state
    need, bonus = leadership_of(state, unit), unit.lost + unit_bonus(state, unit, "morale")

    def roll(purpose: str) -> DiceRolled:
        dice, model = charts_of(state).morale.dice, state.units[unit.id].models[0]
        return game.roll(purpose, dice, unit.side, model, need=need, under=True, bonus=bonus)

    test = roll("morale")
    is_final = state.dice_used <= state.rolls_closed  # it has been amended
    if not (test.passed or is_final) and unit_reroll(state, unit, "morale") not in ("", "ones"):
        test, is_final = roll("morale" + REROLL), True
    if test.passed or spend_if_ready(game, unit, "pass_morale"):
        return
    result = yield from after_failing(game, unit)
    if result == "steadied" or not state.units[unit.id].models:
        return
    if result == "retests" and not is_final and (test := roll("morale" + REROLL)).passed:
        return
    limits = (trait.count for trait in any_has(state, state.units[unit.id], LosesAtMost))
    if count := min([test.total - need, *limits]):
        yield from lose_models(game, unit.id, count, "morale")
