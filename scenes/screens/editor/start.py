"""Choosing what to edit: unsaved work, the user's own scenarios, those to start from, and a blank one."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from engine.core.setup import Plan
from engine.drafts.draft import Draft, plain
from engine.editing.problems import Checker
from engine.editing.storing import (
    blank_draft,
    blank_plans,
    discard,
    is_own,
    kept_drafts,
    known_plans,
    open_draft,
)
from engine.files.folders import user_folder
from engine.text.language import named
from scenes.screens.editor.screen import EditorScreen
from scenes.screens.editor.table import DraftTable
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.page import Page
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import GOLD, GOOD, MUTED, PANEL, Colour
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ACROSS, _PAGE, _CARD, _MAP = 3, 9, (405, 180), 156


class _Card(NamedTuple):
    draft: Draft
    status: str
    colour: Colour
    commands: list[Command]


class StartScreen(Page):
    title = later("Scenario editor")

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._checker = Checker()
        drafts = kept_drafts()
        self._cards = [self._unsaved(draft) for draft in drafts]
        shipped = []
        for path, plan in known_plans():
            shown, copy = Draft(plan, plain(plan)), partial(self._open, path, copy=True)
            if not is_own(path):
                shipped.append(
                    _Card(
                        shown, later("Comes with Inchwise"), MUTED, [Command(later("Start from this"), copy)]
                    )
                )
            elif all(draft.path != path.resolve() for draft in drafts):
                commands = [Command(later("Edit"), partial(self._open, path)), Command(later("Copy"), copy)]
                self._cards.append(_Card(shown, later("Your own"), GOOD, commands))
        self._cards += shipped

    def _unsaved(self, draft: Draft) -> _Card:
        app = self.app
        commands = [
            Command(later("Continue"), lambda: app.show(EditorScreen(app, draft)), primary=True),
            Command(later("Discard…"), lambda: app.open(DiscardDialog(app, draft))),
        ]
        return _Card(draft, later("Unsaved work"), GOLD, commands)

    def _open(self, path: Path, copy: bool = False) -> None:
        self.app.show(EditorScreen(self.app, open_draft(path, copy=copy)))

    def _begin(self, blank: Plan) -> None:
        self.app.show(EditorScreen(self.app, blank_draft(blank)))

    def take_file(self, path: Path) -> None:
        self._open(path)

    def _browse(self) -> None:
        self.app.browse(tr("Open a scenario"), user_folder("scenarios"), (".toml",), self._open)

    def lay_out(self) -> None:
        area = self.area
        self.shown: list[tuple[FRect, _Card, Surface]] = []
        for index, card in enumerate(self._cards[self.first :][:_PAGE]):
            down, across = divmod(index, _ACROSS)
            box = FRect((area.left + across * (_CARD[0] + 12), area.top + 46 + down * (_CARD[1] + 10)), _CARD)
            picture = Surface(to_pixels(FRect(0, 0, _MAP, _MAP), self.app.scale).size, depth=32)
            layout = self._checker.layout(card.draft)
            table = DraftTable(layout, Rect((0, 0), picture.size), self.app.scale)
            table.show(layout)
            table.render(picture)
            self.shown.append((box, card, picture))
            row = FRect(box.left + _MAP + 24, box.bottom - 44, box.width - _MAP - 36, 32)
            self.app.widgets.row(f"card {index}", row, card.commands)
        ways = [
            Command(tr("Title screen"), self.app.go.title),
            Command(tr("From a file…"), self._browse),
            *self.more(tr("More scenarios ›"), len(self._cards), _PAGE),
        ]
        for index, way in enumerate(ways):
            self.app.widgets.button(FRect(area.left + 170 * index, area.bottom - 52, 160, 42), way)
        blanks = [Command(plan.name, partial(self._begin, plan), primary=True) for plan in blank_plans()]
        self.app.widgets.row("blanks", FRect(area.right - 520, area.bottom - 52, 520, 42), blanks, 10)

    def paint(self, pen: Pen) -> None:
        for box, (draft, status, colour, _), picture in self.shown:
            pen.box(box, PANEL, 8)
            pen.picture(picture, box.left + 12 + _MAP / 2, box.centery)
            left, width = box.left + _MAP + 24, box.width - _MAP - 36
            pen.text(status, left, box.top + 9, 11, colour, most=width)
            y = pen.paragraph(
                named("scenario", draft.data["name"]), left, box.top + 24, width, 14, bold=True, most_lines=2
            )
            lines = int((box.bottom - 48 - y) / 15)
            pen.paragraph(
                named("scenario", draft.data["summary"]), left, y + 2, width, 11, MUTED, most_lines=lines
            )


class DiscardDialog(Dialog):
    title = later("Discard this work?")
    size, most_lines = (520, 210), 4

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self._draft = draft
        self.text = later("The unsaved changes to “{name}” will be gone for good.", name=draft.data["name"])

    def lay_out(self) -> None:
        self.footer(
            Command(tr("Discard it"), self._discard), Command(tr("Keep it"), self.app.close, primary=True)
        )

    def _discard(self) -> None:
        discard(self._draft)
        self.app.go.editor()
