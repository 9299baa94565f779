"""Buttons, lists and text fields from pygame_gui, in our theme and in layout units."""

from __future__ import annotations

import locale
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pygame
import pygame_gui
from pygame import FRect
from pygame_gui.core import ObjectID, UIElement
from pygame_gui.elements import UIButton, UIDropDownMenu, UITextEntryLine

from engine.text.language import spoken
from engine.text.locales import language
from scenes.ui import style
from scenes.ui.file_dialog import FileDialog
from scenes.ui.pen import to_pixels
from scenes.ui.style import hex_of, legible, mix, shortened

T = TypeVar("T")

_TYPE = 13
_SMALLER, _MARGIN = (0, 1, 2), 8
"""By how much a button's type may shrink, and the least room that its label leaves."""
_WIDEST_ROW, _BESIDE_A_ROW = 560, 56
"""The longest label in an open list, and the room for its margins, its scroll bar and the arrow."""
_MOST_PASTED = 500
_LAST_FOLDERS: dict[Path, Path] = {}
"""Where a file was last picked, by the folder that its dialog usually opens in."""


@dataclass(frozen=True)
class Command:
    """Something a player can do with a button, and perhaps with a key, named as pygame names it."""

    label: str
    run: Callable[[], object]
    key: str = ""
    primary: bool = False
    enabled: bool = True
    tip: str = ""


def _pixels(size: float, scale: float) -> int:
    """Type shrinks no further than a pen's does."""
    return round(max(size * scale, style.SMALLEST_TYPE * min(scale, 1)))


def _theme(scale: float) -> dict[str, Any]:
    def colours(face: style.Colour, edge: style.Colour, ink: style.Colour) -> dict[str, str]:
        lit, pressed = mix(face, style.WHITE, 0.13), mix(face, style.INK, 0.2)
        faces = {"normal": face, "hovered": lit, "active": pressed, "selected": lit, "disabled": style.PANEL}
        found = {f"{state}_bg": colour for state, colour in faces.items()}
        found |= {f"{state}_border": style.RAISED if state == "disabled" else edge for state in faces}
        found |= {f"{state}_text": style.FAINT if state == "disabled" else ink for state in faces}
        return {name: hex_of(colour) for name, colour in found.items()}

    def lettered(size: float, bold: bool = False) -> dict[str, str]:
        return {"name": "noto_sans", "size": str(_pixels(size, scale)), "bold": str(int(bold))}

    def px(units: float) -> str:
        return str(max(1, round(units * scale)))

    flat = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": px(5),
        "border_width": "1",
        "shadow_width": "0",
    }
    row = {"shape": "rectangle", "border_width": "0", "shadow_width": "0"}
    left = {"text_horiz_alignment": "left", "text_horiz_alignment_padding": px(8)}
    plain, font = colours(style.RAISED, style.EDGE, style.TEXT), lettered(_TYPE)
    symbols = {"name": "fira_code_symbols", "size": px(14)}
    lists = {"list_item_height": px(26), "shadow_width": "0"}
    return {
        "defaults": {"colours": plain | {"dark_bg": hex_of(style.NIGHT)}},
        "button": {"font": font, "misc": flat | {"text_horiz_alignment_padding": "0"}},
        **{f"@plain{less}": {"font": lettered(_TYPE - less)} for less in _SMALLER},
        **{
            f"@primary{less}": {
                "font": lettered(_TYPE + 1 - less, True),
                "colours": colours(style.GOLD, style.GOLD, style.INK),
            }
            for less in _SMALLER
        },
        "label": {"font": font},
        "text_entry_line": {"font": font, "misc": flat | {"padding": f"{px(8)},0"}},
        "drop_down_menu": {
            "misc": flat | {"open_button_width": px(24)},
            "colours": {"dark_bg": plain["normal_bg"]},
        },
        "drop_down_menu.#selected_option": {"font": font, "misc": row | left},
        "drop_down_menu.#expand_button": {"misc": row, "font": symbols},
        "window.#close_button": {"font": symbols},
        **{f"file_dialog.#{name}_icon_button": {"font": symbols} for name in ("home", "parent", "refresh")},
        "drop_down_menu.#drop_down_options_list": {"misc": lists},
        "selection_list": {"misc": lists},
        "selection_list.@selection_list_item": {"font": font, "misc": row | left},
        "drop_down_menu.#drop_down_options_list.button": {"font": font, "misc": row | left},
        **{
            f"@list{less}.{part}": {"font": lettered(_TYPE - less), "misc": row | left}
            for less in _SMALLER[1:]
            for part in ("#selected_option", "#drop_down_options_list.button")
        },
        "window": {"misc": {"title_bar_height": px(30)}, "colours": {"dark_bg": hex_of(style.PANEL)}},
    }


def _first_size(fits: Callable[[int], bool]) -> int:
    return next(filter(fits, _SMALLER), _SMALLER[-1])


