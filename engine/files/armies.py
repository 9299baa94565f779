"""Armies: a list of units, with the types and weapons of its book put into it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import BadInput, folded
from engine.core.units import Name
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, locate, read_as
from engine.operations.armies import Army, ModelType, Weapon

USUAL_SIZE = 1200


class Book(Struct):
    faction: Name
    types: dict[str, ModelType]
    weapons: dict[str, Weapon] = {}
    alliance: Name | None = None
    edition: int = 8


def _named(data: dict[str, Any]) -> dict[str, Any]:
    """The file with its keys folded. A type or a weapon with no name of its own goes by its key."""
    found = {folded(key): value for key, value in data.items()}
    for table in ("types", "weapons"):
        if isinstance(entries := found.get(table), dict):
            found[table] = {
                folded(key): {"name": key, **entry}
                if isinstance(entry, dict) and "name" not in map(folded, entry)
                else entry
                for key, entry in entries.items()
            }
    return found


def read_book(path: Path) -> dict[str, Any]:
    with blaming(path):
        conform(data := _named(read_as(path, "book")), Book)
        return data


def locate_army(name: str | Path, points: int = 0) -> Path:
    """A name with no size, such as `orks`, stands for the army of the agreed size."""
    sized, known = f"{name}-{points or USUAL_SIZE}", [folded(entry) for entry in catalogue("army")]
    return locate("army", sized if folded(sized) in known and folded(str(name)) not in known else name)


def load_army(name: str | Path, points: int = 0) -> Army:
    """It keeps only the types and weapons that it uses."""
    path = locate_army(name, points)
    with blaming(path):
        data = _named(read_as(path, "army"))
        if (book := data.pop("book", None)) is not None:
            if not isinstance(book, str):
                raise BadInput("expected the name of a book or its file", place="book")
            base = read_book(locate("book", book, path, "book"))
            merged = {
                key: base.get(key, {}) | data[key]
                for key in ("types", "weapons")
                if isinstance(data.get(key), dict)
            }
            data = base | data | merged
        army = conform(data, Army)
    members = [member for unit in army.units for member in unit.models]
    types = {member.type: army.types[member.type] for member in members}
    used = {key for member in members for key in (*army.arms(member), *types[member.type].weapons)}
    return replace(
        army, types=types, weapons={key: weapon for key, weapon in army.weapons.items() if key in used}
    )
