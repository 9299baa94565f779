"""The pictures that a player has chosen at the table, by the name of their force or the id of their scenario.

A game has no file to put them in: its force may be shipped, or a part of a save or of a tournament.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, read_text, write_atomically
from engine.files.folders import user_folder
from engine.files.pictures import FOLDER
from engine.text.language import tr


class Subject(NamedTuple):
    """A model or a mat. Its `keys` go from itself to all of its kind, and its file gives it the `own`
    picture."""

    owner: str
    keys: tuple[str, ...]
    own: str


class Choice(Struct):
    """It holds only `instead_of` these, so a file that is changed later has the last word. "" is none."""

    picture: str
    instead_of: list[str]


class Album(Struct):
    format: Literal["album"]
    version: Literal[1]
    choices: dict[str, dict[str, Choice]]

    def picture_of(self, subject: Subject) -> str:
        chosen = self.choices.get(subject.owner, {})
        for key in subject.keys:
            if key in chosen and subject.own in chosen[key].instead_of:
                return chosen[key].picture
        return subject.own


def mat_of(scenario: str, own: str) -> Subject:
    return Subject(scenario, ("mat",), own)


def _file() -> Path:
    return user_folder(FOLDER) / "album.json"


def read_album() -> Album:
    if not _file().exists():
        return empty_album()
    try:
        return msgspec.json.decode(read_text(_file(), 4 * MEGABYTE), type=Album)
    except (msgspec.MsgspecError, RecursionError):
        cause = tr("the list of pictures is damaged or from a newer Inchwise; remove it to begin a new one")
        raise BadInput(cause, file=str(_file())) from None


def empty_album() -> Album:
    return Album("album", 1, {})


def album_if_whole() -> Album:
    try:
        return read_album()
    except BadInput:
        return empty_album()


def choose(subjects: Iterable[Subject], breadth: int, picture: str) -> None:
    """For each one's key of that `breadth`. What was chosen more narrowly for them gives way."""
    album = read_album()
    for subject in subjects:
        chosen = album.choices.setdefault(subject.owner, {})
        for key in subject.keys[:breadth]:
            chosen.pop(key, None)
        before = chosen.get(key := subject.keys[breadth], Choice("", []))
        chosen[key] = Choice(picture, sorted({*before.instead_of, subject.own}))
    write_atomically(_file(), msgspec.json.format(msgspec.json.encode(album)))


def give_way(subjects: Iterable[Subject]) -> None:
    """These have just been given their `own` pictures, which no older choice may hide."""
    album = album_if_whole()
    hidden = [subject for subject in subjects if album.picture_of(subject) != subject.own]
    for own in {subject.own for subject in hidden}:
        choose((subject for subject in hidden if subject.own == own), 0, own)


def in_turn(photos: Sequence[str], number: int) -> str:
    """The photo of an entry's model, counted from 0."""
    return photos[number % len(photos)] if photos else ""


def shortest(photos: Sequence[str]) -> tuple[str, ...]:
    """One photo for each model, as an entry would name them."""
    return tuple(photos if len(set(photos)) > 1 else filter(None, photos[:1]))
