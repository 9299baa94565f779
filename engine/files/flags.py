"""The flags and exit statuses that the commands share."""

from __future__ import annotations

from typing import Annotated

import typer

from engine.core.errors import pick
from engine.core.language import later
from engine.core.locales import LANGUAGES, set_language

BAD_INPUT, INTERRUPTED = 2, 130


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
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="A rule option. Repeat for more.", metavar="KEY=VALUE")
]
