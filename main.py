"""The command line: parse, call, print."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

if __name__ == "__main__":  # in a checkout, make sure of the libraries before importing any
    from runpy import run_path

    run_path(str(Path(__file__).parent / ".ci" / "environment.py"))["enter"]()

from typing import cast, get_args

import typer

import assets
from engine.bots.seats import DESCRIPTIONS, HELPER, play_out, seat_named
from engine.campaign import console as tournament
from engine.campaign.checking import check_any_file
from engine.campaign.storage import Binder, is_tournament
from engine.core.errors import BadInput, pick
from engine.core.language import later, named, tr
from engine.core.players import HUMAN, side_of
from engine.core.rulebook import plain_text
from engine.core.state import SIDES
from engine.core.terms import seat_name, side_name
from engine.core.words import listed
from engine.files import saves
from engine.files.armies import load_army
from engine.files.army_writing import save_army
from engine.files.flags import BAD_INPUT, INTERRUPTED, AsJson, Lang, Settings
from engine.files.folders import new_file
from engine.files.games import AnyGame, force_names, game_of, kind_of, narrate, seats_of, summary
from engine.files.listing import listing
from engine.files.operations import DEFAULT_OPERATION, load_operation
from engine.files.options import parse_settings
from engine.files.outputs import check_output
from engine.files.rosters import report
from engine.files.rosters.importing import import_roster
from engine.files.rosters.reading import is_roster
from engine.files.setups import (
    DEFAULT_SCENARIO,
    checked_seed,
    rulebook_of,
)
from engine.files.terminal import print_lines, text_width
from engine.lab import summary as lab_summary
from engine.lab.console import run_in_console
from engine.lab.job import Swap, make_job
from engine.lab.tally import Results
from engine.lab.varying import Wanted, variants_of
from engine.lab.workers import MOST_JOBS
from engine.tours.finding import check_tour, is_tour, tour_for

cli = typer.Typer(
    help="Inchwise: a tabletop that knows the rules. With no command, it opens the title screen.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.add_typer(tournament.cli, name="tournament")

SEATS = f"{HUMAN}, {', '.join(DESCRIPTIONS)}"
Scenario = Annotated[str, typer.Argument(help="A scenario's name or file.")]
Save = Annotated[Path, typer.Argument(help="A saved game.", readable=False)]
Force = Annotated[
    str | None,
    typer.Option(
        help="A warband's or an army's name or file; for allies, several with commas.", metavar="NAME_OR_FILE"
    ),
]
Charts = Annotated[
    list[Path] | None,
    typer.Option(help="A file whose charts replace the shipped ones.", metavar="FILE", readable=False),
]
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
Pdf = Annotated[
    Path | None, typer.Option(help="The file. Default: a new one here.", metavar="FILE.pdf", readable=False)
]


@cli.callback(invoke_without_command=True)
def title(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    lang: Lang = None,
) -> None:
    if version:
        print(f"Inchwise {assets.VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from scenes.launch import open_title

        open_title()


@cli.command()
def play(
    scenario: Scenario = DEFAULT_SCENARIO,
    red: Annotated[
        str | None, typer.Option(help=f"{SEATS}. Default: {HUMAN}; headless, {HELPER}.", metavar="SEAT")
    ] = None,
    blue: Annotated[
        str, typer.Option(help=f"{SEATS}. For allies, several with commas.", metavar="SEAT")
    ] = HELPER,
    red_force: Force = None,
    blue_force: Force = None,
    seed: Annotated[int | None, typer.Option(help="The same seed rolls the same dice.")] = None,
    settings: Settings = None,
    charts: Charts = None,
    headless: Annotated[bool, typer.Option("--headless", help="Let bots play, with no window.")] = False,
    save: Annotated[
        Path | None, typer.Option(help="Keep the game in this file.", metavar="FILE", readable=False)
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Play one game."""
    red = red if red is not None else HELPER if headless else HUMAN
    setup = _wanted(scenario, (red, blue), (red_force, blue_force), settings, charts).setup(seed)
    if save:
        check_output(save, saves.SAVE)
    game = game_of(setup)
    if headless:
        play_out(game)
        _warn(setup.warnings())
        if save:
            saves.save(game, save)
    else:
        from scenes.launch import open_game

        open_game(game, keep_in=save)
    if as_json:
        print(json.dumps(summary(game)))
    elif headless:
        print_lines(_score_sheet(game))


