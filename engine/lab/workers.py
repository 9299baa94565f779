"""Who plays the games: this process, a process for each core, or a Dask cluster."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import msgspec

from engine.core.errors import BadInput
from engine.core.language import tr
from engine.lab import playing
from engine.lab.job import Job
from engine.lab.records import Record

MOST_JOBS = 61
"""As many as Windows can wait for."""
_AHEAD = 12
"""Games handed out to each worker beyond the oldest unfinished one, so that a long game leaves none idle."""
_CONNECT_SECONDS = 10


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_JOBS)


class Workers:
    """With no `executor`, the games are played here."""

    def __init__(self, executor: Executor | None = None, count: int = 1) -> None:
        self._executor, self._count = executor, count

    def play(self, job: Job, games: Iterable[tuple[int, int]]) -> Generator[tuple[Record, bytes], None, None]:
        """Each variant and number, in the order given."""
        if self._executor is None:
            yield from (playing.play(job, *game) for game in games)
            return
        data, pending = msgspec.json.encode(job), deque[Future[tuple[bytes, bytes]]]()
        try:
            for game in games:
                pending.append(self._executor.submit(playing.play_remotely, data, *game))
                if len(pending) > _AHEAD * self._count:
                    yield _finished(pending.popleft())
            while pending:
                yield _finished(pending.popleft())
        except BrokenExecutor:
            raise BadInput(
                tr("a worker process died; the finished games are kept, and --resume goes on")
            ) from None


def _finished(future: Future[tuple[bytes, bytes]]) -> tuple[Record, bytes]:
    record, save = future.result()
    return msgspec.json.decode(record, type=Record), save


@contextmanager
def workers(jobs: int, scheduler: str = "", *, apart: bool = False) -> Iterator[Workers]:
    """They have started by the time that they are given. With `apart`, even one is a process of its own."""
    if scheduler:
        with _cluster(scheduler) as found:
            yield found
    elif jobs == 1 and not apart:
        yield Workers()
    else:
        context = get_context("spawn")
        called_off = context.Event()
        pool = ProcessPoolExecutor(jobs, context, playing.start_worker, (called_off,))
        try:
            ready: set[int] = set()
            while len(ready) < jobs:
                ready |= {
                    future.result() for future in [pool.submit(playing.report_ready) for _ in range(jobs)]
                }
            yield Workers(pool, jobs)
        finally:
            called_off.set()
            pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            tr("this needs Dask: install Inchwise with its “cluster” extra"), place="--scheduler"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise BadInput(
            tr("there is no Dask scheduler at {address} ({fault})", address=address, fault=fault),
            place="--scheduler",
        ) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise BadInput(
                tr("the cluster at {address} has no workers", address=address), place="--scheduler"
            )
        try:
            client.run(playing.report_ready)
        except ImportError:
            raise BadInput(tr("the cluster's workers need Inchwise installed"), place="--scheduler") from None
        yield Workers(client.get_executor(pure=False), threads)
