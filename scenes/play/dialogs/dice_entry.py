"""Entering the dice that the room has rolled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from engine.core.given_dice import Roll
from engine.core.terms import notation
from scenes.play.panels.dice import draw_die
from scenes.ui.app import App, Screen
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, GOOD, MUTED, NIGHT, PANEL, RAISED, SIDE_COLOURS, TEXT, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ONE_BY_ONE = 6
"""A larger batch of six-sided dice is entered as a count of each face."""
_PAD, _ACROSS = 14, 7
_ENTER = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE
_ROLLERS = {
    "red": later("Red rolls"),
    "blue": later("Blue rolls"),
    "neutral": later("Roll the dice"),
    None: later("Roll the dice"),
}


class DiceEntry(Screen):
    """It covers only `box`, so that the room still sees the table and the log.

    The commands that `leave` close it first, and Esc runs the last of them.
    """

    def __init__(
        self,
        app: App,
        box: Callable[[], FRect],
        roll: Roll,
        name: Callable[[], str],
        give: Callable[[tuple[int, ...] | None], None],
        leave: Sequence[Command],
    ) -> None:
        super().__init__(app)
        self.roll, self._box, self._name, self._give = roll, box, name, give
        self._leave = [replace(command, run=app.closing(command.run)) for command in leave]
        self.by_counts = roll.number > _ONE_BY_ONE and roll.faces <= 6
        self.dice: list[int] = []
        self._face, self._typed = 1, ""

    @property
    def _complete(self) -> bool:
        return self.roll.can_show(self.dice)

    def build(self) -> None:
        self.box = self._box().inflate(-2 * _PAD, 0)
        self._faces = {face: self._place_of(face) for face in range(1, self.roll.faces + 1)}
        self._offer()

    def _place_of(self, face: int) -> FRect:
        across = min(self.roll.faces, _ACROSS)
        width, height = (
            self.box.width / across,
            84 if self.by_counts else 52 if self.roll.faces <= across else 32,
        )
        row, column = divmod(face - 1, across)
        return FRect(self.box.left + width * column, self.box.top + 116 + height * row, width, height)

    def _offer(self) -> None:
        left, width, bottom = self.box.left, self.box.width, self.box.bottom
        others = (
            Command(
                tr("Roll for me"), partial(self._close, None), "a", tip=tr("The program rolls these dice.")
            ),
            *self._leave,
        )
        done = Command(
            tr("That is the roll"), lambda: self._close(tuple(self.dice)), "return", True, self._complete
        )
        self.app.widgets.row("others", FRect(left, bottom - 80, width, 28), others)
        self.app.widgets.row("main", FRect(left, bottom - 46, width, 34), [done])

    def _close(self, dice: tuple[int, ...] | None) -> None:
        self.app.close()
        self._give(dice)

    def _add(self, face: int) -> None:
        if len(self.dice) < self.roll.number and 1 <= face <= self.roll.faces:
            self.dice.append(face)

    def _count(self, face: int, count: int) -> None:
        self.dice = sorted([die for die in self.dice if die != face] + [face] * max(0, count))

    def intercept(self, event: pygame.Event) -> bool:
        digit = event.unicode if event.unicode.isascii() and event.unicode.isdecimal() else ""
        if event.key in _ENTER and self._complete:
            self._close(tuple(self.dice))
        elif event.key == pygame.K_ESCAPE:
            self._leave[-1].run()
        elif self.by_counts:
            return self._key_for_counts(event.key, digit)
        elif event.key == pygame.K_BACKSPACE:
            self.dice, self._typed = self.dice[:-1], ""
        elif digit:
            self._digit_of_a_face(digit)
        else:
            return False
        return True

    def _digit_of_a_face(self, digit: str) -> None:
        """A second digit joins the first, where the die has such a face."""
        if self._typed and int(self._typed + digit) <= self.roll.faces:
            self.dice[-1], self._typed = int(self._typed + digit), ""
        else:
            before = len(self.dice)
            self._add(int(digit))
            self._typed = digit if len(self.dice) > before else ""

    def _key_for_counts(self, key: int, digit: str) -> bool:
        if digit or key == pygame.K_BACKSPACE:
            self._typed = (self._typed + digit)[-3:] if digit else ""
            self._count(self._face, int(self._typed or 0))
        elif key in (*_ENTER, pygame.K_TAB, pygame.K_RIGHT, pygame.K_LEFT):
            self._face = (self._face - (2 if key == pygame.K_LEFT else 0)) % self.roll.faces + 1
            self._typed = ""
        else:
            return False
        return True

    def handle(self, event: pygame.Event) -> None:
        at = self.app.pointed
        face = next((face for face, place in self._faces.items() if place.collidepoint(at)), 0)
        if not face:
            return
        if event.type == pygame.MOUSEWHEEL and self.by_counts:
            self._count(face, self.dice.count(face) + event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._face, self._typed = face, ""
            self._add(face)
        elif (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and face in self.dice
        ):
            self._typed = ""
            self.dice.remove(face)

    def update(self, seconds: float) -> None:
        self.app.stack[0].let_settle(seconds)
        self._offer()

    @property
    def busy(self) -> bool:
        return self.app.stack[0].settling

    def draw(self, pen: Pen) -> None:
        self.app.stack[0].draw(Pen(pen.surface, pen.scale))
        roll, box, whole = self.roll, self.box, self._box()
        pen.box(whole, PANEL)
        pen.box(FRect(whole.topleft, (4, whole.height)), SIDE_COLOURS[roll.side] if roll.side else GOLD)
        pen.rule(whole.left, whole.bottom - 1, whole.width, NIGHT)
        taken = pen.figure(notation(f"{roll.number}D{roll.faces}"), box.right, box.top + 4, 24)
        pen.text(
            _ROLLERS[roll.side],
            box.left,
            box.top + 9,
            17,
            side_text(roll.side),
            bold=True,
            most=box.width - taken,
        )
        pen.text(self._name(), box.left, box.top + 34, 17, TEXT, most=box.width)
        how = (
            tr(
                "Type how many show each face, with Space between. Or click a face: left adds, "
                "right takes away."
            )
            if self.by_counts
            else tr("Type or click what each die shows.")
        )
        pen.paragraph(how, box.left, box.top + 61, box.width, 12.5, MUTED, most_lines=3)
        for face, place in self._faces.items():
            self._draw_face(pen, face, place)
        if self.by_counts or roll.number > _ONE_BY_ONE:
            colour = GOOD if self._complete else BAD if len(self.dice) > roll.number else TEXT
            entered = f"{len(self.dice)} / {roll.number}"
            pen.text(entered, box.centerx, box.bottom - 130, 24, colour, bold=True, align="centre")
            return
        for number in range(roll.number):
            x, y = box.centerx + 46 * (number - (roll.number - 1) / 2), box.bottom - 113
            pen.box(FRect(x - 20, y - 20, 40, 40), NIGHT, 8, GOLD if number == len(self.dice) else EDGE)
            if number < len(self.dice):
                draw_die(pen, roll.side, self.dice[number], x, y, 40, False)

    def _draw_face(self, pen: Pen, face: int, place: FRect) -> None:
        size = min(place.width, place.height) - 12
        chosen = self.by_counts and face == self._face
        if chosen or place.collidepoint(self.app.pointed):
            pen.box(place, RAISED, 8, GOLD if chosen else EDGE)
        draw_die(pen, None, face, place.centerx, place.top + 6 + size / 2, size, False)
        if self.by_counts:
            pen.text(
                str(self.dice.count(face)),
                place.centerx,
                place.bottom - 34,
                21,
                TEXT,
                bold=True,
                align="centre",
            )
