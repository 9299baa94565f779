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
    It intercepts with a model that would fare as much as `devotion` worse than the target.

    In Team Operations it places objectives `objectives_out` inches in front of its zone.
    One that `masses` sends its spare squads and its characters to objectives, and not at the enemy.
    One that `digs_in` leaves no objective for a charge, shoots first at those who hold the enemy's, and
    stands to fire where another would close in.
    """

    push_every: int = 3
    patience: int = 5
    idling: int = 3
    holds_gates: bool = False
    stakes_a_zone: bool = False
    devotion: float = 0.0
    objectives_out: float = 4.0
    masses: bool = False
    digs_in: bool = False


_FOLLOWED = ContextVar("doctrine", default=Doctrine())  # noqa: B039 (a tuple cannot change)
doctrine = _FOLLOWED.get


@contextmanager
def following(chosen: Doctrine) -> Iterator[None]:
    token = _FOLLOWED.set(chosen)
    try:
        yield
    finally:
        _FOLLOWED.reset(token)
