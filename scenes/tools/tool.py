"""What every tool has in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from engine.core.decisions import Action, Decision, Done, Refusal
from engine.core.state import Side
from engine.core.words import sentence_case
from engine.geometry.shapes import Point
from engine.skirmish.actions import Wield
from engine.skirmish.setup import Setup
from engine.skirmish.state import Battle, Model
from engine.skirmish.wording.terms import rule_heading
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.panels.hint import Hint
from scenes.panels.prompt import Prompt
from scenes.panels.roster import Item
from scenes.style import BAD, GOLD
from scenes.table.models import MARKS, halo
from scenes.table.view import TableView
from scenes.widgets import Command


class Desk(Protocol):
    """What a tool may ask of the screen."""

    table: TableView

    def act(self, *actions: Action) -> None: ...

    def tell(self, notice: Hint) -> None: ...

    def do_step_for_me(self) -> None: ...

    def show_hand(self, side: Side) -> None: ...


@dataclass(frozen=True)
class Question:
    """A decision as its side sees it. `last` is that side's action just before, in the same step."""

    setup: Setup
    view: Battle
    decision: Decision
    last: Action | None = None


class Tool(Node, ABC):
    """Takes the pointer in table inches, and draws over the models what a click would do."""

    layer = MARKS

    def __init__(self, desk: Desk, question: Question) -> None:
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

    def ready(self) -> Iterable[Item]:
        """What can still be used."""
        return self.decision.models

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
        return Prompt(f"{self.decision.side.title()}: {title}", text, self.decision.side)

    def refused(self, refusal: Refusal) -> Hint:
        return Hint(rule_heading(self.setup, refusal), (str(refusal),), BAD)

    def attempt(self, action: Action) -> None:
        if refusal := self.decision.check(self.view, action):
            self.desk.tell(self.refused(refusal))
        else:
            self.desk.act(action)

    def doing(self, action: Action) -> Callable[[], None]:
        return lambda: self.attempt(action)

    def done(self, label: str) -> Command:
        return Command(
            label, self.doing(Done()), "space", primary=True, enabled=Done() in self.decision.choices
        )

    def for_me(self, label: str = "Do it for me", primary: bool = False) -> Command:
        return Command(
            label, self.desk.do_step_for_me, "a", primary, tip="The bot finishes this step for you."
        )

    def wielding(self, model: Model | None) -> list[Command]:
        """The button that steps through a model's ways of holding its weapons."""
        if model is None or len(grips := model.kit.grips) < 2:
            return []
        grip = grips[(grips.index(model.grip) + 1) % len(grips)]
        tip = f"{model.name} holds {model.grip}. Next: {sentence_case(str(grip))}."
        return [Command("Weapons", self.doing(Wield(model.id, grip)), "w", tip=tip)]

    @property
    def in_hand(self) -> Model | None:
        """The one model that is held."""
        return (
            self.view.models[self.held[0]] if len(self.held) == 1 and isinstance(self.held[0], str) else None
        )

    def pointed_model(self, exactly: bool = False) -> Model | None:
        found = self.desk.table.model_at(self.pointer) if self.pointer else None
        if found is None or (exactly and self.pointer and found.shape.distance(*self.pointer) > 0):
            return None
        return self.view.models[found.id]

    def play(self, units: float) -> float:
        """Layout units as inches at the present zoom: how exact a hand can be."""
        return units * self.desk.table.unit / self.desk.table.camera.scale

    def mark_ready(self, canvas: Canvas) -> None:
        for item in self.ready():
            if isinstance(item, str) and self.view.models[item].on_table:
                halo(canvas, self.view.models[item].shape, GOLD, 2.5 if item in self.held else 1)
