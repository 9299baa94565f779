"""Placing terrain."""

from __future__ import annotations

from collections.abc import Iterable

import shapely

from engine.games.skirmish.actions import PlaceTerrain
from engine.games.skirmish.phases.terrain import kept_clear, placed
from engine.games.skirmish.wording.terms import terrain_rules
from engine.geometry.regions import footprint
from engine.text.language import spoken
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.table.shading import Shading
from scenes.table.terrain import TerrainNode
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_NOTCH = 15.0


class TerrainTool(ModelTool):
    def begin(self) -> None:
        self._facing, self._legal = 0.0, False
        self._ghost: TerrainNode | None = None
        clear = self.view.scenario.terrain.clear_of_towers
        barred = shapely.union_all([footprint(shape, clear) for _, shape in kept_clear(self.view)])
        self._barred = self.ground.add(Shading(barred, BAD, 40, 160))
        self.take(next(iter(self.view.box)))

    def ready(self) -> Iterable[Item]:
        return self.view.box

    def prompt(self) -> Prompt:
        text = tr(
            "Pick a piece from the box on the left, and click the table to put it down. The sides take turns."
        )
        return self.ask(tr("place a piece"), text)

    def commands(self) -> list[Command]:
        turn = Command(
            tr("Turn it"), lambda: self.turn(-2), "r", tip=tr("Shift and the wheel turn it in finer steps.")
        )
        return [turn, self.for_me(tr("Place mine for me"), primary=True)]

    def take(self, item: Item) -> None:
        if isinstance(item, int):
            self.held, self._piece = [item], item
            self._barred.visible = self.view.board.feature(self.view.box[item]).rules.going == "impassable"
            self.aim()

    def turn(self, notches: float) -> bool:
        self._facing = (self._facing + _NOTCH * notches) % 360
        self.aim()
        return True

    def cancel(self) -> None:
        """A piece is always in hand."""

    def _action(self) -> PlaceTerrain | None:
        return PlaceTerrain(self._piece, *self.pointer, self._facing) if self.pointer else None

    def aim(self) -> None:
        self._ghost = self.hint = None
        if action := self._action():
            feature = self.view.board.feature(placed(self.view, action))
            self._ghost = TerrainNode(feature, self.desk.table.palette)
            refusal = self.check(action)
            self._legal = refusal is None
            about = Hint(spoken(feature.piece), tuple(terrain_rules(self.view.charts.terrain, feature)))
            self.hint = self.refused(refusal) if refusal else about

    def press(self) -> bool:
        return True

    def release(self, dragged: bool) -> None:
        if action := self._action():
            self.attempt(action)

    def paint(self, canvas: Canvas) -> None:
        if self._ghost:
            self._ghost.draw(canvas)
            canvas.stroke(self._ghost.feature.area.outline, GOOD if self._legal else BAD, 2.5, closed=True)
