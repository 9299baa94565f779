"""Finding and reading what there is to play with: shipped, in the user's folder, or anywhere by path."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

import assets
from engine.core.errors import BadInput, pick
from engine.core.terms import term
from engine.core.terrain import Piece, Pieces
from engine.files.conform import conform
from engine.files.documents import FORMAT_NAMES, Contents, read_document
from engine.files.folders import user_folder
from engine.files.foreign import foreign
from engine.text.language import tr
from engine.text.locales import ENGLISH, language

T = TypeVar("T")

FOLDERS = {
    "scenario": "scenarios",
    "warband": "warbands",
    "band": "bands",
    "terrain": "terrain",
    "army": "armies",
    "book": "books",
    "abilities": "abilities",
    "edition": "editions",
    "campaign": "campaigns",
    "tour": "tours",
}


class TerrainBox(Struct):
    pieces: Pieces


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Name this file in any fault that names none."""
    try:
        yield
    except BadInput as fault:
        raise fault.in_file(path) from None


def toml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == ".toml")


def catalogue(kind: str, variant: str = "") -> dict[str, Path]:
    """The files of a kind by name. Shipped ones of a `variant`, and then the user's, replace namesakes."""
    shipped = assets.ROOT / FOLDERS[kind]
    folders = shipped, *[shipped / variant] * bool(variant), user_folder(FOLDERS[kind])
    found = {path.stem: path for folder in folders for path in toml_files(folder)}
    order = shipped / "order.txt"
    first = order.read_text(encoding="utf-8").split() if order.exists() else ()
    return {name: found[name] for name in first} | found


def locate(
    kind: str, name: str | Path, beside: Path | None = None, place: str = "", variant: str = ""
) -> Path:
    """The file that a name or a path stands for. A relative path is taken from the file `beside`."""
    known, text = catalogue(kind, variant), str(name)
    if isinstance(name, Path) or (text not in known and any(sign in text for sign in "/\\.")):
        return (beside.parent if beside else Path()) / name
    return known[pick(FORMAT_NAMES[kind], text, known, place)]


def _a(kind: str) -> str:
    return (
        f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}" if language() == ENGLISH else term(FORMAT_NAMES, kind)
    )


@contextmanager
def wanting(path: Path, kind: str) -> Iterator[None]:
    """Where a file fails for being something else altogether, say what it is and not where reading broke."""
    try:
        yield
    except BadInput:
        if not (found := foreign(path)) or (found.is_for_rosters and kind == "army"):
            raise
        if kind == "army":
            cause = tr(
                "this is {what}; an army file (.toml) or a roster (.ros, .rosz, .json) is wanted here",
                what=found.what,
            )
        else:
            cause = tr(
                "this is {what}; {wanted} file (.toml) is wanted here", what=found.what, wanted=_a(kind)
            )
        if found.is_for_rosters and kind == "warband":
            cause += ". " + tr("Rosters are read for Warhammer 40,000 only, in the scenario team-operations")
        raise BadInput(cause, file=str(path)) from None


def read_as(path: Path, kind: str) -> Contents:
    with wanting(path, kind):
        found, data = read_document(path)
    if found != kind:
        raise BadInput(
            tr("this is {found} file, and {wanted} is wanted here", found=_a(found), wanted=_a(kind)),
            place="format",
            file=str(path),
        )
    return data


def load_as(path: Path, kind: str, struct: type[T]) -> T:
    with blaming(path):
        return conform(read_as(path, kind), struct)


def load_terrain(name: str | Path, beside: Path | None = None) -> TerrainBox:
    return load_as(locate("terrain", name, beside, "terrain.box"), "terrain", TerrainBox)


def boxes() -> Iterator[tuple[str, tuple[Piece, ...]]]:
    """The boxes of terrain that can be read."""
    for name in catalogue("terrain"):
        with suppress(BadInput):
            yield name, load_terrain(name).pieces


Description = dict[str, Any]


def described(kind: str, describe: Callable[[Path], Description]) -> list[Description]:
    entries = []
    for name, path in catalogue(kind).items():
        try:
            entries.append({"id": name, **describe(path)})
        except BadInput as fault:
            entries.append({"id": name, "name": name, "error": str(fault)})
    return entries
