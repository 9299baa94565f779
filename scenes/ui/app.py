"""The window and its loop."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from math import dist
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import FRect, Rect, Surface
from pygame_gui.elements import UIButton

from engine.core.errors import BadInput
from engine.text.locales import chosen_language, language, set_language
from scenes.ui.displays import display_of, fill_display, open_window
from scenes.ui.hint import Hint, Room, draw_hint, draw_pointer
from scenes.ui.pen import Pen
from scenes.ui.routes import Routes
from scenes.ui.settings import Settings, load_settings, save_settings
from scenes.ui.shortcuts import command_for, is_for_the_system, key_name, with_keys
from scenes.ui.sounds import Name, Sounds
from scenes.ui.style import BAD, GOOD, choose_tones
from scenes.ui.widgets import Command, Widgets
from scenes.ui.words import tr

LAYOUT = 1280, 720
SMALLEST = 960, 540
_FRAMES_A_SECOND = 60
_WAKEFUL = 0.6
"""Seconds that the loop keeps drawing after an event, for widgets to settle."""
_NAP = 25
"""Milliseconds between two looks for events, while the window is idle."""
_NOTICE_SECONDS = 6.0
_TIP_AGAIN = 12
"""How far the pointer goes after a click before buttons have tips again. They would hide what it did."""
_MOST_LITTER = 4
"""Screens and layouts that are left behind before they are collected. Python cannot see how large their
pictures are, so it would wait for dozens."""
LARGE_TYPE = 1.35
"""How much larger a presenter's words are."""
LEFT_ALONE, _ALONE_SECONDS = pygame.event.custom_type(), 60


def _next_events() -> list[pygame.Event]:
    """Sleep until there are some. `pygame.event.wait` looks a thousand times a second."""
    while not (events := pygame.event.get()):
        pygame.time.wait(_NAP)
    return events


