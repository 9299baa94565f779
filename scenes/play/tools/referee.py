"""Referee mode: any model can be moved, wounded, healed or removed, and markers and models added."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from math import dist
from typing import Any

from msgspec.structs import replace

from engine.core.decisions import Action, Refusal
from engine.core.events import DiceRolled
from engine.core.referee import (
    OnModel,
    Referee,
    RefereeAdd,
    RefereeHeal,
    RefereeMark,
    RefereeMove,
    RefereeRemove,
    RefereeUnmark,
    RefereeWound,
    Ruling,
)
from engine.core.referee_lines import marker_name
from engine.core.terms import side_name
from engine.games.registry import kind_of
from engine.geometry.shapes import Point, disc
from scenes.graph.canvas import Canvas
from scenes.play.dialogs.referee import DiceDialog, MarkerDialog, ModelDialog, ScoreDialog
from scenes.play.dialogs.rolls import RollsDialog
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.tools.tool import Desk, Question, Tool
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.names import name_of
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trc

_GRIP = 0.6


class RefereeTool(Tool[Any, Any]):
    """`model_of` gives the model that a line of the rail stands for."""

    def __init__(
        self,
        desk: Desk,
        question: Question[Any, Any],
        referee: Referee,
        model_of: Callable[[Item], str | None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(desk, question)
        self._referee, self._model_of, self._leave = referee, model_of, leave
        self._barred = referee.check_moment(self.view, self.decision)
        self._model: Any = self.view.models.get(self.last.model if isinstance(self.last, OnModel) else "")
        self._carrying = False
        self._heading: float | None = None
        self._new: RefereeAdd | RefereeMark | None = None
        """What the next click puts on the table."""
        self._marker: int | None = None

    def ready(self) -> Iterable[Item]:
        return ()

    def rule_heading(self, refusal: Refusal) -> str:
        return tr("Referee")

    def check(self, action: Action) -> Refusal | None:
        assert isinstance(action, Ruling)
        return self._referee.check(self.view, self.decision, action)

    def prompt(self) -> Prompt:
        if self._new:
            return Prompt(tr("Referee"), tr("Click the table where it is to be."))
        if self._marker is not None:
            name = marker_name(self._marker, self.view.marked[self._marker].name)
            return Prompt(
                tr("Referee: {model}", model=name), tr("The referee's marker. No rule knows of it.")
            )
        if self._barred:
            return Prompt(
                tr("Referee"), tr("Dice, markers and the score can be changed now.") + f" {self._barred}"
            )
        if (model := self._model) is None:
            return Prompt(
                tr("Referee"),
                (
                    tr(
                        "Drag any model anywhere, or click it to wound, heal or remove it. To "
                        "bring one back, click it in the list."
                    )
                ),
            )
        if self._carrying and not model.on_table:
            return Prompt(
                tr("Referee: {model}", model=name_of(model)),
                tr("Click the table to bring it back with one wound."),
            )
        return Prompt(
            tr("Referee: {model}", model=name_of(model)),
            (
                tr(
                    "It has {left} of {wounds} wounds. Every change is logged, and can be undone.",
                    left=model.wounds,
                    wounds=model.profile.wounds,
                )
            ),
        )

    def commands(self) -> list[Command]:
        app, model = self.desk.app, self._model
        changes: dict[str, Ruling] = (
            {
                tr("Wound"): RefereeWound(model.id),
                tr("Heal"): RefereeHeal(model.id),
                tr("Remove"): RefereeRemove(model.id),
            }
            if model
            else {}
        )
        if self._new:
            return [Command(tr("Cancel"), self.cancel, primary=True)]
        if self._marker is not None:
            changes = {tr("Remove"): RefereeUnmark(self._marker)}
        models = {} if self._barred else self._referee.addable(self.view)
        adding = [
            Command(tr("Marker…"), lambda: app.open(MarkerDialog(app, self._pick_up))),
            *[Command(tr("Model…"), lambda: app.open(ModelDialog(app, models, self._pick_up)))]
            * bool(models),
            *[Command(tr("Change a roll…"), self._open_rolls)] * bool(self._referee.open_rolls(self.view)),
        ]
        return [
            *adding * (not changes),
            *(
                Command(label, self.doing(ruling), enabled=not self.check(ruling))
                for label, ruling in changes.items()
            ),
            *[Command(trc("rotate", "Turn"), partial(self.turn, -3), "r")]
            * bool(model and model.on_table and model.shape.faces),
            Command(tr("Dice…"), lambda: app.open(DiceDialog(app, self.attempt)), "d", primary=True),
            Command(tr("Score…"), lambda: app.open(ScoreDialog(app, self.attempt)), "s", primary=True),
            Command(tr("Play on"), self._leave, "space", primary=True),
        ]

    def _open_rolls(self) -> None:
        app, kind = self.desk.app, kind_of(self.setup.scenario)

        def told(roll: DiceRolled) -> str:
            line = kind.line_for(self.view, roll)
            text = line.text if line else kind.roll_words(roll).name
            return f"{side_name(roll.side)} · {text}" if roll.side else text

        app.open(RollsDialog(app, self._referee.open_rolls(self.view), told, self.attempt))

    def _pick_up(self, new: Action) -> None:
        assert isinstance(new, RefereeAdd | RefereeMark)
        self._new = new

    def _addition(self) -> RefereeAdd | RefereeMark | None:
        return (
            replace(self._new, x=self.pointer[0], y=self.pointer[1]) if self._new and self.pointer else None
        )

    def _marker_at(self, point: Point) -> int | None:
        """By its middle or its rim, as models may stand inside it."""
        for number, marker in self.view.marked.items():
            away = dist(point, (marker.x, marker.y))
            if min(away, abs(away - marker.across / 2)) <= _GRIP:
                return int(number)
        return None

    def turn(self, notches: float) -> bool:
        model = self._model
        if not (model and model.shape.faces):
            return False
        self._heading = ((model.facing if self._heading is None else self._heading) + 15 * notches) % 360
        if not self._carrying:
            self.attempt(RefereeMove(model.id, model.shape.x, model.shape.y, self._heading))
        return True

    def cancel(self) -> None:
        self._model, self._carrying, self.held, self.hint = None, False, [], None
        self._new = self._marker = None

    def _hold(self, model: str | None, carrying: bool) -> None:
        if model and not self._barred:
            self._model, self._carrying, self._heading = self.view.models[model], carrying, None
            self._new = self._marker = None

    def take(self, item: Item) -> None:
        model = self._model_of(item)
        self._hold(model, bool(model and self._referee.is_removed(self.view.models[model])))

    def _move(self) -> RefereeMove | None:
        return (
            RefereeMove(self._model.id, *self.pointer, self._heading)
            if self._carrying and self.pointer
            else None
        )

    def aim(self) -> None:
        if new := self._addition():
            self.hint = self.refused(objection) if (objection := self.check(new)) else None
            return
        move = self._move()
        refusal = self.check(move) if move else None
        self.hint = self.refused(refusal) if refusal else Hint(name_of(self._model)) if move else None

    def press(self) -> bool:
        if new := self._addition():
            self.attempt(new)
            return True
        if not self._carrying and self.pointer and (found := self.desk.table.model_at(self.pointer)):
            self._hold(found.id, True)
        elif not self._carrying and self.pointer and (marker := self._marker_at(self.pointer)) is not None:
            self._model, self._marker = None, marker
            return True
        return self._carrying

    def release(self, dragged: bool) -> None:
        if (move := self._move()) and (dragged or not self._model.on_table):
            self.attempt(move)
        self._carrying = bool(self._model and self._carrying and not self._model.on_table)
        self.hint = None

    def paint(self, canvas: Canvas) -> None:
        if isinstance(new := self._addition(), RefereeMark):
            canvas.dashed_ring((new.x, new.y), max(new.across / 2, _GRIP), BAD if self.hint else GOOD)
        elif new and (base := self._referee.base_of(self.view, new)):
            halo(canvas, base, BAD if self.hint else GOOD)
        if self._marker is not None:
            marker = self.view.marked[self._marker]
            halo(canvas, disc(marker.x, marker.y, max(marker.across / 2, _GRIP)), GOLD, 2.5)
        if self._model and self._model.on_table:
            halo(canvas, self._model.shape, GOLD, 2.5)
        if move := self._move():
            colour = BAD if self.hint and self.hint.colour == BAD else GOOD
            halo(canvas, self._model.base_at((move.x, move.y), move.facing), colour)
