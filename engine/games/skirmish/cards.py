"""Task cards as data, and as they lie in a game."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.decisions import SECRET
from engine.core.marks import Rule
from engine.core.state import SIDES, Side, opponent
from engine.core.units import Count, Inches, Key, Name
from engine.games.skirmish.forces import Fighter
from engine.text.language import named, tr

Who = Literal["leader", "hero", "wizard", "priest", "standard", "musician", "large"]
Deed = Literal[
    "put_out", "reach", "control", "duel", "win_walking", "win_unshot", "win_early", "first_blood", "unbroken"
]


class TaskCard(Rule, frozen=True):
    """`who` are the enemies to put out, or one's own models that must reach the enemy's zone or stay
    unbroken. `control` counts terrain of `kinds` from `within`; `win_early` is by the end of `round`."""

    name: Name
    deed: Deed
    who: tuple[Who, ...] = ()
    kinds: tuple[Key, ...] = ()
    within: Inches = 0
    round: Count = 0
    experience: Count = 0

    def __post_init__(self) -> None:
        needs = dict.fromkeys(("put_out", "reach", "unbroken"), ("who", bool(self.who)))
        needs |= {"control": ("kinds", bool(self.kinds)), "win_early": ("round", bool(self.round))}
        key, is_given = needs.get(self.deed, ("", True))
        if not is_given:
            raise ValueError(tr("a {deed} card needs {key}", deed=self.deed, key=key))

    def spoken(self) -> str:
        return named("task", self.name)

    def names(self, fighter: Fighter) -> bool:
        """Whether the fighter is one of `who`."""
        words = fighter.rank, fighter.role, *fighter.traits, fighter.is_hero and "hero"
        return any(who in words for who in self.who)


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
