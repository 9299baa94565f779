"""The set of ash and ruins. What it lacks is the fantasy piece in its colours."""

from __future__ import annotations

from cmath import rect
from collections.abc import Callable
from math import tau

from scenes.table.figures.shapes import blend, lit
from scenes.table.scenery.brush import Brush
from scenes.table.scenery.country import COUNTRY, broken_walls
from scenes.ui.style import INK

_WARNING = (190, 160, 70)


def _concrete(brush: Brush, light: float, panel: float) -> None:
    stone = lit(brush.palette.stone, light)
    brush.coat(lit(stone, -0.75))
    brush.coat(stone, 0.06)
    brush.lines([*brush.hatching(panel), *brush.hatching(panel, across=True)], INK, 0.035, 0.3)
    for at in brush.scatter(1.2, 0.55):
        brush.blob(at, brush.rng.uniform(0.2, 0.5), brush.rng.choice((INK, brush.palette.roof)), 0.16)


def _hatch(brush: Brush, at: complex, size: float) -> None:
    stone = brush.palette.stone
    brush.disc(at - brush.light * size * 0.2, size * 1.08, INK, 0.35)
    for share, light in ((1, -0.7), (0.9, 0.1), (0.68, -0.6), (0.6, -0.2)):
        brush.disc(at, size * share, lit(stone, light))
    brush.lines(
        [(at - size * 0.35 * way, at + size * 0.35 * way) for way in (1, 1j)], lit(stone, 0.4), size * 0.12
    )


def _bunker(brush: Brush) -> None:
    stone, slope = brush.palette.stone, min(0.55, brush.width / 5)
    _concrete(brush, -0.2, 1.3)
    brush.bevel(0.06, slope, 0.55)
    slits = [ends for number, ends in enumerate(brush.rim(0.75, slope * 0.6)) if number % 2]
    brush.lines(slits, INK, slope * 0.3, 0.9)
    brush.lines(brush.inset(slope + 0.08), lit(stone, -0.65), 0.05)
    brush.lines(brush.inset(slope + 0.17), lit(stone, 0.2), 0.12)
    for at, _ in brush.rim(0.6, slope + 0.38):
        brush.disc(at, 0.04, INK, 0.5)
    if brush.is_oblong:
        _hatch(brush, brush.middle + brush.along * brush.length * 0.13, brush.width * 0.17)
        vent, size = brush.middle - brush.along * brush.length * 0.2, brush.width * 0.13
        brush.slab(vent - brush.along * size * 0.7, vent + brush.along * size * 0.7, size * 2.6, _WARNING)
        bars = [
            [vent + brush.along * size * complex(x, y * 0.42 + x * 0.4) for x in (-0.6, 0.6)]
            for y in (-2, -0.7, 0.7, 2)
        ]
        brush.lines(bars, INK, size * 0.24, 0.85)


def _bastion(brush: Brush) -> None:
    _concrete(brush, -0.35, 1.0)
    thickness = min(0.4, brush.width / 4)
    brush.bevel(thickness, thickness * 0.7, -0.5)
    for a, b in brush.rim(1.1, thickness / 2):
        brush.slab(a, b, thickness, brush.varied(brush.palette.stone, 0.06), 0.07)
    if brush.length < 2 * brush.width:
        _hatch(brush, complex(*brush.area.hull.centre), brush.width * 0.16)


def _sandbags(brush: Brush) -> None:
    sack = brush.palette.crops
    brush.coat(lit(sack, -0.75))
    height = brush.width / max(1, round(brush.width / 0.3))
    for a, b in brush.courses(height, 0.55, 0.02):
        tone, way = brush.varied(sack, 0.12), (b - a) / (abs(b - a) or 1)
        for share, shift, light in ((0.92, 0, -0.25), (0.6, 0.03, 0.12)):
            x, y, cut = way * 0.025, way * 0.5j * height * share, way * min(0.09, abs(b - a) / 3)
            outline = a + x, a + cut - y, b - cut - y, b - x, b - cut + y, a + cut + y
            brush.fill([z + brush.light * shift for z in outline], lit(tone, light))


