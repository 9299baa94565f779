"""The start of a round, and of a turn: rout test, recovery, psychology, and the random-event roll."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from engine.core.decisions import Choose, Decision
from engine.core.events import Event
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.endings import check_endings, rout
from engine.games.skirmish.events import ConditionChanged, ModelFlagged, StatusChanged, TurnBegan
from engine.games.skirmish.fleeing import keeps_nerve, stands_alone
from engine.games.skirmish.in_play import play_all
from engine.games.skirmish.moments import at, now_in
from engine.games.skirmish.perks import has
from engine.games.skirmish.phases.common import in_striking_distance
from engine.games.skirmish.phases.deployment import spring_ambush
from engine.games.skirmish.phases.fortune import event_roll, roll_for_sight
from engine.games.skirmish.psychology import (
    has_standing,
    is_terrified,
    led_leadership,
    losses,
    losses_to_rout,
    rout_tester,
)
from engine.games.skirmish.rolls import leadership_chance, leadership_test
from engine.games.skirmish.sight import sees
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.workings import expire, upkeep
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import gap
from engine.rules.now import Asks
from engine.rules.word import Effect

_Test = Callable[[Skirmish, Model], Asks[bool]]


def start_round(game: Skirmish) -> Flow:
    _recover(game, "neutral")
    _burn(game, "neutral")
    yield from at(game, "round_start")
    check_endings(game)


def has_next_round(state: Battle) -> bool:
    return state.round != state.last_round and state.outcome is None


def start_turn(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    if state.in_play:
        expire(game, spells=False)
    roll_for_sight(game)
    game.emit(TurnBegan(side, _too_near_to_run(state, side)))
    if comes_first := state.charts.event_roll.changeable:
        yield from event_roll(game)
    if state.in_play:
        yield from upkeep(game, "turn")
    for errand in state.scenario.book.errands:
        for place in errand.values("place"):
            yield from now_in(game, side).settled(place)
    yield from at(game, "turn_start", side)
    if state.cut_short:
        return
    yield from _rout_test(game, side)
    yield from spring_ambush(game, side)
    _recover(game, side)
    _burn(game, side)
    yield from _psychology(game, side)
    if not comes_first:
        yield from event_roll(game)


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
    if crumbles(state, tester.side):
        return 0.0
    fails = 1 - leadership_chance(state, "rout", tester, tester.profile.leadership)
    return 1 - fails ** rout_attempts(state, tester.side)


def crumbles(state: Battle, side: Side) -> bool:
    """Whether a band that its leader and wizards hold together has lost them all."""
    band = state.warband(side)
    masters = (model for model in band if model.is_any(("leader", "wizard")))
    return any(model.has("crumbles") for model in band) and all(model.status == "out" for model in masters)


def takes_rout_tests(state: Battle, side: Side) -> bool:
    return state.scenario.routing.tests in (
        "both",
        "attacker" if side == state.ledger.attacker else "defender",
    )


def _rout_test(game: Skirmish, side: Side) -> Flow:
    state = game.state
    if losses(state, side) < losses_to_rout(state, side):
        return
    may_give_up = not state.leader(side).has("stubborn")
    if not takes_rout_tests(state, side):
        if state.scenario.routing.by_choice and may_give_up:
            choice = yield Decision(side=side, kind=Ask.ROUT, choices=(Choose("stay"), Choose("rout")))
            if choice == Choose("rout"):
                rout(game, side, "choice")
        return
    if (tester := rout_tester(state, side)) is None:
        rout(game, side, "nobody_standing")
    if crumbles(state, side):
        rout(game, side, "crumbled")
    asked = Decision(side=side, kind=Ask.ROUT, choices=(Choose("test"), Choose("rout")), models=(tester.id,))
    if may_give_up and (yield asked) == Choose("rout"):
        rout(game, side, "choice")
    attempts = range(rout_attempts(state, side))
    if not any(leadership_test(game, "rout", tester, tester.profile.leadership) for _ in attempts):
        rout(game, side, "failed_test")


def recoveries(state: Battle, side: Side) -> Iterator[Event]:
    rises_now = side == "neutral" or state.charts.injury.rises == "recovery"
    for model in state.on_table(side):
        if model.status == "stunned" and rises_now:
            yield StatusChanged(model.id, "standing")
            yield ModelFlagged(model.id, "stood_up")
        elif model.status == "knocked_down":
            yield StatusChanged(model.id, "stunned")


def _recover(game: Skirmish, side: Side) -> None:
    for event in recoveries(game.state, side):
        game.emit(event)


def _burn(game: Skirmish, side: Side) -> None:
    state, chart = game.state, game.state.charts.fire
    for model in [model for model in state.on_table(side) if "burning" in model.conditions]:
        total = game.roll("burning", chart.dice, side, model.id).total
        if total <= chart.loses_turn:
            game.emit(ModelFlagged(model.id, "idle", "fire"))
        if total > chart.hurts:
            game.emit(ConditionChanged(model.id, "burning", False))
        else:
            resolve(
                game, unaimed_hits(state, state.models[model.id], "fire", 1, chart.strength, rules=("fire",))
            )
            check_endings(game)


def _psychology(game: Skirmish, side: Side) -> Flow:
    """Each model takes its tests in turn, until it fails one."""
    state = game.state
    is_terrible = any(model.has("terror") for model in state.models.values())
    for name in [model.id for model in state.on_table(side)]:
        for test in _tests_for(state, state.models[name], is_terrible):
            model = state.models[name]
            if not model.steady or model.has("immune_to_psychology") or not (yield from test(game, model)):
                break


def _tests_for(state: Battle, model: Model, is_terrible: bool) -> list[_Test]:
    """Those that it could have to take. Most models have none."""
    prone = model.nature.possible
    tests: list[_Test] = []
    if state.charts.all_alone.at == "turn_start":
        tests.append(stands_alone)
    if is_terrible or "terrified" in prone:
        tests.append(_terror)
    if "blooded" in model.conditions:
        tests.append(_bloodthirst)
    if "stupidity" in prone:
        tests.append(_stupidity)
    if "animosity" in prone:
        tests.append(_animosity)
    return tests


def _terror(game: Skirmish, model: Model) -> Asks[bool]:
    state = game.state
    near = state.enemies_near(model, state.charts.terror.within)
    enemy = next((enemy for enemy in near if enemy.steady and is_terrified(state, model, enemy)), None)
    return enemy is None or (yield from keeps_nerve(game, model, enemy))


def _bloodthirst(game: Skirmish, model: Model) -> Asks[bool]:
    yield from ()
    state = game.state
    near = state.enemies_near(model, state.charts.bloodthirst.within)
    is_at_peace = not (engaged_with(state, model) or any(sees(state, model, enemy) for enemy in near))
    if is_at_peace and not leadership_test(game, "bloodthirst", model, model.profile.leadership):
        game.emit(ModelFlagged(model.id, "idle", "bloodthirst"))
        return False
    game.emit(ConditionChanged(model.id, "blooded", False))
    return True


def _stupidity(game: Skirmish, model: Model) -> Asks[bool]:
    state, chart = game.state, game.state.charts.stupidity
    if not has(state, model, "stupidity") or (engaged_with(state, model) and not chart.when_engaged):
        return True
    if not (passed := leadership_test(game, "stupidity", model, led_leadership(state, model))):
        yield from _suffer(game, model, "stupidity", chart.outcome)
    return passed


def _animosity(game: Skirmish, model: Model) -> Asks[bool]:
    chart = game.state.charts.animosity
    if (
        not model.has("animosity")
        or engaged_with(game.state, model)
        or (chart.henchmen_only and model.fighter.is_hero)
    ):
        return True
    if not (passed := game.roll("animosity", chart.dice, model.side, model.id, need=chart.need).passed):
        yield from _suffer(game, model, "animosity", chart.outcome)
    return bool(passed)


def _suffer(game: Skirmish, model: Model, cause: str, outcome: Sequence[Effect]) -> Flow:
    if not outcome:
        game.emit(ModelFlagged(model.id, "idle", cause))
        return
    yield from play_all(outcome, replace(now_in(game).about(model), rule=cause))
    check_endings(game)
