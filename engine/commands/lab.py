"""The lab in a terminal: its commands, a progress bar, and Ctrl-C that loses nothing."""

from __future__ import annotations

import json
import signal
import sys
from pathlib import Path
from types import FrameType
from typing import Annotated, cast, get_args

import typer

from engine.bots.seats import DESCRIPTIONS, HELPER
from engine.commands.flags import INTERRUPTED, AsJson, Charts, Force, Lang, Scenario, Settings, wanted
from engine.commands.terminal import print_lines
from engine.core.errors import pick
from engine.files.seating import checked_seed
from engine.games.registry import USUAL
from engine.lab import summary as lab_summary
from engine.lab.job import Job, Swap, make_job
from engine.lab.report import check_report, write_report
from engine.lab.running import Run, time_left
from engine.lab.tally import Results
from engine.lab.varying import variants_of
from engine.lab.workers import MOST_JOBS, cores, workers
from engine.text.language import later, tr, trn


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


Bot = Annotated[
    str, typer.Option(help=f"{', '.join(DESCRIPTIONS)}. For allies, several with commas.", metavar="SEAT")
]
Games = Annotated[int, typer.Option(help="How many to play.", metavar="N")]
LabSeed = Annotated[int, typer.Option(help="The same seed gives the same results.", metavar="N")]
Swapping = Annotated[str, typer.Option(help="all: sides, and forces between different bots; sides; or none.")]
Jobs = Annotated[
    int | None, typer.Option(help="Processes. Default: one for each core.", min=1, max=MOST_JOBS, metavar="N")
]
Scheduler = Annotated[
    str, typer.Option(help="Play on this Dask cluster.", metavar="ADDRESS", show_default=False)
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the same run, which was stopped.")]
Report = Annotated[
    Path | None,
    typer.Option(help="Write a report, with CSV and JSON beside it.", metavar="FILE.html", readable=False),
]


def simulate(
    scenario: Scenario = USUAL.usual_scenario,
    games: Games = 100,
    red: Bot = HELPER,
    blue: Bot = HELPER,
    red_force: Force = None,
    blue_force: Force = None,
    seed: LabSeed = 1,
    settings: Settings = None,
    charts: Charts = None,
    swap: Swapping = "all",
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    resume: Resume = False,
    report: Report = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Let bots play many games, and say what came of them."""
    setup = wanted(scenario, (red, blue), (red_force, blue_force), settings, charts).setup()
    job = make_job([("", setup)], games, checked_seed(seed), _swap(swap))
    _print_results(run_in_console(job, jobs, scheduler, resume, report), as_json)


def compare(
    vary: Annotated[
        str,
        typer.Option(
            help="An option and its values; or red, blue, red-force, blue-force or scenario.",
            metavar="KEY=A,B",
        ),
    ],
    scenario: Scenario = USUAL.usual_scenario,
    games: Games = 100,
    red: Bot = HELPER,
    blue: Bot = HELPER,
    red_force: Force = None,
    blue_force: Force = None,
    seed: LabSeed = 1,
    settings: Settings = None,
    charts: Charts = None,
    swap: Swapping = "all",
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    resume: Resume = False,
    report: Report = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Play the same seeds under each value of an option."""
    key, setups = variants_of(wanted(scenario, (red, blue), (red_force, blue_force), settings, charts), vary)
    job = make_job(setups, games, checked_seed(seed), _swap(swap), key)
    _print_results(run_in_console(job, jobs, scheduler, resume, report), as_json)


def _swap(text: str) -> Swap:
    return cast(Swap, pick(later("value", "unknown"), text, get_args(Swap), "--swap"))


def _print_results(results: Results, as_json: bool) -> None:
    print_lines([json.dumps(lab_summary.as_json(results))] if as_json else lab_summary.as_text(results))
    if results.interrupted:
        raise typer.Exit(INTERRUPTED)
