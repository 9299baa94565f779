"""How the scenario stands: the weather, the hazards, and the tallies that decide it."""

from __future__ import annotations

from engine.core.lines import Gauge
from scenes.play.panels.panel import Panel
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, NIGHT, TEXT, side_text

_HEAD, _ROW = 24, 16


def height_for(gauges: int) -> float:
    return _HEAD + _ROW * gauges + 6


class MissionPanel(Panel[tuple[str, tuple[Gauge, ...]]]):
    def gauge_at(self, y: float, gauges: tuple[Gauge, ...]) -> Gauge | None:
        row = int((y - self.rect.top - _HEAD) // _ROW)
        return gauges[row] if 0 <= row < len(gauges) else None

    def paint(self, pen: Pen, content: tuple[str, tuple[Gauge, ...]]) -> None:
        name, gauges = content
        pen.rule(0, 0, pen.width, NIGHT)
        pen.heading(name, 10, 4, 13, most=pen.width - 16)
        for row, gauge in enumerate(gauges):
            x, y = pen.width - 10, _HEAD + _ROW * row
            for side, figure in reversed(gauge.sides):
                x -= pen.figure(str(figure), x, y, 11.5, side_text(side)) + 7
                pen.side_mark(side, x, y + 8, 3)
                x -= 12
            if gauge.reading:
                room = max(x - 16 - 0.85 * pen.measure(gauge.name, 11.5), x / 2)
                x -= pen.text(gauge.reading, x, y, 11.5, TEXT, align="right", most=room) + 6
            pen.text(gauge.name, 10, y, 11.5, MUTED, most=x - 10)
