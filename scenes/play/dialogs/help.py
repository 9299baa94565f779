"""How to play, on one page."""

from __future__ import annotations

from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_CONTROLS = (
    (later("Put down"), later("Right-click, or Esc.")),
    (later("Zoom"), later("Wheel or pinch, or + and −. Z shows the whole table, or lets the camera follow.")),
    (later("Names, list"), later("N names the models. Tab opens the list of forces.")),
    (later("Look around"), later("Drag with the right button or with Shift, or the arrow keys.")),
    (later("Main button"), later("Space. A lets the bot do the step for you, and I asks it for a hint.")),
    (later("Turn a piece"), later("R, or Shift and the wheel.")),
    (
        later("Ruler, referee"),
        later("M measures. F3 lets you change models, roll dice and adjust the score."),
    ),
    (later("Undo, redo"), later("Ctrl+Z and Ctrl+Y.")),
    (later("Skip animations"), later("Any key.")),
    (later("Full screen"), "F11."),
)


class HelpDialog(Dialog):
    title = later("How to play")
    size = (1120, 660)
    controls: tuple[tuple[str, str], ...] = ()
    """A game's own, which come before those that both share."""
    note = ""

    def legend(self, pen: Pen, x: float, y: float) -> None:
        """What the things on the table mean."""

    def lay_out(self) -> None:
        self.footer(Command(tr("Back"), self.app.close, "f1", primary=True))

    def paint(self, pen: Pen) -> None:
        x, y = self.inner.topleft
        for name, how in (*self.controls, *_CONTROLS):
            pen.text(name, x, y, 13, GOLD, most=136)
            y = pen.paragraph(how, x + 148, y, 566, 13) + 8
        pen.paragraph(self.note, x, y + 4, 698, 12.5, MUTED)
        self.legend(pen, self.inner.right - 340, self.inner.top)
