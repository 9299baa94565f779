"""Opening the window from the command line."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path

import pygame

from engine.core.errors import BadInput
from engine.games.registry import AnyGame
from engine.tours.performing import Performance
from scenes.screens.router import Router
from scenes.table.tokens import badge_image
from scenes.ui.app import LAYOUT, App
from scenes.ui.style import GOLD
from scenes.ui.words import later, tr

_NO_DISPLAY = later(
    "there is no display to open a window on. To let bots play without one, use “inchwise play "
    "SCENARIO --headless”; “inchwise log” and “inchwise render” need none either"
)


def open_title() -> None:
    _run(lambda app: app.go.title())


def open_game(game: AnyGame, keep_in: Path | None = None, resumed: Path | None = None) -> None:
    _run(lambda app: app.go.game(game, keep_in=keep_in, resumed=resumed))


def open_editor(scenario: str | None) -> None:
    from engine.editing.storing import open_draft
    from scenes.screens.editor.screen import EditorScreen

    draft = None if scenario is None else open_draft(scenario)
    _run(lambda app: app.show(EditorScreen(app, draft)) if draft else app.go.editor())


def open_tournament(path: Path) -> None:
    _run(lambda app: app.go.open_save(path))


def open_tour(performance: Performance) -> None:
    from scenes.screens.club.tour import TourScreen

    _run(lambda app: app.show(TourScreen(app, performance)))


def _surely_no_display() -> bool:
    """Asked before SDL is, whose probing would add noise of its own to standard error."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    return sys.platform == "linux" and not named and not Path("/dev/dri").exists()


def _run(begin: Callable[[App], None]) -> None:
    if _surely_no_display():
        raise BadInput(tr(_NO_DISPLAY))
    os.environ.setdefault("SDL_TRACKPAD_IS_TOUCH_ONLY", "1")  # else a Mac reports no pinch
    try:
        pygame.display.init()  # not pygame.init: the sound device is opened when it is wanted
        # With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise BadInput(tr(_NO_DISPLAY))
        pygame.font.init()
        pygame.display.set_caption("Inchwise")
        pygame.display.set_icon(badge_image(("flag", GOLD), 64))
        app = App(_first_size(), Router)
    except pygame.error:
        raise BadInput(tr(_NO_DISPLAY)) from None
    try:
        gc.freeze()  # the libraries and fonts stay, so no collection need go through them in mid-frame
        begin(app)
        app.run()
    finally:
        pygame.display.quit()


def _first_size() -> tuple[int, int]:
    """Most of the desktop, with room for its bars; less than the layout only if the desktop is."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = max(1.0, 0.86 * min(width / LAYOUT[0], height / LAYOUT[1]))
    return min(width, round(LAYOUT[0] * scale)), min(height, round(LAYOUT[1] * scale))
