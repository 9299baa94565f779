"""How a spreadsheet of entrants was read, to be corrected before it is taken."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.errors import BadInput
from engine.games.skirmish.campaign.columns import ROLES, cell_at, filled
from engine.games.skirmish.campaign.entrant_list import EntrantList
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, MUTED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_PAGE, _WIDTH, _ROW = 6, 192, 24


class ColumnsScreen(Page):
    title = later("Check the columns")

    def __init__(
        self, app: App, listed: EntrantList, take: Callable[[], object], back: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.listed, self._take, self._back = listed, take, back

    def _assign(self, column: int, role: str) -> None:
        self.listed.assign([role if n == column else each for n, each in enumerate(self.listed.roles)])
        self.app.rebuild()

    def _start_at(self, place: int) -> None:
        self.listed.start_at(self.listed.lines[place])
        self.turn_to(0)

    def _left_of(self, place: int) -> float:
        return self.body.left + 60 + _WIDTH * place

    def lay_out(self) -> None:
        listed, first = self.listed, len(self.listed.above)
        try:
            count, self.fault = len(listed.applicants()), ""
        except BadInput as fault:
            count, self.fault = 0, sentence_case(": ".join(filter(None, (fault.place, fault.cause))))
        self._shown = listed.columns[self.first :][:_PAGE]
        roles = [(spoken(label), role) for role, label in ROLES.items()]
        for place, column in enumerate(self._shown):
            rect = FRect(self._left_of(place), self.body.top + 44, _WIDTH - 12, 32)
            self.app.widgets.drop_down(rect, roles, listed.roles[column], partial(self._assign, column))
        left = [
            Command(tr("Cancel"), self._back),
            Command(tr("Start a row earlier"), partial(self._start_at, first - 1), enabled=first > 0),
            Command(
                tr("Start a row later"), partial(self._start_at, first + 1), enabled=len(listed.rows) > 1
            ),
        ]
        more = self.more(tr("More columns ›"), len(listed.columns), _PAGE)
        label = trn("Take {n} entrant", "Take {n} entrants", count) if count else tr("Take the entrants")
        self.footer(left, [*more, Command(label, self._take, primary=True, enabled=not self.fault)])

    def paint(self, pen: Pen) -> None:
        box, listed = self.body, self.listed
        section(pen, box, listed.path.name)
        note = tr("Say what each column holds. Grey cells are left out.")
        pen.text(note, self.area.right, self.area.top + 12, 14, MUTED, align="right", most=580)
        pen.paragraph(self.fault, box.left + 12, box.bottom - 46, box.width - 24, 14, BAD, most_lines=2)
        scroll = self.scroll("rows", FRect(box.left + 6, box.top + 86, box.width - 22, box.height - 140))
        rows = [*listed.above, *listed.rows]
        with scroll.drawing(pen):
            for number, row in enumerate(rows):
                y, entrant = scroll.top + _ROW * number, number >= len(listed.above)
                if number:
                    pen.rule(
                        scroll.box.left, y, scroll.box.width, GOLD if number == len(listed.above) else EDGE
                    )
                pen.text(str(row.line), box.left + 42, y + 3, 12, FAINT, align="right")
                if not entrant and row is not listed.heading:
                    pen.text(
                        ", ".join(filled(row)), self._left_of(0) + 8, y + 2, 13, FAINT, most=box.width - 100
                    )
                    continue
                for place, column in enumerate(self._shown):
                    colour = TEXT if entrant and listed.roles[column] != "unused" else FAINT
                    x = self._left_of(place) + 8
                    pen.text(cell_at(row, column), x, y + 2, 13, colour, bold=not entrant, most=_WIDTH - 20)
            scroll.height = _ROW * len(rows)
