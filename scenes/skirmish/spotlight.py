"""The model under the pointer, and what it sees."""

from __future__ import annotations

from engine.games.skirmish.sight import line_of_sight
from engine.games.skirmish.state import Model
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.skirmish.view import TableView
from scenes.style import TEXT, WHITE
from scenes.table.marks import MARKS, halo


class Spotlight(Node):
    layer = MARKS - 1

    def __init__(self, table: TableView) -> None:
        super().__init__()
        self._table = table
        self.model: Model | None = None
        self.with_sight = False

    def paint(self, canvas: Canvas) -> None:
        state, model = self._table.state, self.model
        if model and model.on_table and not self._table.models[model.id].gliding:
            for enemy in state.enemies(model) if self.with_sight else ():
                if not enemy.hidden and (line := line_of_sight(state, model, enemy)):
                    canvas.dashes(line, TEXT, 1, 4)
            halo(canvas, model.shape, WHITE, 2.5)
