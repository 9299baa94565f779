"""Letting in an entrant after the tournament has begun."""

from __future__ import annotations

from pygame import FRect

from engine.core.errors import BadInput
from engine.games.contents import contents
from engine.games.skirmish.campaign.enrolling import Applicant, stock_warbands
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.wording import arrival_text
from scenes.play.set_up_page import SEATS
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.hint import Hint
from scenes.ui.names import named_later
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


def warband_choices() -> list[tuple[str, str]]:
    return [(named_later("force", force["name"]), force["id"]) for force in contents()["forces"]]


def tell_of_arrival(app: App, binder: Binder, entrant: int) -> None:
    name = binder.tournament.record.entrants[entrant].name
    app.tell(Hint(name, (arrival_text(binder.tournament, entrant),)))


class LatecomerDialog(Dialog):
    title, size = later("A late entrant"), (560, 350)

    def __init__(self, app: App, binder: Binder) -> None:
        super().__init__(app)
        self._binder, self._warbands, self.fault = binder, warband_choices(), ""
        self._applicant = Applicant("", stock_warbands()[0])

    def _set(self, **fields: str) -> None:
        self._applicant, self.fault = self._applicant._replace(**fields), ""

    def _admit(self) -> None:
        try:
            entrant = self._binder.admit(self._applicant)
        except BadInput as fault:
            self.fault = str(fault)
            return
        self.app.close()
        tell_of_arrival(self.app, self._binder, entrant)

    def lay_out(self) -> None:
        widgets, (name, warband, seat) = self.app.widgets, self._applicant
        field = FRect(self.inner.left + 130, self.inner.top, self.inner.width - 130, 32)
        widgets.entry(field, name, lambda text: self._set(name=text), focus=True)
        widgets.drop_down(field.move(0, 42), self._warbands, warband, lambda key: self._set(warband=key))
        widgets.drop_down(field.move(0, 84), SEATS, seat, lambda key: self._set(seat=key))
        self.footer(Command(tr("Cancel"), self.app.close), Command(tr("Let in"), self._admit, primary=True))

    def paint(self, pen: Pen) -> None:
        inner = self.inner
        for row, label in enumerate((tr("Entrant"), tr("Warband"), tr("Played by"))):
            pen.text(label, inner.left, inner.top + 7 + 42 * row, 13, MUTED, most=122)
        note = tr(
            "It plays whoever has the bye. If nobody has, or this round's battles are all fought, it waits "
            "for the next round."
        )
        colour = BAD if self.fault else MUTED
        pen.paragraph(self.fault or note, inner.left, inner.top + 134, inner.width, 13, colour, most_lines=4)
