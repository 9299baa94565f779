"""How to play, on one page."""

from __future__ import annotations

from scenes.pen import Pen
from scenes.screens.dialog import Dialog
from scenes.style import GOLD, MUTED
from scenes.widgets import Command

_CONTROLS = (
    ("Put down", "Right-click, or Esc."),
    ("Zoom", "Wheel or pinch, + and −, or Z for the action."),
    ("Look around", "Drag with the right button or with Shift, or the arrow keys."),
    ("Main button", "Space. A lets the bot do the step for you, and I asks it for a hint."),
    ("Turn a piece", "R, or Shift and the wheel."),
    ("Ruler, referee", "M measures. F3 lets you change models, roll dice and adjust the score."),
    ("Undo, redo", "Ctrl+Z and Ctrl+Y."),
    ("Skip animations", "Any key."),
    ("Full screen", "F11."),
)


class HelpDialog(Dialog):
    title = "How to play"
    size = (960, 660)
    controls: tuple[tuple[str, str], ...] = ()
    """A game's own, which come before those that both share."""
    note = ""

    def legend(self, pen: Pen, x: float, y: float) -> None:
        """What the things on the table mean."""

    def lay_out(self) -> None:
        self.footer(Command("Back", self.app.close, "f1", primary=True))

    def paint(self, pen: Pen) -> None:
        x, y = self.inner.topleft
        for name, how in (*self.controls, *_CONTROLS):
            pen.text(name, x, y, 13, GOLD)
            y = pen.paragraph(how, x + 124, y, 470, 13) + 8
        pen.paragraph(self.note, x, y + 4, 570, 12.5, MUTED)
        self.legend(pen, self.inner.right - 280, self.inner.top)
