"""8th edition's psychic step: Smite on a button of its own, and a psyker's other powers on the shelf."""

from __future__ import annotations

from engine.core.decisions import Choose
from engine.core.terms import notation
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.editions.eighth.psychic import denier, manifests, smite_of, smite_target
from engine.games.operations.measuring import ring_of
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point
from engine.text.words import percent
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.using import OptionsTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.ui.style import GOLD
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class PsychicTool(OptionsTool):
    """A psyker is always in hand."""

    def begin(self) -> None:
        self.take(next(iter(self.ready())))

    def cancel(self) -> None:
        """The psyker stays in hand."""

    def press(self) -> bool:
        return bool(self.take_pointed())

    def take(self, item: Item) -> None:
        if item in self.ready():
            self.held, self._psyker = [item], self.view.units[str(item)]

    @property
    def _smitten(self) -> Unit | None:
        return smite_target(self.view, self._psyker) if self._psyker.id in self.options else None

    def previewed(self) -> list[Point]:
        return [ring_of(self.view, target).centre] if (target := self._smitten) else []

    def prompt(self) -> Prompt:
        view, psyker, parts = self.view, self._psyker, []
        if target := self._smitten:
            parts.append(
                tr(
                    "Smite manifests {chance}, and {target} would take {dice} mortal wounds.",
                    chance=percent(manifests(view, psyker, charts_of(view).psychic.smite_charge)),
                    target=target.name,
                    dice=notation(smite_of(view, psyker).wounds),
                )
            )
        if any(option.unit == psyker.id for option in self.every_option):
            parts.append(tr("Its own powers are below."))
        if foe := denier(view, psyker):
            parts.append(tr("{foe} may deny it.", foe=foe.name))
        if len(list(self.ready())) > 1:
            parts.append(tr("Click another psyker for its powers."))
        return self.ask(tr("powers of {unit}", unit=psyker.name), " ".join(parts))

    def commands(self) -> list[Command]:
        smite = Command(
            tr("Smite"),
            self.doing(Choose(self._psyker.id)),
            "s",
            primary=True,
            enabled=self._psyker.id in self.options,
            tip=tr("On the nearest enemy that it sees. A double 1 or 6 wounds the psyker."),
        )
        return [self.for_me(), smite, self.done(tr("End powers"))]

    def paint(self, canvas: Canvas) -> None:
        for unit in (self.view.units[str(item)] for item in self.ready()):
            ring_unit(canvas, self.view, unit, GOLD, 2.5 if unit is self._psyker else 1)
        if target := self._smitten:
            canvas.dashes([ring_of(self.view, unit).centre for unit in (self._psyker, target)], GOLD, 1.5)
