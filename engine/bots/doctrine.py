"""The habits that a bot plays by."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Doctrine(NamedTuple):
    """The tactician's own is one that two sides can both follow and still meet.

    A warband goes in every `push_every` rounds. At a gate it waits until round `patience` for an enemy that
    comes on and until `idling` for one that keeps away; with `holds_gates`, whoever shoots better.
    With `stakes_a_zone` it lays tokens toward one edge, and deploys first on the shortest way to them.

    In Team Operations it places objectives `objectives_out` inches in front of its zone.
    One that `masses` sends its spare squads to objectives, and not at the enemy.
    """

    push_every: int = 3
    patience: int = 5
    idling: int = 3
    holds_gates: bool = False
    stakes_a_zone: bool = False
    objectives_out: float = 4.0
    masses: bool = False


_FOLLOWED = ContextVar("doctrine", default=Doctrine())  # noqa: B039 (a tuple cannot change)
doctrine = _FOLLOWED.get


@contextmanager
def following(chosen: Doctrine) -> Iterator[None]:
    token = _FOLLOWED.set(chosen)
    try:
        yield
    finally:
        _FOLLOWED.reset(token)
