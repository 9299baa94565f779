"""Armies: a list of units, with the types and weapons of its book put into it."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.core.errors import BadInput, folded, pick, unknown
from engine.core.units import Name
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, locate, read_as, wanting
from engine.files.documents import Contents
from engine.files.picture_names import note_beside
from engine.games.operations.armies import Army, Edition, ModelType, UnitSheet, Weapon
from engine.games.operations.files.abilities import fill_in_names
from engine.games.operations.files.old_abilities import update_army
from engine.games.operations.playable import check_abilities
from engine.games.operations.rosters.importing import import_roster
from engine.games.operations.rosters.reading import is_roster
from engine.text.language import later, tr, trn

USUAL_SIZE = 1200


class Book(Struct):
    faction: Name
    types: dict[str, ModelType]
    weapons: dict[str, Weapon] = {}
    alliance: Name | None = None
    edition: Edition = 8


_OLD_TYPES: dict[tuple[str, int], dict[str, dict[str, int]]] = {
    ("Orks", 7): {"boss_nob": {"points": 16}, "weirdboy": {"points": 70, "mastery": 2}},
    ("Space Marines", 7): {"librarian": {"points": 90, "mastery": 2}},
}


class _Edition(Struct):
    edition: Edition


class _Sources(Struct):
    book: Annotated[tuple[str, ...], Meta(max_length=10)]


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


def _updated(data: Contents) -> Contents:
    if data.version == 1:
        update_army(data)
    return data


def _edition_of(data: dict[str, Any]) -> int:
    return conform({"edition": data.get("edition", 8)}, _Edition).edition


def _as_priced_before(book: Book) -> Book:
    """An army of version 1 keeps its points, so that its teams stay legal."""
    old = _OLD_TYPES.get((book.faction, book.edition), {})
    return replace(book, types={key: replace(kind, **old.get(key, {})) for key, kind in book.types.items()})


def read_book(path: Path) -> Book:
    with blaming(path):
        data = _named(_updated(read_as(path, "book")))
        fill_in_names(data, _edition_of(data))
        book = conform(data, Book)
        for key, kind in book.types.items():
            for weapon in kind.weapons:
                pick(later("weapon", "unknown"), weapon, book.weapons, f"types.{key}.weapons")
        return book


def sized_armies() -> dict[str, dict[int, str]]:
    """The armies that come in sizes: `orks-1200` and `orks-2000` are the sizes of `orks`."""
    families: dict[str, dict[int, str]] = {}
    for name in catalogue("army"):
        if found := re.fullmatch(r"(.+)-([0-9]{1,6})", name):
            families.setdefault(found[1], {})[int(found[2])] = name
    return families


def plain_name(name: str) -> str:
    """Without its edition: `orks-7th-1200` is the 7th edition form of `orks-1200`."""
    return re.sub(r"-[0-9]th(?=-|$)", "", name)


def _in_edition(name: str, known: Iterable[str], edition: int) -> str | None:
    """The known name that is this one's form for the edition, or else the name itself."""
    names = list(known)
    forms = (n for n in names if f"-{edition}th" in n and folded(plain_name(n)) == folded(name))
    return next(forms, None) or next((n for n in names if folded(n) == folded(name)), None)


def locate_army(name: str | Path, points: int = 0, edition: int = 8) -> Path:
    """A name with no size, such as `orks`, stands for the largest such army within the agreed size."""
    if isinstance(name, str):
        if exact := _in_edition(name, catalogue("army"), edition):
            return locate("army", exact)
        if family := _in_edition(name, families := sized_armies(), edition):
            sizes = families[family]
            fitting = (size for size in sizes if size <= (points or USUAL_SIZE))
            return locate("army", sizes[max(fitting, default=min(sizes))])
    return locate("army", name)


def nearest_army(name: str, points: int, edition: int = 8) -> str:
    """The size of an army such as `orks` that is the best match for so many points. Any other name stays."""
    if family := _in_edition(name, families := sized_armies(), edition):
        sizes = families[family]
        return sizes[min(sizes, key=lambda size: (abs(size - points), size))]
    return name


def load_army(name: str | Path, points: int = 0, edition: int = 8) -> Army:
    path = locate_army(name, points, edition)
    if is_roster(path):
        with wanting(path, "army"):
            return import_roster(path).army
    with blaming(path):
        written = read_as(path, "army")
        army = army_from(_updated(written), path, is_old=written.version == 1)
    note_beside(path, army.name, army.photos)
    return army


def army_from(written: dict[str, Any], path: Path, *, is_old: bool = False) -> Army:
    """What a file at this path holds below its header. It keeps only the types and weapons that it uses."""
    data = _named(written)
    if "proposed" in data:
        raise unknown(later("key", "unknown"), "proposed", ())
    names = conform({"book": data.pop("book", ())}, _Sources).book
    books = [read_book(locate("book", name, path, "book")) for name in names]
    fill_in_names(data, books[0].edition if books else _edition_of(data))
    if books:
        data = _with_books(data, [*map(_as_priced_before, books)] if is_old else books)
    army = conform(data, Army)
    check_abilities(army)
    members = [member for unit in army.units for member in unit.models]
    types = {member.type: army.types[member.type] for member in members}
    used = {key for member in members for key in (*army.arms(member), *types[member.type].weapons)}
    return replace(
        army,
        units=tuple(_with_race(unit, books) for unit in army.units),
        types=types,
        weapons={key: weapon for key, weapon in army.weapons.items() if key in used},
    )


def _with_books(data: dict[str, Any], books: Sequence[Book]) -> dict[str, Any]:
    """The army's own entries come before the first book's, and those before the next book's."""
    tables = [asdict(book) for book in books]
    first = tables[0]
    if len({book.edition for book in books}) > 1:
        raise BadInput(tr("the books are of different editions"), place="book")
    if str(data.get("edition", first["edition"])) != str(first["edition"]):
        raise BadInput(tr("the book is for edition {first}", first=first["edition"]), place="edition")
    merged = {
        key: dict(ChainMap(own, *(table[key] for table in tables)))
        for key in ("types", "weapons")
        if isinstance(own := data.get(key, {}), dict)
    }
    return {**first, **data, **merged}


def _with_race(unit: UnitSheet, books: Sequence[Book]) -> UnitSheet:
    """A unit from an allied book is of that book's race."""
    book = next((book for book in books if unit.models[0].type in book.types), None)
    if unit.faction or book is None or book is books[0]:
        return unit
    return replace(unit, faction=book.faction, alliance=unit.alliance or book.alliance)


def describe(path: Path) -> dict[str, object]:
    found = load_army(path)
    models = sum(unit.size for unit in found.units)
    teams = trn("{n} team", "{n} teams", len(found.teams)) if found.teams else tr("no teams yet")
    summary = trn(
        "{name}: {n} model, {total} points, {teams}",
        "{name}: {n} models, {total} points, {teams}",
        models,
        name=found.name,
        total=found.total,
        teams=teams,
    )
    return {
        "name": found.name,
        "summary": summary,
        "models": models,
        "cost": found.total,
        "edition": found.edition,
    }
