"""What there is to play with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from engine.core.options import Option
from engine.files.content import Description, described
from engine.games.registry import KINDS
from engine.games.setups import kind_in
from engine.text.language import named


def contents() -> dict[str, list[Description]]:
    """Each has an `id`. A broken file is listed with its `error`, so that it hides none of the others."""
    forces = {kind.forces.key: described(kind.forces.format, kind.forces.describe) for kind in KINDS.values()}
    core = cache(lambda name: KINDS[name].core_options())
    return {"scenarios": described("scenario", partial(_scenario, core)), **forces}


def _scenario(core_options: Callable[[str], Sequence[Option]], path: Path) -> Description:
    kind = kind_in(path)
    found = kind.load_scenario(path)
    return {
        "name": found.name,
        "summary": named("scenario", found.summary or found.name),
        "options": [option.key for option in (*found.options, *core_options(kind.name))],
        "game": kind.name,
    }
