"""A die."""

from __future__ import annotations

from pygame import FRect

from engine.core.events import DiceRolled
from engine.core.lines import need_text
from engine.core.state import Side
from scenes.ui.pen import Pen
from scenes.ui.style import INK, MUTED, SIDE_COLOURS, TEXT, WHITE, mix
from scenes.ui.words import tr

PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def short_need(roll: DiceRolled) -> str:
    if roll.need is not None and not (roll.each or roll.under) and roll.need <= len(roll.dice):
        return ""  # any roll does
    return tr("{need} max", need=roll.need) if roll.under and roll.need is not None else need_text(roll)


def has_failed(roll: DiceRolled, face: int) -> bool:
    return face < (roll.need or 0) if roll.each else roll.passed is False


def draw_die(pen: Pen, side: Side | None, face: int, x: float, y: float, size: float, failed: bool) -> None:
    colour, ink = (SIDE_COLOURS[side], WHITE) if side else (TEXT, INK)
    if failed:
        colour, ink = mix(colour, INK, 0.55), MUTED
    pen.box(FRect(x - size / 2, y - size / 2, size, size), colour, size / 5, mix(colour, WHITE, 0.3))
    if face not in PIPS:
        pen.text(str(face), x, y - 0.39 * size, 0.54 * size, ink, bold=True, align="centre")
    for dx, dy in PIPS.get(face, ()):
        pen.dot(x + dx * size / 4, y + dy * size / 4, size / 11, ink)
