"""The table from above, in pale inks that print well, with its dimensions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import shapely
from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from engine.core.terrain import Feature, Piece
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, Shape
from engine.paper.pages import BOLD, GREY, INK, PLAIN, RULE, WIDTH, printable
from engine.text.language import figure
from engine.text.words import point_text

_GRID, _RULERS, _DIMENSIONS = 6, 16, 36
_GOING = {
    "impassable": HexColor("#8f8a9b"),
    "difficult": HexColor("#c9dcc0"),
    "obstacle": HexColor("#b99b76"),
    "platform": HexColor("#dcd5ca"),
    "open": HexColor("#f0eee6"),
}
_WATER = HexColor("#c4dde8")


def pale(colour: Color, strength: float) -> Color:
    return Color(colour.red, colour.green, colour.blue, strength)


def length_text(inches: float) -> str:
    return f"{figure(round(inches, 2) + 0)}″"


class Map(Flowable):
    """`paint` draws on it in inches. With `ticks`, chains of dimensions run along its north and east."""

    def __init__(
        self,
        size: tuple[float, float],
        tallest: float,
        paint: Callable[[Map], None],
        ticks: Iterable[Point] | None = None,
    ) -> None:
        super().__init__()
        self.size, self._paint, self._ticks = size, paint, None if ticks is None else list(ticks)
        border = _RULERS + (4 if ticks is None else _DIMENSIONS)
        self.scale = min((WIDTH - border) / size[0], (tallest - border) / size[1])
        self.width, self.height = (side * self.scale + border for side in size)
        self.hAlign, self.spaceAfter = "CENTER", 4

    def _at(self, point: Point) -> Point:
        return _RULERS + point[0] * self.scale, _RULERS + point[1] * self.scale

    def draw(self) -> None:
        canvas, (width, height) = self.canv, self.size
        edge = [(0, 0), (width, 0), (width, height), (0, height)]
        canvas.setLineJoin(1)
        for x in range(0, int(width) + 1, _GRID):
            self.line([(x, 0), (x, height)], pale(RULE, 0.6), 0.3)
            self.label(str(x), (x, -9 / self.scale), 6.5, GREY, plate=False)
        for y in range(0, int(height) + 1, _GRID):
            self.line([(0, y), (width, y)], pale(RULE, 0.6), 0.3)
            self.label(str(y), (-9 / self.scale, y), 6.5, GREY, plate=False)
        canvas.saveState()
        clip = canvas.beginPath()
        clip.rect(_RULERS, _RULERS, width * self.scale, height * self.scale)
        canvas.clipPath(clip, stroke=0)
        self._paint(self)
        canvas.restoreState()
        self.area(edge, None, INK, 1)
        if self._ticks is not None:
            for axis in (0, 1):
                self._chain(axis, [point[axis] for point in self._ticks])

    def _chain(self, axis: int, marks: list[float]) -> None:
        side, across = self.size[axis], self.size[1 - axis]
        stops = [0.0]
        for mark in sorted(marks):
            if min(mark - stops[-1], side - mark) * self.scale > 26:  # room for a figure
                stops.append(mark)
        rows = [[*stops, side], [0, side]] if len(stops) > 1 else [[0, side]]
        for row, chain in enumerate(rows):
            out = across + (12 + 15 * row) / self.scale
            for pair in pairwise(chain):
                start, end = ((at, out) if axis == 0 else (out, at) for at in pair)
                self.dimension(start, end, upright=axis == 1)

    def dimension(self, start: Point, end: Point, upright: bool = False) -> None:
        """A line with a stop at each end, and its length in the middle."""
        a, b = complex(*start), complex(*end)
        stop = (b - a) / abs(b - a) * 3j / self.scale
        for ends in ((a, b), (a - stop, a + stop), (b - stop, b + stop)):
            self.line([(z.real, z.imag) for z in ends], INK, 0.5)
        middle = (a + b) / 2
        self.label(length_text(abs(b - a)), (middle.real, middle.imag), 7, upright=upright)

    def _stroke(self, colour: Color, width: float, dashed: bool) -> None:
        self.canv.setStrokeColor(colour, colour.alpha)
        self.canv.setLineWidth(width)
        self.canv.setDash([3, 2] if dashed else [])

    def line(self, points: Sequence[Point], colour: Color, width: float, dashed: bool = False) -> None:
        self.area(points, None, colour, width, dashed, closed=False)

    def zone(self, outline: Sequence[Point], fill: Color, edge: Color, width: float = 0.5) -> None:
        """It may go round something."""
        self.area(outline, fill, fill, 0)
        healed = Area(outline).healed
        for ring in (healed.exterior, *healed.interiors):
            self.area([(x, y) for x, y in ring.coords], None, edge, width)

    def area(
        self,
        points: Sequence[Point],
        fill: Color | None,
        edge: Color,
        width: float = 0.5,
        dashed: bool = False,
        closed: bool = True,
    ) -> None:
        path = self.canv.beginPath()
        path.moveTo(*self._at(points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(point))
        if closed:
            path.close()
        self._stroke(edge, width, dashed)
        if fill:
            self.canv.setFillColor(fill, fill.alpha)
        self.canv.drawPath(path, fill=int(fill is not None))

    def disc(
        self, centre: Point, radius: float, fill: Color | None, edge: Color, dashed: bool = False
    ) -> None:
        self._stroke(edge, 0.7, dashed)
        if fill:
            self.canv.setFillColor(fill, fill.alpha)
        self.canv.circle(*self._at(centre), radius * self.scale, fill=int(fill is not None))

    def base(self, shape: Shape, fill: Color, edge: Color) -> None:
        if len(shape.core) == 1:
            self.disc(shape.centre, shape.radius, fill, edge)
        else:
            core = shapely.MultiPoint(shape.core).convex_hull
            self.area([(x, y) for x, y in core.buffer(shape.radius).exterior.coords], fill, edge, 0.7)

    def shade_beyond(self, centre: Point, radius: float) -> None:
        path = self.canv.beginPath()
        path.rect(0, 0, self.width, self.height)
        path.circle(*self._at(centre), radius * self.scale)
        self.canv.setFillColor(INK, 0.2)
        self.canv.drawPath(path, stroke=0, fill=1, fillMode=0)

    def terrain(self, features: Iterable[Feature]) -> None:
        for piece, rules, area in features:
            self.area(
                area.outline,
                _WATER if piece.kind in ("stream", "marsh", "river", "basin") else _GOING[rules.going],
                GREY,
            )

    def label(
        self,
        words: str,
        at: Point,
        size: float,
        colour: Color = INK,
        *,
        bold: bool = False,
        plate: bool = True,
        upright: bool = False,
        inside: bool = False,
    ) -> None:
        """Centred on the point, or with `inside` as near to it as stays on the table."""
        canvas, font, (x, y) = self.canv, BOLD if bold else PLAIN, self._at(at)
        words = printable(words)
        half = stringWidth(words, font, size) / 2 + 2
        if inside:
            east, north = self._at(self.size)
            x, y = max(_RULERS + half, min(x, east - half)), max(_RULERS + size, min(y, north - size))
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(90 * upright)
        if plate:
            canvas.setFillColor(white, 1)
            canvas.roundRect(-half, -0.62 * size, 2 * half, 1.24 * size, 2, stroke=0, fill=1)
        canvas.setFillColor(colour, 1)
        canvas.setFont(font, size)
        canvas.drawCentredString(0, -0.36 * size, words)
        canvas.restoreState()


def position_text(point: Point) -> str:
    return point_text(point, "″")


def size_text(piece: Piece) -> str:
    sides = piece.size or [max(values) - min(values) for values in zip(*piece.outline, strict=True)]
    return "\xa0×\xa0".join(map(length_text, sides))
