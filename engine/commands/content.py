"""The commands that show and check what there is to play with."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from engine.bots.seats import DESCRIPTIONS, LEVELS, STYLES
from engine.commands.flags import AsJson, Charts, Force, Lang, Pdf, Scenario, Settings, wanted
from engine.commands.terminal import print_lines, text_width, warn
from engine.core.errors import folded
from engine.core.options import value_text
from engine.core.players import HUMAN
from engine.core.rulebook import plain_text
from engine.core.state import SIDES
from engine.files.folders import new_file
from engine.games.checking import check_file as check_file
from engine.games.contents import contents
from engine.games.registry import KINDS, USUAL, kind_of
from engine.games.setups import paths_of, rulebook_of
from engine.text.language import tr
from engine.tours.finding import check_tour, is_tour


def list_(as_json: AsJson = False, lang: Lang = None) -> None:
    """List the scenarios, forces, bots and styles."""
    found = contents() | {"bots": [{"id": name, "summary": tr(text)} for name, text in DESCRIPTIONS.items()]}
    found["styles"] = [{"id": name, "summary": tr(text)} for name, text in STYLES.items()]
    if as_json:
        print(json.dumps(found))
        return
    for bot in found["bots"]:
        bot["summary"] = f"{tr(LEVELS[bot['id']])}: {bot['summary']}"
    headings = {
        "scenarios": tr("Scenarios"),
        "bots": tr("Bots"),
        "styles": tr("Styles, for a seat such as tactician:rush"),
    }
    headings |= {kind.forces.key: tr(kind.forces.heading) for kind in KINDS.values()}
    for heading, entries in found.items():
        width = max(len(entry["id"]) for entry in entries)
        print_lines(
            [headings[heading], *(f"  {e['id']:{width}}  {e.get('error') or e['summary']}" for e in entries)]
        )


def rules(
    scenario: Scenario = USUAL.usual_scenario,
    settings: Settings = None,
    charts: Charts = None,
    paths: Annotated[bool, typer.Option("--paths", help="List every value that --set can change.")] = False,
    red_force: Force = None,
    blue_force: Force = None,
    lang: Lang = None,
) -> None:
    """Print the rules as played, with their marks and options."""
    game = wanted(scenario, (HUMAN, HUMAN), (red_force, blue_force), settings, charts)
    if paths:
        print_lines(f"{path} = {value_text(value)}" for path, value in paths_of(game.setup()).items())
        return
    if red_force or blue_force or any(folded(key).startswith(SIDES) for key in game.options):
        setup = game.setup()
        chapters = kind_of(setup.scenario).rulebook(setup.scenario, setup.charts)
    else:  # the usual forces need not fit the scenario
        chapters = rulebook_of(scenario, game.options, game.charts)
    print_lines(plain_text(chapters, text_width()))


def sheet(
    scenario: Scenario = USUAL.usual_scenario,
    out: Pdf = None,
    settings: Settings = None,
    charts: Charts = None,
    red_force: Force = None,
    blue_force: Force = None,
    lang: Lang = None,
) -> None:
    """Write a sheet to print: the map, the rules, a score sheet and cards."""
    from engine.printing.sheet import write_sheet

    setup = wanted(scenario, (HUMAN, HUMAN), (red_force, blue_force), settings, charts).setup()
    warn(write_sheet(setup, path := out or new_file(Path(scenario).stem, ".pdf")))
    if not out:
        print(path)


def check(
    file: Annotated[Path, typer.Argument(help="Any Inchwise file.", readable=False)], lang: Lang = None
) -> None:
    """Validate a scenario, force, chart or save."""
    what, *warnings = check_tour(file) if is_tour(file) else check_file(file)
    print_lines(
        [
            tr("{file} is fine: {what}.", file=file, what=what),
            *(tr("Warning: {warning}", warning=warning) for warning in warnings),
        ]
    )
