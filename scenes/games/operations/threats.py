"""The charge and fire ranges of the unit under the pointer, and of its passengers."""

from __future__ import annotations

from collections.abc import Hashable

from engine.core.threats import Reach
from engine.games.operations.threats import reaches
from engine.games.operations.units import Model
from engine.geometry.shapes import Point, Shape
from scenes.games.operations.table import OperationsTable
from scenes.play.tools.ranges import Ranges
from scenes.ui.words import tr


class Threats(Ranges):
    def __init__(self, table: OperationsTable) -> None:
        super().__init__()
        self._table = table
        self.model: Model | None = None

    def subject(self) -> Hashable:
        state = self._table.state
        if self.model is None or self._table.gliding:
            return None
        return self.model.unit, tuple(state.units.values()), tuple(state.models.values())

    def reaches(self) -> list[Reach]:
        state = self._table.state
        return reaches(state, state.units[self.model.unit]) if self.model else []

    def ground(self) -> tuple[Point, Point, list[Shape]]:
        assert self.model
        state = self._table.state
        return (
            state.board.size,
            self.model.position,
            [model.shape for model in state.models.values() if model.on_table],
        )

    def note(self, model: Model) -> str:
        """For the foot of a model's hint: why it shows no range."""
        is_harmless = self.model == model and self.subject() and not self.outlines()
        return tr("As it stands, it threatens no other unit.") if is_harmless else ""
