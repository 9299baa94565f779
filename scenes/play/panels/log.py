"""The log and the recap. Only the lines in view are drawn, however long it grows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from engine.core.lines import Line
from engine.text.locales import language
from scenes.play.panels.panel import PAD, Panel
from scenes.play.story import Passage
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import EDGE, FAINT, GOLD, MUTED, PANEL, RAISED, TEXT, side_text
from scenes.ui.words import later, tr

_TYPE, _TABS, _TAB_WIDTH, _END = 12, 24, 112, 6
_NAMES = later("Log"), later("Recap")
_WATCH = later("Watch it again")


class Row(NamedTuple):
    """Part of the passage at a `place` in the list. A click on it opens that, or `replays` it."""

    place: int
    line: Line
    top: float
    height: float
    replays: bool = False
    opens: bool = False
    is_open: bool = False


class Shown(NamedTuple):
    rows: tuple[Row, ...]
    is_recap: bool
    lit: Row | None
    more_above: bool
    more_below: bool


class LogPanel(Panel[Shown]):
    def __init__(self, rect: FRect) -> None:
        super().__init__(rect)
        self.is_recap = False
        self.rows: tuple[Row, ...] = ()
        self._passages: Sequence[Passage] = ()
        self._count = 0
        self._laid: tuple[object, Shown] | None = None
        self._opened: set[int] = set()
        self._anchor: tuple[int, float] | None = None
        """A passage and its top. With none, the log follows its latest line."""
        self._top: tuple[int, float] = 0, _TABS
        self._rises = False
        self._read_to = 0
        """The recap opens past the events up to this one, which it has told before."""

    @property
    def _floor(self) -> float:
        return self.rect.height / self.zoom - _END

    def turn_to(self, *, recap: bool) -> None:
        if recap != self.is_recap:
            self.is_recap, self._anchor, self._count = recap, None, 0

    def open_recap(self, read_to: int) -> None:
        self._read_to, self._laid = read_to, None
        self.turn_to(recap=True)

    def _first_unread(self) -> int:
        """With the heading that it stands under."""
        unread = next((n for n, each in enumerate(self._passages) if each.end > self._read_to), 0)
        headings = (n for n in range(unread, -1, -1) if self._passages[n].line.weight == "heading")
        return next(headings, 0) if unread else 0

    def scroll(self, notches: float) -> None:
        """Up is positive."""
        self._anchor = self._top[0], self._top[1] + 32 * notches

    def click(self, at: tuple[float, float]) -> Passage | None:
        """Returns a passage if it is to be replayed."""
        if (y := (at[1] - self.rect.top) / self.zoom) < _TABS:
            self.turn_to(recap=(at[0] - self.rect.left) / self.zoom > _TAB_WIDTH)
        elif (row := self._row_at(y)) and row.place < len(self._passages):
            if row.replays:
                return self._passages[row.place]
            self._opened ^= {self._passages[row.place].start}
            self._anchor = row.place, row.top  # it stays under the pointer
            is_at_foot = row.top + row.height + _TYPE * LEADING > self._floor
            self._rises = is_at_foot and not row.is_open  # or the click would show nothing
        return None

    def _row_at(self, y: float) -> Row | None:
        rows = (row for row in self.rows if row.top <= y < row.top + row.height and y >= _TABS)
        return next((row for row in rows if row.replays or row.opens), None)

    def show(self, pen: Pen, passages: Sequence[Passage], pointer: tuple[float, float]) -> None:
        if not self.rect.height:
            return
        is_read = self.rect.collidepoint(pointer)
        reading = self.is_recap, self._anchor, len(self._opened), is_read and pointer
        key = language(), pen.scale, tuple(self.rect), reading
        if self._laid and self._laid[0] == (key, len(passages), *passages[-1:]):
            self.draw(pen, self._laid[1])
            return
        if len(passages) != self._count:  # nothing moves under the pointer of somebody who reads it
            self._anchor = self._top if is_read and 0 < self._count < len(passages) else None
        self._passages, self._count = passages, len(passages)
        ruler, floor = Pen(pen.surface, pen.scale * self.zoom), self._floor
        if self._rises and self._anchor:
            place, y = self._anchor
            self._anchor = place, min(y, max(_TABS, floor - self._height(ruler, place)))
        self._rises = False
        self._top = place, y = self._first(ruler, floor)
        rows: list[Row] = []
        while place < len(passages) and y < floor:
            rows += self._rows_of(ruler, place, y)
            place, y = place + 1, rows[-1].top + rows[-1].height
        if y <= floor and not (is_read or self.is_recap):
            self._anchor = None
        self.rows = tuple(rows)
        lit = self._row_at((pointer[1] - self.rect.top) / self.zoom) if is_read else None
        above, below = self._top < (0, _TABS) or self._top[0] > 0, y > floor + 1 or place < len(passages)
        self._laid = (key, len(passages), *passages[-1:]), Shown(self.rows, self.is_recap, lit, above, below)
        self.draw(pen, self._laid[1])

    def _first(self, pen: Pen, floor: float) -> tuple[int, float]:
        """The first passage in view, and its top."""
        count = len(self._passages)
        latest = self._back_from(pen, count, floor)
        place, y = self._anchor or ((self._first_unread(), _TABS) if self.is_recap else latest)
        while place < count - 1 and y + self._height(pen, place) <= _TABS:
            place, y = place + 1, y + self._height(pen, place)
        place, y = self._back_from(pen, min(place, count), y)
        return latest if (place, -y) > (latest[0], -latest[1]) and not self._opened else (place, y)

    def _back_from(self, pen: Pen, place: int, y: float) -> tuple[int, float]:
        while place > 0 and y > _TABS:
            place, y = place - 1, y - self._height(pen, place - 1)
        return place, min(y, _TABS)

    def _height(self, pen: Pen, place: int) -> float:
        return sum(row.height for row in self._rows_of(pen, place, 0))

    def _rows_of(self, pen: Pen, place: int, y: float) -> Iterator[Row]:
        passage = self._passages[place]
        opens = bool(passage.details) and not self.is_recap
        is_open = opens and passage.start in self._opened
        inside = [line._replace(weight="detail") for line in (*passage.details, Line(tr(_WATCH)))] * is_open
        for number, line in enumerate((passage.line, *inside)):
            is_heading = line.weight == "heading"
            count = len(pen.lines(line.text, self._room(line), _TYPE, is_heading))
            height = count * _TYPE * LEADING + 5 * is_heading + 2 * self.is_recap
            replays = (self.is_recap and not is_heading) or 0 < number == len(inside)
            yield Row(place, line, y, height, replays, opens and not number, is_open)
            y += height

    def _room(self, line: Line) -> float:
        return self.rect.width / self.zoom - _indent(line) - 22

    def paint(self, pen: Pen, content: Shown) -> None:
        if content.is_recap and not content.rows:
            pen.placeholder(tr("Nothing to tell yet."))
        for row in content.rows:
            if row.top >= _TABS - row.height + 8:
                self._paint_row(pen, row, row == content.lit)
        pen.box(FRect(0, 0, pen.width, _TABS), PANEL)
        for number, name in enumerate(_NAMES):
            tab, is_on = FRect(_TAB_WIDTH * number, 0, _TAB_WIDTH, _TABS - 2), number == content.is_recap
            pen.across(name, tab, 2, 12.5, TEXT if is_on else FAINT, bold=is_on)
            pen.box(FRect(tab.left + 6, tab.bottom - 2, tab.width - 12, 2), MUTED if is_on else RAISED)
        for x, is_up, there_is_more in ((34, True, content.more_above), (16, False, content.more_below)):
            if there_is_more:
                pen.arrowhead(pen.width - x, 11, is_up, FAINT)

    def _paint_row(self, pen: Pen, row: Row, is_lit: bool) -> None:
        (text, side, weight), y = row.line, row.top
        if is_lit:
            pen.box(FRect(3, y, pen.width - 6, row.height), RAISED, 4)
        if is_heading := weight == "heading":
            pen.rule(PAD, y + 2, pen.width - 2 * PAD, EDGE)
            y += 4
        colour = {"heading": side_text(side), "news": GOLD, "detail": MUTED}.get(weight, TEXT)
        for line in pen.lines(text, self._room(row.line), _TYPE, is_heading):
            if _TABS - 3 <= y <= pen.height - 16:  # no line is shown by half
                pen.text(line, _indent(row.line), y, _TYPE, colour, bold=is_heading)
            y += _TYPE * LEADING
        if not _TABS - 3 <= row.top <= pen.height - 16:
            return
        if side and weight in ("plain", "news"):
            pen.side_mark(side, PAD + 3, row.top + 8.5, 3)
        if row.replays:
            pen.play_sign(pen.width - 13, row.top + 9, TEXT if is_lit else MUTED)
        elif row.opens:
            pen.arrowhead(pen.width - 13, row.top + 9, row.is_open, TEXT if is_lit else FAINT)


def _indent(line: Line) -> float:
    return PAD + {"heading": 0, "detail": 20}.get(line.weight, 12)
