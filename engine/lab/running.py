"""A run of a job: going on from an earlier one, keeping each game as it ends, and stopping at any moment."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from itertools import islice
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, TypeVar

from engine.files.disk import write_atomically
from engine.files.folders import user_folder
from engine.games.save_format import SUFFIX
from engine.lab.job import Job
from engine.lab.journal import Journal, Line, lines_of, unfinished
from engine.lab.records import Record
from engine.lab.study import Study
from engine.lab.workers import Workers
from engine.text.language import tr

S = TypeVar("S", bound=Study)
_SPARE_GAMES = {"figures": 0, "review": 10, "balance": 2}
"""A timed run stops so many games early: for those under way, and for a review's replays."""


def error_save(job: Job, record: Record) -> Path:
    return user_folder("lab") / "errors" / f"{job.digest}-{record.variant + 1}-{record.number + 1}{SUFFIX}"


class Run(Generic[S]):
    """Set `stopping` from a signal handler or another thread, and it stops after the next game.

    `minutes` count from when it `began`, by `perf_counter`, whatever an earlier run has taken.
    """

    def __init__(
        self, results: S, *, resume: bool = False, minutes: float | None = None, began: float | None = None
    ) -> None:
        self.job = job = results.job
        self.results, self.stopping = results, False
        self._began, self._allowed = began or perf_counter(), inf if minutes is None else 60 * minutes
        earlier = unfinished(job) if resume else None
        self.journal = Journal(job)
        for line in islice(lines_of(earlier), job.games) if earlier else ():
            self._keep(line)
        self.resumed = self.results.games
        if earlier and self.resumed < job.games:
            earlier.unlink(missing_ok=True)

    def _keep(self, line: Line) -> None:
        self.journal.add(line)
        self.results.add(line.records)
        self.results.seconds = line.seconds

    @property
    def is_timed(self) -> bool:
        return self._allowed < inf

    @property
    def seconds_spent(self) -> float:
        return perf_counter() - self._began

    @property
    def seconds_left(self) -> float | None:
        done = self.results.games
        for_games = self.results.seconds / done * (self.job.games - done) if done else inf
        left = min(for_games, max(0.0, self._allowed - self.seconds_spent))
        return left if left < inf else None

    @property
    def share_done(self) -> float:
        of_time = self.seconds_spent / self._allowed if self._allowed else 1.0
        return min(1.0, max(self.results.games / self.job.games, of_time))

    def _is_over(self) -> bool:
        spare = _SPARE_GAMES[self.job.purpose] * self.results.seconds / max(1, self.results.games)
        return self.stopping or self.seconds_spent + min(spare, self._allowed / 4) >= self._allowed

    def play(self, workers: Workers, progress: Callable[[], object] = lambda: None) -> S:
        job, results, records = self.job, self.results, list[Record]()
        began = perf_counter() - results.seconds
        while results.games < job.games and not self._is_over():
            games = islice(results.ahead(), (job.games - results.games) * results.at_once)
            with closing(workers.play(job, games, self._is_over)) as finished:
                for record, save in finished:
                    if save:
                        write_atomically(error_save(job, record), save)
                    records.append(record)
                    if len(records) == results.at_once:
                        self._keep(Line(perf_counter() - began, records))
                        records = []
                        progress()
            if records:  # the time ran out between the games of one seed
                break
        results.interrupted = self.stopping and results.games < job.games
        return results

    def close(self) -> None:
        """The journal of an unfinished run stays, to be resumed."""
        if self.results.games in (0, self.job.games):
            self.journal.discard()


def time_left(run: Run[Any]) -> str:
    if (seconds := run.seconds_left) is None:
        return tr("starting")
    minutes, seconds = divmod(round(seconds), 60)
    return (
        tr("{hours} h {minutes} min left", hours=minutes // 60, minutes=minutes % 60)
        if minutes >= 60
        else tr("{minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
    )
