"""A Dask cluster, all of whose machines must have this very Inchwise."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

from engine.core.errors import BadInput
from engine.lab import playing
from engine.text.language import tr

if TYPE_CHECKING:
    from distributed import Client

WAIT_SECONDS = 10.0
"""For a scheduler to answer, and for a lost worker to be started again."""


class Cluster:
    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address, self._manned = client, address, monotonic()
        self._executor = client.get_executor(pure=False)
        if not (threads := self._threads()):
            raise _fault(tr("the cluster at {address} has no workers", address=address))
        self.count = threads
        try:
            releases = {client.run_on_scheduler(playing.release), *client.run(playing.release).values()}
        except Exception:  # whatever importing it raised there
            releases = set()
        if releases != {playing.release()}:
            raise _foreign()

    def submit(self, job: bytes, variant: int, number: int) -> Future[playing.Played]:
        try:
            future: Future[playing.Played] = self._executor.submit(
                playing.play_if_same_release, playing.release(), job, variant, number
            )
        except (OSError, RuntimeError):
            raise self._lost() from None
        return future

    def check(self) -> None:
        if self._threads():
            self._manned = monotonic()
        elif monotonic() > self._manned + WAIT_SECONDS:
            raise self._lost()

    def explain(self, fault: BaseException) -> BadInput:
        """A game's own errors are in its record. So this is a machine that joined late and lacks our code, or
        one that left, which can raise almost anything as it shuts down."""
        return _foreign() if isinstance(fault, ImportError | AttributeError) else self._lost()

    def _threads(self) -> int:
        if (scheduler := self._client.scheduler) is None:
            raise self._lost()
        try:
            threads = self._client.sync(scheduler.ncores, callback_timeout=WAIT_SECONDS)
        except (OSError, RuntimeError, CancelledError):
            raise self._lost() from None
        return int(sum(threads.values()))

    def _lost(self) -> BadInput:
        return _fault(
            tr(
                "the cluster at {address} has lost its scheduler or all its workers; the finished games are "
                "kept, and --resume goes on",
                address=self._address,
            )
        )


def _fault(cause: str) -> BadInput:
    return BadInput(cause, place="--scheduler")


def _foreign() -> BadInput:
    return _fault(tr("the cluster's scheduler and every worker need this same version of Inchwise installed"))


@contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs a traceback for each fault that we put in one message."""
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise _fault(tr("this needs Dask: install Inchwise with its “cluster” extra")) from None
    with _hushed():
        try:
            client = Client(address, timeout=WAIT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as fault:
            raise _fault(
                tr("there is no Dask scheduler at {address} ({fault})", address=address, fault=fault)
            ) from None
        try:
            yield Cluster(client, address)
        finally:
            with suppress(OSError):
                client.close(timeout=WAIT_SECONDS)
