"""Playing one numbered game of a job, wherever that is done."""

from __future__ import annotations

import gc
import os
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from hashlib import blake2b
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread

import msgspec

import assets
from engine.games import saves
from engine.games.bots import play_out
from engine.games.registry import AnyGame, game_of
from engine.lab.job import Job, seating_of, setup_of, trades_forces
from engine.lab.measures import measure
from engine.lab.onlooker import Onlooker, lengthened
from engine.lab.records import Record

MOST_DECISIONS = 50_000
"""A game that takes more has a bot going round in circles."""
_PLAYED_ON = 2
"""One in so many of the games that the round cap stops is played again with more rounds."""
_CALLED_OFF = threading.Event()
"""Set in a worker whose games nobody is waiting for any more."""


def _watch(onlooker: Onlooker | None, game: AnyGame) -> None:
    if onlooker:
        onlooker.look()
    if _CALLED_OFF.is_set():
        raise RuntimeError("the run was called off")
    if game.state.decisions > MOST_DECISIONS:
        raise RuntimeError(f"the game had not ended after {MOST_DECISIONS} decisions")


@contextmanager
def _rare_collections() -> Iterator[None]:
    """A game makes many objects and few cycles, so looking for those at the usual rate is wasted time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_rare_collections()
def play(job: Job, variant: int, number: int) -> tuple[Record, bytes]:
    """With a game that raises comes its save, up to the decision before."""
    setup, game = setup_of(job, variant, number), None
    record, given = Record(variant, number, setup.seed), job.variants[variant].opened()
    try:
        game = game_of(setup)
        onlooker = Onlooker(game) if job.purpose == "review" and not job.saving else None
        play_out(game, after=partial(_watch, onlooker))
        measure(game, seating_of(job, given, number), record, trades_forces(job, given))
        if onlooker:
            record.notes = notes = onlooker.notes(record.figures)
            if notes.capped and setup.seed % _PLAYED_ON == 0:
                notes.won_later = bool(
                    play_out(game_of(lengthened(setup)), after=partial(_watch, None)).winner
                )
    except Exception as fault:
        place = traceback.extract_tb(fault.__traceback__)[-1]
        cause = f"{type(fault).__name__}: {fault} ({Path(place.filename).name}, line {place.lineno})"
        failed = Record(variant, number, setup.seed, game.state.decisions if game else 0, cause[:500])
        return failed, saves.encode(setup, game.events if game else ())
    record.decisions = game.state.decisions
    return record, saves.encode(setup, game.events) if job.saving else b""


# For other processes, which get and give only bytes


Played = tuple[bytes, bytes]
"""A record, and the save of a game that went wrong or was asked for."""


@lru_cache(maxsize=2)
def _job(data: bytes) -> Job:
    return msgspec.json.decode(data, type=Job)


def play_remotely(job: bytes, variant: int, number: int) -> Played:
    record, save = play(_job(job), variant, number)
    return msgspec.json.encode(record), save


@cache
def release() -> str:
    """Differs wherever the engine's code does, as two checkouts of one version may."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    code = "".join(file.read_text("utf-8") for file in files)
    return f"{assets.VERSION} {blake2b(code.encode(), digest_size=8).hexdigest()}"


def play_if_same_release(wanted: str, job: bytes, variant: int, number: int) -> Played:
    if release() != wanted:
        raise ImportError(f"this is Inchwise {release()}, and {wanted} is wanted")
    return play_remotely(job, variant, number)


def start_worker(called_off: Connection) -> None:
    """Ctrl-C is for the parent to deal with, and no worker outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def stop_playing() -> None:
        called_off.poll(None)
        _CALLED_OFF.set()

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    Thread(target=stop_playing, daemon=True).start()
    Thread(target=follow, args=(parent_process(),), daemon=True).start()


def report_ready() -> int:
    time.sleep(0.02)  # so that one worker does not answer for all
    return os.getpid()
