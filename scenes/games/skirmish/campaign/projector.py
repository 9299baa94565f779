"""Standings, pairings and the round's clock, in type as large as a projector has room for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import ceil
from time import time

from pygame import FRect

from engine.games.skirmish.campaign.storage import Binder
from engine.text.language import named
from scenes.games.skirmish.campaign.main_page import follow
from scenes.ui.app import App
from scenes.ui.names import scenario_name
from scenes.ui.page import Page
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, FAINT, INK, MUTED, PANEL, TEXT, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_MOST_ROWS = 22


class BoardScreen(Page):
    def __init__(self, app: App, binder: Binder, back: Callable[[], object]) -> None:
        super().__init__(app)
        self._binder, self._tournament, self._back = binder, binder.tournament, back
        self._pairings = False

    @property
    def busy(self) -> bool:
        ends = self._tournament.record.clock_ends
        return ends is not None and time() < ends

    def update(self, seconds: float) -> None:
        follow(self.app, self._binder)

    def lay_out(self) -> None:
        record, self._rows = self._tournament.record, self._tournament.standings()
        minutes = record.rules.clock.minutes
        clock = Command(
            tr("Stop the clock")
            if record.clock_ends
            else trn("Start {n} minute", "Start {n} minutes", minutes),
            self._toggle_clock,
        )
        turn = Command(tr("Standings") if self._pairings else tr("Pairings"), self._turn, "space")
        full = Command(tr("Full screen"), self.app.toggle_full_screen)
        self.footer([Command(tr("Back"), self._back, "escape")], [clock, full, turn])

    def _turn(self) -> None:
        self._pairings = not self._pairings
        self.app.rebuild()

    def _toggle_clock(self) -> None:
        record = self._tournament.record
        ends = None if record.clock_ends else time() + 60 * record.rules.clock.minutes
        with self._binder.changing() as tournament:
            tournament.record.clock_ends = ends
        self.app.rebuild()

    def _cells(self, count: int, least_width: float) -> Iterator[tuple[FRect, float]]:
        """Each with the size of its type."""
        columns = min(
            ceil(count / 12) if count <= 24 else ceil(count / _MOST_ROWS), int(self.body.width // least_width)
        )
        rows, body = ceil(count / columns), self.body
        width, height = (body.width + 24) / columns, min(76.0, (body.height - 14) / rows)
        for place in range(count):
            column, row = divmod(place, rows)
            cell = FRect(body.left + width * column, body.top + 18 + height * row, width - 24, height - 2)
            yield cell, min(0.62 * height, 0.045 * width + 2, 38)

    def draw(self, pen: Pen) -> None:
        tournament, record, area = self._tournament, self._tournament.record, self.area
        pen.surface.fill(INK)
        stage = (
            tr("Final standings") if tournament.is_over else scenario_name(record.scenarios[tournament.round])
        )
        pen.heading(
            f"{named('campaign', record.name)} · {stage}", area.left, area.top - 4, 36, most=area.width - 260
        )
        if record.clock_ends:
            minutes, seconds = divmod(max(0, ceil(record.clock_ends - time())), 60)
            reading, colour = (f"{minutes}:{seconds:02}", WHITE) if minutes or seconds else (tr("Time!"), BAD)
            pen.figure(reading, area.right, area.top - 14, 50, colour)
        (self._draw_pairings if self._pairings else self._draw_standings)(pen)

    def _draw_standings(self, pen: Pen) -> None:
        for row, (cell, size) in zip(self._rows, self._cells(len(self._rows), 400), strict=True):
            y, colour = cell.centery - 0.69 * size, FAINT if row.dropped else WHITE
            pen.box(cell, PANEL, 5)
            pen.figure(str(row.place), cell.left + 1.6 * size, y, size)
            pen.text(row.name, cell.left + 2.3 * size, y, size, colour, most=cell.width - 10 * size)
            pen.figure(tr("{dp} DP", dp=row.dp), cell.right - 4.2 * size, y, size, colour)
            pen.text(
                tr("{mp} MP", mp=row.mp),
                cell.right - 0.3 * size,
                y + 0.2 * size,
                0.8 * size,
                MUTED,
                align="right",
            )

    def _draw_pairings(self, pen: Pen) -> None:
        tables = self._tournament.tables
        for number, (table, (cell, size)) in enumerate(
            zip(tables, self._cells(len(tables), 600), strict=True), 1
        ):
            y, half = cell.centery - 0.69 * size, (cell.width - 2.4 * size) / 2
            pen.box(cell, PANEL, 5)
            pen.figure("" if table.is_bye else str(number), cell.left + 1.6 * size, y, size)
            for place, (side, seat) in enumerate(table.sides.items()):
                x = cell.left + 2.4 * size + half * place
                pen.side_mark(side, x + 0.3 * size, cell.centery, 0.25 * size)
                pen.text(self._tournament.name_of(seat), x + size, y, size, TEXT, most=half - 1.3 * size)
            pen.text(tr("A bye") * table.is_bye, cell.left + 3.4 * size + half, y, size, MUTED)
