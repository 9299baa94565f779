"""Who threatens the end of a move. It is worked out a little in each frame, while the pointer rests."""

from __future__ import annotations

from cmath import phase
from cmath import rect as polar
from collections.abc import Iterator, Mapping, Sequence
from time import perf_counter

from shapely import shortest_line

from engine.core.threats import Harm, Threat, threat_lines
from engine.geometry.regions import footprint
from engine.geometry.shapes import Point, Shape, gap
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
        self._lines: list[tuple[Harm, Shape, complex, complex]] = []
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
            enemy, target = min(pairs, key=lambda pair: gap(*pair))
            start, end = (
                complex(*each) for each in shortest_line(footprint(enemy), footprint(target)).coords
            )
            self._lines.append((threat.harm, enemy, start, end))
        self.is_done = True
        return True

    @property
    def enemies(self) -> list[Point]:
        """Where all the models stand that it names."""
        named = dict.fromkeys(threat.enemy for threat in self._found if self.is_done)
        return [base.centre for enemy in named for base in self._bases[enemy]]

    def added_to(self, hint: Hint) -> Hint:
        if not self._found:
            return hint._replace(footnote=tr("No threat was found there."))
        return hint._replace(warnings=(*hint.warnings, *threat_lines(self._found, self._names)))

    def paint(self, canvas: Canvas) -> None:
        for harm, enemy, start, end in sorted(self._lines, key=lambda line: line[0] == "charge"):
            aside = polar(_APART * canvas.unit / canvas.scale, phase(end - start)) * (
                1j if harm == "fire" else -1j
            )
            a, b = start + aside, end + aside
            paint_threat(canvas, (a.real, a.imag), (b.real, b.imag), harm)
            halo(canvas, enemy, COLOURS[harm], 1.5)
