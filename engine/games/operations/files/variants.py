"""An army or the core rules, as the lab has changed them, in the shape of their files."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.files.folders import user_folder
from engine.files.writing import plain
from engine.games.kind import ChartsFile, Variants
from engine.games.operations.armies import Army
from engine.games.operations.setup import Setup
from engine.rules.writing import in_full
from engine.text.language import tr


def _army(setup: Setup, army: Army, source: str | None) -> dict[str, Any]:
    return {"name": army.name, "edition": army.edition, **plain(replace(army, proposed=False))}


def _edition(setup: Setup) -> ChartsFile:
    edition = setup.scenario.edition

    def how_to_play(file: Path) -> str:
        return tr(
            "The changed core rules are in {file}. To play every new game by them, move it to {place}.",
            file=file,
            place=user_folder("editions") / f"{edition}.toml",
        )

    return ChartsFile("edition", {"edition": edition} | in_full(setup.charts), how_to_play)


VARIANTS = Variants(_army, _edition)
