"""Who threatens the end of a move. It is worked out a little in each frame, while the pointer rests."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from time import perf_counter

from engine.core.threats import Threat, threat_lines
from engine.geometry.shapes import Shape, direction, gap
from scenes.graph.canvas import Canvas
from scenes.play.tools.ranges import COLOURS, paint_threat
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.words import tr

_SLICE = 0.005
"""Seconds of each frame."""
_APART = 4
"""Layout units between the two lines of an enemy that could both charge and shoot."""


class Forecast:
    """`names` and `bases` are those of each model or unit, once the move is made."""

    def __init__(
        self, steps: Iterator[list[Threat]], names: Mapping[str, str], bases: Mapping[str, Sequence[Shape]]
    ) -> None:
        self._steps, self._names, self._bases = steps, names, bases
        self._found: list[Threat] = []
        self._lines: list[tuple[Threat, Shape, Shape]] = []
        self.is_done = False

    def work(self) -> bool:
        """Whether this has finished it."""
        if self.is_done:
            return False
        until = perf_counter() + _SLICE
        for threats in self._steps:
            self._found += threats
            if perf_counter() > until:
                return False
        for threat in self._found:
            pairs = ((a, b) for a in self._bases[threat.enemy] for b in self._bases[threat.target])
            self._lines.append((threat, *min(pairs, key=lambda pair: gap(*pair))))
        self.is_done = True
        return True

    def added_to(self, hint: Hint) -> Hint:
        if not self._found:
            return hint._replace(footnote=tr("No enemy is seen to threaten it there."))
        return hint._replace(warnings=(*hint.warnings, *threat_lines(self._found, self._names)))

    def paint(self, canvas: Canvas) -> None:
        for threat, enemy, target in sorted(self._lines, key=lambda line: line[0].harm == "charge"):
            way = complex(*direction(enemy.centre, target.centre))
            aside = 1j * way * _APART * canvas.unit / canvas.scale * (1 if threat.harm == "fire" else -1)
            start = complex(*enemy.centre) + way * enemy.radius + aside
            end = complex(*target.centre) - way * target.radius + aside
            paint_threat(canvas, (start.real, start.imag), (end.real, end.imag), threat.harm)
            halo(canvas, enemy, COLOURS[threat.harm], 1.5)