@cli.command("open")
def open_(file: Save, lang: Lang = None) -> None:
    """Resume an unfinished game, or replay a finished one; or open a campaign or tournament."""
    if is_tournament(file):
        binder = Binder.opened(file)
        from scenes.launch import open_tournament

        open_tournament(binder)
        return
    game = saves.load(file)
    from scenes.launch import open_game

    open_game(game, resumed=file)


@cli.command()
def demo(
    scenario: Annotated[
        str, typer.Argument(help="A scenario's or a tour's name or file.")
    ] = DEFAULT_SCENARIO,
    lang: Lang = None,
) -> None:
    """Give a guided tour of a scenario."""
    performance = tour_for(scenario)
    from scenes.launch import open_tour

    open_tour(performance)


@cli.command()
def log(
    file: Save,
    as_json: AsJson = False,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Show the secrets of an unfinished game.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Print a game's events."""
    setup, events = saves.read_save(file)
    events = events if secrets else saves.for_onlookers(events)
    if as_json:
        print_lines(json.dumps(line) for line in saves.log_lines(events))
        return
    width = 1 + max(len(side_name(side)) for side in SIDES)
    for text, side, weight in narrate(setup, events):
        margin = (side_name(side) if side else "").ljust(width) + "  " * (weight == "detail")
        print_lines([f"\n{text}" if weight == "heading" else f"  {margin}{text}"])


@cli.command()
def render(
    file: Save,
    out: Annotated[Path, typer.Option(help="The picture to write.", metavar="PICTURE.png", readable=False)],
    round_: Annotated[
        int | None, typer.Option("--round", help="The end of this round; 0 is set-up. Default: the last.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Draw the table. Needs no display."""
    from scenes.picture import render_save

    render_save(file, out, round_)


@cli.command("list")
def list_(as_json: AsJson = False, lang: Lang = None) -> None:
    """List the scenarios, forces and bots."""
    found = listing() | {"bots": [{"id": name, "summary": tr(text)} for name, text in DESCRIPTIONS.items()]}
    if as_json:
        print(json.dumps(found))
        return
    headings = {
        "scenarios": tr("Scenarios"),
        "forces": tr("Forces"),
        "armies": tr("Armies"),
        "bots": tr("Bots"),
    }
    for heading, entries in found.items():
        width = max(len(entry["id"]) for entry in entries)
        print_lines(
            [headings[heading], *(f"  {e['id']:{width}}  {e.get('error') or e['summary']}" for e in entries)]
        )


@cli.command()
def simulate(
    scenario: Scenario = DEFAULT_SCENARIO,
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
    setup = _wanted(scenario, (red, blue), (red_force, blue_force), settings, charts).setup()
    job = make_job([("", setup)], games, checked_seed(seed), _swap(swap))
    _print_results(run_in_console(job, jobs, scheduler, resume, report), as_json)


@cli.command()
def compare(
    vary: Annotated[
        str,
        typer.Option(
            help="An option and its values; or red, blue, red-force, blue-force or scenario.",
            metavar="KEY=A,B",
        ),
    ],
    scenario: Scenario = DEFAULT_SCENARIO,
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
    key, setups = variants_of(_wanted(scenario, (red, blue), (red_force, blue_force), settings, charts), vary)
    job = make_job(setups, games, checked_seed(seed), _swap(swap), key)
    _print_results(run_in_console(job, jobs, scheduler, resume, report), as_json)


@cli.command()
def rules(
    scenario: Scenario = DEFAULT_SCENARIO, settings: Settings = None, charts: Charts = None, lang: Lang = None
) -> None:
    """Print the rules as played, with their marks and options."""
    chapters = rulebook_of(scenario, parse_settings(settings or ()), charts or ())
    print_lines(plain_text(chapters, text_width()))


@cli.command()
def sheet(
    scenario: Scenario = DEFAULT_SCENARIO,
    out: Pdf = None,
    settings: Settings = None,
    charts: Charts = None,
    red_force: Force = None,
    blue_force: Force = None,
    lang: Lang = None,
) -> None:
    """Write a sheet to print: the map, the rules, a score sheet and cards."""
    from engine.printing.sheet import write_sheet

    setup = _wanted(scenario, (HUMAN, HUMAN), (red_force, blue_force), settings, charts).setup()
    _warn(write_sheet(setup, path := out or new_file(Path(scenario).stem, ".pdf")))
    if not out:
        print(path)


@cli.command("report")
def report_(file: Save, out: Pdf = None, lang: Lang = None) -> None:
    """Write a battle report, with a map for each round."""
    from engine.printing.report import write_battle_report

    _warn(write_battle_report(*saves.read_save(file), path := out or new_file(file.stem, ".pdf")))
    if not out:
        print(path)


@cli.command()
def edit(
    scenario: Annotated[str | None, typer.Argument(help="The name or file of one to start from.")] = None,
    lang: Lang = None,
) -> None:
    """Make or change a scenario in the window."""
    from scenes.launch import open_editor

    open_editor(scenario)


@cli.command()
def roster(
    file: Annotated[
        Path, typer.Argument(help="A .ros, .rosz or New Recruit file, or an army.", readable=False)
    ],
    points: Annotated[
        int, typer.Option(help="The agreed size. Default: the army's total.", min=0, max=100_000)
    ] = 0,
    out: Annotated[
        Path | None, typer.Option(help="Write it as an army file.", metavar="FILE.toml", readable=False)
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Read an army and propose teams."""
    ours = file.suffix.lower() == ".toml" and not is_roster(file)
    rule = load_operation(DEFAULT_OPERATION, {"points": points})[0].teams
    imported = report.with_teams(report.as_imported(load_army(file)) if ours else import_roster(file), rule)
    if out:
        save_army(imported.army, out)
    print_lines([json.dumps(report.as_json(imported))] if as_json else report.as_text(imported))


@cli.command()
def check(
    file: Annotated[Path, typer.Argument(help="Any Inchwise file.", readable=False)], lang: Lang = None
) -> None:
    """Validate a scenario, force, chart or save."""
    what, *warnings = check_tour(file) if is_tour(file) else check_any_file(file)
    print_lines(
        [
            tr("{file} is fine: {what}.", file=file, what=what),
            *(tr("Warning: {warning}", warning=warning) for warning in warnings),
        ]
    )


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(tr("Warning: {warning}", warning=warning), file=sys.stderr)


def _wanted(
    scenario: str,
    seats: tuple[str, str],
    forces: tuple[str | None, str | None],
    settings: list[str] | None,
    charts: list[Path] | None,
) -> Wanted:
    return Wanted(
        scenario,
        {
            side: [seat_named(seat) for seat in text.split(",")]
            for side, text in zip(SIDES, seats, strict=True)
        },
        {side: _forces(text) for side, text in zip(SIDES, forces, strict=True)},
        parse_settings(settings or ()),
        charts or (),
    )


def _swap(text: str) -> Swap:
    return cast(Swap, pick(later("value", "unknown"), text, get_args(Swap), "--swap"))


def _print_results(results: Results, as_json: bool) -> None:
    print_lines([json.dumps(lab_summary.as_json(results))] if as_json else lab_summary.as_text(results))
    if results.interrupted:
        raise typer.Exit(INTERRUPTED)


def _forces(text: str | None) -> list[str]:
    """A comma parts allies' forces, unless it is in the name of a file."""
    return (
        []
        if text is None
        else [text]
        if os.path.lexists(text)
        else [part.strip() for part in text.split(",")]
    )


def _score_sheet(game: AnyGame) -> Iterable[str]:
    state, setup, kind = game.state, game.setup, kind_of(game.setup.scenario)
    assert state.outcome is not None
    yield tr(
        "{scenario}, seed {seed}, {round} {number}",
        scenario=named("scenario", setup.scenario.name),
        seed=setup.seed,
        round=kind.round,
        number=state.round,
    )
    yield ". ".join(kind.verdict_of(state))
    for side in SIDES:
        players = (
            f"{name} ({seat_name(seats_of(setup)[p])})"
            for p, name in force_names(setup).items()
            if side_of(p) == side
        )
        yield f"\n{side_name(side)}: {listed(players)}, {state.outcome.score[side]['total']} {tr(kind.unit)}"
        for heading, entries in kind.sheet(game, side).items():
            yield from [f"  {heading}"] * bool(entries)
            yield from (
                f"    {'' if points is None else points:>3}  {name}: {why}"
                for name, why, points, _ in entries
            )


def main() -> None:
    try:
        cli(prog_name="inchwise")
    except BadInput as fault:
        print(f"inchwise: {fault}", file=sys.stderr)
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()
