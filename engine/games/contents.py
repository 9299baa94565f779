"""What there is to play with."""

from __future__ import annotations

from pathlib import Path

from engine.files.content import Description, described
from engine.games.registry import KINDS
from engine.games.setups import kind_in, load_plan
from engine.text.language import named


def contents() -> dict[str, list[Description]]:
    """Each has an `id`. A broken file is listed with its `error`, so that it hides none of the others."""
    forces = {kind.forces.key: described(kind.forces.format, kind.forces.describe) for kind in KINDS.values()}
    return {"scenarios": described("scenario", _scenario), **forces}


def _scenario(path: Path) -> Description:
    kind, found = kind_in(path), load_plan(path)
    return {
        "name": found.name,
        "summary": named("scenario", found.summary or found.name),
        "options": [option.key for option in (*found.options, *kind.core_options())],
        "game": kind.name,
    }
