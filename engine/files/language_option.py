"""`--lang`, which every command takes."""

from __future__ import annotations

from typing import Annotated

import typer

from engine.core.errors import pick
from engine.core.language import later
from engine.core.locales import LANGUAGES, set_language


def _speak(code: str | None) -> None:
    if code is not None:
        set_language(pick(later("language", "unknown"), code, LANGUAGES, "--lang"))


Lang = Annotated[
    str | None,
    typer.Option(
        help="The language. Default: the system's.",
        metavar="|".join(LANGUAGES),
        callback=_speak,
        is_eager=True,
    ),
]
