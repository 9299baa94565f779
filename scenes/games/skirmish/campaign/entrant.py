"""One entrant: its story so far and its warband."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.files.content import blaming
from engine.files.folders import user_folder
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.campaign.wording import story_of
from engine.games.skirmish.files.warbands import load_warband, save_warband, warband_path
from engine.text.language import named
from scenes.games.skirmish.campaign.latecomer import tell_of_arrival
from scenes.games.skirmish.campaign.main_page import follow
from scenes.games.skirmish.campaign.warband_list import WarbandList, purse_text
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import FAINT, GOLD, GOOD, MUTED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import tr


def draw_story(pen: Pen, tournament: Tournament, entrant: int, scroll: Scroll) -> None:
    box, y = scroll.box, scroll.top
    with scroll.drawing(pen):
        for text, _, weight in story_of(tournament, entrant):
            heading = weight == "heading"
            colour = GOLD if heading else TEXT if weight == "news" else MUTED
            y = pen.paragraph(
                text, box.left, y + 8 * heading, box.width, 15 if heading else 13, colour, bold=heading
            )
        if y == scroll.top:
            pen.text(tr("It has not fought yet."), box.left, y, 13, FAINT)
        scroll.height = y - scroll.top


def export_warband(app: App, tournament: Tournament, entrant: int) -> None:
    warband, record = tournament.warband_of(entrant), tournament.record
    name = f"{record.entrants[entrant].name} - {record.name} {len(record.rounds)}"
    names = (f"{name} ({number})" if number else name for number in range(1000))
    path = next(path for each in names if not (path := warband_path(each)).exists())
    save_warband(warband, path)
    app.tell(Hint(tr("Saved"), (tr("It can be edited, and chosen for any battle."), str(path)), GOOD))


class EntrantScreen(Page):
    def __init__(self, app: App, binder: Binder, entrant: int, back: Callable[[], object]) -> None:
        super().__init__(app)
        self._binder, self._tournament, self._entrant, self._back = binder, binder.tournament, entrant, back
        self.title = binder.tournament.record.entrants[entrant].name

    def lay_out(self) -> None:
        self._story, self._list = self.columns(748, 480)
        dropped = self._tournament.record.entrants[self._entrant].dropped
        commands = [
            Command(
                tr("Come back in") if dropped else tr("Drop out"),
                partial(self._drop, not dropped),
                tip=tr("It keeps its points."),
            ),
            Command(
                tr("Save the warband"), partial(export_warband, self.app, self._tournament, self._entrant)
            ),
            Command(
                tr("Replace the warband…"),
                self._browse,
                tip=tr("From a file, for a list that is kept on paper."),
            ),
        ]
        self.footer([Command(tr("Back"), self._back, "escape")], commands)

    def _drop(self, dropped: bool) -> None:
        self._binder.drop(self._entrant, dropped)
        self._back()
        if not dropped:
            tell_of_arrival(self.app, self._binder, self._entrant)

    def _browse(self) -> None:
        self.app.browse(tr("Open a warband"), user_folder("warbands"), (".toml",), self.take_file)

    def take_file(self, path: Path) -> None:
        with blaming(path), self._binder.changing():
            self._tournament.replace_warband(
                self._entrant, *load_warband(path, self._tournament.record.charts)
            )

    def update(self, seconds: float) -> None:
        if not self.app.widgets.browsing:
            follow(self.app, self._binder)

    def paint(self, pen: Pen) -> None:
        story, box, tournament = self._story, self._list, self._tournament
        warband = tournament.warband_of(self._entrant)
        section(pen, story, named("force", warband.name))
        inside = FRect(story.left + 12, story.top + 36, story.width - 28, story.height - 44)
        draw_story(pen, tournament, self._entrant, self.scroll("story", inside))
        section(pen, box, purse_text(warband))
        scroll = self.scroll("warband", FRect(box.left + 6, box.top + 36, box.width - 22, box.height - 44))
        WarbandList(tournament.band_of(warband), tournament.record.charts).draw(pen, warband, scroll)
