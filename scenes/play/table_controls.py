"""The pointer and the keys over a table: the camera, the ruler and the chalk, and what is passed on."""

from __future__ import annotations

from math import dist, inf
from typing import Any

import pygame

from engine.core.state import Side
from engine.geometry.shapes import Point
from scenes.play.director import Director
from scenes.play.panels.log import LogPanel
from scenes.play.panels.mission import MissionPanel
from scenes.play.panels.overview import Overview
from scenes.play.panels.rail import Item
from scenes.play.stage import Stage
from scenes.play.tools.chalk import Chalk
from scenes.play.tools.ruler import Ruler
from scenes.ui.app import App, Screen

_DRAG = 5
"""How far the pointer goes, in layout units, before a press is a drag."""
REST, _SETTLED = 0.09, 0.15
"""The seconds after which the pointer, and the camera, count as still."""
_RIM, _DWELL, _SCROLL = 14, 0.25, 480
"""With something in hand, a pointer that stays this near the table's edge for this long scrolls it, by so
many layout units a second."""
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
_STIRRING = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.MULTIGESTURE
_ZOOM_KEYS = {"+": 1.4, "=": 1.4, "-": 1 / 1.4}


class TableControls(Screen):
    keyed = True
    log: LogPanel
    mission: MissionPanel
    overview: Overview

    def __init__(self, app: App, stage: Stage[Any]) -> None:
        super().__init__(app)
        self.stage, self.table = stage, stage.table
        self.ruler: Ruler | None = None
        self.chalk = self.table.add(Chalk())
        self.director = Director(self.table)
        self._pressed_at: tuple[int, int] | None = None
        self._dragged = self._panning = self._steering = False
        self._still, self._camera_still = 0.0, _SETTLED
        self._pose = self.table.camera.pose
        self._is_parked = False
        """The table has changed under the pointer, which points at nothing until the player stirs it."""
        self._at_the_rim = 0.0

    # What the screens fill in

    def open_menu(self) -> None: ...

    def open_rules(self) -> None: ...

    def marked(self) -> tuple[set[Item], set[Item]]:
        """What can act, and what is in hand."""
        return set(), set()

    def pointer_moved(self) -> None: ...

    def pointer_rested(self) -> None: ...

    def flight_halted(self) -> None: ...

    def press(self, item: Item | None) -> bool:
        """A press on the table, or on an item of the roster. If it is not taken, a drag moves the camera."""
        return False

    def release(self, dragged: bool) -> None: ...

    def turn(self, notches: float) -> bool:
        return False

    def cancel(self) -> bool:
        return False

    @property
    def keeps_secrets(self) -> bool:
        """Whether enemies share the screen, so that a click on a face-down card shows it."""
        return False

    def show_hand(self, side: Side) -> None: ...

    def click_on_the_log(self, at: tuple[float, float]) -> None: ...

    def under_a_panel(self, at: tuple[float, float]) -> bool:
        """Whether one lies over the table there."""
        return self.overview.covers(at)

    # The camera

    def toggle_ruler(self) -> None:
        if self.ruler:
            self.ruler.remove()
        self.ruler = None if self.ruler else self.table.add(Ruler(self.table))
        self.pointer_moved()

    @property
    def settling(self) -> bool:
        return self.director.flying or self._still < 1 or self.table.camera_moves or self._at_the_rim > 0

    def let_settle(self, seconds: float) -> None:
        if self.director.flying:
            self.park_the_pointer()
        self._scroll(seconds)
        self.director.update(inf if self.app.settings.reduced_motion else seconds)
        if self._still < REST <= self._still + seconds:
            self.pointer_rested()
        self._still += seconds
        self._camera_still += seconds
        self.table.camera_moves = self._camera_still < _SETTLED
        self._follow_camera()

    def _scroll(self, seconds: float) -> None:
        """So that what is in hand can reach a place out of view. The director keeps the camera."""
        camera, (x, y), point = self.table.camera, self.app.pointer, self.on_table
        inner = camera.viewport.inflate(*[-2 * _RIM * self.app.scale] * 2)
        way = (x < inner.left) - (x >= inner.right), (y < inner.top) - (y >= inner.bottom)
        if self.is_dragging and self._pressed_at and camera.viewport.collidepoint(self._pressed_at):
            is_reaching = True
        else:
            is_reaching = bool(point and self.marked()[1])
        if not (any(way) and is_reaching) or (point and self.table.model_at(point)):
            self._at_the_rim = 0.0
            return
        self._at_the_rim += seconds
        if self._at_the_rim > _DWELL:
            before, step = camera.pose, _SCROLL * self.app.scale * seconds
            camera.pan(way[0] * step, way[1] * step)
            self._at_the_rim *= camera.pose != before

    # The pointer

    @property
    def is_dragging(self) -> bool:
        """Whether a tool, the ruler or the chalk has the pointer."""
        return bool(self._pressed_at and self._dragged and not (self._panning or self._steering))

    def park_the_pointer(self) -> None:
        if not (self._is_parked or self._pressed_at):
            self._is_parked = True
            self.pointer_moved()

    @property
    def on_table(self) -> Point | None:
        """The pointer in inches, if it is over the table."""
        camera = self.table.camera
        is_on = camera.viewport.collidepoint(self.app.pointer) and not self.under_a_panel(self.app.pointed)
        return camera.to_table(self.app.pointer) if is_on and not self._is_parked else None

    def handle(self, event: pygame.Event) -> None:
        if event.type in _STIRRING:
            self._is_parked = False
        if event.type == pygame.MOUSEMOTION:
            self._motion(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._button_down(event)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT and self._pressed_at:
            self._button_up(event)
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(event)
        elif event.type == pygame.MULTIGESTURE and self.on_table:
            self._zoom(1 + 4 * event.pinched)
        elif event.type == pygame.KEYDOWN:
            self._key(event)

    def _motion(self, event: pygame.Event) -> None:
        if self._steering:
            self._steer()
        elif self._pressed_at:
            self._dragged |= dist(self._pressed_at, event.pos) > _DRAG * self.app.scale
            if self._panning and self._dragged:
                self.table.camera.pan(*event.rel)
                self._camera_moved()
        self._moved()

    def _moved(self) -> None:
        self._still = 0.0
        if self.ruler and (point := self.on_table):
            self.ruler.follow(point)
        if point := self.on_table:
            self.chalk.follow(point)
        self.pointer_moved()

    def _camera_moved(self) -> None:
        """By the player's hand, so the director leaves it to them from now on."""
        self.director.give_way()
        self._follow_camera()

    def _follow_camera(self) -> None:
        if self._pose != self.table.camera.pose:
            self._pose, self._camera_still, self.table.camera_moves = self.table.camera.pose, 0.0, True
            self._moved()

    def _steer(self) -> None:
        camera = self.table.camera
        camera.look(self.overview.point_at(self.app.pointed), camera.zoom)
        self._camera_moved()

    def _button_down(self, event: pygame.Event) -> None:
        point, item = self.on_table, self.stage.item_at(self.app.in_units(event.pos))
        if self.overview.covers(self.app.pointed):
            self._steering, self._pressed_at = True, event.pos
            self._steer()
            return
        if point is None and item is None:
            self._click_beside_the_table(self.app.in_units(event.pos))
            return
        if point and self.director.flying:
            self.director.halt()  # nothing moves under a press
            self.flight_halted()
        self._moved()
        self._pressed_at, self._dragged = event.pos, False
        if event.button != pygame.BUTTON_LEFT or pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._panning = True
        elif self.chalk.figure and point:
            self._panning = False
            self.chalk.press(point)
        elif self.ruler:
            self._panning = False
            if point:
                self.ruler.press(point)
        else:
            self._panning = not self.press(item)

    def _click_beside_the_table(self, at: tuple[float, float]) -> None:
        if (side := self.stage.face_down_at(at)) and self.keeps_secrets:
            self.show_hand(side)
        elif details := self.stage.details_at(self.app, at):
            self.app.open(details)
        elif self.log.rect.collidepoint(at):
            self.click_on_the_log(at)
        elif self.mission.rect.collidepoint(at):
            self.open_rules()

    def _button_up(self, event: pygame.Event) -> None:
        self._pressed_at = None
        if self._steering:
            self._steering = False
        elif self.chalk.drawing:
            self.chalk.release()
        elif event.button == pygame.BUTTON_RIGHT and not self._dragged:
            self._back()
        elif self.ruler and not self._panning:
            self.ruler.release(self._dragged)
        elif not self._panning:
            self.release(self._dragged)

    def _back(self) -> bool:
        if self.chalk.figure:
            self.chalk.choose(None)
            return True
        if self.ruler:
            self.toggle_ruler()
            return True
        return self.cancel()

    def _wheel(self, event: pygame.Event) -> None:
        at, across, up = self.app.pointed, event.precise_x, event.precise_y
        if self.log.rect.collidepoint(at):
            self.log.scroll(up)
        elif self.stage.roster.rect.collidepoint(at):
            self.stage.roster.scroll(up)
        elif not self.on_table or (
            pygame.key.get_mods() & pygame.KMOD_SHIFT and self.turn(event.y or event.x)
        ):
            return
        elif abs(across) > abs(up):
            self.table.camera.pan(-30 * across, 0)
            self._camera_moved()
        else:
            self._zoom(1.18 ** max(-5, min(up, 5)))

    def _zoom(self, factor: float) -> None:
        camera = self.table.camera
        camera.zoom_at(self.app.pointer if self.on_table else camera.viewport.center, factor)
        self._camera_moved()

    def _key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE and not self._back():
            self.open_menu()
        elif event.key in _ARROWS:
            self.table.camera.pan(*(way * 120 * self.app.scale for way in _ARROWS[event.key]))
            self._camera_moved()
        elif event.unicode in _ZOOM_KEYS:
            self._zoom(_ZOOM_KEYS[event.unicode])
        elif event.unicode == "?":
            self.app.open(self.stage.help(self.app))