def _text_in(event: pygame.Event) -> str | None:
    """What is typed or pasted."""
    if event.type == pygame.TEXTINPUT:
        return str(event.text)
    held = event.mod if event.type == pygame.KEYDOWN and event.key == pygame.K_v else 0
    pastes = held & (pygame.KMOD_CTRL | pygame.KMOD_META) and not held & pygame.KMOD_ALT
    return pygame.scrap.get_text().strip("\r\n") if pastes else None


@contextmanager
def _installed_locale() -> Iterator[None]:
    """The library's file dialog adopts the system's locale, and fails if that is not installed."""
    before = os.environ.get("LC_ALL")
    try:
        locale.setlocale(locale.LC_ALL, "")
    except locale.Error:
        os.environ["LC_ALL"] = "C"
    try:
        yield
    finally:
        os.environ.pop("LC_ALL", None)
        os.environ.update({} if before is None else {"LC_ALL": before})


class _DropDown(UIDropDownMenu):
    """The library makes the open list as wide as the closed one, whatever its rows say. It also scrolls
    a long list to its chosen row, even if that would be in view from the top."""

    def fit(self, width: int, short: Mapping[str, str]) -> None:
        """`width` is what the rows need, and `short` has what each shows as when the list is closed."""
        room = self.ui_container.rect.width if self.ui_container else width
        self._spread = self.relative_rect.copy()
        self._spread.width = min(max(self._spread.width, width), room)
        self._spread.right, self._short = min(self._spread.right, room), short
        self._shorten()

    def _shorten(self) -> None:
        if button := getattr(self.current_state, "selected_option_button", None):
            button.set_text(self._short[self.selected_option[1]])

    def update(self, time_delta: float) -> None:
        before, own = self.current_state, self.relative_rect.copy()
        if not (before and before.should_transition):
            super().update(time_delta)
            return
        self.relative_rect = self._spread  # the open list is measured from it
        super().update(time_delta)
        self.relative_rect = own
        self.rebuild()  # type: ignore[no-untyped-call]
        self._shorten()
        rows = getattr(self.current_state, "options_selection_list", None)
        if not (rows and rows.alive() and rows.scroll_bar):
            return
        chosen = rows.get_single_selection_start_percentage() * rows.total_height_of_list
        if chosen + rows.list_item_height <= rows.rect.height:
            rows.scroll_bar.set_scroll_from_start_percentage(0)


