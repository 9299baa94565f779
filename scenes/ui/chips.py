"""Small things to click that are drawn with the page, for pages with too many of them to be widgets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, GOLD, INK, NIGHT, RAISED, TEXT, WHITE, mix

HEIGHT = 24


class Chip(NamedTuple):
    """With nothing to `run` it is greyed out. `of` tells chips with the same label apart."""

    label: str
    run: Callable[[], object] | None
    on: bool = False
    tip: str = ""
    of: str = ""


class Slots:
    """Places for the things of a list. While it is `held`, one that goes leaves a gap and a new one comes
    last, so that nothing slides under the pointer."""

    def __init__(self) -> None:
        self._places: list[str | None] = []

    def arrange(self, things: Sequence[str], held: bool) -> list[str | None]:
        left, places = list(things), list[str | None]()
        for thing in self._places if held else ():
            places.append(left.pop(left.index(thing)) if thing is not None and thing in left else None)
        self._places = [*places, *left]
        return self._places


class Chips:
    """Call `clear` as a frame begins. A click goes to what was drawn there last."""

    def __init__(self, app: App) -> None:
        self._app, self.drawn = app, list[tuple[FRect, Chip]]()
        self._pressed: FRect | None = None

    def clear(self) -> None:
        self.drawn = []

    def area(self, pen: Pen, rect: FRect, chip: Chip) -> bool:
        """Make a part of the page work like a chip. Returns whether the pointer is on it."""
        clip = pen.surface.get_clip()
        rect = rect.clip(FRect([value / pen.scale for value in clip]))
        self.drawn.append((rect, chip))
        return self._app.screen_has_pointer and rect.collidepoint(self._app.pointed)

    def draw(self, pen: Pen, rect: FRect, chip: Chip) -> None:
        lit = self.area(pen, rect, chip) and chip.run
        face = GOLD if chip.on else RAISED if chip.run else NIGHT
        pen.box(
            rect,
            mix(face, WHITE, 0.13) if lit else face,
            5,
            GOLD if chip.on else EDGE if chip.run else RAISED,
        )
        ink = INK if chip.on else TEXT if chip.run else FAINT
        pen.text(chip.label, rect.centerx, rect.centery - 8.5, 12, ink, align="centre", most=rect.width - 6)

    def flow(self, pen: Pen, chips: Iterable[Chip], left: float, y: float, width: float) -> float:
        """As many to a line as fit. Returns the y below them."""
        x = left
        for chip in chips:
            wide = min(pen.measure(chip.label, 12) + 18, width)
            if x + wide > left + width:
                x, y = left, y + HEIGHT + 4
            self.draw(pen, FRect(x, y, wide, HEIGHT), chip)
            x += wide + 4
        return y + (HEIGHT + 4) * (x > left)

    def grid(self, pen: Pen, chips: Sequence[Chip | None], left: float, y: float, width: float) -> float:
        """Two to a line, in cells whose places do not depend on their labels. Returns the y below them."""
        half = width / 2 - 2
        for place, chip in enumerate(chips):
            row, column = divmod(place, 2)
            if chip:
                self.draw(pen, FRect(left + column * (half + 4), y + row * (HEIGHT + 3), half, HEIGHT), chip)
        return y + (len(chips) + 1) // 2 * (HEIGHT + 3)

    def stepper(
        self,
        pen: Pen,
        rect: FRect,
        value: int,
        change: Callable[[int], object],
        of: str,
        least: int = 0,
        most: int = 99,
    ) -> None:
        less = Chip("−", (lambda: change(value - 1)) if value > least else None, of=of)
        more = Chip("+", (lambda: change(value + 1)) if value < most else None, of=of)
        self.draw(pen, FRect(rect.left, rect.top, 22, rect.height), less)
        self.draw(pen, FRect(rect.right - 22, rect.top, 22, rect.height), more)
        pen.text(
            str(value),
            rect.centerx,
            rect.centery - 9.5,
            13,
            TEXT if value else FAINT,
            bold=True,
            align="centre",
        )

    def _under_pointer(self) -> tuple[FRect, Chip] | None:
        pointer = self._app.pointed
        return next((pair for pair in reversed(self.drawn) if pair[0].collidepoint(pointer)), None)

    def handle(self, event: pygame.Event) -> None:
        """A chip needs both press and release, or picking from a list above it would click it too."""
        if (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            found, pressed = self._under_pointer(), self._pressed
            self._pressed = found[0] if found and event.type == pygame.MOUSEBUTTONDOWN else None
            if found and found[1].run and event.type == pygame.MOUSEBUTTONUP and found[0] == pressed:
                found[1].run()

    def hint(self) -> Hint | None:
        found = self._under_pointer() if self._app.screen_has_pointer else None
        return Hint(found[1].label, (found[1].tip,)) if found and found[1].tip else None
