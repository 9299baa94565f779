"""The fantasy set."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from scenes.table.figures.shapes import blend, lit
from scenes.table.scenery.brush import Brush
from scenes.ui.style import INK


def _building(brush: Brush) -> None:
    roof = brush.palette.roof
    brush.coat(lit(roof, -0.75))
    if not brush.is_oblong:
        for step in range(min(8, int(brush.width / 0.7) + 1)):
            brush.coat(brush.varied(roof), 0.07 + 0.35 * step)
            brush.bevel(0.07 + 0.35 * step, 0.3, 0.3)
        return
    half, hip = brush.length / 2 - 0.07, brush.width / 2 - 0.07
    ridge = half - hip * 0.7
    eaves = [
        brush.middle + brush.along * complex(x * half, y * hip)
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    tops = [brush.middle + brush.along * ridge * x for x in (-1, 1, 1, -1)]
    for side in range(4):
        a, b, c, d = eaves[side - 1], eaves[side], tops[side], tops[side - 1]
        tone = lit(roof, 0.3 * brush.shade_of(a, b) - 0.12)
        brush.fill((a, b, c, d), tone)
        rows = max(2, min(12, round(hip / 0.3)))
        courses = [(a + (d - a) * n / rows, b + (c - b) * n / rows) for n in range(rows)]
        up = (b - a) / (abs(b - a) or 1) * 1j * hip / rows * (0.7 if side % 2 == 0 else 1)
        tiles = [
            (start + (end - start) * (n + 0.5 * (row % 2)) / count, (end - start) / count)
            for row, (start, end) in enumerate(courses)
            for count in [min(30, int(abs(end - start) / 0.34))]
            for n in range(1, count - 1)
        ]
        for at, wide in brush.rng.sample(tiles, len(tiles) // 5):
            brush.fill((at, at + wide, at + wide + up, at + up), brush.varied(tone, 0.16))
        brush.lines(((at, at + up) for at, _ in tiles), INK, 0.025, 0.22)
        brush.lines(courses[1:], INK, 0.045, 0.36)
    hips = [*zip(eaves, tops, strict=True), (tops[0], tops[1])]
    brush.lines(hips, lit(roof, -0.55), 0.17)
    brush.lines(hips, lit(roof, 0.25), 0.09)
    chimney, size = tops[1] + brush.along * complex(-0.3, 0.45) * hip, min(0.3, hip / 4)
    brush.disc(chimney - brush.light * size, size * 1.1, INK, 0.3)
    brush.slab(chimney - size, chimney + size, 2 * size, brush.palette.stone)
    brush.disc(chimney, size * 0.45, INK)


def _flagstones(brush: Brush, light: float, size: float = 0.62) -> None:
    stone = lit(brush.palette.stone, light)
    brush.coat(lit(stone, -0.7))
    brush.coat(lit(stone, -0.3), 0.05)
    size = max(size, (brush.area.polygon.area / 200) ** 0.5)
    height = brush.width / max(1, round(brush.width / size))
    for a, b in brush.courses(height, size * 1.4):
        gap = (b - a) / (abs(b - a) or 1) * 0.025
        brush.lines([(a + gap, b - gap)], brush.varied(stone, 0.08), height - 0.07)
    brush.lines(brush.inset(0.02), lit(stone, -0.7), 0.06)


def _corners(a: complex, b: complex, width: float) -> list[complex]:
    side = (b - a) / (abs(b - a) or 1) * 0.5j * width
    return [a - side, b - side, b + side, a + side]


def _battlements(brush: Brush, thickness: float) -> None:
    stone = brush.palette.stone
    thickness = min(thickness, brush.width / 4)
    brush.bevel(thickness, min(0.3, thickness), -0.5)
    brush.lines(brush.inset(thickness / 2 + 0.02), lit(stone, -0.38), thickness - 0.04)
    for number, (a, b) in enumerate(brush.rim(0.5, thickness / 2)):
        if number % 2 == 0:
            brush.slab(a, b, thickness, brush.varied(lit(stone, 0.3), 0.06))


def _tower(brush: Brush) -> None:
    _flagstones(brush, -0.3)
    _battlements(brush, 0.5)
    reach = brush.width * 0.17
    for spot in (0, -1 - 1j, -1 + 1j, 1 - 1j, 1 + 1j):  # a Dice Tower's roof is the face of a die
        at = brush.middle + spot * reach
        brush.disc(at, reach * 0.62, brush.palette.light, 0.22)
        brush.disc(at, reach * 0.42, lit(brush.palette.stone, -0.75))
        brush.disc(at, reach * 0.3, lit(brush.palette.light, 0.15))


def _high_wall(brush: Brush) -> None:
    _flagstones(brush, -0.25)
    _battlements(brush, 0.3)


def rock(brush: Brush) -> None:
    stone = lit(brush.palette.stone, -0.12)
    brush.coat(lit(stone, -0.75))
    if len(brush.area.parts) > 1 or brush.length > 3 * brush.width:
        brush.coat(lit(stone, -0.3), 0.06)
        for at in brush.scatter(0.6, 0.45):
            brush.boulder(at, 0.45, brush.varied(stone))
        return
    peak = complex(*brush.area.hull.centre) + brush.light * brush.width * 0.08
    for outline in brush.inset(0.06):
        ring = [z for a, b in pairwise(outline) for z in (a, a + (b - a) * brush.rng.uniform(0.35, 0.65))]
        for share in (0.68, 0.5):
            top = [peak + (z - peak) * (share + brush.rng.uniform(-0.11, 0.11)) for z in ring]
            for n in range(len(ring)):
                light = 0.3 * brush.shade_of(top[n - 1], top[n]) - 0.2 + 0.5 * (0.68 - share)
                face = ring[n - 1], ring[n], top[n], top[n - 1]
                brush.fill(face, brush.varied(lit(stone, light), 0.06))
            brush.fill(top, lit(stone, 0.14))
            brush.lines([[*top, top[0]]], INK, 0.035, 0.3)
            ring = [peak + (z - peak) * 0.88 for z in top]
    for at, _ in brush.rim(1.7, 0.3):
        if brush.rng.random() < 0.4:
            brush.blob(at, 0.24, brush.palette.leaves, 0.6)
        else:
            brush.boulder(at, brush.rng.uniform(0.12, 0.26), stone)


def _wood(brush: Brush) -> None:
    leaves = brush.palette.leaves
    brush.coat(lit(leaves, -0.35))
    brush.coat(lit(leaves, -0.6), 0.08)
    size = min(0.85, brush.width / 2.6)
    trees = [*(a for a, _ in brush.rim(1.0, size)), *brush.scatter(1.05, size + 0.5)]
    for at in sorted(trees, key=lambda at: (at / brush.light).real):
        tint = blend(leaves, brush.palette.light, brush.rng.choice((0, 0.1, 0.25)))
        brush.crown(at, size * brush.rng.uniform(0.8, 1), brush.varied(tint))


def _reeds(brush: Brush, spots: list[complex]) -> None:
    blades = [(at, at + brush.north * lean) for at in spots for lean in (0.2 - 0.11j, 0.28, 0.2 + 0.12j)]
    brush.lines(blades, brush.palette.grass, 0.04, 0.7)


def _marsh(brush: Brush) -> None:
    palette = brush.palette
    mud = lit(blend(palette.leaves, palette.timber, 0.5), -0.3)
    brush.coat(lit(mud, -0.4))
    brush.coat(mud, 0.08)
    pools = brush.scatter(0.9, 0.7)
    for grow, colour in ((0.62, lit(mud, -0.4)), (0.52, lit(palette.water, -0.32))):
        for at in pools:
            brush.blob(at, grow, colour)
    brush.lines(((at - 0.18, at + 0.18) for at in pools), lit(palette.water, 0.3), 0.04, 0.6)
    for at in pools[::2]:
        brush.disc(at + 0.2j, 0.1, lit(palette.leaves, 0.2))
    _reeds(brush, brush.scatter(0.7, 0.3))


def _water(brush: Brush, depths: tuple[float, ...]) -> None:
    water = brush.palette.water
    brush.coat(lit(brush.palette.timber, -0.45))
    for step, light in enumerate(depths):
        brush.coat(lit(water, light), 0.1 + 0.16 * step)
    ripples = [
        [at + brush.along * z for z in (-0.26, -0.1 + 0.05j, 0.1 - 0.03j, 0.26)]
        for at in brush.scatter(0.7, 0.35)
    ]
    brush.lines(ripples, lit(water, 0.6), 0.04, 0.5)
    for at, _ in brush.rim(0.7, 0.16):
        if brush.rng.random() < 0.35:
            brush.boulder(at, brush.rng.uniform(0.08, 0.16), brush.palette.stone)


def _stream(brush: Brush) -> None:
    _water(brush, (0.0, -0.12, -0.2))


def _river(brush: Brush) -> None:
    """Darker than a stream, which can be waded."""
    _water(brush, (-0.15, -0.32, -0.42, -0.5, -0.55))


def _crop_field(brush: Brush) -> None:
    crops, soil = brush.palette.crops, lit(brush.palette.timber, -0.35)
    brush.coat(lit(soil, -0.4))
    brush.coat(soil, 0.07)
    rows = list(brush.hatching(max(0.45, brush.width / 24), depth=0.22))
    brush.lines(rows, lit(crops, -0.32), 0.28)
    for light in (-0.12, 0.15):
        ears = [
            (at, at + brush.north * complex(0.17, brush.rng.uniform(-0.07, 0.07)))
            for row in rows
            for count in [min(50, int(abs(row[-1] - row[0]) / 0.17))]
            for n in range(count)
            for at in [row[0] + (row[-1] - row[0]) * (n + brush.rng.random()) / count - brush.north * 0.06]
        ]
        brush.lines(ears, lit(crops, light), 0.06)


def _hedge(brush: Brush) -> None:
    leaves, size = lit(brush.palette.leaves, 0.08), min(0.4, brush.width / 2)
    brush.coat(lit(leaves, -0.6))
    for a, b in brush.courses(2 * size, size * 1.3, size * 0.6):
        brush.crown((a + b) / 2, size, brush.varied(leaves))


def _fence(brush: Brush) -> None:
    timber = brush.palette.timber
    brush.coat(lit(timber, -0.7))
    brush.lines(brush.hatching(brush.width / 3), lit(timber, 0.2), brush.width / 5)
    for post in brush.hatching(0.8, across=True, depth=0):
        brush.slab(post[0], post[-1], 0.24, timber, 0.04)


def _low_wall(brush: Brush) -> None:
    _flagstones(brush, 0.05, 0.28)
    brush.bevel(0.03, 0.08)


def _ruin(brush: Brush) -> None:
    stone = brush.palette.stone
    _flagstones(brush, -0.4)
    for at in brush.scatter(1.3, 0.6):
        brush.blob(at, brush.rng.uniform(0.2, 0.45), brush.palette.leaves, 0.5)
    broken_walls(brush, 0.36)
    for at in brush.scatter(0.9, 0.5):
        brush.boulder(at, brush.rng.uniform(0.06, 0.18), stone)


def broken_walls(brush: Brush, thickness: float) -> list[complex]:
    """Returns the places where the wall still stands."""
    stone, stands, standing = brush.palette.stone, True, []
    thickness = min(thickness, brush.width / 3)
    for a, b in brush.rim(0.5, thickness / 2):
        stands ^= brush.rng.random() < (0.22 if stands else 0.45)
        if stands:
            standing.append((a, b))
        else:
            brush.boulder(a, thickness / 2, brush.varied(stone))
            brush.boulder((a + b) / 2, thickness / 3, brush.varied(stone))
    cast = [(a - brush.light * 0.2, b - brush.light * 0.2) for a, b in standing if brush.shade_of(a, b) > 0]
    brush.lines(cast, INK, thickness, 0.35)
    for a, b in standing:
        brush.slab(a, b, thickness, brush.varied(lit(stone, 0.2)))
    return [a for a, _ in standing]


def _planks(brush: Brush, light: float) -> None:
    timber = lit(brush.palette.timber, light)
    brush.coat(lit(timber, -0.7))
    brush.coat(timber, 0.06)
    joints = list(brush.hatching(0.4, across=True))
    brush.lines(brush.rng.sample(joints, len(joints) // 3), INK, 0.36, 0.08)
    brush.lines(joints, INK, 0.04, 0.4)


def _house(brush: Brush) -> None:
    """With its roof off, since models go in."""
    palette = brush.palette
    _planks(brush, -0.2)
    if brush.is_oblong and brush.width > 2.5:
        rug = brush.middle - brush.along * 0.8, brush.middle + brush.along * 0.8
        brush.lines([rug], lit(palette.roof, -0.3), 1.1)
        brush.lines(
            [[*(ring := _corners(rug[0] + brush.along * 0.12, rug[1] - brush.along * 0.12, 0.86)), ring[0]]],
            palette.crops,
            0.04,
            0.5,
        )
        barrel = brush.middle + brush.span / 2 - (0.75 + 0.75j)
        for size, light in ((0.3, -0.7), (0.24, 0.1), (0.16, -0.15)):
            brush.disc(barrel, size, lit(palette.timber, light))
    brush.bevel(0.34, 0.3, -0.5)
    brush.lines(brush.inset(0.19), lit(palette.timber, -0.7), 0.36)
    brush.lines(brush.inset(0.19), lit(palette.stone, 0.5), 0.24)
    for at, _ in brush.rim(1.2, 0.19):
        brush.slab(at - 0.16, at + 0.16, 0.32, lit(palette.timber, -0.2))


def _bridge(brush: Brush) -> None:
    _planks(brush, 0.08)
    for side in (-1, 1) if brush.is_oblong else ():
        foot = brush.middle + side * (brush.span.real / 2 - 0.13) - 0.5j * brush.span.imag
        brush.slab(foot, foot + 1j * brush.span.imag, 0.26, lit(brush.palette.timber, -0.1))


def _road(brush: Brush) -> None:
    earth = blend(brush.palette.timber, brush.palette.stone, 0.45)
    brush.coat(lit(earth, -0.25), 0, 0.6)
    brush.coat(lit(earth, -0.1), 0.12)
    brush.lines(brush.hatching(brush.width / 3, depth=0.15), INK, 0.2, 0.13)
    for at in brush.scatter(0.8, 0.25):
        brush.boulder(at, brush.rng.uniform(0.04, 0.11), earth)


def _basin(brush: Brush) -> None:
    stone, water = brush.palette.stone, brush.palette.water
    brush.coat(lit(stone, -0.7))
    brush.coat(lit(stone, 0.15), 0.05)
    brush.bevel(0.05, 0.1)
    brush.coat(lit(water, -0.5), 0.3)
    brush.coat(lit(water, -0.15), 0.36)
    brush.bevel(0.34, 0.16, -0.4)
    for share in (0.26, 0.36):
        brush.lines(brush.inset(brush.width * share), lit(water, 0.5), 0.04, 0.6)


COUNTRY: dict[str, Callable[[Brush], None]] = {
    "building": _building,
    "tower": _tower,
    "high_wall": _high_wall,
    "rock": rock,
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
