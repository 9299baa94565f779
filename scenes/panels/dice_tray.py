"""The dice that fell last."""

from __future__ import annotations

from pygame import FRect

from engine.core.events import DiceRolled
from engine.core.words import need_text, signed
from engine.skirmish.wording.log import roll_words
from scenes.panels.panel import PAD, Panel
from scenes.pen import Pen
from scenes.style import BAD, FAINT, GOOD, INK, MUTED, SIDE_COLOURS, TEXT, WHITE, mix

_DIE, _SPACE = 26, 10
PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def _result(roll: DiceRolled) -> str:
    bonus = roll.total - sum(roll.dice)
    return (
        need_text(roll).replace(" or less", " max")
        or f"{signed(bonus) if bonus else ''} = {roll.total}".strip()
    )


class DiceTray(Panel[tuple[DiceRolled, ...]]):
    def paint(self, pen: Pen, content: tuple[DiceRolled, ...]) -> None:
        if not content:
            pen.text("No dice yet.", pen.width / 2, pen.height / 2 - 10, 12.5, FAINT, align="centre")
        widths = [
            max(len(roll.dice) * (_DIE + 3), pen.measure(roll_words(roll).name, 10.5)) for roll in content
        ]
        first = 0
        while first < len(content) - 1 and sum(width + _SPACE for width in widths[first:]) > pen.width - PAD:
            first += 1
        x = float(PAD)
        for roll, width in zip(content[first:], widths[first:], strict=True):
            middle = x + width / 2
            pen.text(roll_words(roll).name, middle, 3, 10.5, MUTED, align="centre")
            for index, face in enumerate(roll.dice):
                _die(pen, roll, face, middle + (index - (len(roll.dice) - 1) / 2) * (_DIE + 3), 33)
            colour = TEXT if roll.passed is None else GOOD if roll.passed else BAD
            pen.text(_result(roll), middle, 47, 11, colour, bold=True, align="centre")
            x += width + _SPACE


def _die(pen: Pen, roll: DiceRolled, face: int, x: float, y: float) -> None:
    colour, ink = (SIDE_COLOURS[roll.side], WHITE) if roll.side else (TEXT, INK)
    if roll.passed is False:
        colour, ink = mix(colour, INK, 0.55), MUTED
    pen.box(FRect(x - _DIE / 2, y - _DIE / 2, _DIE, _DIE), colour, 5, mix(colour, WHITE, 0.3))
    if face not in PIPS:
        pen.text(str(face), x, y - 10, 14, ink, bold=True, align="centre")
    for dx, dy in PIPS.get(face, ()):
        pen.dot(x + dx * 6.5, y + dy * 6.5, 2.3, ink)
