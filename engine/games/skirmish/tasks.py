"""Whether a task card is done, and how near it is."""

from __future__ import annotations

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from engine.core.state import Side
from engine.games.skirmish.caches import may_have_done_a_task
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.contact import engagements, opponents
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.table_events import DuelsChanged, TaskCompleted, TaskRevealed
from engine.rules.aims import Standing
from engine.rules.word import Condition

_ORDER: tuple[Standing, ...] = get_args(Standing)


def weakest(state: Battle, card: TaskCard, side: Side) -> tuple[Standing, Condition]:
    """How a card stands, and the condition that is farthest from being met."""
    now = seen(state, side)
    found = [(condition.standing(now), condition) for condition in reversed(card.if_)]
    standing, condition = min(found, key=lambda each: _ORDER.index(each[0]))
    return "done" if standing == "holds" and card.when == "always" else standing, condition


def standing(state: Battle, card: TaskCard, side: Side) -> Standing:
    return weakest(state, card, side)[0]


def has_its_model(state: Battle, card: TaskCard, side: Side) -> bool:
    """Whether the side has a model of the kind that the card names."""
    return bool(card.who and card.who.find(seen(state, side)))


def _is_done(state: Battle, card: TaskCard, side: Side, ending: Verdict | None) -> bool:
    if ending is None and card.when != "always":
        return False
    now = replace(seen(state, side), ended=ending) if ending else seen(state, side)
    return all(condition.holds(now) for condition in card.if_)


def check_tasks(game: Skirmish, ending: Verdict | None = None) -> None:
    """Complete every card that is done now. Two sides that do one at the same moment both score it."""
    state = game.state
    if state.tasks and (may_have_done_a_task(state) or ending):
        for slot, task in enumerate(state.tasks):
            card = state.charts.tasks[task.card]
            done = [side for side in task.open_to if _is_done(state, card, side, ending)]
            if task.secret and (done or ending):
                game.emit(TaskRevealed(slot, task.card))
            for side in done:
                game.emit(TaskCompleted(side, slot, task.card))
    if state.deeds.duels:
        end_duels(game)


def _alone_together(state: Battle, a: str, b: str) -> bool:
    return opponents(state).get(a) == (b,) and opponents(state).get(b) == (a,)


def begin_duel(game: Skirmish, charger: Model) -> None:
    """A hero that has charged one enemy hero, with nobody else in reach of either, is in a duel."""
    state = game.state
    for target in (
        engagements(state).get(charger.id, ())
        if state.scenario.tasks or "duels" in state.scenario.book.given
        else ()
    ):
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
