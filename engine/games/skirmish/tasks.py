"""Whether a task card is done, and how near it is."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from engine.core.state import SIDES, Side, opponent
from engine.core.terrain import Feature
from engine.games.skirmish.caches import may_have_done_a_task
from engine.games.skirmish.cards import Deed, TaskCard
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.scoring import victims
from engine.games.skirmish.special_rules.breakthrough import is_through
from engine.games.skirmish.special_rules.events import DuelsChanged, TaskCompleted, TaskRevealed
from engine.games.skirmish.state import Battle, Model, Skirmish

Standing = Literal["open", "holds", "done", "failed", "impossible"]
"""`holds`: it will be done if the game ends as things stand, with a win where the card asks for one."""

NEEDS_A_WIN: tuple[Deed, ...] = ("win_walking", "win_unshot", "win_early")


class Progress(NamedTuple):
    """`models` are those on which the card still depends."""

    standing: Standing
    models: tuple[Model, ...] = ()


def named(state: Battle, card: TaskCard, side: Side) -> list[Model]:
    return [model for model in state.warband(side) if card.names(model.fighter)]


def _unless_all_fell(models: list[Model]) -> Progress:
    left = tuple(model for model in models if model.status != "out")
    return Progress("open" if left else "failed" if models else "impossible", left)


def _put_out(state: Battle, card: TaskCard, side: Side) -> Progress:
    if any(card.names(model.fighter) for model in victims(state, side)):
        return Progress("done")
    return _unless_all_fell(named(state, card, opponent(side)))


def _reach(state: Battle, card: TaskCard, side: Side) -> Progress:
    wall = state.scenario.wall if state.scenario.zones.kind == "wall" else None
    runners = [m for m in named(state, card, side) if not (wall and wall.too_wide(m.fighter.base))]
    if any(model.on_table and is_through(state, model) for model in runners):
        return Progress("done")
    if runners and (light := state.lit) and not state.zone(opponent(side)).area.overlaps(light):
        return Progress("failed")
    return _unless_all_fell(runners)


def prizes(state: Battle, card: TaskCard) -> list[Feature]:
    return [feature for feature in state.board.features if feature.piece.kind in card.kinds]


def controller(state: Battle, card: TaskCard, prize: Feature) -> Side | None:
    """The side with more standing models near a piece."""
    about = state.near(prize.area.hull.centre, prize.area.hull.reach + card.within)
    near = [m.side for m in about if m.standing and prize.area.within(m.shape, card.within)]
    return next((side for side in SIDES if near.count(side) > near.count(opponent(side))), None)


def controlled(state: Battle, card: TaskCard) -> dict[Side, int]:
    holders = [controller(state, card, prize) for prize in prizes(state, card)]
    return {side: holders.count(side) for side in SIDES}


def _control(state: Battle, card: TaskCard, side: Side) -> Progress:
    if not prizes(state, card):
        return Progress("impossible")
    held = controlled(state, card)
    return Progress("holds" if held[side] > held[opponent(side)] else "open")


def _duel(state: Battle, card: TaskCard, side: Side) -> Progress:
    own = [(state.models[a], state.models[b]) for a, b in state.deeds.duels if state.models[a].side == side]
    if any(target.removed_by == hero.id for hero, target in own):
        return Progress("done")
    heroes = (any(m.fighter.is_hero for m in state.on_table(each)) for each in SIDES)
    return Progress("open" if all(heroes) else "failed", own[0] if own else ())


def _win_walking(state: Battle, card: TaskCard, side: Side) -> Progress:
    return Progress("failed" if side in state.deeds.ran else "holds")


def _win_unshot(state: Battle, card: TaskCard, side: Side) -> Progress:
    if not any(model.kit.missiles for model in state.warband(side)):
        return Progress("impossible")
    return Progress("failed" if side in state.deeds.shot else "holds")


def _win_early(state: Battle, card: TaskCard, side: Side) -> Progress:
    return Progress("holds" if state.round <= card.round else "failed")


def _first_blood(state: Battle, card: TaskCard, side: Side) -> Progress:
    first = state.deeds.first_blood
    return Progress("open" if first is None else "done" if first == side else "failed")


def _unbroken(state: Battle, card: TaskCard, side: Side) -> Progress:
    if not (models := named(state, card, side)):
        return Progress("impossible")
    return Progress("failed" if any(model.status == "out" for model in models) else "holds", tuple(models))


_DEEDS: dict[Deed, Callable[[Battle, TaskCard, Side], Progress]] = {
    "put_out": _put_out,
    "reach": _reach,
    "control": _control,
    "duel": _duel,
    "win_walking": _win_walking,
    "win_unshot": _win_unshot,
    "win_early": _win_early,
    "first_blood": _first_blood,
    "unbroken": _unbroken,
}
_AT_ONCE: tuple[Deed, ...] = ("put_out", "reach", "duel", "first_blood")


def progress(state: Battle, card: TaskCard, side: Side) -> Progress:
    return _DEEDS[card.deed](state, card, side)


def _is_done(state: Battle, card: TaskCard, side: Side, ending: Verdict | None) -> bool:
    if card.deed in _AT_ONCE:
        return progress(state, card, side).standing == "done"
    if ending is None or (card.deed in NEEDS_A_WIN and ending.winner != side):
        return False
    too_late = card.deed == "win_early" and state.round == card.round and ending.reason in AFTER_THE_ROUND
    return not too_late and progress(state, card, side).standing == "holds"


AFTER_THE_ROUND = ("wounds", "tokens", "deposits")
"""The wins that come only when the last round has ended."""


def check_tasks(game: Skirmish, ending: Verdict | None = None) -> None:
    """Complete every card that is done now. Two sides that do one at the same moment both score it."""
    state = game.state
    if state.tasks and (may_have_done_a_task(state, is_through) or ending):
        _complete_tasks(game, ending)
    if state.deeds.duels:
        end_duels(game)


def _complete_tasks(game: Skirmish, ending: Verdict | None) -> None:
    state = game.state
    for slot, task in enumerate(state.tasks):
        card = state.charts.tasks[task.card]
        done = [side for side in task.open_to if _is_done(state, card, side, ending)]
        if task.secret and (done or ending):
            game.emit(TaskRevealed(slot, task.card))
        for side in done:
            game.emit(TaskCompleted(side, slot, task.card))


def _alone_together(state: Battle, a: str, b: str) -> bool:
    return engagements(state).get(a) == (b,) and engagements(state).get(b) == (a,)


def begin_duel(game: Skirmish, charger: Model) -> None:
    """A hero that has charged one enemy hero, with nobody else touching either, is in a duel."""
    state = game.state
    for target in engagements(state).get(charger.id, ()) if state.scenario.tasks else ():
        heroes = charger.fighter.is_hero and state.models[target].fighter.is_hero
        if heroes and _alone_together(state, charger.id, target):
            game.emit(DuelsChanged((*state.deeds.duels, (charger.id, target))))


def end_duels(game: Skirmish, meddler: str = "", touched: Collection[str] = ()) -> None:
    """A duel is over when the two part, when a third model joins them, or when its spell touches either."""
    duels = game.state.deeds.duels
    meddled = (pair for pair in duels if meddler not in pair and any(model in touched for model in pair))
    over = {*meddled, *(pair for pair in duels if not _alone_together(game.state, *pair))}
    if over:
        game.emit(DuelsChanged(tuple(pair for pair in duels if pair not in over)))
