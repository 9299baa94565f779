"""Painting one piece as SVG, in its own inches, lit from the table's north-west."""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import radians, tau
from random import Random

import shapely

from engine.geometry.areas import Area
from scenes.table.figures.shapes import code, curve_of, lit, path_of
from scenes.table.moods import Palette
from scenes.ui.style import INK, Colour

Ring = list[complex]
_MOST_SCATTERED = 250


def _ring(line: shapely.Geometry) -> Ring:
    return [complex(x, y) for x, y in shapely.get_coordinates(line).tolist()]


class Brush:
    def __init__(self, area: Area, palette: Palette, seed: str, facing: float) -> None:
        self.area, self.palette, self.rng = area, palette, Random(seed)
        self.light = rect(1, radians(135 - facing))
        self.north = rect(1, radians(90 - facing))
        west, south, east, north = area.hull.bounds
        self.middle, self.span = complex(west + east, south + north) / 2, complex(east - west, north - south)
        self.along = 1 + 0j if self.span.real >= self.span.imag else 1j
        self.length, self.width = max(self.span.real, self.span.imag), min(self.span.real, self.span.imag)
        self.is_oblong = abs(area.polygon.area - self.length * self.width) < 0.01
        self.svg: list[str] = []

    def fill(self, points: Iterable[complex], colour: Colour, opacity: float = 1) -> None:
        self.svg.append(f'<path d="{path_of(points)}Z" fill="{code(colour)}" fill-opacity="{opacity}"/>')

    def lines(
        self, lines: Iterable[Iterable[complex]], colour: Colour, width: float, opacity: float = 1
    ) -> None:
        if path := "".join(map(path_of, lines)):
            self.svg.append(
                f'<path d="{path}" fill="none" stroke="{code(colour)}" stroke-width="{width:.3f}" '
                f'stroke-opacity="{opacity}"/>'
            )

    def disc(self, at: complex, radius: float, colour: Colour, opacity: float = 1) -> None:
        place = f'cx="{at.real:.2f}" cy="{at.imag:.2f}" r="{radius:.3f}"'
        self.svg.append(f'<circle {place} fill="{code(colour)}" fill-opacity="{opacity}"/>')

    def blob(self, at: complex, radius: float, colour: Colour, opacity: float = 1, lobes: int = 4) -> None:
        """A rounded, uneven patch."""
        start = self.rng.uniform(0, tau)
        points = tuple(
            at
            + rect(
                radius * self.rng.uniform(*((0.72, 0.9) if n % 2 else (1, 1.15))), start + n * tau / 2 / lobes
            )
            for n in range(2 * lobes)
        )
        self.svg.append(f'<path d="{curve_of(points)}" fill="{code(colour)}" fill-opacity="{opacity}"/>')

    def inset(self, depth: float) -> Iterator[Ring]:
        for part in shapely.get_parts(self.area.polygon.buffer(-depth, join_style="mitre")):
            if not part.is_empty:
                yield _ring(shapely.orient_polygons(part).exterior)

    def coat(self, colour: Colour, depth: float = 0.0, opacity: float = 1) -> None:
        for ring in self.inset(depth):
            self.fill(ring, colour, opacity)

    def shade_of(self, a: complex, b: complex) -> float:
        """How squarely a side of an anticlockwise ring faces the light, from −1 to 1."""
        return ((b - a) * -1j / (abs(b - a) or 1) / self.light).real

    def bevel(self, depth: float, width: float, strength: float = 0.4) -> None:
        """Light and shade along the edge. With a negative strength the inside is sunken."""
        for ring in self.inset(depth + width / 2):
            for a, b in pairwise(ring):
                light = self.shade_of(a, b) * strength
                self.lines([(a, b)], (255, 248, 226) if light > 0 else INK, width, round(abs(light), 2))

    def scatter(self, spacing: float, depth: float) -> list[complex]:
        """Jittered points at least `depth` inside the piece."""
        spacing = max(spacing, (self.area.polygon.area / _MOST_SCATTERED) ** 0.5)
        inner = self.area.polygon.buffer(-depth)
        points = [
            (x + self.rng.uniform(-0.35, 0.35) * spacing, y + self.rng.uniform(-0.35, 0.35) * spacing)
            for x, y in self.area.grid(spacing)
        ]
        return [complex(*point) for point in points if shapely.contains_xy(inner, *point)]

    def rim(self, spacing: float, depth: float) -> Iterator[tuple[complex, complex]]:
        """Even steps round the piece, `depth` inside its edge."""
        for ring in self.inset(depth):
            for a, b in pairwise(ring):
                steps = round(abs(b - a) / spacing) | 1
                yield from pairwise(a + (b - a) * n / steps for n in range(steps + 1))

    def hatching(self, spacing: float, across: bool = False, depth: float = 0.05) -> Iterator[Ring]:
        """Even lines along the piece or across it, cut to it."""
        way, room = (self.along * 1j, self.length) if across else (self.along, self.width)
        count, inner = max(2, round(room / spacing)), self.area.polygon.buffer(-depth, join_style="mitre")
        for number in range(1, count):
            at = self.middle + way * 1j * room * (number / count - 0.5)
            line = shapely.LineString(
                [(z.real, z.imag) for z in (at - way * self.length, at + way * self.length)]
            )
            yield from (
                ring for part in shapely.get_parts(line.intersection(inner)) if (ring := _ring(part))[1:]
            )

    def courses(self, height: float, length: float, depth: float = 0.05) -> Iterator[tuple[complex, complex]]:
        """The ends of stones laid in a bond, row by row."""
        for number, row in enumerate(self.hatching(height / 2, depth=depth)):
            if number % 2 == 0:
                a, b = row[0], row[-1]
                count = max(1, round(abs(b - a) / length))
                cuts = sorted({0, 1, *((n + 0.5 * (number % 4 == 2)) / count for n in range(count))})
                yield from pairwise(a + (b - a) * cut for cut in cuts)

    def slab(self, a: complex, b: complex, width: float, colour: Colour, rise: float = 0.05) -> None:
        """A block from a to b, with its shaded sides showing."""
        way = (b - a) / (abs(b - a) or 1)
        for shrink, shift, tone in ((0, 0, lit(colour, -0.6)), (rise * 0.8, rise * 0.5, colour)):
            x, y = way * shrink, way * 1j * (width / 2 - shrink)
            self.fill([z + self.light * shift for z in (a + x - y, b - x - y, b - x + y, a + x + y)], tone)

    def boulder(self, at: complex, radius: float, colour: Colour) -> None:
        start = self.rng.uniform(0, tau)
        ring = [rect(radius * self.rng.uniform(0.75, 1), start + n * tau / 5) for n in range(5)]
        self.fill([at + z for z in ring], lit(colour, -0.55))
        self.fill([at + z * 0.72 + self.light * radius * 0.18 for z in ring], colour)

    def crown(self, at: complex, radius: float, colour: Colour) -> None:
        """A tree or a bush."""
        for size, shift, light in ((1, 0, -0.62), (0.9, 0.07, -0.2), (0.62, 0.22, 0.0), (0.3, 0.4, 0.17)):
            middle, start, lobes = (
                at + self.light * radius * shift,
                self.rng.uniform(0, tau),
                round(4 + 5 * size),
            )
            scallops = [
                middle
                + rect(
                    radius * size * (0.84 if n % 2 == 0 else self.rng.uniform(1.1, 1.35)),
                    start + n * tau / 2 / lobes,
                )
                for n in range(2 * lobes + 1)
            ]
            path = f"{path_of(scallops[:1])}Q{path_of(scallops[1:])[1:]}Z"
            self.svg.append(f'<path d="{path}" fill="{code(lit(colour, light))}"/>')

    def varied(self, colour: Colour, most: float = 0.1) -> Colour:
        return lit(colour, round(self.rng.uniform(-most, most), 2))
