"""Rules that can be played, but hardly as their author means."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from engine.core.errors import folded
from engine.rules.book import Book, Entry
from engine.rules.checking import list_of
from engine.rules.ending import Ending
from engine.rules.rule import title_of
from engine.rules.when import Roll
from engine.rules.wording import Wording
from engine.rules.words.counts import Counter, Points
from engine.rules.words.keeping_count import Counting
from engine.rules.words.places import Pieces
from engine.text.language import tr


class Doubt(NamedTuple):
    """It is about the entry of this `name` in the file's list `key`."""

    text: str
    key: str
    name: str


class _Written(Protocol):
    @property
    def book(self) -> Book: ...
    @property
    def scores_in_play(self) -> bool: ...
    @property
    def terrain_kinds(self) -> set[str]: ...


def doubts(scenario: _Written) -> Iterator[Doubt]:
    for entry in scenario.book.entries:
        for cause in dict.fromkeys(_doubts_of(entry, scenario)):
            yield Doubt(
                tr("{name}: {problem}", name=title_of(entry), problem=cause), list_of(entry), entry.name
            )


def _doubts_of(entry: Entry, scenario: _Written) -> Iterator[str]:
    book = scenario.book
    if isinstance(entry, Ending):
        earlier = book.endings[: book.endings.index(entry)]
        if first := next((each for each in earlier if each.forestalls(entry)), None):
            yield tr("It never decides the game, as “{ending}” is tried before it.", ending=title_of(first))
    for word in entry.walk():
        yield from _lacking_terrain(word, scenario)
        if isinstance(word, Points) and not scenario.scores_in_play and any(book.words(Counting)):
            yield tr("It goes by points, but nothing gives any in play. A count of your own is not points.")
        if isinstance(word, Roll) and not (word.easier or word.sure or word.chance_in(1)):
            yield tr("It takes {roll}, which cannot be rolled.", roll=word)
        if isinstance(word, Counter):
            changes = (each for each in book.words(Counting) if folded(each.name) == folded(word.name))
            are_shared = {each.side == "any" for each in changes}
            if are_shared == {True} and word.side != "any":
                yield tr(
                    "It reads a side's count “{name}”, but only the whole game's is changed.", name=word.name
                )
            elif are_shared == {False} and word.side == "any":
                yield tr(
                    "It reads the whole game's count “{name}”, but only a side's is changed.", name=word.name
                )


def _lacking_terrain(word: Wording, scenario: _Written) -> Iterator[str]:
    """A place of the scenario's own is warned of once, and not in each rule that names it."""
    book = scenario.book
    named = (place for place in map(book.find_place, word.values("place")) if place not in book.places)
    for place in (word, *named):
        if isinstance(place, Pieces) and place.terrain and scenario.terrain_kinds.isdisjoint(place.terrain):
            kinds = place.shown("terrain", place.terrain)
            yield tr("The table has no terrain of this kind: {kinds}.", kinds=kinds)
