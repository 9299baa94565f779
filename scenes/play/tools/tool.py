"""What every tool has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import dist
from typing import Any, Generic, Protocol, TypeVar

from shapely.geometry.base import BaseGeometry

from engine.core.decisions import Action, Choose, Decision, Done, Refusal
from engine.core.state import Side
from engine.core.terms import side_name
from engine.geometry.regions import nearest_spot
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.graph.node import Node
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import Shelf
from scenes.play.tools.forecast import Forecast
from scenes.table.marks import MARKS
from scenes.table.table import Table
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint
from scenes.ui.style import BAD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

S = TypeVar("S")
P = TypeVar("P")
_SNAP = 12
"""How far outside the legal ground, in layout units, a click is still taken to mean its edge."""


class Desk(Protocol):
    """What a tool may ask of the screen. `clocks` are the seconds that each side has used of a bid."""

    app: App
    table: Table
    clocks: dict[Side, float]

    @property
    def keeps_secrets(self) -> bool: ...

    def amend(self, action: Action) -> None: ...

    def view_before_last(self) -> Any: ...

    def show_secret(self, side: Side, secret: Screen) -> None: ...

    def leave_routine_to_the_bot(self) -> None: ...

    def change_tool(self, tool: Tool[Any, Any]) -> None: ...

    def order_commands(self) -> list[Command]: ...

    def act(self, *actions: Action) -> None: ...

    def tell(self, notice: Hint) -> None: ...

    def do_step_for_me(self) -> None: ...

    def show_hand(self, side: Side) -> None: ...


@dataclass(frozen=True)
class Question(Generic[S, P]):
    """A decision as its side sees it. `last` is that side's action just before, in the same step."""

    setup: P
    view: S
    decision: Decision
    last: Action | None = None


class Tool(Node, ABC, Generic[S, P]):
    """Takes the pointer in table inches, and draws over the models what a click would do."""

    layer = MARKS
    mid_attack = False
    """Whether it is asked before an attack has done its harm."""

    def __init__(self, desk: Desk, question: Question[S, P]) -> None:
        super().__init__()
        self.desk, self.setup, self.view, self.decision = (
            desk,
            question.setup,
            question.view,
            question.decision,
        )
        self.last = question.last
        self.pointer: Point | None = None
        self.hint: Hint | None = None
        self.forecast: Forecast | None = None
        """For a move: it is added to the hint once it has been worked out."""
        self.held: list[Item] = []
        self.ground = Node()
        """For cached washes, which lie under the models."""
        self.ground.layer = 10
        self.begin()

    # What each kind of tool fills in

    def begin(self) -> None:
        """Set up for the decision."""

    @abstractmethod
    def prompt(self) -> Prompt: ...

    def commands(self) -> list[Command]:
        return []

    def shelf(self) -> Shelf:
        return Shelf()

    def greet(self) -> None:
        """The tool has come on screen."""

    @abstractmethod
    def ready(self) -> Iterable[Item]:
        """What can still be used."""

    def previewed(self) -> list[Point]:
        """Where it has drawn what is to be judged. The camera frames that, and hints keep off it."""
        return []

    @abstractmethod
    def rule_heading(self, refusal: Refusal) -> str: ...

    @property
    def ticking(self) -> bool:
        """Whether it changes with no input."""
        return bool(self.forecast and not self.forecast.is_done)

    def tick(self, seconds: float) -> None:
        """Let time pass."""
        if self.forecast and self.hint and self.forecast.work():
            self.hint = self.forecast.added_to(self.hint)

    def aim(self) -> None:
        """The pointer has moved: work out the preview and the hint."""

    def rest(self) -> None:
        """The pointer has stopped: work out what is too slow to follow it."""

    def press(self) -> bool:
        """Whether the tool takes this press. If not, a drag moves the camera."""
        return False

    def release(self, dragged: bool) -> None:
        """The end of a press that the tool took, on the table or on the roster."""

    def take(self, item: Item) -> None:
        """A press on the roster."""

    def turn(self, notches: float) -> bool:
        """Whether the tool uses Shift and the wheel to turn something."""
        return False

    def cancel(self) -> None:
        self.held = []
        self.aim()

    # For the kinds of tool

    def ask(self, title: str, text: str) -> Prompt:
        return Prompt(f"{side_name(self.decision.side)}: {spoken(title)}", text, self.decision.side)

    def refused(self, refusal: Refusal) -> Hint:
        return Hint(str(refusal), colour=BAD, footnote=self.rule_heading(refusal))

    def check(self, action: Action) -> Refusal | None:
        return self.decision.check(self.view, action)

    def objection(self, action: Action) -> Hint | None:
        return self.refused(refusal) if (refusal := self.check(action)) else None

    @property
    def options(self) -> list[str]:
        return [choice.option for choice in self.decision.choices if isinstance(choice, Choose)]

    def choose(self, item: Item) -> None:
        if item in self.options:
            self.attempt(Choose(str(item)))

    def attempt(self, action: Action) -> None:
        if objection := self.objection(action):
            self.desk.tell(objection)
        else:
            self.desk.act(action)

    def doing(self, action: Action) -> Callable[[], None]:
        return lambda: self.attempt(action)

    def done(self, label: str) -> Command:
        return Command(
            label, self.doing(Done()), "space", primary=True, enabled=Done() in self.decision.choices
        )

    def for_me(self, label: str = later("Do it for me"), primary: bool = False) -> Command:
        return Command(
            label, self.desk.do_step_for_me, "a", primary, tip=tr("The bot finishes this step for you.")
        )

    def play(self, units: float) -> float:
        """Layout units as inches at the present zoom, for how far off a click may be."""
        return units * self.desk.table.unit / self.desk.table.camera.scale


class SpotTool(Tool[S, P]):
    """Puts a marker down in a `region`. `spot` is where a click would put it."""

    region: BaseGeometry
    spot: Point | None = None

    @abstractmethod
    def placing(self, x: float, y: float) -> Action: ...

    def commands(self) -> list[Command]:
        return [self.for_me(tr("Place mine for me"), primary=True)]

    def aim(self) -> None:
        self.spot = self.hint = None
        if self.pointer:
            near = nearest_spot(self.region, self.pointer)
            self.spot = near if dist(near, self.pointer) <= self.play(_SNAP) else self.pointer
            self.hint = self.objection(self.placing(*self.spot))

    def press(self) -> bool:
        return True

    def release(self, dragged: bool) -> None:
        if self.spot:
            self.attempt(self.placing(*self.spot))
