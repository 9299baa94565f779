"""The plainer parts of a scenario, and what a battle's end hands out."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from engine.core.errors import cause_of
from engine.core.marks import Rule
from engine.core.state import Side
from engine.core.terrain import Piece, Pieces
from engine.core.units import LARGEST_TABLE, Count, Few, Inches, Key, Length, Name, Position, Share
from engine.games.skirmish.forces import Fighter, Profile, Trait
from engine.geometry.bases import Base
from engine.text.language import tr

TableSide = Annotated[float, Meta(ge=12, le=LARGEST_TABLE)]


SpoilsKind = Literal["loot", "exploration", "crowns"]


_BARE = ("dagger",)
"""What claws and teeth count as."""


class Verdict(NamedTuple):
    winner: Side | None
    reason: str


class Award(NamedTuple):
    """`subject` is the enemy, token or card that it is for."""

    model: str
    points: int
    cause: str
    subject: str = ""


class Spoils(NamedTuple):
    """What a side adds after the battle: `amount`, or that many rolls of `dice`."""

    side: Side
    kind: SpoilsKind
    amount: int
    dice: str | None = None


class Table(Rule, frozen=True):
    width: TableSide = 48
    height: TableSide = 48


class TerrainSetUp(Rule, frozen=True):
    """`fixed` pieces start on the table. The sides place those of the `box` and the `loose` ones."""

    box: str | None = None
    loose: Pieces = ()
    fixed: Pieces = ()
    clear_of_towers: Inches = 0


class Towers(Rule, frozen=True):
    """Dice Towers that stand alone, centred on the points `at`."""

    at: Annotated[tuple[Position, ...], Meta(min_length=1, max_length=8)]
    size: Length = 4

    def pieces(self) -> tuple[Piece, ...]:
        return tuple(Piece("Dice Tower", "tower", (self.size, self.size), at=point) for point in self.at)


class Sky(Rule, frozen=True):
    weather: Literal["clear", "before_deployment", "on_event_roll"] = "clear"


class Tasks(Rule, frozen=True):
    """Each side draws `draw` cards, then discards `discard` and passes `pass` to the opponent.

    With `pool`, both draw from one deck and the cards lie open to both. An empty `deck` is every card.
    A card in `pass_only_with` may be passed only by a side that has a model which the card names.
    """

    draw: Few
    discard: Few = 0
    pass_: Few = field(default=0, name="pass")
    pool: bool = False
    secret: bool = False
    deck: tuple[Key, ...] = ()
    pass_only_with: tuple[Key, ...] = ()
    redraw_impossible: bool = False

    @property
    def most_copies(self) -> int:
        """Of one card in a hand: its own, and the one that the opponent passed."""
        return 1 + bool(self.pass_)

    def __post_init__(self) -> None:
        if self.pool and (self.secret or self.discard or self.pass_):
            raise ValueError(tr("a pool lies face up, and nothing is passed or discarded from it"))
        if self.discard + self.pass_ > self.draw:
            raise ValueError(
                tr(
                    "a side cannot give up {discard} of {draw} cards",
                    discard=self.discard + self.pass_,
                    draw=self.draw,
                )
            )


class Roles(Rule, frozen=True):
    """Which side defends. A tie goes to a roll-off. With `chooses`, that side picks its role instead."""

    defender: Literal[
        "fewer_models", "more_models", "lower_prestige", "higher_prestige", "roll_off", "red", "blue"
    ] = "fewer_models"
    chooses: bool = False


class FirstTurn(Rule, frozen=True):
    goes: Literal["roll_off", "attacker", "defender"] = "roll_off"
    adds: Literal["initiative", "leadership", "nothing"] = "initiative"


class Routing(Rule, frozen=True):
    """Who takes rout tests. A side that takes none may still rout `by_choice`, once it would have to test."""

    tests: Literal["both", "nobody", "attacker", "defender"] = "both"
    by_choice: bool = True


class Creature(Rule, frozen=True):
    """A model that belongs to the scenario. A `peaceful` one stops nobody from running."""

    name: Name
    profile: Profile
    base: Annotated[str, Meta(max_length=40)] = "25"
    equipment: Annotated[tuple[Key, ...], Meta(max_length=10)] = ()
    rules: tuple[Trait, ...] = ()
    peaceful: bool = False

    def __post_init__(self) -> None:
        try:
            Base.parse(self.base)
        except ValueError as fault:
            raise ValueError(cause_of(fault)) from None

    def fighter(self, number: int) -> Fighter:
        name = f"{self.name[:70]} {number}" if number > 1 else self.name
        return Fighter(
            name,
            self.name,
            "henchman",
            0,
            self.profile,
            Base.parse(self.base),
            self.equipment or _BARE,
            self.rules,
        )


class Time(Rule, frozen=True):
    """A cap of 0 is none."""

    round_cap: Count = 0
    round_cap_without_humans: Annotated[int, Meta(ge=1, le=10_000)] = 30

    def last_round(self, humans: bool) -> int | None:
        return self.round_cap or (None if humans else self.round_cap_without_humans)


class ScoreLine(Struct, frozen=True):
    each: Count = 0
    most: Count = 0

    def points(self, count: int) -> int:
        return min(self.each * count, self.most)


class Score(Rule, frozen=True):
    objective: ScoreLine = ScoreLine()
    tokens: ScoreLine = ScoreLine()
    tasks: ScoreLine = ScoreLine()
    casualties: ScoreLine = ScoreLine()
    heroes: ScoreLine = ScoreLine()
    casualty_share: Share = 0.25


class Experience(Rule, frozen=True):
    survived: Count = 0
    winning_leader: Count = 0
    enemy_out: Count = 0
