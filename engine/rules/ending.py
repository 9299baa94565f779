"""An ending: when, if what, and who wins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.marks import Mark
from engine.core.state import SIDES, Side
from engine.core.terms import rule_key
from engine.core.units import Name
from engine.geometry.caching import cached_property
from engine.rules.aims import WIN, Aim
from engine.rules.now import Now
from engine.rules.rule import speaks_of_its_side
from engine.rules.values import SIDE_WORDS
from engine.rules.when import OF_A_MODEL, OF_A_SIDE, Conditions, When
from engine.rules.word import said_together
from engine.rules.wording import Wording
from engine.text.language import later, tr, trc
from engine.text.words import sentence_case

_COUNTS_WHEN: dict[str, Literal["now", "end", "rout"]] = {"rout": "rout", "last_round": "end"}


class Ending(Wording, Struct, frozen=True, dict=True):
    """It is tried for each side that could win by it, as the “own” side. If it holds for both, both lose.
    At the moment of a model, with nothing else to tell the sides apart, “own” is that model's side."""

    name: Name
    mark: Mark = "R"
    on: bool = True
    when: When = When()
    if_: Conditions = field(default=(), name="if")
    winner: Literal["own", "enemy", "attacker", "defender", "red", "blue", "nobody", "draw"] = "own"

    UNSAID = (*Wording.UNSAID, "when", "if_")
    SAYS = later("{winner} wins")
    NAMES = {"winner": SIDE_WORDS | {"nobody": later("nobody", "side"), "draw": later("neither", "side")}}

    @cached_property
    def key(self) -> str:
        return rule_key(self.name)

    @property
    def has_a_winner(self) -> bool:
        return self.winner not in ("nobody", "draw")

    @cached_property
    def _goes_by_its_moment(self) -> bool:
        """Whether the moment says who is “own”, as when an enemy leader falls."""
        when = self.when
        if when.at not in OF_A_SIDE:
            return False
        if self.winner not in ("own", "enemy"):
            return not {when.side, when.who.side}.isdisjoint(("own", "enemy"))
        is_open = when.at in OF_A_MODEL and not any(map(speaks_of_its_side, self.if_))
        return is_open or speaks_of_its_side(when)

    def sides(self, now: Now) -> Sequence[Side]:
        """Those that it is tried for."""
        if self.winner in ("own", "enemy", "nobody", "draw"):
            return SIDES
        return now.players(self.winner)

    def forestalls(self, other: Ending) -> bool:
        """Whether it has ended the game whenever a later one would."""
        is_for_its_sides = self.winner in ("own", "enemy", "nobody", "draw", other.winner)
        return is_for_its_sides and self.when == other.when and all(each in other.if_ for each in self.if_)

    def is_met(self, now: Now) -> bool:
        for condition in self.if_:  # noqa: SIM110 (a generator would cost twice as much)
            if not condition.holds(now):
                return False
        return True

    def verdict(self, now: Now, only: Side | None = None) -> tuple[Side | None, str] | None:
        """The winner and the reason, if it ends the game now. With `only`, no other side is tried."""
        if (at := self.when.admits(now)) is None:
            return None
        if self._goes_by_its_moment and at.side in SIDES:
            only = at.side
        met = [side for side in self.sides(at) if only in (None, side) and self.is_met(at.for_side(side))]
        if not met:
            return None
        if len(met) > 1 or not self.has_a_winner:
            return None, self.key
        return (at.for_side(met[0]).players("enemy")[0] if self.winner == "enemy" else met[0]), self.key

    def wanted(self, now: Now) -> Iterator[Aim]:
        when = _COUNTS_WHEN.get(self.when.at, "now")
        yield from (aim._replace(worth=WIN, when=when, rule=self.key) for aim in self._aims(now))

    def _aims(self, now: Now) -> Iterator[Aim]:
        against = (aim for each in self.if_ for aim in each.aims_against(now))
        if self.winner == "enemy":
            yield from against
            yield from (aim._replace(purpose="avoid") for aim in self.when.aims(now) if aim.purpose == "go")
            if (
                self.when.at in ("fell", "destroyed")
                and self.when.who.is_
                and self.when.who.side in ("any", "own")
            ):
                yield Aim("kill", replace(self.when.who.ever, side="enemy"))
        elif self.has_a_winner and now.side in self.sides(now):
            yield from self.when.aims(now)
            yield from (aim for each in self.if_ for aim in each.aims(now))
        elif self.has_a_winner and not any(map(speaks_of_its_side, self.if_)):
            yield from (aim for aim in against if aim.purpose == "go")  # the rest shows in the enemy's aims

    def result(self) -> str:
        if self.has_a_winner:
            return tr("you win") if self.winner == "own" else super().spoken()
        return tr("the game is a draw") if self.winner == "draw" else tr("both sides lose")

    def spoken(self) -> str:
        text = self.result()
        return (
            tr("{then} if {conditions}", conditions=said_together(self.if_), then=text) if self.if_ else text
        )

    def sentence(self) -> str:
        if self.when == When() and self.if_:
            conditions = said_together(self.if_)
            return sentence_case(
                tr("{then} as soon as {conditions}.", conditions=conditions, then=self.result())
            )
        return sentence_case(trc("ending", "{when}, {then}.", when=self.when, then=self))
