"""A run of a job: going on from an earlier one, keeping each game as it ends, and stopping at any moment."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import perf_counter

from engine.files.disk import write_atomically
from engine.files.folders import user_folder
from engine.games.save_format import SUFFIX
from engine.lab.job import Job
from engine.lab.journal import Journal, Line, lines_of, unfinished
from engine.lab.records import Record
from engine.lab.tally import Results
from engine.lab.workers import Workers
from engine.text.language import tr


def error_save(job: Job, record: Record) -> Path:
    return user_folder("lab") / "errors" / f"{job.digest}-{record.variant + 1}-{record.number + 1}{SUFFIX}"


class Run:
    """Set `stopping` from a signal handler or another thread, and it stops after the next game."""

    def __init__(self, job: Job, *, resume: bool = False) -> None:
        self.job, self.results, self.stopping = job, Results(job), False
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
    def seconds_left(self) -> float | None:
        done = self.results.games
        return self.results.seconds / done * (self.job.games - done) if done else None

    def play(self, workers: Workers, progress: Callable[[], object] = lambda: None) -> Results:
        job, results, records = self.job, self.results, list[Record]()
        numbers, began = range(results.games, job.games), perf_counter() - results.seconds
        games = ((variant, number) for number in numbers for variant in range(len(job.variants)))
        with closing(workers.play(job, games, lambda: self.stopping)) as finished:
            for record, save in finished:
                if save:
                    write_atomically(error_save(job, record), save)
                records.append(record)
                if len(records) == len(job.variants):
                    self._keep(Line(perf_counter() - began, records))
                    records = []
                    progress()
        results.interrupted = results.games < job.games
        return results

    def close(self) -> None:
        """The journal of an unfinished run stays, to be resumed."""
        if self.results.games in (0, self.job.games):
            self.journal.discard()


def time_left(run: Run) -> str:
    if (seconds := run.seconds_left) is None:
        return tr("starting")
    minutes, seconds = divmod(round(seconds), 60)
    return (
        tr("{hours} h {minutes} min left", hours=minutes // 60, minutes=minutes % 60)
        if minutes >= 60
        else tr("{minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
    )
