"""Choosing the battles of a new campaign or tournament."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from engine.games.contents import contents
from engine.games.skirmish.campaign.rules import MOST_BATTLES
from engine.games.skirmish.kind import SKIRMISH
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.names import named_later
from scenes.ui.pen import Pen
from scenes.ui.style import FAINT, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _ROWS, _COLUMN = 42, 6, 390


class BattlesDialog(Dialog):
    title, size = later("The battles"), (830, 450)

    def __init__(self, app: App, battles: Sequence[str], chosen: Callable[[list[str]], object]) -> None:
        super().__init__(app)
        self.battles, self._chosen = list(battles), chosen
        self._scenarios = [
            (named_later("scenario", entry["name"]), entry["id"])
            for entry in contents()["scenarios"]
            if entry.get("game") == SKIRMISH.name
        ]

    def _add(self) -> None:
        names = [name for _, name in self._scenarios]
        self.battles.append(next((name for name in names if name not in self.battles), names[0]))
        self.app.rebuild()

    def _remove(self, number: int) -> None:
        del self.battles[number]
        self.app.rebuild()

    def _corner(self, number: int) -> tuple[float, float]:
        column, row = divmod(number, _ROWS)
        return self.inner.left + _COLUMN * column + 28, self.inner.top + 44 + _ROW * row

    def lay_out(self) -> None:
        widgets = self.app.widgets
        for number, name in enumerate(self.battles):
            x, y = self._corner(number)
            widgets.drop_down(
                FRect(x, y, 296, 32), self._scenarios, name, partial(self.battles.__setitem__, number)
            )
            remove = Command("×", partial(self._remove, number), enabled=len(self.battles) > 1)
            widgets.button(FRect(x + 304, y, 38, 32), remove)
        self.footer(
            Command(tr("Add a battle"), self._add, enabled=len(self.battles) < MOST_BATTLES),
            Command(tr("Cancel"), self.app.close),
            Command(tr("Done"), self.app.closing(lambda: self._chosen(self.battles)), primary=True),
        )

    def paint(self, pen: Pen) -> None:
        about = tr("Any skirmish scenario can be a battle, your own too. They are fought in this order.")
        pen.paragraph(about, *self.inner.topleft, self.inner.width, 13, MUTED, most_lines=2)
        for number in range(len(self.battles)):
            x, y = self._corner(number)
            pen.text(str(number + 1), x - 8, y + 7, 13, FAINT, align="right")
