"""Referee mode: any model can be moved, wounded, healed or removed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from engine.core.decisions import Action, Refusal
from engine.core.referee import Referee, RefereeHeal, RefereeMove, RefereeRemove, RefereeWound, Ruling
from scenes.graph.canvas import Canvas
from scenes.play.dialogs.referee import DiceDialog, ScoreDialog
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.tools.tool import Desk, Question, Tool
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.names import name_of
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trc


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
        self._model: Any = self.view.models.get(
            getattr(self.last, "model", "") if isinstance(self.last, Ruling) else ""
        )
        self._carrying = False
        self._heading: float | None = None

    def ready(self) -> Iterable[Item]:
        return ()

    def rule_heading(self, refusal: Refusal) -> str:
        return tr("Referee")

    def check(self, action: Action) -> Refusal | None:
        assert isinstance(action, Ruling)
        return self._referee.check(self.view, self.decision, action)

    def prompt(self) -> Prompt:
        if self._barred:
            return Prompt(tr("Referee"), tr("Dice and the score can be changed now.") + f" {self._barred}")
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
        return [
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

    def _hold(self, model: str | None, carrying: bool) -> None:
        if model and not self._barred:
            self._model, self._carrying, self._heading = self.view.models[model], carrying, None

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
        move = self._move()
        refusal = self.check(move) if move else None
        self.hint = self.refused(refusal) if refusal else Hint(name_of(self._model)) if move else None

    def press(self) -> bool:
        if not self._carrying and self.pointer and (found := self.desk.table.model_at(self.pointer)):
            self._hold(found.id, True)
        return self._carrying

    def release(self, dragged: bool) -> None:
        if (move := self._move()) and (dragged or not self._model.on_table):
            self.attempt(move)
        self._carrying = bool(self._model and self._carrying and not self._model.on_table)
        self.hint = None

    def paint(self, canvas: Canvas) -> None:
        if self._model and self._model.on_table:
            halo(canvas, self._model.shape, GOLD, 2.5)
        if move := self._move():
            colour = BAD if self.hint and self.hint.colour == BAD else GOOD
            halo(canvas, self._model.base_at((move.x, move.y), move.facing), colour)
