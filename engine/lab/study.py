"""What a run is for: it says which games it wants, and takes them in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from engine.lab.job import Fixture, Job
from engine.lab.records import Record

_ERRORS_LISTED = 20


class Study(ABC):
    """Games come in the order that it asked for, so nothing in it depends on who played what when.

    They come `at_once` at a time, and that counts as one of its `games`. `faults` are the first `errors`.
    """

    def __init__(self, job: Job, at_once: int = 1) -> None:
        self.job, self.at_once = job, at_once
        self.games = self.errors = 0
        self.seconds, self.interrupted = 0.0, False
        self.faults: list[Record] = []

    @abstractmethod
    def ahead(self) -> Iterable[Fixture]:
        """The games that it wants next, as far as that does not depend on how they end."""

    def add(self, records: list[Record]) -> None:
        self.games += 1
        for record in records:
            self.errors += bool(record.error)
            self.faults += [record] * (bool(record.error) and len(self.faults) < _ERRORS_LISTED)
