"""A process for each core."""

from __future__ import annotations

import ctypes
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context
from typing import Any, cast

from engine.core.errors import BadInput
from engine.lab import playing
from engine.text.language import tr


class Processes:
    """They have all started by the time that it is made."""

    def __init__(self, pool: ProcessPoolExecutor, count: int) -> None:
        self._pool, self.count, self._ids = pool, count, set[int]()
        while len(self._ids) < count:
            with _deaf_to_ctrl_c():
                calls = [pool.submit(playing.report_ready) for _ in range(count)]
            self._ids |= {call.result() for call in calls}

    def submit(self, job: bytes, variant: int, number: int) -> Future[playing.Played]:
        return self._pool.submit(playing.play_remotely, job, variant, number)

    def check(self) -> None:
        if not self._ids <= {child.pid for child in active_children()}:
            raise _died()

    def explain(self, fault: BaseException) -> BadInput:
        return _died()


def _died() -> BadInput:
    return BadInput(tr("a worker process died; the finished games are kept, and --resume goes on"))


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits this, so Ctrl-C cannot catch it while it imports."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def processes(count: int) -> Iterator[Processes]:
    context = get_context("spawn")
    # Not an Event: setting one waits for every listener, and for ever if one has been killed.
    called_off, call_off = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, playing.start_worker, (called_off,))
    try:
        yield Processes(pool, count)
    except BrokenExecutor:
        raise _died() from None
    finally:
        call_off.send_bytes(b"stop")
        if sys.version_info < (3, 11, 5):  # these wait for ever to send a game to workers that have died
            cast(Any, pool)._call_queue._reader.close()
        pool.shutdown(cancel_futures=True)
