"""The charge and fire ranges of the model under the pointer."""

from __future__ import annotations

from collections.abc import Hashable

from engine.core.threats import Reach
from engine.games.skirmish.state import Model
from engine.games.skirmish.threats import reaches
from engine.geometry.shapes import Point, Shape
from scenes.games.skirmish.table import SkirmishTable
from scenes.play.tools.ranges import Ranges
from scenes.ui.words import tr


class Threats(Ranges):
    def __init__(self, table: SkirmishTable) -> None:
        super().__init__()
        self._table = table
        self.model: Model | None = None

    def subject(self) -> Hashable:
        state = self._table.state
        if not (self.model and self.model.id in state.models) or self.model.id in self._table.gliding:
            return None
        return self.model.id, state.may_measure, state.weather, state.round, tuple(state.models.values())

    def reaches(self) -> list[Reach]:
        state = self._table.state
        return reaches(state, state.models[self.model.id]) if self.model else []

    def ground(self) -> tuple[Point, Point, list[Shape]]:
        assert self.model
        state = self._table.state
        return state.board.size, self.model.position, [model.shape for model in state.on_table()]

    def note(self, model: Model) -> str:
        """For the foot of a model's hint: why it shows no range."""
        if not self._table.state.may_measure:
            return tr("Ranges show once charges are declared. Until then the rules forbid measuring.")
        is_harmless = (
            model.side != "neutral" and self.model == model and self.subject() and not self.outlines()
        )
        return tr("It can neither charge nor shoot in its next turn.") if is_harmless else ""
