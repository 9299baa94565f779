"""Who plays the games: this process, a process for each core, or a Dask cluster."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from itertools import islice, takewhile
from typing import Protocol

import msgspec
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.lab import playing
from engine.lab.cluster import cluster_at
from engine.lab.job import Fixture, Job
from engine.lab.processes import processes
from engine.lab.records import Record

MOST_JOBS = 61
"""As many as Windows can wait for."""
_AHEAD = 12
"""Games handed out to each worker beyond the oldest unfinished one, so that a long game leaves none idle."""
_LOOK_UP = 1.0
"""Seconds that a game is waited for before the workers are checked on."""


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


class Pool(Protocol):
    """Other processes or machines, which play `count` games at a time."""

    count: int

    def submit(self, job: bytes, variant: int, number: int) -> Future[playing.Played]: ...

    def check(self) -> None:
        """Raise `BadInput` if waiting for a game is of no use."""

    def explain(self, fault: BaseException) -> BadInput:
        """Why a game did not come back."""


class Workers:
    """With no `pool`, the games are played here."""

    def __init__(self, pool: Pool | None = None) -> None:
        self._pool = pool

    def play(
        self, job: Job, games: Iterable[Fixture], stopping: Callable[[], bool]
    ) -> Generator[tuple[Record, bytes], None, None]:
        """Each variant and number, in the order given, until it is `stopping`."""
        pool, games = self._pool, takewhile(lambda _: not stopping(), games)
        if pool is None:
            yield from (playing.play(job, *game) for game in games)
            return
        data = cache(lambda variant: msgspec.json.encode(job.only(variant)))
        handed_out = (pool.submit(data(variant), variant, number) for variant, number in games)
        pending = deque(islice(handed_out, _AHEAD * pool.count))
        try:
            while pending and not stopping():
                try:
                    record, save = pending[0].result(_LOOK_UP)
                except TimeoutError:
                    pool.check()
                except Exception as fault:
                    raise pool.explain(fault) from None
                else:
                    pending.popleft()
                    pending.extend(islice(handed_out, 1))
                    yield msgspec.json.decode(record, type=Record), save
        finally:
            for unwanted in pending:
                unwanted.cancel()

    def replays(self, job: Job, games: Iterable[Fixture]) -> dict[Fixture, bytes]:
        """The same games again, as saves."""
        again = self.play(replace(job, saving=True), dict.fromkeys(games), lambda: False)
        return {(record.variant, record.number): save for record, save in again}


@contextmanager
def workers(jobs: int, scheduler: str = "", *, apart: bool = False) -> Iterator[Workers]:
    """They have started by the time that they are given. With `apart`, even one is a process of its own."""
    if jobs == 1 and not (apart or scheduler):
        yield Workers()
    else:
        with cluster_at(scheduler) if scheduler else processes(jobs) as pool:
            yield Workers(pool)
