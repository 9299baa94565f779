"""Effects that decide what is played next: a further check, a rolled table, a note, and the game's end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum
from typing import Annotated

from msgspec import Meta, Struct

from engine.core.dice import DiceText, totals
from engine.core.game import Flow
from engine.core.terms import notation
from engine.core.units import Sentence
from engine.rules.aims import WIN, Aim
from engine.rules.ledger import NoteShown
from engine.rules.now import Now, SideWord
from engine.rules.rule import Effects, Steps, in_turn
from engine.rules.values import Signed
from engine.rules.word import Effect, Kind
from engine.rules.wording import Wording
from engine.text.language import later, tr


class Check(Steps, Effect, frozen=True, tag_field="kind", tag="check"):
    """A rule inside a rule. It has all that a rule has but a name and a moment."""

    NAME = later("A further condition or roll")
    EXAMPLE = {"roll": "4+", "do": [{"kind": "score"}]}
    AFTER_THE_END = ON_PAPER = True


class Row(Wording, Struct, frozen=True):
    """It is for the rolls above those of the row before, up `to` this."""

    to: Signed
    do: Effects = ()

    SAYS = later("up to {to}")
    UNSAID = ("do",)


class Table(Effect, Kind, frozen=True):
    """Roll, and play the first row that the total does not exceed. A higher total plays the last."""

    dice: DiceText = "D6"
    rows: Annotated[tuple[Row, ...], Meta(max_length=36)] = ()

    NAME = later("Roll on a table")
    EXAMPLE = {"dice": "D6", "rows": [{"to": 3}, {"to": 6, "do": [{"kind": "score"}]}]}
    SAYS = later("roll {dice}")
    UNSAID = ("rows",)
    AFTER_THE_END = True

    def row_for(self, total: int) -> Row:
        return next((row for row in self.rows if total <= row.to), self.rows[-1])

    def play(self, now: Now) -> Flow:
        model = now.models[0].id if now.models else None
        for effect in self.row_for(now.playing.roll(now.rule, self.dice, now.side, model).total).do:
            yield from effect.play(now)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        ways = ((share, e) for total, share in totals(self.dice) for e in self.row_for(total).do)
        return fsum(share * effect.worth(now, wishes) for share, effect in ways)

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        yield from (aim for row in self.rows for effect in row.do for aim in effect.aims(now, wishes))

    def faults(self) -> Iterator[str]:
        if not self.rows or any(one.to >= other.to for one, other in pairwise(self.rows)):
            yield tr("a table needs rows, each with a higher “to” than the last")

    def spoken(self) -> str:
        rows, low = [], totals(self.dice)[0][0]
        for row in self.rows:
            rolls = f"{low}+" if row is self.rows[-1] else str(low) if low == row.to else f"{low}–{row.to}"
            rows.append(f"{rolls}: {in_turn(row.do) or tr('nothing happens')}")
            low = row.to + 1
        return f"{tr(self.SAYS, dice=notation(self.dice))} [{' | '.join(rows)}]"


class Note(Effect, Kind, frozen=True):
    """Your own words, for what no other word can say. They are shown at their moment and marked as not
    automated, and the players play them with the referee's tools."""

    text: Sentence = ""

    NAME = later("A rule in your own words")
    EXAMPLE = {"text": "Each player may move one piece of terrain."}
    SAYS = later("(not automated) {text}")
    AFTER_THE_END = QUIET = True

    def play(self, now: Now) -> Flow:
        now.emit(NoteShown(now.rule, self.text, now.side))
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class Reward(Effect, Kind, frozen=True):
    """A reward in your own words. It is stated on the result, and not automated."""

    text: Sentence = ""
    side: SideWord = "winner"

    NAME = later("A reward in your own words")
    EXAMPLE = {"text": "+3 on one availability roll"}
    SAYS = later("{side} gets the reward “{text}” (not automated)")
    AFTER_THE_END = QUIET = ON_PAPER = True
    REWARDS = "side"

    def play(self, now: Now) -> Flow:
        for side in now.players(self.side):
            self.give(now.for_side(side), 1)
        yield from ()

    def reward(self, now: Now, times: int) -> None:
        for _ in range(times):
            now.emit(NoteShown(now.rule, self.text, now.side, kept=True))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class End(Effect, Kind, frozen=True):
    """Ends the game at once. With `any` for the winner, both lose. Most endings are better written as one."""

    winner: SideWord = "own"

    NAME = later("End the game")
    SAYS = later("the game ends, and {winner} wins")
    NAMES = {"winner": {"any": later("nobody", "side")}}

    def play(self, now: Now) -> Flow:
        sides = now.players(self.winner)
        yield from ()
        now.acting.finish(now, sides[0] if len(sides) == 1 else None, now.rule)

    def gives(self) -> Iterator[str]:
        yield from ["end", *["win"] * (self.winner != "any")]

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        sides = now.players(self.winner)
        return 0.0 if len(sides) != 1 else WIN if now.side in sides else -WIN
