"""What a game does for a guided tour."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from textwrap import shorten
from typing import Any, NamedTuple

from engine.core.decisions import Action, Decision, Done
from engine.core.state import Side
from engine.core.terms import rule_key
from engine.files.tour_scripts import LONGEST_CAPTION, Step, Tour, Walk
from engine.geometry.areas import Area
from engine.geometry.shapes import Point
from engine.rules.book import Book
from engine.rules.now import Now
from engine.rules.readings import markings, sentence_of
from engine.rules.rule import Rule, title_of
from engine.rules.when import SET_UP
from engine.rules.word import Errand
from engine.text.tour_words import later


class Spot(NamedTuple):
    """An outline, or with one point a circle."""

    points: tuple[Point, ...]
    radius: float = 0.0


_MOST_RULES = 6


class Guide(ABC):
    """A `scenario` or a `state` is the game's own."""

    options_of_version_one: tuple[str, ...] = ()
    """What keeps a tour of release 1.0 on the rules that it was written for."""

    @abstractmethod
    def basic_steps(self, scenario: Any) -> Iterator[Step]:
        """What to show between deployment and the end, where nobody has written a tour."""

    @abstractmethod
    def landmarks(self, state: Any) -> dict[str, list[Spot]]: ...

    @abstractmethod
    def zones(self, state: Any) -> dict[Side, Area]:
        """Those that the sides have so far."""

    def groups(self, state: Any) -> dict[str, list[str]]:
        """The models that other names than a model's or a side's stand for."""
        return {}

    @abstractmethod
    def walkers(self, state: Any) -> Collection[str]: ...

    @abstractmethod
    def walks(self, state: Any, walk: Walk) -> Iterator[Action]: ...

    def passes(self, decision: Decision) -> Iterable[Action]:
        """The ways to do nothing."""
        return (Done(),)

    def as_written(self, tour: Tour, decision: Decision) -> Iterable[Action]:
        """Answers in set-up that the tour gives itself."""
        return ()

    def on_stage(self, state: Any, action: Action, staged: Collection[str]) -> Iterable[Action]:
        """In place of a bot's action in set-up, if that would keep `staged` models off the table."""
        return ()

    def holds(self, state: Any) -> bool:
        """Whether what a step `holds` is so."""
        return False


def first_time(title: str, caption: str, show: str, **event: Any) -> Step:
    """Left out if the bots' game never comes to it."""
    return Step(title, caption, show=(show,), until=event, bots=True, quick=True, optional=True)


def rule_steps(book: Book) -> Iterator[Step]:
    """Each errand and each rule of the battle itself, and then the first of them to come up."""
    rules = [rule for rule in book.rules if rule.when.at not in (*SET_UP, "game_end")]
    entries: list[Rule | Errand] = [*rules, *book.errands]
    for entry in entries[:_MOST_RULES]:
        caption = shorten(sentence_of(entry), LONGEST_CAPTION, placeholder="…")
        yield Step(title_of(entry), caption, show=("places",))
    entries = [*book.errands, *(rule for rule in rules if not rule.is_lasting)]
    for entry in entries[:1]:
        caption = later("The bots play on until it comes up.")
        yield first_time(title_of(entry), caption, "places", type="rule_played", rule=rule_key(entry.name))


def places_in(book: Book, now: Now) -> list[Spot]:
    return [Spot(tuple(ground.outline)) for marking in markings(book, now) for ground in marking.grounds]
