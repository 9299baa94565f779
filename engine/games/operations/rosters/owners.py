"""Which of a unit's models an ability belongs to, going by whom its text names."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from engine.games.operations.rosters.abilities import Reading
from engine.games.operations.rosters.squads import Figures, Squad
from engine.games.operations.rosters.tree import Selection
from engine.games.operations.rosters.values import core, words

_MISTYPED = 0.88


def _covers(known: Collection[str], said: Sequence[str]) -> bool:
    return all(word in known or get_close_matches(word, known, 1, _MISTYPED) for word in said)


class Owners:
    """`keywords` are those of each sort of model, and `common` the words that stand for the whole army."""

    def __init__(
        self, squad: Squad, keywords: Mapping[Figures, Sequence[str]], common: Collection[str]
    ) -> None:
        self._squad = squad
        self._names = {
            figures: [figures.selection.name, *([figures.sheet.name] if figures.sheet else [])]
            for figures in squad.figures
        }
        self._tags = {figures: set(map(words, own)) for figures, own in keywords.items()}
        self._keywords = {
            figures: {word for name in (squad.selection.name, *own, *common) for word in words(name)}
            for figures, own in keywords.items()
        }

    def of(self, reading: Reading, holder: Figures | None, listed_on: Selection) -> list[Figures]:
        """Empty if it is for somebody else. With no `holder` it is listed for the whole unit."""
        everybody, is_units = self._squad.figures, listed_on is self._squad.selection
        found = [holder] if holder else everybody
        if reading.names:
            named = [f for said in reading.names for f in self._called(said, reading.ability.text)]
            # What came with a model's own gear is not also its namesakes'.
            found = [holder] if holder in named and holder and not is_units else list(dict.fromkeys(named))
        elif is_units and not reading.ability.range and "unit" in words(reading.ability.text):
            found = everybody
        if reading.gear and not holder:
            equipped = [f for f in found if any(_covers(words(each.name), reading.gear) for each in f.gear)]
            size = sum(figures.count for figures in everybody)
            shared = (each for each in self._squad.shared[1:] if _covers(words(each.name), reading.gear))
            return equipped or found * (size == 1 or any(each.number >= size for each in shared))
        return found

    def _called(self, said: Sequence[str], text: str) -> list[Figures]:
        """By their own name if any are, and else by the unit's or by a keyword."""
        own = {f: {word for name in names for word in words(name)} for f, names in self._names.items()}
        exact = [f for f, names in self._names.items() if tuple(said) in map(core, names)]
        if exact and "has" in text.lower().split() and "model" not in words(text):
            return exact
        tagged = [f for f in own if tuple(said) in self._tags[f]]
        if not exact and 0 < len(tagged) < len(own):
            return tagged
        able = [f for f in own if _covers(own[f] | self._keywords[f], said)]
        if tuple(said) == core(self._squad.selection.name) and not exact:
            return able
        named = [f for f in able if _covers(own[f], said)] or [f for f in able if own[f].intersection(said)]
        # A character's text may give it a title that its entry lacks.
        titled = [f for f in own if f.count == 1 and set(core(f.selection.name)) <= set(said)]
        return named or able or titled * ("has" in text.lower().split() and len(own) == 1)
