"""The lab's commands."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from time import perf_counter
from typing import Annotated, cast, get_args

import typer

from engine.bots.seats import DESCRIPTIONS, HELPER
from engine.commands.flags import INTERRUPTED, AsJson, Charts, Force, Lang, Scenario, Settings, wanted
from engine.commands.lab_console import Team, in_columns, in_paragraphs, playing, say
from engine.commands.terminal import print_lines
from engine.core.errors import BadInput, pick
from engine.editing.storing import save_variant
from engine.files.seating import checked_seed
from engine.games.registry import USUAL
from engine.lab import summary, verdicts
from engine.lab.balance import search
from engine.lab.balance import summary as balance_summary
from engine.lab.job import MOST_GAMES, Job, Swap, make_job
from engine.lab.report import check_report, write_report
from engine.lab.review import findings
from engine.lab.review import report as review_report
from engine.lab.review.review import USUAL_MINUTES, Review, review_job
from engine.lab.running import Run
from engine.lab.study import Study
from engine.lab.tally import Results
from engine.lab.varying import parse_vary, variants_of
from engine.lab.workers import MOST_JOBS
from engine.text.language import later, tr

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
Minutes = Annotated[float | None, typer.Option(help="How long to play. Default: a few.", min=0, metavar="N")]
MostGames = Annotated[
    int | None, typer.Option("--games", help="Stop after so many, whatever the time.", metavar="N")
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
    _find_figures(job, Team(jobs, scheduler), resume, report, as_json)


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
    _find_figures(job, Team(jobs, scheduler), resume, report, as_json)


def _swap(text: str) -> Swap:
    return cast(Swap, pick(later("value", "unknown"), text, get_args(Swap), "--swap"))


def _find_figures(job: Job, team: Team, resume: bool, report: Path | None, as_json: bool) -> None:
    if report:
        check_report(report)
    run = Run(results := Results(job), resume=resume)
    with playing(run, team, resume) as workers:
        if report and results.games:
            write_report(run, report, workers)
            say(tr("The report is {report}.", report=report))
    if as_json:
        print_lines([json.dumps(summary.as_json(results))])
    else:
        print_lines([*in_paragraphs(verdicts.verdict(results)), *summary.as_text(results)])
    _exit_if_stopped(results)


def _exit_if_stopped(study: Study) -> None:
    if study.interrupted:
        raise typer.Exit(INTERRUPTED)


def _limits(minutes: float | None, games: int | None, usual: float) -> tuple[float | None, int]:
    """A number of games by itself has no time limit."""
    if minutes is not None and not isfinite(minutes):
        raise BadInput(tr("“{minutes}” is not a number of minutes", minutes=str(minutes)), place="--minutes")
    if games is None:
        return usual if minutes is None else minutes, MOST_GAMES
    return minutes, games


def review(
    scenario: Scenario = USUAL.usual_scenario,
    minutes: Minutes = None,
    games: MostGames = None,
    red_force: Force = None,
    blue_force: Force = None,
    seed: LabSeed = 1,
    settings: Settings = None,
    charts: Charts = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    resume: Resume = False,
    report: Annotated[
        Path | None,
        typer.Option(help="Write a report, with JSON beside it.", metavar="FILE.html", readable=False),
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Say what a playtester would tell the author. The shipped forces play, unless both are named."""
    began = perf_counter()
    minutes, games = _limits(minutes, games, USUAL_MINUTES)
    if report:
        review_report.check_review_report(report)
    setup = wanted(scenario, (HELPER, HELPER), (red_force, blue_force), settings, charts).setup()
    study = Review(review_job(setup, checked_seed(seed), games, shipped=not (red_force and blue_force)))
    run = Run(study, resume=resume, minutes=minutes, began=began)
    with playing(
        run, Team(jobs, scheduler), resume, lambda: findings.verdict(study, findings.findings(study))[0]
    ) as workers:
        if report and study.games:
            replays = review_report.write_review_report(study, report, workers)
            say(tr("The report is {report}.", report=report))
        else:
            replays = review_report.write_replays(study, workers, None)
    print_lines(
        [json.dumps(review_report.as_json(study, replays))] if as_json else _review_lines(study, replays)
    )
    _exit_if_stopped(study)


def _review_lines(study: Review, replays: review_report.Replays) -> Iterator[str]:
    yield from in_paragraphs(findings.verdict(study, found := findings.findings(study)))
    for number, finding in enumerate(found, 1):
        yield f"{number}. {finding.title}"
        *lines, _ = in_paragraphs([f"{finding.text} {finding.styles}"], "   ")
        yield from (*lines, f'   inchwise open "{replays[finding.game]}"', f"   {finding.watch}", "")
    if study.games > study.errors:
        yield from (*in_columns(review_report.table(study)), "")
    yield from summary.errors_told(study.job, study.errors, study.faults)
    yield from in_paragraphs([tr(summary.BOTS_ARE_NOT_PEOPLE)])[:-1]


def balance(
    vary: Annotated[
        list[str],
        typer.Option(help="An option or a path, and its values. Repeat for more.", metavar="PATH=A,B"),
    ],
    scenario: Scenario = USUAL.usual_scenario,
    minutes: Minutes = None,
    games: MostGames = None,
    red: Bot = HELPER,
    blue: Bot = HELPER,
    red_force: Force = None,
    blue_force: Force = None,
    seed: LabSeed = 1,
    settings: Settings = None,
    charts: Charts = None,
    jobs: Jobs = None,
    scheduler: Scheduler = "",
    resume: Resume = False,
    save: Annotated[
        bool, typer.Option("--save", help="Keep the fairest as a new scenario, unasked.")
    ] = False,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Search some values for the fairest game."""
    began = perf_counter()
    minutes, games = _limits(minutes, games, search.USUAL_MINUTES)
    game = wanted(scenario, (red, blue), (red_force, blue_force), settings, charts)
    study = search.balance_of(
        game.setup(), [*map(parse_vary, vary)], game.setup_with, checked_seed(seed), games
    )
    run = Run(study, resume=resume, minutes=minutes, began=began)
    with playing(run, Team(jobs, scheduler), resume, lambda: balance_summary.verdict(study)[0]):
        pass
    if as_json:
        saved = _saved_variant(study, asking=False) if save else None
        print_lines([json.dumps(balance_summary.as_json(study) | {"saved": saved and str(saved)})])
    else:
        print_lines(in_paragraphs(balance_summary.verdict(study)))
        print_lines(in_columns(balance_summary.table(study)) if study.games else ())
        print_lines(summary.errors_told(study.job, study.errors, study.faults))
        if study.games and (save or not study.interrupted):
            _saved_variant(study, asking=not save)
    _exit_if_stopped(study)


def _saved_variant(study: search.Balance, *, asking: bool) -> Path | None:
    if cause := balance_summary.why_not_to_save(study):
        say(cause)
    elif asking and not (sys.stdin.isatty() and sys.stderr.isatty()):
        say(tr("With --save, the fairest is kept as a new scenario."))
    elif not asking or typer.confirm(tr("Keep the fairest as a new scenario?"), err=True):
        path = save_variant(study.given.scenario, study.setups[study.best or 0].scenario)
        say(tr("The variant is {file}.", file=path))
        return path
    return None
