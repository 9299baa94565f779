"""A run of the lab beside the window: other processes play, and a thread gathers what they find."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import NamedTuple, cast

from engine.core.errors import BadInput
from engine.files.folders import user_file
from engine.lab import verdicts
from engine.lab.balance import summary as balance_summary
from engine.lab.balance.report import write_balance_report
from engine.lab.balance.search import Balance
from engine.lab.entrants import entrant_names
from engine.lab.job import Fixture
from engine.lab.report import write_report
from engine.lab.review import findings
from engine.lab.review.report import table as review_table
from engine.lab.review.report import write_review_report
from engine.lab.review.review import Review
from engine.lab.review.verdict import verdict as review_verdict
from engine.lab.running import Run
from engine.lab.setting_names import setting_name
from engine.lab.statistics import Estimate
from engine.lab.tally import Change, Results
from engine.lab.workers import Workers, cores, workers
from scenes.ui.words import tr

AnyStudy = Results | Review | Balance
_REFRESH = 0.4


class Snapshot(NamedTuple):
    """The window reads only these, and never a tally that is being added to."""

    games: int = 0
    errors: int = 0
    verdict: tuple[str, ...] = ()
    entrants: dict[str, str] | None = None
    figures: tuple[dict[str, Estimate], ...] = ()
    differences: tuple[dict[str, Change], ...] = ()
    found: tuple[findings.Finding, ...] = ()
    table: tuple[list[str], ...] = ()
    varied: str = ""


def snapshot_of(study: AnyStudy) -> Snapshot:
    counts = study.games, study.errors
    if not study.games:
        return Snapshot()
    if isinstance(study, Review):
        found = findings.findings(study)
        return Snapshot(
            *counts,
            tuple(review_verdict(study, found)),
            found=tuple(found),
            table=tuple(review_table(study)),
        )
    if isinstance(study, Balance):
        return Snapshot(
            *counts, tuple(balance_summary.verdict(study)), table=tuple(balance_summary.table(study))
        )
    return Snapshot(
        *counts,
        tuple(verdicts.verdict(study)),
        entrant_names(study.job),
        tuple(tally.figures() for tally in study.tallies),
        tuple(changes for _, changes in study.differences()),
        varied=study.job.varied and setting_name(study.job.variants[0].opened(), study.job.varied),
    )


class Experiment:
    """It goes on from any unfinished run of the same job."""

    def __init__(self, study: AnyStudy, minutes: float | None = None) -> None:
        self.study, self.job, self._minutes = study, study.job, minutes
        self.snapshot, self.stage, self.trouble = Snapshot(), "playing", ""
        name = f"{self.job.variants[0].opened().scenario.name[:40]} {datetime.now():%Y-%m-%d %H.%M.%S}"
        self.report = user_file("reports", name, ".html", "report")
        self.replays: dict[Fixture, Path] = {}
        """Of a review's findings."""
        self.run: Run[AnyStudy] | None = None
        self._stopping = self._abandoned = False
        self._refreshed, self.share_played = 0.0, 1.0
        """Of its time, once it has ended."""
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

    def refresh(self) -> None:
        """From its own thread, or once that has ended."""
        self.snapshot, self._refreshed = snapshot_of(self.study), monotonic()

    def _work(self) -> None:
        try:
            self.run = run = Run(self.study, resume=True, minutes=self._minutes)
            run.stopping = self._stopping
            self.refresh()
            with workers(cores(), apart=True) as team:
                run.play(team, self._refresh_if_due)
                self.share_played = run.share_done if run.stopping else 1.0
                self.refresh()
                if self.study.games and not self._abandoned:
                    self._write_report(run, team)
            run.close()
        except Exception as fault:
            self.trouble = (
                str(fault)
                if isinstance(fault, BadInput)
                else tr("The lab went wrong: {fault}", fault=repr(fault))
            )

    def _refresh_if_due(self) -> None:
        if monotonic() > self._refreshed + _REFRESH:
            self.refresh()

    def _write_report(self, run: Run[AnyStudy], team: Workers) -> None:
        """The workers play its replays, which here would hold the window up."""
        self.stage = "reporting"
        if isinstance(study := self.study, Balance):
            write_balance_report(study, self.report)
        elif isinstance(study, Review):
            self.replays = dict(write_review_report(study, self.report, team))
        else:
            write_report(cast(Run[Results], run), self.report, team)
        self.stage = "reported"
