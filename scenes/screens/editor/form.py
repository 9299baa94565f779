"""The form for the open page, and for what is selected on the table."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from engine.core.terrain import Piece
from engine.drafts.draft import Place
from engine.drafts.things import FixedPiece
from engine.editing.comparing import can_compare
from engine.editing.forms import Field, fields_of
from engine.editing.labels import Words
from engine.editing.storing import known_plans
from engine.editing.structure import class_of, is_worded, type_of
from engine.text.language import spoken
from scenes.screens.editor.clicks import Clicks
from scenes.screens.editor.entry_parts import draw_adding, draw_entries, draw_tools
from scenes.screens.editor.mat import choose_a_mat
from scenes.screens.editor.session import Session
from scenes.ui.app import App
from scenes.ui.forms.controls import ROW, Controls, Run
from scenes.ui.forms.sentence_view import SentenceView
from scenes.ui.hint import Hint
from scenes.ui.names import scenario_name
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import EDGE, GOLD, MUTED, NIGHT, PANEL, TEXT
from scenes.ui.words import tr

_STEPPER, _REPEAT_AFTER, _REPEATS_A_SECOND, _UNITS_A_STEP = 122, 0.45, 12, 8


@dataclass
class _Hold:
    """A stepper under the held button: on its − or + (`way`), or on its figure, to be dragged from `x`."""

    field: Field
    value: Any
    way: int
    x: float
    seconds: float = 0.0
    dragged: bool = False


class Form:
    def __init__(self, app: App, session: Session, clicks: Clicks, box: FRect) -> None:
        self._app, self._session, self._clicks, self._box = app, session, clicks, box
        self.controls = Controls(box)
        self._view = SentenceView(self.controls, clicks.run, 13)
        self.hold: _Hold | None = None
        self._showing: object = None
        self._figures: list[FRect] = []
        original = session.draft.original
        others = (plan for path, plan in known_plans() if path != session.draft.path and plan != original)
        self._rivals = [original, *(plan for plan in others if isinstance(plan, type(original)))]

    # Input

    def handle(self, event: pygame.Event) -> None:
        pointer = self._app.pointed
        self.controls.handle(event, pointer)
        if not (hold := self.hold):
            return
        if event.type == pygame.MOUSEMOTION and not hold.way:
            steps = int((pointer[0] - hold.x) / _UNITS_A_STEP)
            hold.dragged |= bool(steps)
            self._step(hold, steps)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.hold = None
            self._session.settle()
            if not (hold.way or hold.dragged):
                self._clicks.type(hold.field)

    def update(self, seconds: float) -> None:
        if (hold := self.hold) and hold.way:
            hold.seconds += seconds
            self._step(hold, hold.way * (1 + int(max(0, hold.seconds - _REPEAT_AFTER) * _REPEATS_A_SECOND)))

    def _take(self, field: Field, way: int) -> None:
        self.hold = _Hold(field, self._session.draft[field.place], way, self.controls.pointer[0])
        self._step(self.hold, way)

    def _step(self, hold: _Hold, steps: int) -> None:
        self._session.try_out({hold.field.place: hold.field.stepped(hold.value, steps)})

    def _pick_up(self, piece: Piece) -> None:
        self._session.in_hand = None if self._session.in_hand == piece else piece

    def hint(self) -> Hint | None:
        if self.hold or not any(self.controls.is_under(figure) for figure in self._figures):
            return None
        return Hint(tr("Click to type it, or to compare it in the lab"), (tr("Or drag it sideways."),))

    # Drawing

    def draw(self, pen: Pen) -> None:
        session, scroll, page = self._session, self.controls.scroll, self._session.page
        thing, self._figures = session.selected, []
        piece = thing if isinstance(thing, FixedPiece) else None
        if (showing := (page.key, piece and piece.place)) != self._showing:
            self._showing, scroll.offset = showing, 0
        with self.controls.drawing(pen, self._app.pointed):
            y = self._draw_piece(pen, scroll.top, piece) if piece else self._draw_page(pen, scroll.top)
            scroll.height = y - scroll.top

    def _title(self, pen: Pen, y: float, words: Words) -> float:
        box = self._box
        y = pen.paragraph(words.label, box.left, y, box.width, 17, GOLD, bold=True)
        return pen.paragraph(words.help, box.left, y + 2, box.width, 12, MUTED) + 10

    def _draw_piece(self, pen: Pen, y: float, thing: FixedPiece) -> float:
        session = self._session
        y = self._title(pen, y, Words(spoken(thing.piece), tr("Drag it, its corners or its round grip.")))
        ways: list[tuple[str, Run]] = [
            (tr("‹ All terrain"), partial(session.select, None)),
            (tr("Copy"), partial(self._pick_up, thing.piece)),
            (tr("Remove"), session.remove),
        ]
        y = self.controls.pills(pen, y, [(label, label, run, False) for label, run in ways]) + 12
        return self._draw_fields(pen, y, type_of(Piece), thing.place)

    def _draw_page(self, pen: Pen, y: float) -> float:
        session, page, pills = self._session, self._session.page, self.controls.pills
        y, thing = self._title(pen, y, page.words), session.selected
        if page.key and session.draft.data[page.key] is None:
            return pills(
                pen, y, [(tr("Switch it on"), tr("Switch it on"), partial(session.switch, page), True)]
            )
        if page.entries:
            return self._draw_list(pen, y)
        if page.key == session.layout.pieces_at[0]:
            y = self._draw_terrain(pen, y)
        for add, changes, remove in session.layout.additions(page.key):
            ways: list[tuple[str, Run]] = [(add, partial(session.change, changes))]
            ways += [(remove, session.remove)] * bool(thing)
            y = pills(pen, y, [(label, label, run, False) for label, run in ways]) + 12
        y = self._draw_fields(pen, y, page.type, (page.key,) if page.key else ())
        if thing and (own := thing.form(session.draft)):
            y = self._draw_fields(pen, y, type_of(own[0]), own[1])
        if not page.key:
            y = self._label(pen, y, Words(tr("The mat"), tr("A picture of your own can be the ground.")), 0)
            mat = tr("Picture on the mat…")
            y = pills(pen, y + 4, [(mat, "mat", partial(choose_a_mat, self._app, session), False)]) + 12
            y = self._label(
                pen, y, Words(tr("Compare it with"), tr("The lab plays both on the same dice.")), 0
            )
            rivals = [
                (
                    scenario_name(plan),
                    plan.name,
                    partial(setattr, session, "rival", plan),
                    plan == session.rival,
                )
                for plan in self._rivals
            ]
            y = pills(pen, y + 4, rivals)
        return y

    def _draw_list(self, pen: Pen, y: float) -> float:
        session, controls, page = self._session, self.controls, self._session.page
        has_ready_made = page.key not in session.layout.without_ready_made
        y = (
            draw_entries(
                pen, controls, draw_adding(pen, controls, y, self._clicks, has_ready_made), session, PANEL
            )
            + 6
        )
        if session.in_hand:
            text = tr("Now click on the table to put it down.")
            return pen.paragraph(text, self._box.left, y, self._box.width, 13, GOLD)
        if not (place := session.entry):
            return y
        pen.rule(self._box.left, y, self._box.width, EDGE)
        y = draw_tools(pen, controls, y + 10, session, self._clicks, place)
        if is_worded(page.type):
            return self._view.draw(pen, y, session.lines(place, page.entries))
        y = self._draw_fields(pen, y, type_of(page.entries), place)
        if reading := session.layout.reading(place):  # below, or the choices would move as it grows
            y = pen.paragraph(reading, self._box.left, y + 6, self._box.width, 13, GOLD) + 6
        return y

    def _draw_terrain(self, pen: Pen, y: float) -> float:
        session, pills = self._session, self.controls.pills
        y = self._label(pen, y, Words(tr("Add a piece"), tr("Pick one, and then click on the table.")), 0)
        samples = [
            (spoken(piece), ("add", piece.name), partial(self._pick_up, piece), piece == session.in_hand)
            for piece in session.samples
        ]
        y = pills(pen, y + 4, samples) + 12
        things = {
            thing.place: thing for thing in session.layout.things[::-1] if isinstance(thing, FixedPiece)
        }
        if things:
            y = self._label(
                pen, y, Words(tr("Fixed pieces"), tr("Pick one here or on the table to change it.")), 0
            )
            fixed = [(spoken(t.piece), t.place, partial(session.select, t), False) for t in things.values()]
            y = pills(pen, y + 4, fixed[::-1]) + 12
        return y

    def _draw_fields(self, pen: Pen, y: float, struct: Any, place: Place) -> float:
        for field in fields_of(struct, place, self._session.draft.data, self._session.offers):
            if not self._session.layout.hides(field.place):
                y = self._draw_field(pen, y, field) + (10 if field.words.help else 4)
        return y

    def _label(self, pen: Pen, y: float, words: Words, beside: float) -> float:
        """`beside` is the width that is kept free for a control. Only a part of a value has no help."""
        box, whole = self._box, bool(words.help)
        if whole:
            pen.rule(box.left, y, box.width, EDGE)
            y += 7
        left = box.left + 12 * (not whole)
        below = pen.paragraph(words.label, left, y + 4, box.right - left - beside, 13, bold=whole)
        y = max(below, y + ROW * bool(beside))
        return pen.paragraph(words.help, left, y + 1, box.width, 11.5, MUTED) if whole else y

    def _draw_field(self, pen: Pen, y: float, field: Field) -> float:
        box, controls, place = self._box, self.controls, field.place
        value, top = self._session.draft[place], y + 7 * bool(field.words.help)
        beside = _STEPPER + 6 if field.steps else 44 * (field.control == "switch")
        below = self._label(pen, y, field.words, beside)
        match field.control:
            case "switch":
                controls.switch(
                    pen, box.right, top + ROW / 2, value, place, partial(self._session.set, place, not value)
                )
            case "number" | "dice" | "amount":
                self._draw_stepper(pen, FRect(box.right - _STEPPER, top, _STEPPER, ROW), field, value)
            case "text":
                height = len(pen.lines(value, box.width - 16, 13)) * 13 * LEADING + 12
                area = FRect(box.left, below + 4, box.width, height)
                pen.box(area, controls.spot(area, place, partial(self._clicks.type, field), NIGHT), 5, EDGE)
                pen.paragraph(value, area.left + 8, area.top + 6, box.width - 16, 13)
                return area.bottom
            case "sentence":
                return self._view.draw(pen, below + 4, self._session.lines(place, class_of(field.type)))
            case "one" | "many":
                pills = [
                    (label, (*place, label), partial(self._session.set, place, picked), lit)
                    for label, picked, lit in field.picks(value)
                ]
                lab = tr("Compare in the lab…"), (*place, "lab"), partial(self._clicks.compare, field), False
                return controls.pills(pen, below + 4, pills + [lab] * can_compare(field, value))
        return below

    def _draw_stepper(self, pen: Pen, area: FRect, field: Field, value: object) -> None:
        controls, figure = self.controls, area.inflate(-2 * ROW - 4, 0)
        pen.box(figure, controls.spot(figure, field.place, partial(self._take, field, 0), NIGHT), 5)
        self._figures.append(figure)
        shown = field.shown(value)
        pen.text(shown, figure.centerx, area.top + 4, 13, TEXT, bold=True, align="centre", most=figure.width)
        for sign, way, left in (("–", -1, area.left), ("+", 1, area.right - ROW)):
            button = FRect(left, area.top, ROW, ROW)
            controls.button(pen, button, sign, (*field.place, sign), partial(self._take, field, way))
