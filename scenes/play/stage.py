"""What a game gives the window: its table, its own panels, its tools and its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pygame import FRect, Rect

from engine.core.decisions import Action, Decision
from engine.core.events import DiceRolled, Event
from engine.core.lines import Gauge
from engine.core.referee import Ruling
from engine.core.state import Side, State
from engine.core.terrain import Feature
from engine.games.registry import AnyGame
from engine.geometry.shapes import Point
from scenes.play.panels.offers import Offers
from scenes.play.panels.panel import Panel
from scenes.play.panels.rail import Item, Rail
from scenes.play.panels.top_bar import Standing
from scenes.play.playback import Playback, Telling
from scenes.play.standing_orders import Matter
from scenes.play.tools.tool import Tool
from scenes.table.animator import Animator
from scenes.table.sitters import Sitter
from scenes.table.table import Table
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.sounds import Name

S = TypeVar("S", bound=State)


class Focus(NamedTuple):
    """What can act and what is in hand, and the `point` of the table or the `item` under the pointer."""

    ready: set[Item]
    held: set[Item]
    point: Point | None
    item: Item | None
    pressed: bool
    resting: bool
    may_look: bool


class Stage(ABC, Generic[S]):
    make_table: Callable[[Any, Rect, float], Table]
    make_animator: type[Animator]
    tools: Mapping[str, type[Tool[Any, Any]]]
    headlines: Mapping[type[Event], str]
    """The events that are told in a notice, with its title."""
    sounds: Mapping[type[Event], Name]
    telling: Telling
    feat: type[Any]
    """The event that the timeline marks with a flag."""
    routine: frozenset[str] = frozenset()
    """The kinds of decision that a player may leave to the bot for good."""
    matters: tuple[Matter, ...] = ()
    """What a player may give standing orders for."""
    has_cards = True
    deals_secrets = False
    """Whether set-up leaves each side with secrets that it has not seen."""
    roster: Rail[Any]
    dice_tray: Panel[tuple[DiceRolled, ...]]

    def __init__(self, playback: Playback[S]) -> None:
        self.playback, self.table = playback, self.make_table(playback.state, Rect(0, 0, 100, 100), 1.0)
        self.animator = self.make_animator(self.table)
        self._carded: str | None = None

    @classmethod
    def of(cls, game: AnyGame, viewer: Side | None = None, *, all_seeing: bool = False) -> Self:
        return cls(Playback(game, cls.telling, viewer, all_seeing=all_seeing))

    @property
    def state(self) -> S:
        return self.playback.state

    @property
    def may_measure(self) -> bool:
        return True

    @abstractmethod
    def build(self, rail: FRect, card: FRect, dice: FRect, strip: FRect) -> None: ...

    @abstractmethod
    def draw(self, pen: Pen, focus: Focus) -> None:
        """The table, the rail, the model's card and the strip of cards."""

    @abstractmethod
    def note(self, event: Event) -> None:
        """An event is being shown, so the card may follow its subject."""

    @abstractmethod
    def standing(self, deciding: Side | None) -> Standing: ...

    @abstractmethod
    def sitters(self) -> Iterable[Sitter]:
        """The models that can be given a photo."""

    @abstractmethod
    def gauges(self) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def ways_to_win(self) -> list[str]: ...

    @abstractmethod
    def length(self, rounds: int) -> str:
        """How long a game lasted."""

    @abstractmethod
    def without_a_winner(self, reason: str) -> str:
        """What the score sheet says of each side then."""

    @abstractmethod
    def help(self, app: App) -> Screen: ...

    @abstractmethod
    def places(self, items: Iterable[Item]) -> list[Point]:
        """Where those of the items stand that are on the table."""

    @abstractmethod
    def targets(self, decision: Decision) -> list[Point]:
        """Where those stand whom a decision's answers would be aimed at, for the camera."""

    def squad_at(self, point: Point) -> list[Point]:
        """Where all the models of a unit stand, if one of them is at this point."""
        return []

    @property
    def offer_rows(self) -> int:
        """How many rows its `offers` need, all through the game."""
        return 0

    def offers(self, app: App, people: Collection[str], rule: Callable[[Ruling], None]) -> Offers:
        """What these players may do beside the open decision."""
        return Offers()

    def model_of(self, item: Item) -> str | None:
        """The model that the referee picks with a line of the rail."""
        return item if isinstance(item, str) else None

    def item_at(self, at: Point) -> Item | None:
        return self.roster.item_at(at)

    @abstractmethod
    def terrain_rules(self, feature: Feature) -> Iterable[str]: ...

    @abstractmethod
    def table_hint(self, point: Point) -> Hint | None: ...

    @abstractmethod
    def panel_hint(self, at: Point, may_look: bool) -> Hint | None: ...

    def details_at(self, app: App, at: Point) -> Screen | None:
        """What a click on a panel opens."""
        return None

    @abstractmethod
    def face_down_at(self, at: Point) -> Side | None:
        """Whose face-down card is at this point of the window."""

    @abstractmethod
    def has_secret(self, view: S, side: Side) -> bool: ...

    @abstractmethod
    def hand(
        self, app: App, view: S, side: Side, decision: Decision | None, act: Callable[[Action], None]
    ) -> Screen:
        """A side's own cards, face up. `decision` is what the side is being asked, if anything."""
