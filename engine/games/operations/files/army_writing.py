"""Writing an army and its teams to the user's folder, as a file that a person can read and edit."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.content import blaming, catalogue
from engine.files.disk import MEGABYTE
from engine.files.documents import LARGEST_FILE
from engine.files.outputs import toml_format, write_output
from engine.files.picture_names import brought_home
from engine.files.pictures import PHOTO_PIXELS
from engine.files.writing import keep_comments, own_file, plain, toml_document, unsaved_name
from engine.games.operations.armies import Army
from engine.games.operations.files.armies import Book, army_from, read_book
from engine.games.operations.photos import with_photos
from engine.text.language import tr


def army_path(name: str) -> Path:
    """Where an army of this name goes: over the user's own namesake, and never in front of a shipped one."""
    return own_file("army", "armies", name)


def save_army(army: Army, path: Path | None = None, *, overwrite: bool = False) -> Path:
    """By default it goes by its name into the user's folder. Its teams need not be legal yet."""
    path = path or army_path(army.name)
    with blaming(path):
        if path.exists() and not overwrite:
            raise BadInput(tr("there is a file of this name already; choose another name, or replace it"))
        at_home = cache(partial(brought_home, army.name, pixels=PHOTO_PIXELS))
        army = with_photos(army, lambda subject: at_home(subject.own))
        data = toml_document("army", _written(replace(army, proposed=False), path)).encode(errors="replace")
        if len(data) > LARGEST_FILE:
            raise BadInput(
                tr(
                    "the army is larger than the limit of {largest_file} MB",
                    largest_file=LARGEST_FILE // MEGABYTE,
                )
            )
    keep_comments(path, "army")
    write_output(path, toml_format("army"), data)
    return path


def keep_unsaved(army: Army) -> Path:
    """Work that would be lost goes into a new file, under a name that says so."""
    return save_army(replace(army, name=unsaved_name(army.name, army_path)))


def _written(army: Army, path: Path) -> dict[str, Any]:
    """By reference to its books where that reads back the same, and otherwise in full."""
    whole: dict[str, Any] = {"name": army.name, "edition": army.edition} | plain(army)
    expected, books = army_from(whole, path), _books_for(army)
    short = {"name": army.name, "book": next(iter(books)) if len(books) == 1 else [*books]} | whole
    for table in ("types", "weapons"):
        given = {
            key: entry for book in reversed(books.values()) for key, entry in getattr(book, table).items()
        }
        own = {key: plain(entry) for key, entry in getattr(army, table).items() if given.get(key) != entry}
        short[table] = own
    from_book = ("faction", "alliance") if books else ()
    short = {key: value for key, value in short.items() if value and key not in from_book}
    with suppress(BadInput):
        if army_from(short, path) == expected:
            return short
    return whole


def _books_for(army: Army) -> dict[str, Book]:
    """One for each of its factions that has one, its own first."""
    found = dict[str, tuple[str, Book]]()
    for name, path in catalogue("book").items():
        with suppress(BadInput):
            if (book := read_book(path)).edition == army.edition:
                found.setdefault(book.faction, (name, book))
    factions = (army.faction, *map(army.faction_of, army.units))
    return dict(found[faction] for faction in factions if faction in found)
