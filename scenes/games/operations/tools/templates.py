"""Aiming a blast or a flame."""

from __future__ import annotations

from engine.games.operations.actions import Aim
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.scatter import on_target
from engine.games.operations.editions.seventh.templates import TemplateDecision, is_flame
from engine.geometry.shapes import Point
from engine.text.language import figure
from engine.text.words import percent
from scenes.games.operations.marks import FIRE, draw_template
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_NEAR = 6.0
"""With the pointer farther than this from the target, the proposed aim is shown."""


class TemplateTool(UnitTool):
    """The template follows the pointer, with a ring on each model that it would touch."""

    def begin(self) -> None:
        decision, proposal = self.decision, self.decision.choices[0]
        assert isinstance(decision, TemplateDecision) and isinstance(proposal, Aim)
        self._template, self._reroll, self._proposal = decision.template, decision.reroll, proposal
        self._firer, self._target = (
            self.view.models[self._template.model],
            self.view.units[self._template.target],
        )
        self.held = list(decision.units)
        self.aim()

    def cancel(self) -> None:
        """The weapon has been fired, and must be aimed."""

    def previewed(self) -> list[Point]:
        return [model.position for model in self.view.members(self._target) if model.on_table]

    def prompt(self) -> Prompt:
        weapon, name = self._template.weapon, self._target.name
        text = (
            tr("Point the flame at {name}, and click. It hits all that it touches.", name=name)
            if is_flame(weapon)
            else tr("Click with the blast's centre over a model of {name}. It may then scatter.", name=name)
        )
        return self.ask(tr("aim the {weapon}", weapon=weapon.name), text)

    def commands(self) -> list[Command]:
        tip = tr("Where it covers most of the target.")
        return [Command(tr("Best aim"), self.doing(self._proposal), "space", primary=True, tip=tip)]

    def aim(self) -> None:
        view, pointer = self.view, self.pointer
        near = pointer and any(
            model.shape.distance(*pointer) <= _NEAR for model in view.members(self._target)
        )
        self._aim = Aim(*pointer) if pointer and near else self._proposal
        at, self._refusal = (self._aim.x, self._aim.y), self.check(self._aim)
        self._shapes, self._touched = self._template.shapes(view, at), self._template.touched(view, at)
        self.hint = None if not near else self.refused(self._refusal) if self._refusal else self._odds()

    def _odds(self) -> Hint:
        view, title = self.view, trn("Touches {n} model", "Touches {n} models", len(self._touched))
        if is_flame(self._template.weapon):
            return Hint(title, colour=GOOD)
        hits = self._template.hits(view, (self._aim.x, self._aim.y), self._reroll)
        stays = on_target(charts_of(view).scatter, self._firer.profile.ballistic_skill, self._reroll)
        figures = (
            (tr("Stays"), percent(stays)),
            (tr("Misses"), percent(hits[0][1])),
            (tr("Hits"), figure(sum(count * share for count, share in hits), ".1f")),
        )
        return Hint(title, (tr("On {target}, after any scatter:", target=self._target.name),), GOOD, figures)

    def press(self) -> bool:
        return self._aim is not self._proposal

    def release(self, dragged: bool) -> None:
        if self._aim is not self._proposal:
            self.attempt(self._aim)

    def paint(self, canvas: Canvas) -> None:
        if self._firer.on_table:
            halo(canvas, self._firer.shape, GOLD)
        ring_unit(canvas, self.view, self._target, GOOD)
        draw_template(canvas, self._shapes, BAD if self._refusal else FIRE)
        for model in self._touched:
            halo(canvas, model.shape, BAD if model.side == self.decision.side else WHITE, 2.5)
