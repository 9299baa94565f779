"""Where campaigns and tournaments are begun and taken up again."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from pygame import FRect

from engine.core.errors import BadInput
from engine.files.folders import user_folder
from engine.games.skirmish.campaign.storage import FOLDER, SUFFIX, Binder, shelved
from engine.text.language import named
from scenes.games.skirmish.campaign.builder import BuilderScreen
from scenes.games.skirmish.campaign.enrolment import EnrolmentScreen
from scenes.games.skirmish.campaign.journey import JourneyScreen
from scenes.games.skirmish.campaign.rounds import RoundsScreen
from scenes.ui.app import App
from scenes.ui.names import scenario_name
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, FAINT, MUTED, RAISED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trc, trn

_PAGE, _ROW, _OFFER = 8, 64, 170


def _described(path: Path) -> tuple[Path, str, str, bool]:
    try:
        tournament = Binder.opened(path).tournament
    except BadInput as fault:
        return path, path.stem, fault.cause, False
    record = tournament.record
    kind = (
        tr("Campaign of {warband}", warband=named("force", record.entrants[0].warband.name))
        if record.campaign
        else trn("{n} entrant", "{n} entrants", len(record.entrants))
    )
    stage = tr("finished") if tournament.is_over else scenario_name(record.scenarios[tournament.round])
    return path, named("campaign", record.name), f"{kind} · {stage}", True


class HubScreen(Page):
    title = later("Campaign and tournament")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._paths = shelved()
        self.reword()

    def reword(self) -> None:
        self._shown = [_described(path) for path in self._paths[self.first :][:_PAGE]]

    def turn_to(self, first: int) -> None:
        self.first = first
        self.reword()
        self.app.rebuild()

    def _enrol(self, *, campaign: bool) -> None:
        back, begun = partial(show_campaigns, self.app), partial(show_tournament, self.app)
        self.app.show(EnrolmentScreen(self.app, back, begun, campaign=campaign))

    def lay_out(self) -> None:
        app = self.app
        self._new, self._shelf = self.columns(480, 748)
        self._offers = (
            Command(
                tr("Warband builder"),
                lambda: app.show(BuilderScreen(app, lambda _: show_campaigns(app))),
                tip=tr("Recruit, name and equip a warband of your own. It can play any battle."),
            ),
            Command(
                tr("New campaign"),
                partial(self._enrol, campaign=True),
                primary=True,
                tip=tr(
                    "Lead one warband through a chain of battles, against a friend or bots. It keeps "
                    "its wounds, experience and gold."
                ),
            ),
            Command(
                tr("New tournament"),
                partial(self._enrol, campaign=False),
                tip=tr(
                    "Pairings and standings for 2 to 64 entrants. Each game is played here, "
                    "simulated, or played on a real table and entered on a form."
                ),
            ),
        )
        for place, offer in enumerate(self._offers):
            rect = FRect(self._new.left + 24, self._new.top + 52 + _OFFER * place, self._new.width - 48, 46)
            app.widgets.button(rect, Command(offer.label, offer.run, primary=offer.primary))
        for place, (path, _, _, sound) in enumerate(self._shown):
            rect = FRect(self._shelf.right - 134, self._shelf.top + 52 + _ROW * place, 110, 34)
            app.widgets.button(rect, Command(tr("Continue"), partial(app.go.open_save, path), enabled=sound))
        more = self.more(tr("More ›"), len(self._paths), _PAGE)
        self.footer(
            [Command(tr("Back"), app.go.title)],
            [*more, Command(tr("Another file…"), self._browse)],
        )

    def _browse(self) -> None:
        self.app.browse(tr("Open a tournament"), user_folder(FOLDER), (SUFFIX,), self.take_file)

    def take_file(self, path: Path) -> None:
        self.app.go.open_dropped(path)

    def paint(self, pen: Pen) -> None:
        new, shelf = self._new, self._shelf
        section(pen, new, trc("heading", "Begin"))
        for place, offer in enumerate(self._offers):
            pen.paragraph(offer.tip, new.left + 24, new.top + 108 + _OFFER * place, new.width - 48, 14, MUTED)
        section(pen, shelf, trc("heading", "Go on"))
        if not self._shown:
            pen.text(
                tr("Whatever you begin is kept here, after every step."),
                shelf.left + 12,
                shelf.top + 44,
                14,
                FAINT,
            )
        for place, (_, name, about, sound) in enumerate(self._shown):
            row = FRect(shelf.left + 12, shelf.top + 40 + _ROW * place, shelf.width - 24, _ROW - 6)
            pen.box(row, RAISED, 6)
            pen.text(name, row.left + 12, row.top + 7, 15, bold=True, most=row.width - 150)
            pen.text(about, row.left + 12, row.top + 31, 12.5, MUTED if sound else BAD, most=row.width - 150)


def show_campaigns(app: App) -> None:
    app.show(HubScreen(app))


def show_tournament(app: App, binder: Binder) -> None:
    """Or the campaign, if it is one."""
    if binder.tournament.record.campaign:
        app.show(JourneyScreen(app, binder))
    else:
        app.show(RoundsScreen(app, binder, partial(show_campaigns, app)))
