"""The start of a round, and of a turn: rout test, recovery, psychology, and the random-event roll."""

from __future__ import annotations

from functools import partial

from engine.core.decisions import Choose, Decision
from engine.core.dice import chance
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.contact import engaged_with, engagements
from engine.games.skirmish.endings import check_endings, rout
from engine.games.skirmish.events import ModelFlagged, StatusChanged, TurnBegan
from engine.games.skirmish.moments import at
from engine.games.skirmish.phases.common import in_striking_distance
from engine.games.skirmish.phases.fortune import event_roll
from engine.games.skirmish.psychology import (
    flee,
    has_standing,
    is_all_alone,
    led_leadership,
    losses,
    losses_to_rout,
    rout_tester,
)
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.sight import sees
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.geometry.shapes import gap

_UNRULY = frozenset(("stupidity", "animosity"))


def start_round(game: Skirmish) -> Flow:
    _recover(game, "neutral")
    yield from at(game, "round_start")
    check_endings(game)


def has_next_round(state: Battle) -> bool:
    return state.round != state.last_round and state.outcome is None


def start_turn(game: Skirmish) -> Flow:
    side = game.state.side
    game.emit(TurnBegan(side, _too_near_to_run(game.state, side)))
    yield from at(game, "turn_start", side)
    yield from _rout_test(game, side)
    _recover(game, side)
    _psychology(game, side)
    event_roll(game)


def _too_near_to_run(state: Battle, side: Side) -> dict[str, tuple[str, float]]:
    barred = {}
    for model in in_striking_distance(state, side):
        near = state.enemies_near(model, state.charts.run.enemy_within)
        for away, enemy in sorted(
            (gap(model.shape, enemy.shape), enemy.id) for enemy in near if enemy.steady and not enemy.peaceful
        ):
            if sees(state, model, state.models[enemy]):
                barred[model.id] = (enemy, max(away, 0.0))
                break
    return barred


def rout_attempts(state: Battle, side: Side) -> int:
    return 1 + state.charts.colours.standard_rerolls * has_standing(state, side, "standard")


def rout_test_odds(state: Battle, tester: Model) -> float:
    """The chance that the side stays."""
    fails = chance(state.charts.tests.leadership_dice, tester.profile.leadership + 1)
    return 1 - fails ** rout_attempts(state, tester.side)


def takes_rout_tests(state: Battle, side: Side) -> bool:
    return state.scenario.routing.tests in (
        "both",
        "attacker" if side == state.ledger.attacker else "defender",
    )


def _rout_test(game: Skirmish, side: Side) -> Flow:
    state = game.state
    if losses(state, side) < losses_to_rout(state, side):
        return
    if not takes_rout_tests(state, side):
        if state.scenario.routing.by_choice:
            choice = yield Decision(side=side, kind=Ask.ROUT, choices=(Choose("stay"), Choose("rout")))
            if choice == Choose("rout"):
                rout(game, side, "choice")
        return
    if (tester := rout_tester(state, side)) is None:
        rout(game, side, "nobody_standing")
    choice = yield Decision(
        side=side, kind=Ask.ROUT, choices=(Choose("test"), Choose("rout")), models=(tester.id,)
    )
    if choice == Choose("rout"):
        rout(game, side, "choice")
    attempts = range(rout_attempts(state, side))
    if not any(leadership_test(game, "rout", tester, tester.profile.leadership) for _ in attempts):
        rout(game, side, "failed_test")


def _recover(game: Skirmish, side: Side) -> None:
    for model in game.state.on_table(side):
        if model.status == "stunned":
            game.emit(StatusChanged(model.id, "standing"))
            game.emit(ModelFlagged(model.id, "stood_up"))
        elif model.status == "knocked_down":
            game.emit(StatusChanged(model.id, "stunned"))


def _psychology(game: Skirmish, side: Side) -> None:
    state, engaged = game.state, engagements(game.state)  # fleeing makes no new contact
    for model in state.on_table(side):
        if model.id not in engaged and _UNRULY.isdisjoint(model.fighter.traits):
            continue
        if not model.steady or model.fighter.immune_to_psychology:
            continue
        traits, animosity, nerve = (
            model.fighter.traits,
            state.charts.animosity,
            partial(leadership_test, game),
        )
        if is_all_alone(state, model) and not nerve("all_alone", model, model.profile.leadership):
            flee(game, model)
        elif "stupidity" in traits and not nerve("stupidity", model, led_leadership(state, model)):
            game.emit(ModelFlagged(model.id, "idle", "stupidity"))
        elif (
            "animosity" in traits
            and not engaged_with(state, model)
            and not game.roll("animosity", animosity.dice, side, model.id, need=animosity.need).passed
        ):
            game.emit(ModelFlagged(model.id, "idle", "animosity"))
