"""Answering an enemy's spell with dispel dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from engine.core.decisions import Done
from engine.core.terms import notation
from engine.games.skirmish.actions import Dispel
from engine.games.skirmish.casting import FACES, dispel_chance
from engine.games.skirmish.phases.magic import DispelDecision
from engine.games.skirmish.wording.workings import spell_text
from engine.geometry.shapes import Point
from engine.text.words import percent
from scenes.games.skirmish.spell_marks import ARCANE, Foreseen
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.shelf import MOST_ROWS, Shelf, in_rows
from scenes.table.marks import halo
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_DICE_ACROSS = 3


def dice_label(dice: int, chance: float) -> str:
    return f"{notation(f'{dice}D{FACES}')}: {percent(chance)}"


def dice_rows(buttons: Sequence[Command], most_rows: int) -> list[Sequence[Command]]:
    """Where more must share a row than fit with their chances, those move into the tips."""
    across = max(_DICE_ACROSS, -(-len(buttons) // most_rows))
    if across > _DICE_ACROSS:
        buttons = [
            replace(b, label=b.label.split(":")[0], tip=f"{b.label}. {b.tip}".strip()) for b in buttons
        ]
    return in_rows(buttons, across)


class DispelTool(ModelTool):
    decision: DispelDecision

    def begin(self) -> None:
        cast, models = self.decision.cast, self.view.models
        self._caster, self._target = models[cast.model], models[cast.target]
        self._spell, self._foreseen = self.view.charts.spells[cast.spell], Foreseen(self.view, cast)
        choices = [choice for choice in self.decision.choices if isinstance(choice, Dispel)]
        self._choices = sorted(choices, key=lambda choice: choice.dice)
        advice = self.advice()
        self._advised = advice if isinstance(advice, Dispel) else self._choices[-1]

    def previewed(self) -> list[Point]:
        return [model.position for model in (self._caster, self._target) if model.on_table]

    def prompt(self) -> Prompt:
        asked, names = self.decision, {"model": self._caster, "spell": self._spell}
        parts = [
            tr("{model} casts {spell}.", **names)
            if self._target is self._caster
            else tr("{model} casts {spell} on {target}.", target=self._target, **names),
            tr("A dispel must reach {power}.", power=asked.power),
            tr("Your dispel dice: {count}.", count=self.view.winds.dispel),
        ]
        parts += [tr("Free dice for resistance: {count}.", count=asked.resistance)] * bool(asked.resistance)
        return self.ask(tr("dispel?"), " ".join(parts))

    def _label(self, choice: Dispel) -> str:
        dice = choice.dice + self.decision.resistance
        return dice_label(dice, dispel_chance(dice, self.decision.power))

    def commands(self) -> list[Command]:
        label = tr("Dispel with {dice}", dice=self._label(self._advised))
        return [
            Command(tr("Let it work"), self.doing(Done()), "n"),
            *self.always(),
            Command(label, self.doing(self._advised), "space", primary=True),
        ]

    def shelf(self) -> Shelf:
        buttons = [
            Command(
                self._label(choice),
                self.doing(choice),
                tip=tr("Dispel dice left after it: {count}.", count=self.view.winds.dispel - choice.dice),
            )
            for choice in self._choices
        ]
        rows = dice_rows(buttons, MOST_ROWS)
        return Shelf(rows if len(buttons) > 1 else (), spell_text(self.view.charts, self._spell))

    def paint(self, canvas: Canvas) -> None:
        halo(canvas, self._caster.shape, ARCANE)
        self._foreseen.paint(canvas)
