"""The flags and exit statuses that the commands share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from engine.bots.seats import DESCRIPTIONS, seat_named
from engine.core.errors import pick
from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.files.options import parse_settings
from engine.lab.varying import Wanted
from engine.text.language import later
from engine.text.locales import LANGUAGES, set_language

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
    list[str] | None,
    typer.Option(
        "--set", help="A rule option, or any value by its path. Repeat for more.", metavar="KEY=VALUE"
    ),
]

SEATS = f"{HUMAN}, {', '.join(DESCRIPTIONS)}, tactician:STYLE"
Scenario = Annotated[str, typer.Argument(help="A scenario's name or file.")]
Save = Annotated[Path, typer.Argument(help="A saved game.", readable=False)]
Force = Annotated[
    str | None,
    typer.Option(
        help="A warband's or an army's name or file; for allies, several with commas.", metavar="NAME_OR_FILE"
    ),
]
Charts = Annotated[
    list[Path] | None,
    typer.Option(help="A file whose charts replace the shipped ones.", metavar="FILE", readable=False),
]
Pdf = Annotated[
    Path | None, typer.Option(help="The file. Default: a new one here.", metavar="FILE.pdf", readable=False)
]


def wanted(
    scenario: str,
    seats: tuple[str, str],
    forces: tuple[str | None, str | None],
    settings: list[str] | None,
    charts: list[Path] | None,
) -> Wanted:
    return Wanted(
        scenario,
        {
            side: [seat_named(seat) for seat in text.split(",")]
            for side, text in zip(SIDES, seats, strict=True)
        },
        {side: _forces(text) for side, text in zip(SIDES, forces, strict=True)},
        parse_settings(settings or ()),
        charts or (),
    )


def _forces(text: str | None) -> list[str]:
    """A comma parts allies' forces, unless it is in the name of a file."""
    return (
        []
        if text is None
        else [text]
        if os.path.lexists(text)
        else [part.strip() for part in text.split(",")]
    )
