"""A scenario's places, rules, errands and endings, sorted once so that what does not apply costs nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from engine.core.errors import folded
from engine.core.marks import Mark
from engine.core.terms import rule_key
from engine.geometry.caching import cached_property
from engine.rules.aims import Aim
from engine.rules.ending import Ending
from engine.rules.now import Now
from engine.rules.rule import Rule, speaks_of_its_side
from engine.rules.values import place_key
from engine.rules.when import When
from engine.rules.who import Who
from engine.rules.word import Effect, Errand, Place, Word
from engine.rules.wording import Wording
from engine.rules.words.conditions import Won
from engine.rules.words.keeping_count import Score
from engine.rules.words.places import BUILT_IN, any_terrain

T = TypeVar("T")
MOST_RULES, MOST_PLACES = 100, 40
Places = Annotated[tuple[Place, ...], Meta(max_length=MOST_PLACES)]
Rules = Annotated[tuple[Rule, ...], Meta(max_length=MOST_RULES)]
Errands = Annotated[tuple[Errand, ...], Meta(max_length=20)]
Endings = Annotated[tuple[Ending, ...], Meta(max_length=20)]
Entry = Place | Rule | Errand | Ending
_LINKS = 3
"""How many rules may lie between something that a bot can do and its win."""


def _may_decide(rule: Rule) -> bool:
    """Whether an ending could read what it changes, and it can be played before the winner is known."""
    words = list(rule.walk())
    if any(isinstance(word, Won) or getattr(word, "side", "") in ("winner", "loser") for word in words):
        return False
    return any(isinstance(word, Effect) and word.MAY_DECIDE for word in words)


class Book:
    """It leaves out what is not `on`."""

    def __init__(self, places: Places, rules: Rules, errands: Errands, endings: Endings) -> None:
        self.places = places
        found = [place for place in places if not place.IS_LAID]
        own = {place_key(place.name) for place in found if speaks_of_its_side(place)}
        own |= {place_key(place.name) for place in found if speaks_of_its_side(place, own)}
        self.rules = [rule.among(own) if own else rule for rule in rules if rule.on]
        self.errands = [errand for errand in errands if errand.on]
        self.endings = [ending for ending in endings if ending.on]
        self.lasting = [rule for rule in self.rules if rule.is_lasting]
        self.rules_at: dict[str, list[Rule]] = {}
        self.endings_at: dict[str, list[Ending]] = {}
        for rule in self.rules:
            if not rule.is_lasting:
                self.rules_at.setdefault(rule.when.at, []).append(rule)
        for ending in self.endings:
            self.endings_at.setdefault(ending.when.at, []).append(ending)
        self.moments = {*self.rules_at, *self.endings_at}
        self._named: dict[str, Place] = {}
        self.kept: dict[object, Any] = {}
        """For what bots work out from the rules alone."""
        self._aims: dict[object, tuple[Aim, ...]] = {}

    @property
    def entries(self) -> list[Entry]:
        return [*self.places, *self.rules, *self.errands, *self.endings]

    def find_place(self, name: str) -> Place | None:
        if (found := self._named.get(name)) is None:
            key = place_key(name)
            own = (place for place in self.places if place_key(place.name) == key)
            if found := next(own, None) or BUILT_IN.get(key) or any_terrain(key):
                self._named[name] = found
        return found

    def place(self, name: str) -> Place:
        found = self._named.get(name) or self.find_place(name)
        assert found, name
        return found

    def entry(self, key: str) -> Entry | None:
        """By the name that an event or a refusal has for it."""
        return next((entry for entry in reversed(self.entries) if folded(entry.name) == folded(key)), None)

    def last_rules(self, *, decisive: bool) -> list[Rule]:
        """Those for the game's end that may decide who wins, or the rest."""
        return [rule for rule in self.rules_at.get("game_end", ()) if _may_decide(rule) == decisive]

    def mark_of(self, key: str) -> Mark | None:
        return entry.mark if (entry := self.entry(key)) else None

    def words(self, kind: type[T]) -> Iterator[T]:
        yield from (word for word in self._walked if isinstance(word, kind))

    @cached_property
    def _walked(self) -> tuple[object, ...]:
        return tuple(word for entry in self.entries for word in entry.walk())

    @cached_property
    def given(self) -> frozenset[str]:
        """All that its words can bring into a game."""
        return frozenset(what for word in self.words(Word) for what in word.gives())

    @cached_property
    def watched(self) -> list[Who] | None:
        """The models whose moves can end the game; None if it may be anybody's."""
        endings = self.endings_at.get("always", ())
        each = [condition.stirred_by() for ending in endings for condition in ending.if_]
        is_plain = None not in each and all(ending.when == When() for ending in endings)
        return [who for whos in each for who in whos or ()] if is_plain else None

    @cached_property
    def score_lines(self) -> list[str]:
        """The keys of the lines that its rules score on."""
        scores = ((e, word) for e in self.entries for word in e.walk() if isinstance(word, Score))
        return list(dict.fromkeys(word.key(rule_key(entry.name)) for entry, word in scores))

    def aims(self, now: Now) -> Sequence[Aim]:
        """What the side should play for: first what wins, then what leads to that or pays by itself."""
        if (found := self._aims.get(key := (now.side, now.state.ledger.attacker))) is None:
            aims = dict.fromkeys(aim for ending in self.endings for aim in ending.wanted(now))
            winning = list(aims)
            entries: list[Rule | Errand] = [*self.rules, *self.errands]
            for _ in range(_LINKS):
                wishes = list(aims)
                more = (a for e in entries for a in e.wanted(replace(now, rule=rule_key(e.name)), wishes))
                aims = dict.fromkeys([*winning, *more])
            found = self._aims[key] = tuple(aims)
        return found


def rulings(entries: Sequence[Wording]) -> list[str]:
    """What we decided about the words that these use, each once."""
    return list(dict.fromkeys(word.RULING for entry in entries for word in entry.walk() if word.RULING))
