"""Keys for the buttons that name none."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import pygame
from pygame_gui.elements import UIButton

from engine.text.language import spoken
from scenes.ui.widgets import Command
from scenes.ui.words import later

_SPARE = "1234567890qtupfjlcb"
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_META
"""Cmd does on a Mac what Ctrl does elsewhere."""
_ZOOM = pygame.K_PLUS, pygame.K_EQUALS, pygame.K_MINUS
_SAME_AS = {"ctrl+shift+z": "ctrl+y"}
_KEY_NAMES = {
    "space": later("Space"),
    "return": later("Return"),
    "escape": later("Escape"),
    "home": later("Home", "key"),
    "end": later("End", "key"),
    "left": later("Left arrow"),
    "right": later("Right arrow"),
    "ctrl": later("Ctrl"),
}


def key_name(key: str) -> str:
    return "+".join(spoken(_KEY_NAMES.get(part) or part.upper()) for part in key.split("+"))


def with_keys(buttons: Mapping[UIButton, Command]) -> dict[UIButton, Command]:
    """The spare keys are dealt in reading order, so that they can be guessed."""
    named = {command.key for command in buttons.values()}
    spare, keyed, taken = (key for key in _SPARE if key not in named), {}, {""}
    for button in sorted(buttons, key=lambda button: (button.rect.top, button.rect.left)):
        command = buttons[button]
        keyed[button] = replace(command, key=next(spare, "")) if command.key in taken else command
        taken.add(command.key)
    return keyed


def is_for_the_system(event: pygame.Event) -> bool:
    """Such as Alt+Space for the window's menu, Cmd+Space for a search, or AltGr+Z for ż."""
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return True
    return bool(event.mod & _CONTROL) and not (pygame.K_a <= event.key <= pygame.K_z or event.key in _ZOOM)


def command_for(buttons: Mapping[UIButton, Command], event: pygame.Event) -> Command | None:
    if not (name := pygame.key.name(event.key)):  # ö, dead keys and volume keys have none
        return None
    if event.mod & _CONTROL:
        name = f"ctrl+{'shift+' * bool(event.mod & pygame.KMOD_SHIFT)}{name}"
    name = _SAME_AS.get(name, name)
    return next((command for command in buttons.values() if command.enabled and command.key == name), None)
