"""The mouse on the editor's table: selecting, dragging, placing, zooming and panning."""

from __future__ import annotations

from math import dist

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.core.errors import BadInput
from engine.core.terrain import Piece
from engine.drafts.grips import Grip, snapped
from engine.drafts.places import Marked, put_at, thing_of
from engine.drafts.things import Ground, Thing
from engine.editing.entries import title_of
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.screens.editor.mat import mat_in
from scenes.screens.editor.session import Session
from scenes.screens.editor.table import DraftTable, grips_of
from scenes.table.photos import gallery
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import BAD
from scenes.ui.words import later, tr

_REACH, _DRAG, _ZOOM = 8, 4, 1.2
_GRIPS = {
    "corner": Hint(later("Corner"), (later("Drag it to reshape. A right click removes it."),)),
    "split": Hint(later("New corner"), (later("Drag it to add a corner here."),)),
    "size": Hint(later("Size"), (later("Drag it to resize."),)),
    "turn": Hint(later("Turn", "rotate"), (later("Drag it round to turn."),)),
    "end": Hint(later("End of the wall"), (later("Drag it to lengthen or turn the wall."),)),
    "gate": Hint(later("Gate"), (later("Drag it to widen or narrow the gate."),)),
    "depth": Hint(later("Depth"), (later("Drag it to change the depth of both zones."),)),
}


class Workbench:
    def __init__(self, app: App, session: Session, box: FRect) -> None:
        self._app, self._session, self._viewport = app, session, to_pixels(box, app.scale)
        self.table = DraftTable(session.layout, self._viewport, app.scale)
        self._held: tuple[Thing, Grip] | None = None
        self._pressed_at: tuple[int, int] | None = None
        self.dragging, self._refusal = False, ""

    @property
    def _point(self) -> Point:
        return self.table.camera.to_table(self._app.pointer)

    @property
    def _over(self) -> bool:
        return self._viewport.collidepoint(self._app.pointer)

    def _pointed(self) -> tuple[Thing | None, Grip | None]:
        if not self._over or self._session.in_hand:
            return None, None
        point, selected = self._point, self._session.selected
        units = self.table.camera.scale / self._app.scale
        grips = grips_of(selected, units) if selected else []
        grip = min(grips, key=lambda grip: dist(grip.at, point), default=None)
        if grip and dist(grip.at, point) * units <= _REACH:
            return selected, grip
        if isinstance(selected, Marked) and selected.holds(point, _REACH / 2 / units):  # even under terrain
            return selected, None
        return self._session.layout.at(point, _REACH / 2 / units), None

    def handle(self, event: pygame.Event) -> None:
        camera, session = self.table.camera, self._session
        if event.type == pygame.MOUSEWHEEL and self._over:
            camera.zoom_at(self._app.pointer, _ZOOM**event.precise_y)
        elif event.type == pygame.MOUSEBUTTONDOWN and self._over and event.button <= pygame.BUTTON_RIGHT:
            self._press(event.button)
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self.dragging |= dist(self._pressed_at, event.pos) > _DRAG * self._app.scale
            if self.dragging and self._held:
                self._drag(*self._held)
            elif self.dragging:
                camera.pan(*event.rel)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            held = self._held
            self.let_go()
            if held:
                session.settle()
            elif self._over and event.button == pygame.BUTTON_LEFT:
                session.put_down(self._point)

    def let_go(self) -> None:
        self._held, self._pressed_at, self.dragging, self._refusal = None, None, False, ""

    def _press(self, button: int) -> None:
        session, (thing, grip) = self._session, self._pointed()
        if self._held:
            return
        if button == pygame.BUTTON_RIGHT and thing and grip and grip.kind == "corner":
            session.change(thing.without_corner(grip))
        elif button != pygame.BUTTON_LEFT:
            session.in_hand, self._pressed_at = None, self._app.pointer
        elif not session.in_hand:
            # Zones cover much of the table, so one moves only if it was selected already.
            if thing and (thing is session.selected or not isinstance(thing, Ground)):
                self._held = thing, grip or Grip("body", self._point)
            session.select(thing)
            self._pressed_at = self._app.pointer

    def _drag(self, thing: Thing, grip: Grip) -> None:
        try:
            self._session.try_out(thing.dragged(grip, self._point))
            self._refusal = ""
        except BadInput as fault:
            self._refusal = str(fault)

    def hint(self) -> Hint | None:
        selected = self._session.selected
        if self._refusal:
            return Hint(tr("Not like that"), (self._refusal,), BAD)
        if self.dragging and self._held and selected:
            return Hint(selected.reading(self._held[1], self._point))
        if (held := self._session.in_hand) and self._over:
            name = title_of("places", held["name"]) if isinstance(held, dict) else spoken(held)
            return Hint(name, (tr("Click to put it down. A right click puts it back."),))
        grip = self.table.marks.grip
        return _GRIPS.get(grip.kind) if grip else None

    def draw(self, pen: Pen, stepping: bool) -> None:
        session, layout = self._session, self._session.layout
        if self.table.made_for != (layout.size, layout.mood):
            self.table = DraftTable(layout, self._viewport, self._app.scale)
        marks, held = self.table.marks, session.in_hand if self._over else None
        marks.pointed, marks.grip = (None, None) if self.dragging else self._pointed()
        ghost = replace(held, at=snapped(self._point, layout.size)) if isinstance(held, Piece) else None
        if isinstance(held, dict):
            marks.pointed = thing_of((), put_at(held, self._point, layout.size), layout.size)
        marks.selected, self.table.picture = session.selected, gallery().mat(mat_in(session.draft))
        self.table.show(layout, marks.selected if stepping or (self.dragging and self._held) else None, ghost)
        self.table.render(pen.surface)