class Widgets:
    """No widget here parses its text as HTML, so users' names are safe in all of them."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.scale = scale
        self.manager = pygame_gui.UIManager(
            size, _theme(scale), enable_live_theme_updates=False, starting_language=language()
        )
        self.buttons: dict[UIButton, Command] = {}
        self._rows: dict[str, dict[tuple[float, float, str, bool], UIButton]] = {}
        self._widths: dict[object, float] = {}
        self._changed: dict[UIElement, Callable[[str], object]] = {}

    def clear(self) -> None:
        self.manager.clear_and_reset()
        self.buttons.clear()
        self._rows.clear()
        self._changed.clear()
        self._widths.clear()

    def _fitted(self, label: str, width: float, bold: bool = False, less: int = 0) -> str:
        pixels = _pixels(_TYPE + bold - less, self.scale)
        return shortened(legible(spoken(label)), pixels, round(width * self.scale), bold)

    def _least_width(self, label: str, less: int, bold: bool = False) -> float:
        """Rows ask for it in every frame."""
        if (key := (label, type(label), less, bold, language())) not in self._widths:
            self._widths[key] = self._measured(label, less, bold)
        return self._widths[key]

    def _measured(self, label: str, less: int, bold: bool) -> float:
        pixels = _pixels(_TYPE + bold - less, self.scale)
        return style.width_of(legible(spoken(label)), pixels, bold) / self.scale + _MARGIN

    def _shrinking(self, commands: Sequence[Command], room: float) -> int:
        return _first_size(
            lambda less: sum(self._least_width(c.label, less, c.primary) for c in commands) <= room
        )

    def button(self, rect: FRect, command: Command, less: int | None = None) -> UIButton:
        less = self._shrinking([command], rect.width) if less is None else less
        button = UIButton(
            to_pixels(rect, self.scale),
            self._fitted(command.label, rect.width - _MARGIN + 1, command.primary, less),
            self.manager,
            object_id=ObjectID(None, f"@{'primary' if command.primary else 'plain'}{less}"),
        )
        if not command.enabled:
            button.disable()
        self.buttons[button] = command
        return button

    def row(self, name: str, rect: FRect, commands: Sequence[Command], space: float = 6) -> None:
        """Buttons that share a rectangle in proportion to their labels. Call it as often as they may have
        changed: it replaces the row of that name, and keeps the buttons that look the same."""
        x, room = rect.left, rect.width - space * (len(commands) - 1)
        less = self._shrinking(commands, room)
        least = [self._least_width(command.label, less, command.primary) for command in commands]
        padding = max(0.0, min(14.0, (room - sum(least)) / max(1, len(commands))))
        wanted = [width + padding for width in least]
        old, new = self._rows.get(name, {}), {}
        for command, want in zip(commands, wanted, strict=True):
            width = room * want / sum(wanted)
            look = x, width, command.label, command.primary
            new[look] = button = old.pop(look, None) or self.button(
                FRect(x, rect.top, width, rect.height), command, less
            )
            self.buttons[button] = command
            if button.is_enabled != command.enabled:
                button.enable() if command.enabled else button.disable()
            x += width + space
        for button in old.values():
            del self.buttons[button]
            button.kill()
        self._rows[name] = new

    def drop_down(
        self, rect: FRect, choices: Sequence[tuple[str, T]], current: T, chosen: Callable[[T], object]
    ) -> UIDropDownMenu:
        less = _first_size(
            lambda less: all(self._least_width(label, less) <= rect.width - 36 for label, _ in choices)
        )
        options = [
            (self._fitted(label, _WIDEST_ROW, less=less), f"choice{n}")
            for n, (label, _) in enumerate(choices)
        ]
        values = {option[1]: value for option, (_, value) in zip(options, choices, strict=True)}
        start = next((option for option in options if values[option[1]] == current), options[0])
        menu = _DropDown(
            [*options],
            start,
            to_pixels(rect, self.scale),
            self.manager,
            object_id=ObjectID(None, f"@list{less}"),
        )
        widest = max(self._least_width(text, less) for text, _ in options) + _BESIDE_A_ROW
        short = {key: self._fitted(text, rect.width - 43, less=less) for text, key in options}
        menu.fit(round(widest * self.scale), short)
        self._changed[menu] = lambda option: chosen(values[option])
        return menu

    def entry(
        self, rect: FRect, text: str, changed: Callable[[str], object], focus: bool = False, most: int = 80
    ) -> None:
        text = legible(text)
        field = UITextEntryLine(to_pixels(rect, self.scale), self.manager, initial_text=text)
        field.set_text_length_limit(most)
        self._changed[field] = changed
        if focus:
            self.manager.set_focus_set(field)
            field.edit_position = len(text)
            field.select_range = [0, len(text)]

    @_installed_locale()
    def browse(
        self, rect: FRect, title: str, start: Path, suffixes: Sequence[str], picked: Callable[[Path], object]
    ) -> None:
        usual, start = start, _LAST_FOLDERS.get(start, start)

        def take(text: str) -> None:
            _LAST_FOLDERS[usual] = Path(text).parent
            picked(Path(text))

        dialog = FileDialog(
            to_pixels(rect, self.scale),
            self.manager,
            spoken(title),
            {*suffixes, *(suffix.upper() for suffix in suffixes)},
            str(start if start.is_dir() else Path.home()),
            allow_existing_files_only=True,
        )
        dialog.set_blocking(True)
        dialog.word_buttons(self.scale)
        self._changed[dialog] = take

    def dismiss(self) -> bool:
        """Close an open list or file dialog. Returns whether there was one."""
        for element in self._changed:
            if isinstance(element, FileDialog) and element.alive():  # type: ignore[no-untyped-call]
                element.kill()  # type: ignore[no-untyped-call]
                return True
            if isinstance(element, UIDropDownMenu) and element.current_state is (
                opened := element.menu_states["expanded"]
            ):
                opened.should_transition = True
                return True
        return False

    @property
    def browsing(self) -> bool:
        return any(
            isinstance(window, FileDialog) for window in self.manager.get_window_stack().get_full_stack()
        )

    @property
    def typing(self) -> bool:
        return any(isinstance(element, UITextEntryLine) for element in self.manager.get_focus_set() or ())

    def update(self, seconds: float) -> None:
        self.manager.update(seconds)
        if not self.typing:  # a text field turns key repeat on, and leaves it on if it goes while in use
            pygame.key.set_repeat(0)

    def handle(self, event: pygame.Event) -> bool:
        """Whether a widget took the event."""
        source: Any = getattr(event, "ui_element", None)
        if event.type == pygame.KEYDOWN:  # Enter may come in the same frame as the last letter
            for typed in pygame.event.get(pygame_gui.UI_TEXT_ENTRY_CHANGED):
                self.handle(typed)
        if event.type == pygame_gui.UI_BUTTON_PRESSED and source in self.buttons:
            self.buttons[source].run()
        elif event.type == pygame_gui.UI_DROP_DOWN_MENU_CHANGED and source in self._changed:
            self._changed[source](event.selected_option_id)
        elif (
            event.type in (pygame_gui.UI_TEXT_ENTRY_CHANGED, pygame_gui.UI_FILE_DIALOG_PATH_PICKED)
            and source in self._changed
        ):
            self._changed[source](event.text)
        elif self.typing and (text := _text_in(event)) is not None:
            self.manager.process_events(pygame.Event(pygame.TEXTINPUT, text=legible(text[:_MOST_PASTED])))
        else:
            return bool(self.manager.process_events(event))
        return True
