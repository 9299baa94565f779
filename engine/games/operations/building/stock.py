"""The books and armies that units, models and weapons are taken from."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

import assets
from engine.core.errors import BadInput, folded
from engine.files.content import catalogue
from engine.files.documents import read_document
from engine.games.operations.armies import Army, Member, ModelType, UnitSheet, Weapon
from engine.games.operations.building.revising import free_key, free_name
from engine.games.operations.files.armies import Book, load_army, read_book
from engine.games.operations.rosters.reading import is_roster
from engine.text.language import tr

Entry = TypeVar("Entry", ModelType, Weapon)


class Stock(NamedTuple):
    """A book is held as an army with a unit of one model for each of its types."""

    army: Army
    is_book: bool = False

    @property
    def title(self) -> str:
        return tr("{faction} (book)", faction=self.army.faction) if self.is_book else self.army.name


def _of_a_book(book: Book) -> Stock:
    units = list[UnitSheet]()
    for key, kind in book.types.items():
        units.append(UnitSheet(free_name(kind.name, (unit.name for unit in units)), (Member(key),)))
    army = Army(book.faction, book.faction, (), book.types, book.weapons, book.alliance, book.edition)
    return Stock(replace(army, units=tuple(units)), True)


def read_stock(path: Path, edition: int) -> Stock:
    """A book, an army or a roster."""
    is_book = not is_roster(path) and path.suffix.lower() == ".toml" and read_document(path)[0] == "book"
    stock = _of_a_book(read_book(path)) if is_book else Stock(load_army(path))
    if stock.army.edition != edition:
        cause = tr(
            "it is for edition {theirs}, and this army is for edition {ours}",
            theirs=stock.army.edition,
            ours=edition,
        )
        raise BadInput(cause, file=str(path))
    return stock


def stocks(edition: int) -> list[Stock]:
    """The books, then the user's armies, then the shipped ones. A file that cannot be read is passed over."""
    armies = sorted(catalogue("army").values(), key=lambda path: path.is_relative_to(assets.ROOT))
    found = []
    for path in (*catalogue("book").values(), *armies):
        with suppress(BadInput):
            found.append(read_stock(path, edition))
    return found


class Taking:
    """An army's tables of types and weapons, as they grow by what is taken from a stock."""

    def __init__(self, army: Army, stock: Stock) -> None:
        self.types, self.weapons = dict(army.types), dict(army.weapons)
        self._stock, self._is_allied = stock, stock.army.faction != army.faction

    def weapon(self, key: str) -> str:
        """Returns its key in the army, as `type` does."""
        return self._entered(self.weapons, key, self._stock.army.weapons[key])

    def type(self, key: str) -> str:
        kind = self._stock.army.types[key]
        return self._entered(self.types, key, replace(kind, weapons=tuple(map(self.weapon, kind.weapons))))

    def member(self, member: Member) -> Member:
        weapons = None if member.weapons is None else tuple(map(self.weapon, member.weapons))
        return replace(member, type=self.type(member.type), weapons=weapons)

    def _entered(self, table: dict[str, Entry], key: str, entry: Entry) -> str:
        """What the player has changed of a book's entry holds for later models too. Two armies' namesakes
        may have nothing in common, so they are kept apart."""
        if alike := next((known for known, each in table.items() if each == entry), None):
            return alike
        key = folded(f"{self._stock.army.faction} {key}") if self._is_allied else key
        if not (self._stock.is_book and key in table and table[key].name == entry.name):
            table[key := free_key(key, table)] = entry
        return key
