"""Task cards as data, and as they lie in a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.marks import Rule
from engine.core.state import SIDES, Side, opponent
from engine.core.units import Count, Name
from engine.geometry.caching import cached_property
from engine.rules.values import place_key
from engine.rules.when import Conditions
from engine.rules.who import Who
from engine.rules.words.places import BUILT_IN, any_terrain
from engine.text.language import named, tr


class TaskCard(Rule, frozen=True, dict=True):
    """It is completed when all of `if` hold for a side: at once, or only if they do at the `game_end`."""

    name: Name
    if_: Conditions = field(name="if")
    when: Literal["always", "game_end"] = "always"
    experience: Count = 0

    def __post_init__(self) -> None:
        if not self.if_:
            raise ValueError(tr("a card needs a condition"))

    def spoken(self) -> str:
        return named("task", self.name)

    @cached_property
    def who(self) -> Who | None:
        """The kind of model that it names, if any."""
        whos = (word for condition in self.if_ for word in condition.walk() if isinstance(word, Who))
        return next((Who(side="own", is_=who.is_, state="any") for who in whos if who.is_), None)

    @property
    def terrain(self) -> list[str]:
        """The kinds that it names."""
        names = (name for each in self.if_ for word in each.walk() for name in word.values("place"))
        places = (any_terrain(key) for key in map(place_key, names) if key not in BUILT_IN)
        return [kind for place in places if place for kind in place.terrain]

    @cached_property
    def stirred_by(self) -> Sequence[Who] | None:
        """See `Condition.stirred_by`."""
        each = [condition.stirred_by() for condition in self.if_] if self.when == "always" else []
        return None if None in each else [who for whos in each for who in whos or ()]


class Task(Struct, frozen=True, cache_hash=True):
    """A card in play. One with no `holder` lies in the common pool. A `passed` one came from the opponent."""

    card: str
    holder: Side | None = None
    secret: bool = False
    passed: bool = False
    done_by: tuple[Side, ...] = ()

    @property
    def open_to(self) -> tuple[Side, ...]:
        """The sides that may still complete it."""
        return () if self.done_by else (self.holder,) if self.holder else SIDES

    def seen_by(self, side: Side | None) -> Task:
        knows = side is not None and self.holder in (side, opponent(side) if self.passed else side)
        return self if knows or not self.secret else replace(self, card=SECRET)
