"""What every tool of a skirmish has in common: what it holds is a model."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from engine.core.decisions import Action, Refusal
from engine.games.skirmish.actions import Wield
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.terms import rule_heading
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.graph.canvas import Canvas
from scenes.play.panels.rail import Item
from scenes.play.tools.tool import Tool
from scenes.table.marks import halo
from scenes.ui.style import GOLD
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class ModelTool(Tool[Battle, Setup]):
    def ready(self) -> Iterable[Item]:
        return self.decision.models

    def rule_heading(self, refusal: Refusal) -> str:
        return rule_heading(self.setup, refusal)

    def advice(self) -> Action:
        """What the Normal bot would do. Only for decisions that it answers at once."""
        return tactician.decide(self.view, self.decision, Random(0))

    def always(self) -> list[Command]:
        return self.desk.order_commands()

    def wielding(self, model: Model | None) -> list[Command]:
        """The button that steps through a model's ways of holding its weapons."""
        if model is None or len(grips := model.kit.grips) < 2:
            return []
        grip = grips[(grips.index(model.grip) + 1) % len(grips)]
        tip = tr(
            "{model} holds {grip}. Next: {other}.",
            model=model,
            grip=model.grip,
            other=sentence_case(spoken(grip)),
        )
        return [Command(tr("Weapons"), self.doing(Wield(model.id, grip)), "w", tip=tip)]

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

    def mark_ready(self, canvas: Canvas) -> None:
        for item in self.ready():
            if isinstance(item, str) and self.view.models[item].on_table:
                halo(canvas, self.view.models[item].shape, GOLD, 2.5 if item in self.held else 1)