class Screen:
    """One screen, or a dialog over the screen below it."""

    keyed = False
    """Whether every button gets a key, here and in the dialogs over it."""

    def __init__(self, app: App) -> None:
        self.app, self.language = app, language()

    @property
    def busy(self) -> bool:
        """Whether it changes with no input."""
        return False

    def build(self) -> None:
        """Lay out for the window's size, and make the widgets."""

    def reword(self) -> None:
        """The language has changed. Make again whatever words `build` and `draw` do not."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took."""

    def intercept(self, event: pygame.Event) -> bool:
        """Take a key before the buttons' shortcuts do."""
        return False

    def take_file(self, path: Path) -> None:
        """A file was dropped on the window."""

    def again(self) -> Screen:
        """What to go on with after an error."""
        return self

    def close_down(self) -> None:
        """The window is closing."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    @property
    def settling(self) -> bool:
        """Whether something on it is still in motion."""
        return False

    def let_settle(self, seconds: float) -> None:
        """Let that motion go on, but nothing new begin."""

    def draw(self, pen: Pen) -> None:
        """Draw under the widgets."""

    def hint(self) -> Hint | None:
        """What to say at the pointer."""
        return None

    def room_for_hint(self) -> Room:
        return Room(self.app.bounds)

    def room_for_notice(self) -> Room:
        window = self.app.bounds
        return Room(FRect(0, 40, window.width - 120, window.height - 40))


class App:
    def __init__(self, size: tuple[int, int], router: Callable[[App], Routes]) -> None:
        if pygame.display.get_driver() == "x11":  # else SDL shows frames through OpenGL, slow without a GPU
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.go = router(self)
        self.stack: list[Screen] = []
        self.running = True
        self.last_shown: dict[type[Screen], Any] = {}
        """By kind. A playtest comes back to its choices, to change one."""
        self.pointer = (-1, -1)
        self._clicked_at: tuple[int, int] | None = None
        self.notice: Hint | None = None
        self._notice_left = self._awake = 0.0
        self._spoilt: list[Rect] | None = None
        self._changed: list[Rect] = []
        self._presented = True
        self._litter = 0
        try:
            self.settings = load_settings()
        except BadInput as fault:
            self.settings = Settings()
            self.complain(fault)
        set_language(chosen_language() or self.settings.language)  # --lang comes first
        self._windowed, self._display = size, display_of(self.settings)
        self.surface: Surface = open_window(size, self._display)
        self._sounds = Sounds()
        self._measure()
        self._watch_for_idling()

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

    @property
    def pointed(self) -> tuple[float, float]:
        """The pointer in layout units."""
        return self.in_units(self.pointer)

    def _measure(self) -> None:
        fits = min(self.surface.width / LAYOUT[0], self.surface.height / LAYOUT[1])
        settings = self.settings
        self.scale = fits if settings.presenter else max(fits * settings.scale, min(fits, 0.85))
        self.type_zoom = LARGE_TYPE if settings.presenter else 1.0
        choose_tones(colour_blind=settings.palette == "colour_blind", high_contrast=settings.presenter)
        self.widgets = Widgets(self.surface.size, self.scale)
        self._litter += 1

    def rebuild(self) -> None:
        for screen in self.stack:  # those below show through, but only the top one keeps its widgets
            self.widgets.clear()
            if screen.language != language():
                screen.language = language()
                screen.reword()
            screen.build()
        self.redraw()

    def redraw(self) -> None:
        self._awake, self._spoilt = _WAKEFUL, None

    @property
    def buttons(self) -> dict[UIButton, Command]:
        return with_keys(self.widgets.buttons) if self.stack[0].keyed else self.widgets.buttons

    def sound(self, name: Name) -> None:
        if self.settings.sound:
            self._sounds.play(name)

    def show(self, screen: Screen) -> None:
        self.stack = [screen]
        self._litter += 1
        self.rebuild()

    def open(self, dialog: Screen) -> None:
        self.stack.append(dialog)
        self.widgets.clear()
        dialog.build()

    def close(self) -> None:
        self.stack.pop()
        self.rebuild()

    def closing(self, run: Callable[[], object]) -> Callable[[], None]:
        """For a button that closes its dialog and then acts."""

        def answer() -> None:
            self.close()
            run()

        return answer

    def browse(
        self, title: str, start: Path, suffixes: Sequence[str], picked: Callable[[Path], object]
    ) -> None:
        self.widgets.browse(
            FRect(0, 0, 720, 500).move_to(center=self.bounds.center), title, start, suffixes, picked
        )

    def quit(self) -> None:
        self.running = False

    def tell(self, notice: Hint | None) -> None:
        self.notice, self._notice_left = notice, _NOTICE_SECONDS + len(str(notice)) / 60

    def tell_saved(self, path: Path | None) -> None:
        self.tell(Hint(tr("Saved"), (str(path),), GOOD))

    def complain(self, fault: BadInput) -> None:
        self.tell(Hint(tr("That did not work"), (str(fault),), BAD))

    def change_settings(self, settings: Settings) -> None:
        self.settings = settings
        if (display := display_of(settings)) != self._display:
            self._note_size()
            self.surface, self._display = open_window(self._windowed, display), display
        self._measure()
        self.rebuild()
        self._watch_for_idling()
        save_settings(settings)

    def change_language(self, code: Any) -> None:
        set_language(code)
        self.tell(None)
        self.change_settings(replace(self.settings, language=code))

    def _note_size(self) -> None:
        if self._display is None and not pygame.display.is_fullscreen():
            self._windowed = self.surface.size

    def toggle_full_screen(self) -> None:
        self._note_size()
        if pygame.display.is_fullscreen():
            self.surface = open_window(self._windowed, None)
        else:
            self.surface = fill_display() or self.surface
        self._measure()
        self.rebuild()

    def toggle_presenter(self) -> None:
        self.change_settings(replace(self.settings, presenter=not self.settings.presenter))

    def _toggle_sound(self) -> None:
        self.tell(Hint(tr("Sound is off") if self.settings.sound else tr("Sound is on")))
        self.change_settings(replace(self.settings, sound=not self.settings.sound))

    def _watch_for_idling(self) -> None:
        """A timer, so that the window can sleep meanwhile."""
        looping = self.settings.presenter and self.settings.loop_when_idle
        pygame.time.set_timer(LEFT_ALONE, 1000 * _ALONE_SECONDS * looping)

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            waited = []
            if not (self._awake > 0 or self.screen.busy or self.notice or self.widgets.typing):
                waited = _next_events()
                clock.tick()
            try:
                self.frame(min(clock.tick(_FRAMES_A_SECOND) / 1000, 0.1), waited)
            except Exception as fault:
                self.go.rescue(fault)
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
            notice, depth = self.notice, len(self.stack)
            try:
                self._handle(event)
            except BadInput as fault:
                self.complain(fault)
            if len(self.stack) > depth and self.notice is notice:
                self.notice = None  # it would lie over the dialog that has just opened
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = None
        if self.screen.busy:
            self._awake = _WAKEFUL
        self.screen.update(seconds)
        self.widgets.update(seconds)
        if self._litter >= _MOST_LITTER:
            self._litter = 0
            gc.collect()
        self._draw()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._watch_for_idling()
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.notice, self._clicked_at = None, event.pos
        elif self._clicked_at and dist(self._clicked_at, self.pointer) > _TIP_AGAIN * self.scale:
            self._clicked_at = None
        if event.type == pygame.KEYDOWN and not self.widgets.typing and is_for_the_system(event):
            return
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
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and not self.settings.presenter:
            self.toggle_full_screen()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_F5, pygame.K_F11):
            self.toggle_presenter()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F9:
            self._toggle_sound()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.widgets.dismiss():
            self.redraw()
        elif event.type == pygame.KEYDOWN and not self.widgets.typing:
            if self.screen.intercept(event):
                return
            if command := command_for(self.buttons, event):
                command.run()
            else:
                self.screen.handle(event)
        elif not self.widgets.handle(event) or event.type == pygame.KEYDOWN:
            self.screen.handle(event)

    def _resize(self) -> None:
        width, height = pygame.display.get_window_size()
        if self._display is None and (width < SMALLEST[0] or height < SMALLEST[1]):
            pygame.display.set_mode((max(width, SMALLEST[0]), max(height, SMALLEST[1])), pygame.RESIZABLE)
        self.surface = pygame.display.get_surface() or self.surface
        self._measure()
        self.rebuild()

    def _draw(self) -> None:
        pen = Pen(self.surface, self.scale, self._spoilt)
        over = [Rect(button.rect) for button in self.widgets.buttons]
        self.screen.draw(pen)
        self.widgets.manager.draw_ui(self.surface)
        over += self._draw_words()
        if self.settings.presenter and self.pointer != (-1, -1):
            over.append(draw_pointer(pen, self.in_units(self.pointer)))
        self._changed = [*pen.changed, *over] if pen.changed and self._presented else []
        self._spoilt, self._presented = over, False

    def _draw_words(self) -> Iterator[Rect]:
        """The hint at the pointer, and the notice."""
        zoom = self.type_zoom
        pen = Pen(self.surface, self.scale * zoom)
        pointer = self.pointer[0] / pen.scale, self.pointer[1] / pen.scale
        command = next(
            (c for button, c in self.buttons.items() if button.rect.collidepoint(self.pointer)), None
        )
        if command and (command.tip or command.key) and not self._clicked_at:
            key = [tr("Key: {key}", key=key_name(command.key))] * bool(command.key)
            yield draw_hint(pen, Hint(command.label, tuple(filter(None, [command.tip, *key]))), pointer)
        elif (hint := self.screen.hint()) and hint != self.notice:
            yield draw_hint(pen, hint, pointer, self.screen.room_for_hint().shrunk(zoom))
        if self.notice:
            yield draw_hint(pen, self.notice, None, self.screen.room_for_notice().shrunk(zoom))
