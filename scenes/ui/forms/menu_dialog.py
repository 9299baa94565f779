"""The dialog for picking a word, a value or a ready-made rule."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect

from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import MARGIN, Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, GOLD, INK, MUTED, RAISED, TEXT, WHITE, mix, width_of
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_WIDEST, _NARROWEST, _TALLEST, _GAP, _FRAME = 1180, 512, 540, 5, 134
_DOWN, _ROOMY = 8, 24
"""How many plain choices stand in a column, and how many with help can have two lines of it."""


class Item(NamedTuple):
    label: str
    help: str
    run: Callable[[], object]
    is_lit: bool = False


class MenuDialog(Dialog):
    """It closes on a pick, unless `several` may be picked. `others` are further buttons."""

    def __init__(
        self,
        app: App,
        title: str,
        items: Callable[[], Sequence[Item]],
        text: str = "",
        several: bool = False,
        others: Sequence[Command] = (),
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._items, self._several, self._others = title, text, items, several, others

    def build(self) -> None:
        self.items = items = self._items()
        if any(item.help for item in items):
            is_long = len(items) > _ROOMY
            self._across, wanted = 4 if is_long else min(3, ceil(len(items) / 4)), 440.0
            self._height, self._lines = (44, 1) if is_long else (60, 2)
        else:
            wanted = max([140, *(width_of(item.label, 13) + 30 for item in items)])
            self._across = max(1, min(ceil(len(items) / _DOWN), int(_WIDEST / wanted)))
            self._height, self._lines = 29, 0
        self._tall = ceil(len(items) / self._across) * (self._height + _GAP)
        self._above = 36 * bool(self.text)
        width = max(_NARROWEST + 120 * len(self._others), min(self._across * wanted, _WIDEST))
        self.size = width + 2 * MARGIN, min(self._tall + self._above, _TALLEST + 16) + _FRAME
        super().build()

    def lay_out(self) -> None:
        inner = self.inner
        box = FRect(inner.left, inner.top + self._above, inner.width, inner.height - self._above - 44)
        self._scroll = self.scroll("items", box)
        way_out = Command(
            tr("Done") if self._several else tr("Cancel"), self.app.close, primary=self._several
        )
        self.footer(*self._others, way_out)

    def _pick(self, item: Item) -> None:
        if not self._several:
            self.app.close()
        item.run()
        if self._several:
            self.items = self._items()

    def paint(self, pen: Pen) -> None:
        scroll, inner = self._scroll, self.inner
        pen.paragraph(self.text, inner.left, inner.top - 6, inner.width, 13, MUTED, most_lines=2)
        width, down = (inner.width + _GAP) / self._across, max(1, ceil(len(self.items) / self._across))
        scroll.height = self._tall - _GAP
        with scroll.drawing(pen):
            for index, item in enumerate(self.items):
                column, row = divmod(index, down)
                top = scroll.top + row * (self._height + _GAP)
                self._draw_item(
                    pen, FRect(inner.left + column * width, top, width - _GAP, self._height), item
                )

    def _draw_item(self, pen: Pen, box: FRect, item: Item) -> None:
        face, left, room = GOLD if item.is_lit else RAISED, box.left + 10, box.width - 20
        lines = pen.lines(item.help, room - 10, 11.5)
        is_long = (
            bool(self._lines) and pen.measure(item.label, 12, bold=True) > room
        )  # it takes a line of help
        shown = self._lines - is_long
        chip = Chip(item.label, lambda: self._pick(item), tip=item.help * (len(lines) > shown))
        pen.box(box, mix(face, WHITE, 0.13) if self.chips.area(pen, box, chip) else face, 6, EDGE)
        ink = INK if item.is_lit else TEXT
        if is_long:
            pen.paragraph(item.label, left, box.top + 5, room, 12, ink, bold=True, most_lines=2)
        else:
            pen.text(item.label, left, box.top + 5, 13, ink, bold=bool(self._lines), most=room)
        for number, line in enumerate(lines[:shown]):
            cut = "…" * (number + 1 == shown < len(lines))
            pen.text(line + cut, left, box.top + 23 + 15 * (number + is_long), 12, MUTED, most=room + 8)
