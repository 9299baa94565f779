"""The warband builder."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from engine.core.errors import BadInput
from engine.files.content import catalogue, locate
from engine.files.folders import user_folder
from engine.files.pictures import is_picture
from engine.files.writing import unsaved_name
from engine.games.skirmish.campaign.warband_draft import Draft, one_hero_a_line
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band, read_warband
from engine.games.skirmish.files.warbands import load_warband, save_warband, warband_path
from engine.games.skirmish.recruiting import Entry, Warband
from engine.games.skirmish.state import Model
from engine.text.language import named
from scenes.games.skirmish.campaign.band_editor import BandScreen
from scenes.games.skirmish.campaign.custom_model import CustomDialog
from scenes.games.skirmish.campaign.latecomer import warband_choices
from scenes.games.skirmish.campaign.recruiting import RecruitingPage
from scenes.games.skirmish.sprites import sitters_of
from scenes.play.dialogs.pictures import PicturesDialog
from scenes.play.picturing import in_the_draft, tell_of_missing
from scenes.play.set_up_page import FROM_FILE, OTHER_FILE
from scenes.table.sitters import Sitter
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import QuestionDialog
from scenes.ui.hint import Hint
from scenes.ui.names import named_later
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_FIRST_BAND, _NO_CHOICE = "reikland", "/"


def _new(key: str, charts: Charts) -> Draft:
    band = load_band(key, charts)
    leaders = [Entry(recruit.type) for recruit in band.recruits if recruit.rank == "leader"]
    return Draft(
        Warband(
            tr("My {name}", name=named("force", band.name))[:80], key, tuple(leaders[:1]), core=charts.core
        ),
        band,
        charts,
    )


class BuilderScreen(RecruitingPage):
    """`leave` is given the name of the warband that was saved last, if one was."""

    title = later("Warband builder")

    def __init__(self, app: App, leave: Callable[[str | None], object]) -> None:
        super().__init__(app, _new(_FIRST_BAND, load_charts()))
        self._leave, self._kept = leave, self.draft.warband
        self._file: Path | None = None
        self._saved: str | None = None
        self._list_bands()
        self._lists = warband_choices()

    def _list_bands(self) -> None:
        self._bands = [(self._band_name(key), key) for key in catalogue("band")]

    def _band_name(self, key: str) -> str:
        try:
            return named_later("force", load_band(key, load_charts()).name)
        except BadInput:
            return key

    def lay_out(self) -> None:
        super().lay_out()
        widgets, area, warband = self.app.widgets, self.area, self.draft.warband
        widgets.entry(FRect(self._list.left + 60, area.top + 4, 420, 32), warband.name, self.draft.rename)
        field = FRect(self._entry.left, area.top + 4, 156, 32)
        widgets.drop_down(
            field, [(tr("New…"), _NO_CHOICE), *self._bands], _NO_CHOICE, partial(self._switch, self._start)
        )
        choices = [(tr("Open…"), _NO_CHOICE), *self._lists, OTHER_FILE]
        widgets.drop_down(
            FRect(field.right + 8, field.top, 222, 32), choices, _NO_CHOICE, partial(self._switch, self._open)
        )
        back = Command(tr("Back"), partial(self._keeping_the_work, lambda: self._leave(self._saved)))
        custom = Command(
            tr("Custom model…"), partial(self._customise, None), tip=tr("Any profile, rules and base.")
        )
        bands = Command(
            tr("Band editor…"),
            partial(self._keeping_the_work, self._edit_bands),
            tip=tr("Enter a band that is not among these, or change a copy of one."),
        )
        self.footer(
            [back, self.undo, custom, bands], [Command(tr("Save"), self._save, "ctrl+s", primary=True)]
        )

    def paint(self, pen: Pen) -> None:
        pen.text(tr("Name"), self._list.left + 50, self.area.top + 11, 13, MUTED, align="right")
        super().paint(pen)

    def entry_chips(self) -> list[Chip]:
        own = Chip(tr("Profile and base…"), partial(self._customise, self.picked))
        return [own, Chip(tr("Photo…"), self._photograph), *super().entry_chips()]

    def _sitters(self) -> list[Sitter]:
        draft = self.draft
        return sitters_of(
            Model.of(f"red-{f.name}", "red", f, draft.charts, draft.warband.name) for f in draft.fighters
        )

    def _photograph(self, dropped: Path | None = None) -> None:
        if not self.draft.fighters:
            raise BadInput(tr("Hire somebody first."))
        keep, first = in_the_draft(self.draft.give_photos), self.draft.group(self.picked)[0]
        self.app.open(PicturesDialog(self.app, self._sitters, keep, f"red-{first.name}", dropped))

    def _customise(self, index: int | None) -> None:
        self.app.open(CustomDialog(self.app, self.draft, index, self.pick))

    def _edit_bands(self) -> None:
        self.app.show(BandScreen(self.app, self._band_edited))

    def _band_edited(self, band: str | None) -> None:
        """A new list is begun for a band that was saved."""
        self._list_bands()
        self.app.show(self)
        if band:
            self._start(band)

    # Files

    def _switch(self, how: Callable[[str], object], choice: str) -> None:
        self.app.rebuild()
        if choice != _NO_CHOICE:
            self._keeping_the_work(partial(how, choice))

    def _keeping_the_work(self, then: Callable[[], object]) -> None:
        if self.draft.warband == self._kept:
            then()
            return
        answers = Command(tr("Discard"), then), Command(tr("Save"), partial(self._save, then), primary=True)
        self.app.open(
            QuestionDialog(
                self.app, tr("Save the warband?"), tr("It has changes that are not saved."), answers
            )
        )

    def _start(self, band: str) -> None:
        self._take(_new(band, load_charts()), None)

    def _open(self, name: str | Path) -> None:
        if name == FROM_FILE:
            self.app.browse(tr("Open a warband"), user_folder("warbands"), (".toml",), self._open)
            return
        charts = load_charts()
        if read_warband(locate("warband", name, variant=charts.core)).core == "classic":
            charts = load_charts(core="classic")  # it stays the list that it was
        warband, band = load_warband(name, charts)
        warband = one_hero_a_line(warband, band)
        self._take(Draft(warband, band, charts), catalogue("warband").get(str(name)))

    def _take(self, draft: Draft, file: Path | None) -> None:
        self.draft, self._kept, self._file = draft, draft.warband, file
        tell_of_missing(self.app, self._sitters)
        self.pick(0)

    def take_file(self, path: Path) -> None:
        if is_picture(path):
            self._photograph(path)
        else:
            self._keeping_the_work(partial(self._open, path))

    def close_down(self) -> None:
        if (warband := self.draft.warband) != self._kept:
            name = unsaved_name(warband.name, warband_path)
            save_warband(replace(warband, name=name), warband_path(name))

    def _save(self, then: Callable[[], object] | None = None, *, overwrite: bool = False) -> None:
        path = warband_path(self.draft.warband.name)
        if path.exists() and path != self._file and not overwrite:
            answer = Command(tr("Replace"), partial(self._save, then, overwrite=True), primary=True)
            self.app.open(
                QuestionDialog(
                    self.app,
                    tr("Replace it?"),
                    tr("There is a warband called {name}.", name=path.stem),
                    [answer],
                )
            )
            return
        save_warband(self.draft.warband, path, overwrite=True)
        self._kept, self._file, self._saved = self.draft.warband, path, path.stem
        self._lists = warband_choices()
        self.app.rebuild()
        if faults := self.draft.faults:
            self.app.tell(Hint(tr("Saved, but it cannot play yet"), (*faults, str(path))))
        else:
            self.app.tell_saved(path)
        if then:
            then()
