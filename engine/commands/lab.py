"""The lab's commands."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from engine.commands.flags import INTERRUPTED
from engine.commands.grouping import grouped
from engine.commands.lab_console import in_columns, in_paragraphs, playing, say
from engine.commands.lab_flags import Bots, Counted, Running, Table, Timed
from engine.commands.terminal import print_lines, warn
from engine.editing.variants import save_changes
from engine.lab import summary, verdicts
from engine.lab.balance import search
from engine.lab.balance import summary as balance_summary
from engine.lab.balance.report import check_balance_report, write_balance_report
from engine.lab.job import Job
from engine.lab.report import check_report, write_report
from engine.lab.review import findings
from engine.lab.review import report as review_report
from engine.lab.review.review import USUAL_MINUTES, Review, review_job
from engine.lab.review.verdict import verdict as review_verdict
from engine.lab.running import Run
from engine.lab.study import Study
from engine.lab.tally import Results
from engine.lab.varying import Wanted, idle_warnings, parse_vary, variants_of
from engine.text.language import tr


@grouped
def simulate(table: Table, bots: Bots, counted: Counted, running: Running) -> None:
    """Let bots play many games, and say what came of them."""
    _find_figures(counted.job([("", table.with_bots(bots).setup())], table.seed), running)


@grouped
def compare(
    vary: Annotated[
        list[str],
        typer.Option(
            help="An option and its values; or red, blue, red-force, blue-force or scenario.",
            metavar="KEY=A,B",
        ),
    ],
    table: Table,
    bots: Bots,
    counted: Counted,
    running: Running,
) -> None:
    """Play the same seeds under each value of an option."""
    key, setups = variants_of(table.with_bots(bots), vary[-1])
    if len(vary) > 1:
        warn([tr("Only the last --vary is compared. To search several together, use balance.")])
    warn(list(idle_warnings([setup for _, setup in setups], [key])))
    _find_figures(counted.job(setups, table.seed, key), running)


def _find_figures(job: Job, running: Running) -> None:
    if report := running.report:
        check_report(report)
    warn(list(dict.fromkeys(note for variant in job.variants for note in variant.opened().warnings())))
    run = Run(results := Results(job), resume=running.resume)
    with playing(run, running) as workers:
        if report and results.games:
            write_report(run, report, workers)
            say(tr("The report is {report}.", report=report))
    if running.as_json:
        print_lines([json.dumps(summary.as_json(results))])
    else:
        print_lines([*in_paragraphs(verdicts.verdict(results)), *summary.as_text(results), ""])
        print_lines(in_paragraphs([summary.cautions(job)])[:-1])
    _exit_if_stopped(results)


def _exit_if_stopped(study: Study) -> None:
    if study.interrupted:
        raise typer.Exit(INTERRUPTED)


@grouped
def review(table: Table, timed: Timed, running: Running) -> None:
    """Say what a playtester would tell the author. The shipped forces play, unless both are named."""
    began = perf_counter()
    minutes, games = timed.limits(USUAL_MINUTES)
    if report := running.report:
        review_report.check_review_report(report)
    setup, both_named = table.with_bots(Bots()).setup(), table.red_force and table.blue_force
    study = Review(review_job(setup, table.seed, games, shipped=not both_named))
    warn(setup.warnings())
    run = Run(study, resume=running.resume, minutes=minutes, began=began)
    with playing(run, running, lambda: review_verdict(study, findings.findings(study))[0]) as workers:
        if report and study.games:
            replays = review_report.write_review_report(study, report, workers)
            say(tr("The report is {report}.", report=report))
        else:
            replays = review_report.write_replays(study, workers, None)
    if running.as_json:
        print_lines([json.dumps(review_report.as_json(study, replays))])
    else:
        print_lines(_review_lines(study, replays))
    _exit_if_stopped(study)


def _review_lines(study: Review, replays: review_report.Replays) -> Iterator[str]:
    yield from in_paragraphs(review_verdict(study, found := findings.findings(study)))
    for number, finding in enumerate(found, 1):
        yield f"{number}. {finding.title}"
        *lines, _ = in_paragraphs([f"{finding.text} {finding.styles}"], "   ")
        yield from (*lines, f'   inchwise open "{replays[finding.game]}"', f"   {finding.watch}", "")
    if study.games > study.errors:
        yield from (*in_columns(review_report.table(study)), "")
    yield from summary.errors_told(study.job, study.errors, study.faults)
    yield from in_paragraphs([tr(summary.BOTS_ARE_NOT_PEOPLE)])[:-1]


@grouped
def balance(
    vary: Annotated[
        list[str],
        typer.Option(help="An option or a path, and its values. Repeat for more.", metavar="PATH=A,B"),
    ],
    table: Table,
    bots: Bots,
    timed: Timed,
    running: Running,
    save: Annotated[bool, typer.Option("--save", help="Keep the fairest in new files, unasked.")] = False,
) -> None:
    """Search some values for the fairest game."""
    began = perf_counter()
    minutes, games = timed.limits(search.USUAL_MINUTES)
    if report := running.report:
        check_balance_report(report)
    game = table.with_bots(bots)
    study = search.balance_of(game.setup(), [*map(parse_vary, vary)], game.setup_with, table.seed, games)
    warn([*study.given.warnings(), *idle_warnings(study.setups, study.tried[0])])
    run = Run(study, resume=running.resume, minutes=minutes, began=began)
    with playing(run, running, lambda: balance_summary.verdict(study)[0]):
        if report and study.games:
            write_balance_report(study, report)
            say(tr("The report is {report}.", report=report))
    if running.as_json:
        saved = _saved_files(study, game, asking=False) if save else []
        print_lines([json.dumps(balance_summary.as_json(study) | {"saved": [*map(str, saved)]})])
    else:
        print_lines(in_paragraphs(balance_summary.verdict(study)))
        print_lines([*in_columns(balance_summary.table(study)), ""] if study.games else ())
        print_lines(summary.errors_told(study.job, study.errors, study.faults))
        if study.games and (save or not study.interrupted):
            _saved_files(study, game, asking=not save)
    _exit_if_stopped(study)


def _saved_files(study: search.Balance, game: Wanted, *, asking: bool) -> list[Path]:
    sys.stdout.flush()  # the answer comes before the question, even through a pipe
    if cause := balance_summary.why_not_to_save(study):
        say(cause)
        return []
    say(balance_summary.settings_told(study))
    if asking and not (sys.stdin.isatty() and sys.stderr.isatty()):
        say(tr("With --save, the fairest is kept as a variant."))
    elif not asking or typer.confirm(tr("Keep the fairest as a variant?"), err=True):
        sources = {str(side): names[0] for side, names in game.forces.items() if names}
        saved = save_changes(
            study.given, study.setups[study.best or 0], sources, balance_summary.scenario_changes(study)
        )
        for each in saved:
            say(each.told)
        return [each.file for each in saved if each.file]
    return []
