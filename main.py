"""Wires the commands together. Those that need the window are here, and the rest in `engine/commands`."""

from __future__ import annotations

import gc
import json
import os
import sys
from pathlib import Path
from types import TracebackType
from typing import Annotated


def _unless_ctrl_c(kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
    """The imports take a second, and Ctrl-C in it is no error."""
    os._exit(130) if kind is KeyboardInterrupt else sys.__excepthook__(kind, fault, trace)


sys.excepthook = _unless_ctrl_c
if __name__ == "__main__":  # in a checkout, make sure of the libraries before importing any
    from runpy import run_path

    run_path(str(Path(__file__).parent / ".ci" / "environment.py"))["enter"]()
    gc.disable()  # the imports make much that lasts, and no garbage to speak of


import typer

import assets
from engine.bots.seats import HELPER
from engine.commands import tournament
from engine.commands.content import check, list_, rules, sheet
from engine.commands.flags import (
    BAD_INPUT,
    SEATS,
    AsJson,
    Charts,
    Force,
    Lang,
    Save,
    Scenario,
    Settings,
    wanted,
)
from engine.commands.lab import balance, compare, review, simulate
from engine.commands.roster import roster
from engine.commands.saves import log, report_, score_sheet
from engine.commands.terminal import print_lines, warn
from engine.core.errors import BadInput
from engine.core.players import HUMAN
from engine.files.outputs import check_output
from engine.games import saves
from engine.games.bots import play_out
from engine.games.narration import summary
from engine.games.registry import USUAL, game_of
from engine.games.save_format import SAVE
from engine.tours.finding import tour_for

cli = typer.Typer(
    help="Inchwise: a tabletop that knows the rules. With no command, it opens the title screen.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
cli.add_typer(tournament.cli, name="tournament")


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


def play(
    scenario: Scenario = USUAL.usual_scenario,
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
    setup = wanted(scenario, (red, blue), (red_force, blue_force), settings, charts).setup(seed)
    if save:
        check_output(save, SAVE)
    game = game_of(setup)
    if headless:
        play_out(game)
        warn(setup.warnings())
        if save:
            saves.save(game, save)
    else:
        from scenes.launch import open_game

        open_game(game, keep_in=save)
    if as_json:
        print(json.dumps(summary(game)))
    elif headless:
        print_lines(score_sheet(game))


def open_(file: Save, lang: Lang = None) -> None:
    """Resume an unfinished game, or replay a finished one; or open a campaign or tournament."""
    if tournament.is_sound(file):
        from scenes.launch import open_tournament

        open_tournament(file)
        return
    game = saves.load(file)
    from scenes.launch import open_game

    open_game(game, resumed=file)


def demo(
    scenario: Annotated[
        str, typer.Argument(help="A scenario's or a tour's name or file.")
    ] = USUAL.usual_scenario,
    lang: Lang = None,
) -> None:
    """Give a guided tour of a scenario."""
    performance = tour_for(scenario)
    from scenes.launch import open_tour

    open_tour(performance)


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


def edit(
    scenario: Annotated[str | None, typer.Argument(help="The name or file of one to start from.")] = None,
    lang: Lang = None,
) -> None:
    """Make or change a scenario in the window."""
    from scenes.launch import open_editor

    open_editor(scenario)


for command in (
    play,
    open_,
    demo,
    log,
    render,
    list_,
    simulate,
    compare,
    review,
    balance,
    rules,
    sheet,
    report_,
    edit,
    roster,
    check,
):
    cli.command(command.__name__.rstrip("_"))(command)


def main() -> None:
    try:
        cli(prog_name="inchwise")
    except BadInput as fault:
        print(f"inchwise: {fault}", file=sys.stderr)
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    gc.freeze()
    gc.enable()
    main()
