"""Short cuts for what is asked after every move. They save time, and never change an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import compress
from operator import attrgetter, is_not

from engine.core.state import Side
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import within

Test = Callable[[Battle, Model], bool]
_IS_HIDDEN = attrgetter("hidden")


def every_model(state: Battle, side: Side, test: Test) -> bool:
    """Whether all of a side's models on the table pass a test that depends only on the model.
    The model that failed last time is tried first, as it usually fails again."""
    failed: Model | None = state.kept.get(key := (test, side))
    if failed and state.models[failed.id] is failed:
        return False
    if not (failed and (failed := state.models[failed.id]).on_table and not test(state, failed)):
        failed = next((model for model in state.on_table(side) if not test(state, model)), None)
    state.kept[key] = failed
    return failed is None


def may_have_done_a_task(state: Battle, has_arrived: Test) -> bool:
    """False if all that happened since this was last asked is one move, by a model that has not arrived."""
    tasks, before = state.kept.get("tasks", (None, None))
    state.kept["tasks"] = state.tasks, (bases := state.bases)
    if tasks is not state.tasks or before.present != bases.present:
        return True
    moved = bases.moved_since(before)
    return len(moved) > 1 or (bool(moved) and has_arrived(state, state.models[moved[0]]))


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
                if other.side != model.side and within(model.shape, other.shape, model.profile.initiative):
                    doubtful.add(other.id)
        elif not then.hidden:
            doubtful.add(model.id)
    yield from [model for model in hiding if model.id in doubtful and model.on_table]
    state.kept["unspotted"] = state.models.copy()
