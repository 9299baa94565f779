"""The task cards along the bottom of the table."""

from __future__ import annotations

import re
from typing import NamedTuple

from pygame import FRect

from engine.core.decisions import SECRET
from engine.core.marks import MARK_NAMES
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.games.skirmish.cards import Task
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.cards import card_text, task_progress
from engine.rules.aims import Standing
from engine.text.language import spoken
from scenes.play.panels.panel import Panel
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import (
    BAD,
    EDGE,
    GOLD,
    GOOD,
    INK,
    MUTED,
    RAISED,
    SIDE_COLOURS,
    TEXT,
    Colour,
    mix,
    side_text,
)
from scenes.ui.words import tr

STANDING_COLOURS: dict[Standing, Colour] = {
    "open": MUTED,
    "holds": TEXT,
    "done": GOOD,
    "failed": BAD,
    "impossible": BAD,
}


class Face(NamedTuple):
    """What a card shows. One with no `name` lies face down. `progress` has a line for each side."""

    holder: Side | None
    name: str = ""
    text: str = ""
    small_print: str = ""
    progress: tuple[tuple[Side, Standing, str], ...] = ()
    secret: bool = False


def face_of(state: Battle, task: Task) -> Face:
    if task.card == SECRET:
        return Face(task.holder, secret=True)
    card, points = state.charts.tasks[task.card], state.scenario.score.tasks.each
    progress = tuple(
        (side, *task_progress(state, task, side)) for side in ((task.holder,) if task.holder else SIDES)
    )
    worth = tr(
        "{points} MP, {experience} experience [{mark}]",
        points=points,
        experience=card.experience,
        mark=MARK_NAMES[card.mark],
    )
    return Face(task.holder, spoken(card), card_text(card), worth, progress, task.secret)


def faces_of(state: Battle) -> tuple[Face, ...]:
    return tuple(face_of(state, task) for task in sorted(state.tasks, key=lambda task: task.holder == "blue"))


def card_hint(face: Face, may_look: bool) -> Hint:
    if not face.name:
        return Hint(
            tr("{side}'s secret task", side=side_name(face.holder)) if face.holder else tr("A secret task"),
            (
                tr("Click to look, behind a curtain.")
                if may_look
                else tr("It is shown when it is completed."),
            ),
        )
    lines = (face.text, *(f"{side_name(side)}: {words}" for side, _, words in face.progress))
    notes = [tr("Secret until it is completed.")] * face.secret + [
        tr("The first to complete it takes it.")
    ] * (not face.holder)
    return Hint(face.name, (*lines, *notes, face.small_print))


class TaskStrip(Panel[tuple[tuple[Face, ...], bool]]):
    """Shows the faces, and whether the face-down ones may be looked at."""

    def _boxes(self, count: int) -> list[FRect]:
        width = min(210.0, (self.rect.width - 4) / max(count, 1))
        left = (self.rect.width - width * count) / 2
        return [FRect(left + n * width + 2, 4, width - 4, self.rect.height - 9) for n in range(count)]

    def face_at(self, point: tuple[float, float], faces: tuple[Face, ...]) -> Face | None:
        own = point[0] - self.rect.left, point[1] - self.rect.top
        return next(
            (face for face, box in zip(faces, self._boxes(len(faces)), strict=True) if box.collidepoint(own)),
            None,
        )

    def paint(self, pen: Pen, content: tuple[tuple[Face, ...], bool]) -> None:
        faces, may_look = content
        if not faces:
            pen.placeholder(tr("Task cards are drawn after deployment."))
        for face, box in zip(faces, self._boxes(len(faces)), strict=True):
            colour = SIDE_COLOURS[face.holder] if face.holder else EDGE
            if not face.name:
                pen.box(box, mix(INK, colour, 0.28), 6, colour)
                pen.across(tr("Secret task"), box.inflate(-6, 0), 7, 12, side_text(face.holder), bold=True)
                note = tr("click to look") if may_look else tr("face down")
                pen.across(note, box.inflate(-6, 0), 25, 10.5, MUTED)
                continue
            done = any(standing == "done" for _, standing, _ in face.progress)
            pen.box(box, mix(RAISED, GOOD, 0.14 * done), 6, GOOD if done else colour)
            left, top, room = box.left + 6, box.top + 2, box.width - 9
            wide = pen.measure(face.name, 9, bold=True) > room
            if long := wide and len(face.progress) == 1:
                pen.paragraph(face.name, left, top, room, 10, GOLD, bold=True, most_lines=2)
            else:
                size = 11.5 if pen.measure(face.name, 10, bold=True) < room else 10
                pen.text(face.name, left, top, size, GOLD, bold=not wide, most=room)
            for row, (side, standing, words) in enumerate(face.progress):
                y = box.top + 18 + 13.5 * (row + long)
                pen.side_mark(side, box.left + 9, y + 7.5, 3)
                lines = 2 // len(face.progress) - long
                if len(pen.lines(words, box.width - 19, 10)) > lines and standing != "open":
                    words = re.split("[:;]", words)[0]
                if len(pen.lines(words, box.width - 19, 8)) > lines:
                    words = tr("Point to read")
                pen.paragraph(
                    words, box.left + 16, y, box.width - 19, 10, STANDING_COLOURS[standing], most_lines=lines
                )
