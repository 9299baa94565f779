"""A run of the lab beside the window: other processes play, and a thread gathers what they find."""

from __future__ import annotations

from datetime import datetime
from threading import Thread
from time import monotonic
from typing import NamedTuple

from engine.core.errors import BadInput
from engine.files.folders import user_file
from engine.lab.job import Job
from engine.lab.report import write_report
from engine.lab.running import Run
from engine.lab.statistics import Estimate
from engine.lab.workers import cores, workers
from scenes.ui.words import tr

_REFRESH = 0.4


class Snapshot(NamedTuple):
    """The window reads only these, and never a tally that is being added to."""

    games: int = 0
    errors: int = 0
    figures: tuple[dict[str, Estimate], ...] = ()
    differences: tuple[dict[str, Estimate], ...] = ()


class Experiment:
    """It goes on from any unfinished run of the same job."""

    def __init__(self, job: Job) -> None:
        self.job, self.snapshot, self.stage, self.trouble = job, Snapshot(), "playing", ""
        name = f"{job.variants[0].opened().scenario.name[:40]} {datetime.now():%Y-%m-%d %H.%M.%S}"
        self.report = user_file("reports", name, ".html", "report")
        self.run: Run | None = None
        self._stopping = self._abandoned = False
        self._refreshed = 0.0
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping = True
        if self.run:
            self.run.stopping = True

    def abandon(self) -> None:
        """Stop with no report, as the window is closing."""
        self._abandoned = True
        self.stop()
        self._thread.join()

    def _work(self) -> None:
        try:
            self.run = run = Run(self.job, resume=True)
            run.stopping = self._stopping
            with workers(cores(), apart=True) as team:
                run.play(team, lambda: monotonic() > self._refreshed + _REFRESH and self._refresh(run))
            self._refresh(run)
            if run.results.games and not self._abandoned:
                self.stage = "reporting"
                write_report(run, self.report)
                self.stage = "reported"
            run.close()
        except Exception as fault:
            self.trouble = (
                str(fault)
                if isinstance(fault, BadInput)
                else tr("The lab went wrong: {fault}", fault=repr(fault))
            )

    def _refresh(self, run: Run) -> bool:
        results, self._refreshed = run.results, monotonic()
        figures = tuple(tally.figures() for tally in results.tallies)
        differences = tuple(found for _, found in results.differences())
        self.snapshot = Snapshot(
            results.games, sum(tally.errors for tally in results.tallies), figures, differences
        )
        return True
