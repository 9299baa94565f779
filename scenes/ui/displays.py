"""Opening the window, either as an ordinary one or filling a display."""

from __future__ import annotations

import warnings
from contextlib import suppress

import pygame
from pygame import Surface

from scenes.ui.settings import Settings


def display_of(settings: Settings) -> int | None:
    """The display that a presenter fills: the first, if the chosen one has been unplugged."""
    if not settings.presenter:
        return None
    return settings.display if settings.display < pygame.display.get_num_displays() else 0


def open_window(size: tuple[int, int], display: int | None) -> Surface:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # pygame's, when the system picks another size
        if (old := pygame.display.get_surface()) and (display is not None or pygame.display.is_fullscreen()):
            # SDL resizes a window only once it has left full screen, and fills the display that it is on.
            pygame.display.set_mode(old.size, pygame.RESIZABLE)
            pygame.event.pump()
            pygame.display.set_mode(size, pygame.RESIZABLE, display=display or 0)
        if display is None:
            return pygame.display.set_mode(size, pygame.RESIZABLE)
        whole = pygame.display.get_desktop_sizes()[display]
        return pygame.display.set_mode(whole, pygame.FULLSCREEN, display=display)


def fill_display() -> Surface | None:
    """Go full screen on the display that the window is on."""
    with suppress(pygame.error), warnings.catch_warnings(action="ignore"):  # not every display can
        pygame.display.toggle_fullscreen()
    return pygame.display.get_surface()
