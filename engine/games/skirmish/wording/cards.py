"""Task cards in words. The text is made from the conditions that the engine checks."""

from __future__ import annotations

from engine.core.decisions import SECRET
from engine.core.state import Side, opponent
from engine.core.terms import side_name
from engine.games.skirmish.cards import Task, TaskCard
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle
from engine.games.skirmish.tasks import weakest
from engine.rules.aims import Standing
from engine.rules.word import said_together
from engine.text.language import spoken, tr, trc
from engine.text.words import sentence_case


def card_name(state: Battle, card: str) -> str:
    return tr("a secret task") if card == SECRET else spoken(state.charts.tasks[card])


def card_text(card: TaskCard) -> str:
    text = said_together(card.if_)
    return (
        sentence_case(trc("task", "{conditions}.", conditions=text))
        if card.when == "always"
        else tr("At the end: {conditions}.", conditions=text)
    )


def task_progress(state: Battle, task: Task, side: Side) -> tuple[Standing, str]:
    """How a card that can be read stands for one side, with a few words on it."""
    if side in task.done_by:
        return "done", tr("Completed")
    if task.done_by:
        return "failed", tr("Taken by {enemy}", enemy=side_name(opponent(side)))
    standing, condition = weakest(state, state.charts.tasks[task.card], side)
    if state.outcome and standing not in ("impossible", "failed"):
        return "failed", tr("Not completed")
    return standing, condition.progress(seen(state, side))
