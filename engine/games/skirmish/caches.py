"""Short cuts for what is asked after every move. They save time, and never change an answer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress
from operator import attrgetter, is_not

from engine.core.state import SIDES
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import within
from engine.rules.who import Who

_IS_HIDDEN = attrgetter("hidden")


def may_have_done_a_task(state: Battle) -> bool:
    """False if all that happened since this was last asked is one move, which no card is waiting for."""
    tasks, before, watched = state.kept.get("tasks", (None, None, None))
    if tasks is not state.tasks:
        cards = [state.charts.tasks[task.card].stirred_by for task in state.tasks if task.open_to]
        watched = None if None in cards else list({who: None for whos in cards for who in whos or ()})
    state.kept["tasks"] = state.tasks, (bases := state.bases), watched
    if tasks is not state.tasks or watched is None or before.present != bases.present:
        return True
    if not (watched and (moved := bases.moved_since(before))):
        return False
    mover = state.models[moved[0]]
    return len(moved) > 1 or _is_watched(state, mover, watched)


def may_have_ended(state: Battle, mover: Model | None) -> bool:
    """False if no ending waits for anything at all times, or none for a move of this model."""
    book = state.scenario.book
    if "always" not in book.endings_at:
        return False
    if mover is None or (watched := book.watched) is None or book.lasting:
        return True
    return _is_watched(state, mover, watched)


def _is_watched(state: Battle, mover: Model, watched: list[Who]) -> bool:
    for who in watched:
        for side in (mover.side,) if who.side == "own" else SIDES:
            if (mover.tokens or not who.carrying) and who.names(seen(state, side), mover):
                return True
    return False


def hiders_to_check(state: Battle, mover: Model) -> Iterator[Model]:
    """The hidden models that may be found out after a move: the mover, and those for whom something has
    changed since the last check. The caller must reveal each one that is spotted."""
    if not (hiding := list(filter(_IS_HIDDEN, state.models.values()))):
        return
    before, now = state.kept.get("unspotted", {}), state.models.values()
    doubtful = {mover.id} if before else set(state.models)
    for model in compress(now, map(is_not, now, before.values())) if before else ():
        then = before[model.id]
        if then.shape is not model.shape or then.profile is not model.profile or not then.on_table:
            doubtful.add(model.id)
            for other in hiding:
                if other.side != model.side and within(model.shape, other.shape, model.spotting_range):
                    doubtful.add(other.id)
        elif not then.hidden:
            doubtful.add(model.id)
    yield from [model for model in hiding if model.id in doubtful and model.on_table]
    state.kept["unspotted"] = state.models.copy()
