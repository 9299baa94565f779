"""A run in a terminal: a progress bar, and Ctrl-C that loses nothing."""

from __future__ import annotations

import signal
import sys
from pathlib import Path
from types import FrameType

from engine.core.language import tr, trn
from engine.lab.job import Job
from engine.lab.report import check_report, write_report
from engine.lab.running import Run
from engine.lab.tally import Results
from engine.lab.workers import cores, workers


def time_left(run: Run) -> str:
    if (seconds := run.seconds_left) is None:
        return tr("starting")
    minutes, seconds = divmod(round(seconds), 60)
    return (
        tr("{hours} h {minutes} min left", hours=minutes // 60, minutes=minutes % 60)
        if minutes >= 60
        else tr("{minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
    )


def run_in_console(job: Job, jobs: int | None, scheduler: str, resume: bool, report: Path | None) -> Results:
    """All that it says goes to standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    if report:
        check_report(report)
    run = Run(job, resume=resume)
    if resume:
        _say(
            trn("Going on after {n} game.", "Going on after {n} games.", run.resumed)
            if run.resumed
            else tr("There is no unfinished run like this one, so it starts afresh.")
        )

    def stop(number: int, frame: FrameType | None) -> None:
        run.stopping = True
        signal.signal(signal.SIGINT, usual)  # a second Ctrl-C does not wait for the game under way

    usual = signal.signal(signal.SIGINT, stop)
    columns = BarColumn(), MofNCompleteColumn(), TextColumn(tr("games, {left}", left="{task.description}"))
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task(time_left(run), total=job.games, completed=run.resumed)
    try:
        with bar, workers(min(jobs or cores(), job.games * len(job.variants)), scheduler) as team:
            run.play(team, lambda: bar.update(task, completed=run.results.games, description=time_left(run)))
        if run.results.interrupted:
            _say(
                tr(
                    "Stopped after {games} of {total} games. The same command with --resume goes on.",
                    games=run.results.games,
                    total=job.games,
                )
            )
        if report and run.results.games:
            write_report(run, report)
            _say(tr("The report is {report}.", report=report))
    finally:
        signal.signal(signal.SIGINT, usual)
    run.close()
    return run.results


def _say(text: str) -> None:
    print(text, file=sys.stderr)
