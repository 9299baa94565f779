"""`inchwise roster`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from engine.commands.flags import AsJson, Lang
from engine.commands.terminal import print_lines
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from engine.games.operations.files.setups import DEFAULT_OPERATION, load_operation
from engine.games.operations.rosters import report
from engine.games.operations.rosters.importing import import_roster
from engine.games.operations.rosters.reading import is_roster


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
