"""Printing from the window: a PDF goes into the user's folder, and opens in their viewer."""

from __future__ import annotations

import webbrowser
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from engine.files.folders import user_file
from engine.games.registry import AnyGame, AnySetup
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.style import GOOD
from scenes.ui.words import tr


def print_sheet(app: App, setup: AnySetup) -> None:
    from engine.printing.sheet import write_sheet

    warnings = write_sheet(setup, path := _path("sheets", setup))
    _show(app, path, warnings)


def print_report(app: App, game: AnyGame, names: Mapping[str, str] | None = None) -> None:
    from engine.printing.report import write_battle_report

    warnings = write_battle_report(game.setup, game.events, path := _path("reports", game.setup), names)
    _show(app, path, warnings)


def _path(folder: str, setup: AnySetup) -> Path:
    return user_file(
        folder, f"{setup.scenario.name[:40]} {datetime.now():%Y-%m-%d %H.%M.%S}", ".pdf", "print"
    )


def _show(app: App, path: Path, warnings: list[str]) -> None:
    webbrowser.open(path.absolute().as_uri())  # its answer does not tell whether a viewer opened
    app.tell(Hint(tr("The PDF is written"), (str(path), *warnings), GOOD))
