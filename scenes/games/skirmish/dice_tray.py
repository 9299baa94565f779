"""The dice that fell last."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.events import DiceRolled
from engine.core.lines import need_text
from engine.games.skirmish.wording.log import roll_words
from engine.text.words import signed
from scenes.play.panels.dice import draw_die, short_need
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, GOOD, MUTED, TEXT
from scenes.ui.words import tr

_DIE, _SPACE = 26, 10
_MOST = 10
"""The log lists the dice of a larger roll."""


def _result(roll: DiceRolled) -> str:
    if roll.each or not roll.dice:
        return (
            tr("{total} of {need}", total=roll.total, need=need_text(roll))
            if roll.each
            else f"= {roll.total}"
        )
    if roll.purpose == "which_event":
        return "= " + "".join(map(str, roll.dice))
    bonus = roll.total - sum(roll.dice)
    return short_need(roll) or f"{signed(bonus) if bonus else ''} = {roll.total}".strip()


class DiceTray(Panel[tuple[DiceRolled, ...]]):
    def paint(self, pen: Pen, content: tuple[DiceRolled, ...]) -> None:
        if not content:
            pen.placeholder(tr("No dice yet."))
        content = tuple(replace(roll, dice=()) if len(roll.dice) > _MOST else roll for roll in content)
        widths = [
            max(len(roll.dice) * (_DIE + 3), pen.measure(roll_words(roll).name, 12)) for roll in content
        ]
        first = 0
        while first < len(content) - 1 and sum(width + _SPACE for width in widths[first:]) > pen.width - PAD:
            first += 1
        x = float(PAD)
        for roll, width in zip(content[first:], widths[first:], strict=True):
            middle = x + width / 2
            pen.text(roll_words(roll).name, middle, 5, 12, MUTED, align="centre")
            for index, face in enumerate(roll.dice):
                at = middle + (index - (len(roll.dice) - 1) / 2) * (_DIE + 3)
                draw_die(pen, roll.side, face, at, 39, _DIE, roll.passed is False)
            colour = TEXT if roll.passed is None else GOOD if roll.passed else BAD
            pen.text(_result(roll), middle, 56, 12, colour, bold=True, align="centre")
            x += width + _SPACE
