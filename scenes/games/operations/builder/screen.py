"""The army builder: what is on offer, the army with its points, and the page of whatever is open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.files.folders import user_folder
from engine.files.pictures import is_picture
from engine.games.operations.armies import Army
from engine.games.operations.building.stock import Stock, read_stock
from engine.games.operations.building.units import add_unit, remarks
from engine.games.operations.files.army_writing import keep_unsaved
from engine.games.operations.rosters.reading import SUFFIXES
from engine.text.language import figure
from scenes.games.operations.builder.photos import photograph
from scenes.games.operations.builder.profile_pages import draw_army, draw_type, draw_weapon
from scenes.games.operations.builder.sheet import Sheet
from scenes.games.operations.builder.unit_page import draw_unit
from scenes.games.operations.builder.work import Work
from scenes.games.operations.save_army import SaveArmyDialog
from scenes.games.operations.team_cards import point_count, unit_count
from scenes.ui.app import App
from scenes.ui.dialog import QuestionDialog
from scenes.ui.forms.controls import Controls, Run
from scenes.ui.names import model_count
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, GOLD, MUTED, PANEL, RAISED, Colour
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_LINE = 30


class ArmyBuilder(Page):
    """`done` gets the army and whether its teams are next, or None if the player has given up. `saved` hears
    of each file. Armies `at_hand` are on offer besides those in files."""

    title = later("Army builder")

    def __init__(
        self,
        app: App,
        army: Army,
        at_hand: Sequence[Army],
        done: Callable[[Army | None, bool], object],
        saved: Callable[[str, Path], object],
    ) -> None:
        super().__init__(app)
        self.work, self._done, self._saved = Work(army, at_hand), done, saved
        self.offers, self.units, self.page = Controls(FRect()), Controls(FRect()), Controls(FRect())
        self._showing: object = None
        self._listed = len(army.units)

    # The work

    def _pick_stock(self, stock: Stock | None) -> None:
        if stock:
            self.work.stock, self.offers.scroll.offset = stock, 0
        else:
            self.app.rebuild()
            title = tr("Open an army or a roster")
            self.app.browse(title, user_folder("armies"), (".toml", *SUFFIXES), self.take_file)

    def take_file(self, path: Path) -> None:
        if is_picture(path):
            photograph(self.app, self.work, path)
            return
        stock = read_stock(path, self.work.army.edition)
        self.work.stocks[:0] = [stock] * (stock not in self.work.stocks)
        self._pick_stock(stock)
        self.app.rebuild()

    def _add(self, name: str) -> None:
        self.work.take_with_a_new_unit(add_unit(self.work.army, self.work.stock, name))

    def _save(self, then: Run | None = None) -> None:
        def saved(army: Army, path: Path) -> None:
            self.work.take(army)
            self.work.saved = army
            self._saved(army.name, path)
            if then:
                then()

        army, before = self.work.army, self.work.saved
        is_named = army.name != before.name or not before.units
        self.app.open(SaveArmyDialog(self.app, army, False, saved, is_named))

    def _leave(self, keeps: bool, to_teams: bool = False) -> None:
        def go() -> None:
            self._done(self.work.army if keeps else None, to_teams)

        if not self.work.unsaved:
            return go()
        text = (
            tr("Unless it is saved, it lasts only for this game.")
            if keeps
            else tr("The changes will be lost.")
        )
        answers = [
            Command(tr("Go on unsaved") if keeps else tr("Discard"), go),
            Command(tr("Save…"), partial(self._save, go), primary=True),
        ]
        return self.app.open(QuestionDialog(self.app, tr("Save the army?"), text, answers))

    def close_down(self) -> None:
        if self.work.unsaved:
            with suppress(BadInput):  # there is no window left to say so in
                keep_unsaved(self.work.army)

    # Input

    def lay_out(self) -> None:
        offers, units, page = self._columns = self.columns(310, 280, 626)
        self.offers.scroll.box = FRect(
            offers.left + 12, offers.top + 72, offers.width - 28, offers.height - 82
        )
        self.units.scroll.box = FRect(units.left + 12, units.top + 36, units.width - 28, units.height - 46)
        self.page.scroll.box = FRect(page.left + 14, page.top + 10, page.width - 32, page.height - 20)
        choices: list[tuple[str, Stock | None]] = [(stock.title, stock) for stock in self.work.stocks]
        choices.append((tr("From a file…"), None))
        field = FRect(offers.left + 12, offers.top + 36, offers.width - 24, 28)
        self.app.widgets.drop_down(field, choices, self.work.stock, self._pick_stock)
        self.update(0)

    def update(self, seconds: float) -> None:
        work, has_units = self.work, bool(self.work.army.units)
        self.footer(
            [
                Command(tr("Cancel"), partial(self._leave, False)),
                Command(tr("Undo"), work.undo, "ctrl+z", enabled=bool(work.past)),
                Command(tr("Redo"), work.redo, "ctrl+y", enabled=bool(work.future)),
                Command(tr("Save…"), self._save, "ctrl+s", enabled=has_units),
            ],
            [
                Command(tr("Use this army"), partial(self._leave, True), enabled=has_units),
                Command(
                    tr("Build teams…"), partial(self._leave, True, True), primary=True, enabled=has_units
                ),
            ],
        )

    def handle(self, event: pygame.Event) -> None:
        lists = () if event.type == pygame.KEYDOWN else (self.offers, self.units)
        for controls in () if self.app.widgets.browsing else (*lists, self.page):
            controls.handle(event, self.app.pointed)

    # Drawing

    def paint(self, pen: Pen) -> None:
        (offers, units, page), army, area = self._columns, self.work.army, self.area
        total = point_count(army.total)
        width = pen.figure(total, area.right, area.top, 26)
        size = f"{unit_count(len(army.units))} · {model_count(sum(unit.size for unit in army.units))}"
        pen.text(size, area.right - max(190, width + 16), area.top + 12, 13, MUTED, align="right")
        pen.paragraph(" ".join(remarks(army)), area.left + 470, area.bottom - 50, 400, 12, GOLD, most_lines=3)
        section(pen, offers, tr("Click to add a unit"))
        section(pen, units, tr("Units"))
        pen.box(page, PANEL, 8)
        pointer = self.app.pointed if self.app.screen is self and self.app.screen_has_pointer else (-1, -1)
        for controls, draw in (
            (self.offers, self._draw_offers),
            (self.units, self._draw_units),
            (self.page, self._draw_page),
        ):
            with controls.drawing(pen, pointer):
                controls.scroll.height = draw(pen) - controls.scroll.top

    @staticmethod
    def _line(
        pen: Pen, controls: Controls, y: float, name: object, texts: Sequence[str], run: Run, face: Colour
    ) -> float:
        """`texts` are a name, a number of models and a cost."""
        box = controls.scroll.box
        line = FRect(box.left, y, box.width, _LINE - 3)
        if line.colliderect(box):
            pen.box(line, controls.spot(line, name, run, face), 5, GOLD if face == EDGE else None)
            pen.text(texts[0], line.left + 8, y + 4, 13, most=line.width - 56 - 34 * bool(texts[1]))
            pen.text(texts[1], line.right - 48, y + 5, 12, MUTED, align="right")
            pen.text(texts[2], line.right - 8, y + 4, 13, GOLD, align="right")
        return y + _LINE

    def _draw_offers(self, pen: Pen) -> float:
        source, y = self.work.stock.army, self.offers.scroll.top
        for unit in source.units:
            texts = unit.name, f"× {unit.size}" * (unit.size > 1), figure(source.cost(unit))
            y = self._line(pen, self.offers, y, unit.name, texts, partial(self._add, unit.name), RAISED)
        return y

    def _draw_units(self, pen: Pen) -> float:
        work, scroll = self.work, self.units.scroll
        army = work.army
        if len(army.units) > self._listed:  # a new one is last, and should be seen
            scroll.offset = max(0, _LINE * (len(army.units) + 1) + 8 - scroll.box.height)
        self._listed, whole = len(army.units), (army.name, "", figure(army.total))
        face = EDGE if work.unit is None else RAISED
        y = self._line(pen, self.units, scroll.top, None, whole, partial(work.open, None), face) + 8
        for index, unit in enumerate(army.units):
            name = f"{tr('Warlord')} · {unit.name}" if unit.warlord else unit.name
            texts = name, f"× {unit.size}" * (unit.size > 1), figure(army.cost(unit))
            face = EDGE if index == work.unit else PANEL
            y = self._line(pen, self.units, y, index, texts, partial(work.open, index), face)
        return y

    def _draw_page(self, pen: Pen) -> float:
        work = self.work
        if (showing := (work.unit, work.row, work.weapon)) != self._showing:
            self._showing, self.page.scroll.offset = showing, 0
        sheet = Sheet(self.app, work, self.page, pen)
        if work.unit is None:
            draw_army(sheet)
        elif work.row is None:
            draw_unit(sheet, work.unit)
        elif work.weapon is None:
            draw_type(sheet, work.row)
        else:
            draw_weapon(sheet, work.row, work.weapon)
        return sheet.y
