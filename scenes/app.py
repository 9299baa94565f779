"""The window and its loop."""

from __future__ import annotations

import os
from pathlib import Path

import pygame
from pygame import FRect, Rect, Surface

from engine.core.errors import BadInput
from scenes.panels.hint import Hint, Room, draw_hint
from scenes.pen import Pen
from scenes.settings import Settings, load_settings, save_settings
from scenes.style import BAD
from scenes.widgets import Widgets

LAYOUT = 1280, 720
SMALLEST = 960, 540
_FRAMES_A_SECOND = 60
_WAKEFUL = 0.6
"""Seconds that the loop keeps drawing after an event, for widgets to settle."""
_NOTICE_SECONDS = 6.0


class Screen:
    """One screen, or a dialog over the screen below it."""

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def busy(self) -> bool:
        """Whether it changes with no input."""
        return False

    def build(self) -> None:
        """Lay out for the window's size, and make the widgets."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took."""

    def intercept(self, event: pygame.Event) -> bool:
        """Take a key before the buttons' shortcuts do."""
        return False

    def take_file(self, path: Path) -> None:
        """A file was dropped on the window."""

    def close_down(self) -> None:
        """The window is closing."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self, pen: Pen) -> None:
        """Draw under the widgets."""

    def hint(self) -> Hint | None:
        """What to say at the pointer."""
        return None

    def room_for_hint(self) -> Room:
        return Room(self.app.bounds)


class App:
    def __init__(self, size: tuple[int, int]) -> None:
        if pygame.display.get_driver() == "x11":  # else SDL shows frames through OpenGL, slow without a GPU
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.surface: Surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        self.stack: list[Screen] = []
        self.running = True
        self.pointer = (-1, -1)
        self.notice: Hint | None = None
        self._notice_left = self._awake = 0.0
        self._spoilt: list[Rect] | None = None
        self._changed: list[Rect] = []
        self._presented = True
        try:
            self.settings = load_settings()
        except BadInput as fault:
            self.settings = Settings()
            self.complain(fault)
        self._measure()

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def bounds(self) -> FRect:
        """The window in layout units."""
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    @property
    def screen_has_pointer(self) -> bool:
        """Whether no widget lies under it."""
        return not self.widgets.manager.get_hovering_any_element()

    def in_units(self, pixel: tuple[int, int]) -> tuple[float, float]:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def _measure(self) -> None:
        fits = min(self.surface.width / LAYOUT[0], self.surface.height / LAYOUT[1])
        self.scale = max(fits * self.settings.scale, min(fits, 0.85))
        self.widgets = Widgets(self.surface.size, self.scale)

    def rebuild(self) -> None:
        for screen in self.stack:  # those below show through, but only the top one keeps its widgets
            self.widgets.clear()
            screen.build()
        self._awake, self._spoilt = _WAKEFUL, None

    def show(self, screen: Screen) -> None:
        self.stack = [screen]
        self.rebuild()

    def open(self, dialog: Screen) -> None:
        self.stack.append(dialog)
        self.widgets.clear()
        dialog.build()

    def close(self) -> None:
        self.stack.pop()
        self.rebuild()

    def quit(self) -> None:
        self.running = False

    def tell(self, notice: Hint | None) -> None:
        self.notice, self._notice_left = notice, _NOTICE_SECONDS + len(str(notice)) / 60

    def complain(self, fault: BadInput) -> None:
        self.tell(Hint("That did not work", (str(fault),), BAD))

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._measure()
        self.rebuild()
        save_settings(settings)

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            waited = []
            if not (self._awake > 0 or self.screen.busy or self.notice or self.widgets.typing):
                waited = [pygame.event.wait()]
                clock.tick()
            self.frame(min(clock.tick(_FRAMES_A_SECOND) / 1000, 0.1), waited)
            self.present()
        self.stack[0].close_down()

    def present(self) -> None:
        """Put on the display what the last frame changed, or else all of it."""
        if self._changed:
            pygame.display.update(self._changed)
        else:
            pygame.display.flip()
        self._presented = True

    def frame(self, seconds: float, waited: list[pygame.Event] | None = None) -> None:
        self._awake -= seconds
        for event in (*(waited or ()), *pygame.event.get()):
            self._awake = _WAKEFUL
            try:
                self._handle(event)
            except BadInput as fault:
                self.complain(fault)
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = None
        if self.screen.busy:
            self._awake = _WAKEFUL
        self.screen.update(seconds)
        self.widgets.manager.update(seconds)
        self._draw()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.notice = None
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type == pygame.WINDOWLEAVE and not any(pygame.mouse.get_pressed()):
            self.pointer = (-1, -1)
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._resize()
        elif event.type == pygame.WINDOWEXPOSED:
            self._spoilt = None
        elif event.type == pygame.DROPFILE:
            self.screen.take_file(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            pygame.display.toggle_fullscreen()
        elif event.type == pygame.KEYDOWN and not self.widgets.typing:
            if self.screen.intercept(event):
                return
            if command := self.widgets.command_for(event):
                command.run()
            else:
                self.screen.handle(event)
        elif not self.widgets.handle(event) or event.type == pygame.KEYDOWN:
            self.screen.handle(event)

    def _resize(self) -> None:
        width, height = pygame.display.get_window_size()
        if width < SMALLEST[0] or height < SMALLEST[1]:
            pygame.display.set_mode((max(width, SMALLEST[0]), max(height, SMALLEST[1])), pygame.RESIZABLE)
        self.surface = pygame.display.get_surface() or self.surface
        self._measure()
        self.rebuild()

    def _draw(self) -> None:
        pen, pointer = Pen(self.surface, self.scale, self._spoilt), self.in_units(self.pointer)
        over = [Rect(button.rect) for button in self.widgets.buttons]
        self.screen.draw(pen)
        self.widgets.manager.draw_ui(self.surface)
        command = self.widgets.command_at(self.pointer)
        if command and (command.tip or command.key):
            key = [f"Key: {command.key.title()}"] * bool(command.key)
            over.append(
                draw_hint(pen, Hint(command.label, tuple(filter(None, [command.tip, *key]))), pointer)
            )
        elif (hint := self.screen.hint()) and hint != self.notice:
            over.append(draw_hint(pen, hint, pointer, self.screen.room_for_hint()))
        if self.notice:
            over.append(draw_hint(pen, self.notice, None))
        self._changed = [*pen.changed, *over] if pen.changed and self._presented else []
        self._spoilt, self._presented = over, False
