"""The moment at which a word is read or played, and the two things that each game gives the words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Generator, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, NoReturn, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.decisions import Action, Decision, Refusal
from engine.core.events import Event
from engine.core.game import Flow, Game
from engine.core.state import SIDES, Side, opponent
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, Shape
from engine.rules.ledger import Disc, Figure, LineScored, ModelTagged, PlacePut, View
from engine.rules.spots import Spot

T = TypeVar("T")
V = TypeVar("V")
M = TypeVar("M")
Asks = Generator[Decision, Action, T]
"""A step that may ask the players, and then has an answer."""

SideWord = Literal[
    "any", "own", "enemy", "attacker", "defender", "winner", "loser", "red", "blue", "players", "neutral"
]
State = Literal[
    "on_table", "standing", "down", "engaged", "free", "waiting", "reserve", "out", "left", "in_play", "any"
]


class Located(Protocol):
    """A place."""

    def spots(self, now: Now) -> Sequence[Spot]: ...
    def settle(self, now: Now) -> Flow: ...


class Selector(Protocol):
    """Some models."""

    @property
    def is_settled(self) -> bool: ...

    def find(self, now: Now) -> list[Figure]: ...
    def among(self, now: Now, models: Iterable[Figure]) -> list[Figure]: ...


class Laying(Protocol):
    """Where the next of some markers may lie."""

    def check(self, now: Now, point: Point, taken: Sequence[Point]) -> Refusal | None: ...


class Eyes(ABC, Generic[V, M]):
    """What the words may ask of a game's state `V` and its models `M`."""

    game: str
    moments: Collection[str]
    phases: Collection[str]
    keywords: Mapping[str, str]
    """What a model can be, with the name that players read."""
    characteristics: Collection[str]

    @abstractmethod
    def place(self, state: V, name: str) -> Located: ...

    @abstractmethod
    def keywords_of(self, state: V, model: M) -> frozenset[str]:
        """With its rank and the name of its type."""

    @abstractmethod
    def is_in(self, state: V, model: M, condition: State) -> bool: ...

    @abstractmethod
    def group(self, state: V, model: M) -> Sequence[M]:
        """Those that come and go with it: a hero alone, a group of henchmen, or a unit."""

    @abstractmethod
    def zone(self, state: V, side: Side) -> Area | None: ...

    @abstractmethod
    def points(self, state: V, side: Side) -> int: ...

    @abstractmethod
    def fixed_pieces(self, state: V) -> int:
        """How many pieces the table starts with. They are the first on the board."""

    @abstractmethod
    def felled_by(self, state: V, model: M) -> Side | None: ...

    @abstractmethod
    def first_blood(self, state: V) -> Side | None: ...

    def order(self, state: V) -> Sequence[Side]:
        """The order in which the sides do what both must."""
        return SIDES

    def own_edge(self, state: V, side: Side) -> str | None:
        """A point of the compass, if the game says which. Otherwise it goes by the zone."""
        return None

    def carriers(self, state: V) -> Sequence[M]:
        return ()

    def is_hurt(self, model: Any) -> bool:
        return bool(model.wounds < model.profile.wounds)

    def secures(self, state: V, model: M) -> bool:
        """Whether it holds a spot against any number of models that do not."""
        return False

    def can_reach(self, state: V, model: M, spot: Spot) -> bool:
        """False if the table rules out for good that the model gets there."""
        return True

    def is_open(self, state: V, spot: Spot) -> bool:
        """False once no model can stand there any more."""
        return True

    def ran_out(self, state: V, reason: str) -> bool:
        """Whether the game ends for this reason only after its last round."""
        return False

    def line(self, state: View, side: Side, line: str) -> int:
        """What a side has on one line of the score."""
        return state.ledger.points.get((line, side), 0)

    def every(self, now: Now, who: Selector, there: Selector) -> bool:
        """Whether there are models `who`, and all of them are `there`. A game may have a quicker way."""
        return 0 < len(found := who.find(now)) == len(there.among(now, found))


