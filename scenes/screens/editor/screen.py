"""The editor: pages on the left, the table and its problems in the middle, and a form on the right.

A page of long sentences takes the place of the table and the form.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from engine.core.errors import BadInput
from engine.drafts.draft import Draft
from engine.editing.comparing import comparison
from engine.editing.forms import Field
from engine.editing.storing import blank_plans, save_draft
from engine.files.pictures import is_picture
from engine.files.seating import fresh_seed
from engine.games.registry import AnySetup
from scenes.play.dialogs.rules import RulesDialog
from scenes.play.picturing import tell_of_missing
from scenes.screens.editor.clicks import Clicks
from scenes.screens.editor.form import Form
from scenes.screens.editor.mat import choose_a_mat, cloth_of
from scenes.screens.editor.rail import draw_rail
from scenes.screens.editor.rule_panel import RulePanel
from scenes.screens.editor.session import Session
from scenes.screens.editor.workbench import Workbench
from scenes.screens.lab.trial import Trial, against_original
from scenes.ui.app import App, Screen
from scenes.ui.forms.controls import Controls
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, GOOD, MUTED, NIGHT, PANEL, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_BAR, _RAIL, _FORM, _PROBLEMS, _BUTTONS = 52, 236, 344, 68, 700
_CHECK_EVERY = 0.3
"""Seconds between looks for problems during a drag."""
_LINES_IN_SIGHT = 3


class EditorScreen(Screen):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.session = Session(draft)
        self._clicks = Clicks(app, self.session, self._compare_value)
        self._began_blank, self._unchecked = draft.original in blank_plans(), 0.0
        self._laid_out: object = None
        tell_of_missing(app, partial(cloth_of, self.session))

    # What the buttons do

    def _saved(self) -> AnySetup:
        return self.session.checker.setup(save_draft(self.session.draft), fresh_seed())

    def _save(self) -> None:
        self._saved()
        self.app.tell_saved(self.session.draft.path)

    def _trial(self, edited: AnySetup) -> Trial:
        return against_original(self, self.session.checker.setup(self.session.rival), edited)

    def _play(self) -> None:
        setup = self._saved()
        try:
            trial = self._trial(setup)
        except BadInput:  # the original is what was mended, so the lab has only the new one
            trial = against_original(self, setup, setup)
        self.app.go.start(setup, set_up_for_me=False, page=trial, back=trial.way_back())

    def _compare(self) -> None:
        self.app.go.lab(self._trial(self._saved()))

    def _compare_value(self, field: Field) -> None:
        if not self.session.playable:
            raise BadInput(tr("the lab can play the scenario once its problems are mended"))
        self.app.go.lab(Trial(self, *comparison(self.session.draft, field, self.session.checker)))

    def _read(self) -> None:
        self.app.open(RulesDialog(self.app, self.session.checker.setup(self.session.draft.plan())))

    def take_file(self, path: Path) -> None:
        if is_picture(path) and not self.busy:
            choose_a_mat(self.app, self.session, path)

    def reword(self) -> None:
        self.session.reword()

    def close_down(self) -> None:
        if self.busy:
            self.session.settle()

    # Layout

    @property
    def busy(self) -> bool:
        return bool(self.form.hold) or self.bench.dragging

    def build(self) -> None:
        app, (width, height) = self.app, self.app.bounds.size
        if (laid_out := (width, height, app.scale)) != self._laid_out:  # a dialog leaves the zoom as it was
            self._laid_out = laid_out
            self._middle = middle = FRect(_RAIL, _BAR, width - _RAIL - _FORM, height - _BAR - _PROBLEMS)
            self.rail = Controls(FRect(8, _BAR + 4, _RAIL - 24, height - _BAR - 8))
            self.bench = Workbench(app, self.session, middle)
            self.form = Form(
                app,
                self.session,
                self._clicks,
                FRect(middle.right + 14, _BAR + 10, _FORM - 32, height - _BAR - 20),
            )
            self.panel = RulePanel(app, self.session, self._clicks, middle.move_to(width=width - _RAIL))
            self.problems = Controls(
                FRect(middle.left + 10, middle.bottom + 5, middle.width - 28, _PROBLEMS - 10)
            )
        app.widgets.button(FRect(10, 9, 90, 34), Command(tr("Back"), app.go.editor))
        self.update(0)

    def update(self, seconds: float) -> None:
        session, draft, ready = self.session, self.session.draft, self.session.playable
        self.form.update(seconds)
        self._unchecked += seconds
        if self._unchecked > _CHECK_EVERY:
            self._unchecked = 0
            session.check()
        commands = (
            Command(tr("Undo"), session.undo, "ctrl+z", enabled=draft.can_undo),
            Command(tr("Redo"), session.redo, "ctrl+y", enabled=draft.can_redo),
            Command(
                tr("Rulebook"),
                self._read,
                "f2",
                enabled=ready,
                tip=tr("Read or print the rules as you have set them."),
            ),
            Command(tr("Save"), self._save, "ctrl+s", enabled=ready),
            Command(
                tr("Compare in the lab"),
                self._compare,
                enabled=ready,
                tip=tr("Save it, and let bots play both."),
            ),
            Command(
                tr("Play it"),
                self._play,
                primary=True,
                enabled=ready,
                tip=tr("Save it, and play against the bot."),
            ),
        )
        self.app.widgets.row("main", FRect(self.app.bounds.right - _BUTTONS - 10, 9, _BUTTONS, 34), commands)

    # Input

    def intercept(self, event: pygame.Event) -> bool:
        """No key acts in the middle of a drag, except Escape, which gives it up."""
        busy = self.busy
        if event.key == pygame.K_ESCAPE:
            self.session.try_out({})
            self.session.in_hand = self.form.hold = None
            self.bench.let_go()
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and not busy:
            self.session.remove()
        return busy

    def handle(self, event: pygame.Event) -> None:
        pointer = self.app.pointed
        if self.session.page.is_wide:
            self.panel.handle(event)
        else:
            self.form.handle(event)
            self.bench.handle(event)
        if event.type != pygame.KEYDOWN:
            self.rail.handle(event, pointer)
            self.problems.handle(event, pointer)

    # Drawing

    def hint(self) -> Hint | None:
        return None if self.session.page.is_wide else self.bench.hint() or self.form.hint()

    def draw(self, pen: Pen) -> None:
        draft, pointer = self.session.draft, self.app.pointed
        pen.surface.fill(PANEL)
        if is_wide := self.session.page.is_wide:
            self.panel.draw(pen)
        else:
            self.bench.draw(pen, bool(self.form.hold))
            self.form.draw(pen)
        pen.rule(0, _BAR - 1, pen.width, EDGE)
        room = pen.width - _BUTTONS - 134
        pen.heading(draft.data["name"], 114, 6, 17, most=room)
        if draft.unsaved:
            status = tr("Not saved yet. Your work is kept if you leave.")
        elif draft.path:
            status = tr("Saved as {file}", file=draft.path.name)
        elif self._began_blank:
            status = tr("An empty table, to fill from the pages on the left.")
        else:
            status = tr("A copy. The original stays as it is.")
        pen.text(status, 114, 30, 11.5, MUTED, most=room)
        with self.rail.drawing(pen, pointer):
            draw_rail(pen, self.rail, self.session)
        strip = FRect(self._middle.bottomleft, (self._middle.width + _FORM * is_wide, _PROBLEMS))
        pen.box(strip, NIGHT)
        pen.rule(strip.left, strip.top, strip.width, EDGE)
        self.problems.scroll.box.width = strip.width - 28
        with self.problems.drawing(pen, pointer):
            self._draw_problems(pen)

    def _draw_problems(self, pen: Pen) -> None:
        scroll, session = self.problems.scroll, self.session
        left, width, y = scroll.box.left, scroll.box.width, scroll.top + 2
        lines = [(text, page, entry, BAD if stops else GOLD) for text, page, stops, entry in session.problems]
        lines += [(tr("It is ready to play."), "", None, GOOD)] * session.playable
        if len(lines) > _LINES_IN_SIGHT:
            more = tr("Things to look at: {count}. Scroll here for the rest.", count=len(session.problems))
            lines.insert(0, (more, "", None, MUTED))
        for text, page, entry, colour in lines:
            pen.dot(left + 6, y + 9, 4, colour)
            below = pen.paragraph(text, left + 18, y, width - 18, 13, TEXT if colour == GOOD else colour)
            if page:
                self.problems.spot(
                    FRect(left, y, width, below - y), text, partial(session.open, page, entry), colour
                )
            y = below + 1
        scroll.height = y - scroll.top
