"""What a draft's sentences can be filled in with: the game's words, and the names that the draft has."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, get_args

from msgspec import inspect
from msgspec.structs import replace

from engine.drafts.draft import Data, Worksheet, changed, plain
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout
from engine.editing.entries import free_name, names_of
from engine.editing.structure import names_in, word_from
from engine.files.conform import conform
from engine.rules.now import Eyes
from engine.rules.values import PLACE_WORDS, SIDE_WORDS, Characteristic, place_key
from engine.rules.vocabulary import words_of
from engine.rules.when import MOMENTS, When
from engine.rules.word import Word
from engine.rules.wording import Wording
from engine.text.language import later, tr

MADE_UP = {"counter": later("Tally"), "tag": later("Chosen"), "line": later("Objective")}
"""The kinds of name that an author makes up, each with one to begin with."""


class Lexicon:
    """`kind` is the struct that the draft stands for. Words that are in no scenario have no `layout`."""

    def __init__(
        self, draft: Worksheet, kind: type, eyes: Eyes[Any, Any], offers: Offers, layout: Layout | None = None
    ) -> None:
        self._draft, self._kind, self._eyes, self._offers = draft, kind, eyes, offers
        self._layout, self._terrain, self.game = layout, [*layout.chart.kinds] if layout else [], eyes.game

    def words(self, family: type[Word]) -> list[type[Word]]:
        """Outside a scenario, nothing could give a word what it needs."""
        words = words_of(family, self.game).values()
        examples = ((word, word_from(self.example(word), word)) for word in words)
        return [
            word for word, each in examples if self.allows(each) and (self._layout or not self._lacks(each))
        ]

    def allows(self, word: Wording, **values: object) -> bool:
        """Whether the draft's edition has a place for the word with these values, or a moment for them."""
        if isinstance(word, When):
            return values.keys().isdisjoint(replace(word, **values).strays())
        return not isinstance(word, Word) or word.suits(self._draft.data.get("edition", 0), **values)

    def values(self, kind: inspect.LiteralType) -> list[Any]:
        """Those that this game has, in the order in which players know them."""
        eyes = self._eyes
        lists: list[tuple[Collection[str], Collection[str]]] = [
            (MOMENTS, eyes.moments),
            (get_args(Characteristic), eyes.characteristics),
            (SIDE_WORDS, SIDE_WORDS),
        ]
        for every, ours in lists:
            if set(kind.values) == set(every):
                return [value for value in every if value in ours]
        return [*kind.values]

    def _used(self, offers: str) -> list[str]:
        found = names_in(self._draft.data, self._kind)
        return [*dict.fromkeys(name for _, blank, name in found if blank.offers == offers)]

    def names(self, offers: str) -> list[str]:
        """For a blank that `offers` this kind of name. The draft's own come first."""
        draft = self._draft
        match offers:
            case "place":
                common = ("the centre" if key == "centre" else key.replace("_", " ") for key in PLACE_WORDS)
                kinds = (f"any {kind.replace('_', ' ')}" for kind in self._terrain)
                return [*names_of(draft, "places"), *common, *kinds]
            case "model":
                return names_of(draft, "models")
            case "keyword":
                own = (*self._used("tag"), *(key for _, key in self.suggestions("keyword")))
                return [*names_of(draft, "models"), *own, *self._eyes.keywords, "this", "other"]
            case "terrain":
                return [*self._terrain]
            case "ability":
                return [key for _, key in self._offers.get("ability", ())]
            case "phase":
                return [*self._eyes.phases]
        used = self._used(offers)
        return [*used, free_name(tr(MADE_UP.get(offers, MADE_UP["tag"])), used)]

    def suggestions(self, key: str) -> Sequence[tuple[str, str]]:
        """For a blank that takes any text, so that it need not be typed."""
        return self._offers.get(key, ())

    def example(self, word: type[Word]) -> Data:
        """A new word, which names what the draft has in place of what its example does."""
        data = plain(conform(word.EXAMPLE, word))
        for place, blank, name in names_in(data, word):
            if blank.offers in ("place", "model"):
                known = self.names(blank.offers)
                if place_key(name) not in map(place_key, known):
                    tries = (changed(data, {place: other}) for other in known or [""])
                    data = min(tries, key=lambda each: self._lacks(word_from(each, word)))
        return dict(data)

    def _lacks(self, word: Wording) -> int:
        """How much it needs that the draft does not give."""
        needs = (need for each in word.walk() if isinstance(each, Word) for need in each.needs())
        given = self._layout.book.given if self._layout else ()
        return sum(need not in given for need in needs)
