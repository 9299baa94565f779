"""What has been worked out during one decision, in which the view and the doctrine stand still."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

T = TypeVar("T")
K = TypeVar("K", bound=Unit | str)
_THOUGHTS = ContextVar[tuple[Battle, dict[Hashable, Any]] | None]("thoughts", default=None)


@contextmanager
def thinking_of(view: Battle) -> Iterator[None]:
    token = _THOUGHTS.set((view, {}))
    try:
        yield
    finally:
        _THOUGHTS.reset(token)


def once(work_out: Callable[[Battle, K], T]) -> Callable[[Battle, K], T]:
    """For a question about a unit or a side."""

    @wraps(work_out)
    def recall(view: Battle, about: K) -> T:
        if not (thoughts := _THOUGHTS.get()) or thoughts[0] is not view:
            return work_out(view, about)
        known, key = thoughts[1], (work_out, about.id if isinstance(about, Unit) else about)
        if key not in known:
            known[key] = work_out(view, about)
        answer: T = known[key]
        return answer

    return recall


def of_its_models(work_out: Callable[[Battle, Unit], T]) -> Callable[[Battle, Unit], T]:
    """For a question that the unit's own models settle. The answer is kept until one of them changes."""

    @wraps(work_out)
    def recall(view: Battle, unit: Unit) -> T:
        if work_out not in (known := view.memo_of(unit)):
            known[work_out] = work_out(view, unit)
        answer: T = known[work_out]
        return answer

    return recall
