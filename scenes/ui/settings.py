"""What the window remembers between runs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.core.errors import BadInput
from engine.files.content import blaming
from engine.files.disk import MEGABYTE, read_text, write_atomically
from engine.files.documents import take_header
from engine.files.folders import user_folder
from scenes.ui.words import tr


class Settings(Struct, frozen=True):
    """`scale` is a share of the largest interface that fits the window. `pace` speeds up animations.

    `routine` is about casualties, pile-ins and the like. `display` is the one that a presenter fills.
    With no `language`, the system's is spoken.
    """

    format: Literal["settings"] = "settings"
    version: Literal[2] = 2
    scale: Annotated[float, Meta(ge=0.5, le=1)] = 1.0
    pace: Annotated[float, Meta(ge=0.25, le=10)] = 1.0
    routine: Literal["ask", "automatic"] = "ask"
    dice: Literal["engine", "real"] = "engine"
    palette: Literal["usual", "colour_blind"] = "usual"
    reduced_motion: bool = False
    sound: bool = True
    presenter: bool = False
    display: Annotated[int, Meta(ge=0, le=99)] = 0
    loop_when_idle: bool = False
    camera: Literal["follows", "still"] = "follows"
    names: Literal["few", "names", "numbers"] = "few"
    language: Literal["en", "pl", "de"] | None = None


def _path() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> Settings:
    if not _path().exists():
        return Settings()
    try:
        written = msgspec.json.decode(read_text(_path(), MEGABYTE), type=dict)
        with blaming(_path()):
            take_header({"format": "settings", "version": 1} | written)
        return msgspec.convert(written | {"version": 2}, Settings)  # version 1 only lacks some settings
    except (msgspec.MsgspecError, RecursionError) as fault:
        raise BadInput(tr("{fault}; the usual settings are used", fault=fault), file=str(_path())) from None


def save_settings(settings: Settings) -> None:
    write_atomically(_path(), msgspec.json.format(msgspec.json.encode(settings)))