def _gothic_ruin(brush: Brush) -> None:
    stone = brush.palette.stone
    _concrete(brush, -0.48, 0.7)
    if brush.is_oblong:  # a rose, inlaid in the floor
        size = brush.width * 0.26
        rose = [brush.middle + rect(size, n * tau / 24) for n in range(25)]
        brush.lines(
            [rose, *((brush.middle, rose[n], rose[n + 1], brush.middle) for n in range(0, 24, 3))],
            brush.palette.crops,
            0.06,
            0.35,
        )
    for heap in brush.scatter(2.1, 0.95):
        brush.blob(heap, 0.7, INK, 0.25)
        girder = rect(0.6, brush.rng.uniform(0, tau))
        brush.slab(heap - girder, heap + girder, 0.15, brush.palette.roof, 0.03)
        for _ in range(7):
            at = heap + rect(brush.rng.uniform(0.1, 0.6), brush.rng.uniform(0, tau))
            brush.boulder(at, brush.rng.uniform(0.08, 0.22), brush.varied(lit(stone, -0.15)))
    standing, size = broken_walls(brush, 0.36), min(0.3, brush.width / 6)
    for at, _ in brush.rim(1.5, size):
        if any(abs(at - wall) < 0.4 for wall in standing):  # a buttress, with its pinnacle
            brush.slab(at - size, at + size, 2 * size, stone)
            for turn in (1, 1j, -1, -1j):
                a, b = at + turn * size * (0.75 - 0.75j), at + turn * size * (0.75 + 0.75j)
                brush.fill((a, b, at), lit(stone, 0.45 * brush.shade_of(a, b) - 0.05))


def _dead_wood(brush: Brush) -> None:
    palette = brush.palette
    brush.coat(lit(palette.leaves, -0.1))
    brush.coat(lit(palette.leaves, -0.5), 0.08)
    for at in brush.scatter(0.8, 0.5):
        brush.blob(at, brush.rng.uniform(0.25, 0.42), brush.varied(lit(palette.leaves, -0.2), 0.15))
    size = min(0.8, brush.width / 2.6)
    for at in [*(a for a, _ in brush.rim(1.6, size + 0.05)), *brush.scatter(1.5, size + 1.1)]:
        start, boughs = brush.rng.uniform(0, tau), []
        for number in range(5):
            way = rect(size * brush.rng.uniform(0.75, 1), start + number * tau / 5)
            fork = at + way * complex(0.5, brush.rng.uniform(-0.12, 0.12))
            boughs += [(at, fork, at + way * (0.94 + 0.2j)), (fork, at + way * (0.8 - 0.3j))]
        brush.lines(boughs, INK, 0.15, 0.8)
        brush.lines(boughs, lit(palette.timber, 0.3), 0.07)
        brush.disc(at, size * 0.22, lit(palette.timber, 0.15))
        brush.disc(at, size * 0.1, lit(palette.timber, -0.5))


def _wire(brush: Brush) -> None:
    brush.coat(INK, 0, 0.4)
    for a, b in brush.courses(brush.width, 0.22, 0.02):
        coil = [
            (a + b) / 2 + brush.along * complex(z.real * 0.1, z.imag * brush.width * 0.42)
            for z in (rect(1, n * tau / 8) for n in range(9))
        ]
        brush.lines([coil], lit(brush.palette.stone, 0.3), 0.03)
    for post in brush.hatching(1.2, across=True, depth=0):
        brush.slab(post[0], post[-1], 0.16, brush.palette.roof, 0.03)


def _craters(brush: Brush) -> None:
    mud = blend(brush.palette.timber, brush.palette.ground_low, 0.5)
    brush.coat(lit(mud, -0.5))
    brush.coat(mud, 0.07)
    for at in brush.scatter(1.05, 0.6):
        size = brush.rng.uniform(0.45, 0.66)
        brush.blob(at, size, lit(mud, 0.2), lobes=11)
        brush.disc(at, size * 0.7, lit(mud, -0.6))
        brush.disc(at - brush.light * size * 0.12, size * 0.5, lit(brush.palette.water, -0.25))


def _shell(brush: Brush) -> None:
    """A hab-block with its roof off."""
    _concrete(brush, -0.45, 0.9)
    brush.bevel(0.3, 0.3, -0.5)
    for a, b in brush.rim(1.0, 0.16):
        brush.slab(a, b, 0.32, brush.varied(brush.palette.stone, 0.06))


def _highway(brush: Brush) -> None:
    _concrete(brush, -0.62, 6)
    brush.lines(list(brush.courses(brush.width, 0.8, 0.2))[::2], _WARNING, 0.09, 0.6)


WAR: dict[str, Callable[[Brush], None]] = COUNTRY | {
    "building": _bunker,
    "tower": _bastion,
    "high_wall": _bastion,
    "low_wall": _sandbags,
    "ruin": _gothic_ruin,
    "wood": _dead_wood,
    "fence": _wire,
    "marsh": _craters,
    "house": _shell,
    "road": _highway,
}
