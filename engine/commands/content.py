"""The commands that show and check what there is to play with."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from engine.bots.seats import DESCRIPTIONS
from engine.commands.flags import AsJson, Charts, Force, Lang, Pdf, Scenario, Settings, wanted
from engine.commands.terminal import print_lines, text_width, warn
from engine.core.players import HUMAN
from engine.core.rulebook import plain_text
from engine.files.folders import new_file
from engine.files.options import parse_settings
from engine.games.checking import check_file as check_file
from engine.games.contents import contents
from engine.games.registry import KINDS, USUAL
from engine.games.setups import rulebook_of
from engine.text.language import tr
from engine.tours.finding import check_tour, is_tour


def list_(as_json: AsJson = False, lang: Lang = None) -> None:
    """List the scenarios, forces and bots."""
    found = contents() | {"bots": [{"id": name, "summary": tr(text)} for name, text in DESCRIPTIONS.items()]}
    if as_json:
        print(json.dumps(found))
        return
    headings = {"scenarios": tr("Scenarios"), "bots": tr("Bots")}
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
    lang: Lang = None,
) -> None:
    """Print the rules as played, with their marks and options."""
    chapters = rulebook_of(scenario, parse_settings(settings or ()), charts or ())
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
