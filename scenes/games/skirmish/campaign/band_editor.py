"""The band editor: what a band is, and whom it may hire."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from engine.core.errors import BadInput
from engine.core.threats import few
from engine.files.content import catalogue
from engine.files.writing import unsaved_name
from engine.games.skirmish.campaign.band_draft import MOST_RECRUITS, BandDraft, blank_band
from engine.games.skirmish.campaign.effect_words import ALIGNMENTS
from engine.games.skirmish.files.bands import band_path, save_band
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band
from engine.games.skirmish.files.warbands import spoilt_by
from engine.games.skirmish.forces import Profile
from engine.games.skirmish.recruiting import Band
from engine.text.language import named
from scenes.games.skirmish.campaign.band_tabs import BAND_TABS, RECRUIT_TABS, Tabs
from scenes.games.skirmish.campaign.recruiting import RANKS
from scenes.games.skirmish.campaign.sheet_parts import RANK_CHOICES
from scenes.games.skirmish.campaign.warband_list import crown_count, draw_heads, draw_profile
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.dialog import QuestionDialog
from scenes.ui.names import named_later
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, GOOD, MUTED, RAISED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_NO_CHOICE, _BLANK = "/", "//"
_ROW = 44
_BAND_FIELDS = {
    "name": (later("Name"), 340),
    "most_models": (later("Most models"), 150),
    "alignment": (later("Alignment"), 200),
}
_RECRUIT_FIELDS = {
    "type": (later("Kind of model"), 172),
    "rank": (later("Rank"), 130),
    "cost": (later("Cost in crowns"), 110),
    "most": (later("At most"), 90),
    "experience": (later("Experience"), 100),
    "base": (later("Base in mm: 28, 25x50"), 172),
}


class BandScreen(Page):
    """`leave` is given the name of the band that was saved last, if one was. With no recruit `picked`, the
    band as a whole is shown."""

    title = later("Band editor")

    def __init__(self, app: App, leave: Callable[[str | None], object]) -> None:
        super().__init__(app)
        self._leave, self._charts = leave, load_charts()
        self._saved: str | None = None
        self._take(BandDraft(blank_band(), self._charts), None)

    def _take(self, draft: BandDraft, file: Path | None) -> None:
        self.draft, self._file, self._kept = draft, file, deepcopy((draft.fields, draft.recruits))
        self.picked: int | None = None
        self._tab, self._checked, self.fault = "profile", self._kept, draft.fault
        self._sound: Band | None = None
        """The latest change that had no fault."""
        self._bands = []
        for key in catalogue("band"):
            with suppress(BadInput):
                self._bands.append((named_later("force", load_band(key, self._charts).name), key))

    @property
    def _shown(self) -> dict[str, Any]:
        return self.draft.fields if self.picked is None else self.draft.recruits[self.picked]

    @property
    def _is_changed(self) -> bool:
        return (self.draft.fields, self.draft.recruits) != self._kept

    def _check(self) -> None:
        draft = self.draft
        if (draft.fields, draft.recruits) != self._checked:
            self._checked, self.fault = deepcopy((draft.fields, draft.recruits)), draft.fault
            self._sound = self._sound if self.fault else draft.band()

    def pick(self, index: int | None) -> None:
        self.picked = index
        self._show_tab(self._tab if index is not None or self._tab in BAND_TABS else "profile")

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        self._scrolls.pop("tab", None)
        self.app.rebuild()

    def _add(self) -> None:
        self._tab = "profile"
        self.pick(self.draft.add())

    def _remove(self, index: int) -> None:
        del self.draft.recruits[index]
        self.pick(min(index, len(self.draft.recruits) - 1) if self.draft.recruits else None)

    def lay_out(self) -> None:
        widgets, shown = self.app.widgets, self._shown
        self._list, self._sheet = self.columns(390, 838)
        self.fields, x = dict[str, FRect](), self._sheet.left + 12
        choices = {"rank": RANK_CHOICES, "alignment": [(name, key) for key, name in ALIGNMENTS.items()]}
        for key, (_, width) in (_BAND_FIELDS if self.picked is None else _RECRUIT_FIELDS).items():
            self.fields[key] = field = FRect(x, self._sheet.top + 58, width, 30)
            if key in choices:
                widgets.drop_down(field, choices[key], shown[key], partial(shown.__setitem__, key))
            else:
                widgets.entry(field, shown[key], partial(shown.__setitem__, key))
            x += width + 8
        starts = [(tr("Open…"), _NO_CHOICE), (tr("A new band"), _BLANK), *self._bands]
        widgets.drop_down(
            FRect(self.area.right - 240, self.area.top + 4, 240, 32), starts, _NO_CHOICE, self._switch
        )
        has_room, index = len(self.draft.recruits) < MOST_RECRUITS, self.picked
        commands = [
            Command(tr("Add a recruit"), self._add, enabled=has_room),
            Command(tr("Remove the recruit"), lambda: self._remove(index or 0), enabled=index is not None),
        ]
        widgets.row(
            "recruits",
            FRect(self._list.left + 12, self._list.bottom - 46, self._list.width - 24, 34),
            commands,
        )
        back = Command(tr("Back"), partial(self._keeping_the_work, lambda: self._leave(self._saved)))
        self.footer([back], [Command(tr("Save"), self._save, "ctrl+s", primary=True)])

    def paint(self, pen: Pen) -> None:
        draft, box = self.draft, self._sheet
        self._check()
        self._paint_list(pen, self._list)
        is_band = self.picked is None
        section(pen, box, tr("The whole band") if is_band else tr("A recruit"))
        for key, field in self.fields.items():
            label = (_BAND_FIELDS | _RECRUIT_FIELDS)[key][0]
            pen.text(label, field.left, field.top - 20, 12, MUTED, most=field.width + 4)
        names = BAND_TABS if is_band else RECRUIT_TABS
        for place, (key, name) in enumerate(names.items()):
            chip = Chip(name, partial(self._show_tab, key), key == self._tab, of="tab")
            self.chips.draw(pen, FRect(box.left + 12 + 204 * place, box.top + 104, 198, HEIGHT + 6), chip)
        pen.rule(box.left + 12, box.top + 142, box.width - 24, EDGE)
        scroll = self.scroll("tab", FRect(box.left + 12, box.top + 148, box.width - 28, box.height - 156))
        with scroll.drawing(pen):
            tabs = Tabs(pen, self.chips, draft, self._shown, scroll.box.move(0, -scroll.offset))
            scroll.height = tabs.draw(self._tab) - scroll.top
        text, colour = (self.fault, BAD) if self.fault else (tr("It breaks no rule."), GOOD)
        pen.paragraph(text, box.left, self.area.bottom - 44, box.width - 130, 13, colour, most_lines=2)

    def _paint_list(self, pen: Pen, box: FRect) -> None:
        section(pen, box, tr("For hire"))
        scroll = self.scroll("list", FRect(box.left + 6, box.top + 36, box.width - 22, box.height - 90))
        draw_heads(pen, scroll.box.right - 4, box.top + 19)
        rows: list[tuple[int | None, dict[str, Any]]] = [
            (None, self.draft.fields),
            *enumerate(self.draft.recruits),
        ]
        with scroll.drawing(pen):
            for place, (index, typed) in enumerate(rows):
                row = FRect(scroll.box.left, scroll.top + place * (_ROW + 2), scroll.box.width, _ROW)
                name = typed["name"] if index is None else named("model", typed["type"])
                lit = self.chips.area(pen, row, Chip(name, partial(self.pick, index), of="list"))
                if index == self.picked or lit:
                    pen.box(row, RAISED, 6, GOLD if index == self.picked else EDGE)
                pen.text(
                    name,
                    row.left + 8,
                    row.top + 4,
                    13,
                    bold=True,
                    most=row.width - (16 if index is None else 204),
                )
                about = [tr("The whole band")] if index is None else [tr(RANKS[typed["rank"]])]
                if index is not None:
                    draw_profile(pen, Profile(**typed["profile"]), row.right - 4, row.top + 5)
                    about += [crown_count(int(typed["cost"]))] if typed["cost"].isdecimal() else []
                pen.text(", ".join(about), row.left + 8, row.top + 24, 11, MUTED, most=row.width - 16)
            scroll.height = len(rows) * (_ROW + 2)

    # Files

    def _switch(self, choice: str) -> None:
        self.app.rebuild()
        if choice != _NO_CHOICE:
            self._keeping_the_work(partial(self._open, choice))

    def _open(self, name: str | Path) -> None:
        """A shipped band is saved as a copy."""
        band = blank_band() if name == _BLANK else load_band(name, self._charts)
        self._take(BandDraft(band, self._charts), catalogue("band").get(str(name)))
        self.app.rebuild()

    def take_file(self, path: Path) -> None:
        self._keeping_the_work(partial(self._open, path))

    def _keeping_the_work(self, then: Callable[[], object]) -> None:
        if not self._is_changed:
            then()
            return
        answers = Command(tr("Discard"), then), Command(tr("Save"), partial(self._save, then), primary=True)
        self.app.open(
            QuestionDialog(self.app, tr("Save the band?"), tr("It has changes that are not saved."), answers)
        )

    def close_down(self) -> None:
        """A band with a fault is kept as it last was without one."""
        self._check()
        if self._is_changed and self._sound:
            name = unsaved_name(self._sound.name, band_path)
            save_band(replace(self._sound, name=name), band_path(name))

    def _save(self, then: Callable[[], object] | None = None, *, overwrite: bool = False) -> None:
        path = band_path((band := self.draft.band()).name)
        if path.exists() and path != self._file and not overwrite:
            answer = Command(tr("Replace"), partial(self._save, then, overwrite=True), primary=True)
            text = tr("There is a band called {name}.", name=path.stem)
            self.app.open(QuestionDialog(self.app, tr("Replace it?"), text, [answer]))
            return
        if path.exists() and (spoilt := spoilt_by(band, path, self._charts)):
            answer = Command(tr("Save anyway"), partial(self._write, band, path, then))
            text = tr(
                "These saved warbands would no longer open: {names}. The first one's fault: {fault}",
                names=few(spoilt),
                fault=next(iter(spoilt.values())),
            )
            self.app.open(QuestionDialog(self.app, tr("Save the band?"), text, [answer]))
        else:
            self._write(band, path, then)

    def _write(self, band: Band, path: Path, then: Callable[[], object] | None) -> None:
        save_band(band, path)
        picked, tab, self._saved = self.picked, self._tab, path.stem
        self._take(self.draft, path)
        self.picked, self._tab = picked, tab
        self.app.rebuild()
        self.app.tell_saved(path)
        if then:
            then()