class Hands(ABC):
    """What the words may do to a game. Each game in play has its own."""

    def __init__(self) -> None:
        self.depth = self.played = 0
        """How deep the present chain of rules is, and how many it has played."""
        self.is_cut = False

    @abstractmethod
    def settle(self, now: Now) -> None:
        """Something has moved or fallen: see whether the game is over."""

    @abstractmethod
    def finish(self, now: Now, winner: Side | None, reason: str) -> NoReturn: ...

    @abstractmethod
    def counted(self, now: Now) -> None:
        """The counter `now.subject` has changed."""

    @abstractmethod
    def roll_off(self, now: Now, purpose: str) -> Side: ...

    @abstractmethod
    def choose(self, now: Now, side: Side, options: Sequence[str]) -> Asks[str]:
        """One of some models' ids, or of the points of the compass."""

    @abstractmethod
    def lay(
        self, now: Now, side: Side | None, rule: Laying, taken: Sequence[Point], count: int
    ) -> Asks[Point | None]:
        """Where a side, or else chance, puts the next of `count` markers. None if there is no room."""

    @abstractmethod
    def test(self, now: Now, model: Any, characteristic: str) -> bool: ...

    @abstractmethod
    def hit(self, now: Now, model: Any, hits: Blows) -> None: ...

    @abstractmethod
    def blast(self, now: Now, template: Shape, hits: Blows) -> None: ...

    @abstractmethod
    def wound(self, now: Now, model: Any, count: int) -> None: ...

    @abstractmethod
    def heal(self, now: Now, model: Any, count: int) -> None: ...

    @abstractmethod
    def take_out(self, now: Now, model: Any) -> None: ...

    @abstractmethod
    def reserve(self, now: Now, models: Sequence[Any]) -> None: ...

    @abstractmethod
    def arrive(self, now: Now, models: Sequence[Any], where: str, within: float) -> Flow: ...

    @abstractmethod
    def leave(self, now: Now, models: Sequence[Any]) -> None: ...

    def score(self, now: Now, side: Side, line: str, points: int) -> None:
        now.emit(LineScored(side, line, points))

    def laid(self, place: str, side: Side | None, discs: tuple[Disc, ...]) -> Event:
        """A side, or chance, has laid the last of these markers."""
        return PlacePut(place, discs)

    def tagged(self, model: str, tag: str, on: bool) -> Event:
        return ModelTagged(model, tag, on)


class Blows(NamedTuple):
    """Automatic hits: so many on each model, and as many `more` as some dice roll."""

    cause: str
    hits: int
    more: str | None
    strength: int
    armour_piercing: bool
    reroll: bool


class Now(Struct, frozen=True):
    """What a rule is about as it is read. Only one that is being played has a `game`.

    `side` is the “own” side. `models` are “this model”, or this group, and `other` is the one that it hit
    or fell to. `spot` is “here”, in the place `subject`. `before` is the base that a mover set out with,
    along `path`. `dropped` says that a model which has just fallen was carrying something. A spell has its
    `caster`, and one that stays in play the round `since` which it has.
    """

    eyes: Eyes[Any, Any]
    state: View
    side: Side | None = None
    game: Game[Any] | None = None
    hands: Hands | None = None
    rule: str = ""
    models: tuple[Figure, ...] = ()
    other: Figure | None = None
    spot: Spot | None = None
    subject: str = ""
    before: Shape | None = None
    ended: tuple[Side | None, str] | None = None
    """The winner and the reason, once the game is over."""
    dropped: bool = False
    caster: str = ""
    since: int = 0
    path: tuple[Point, ...] = ()

    @property
    def playing(self) -> Game[Any]:
        assert self.game
        return self.game

    @property
    def acting(self) -> Hands:
        assert self.hands
        return self.hands

    def emit(self, event: Event) -> None:
        self.playing.emit(event)

    def amount(self, text: str) -> int:
        """A plain number, or dice to roll."""
        return int(text) if text.isdecimal() else max(0, self.playing.roll(self.rule, text).total)

    def for_side(self, side: Side | None) -> Now:
        return self if side == self.side else replace(self, side=side)

    def about(self, *models: Figure) -> Now:
        return replace(self, models=models, side=models[0].side)

    def spots(self, place: str) -> Sequence[Spot]:
        return self.eyes.place(self.state, place).spots(self)

    def settled(self, place: str) -> Asks[Sequence[Spot]]:
        """Its spots, after any roll or choice that it waits for."""
        yield from self.eyes.place(self.state, place).settle(self)
        return self.spots(place)

    def sides(self, word: SideWord) -> tuple[Side, ...]:
        if word == "own":
            return (self.side,) if self.side else ()
        if word == "enemy":
            if not self.side or self.side == "neutral":
                return SIDES if self.side else ()
            # To a rule the enemy is the other player, but a spell spares no monster.
            return (opponent(self.side), "neutral") if self.caster else (opponent(self.side),)
        if word == "any":
            return (*SIDES, "neutral")
        if word == "players":
            return SIDES
        if word in ("red", "blue", "neutral"):
            return (word,)
        one = self.state.ledger.attacker if word in ("attacker", "defender") else self.ended and self.ended[0]
        return () if not one else (one,) if word in ("attacker", "winner") else (opponent(one),)

    def players(self, word: SideWord) -> list[Side]:
        return [side for side in self.sides(word) if side != "neutral"]
