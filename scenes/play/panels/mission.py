"""How the scenario stands: the weather, the hazards, and the tallies that decide it."""

from __future__ import annotations

from engine.core.lines import Gauge
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, TEXT, side_text

_TOP, _ROW = 2, 16


def height_for(gauges: int) -> float:
    return (_TOP + _ROW * gauges + 5) * bool(gauges)


class MissionPanel(Panel[tuple[Gauge, ...]]):
    def gauge_at(self, y: float, gauges: tuple[Gauge, ...]) -> Gauge | None:
        row = int((y - self.rect.top - _TOP) // _ROW)
        return gauges[row] if 0 <= row < len(gauges) else None

    def paint(self, pen: Pen, content: tuple[Gauge, ...]) -> None:
        for row, gauge in enumerate(content):
            x, y = pen.width - PAD, _TOP + _ROW * row
            for side, figure in reversed(gauge.sides):
                x -= pen.figure(str(figure), x, y, 12, side_text(side)) + 7
                pen.side_mark(side, x, y + 8, 3)
                x -= 12
            if gauge.reading:
                room = max(x - 16 - pen.measure(gauge.name, 12), x / 2)
                x -= pen.text(gauge.reading, x, y, 12, TEXT, align="right", most=room) + 6
            pen.text(gauge.name, PAD, y, 12, MUTED, most=x - PAD)
