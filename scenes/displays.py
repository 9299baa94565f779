"""The window's place: among the others, or filling a display."""

from __future__ import annotations

import pygame
from pygame import Surface

from scenes.settings import Settings


def display_of(settings: Settings) -> int | None:
    """The one to fill. A projector that has been unplugged falls back on the first."""
    if not settings.presenter:
        return None
    return settings.display if settings.display < pygame.display.get_num_displays() else 0


def open_window(size: tuple[int, int], display: int | None) -> Surface:
    if display is None:
        return pygame.display.set_mode(size, pygame.RESIZABLE)
    if pygame.display.get_surface():  # SDL fills the display that the window is on, so it goes there first
        pygame.display.set_mode(size, pygame.RESIZABLE, display=display)
    return pygame.display.set_mode(
        pygame.display.get_desktop_sizes()[display], pygame.FULLSCREEN, display=display
    )
