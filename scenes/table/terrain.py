"""Terrain pieces, painted inside the exact outlines that the rules use."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import dist
from random import Random

import shapely

from engine.core.terrain import Feature
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, posed, rectangle
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.moods import Palette
from scenes.ui.style import INK, WHITE, Colour, mix


class Brush:
    """Paints one piece in its own inches."""

    def __init__(self, canvas: Canvas, area: Area, palette: Palette, seed: str) -> None:
        self.canvas, self.area, self.palette, self.rng = canvas, area, palette, Random(seed)

    def inset(self, depth: float) -> Iterator[list[Point]]:
        for part in shapely.get_parts(self.area.polygon.buffer(-depth, join_style="mitre")):
            if not part.is_empty:
                yield list(part.exterior.coords)

    def coat(self, colour: Colour, depth: float = 0.0) -> None:
        for ring in self.inset(depth) if depth else [list(self.area.outline)]:
            self.canvas.fill(ring, colour)

    def line(self, points: list[Point], colour: Colour, inches: float) -> None:
        self.canvas.stroke(points, colour, inches * self.canvas.scale / self.canvas.unit)

    def scatter(self, spacing: float, depth: float) -> list[Point]:
        """Jittered points at least `depth` inside the piece, from north to south."""
        spacing = max(spacing, (self.area.polygon.area / 400) ** 0.5)
        inner = self.area.polygon.buffer(-depth)
        points = [
            (x + self.rng.uniform(0, 0.7) * spacing, y + self.rng.uniform(0, 0.7) * spacing)
            for x, y in self.area.grid(spacing)
        ]
        return [point for point in points[::-1] if shapely.contains_xy(inner, *point)]

    def rim(self, spacing: float, depth: float) -> Iterator[tuple[Point, Point]]:
        """Even steps round the piece, `depth` inside its edge."""
        for ring in self.inset(depth):
            for (ax, ay), (bx, by) in pairwise(ring):
                steps = round(dist((ax, ay), (bx, by)) / spacing) | 1
                yield from pairwise(
                    (ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps) for n in range(steps + 1)
                )

    def hatching(self, spacing: float, upright: bool = False) -> Iterator[list[Point]]:
        """Parallel lines, cut to the piece."""
        west, south, east, north = self.area.hull.bounds
        low, high = (west, east) if upright else (south, north)
        count = max(2, round((high - low) / spacing))
        for at in (low + (high - low) * n / count for n in range(1, count)):
            across = shapely.LineString([(at, south), (at, north)] if upright else [(west, at), (east, at)])
            for part in shapely.get_parts(across.intersection(self.area.polygon)):
                yield list(part.coords)

    def blocks(self, spacing: float, thickness: float, colour: Colour, chance: float | None = None) -> None:
        """Stones round the edge: every other one, as battlements, or each with a `chance`, as a ruin."""
        for index, ((ax, ay), (bx, by)) in enumerate(self.rim(spacing, thickness / 2)):
            if index % 2 == 0 if chance is None else self.rng.random() < chance:
                way = complex(bx - ax, by - ay)
                corners = [complex(*corner) * way / abs(way) for corner in rectangle(abs(way), thickness)]
                stone = [((ax + bx) / 2 + z.real, (ay + by) / 2 + z.imag) for z in corners]
                self.canvas.fill(stone, mix(colour, INK, self.rng.uniform(0, 0.14)))

    def crown(self, at: Point, radius: float, colour: Colour) -> None:
        x, y = at
        self.canvas.disc(at, radius, mix(colour, INK, 0.45))
        self.canvas.disc((x - radius * 0.08, y + radius * 0.08), radius * 0.86, colour)
        self.canvas.disc((x - radius * 0.25, y + radius * 0.25), radius * 0.45, mix(colour, WHITE, 0.14))


def _building(brush: Brush) -> None:
    roof, (west, south, east, north) = brush.palette.roof, brush.area.hull.bounds
    brush.coat(mix(roof, INK, 0.6))
    if len(brush.area.outline) != 4 or abs(brush.area.polygon.area - (east - west) * (north - south)) > 0.01:
        for step in range(4):
            brush.coat(mix(roof, WHITE if step % 2 else INK, 0.12), 0.1 + 0.4 * step)
        return
    west, south, east, north = west + 0.08, south + 0.08, east - 0.08, north - 0.08
    hip = min(east - west, north - south) / 2
    a, b = (west + hip, south + hip), (east - hip, north - hip)
    corners = (west, south), (east, south), (east, north), (west, north)
    wide = east - west >= north - south
    ridge = (a, b, b, a) if wide else (a, a, b, b)
    for index, tone in enumerate((mix(roof, INK, 0.25), mix(roof, INK, 0.38), mix(roof, WHITE, 0.1), roof)):
        ends = corners[index], corners[(index + 1) % 4], ridge[(index + 1) % 4], ridge[index]
        brush.canvas.fill(ends, tone)
    for course in range(1, int(hip / 0.3)):
        for ring in brush.inset(course * 0.3):
            brush.line(ring, mix(roof, INK, 0.42), 0.03)
    for corner, top in (*zip(corners, ridge, strict=True), (a, b)):
        brush.line([corner, top], mix(roof, WHITE, 0.3), 0.08)
    for size, colour in ((0.5, brush.palette.stone), (0.26, INK)):
        brush.canvas.fill(posed(rectangle(size, size), b[0], b[1] + hip * 0.4, 0), colour)


def _tower(brush: Brush) -> None:
    stone = brush.palette.stone
    brush.coat(mix(stone, INK, 0.7))
    brush.coat(mix(stone, INK, 0.3), 0.07)
    brush.coat(mix(stone, INK, 0.62), 0.5)
    brush.coat(mix(stone, INK, 0.44), 0.62)
    brush.blocks(0.5, 0.48, mix(stone, WHITE, 0.3))
    x, y = brush.area.hull.centre
    reach = brush.area.hull.reach * 0.24
    for dx, dy in ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)):  # a Dice Tower's roof is the face of a die
        brush.canvas.disc((x + dx * reach, y + dy * reach), reach * 0.42, mix(stone, INK, 0.7))
        brush.canvas.disc((x + dx * reach, y + dy * reach), reach * 0.3, mix(brush.palette.light, WHITE, 0.2))


def _high_wall(brush: Brush) -> None:
    stone = brush.palette.stone
    brush.coat(mix(stone, INK, 0.7))
    brush.coat(mix(stone, INK, 0.36), 0.06)
    for joint in brush.hatching(1.1, upright=True):
        brush.line(joint, mix(stone, INK, 0.5), 0.03)
    brush.blocks(0.5, 0.26, mix(stone, WHITE, 0.25))


def _rock(brush: Brush) -> None:
    stone, ring = brush.palette.stone, brush.area.outline
    brush.coat(mix(stone, INK, 0.4))
    if len(brush.area.parts) == 1:
        peak = brush.area.hull.x - 0.2, brush.area.hull.y + 0.15
        for a, b in pairwise((*ring, ring[0])):
            lit = ((a[1] + b[1]) / 2 - peak[1] - (a[0] + b[0]) / 2 + peak[0]) / brush.area.hull.reach
            brush.canvas.fill((a, b, peak), mix(stone, INK, max(0.0, min(0.7, 0.3 - 0.26 * lit))))
    brush.coat(mix(stone, WHITE, 0.1), brush.area.hull.reach * 0.42)
    brush.line([*ring, ring[0]], mix(stone, INK, 0.72), 0.06)


def _wood(brush: Brush) -> None:
    leaves = brush.palette.leaves
    brush.coat(mix(leaves, INK, 0.35))
    brush.coat(mix(leaves, INK, 0.62), 0.08)
    for at in [*(a for a, _ in brush.rim(1.3, 0.7)), *brush.scatter(1.15, 1.0)]:
        brush.crown(at, brush.rng.uniform(0.5, 0.72), mix(leaves, INK, brush.rng.uniform(0, 0.3)))


def _marsh(brush: Brush) -> None:
    palette = brush.palette
    mud = mix(mix(palette.leaves, palette.timber, 0.4), INK, 0.5)
    brush.coat(mix(mud, INK, 0.3))
    brush.coat(mud, 0.1)
    for at in brush.scatter(0.75, 0.55):
        brush.canvas.disc(at, brush.rng.uniform(0.25, 0.48), mix(palette.water, INK, 0.38))
    for x, y in brush.scatter(0.8, 0.3):
        for lean in (-0.1, 0.0, 0.12):
            brush.line([(x, y - 0.1), (x + lean, y + 0.25)], mix(palette.grass, mud, 0.3), 0.035)


def _stream(brush: Brush) -> None:
    water = brush.palette.water
    for depth, colour in ((0, mix(water, INK, 0.6)), (0.1, mix(water, INK, 0.2)), (0.35, water)):
        brush.coat(colour, depth)
    for x, y in brush.scatter(0.55, 0.3):
        brush.line([(x - 0.2, y), (x, y + 0.04), (x + 0.2, y)], mix(water, WHITE, 0.5), 0.035)


def _crop_field(brush: Brush) -> None:
    crops = brush.palette.crops
    brush.coat(mix(crops, INK, 0.62))
    brush.coat(mix(crops, INK, 0.46), 0.08)
    for row in brush.hatching(0.42):
        (ax, y), (bx, _) = min(row), max(row)
        for step in range(1, min(int((bx - ax) / 0.22), 80)):
            at = ax + step * max(0.22, (bx - ax) / 80), y + brush.rng.uniform(-0.03, 0.03)
            brush.canvas.disc(at, 0.11, mix(crops, INK, brush.rng.uniform(0.08, 0.32)))


def _hedge(brush: Brush) -> None:
    leaves = brush.palette.leaves
    brush.coat(mix(leaves, INK, 0.55))
    for at, _ in brush.rim(0.45, 0.24):
        brush.crown(at, 0.28, mix(leaves, WHITE, brush.rng.uniform(0, 0.14)))


def _fence(brush: Brush) -> None:
    timber = brush.palette.timber
    brush.coat(mix(timber, INK, 0.55))
    brush.coat(mix(timber, WHITE, 0.15), 0.05)
    for post in brush.hatching(0.8, upright=True):
        brush.line(post, mix(timber, INK, 0.45), 0.2)


def _low_wall(brush: Brush) -> None:
    stone = brush.palette.stone
    brush.coat(mix(stone, INK, 0.62))
    brush.coat(mix(stone, INK, 0.08), 0.06)
    for joint in (*brush.hatching(0.55, upright=True), *brush.hatching(0.3)):
        brush.line(joint, mix(stone, INK, 0.5), 0.035)


def _ruin(brush: Brush) -> None:
    stone = brush.palette.stone
    brush.coat(mix(stone, INK, 0.7))
    brush.coat(mix(stone, INK, 0.45), 0.07)
    for joint in (*brush.hatching(0.7, upright=True), *brush.hatching(0.7)):
        brush.line(joint, mix(stone, INK, 0.58), 0.035)
    for at in brush.scatter(1.0, 0.45):
        brush.canvas.disc(
            at, brush.rng.uniform(0.06, 0.16), mix(stone, brush.palette.leaves, brush.rng.random())
        )
    brush.blocks(0.5, 0.34, mix(stone, WHITE, 0.15), chance=0.68)


def _house(brush: Brush) -> None:
    """With its roof off, since models go in."""
    timber, stone = brush.palette.timber, brush.palette.stone
    brush.coat(mix(stone, INK, 0.72))
    brush.coat(mix(timber, INK, 0.3), 0.06)
    for plank in brush.hatching(0.42):
        brush.line(plank, mix(timber, INK, 0.5), 0.035)
    for depth, colour, width in ((0.36, mix(timber, INK, 0.6), 0.14), (0.19, mix(stone, WHITE, 0.3), 0.28)):
        for ring in brush.inset(depth):
            brush.line(ring, colour, width)
    for at, _ in brush.rim(1.2, 0.19):
        brush.canvas.fill(posed(rectangle(0.3, 0.3), *at, 0), mix(brush.palette.roof, INK, 0.3))


def _river(brush: Brush) -> None:
    """Darker than a stream, which can be waded."""
    water = brush.palette.water
    for depth, shade in ((0, 0.62), (0.08, 0.2), (0.4, 0.32), (0.9, 0.42)):
        brush.coat(mix(water, INK, shade), depth)
    for x, y in brush.scatter(1.3, 0.45):
        brush.line([(x - 0.35, y), (x, y + 0.06), (x + 0.35, y)], mix(water, WHITE, 0.2), 0.04)


def _bridge(brush: Brush) -> None:
    timber, (west, south, east, north) = brush.palette.timber, brush.area.hull.bounds
    brush.coat(mix(timber, INK, 0.6))
    brush.coat(mix(timber, WHITE, 0.08), 0.06)
    for plank in brush.hatching(0.45):
        brush.line(plank, mix(timber, INK, 0.4), 0.04)
    for x in west + 0.14, east - 0.14:
        brush.line([(x, south), (x, north)], mix(timber, INK, 0.45), 0.2)


def _road(brush: Brush) -> None:
    earth = mix(brush.palette.timber, brush.palette.stone, 0.6)
    brush.coat(mix(earth, INK, 0.3))
    brush.coat(earth, 0.15)
    for x, y in brush.scatter(1.5, 0.45):
        brush.line([(x - 0.3, y), (x + 0.3, y)], mix(earth, INK, 0.25), 0.05)


def _basin(brush: Brush) -> None:
    stone, water = brush.palette.stone, brush.palette.water
    rim = mix(stone, INK, 0.65), mix(stone, WHITE, 0.2), mix(water, INK, 0.5), water
    for depth, colour in zip((0, 0.06, 0.32, 0.42), rim, strict=True):
        brush.coat(colour, depth)
    for ring in brush.inset(brush.area.hull.reach * 0.6):
        brush.line(ring, mix(water, WHITE, 0.45), 0.04)


_PAINTERS: dict[str, Callable[[Brush], None]] = {
    "building": _building,
    "tower": _tower,
    "high_wall": _high_wall,
    "rock": _rock,
    "wood": _wood,
    "marsh": _marsh,
    "stream": _stream,
    "crop_field": _crop_field,
    "hedge": _hedge,
    "fence": _fence,
    "low_wall": _low_wall,
    "ruin": _ruin,
    "house": _house,
    "river": _river,
    "bridge": _bridge,
    "road": _road,
    "basin": _basin,
}
_LOOKALIKES = {"impassable": _rock, "difficult": _marsh, "obstacle": _low_wall, "platform": _ruin}
"""A kind that a user's chart adds looks like a shipped kind that plays alike."""


class TerrainNode(Node):
    def __init__(self, feature: Feature, palette: Palette) -> None:
        piece = feature.piece
        super().__init__(piece.at, piece.facing)
        self.feature, self._palette = feature, palette
        self._area = Area(rectangle(*piece.size) if piece.size else piece.outline)

    def distance(self, point: Point) -> float:
        return min(part.distance(*point) for part in self._area.parts)

    def paint(self, canvas: Canvas) -> None:
        if canvas.bounds(self._area.outline):
            piece, rules, _ = self.feature
            painter = _PAINTERS.get(piece.kind) or _LOOKALIKES.get(rules.going, _crop_field)
            painter(Brush(canvas, self._area, self._palette, piece.name))
