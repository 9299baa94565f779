"""Adjusting an automatic answer model by model: a charge move, a pile-in, an arrival."""

from __future__ import annotations

from math import dist

from engine.core.decisions import Done, Refusal, inches
from engine.games.operations.actions import MoveUnit, PlaceUnit, Stride
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.phases.asking import ROUTINE, LandingDecision, ManoeuvreDecision
from engine.games.operations.steps import Ask
from engine.geometry.shapes import Point
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.placing import DraftTool, with_one_at
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.table.shading import Shading
from scenes.ui.style import GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_TITLES: dict[str, str] = {
    Ask.CHARGE_MOVE: later("charge move"),
    Ask.PILE_IN: later("pile in"),
    Ask.CONSOLIDATE: later("consolidate"),
    Ask.INTERVENE: later("heroic intervention"),
    Ask.ARRIVE: later("a unit arrives"),
    Ask.SCOUT: later("scout move"),
    Ask.FLEE: later("hit and run"),
    Ask.WRECK: later("bail out"),
    Ask.MISPLACE: later("place the enemy's mishap"),
}


class ProposalTool(DraftTool):
    """Starts from the automatic answer. A drag moves one ghost, and a click moves an arriving unit."""

    def begin(self) -> None:
        decision = self.decision
        assert isinstance(decision, ManoeuvreDecision | LandingDecision)
        self.held = [decision.units[0]]
        self._unit, self._dragged = self.view.units[decision.units[0]], ""
        self._marcher = (
            Marcher(self.view, decision.manoeuvre) if isinstance(decision, ManoeuvreDecision) else None
        )
        self._lander = Lander(self.view, decision.landing) if isinstance(decision, LandingDecision) else None
        if self._lander:
            self.ground.add(Shading(self._lander.region(), GOLD, 34))
        self._start_again()

    def _start_again(self) -> None:
        first, self.heading = self.decision.choices[0], None
        self.propose(first if isinstance(first, MoveUnit | PlaceUnit) else None)

    def cancel(self) -> None:
        """The unit stays in hand."""

    def prompt(self) -> Prompt:
        name = self._unit.name
        if self.refusal:
            text = str(self.refusal) + (" " + tr("Drag the ghosts until they are green, or start again."))
        elif self._marcher is None and not self.draft:
            text = tr("{unit} found no room, and stayed in reserve.", unit=name)
        elif self._marcher is None:
            text = tr(
                "{name} would stand as shown. Click in the gold to put it elsewhere, or drag one model.",
                name=name,
            )
        else:
            far = inches(max(self._marcher.budgets.values()))
            text = (tr("{name} may go {far}.", name=name, far=far) + " ") + (
                tr("Drag any ghost to change its place.")
                if self.draft
                else tr("No way in was found; drag its models to try one.")
            )
        return self.ask(_TITLES[self.decision.kind], text)

    def commands(self) -> list[Command]:
        label = (
            tr("Stay in reserve")
            if self._lander
            else tr("The charge fails")
            if self.decision.kind == Ask.CHARGE_MOVE
            else tr("Stay put")
        )
        stay = Command(label, self.doing(Done()), "" if self.draft else "space", primary=not self.draft)
        go = Command(tr("As shown"), self.doing(self.draft or Done()), "space", primary=True)
        if self.refusal:
            go = Command(
                tr("Start again"), self._start_again, primary=True, tip=tr("Back to what was proposed.")
            )
        always = [self.always()] * (self.decision.kind in ROUTINE)
        return [
            *self.turning(),
            *[stay] * (Done() in self.decision.choices),
            *always,
            *[go] * bool(self.draft),
        ]

    def _ends(self) -> dict[str, Point]:
        standing = {model.id: model.position for model in self.view.members(self._unit) if model.on_table}
        return standing | {
            stride.model: stride.path[-1] for stride in (self.draft.strides if self.draft else ())
        }

    def press(self) -> bool:
        if pointer := self.pointer:
            near = [
                (dist(end, pointer) - self.view.models[model].shape.reach, model)
                for model, end in self._ends().items()
            ]
            away, model = min(near, default=(1.0, ""))
            self._dragged = model if away < self.play(5) else ""
            if self._lander and not self._dragged:
                placing = self.landing_near(self._lander, pointer)
                if refusal := self.check(placing):
                    self.desk.tell(self.refused(refusal))
                else:
                    self.propose(placing)
        return bool(self._dragged or self._lander)

    def aim(self) -> None:
        if self._dragged and self.pointer:
            strides = self.draft.strides if self.draft else ()
            if self._marcher:
                self.propose(
                    self._marcher.adjusted(
                        strides, self.view.models[self._dragged], self.pointer, self.heading
                    )
                )
            else:
                self.propose(
                    PlaceUnit(self._unit.id, with_one_at(strides, self._dragged, self.pointer, self.heading))
                )

    def turn(self, notches: float) -> bool:
        if (turned := super().turn(notches)) and self.draft:
            self.propose(
                type(self.draft)(
                    self._unit.id, tuple(Stride(s.model, s.path, self.heading) for s in self.draft.strides)
                )
            )
        return turned

    def release(self, dragged: bool) -> None:
        self._dragged = ""

    def paint(self, canvas: Canvas) -> None:
        if not self.draft:
            ring_unit(canvas, self.view, self._unit, GOLD)
        super().paint(canvas)


class FreeMoveTool(ProposalTool):
    """A scout move, or hit and run. It may go any way, so a click sends the whole unit."""

    def begin(self) -> None:
        super().begin()
        assert self._marcher is not None
        self.ground.add(Shading(self._marcher.region(), GOOD, 30))

    def prompt(self) -> Prompt:
        if self.refusal or not self._marcher:
            return super().prompt()
        far = inches(max(self._marcher.budgets.values()))
        text = tr("{name} may go {far}.", name=self._unit.name, far=far)
        return self.ask(_TITLES[self.decision.kind], f"{text} " + tr("Click where to, or drag one ghost."))

    def press(self) -> bool:
        if not super().press() and self._marcher and self.pointer:
            if move := self._marcher.toward(self.pointer, facing=self.heading, physics=True):
                self.propose(move)
            else:
                self.desk.tell(
                    self.refused(Refusal("spacing", later("No legal formation was found that way.")))
                )
        return True
