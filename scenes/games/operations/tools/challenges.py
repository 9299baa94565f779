"""Issuing a challenge, and answering one."""

from __future__ import annotations

from engine.core.decisions import Choose, Done
from engine.games.operations.editions.seventh.characters import ChallengeDecision
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.table.marks import halo
from scenes.ui.style import BAD, GOLD
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_BUTTONS = 2


class ChallengeTool(UnitTool):
    decision: ChallengeDecision

    def prompt(self) -> Prompt:
        if not self.decision.challenger:
            return self.ask(
                tr("challenge?"),
                tr(
                    "Click a ringed character to issue a challenge. It and the one who answers strike only "
                    "each other."
                ),
            )
        challenger = self.view.models[self.decision.challenger]
        text = tr("{model} challenges. Click a ringed character to accept.", model=challenger)
        if Done() in self.decision.choices:
            text += " " + tr("If you refuse, the dearest of them does not strike.")
        return self.ask(tr("answer the challenge"), text)

    def commands(self) -> list[Command]:
        models = self.options if len(self.options) <= _BUTTONS else ()
        label = tr("Refuse") if self.decision.challenger else tr("No challenge")
        return [
            self.always(),
            *(Command(self.view.models[m].name, self.doing(Choose(m)), primary=True) for m in models),
            self.done(label),
        ]

    def press(self) -> bool:
        if model := self.pointed_model():
            self.choose(model.id)
        return bool(model)

    def take(self, item: Item) -> None:
        models = (self.view.models[model] for model in self.options)
        if own := sorted((m for m in models if item in (m.unit, m.home)), key=lambda m: m.home != item):
            self.choose(own[0].id)

    def paint(self, canvas: Canvas) -> None:
        for model in self.options:
            halo(canvas, self.view.models[model].shape, GOLD, 2.5)
        if self.decision.challenger:
            halo(canvas, self.view.models[self.decision.challenger].shape, BAD, 2.5)
