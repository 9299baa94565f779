"""The task cards along the bottom of the table."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pygame import FRect, Surface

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
from scenes.table.tokens import from_svg
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import (
    BAD,
    EDGE,
    GOOD,
    INK,
    MUTED,
    RAISED,
    SIDE_COLOURS,
    TEXT,
    Colour,
    hex_of,
    mix,
    shortened,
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


class TaskStrip(Panel[tuple[Face, ...]]):
    """Each card's name, and a sign of how each side stands with it."""

    def _boxes(self, count: int) -> list[FRect]:
        width = min(230.0, (self.rect.width - 4) / max(count, 1))
        left = (self.rect.width - width * count) / 2
        return [FRect(left + n * width + 2, 3, width - 4, self.rect.height - 7) for n in range(count)]

    def face_at(self, point: tuple[float, float], faces: tuple[Face, ...]) -> Face | None:
        own = point[0] - self.rect.left, point[1] - self.rect.top
        return next(
            (face for face, box in zip(faces, self._boxes(len(faces)), strict=True) if box.collidepoint(own)),
            None,
        )

    def paint(self, pen: Pen, content: tuple[Face, ...]) -> None:
        if not content:
            pen.placeholder(tr("Task cards are drawn after deployment."))
        for face, box in zip(content, self._boxes(len(content)), strict=True):
            colour = SIDE_COLOURS[face.holder] if face.holder else EDGE
            if not face.name:
                pen.box(box, mix(INK, colour, 0.28), 6, colour)
                pen.across(tr("Secret task"), box.inflate(-6, 0), 3, 12, side_text(face.holder), bold=True)
                continue
            done = any(standing == "done" for _, standing, _ in face.progress)
            pen.box(box, mix(RAISED, GOOD, 0.14 * done), 6, GOOD if done else colour)
            x = box.right - 11
            for side, standing, _ in reversed(face.progress):
                pen.picture(standing_image(side, standing, pen.px(16)), x, box.centery)
                x -= 17
            room = round((x + 4 - box.left) * pen.scale)  # the rest is a point away
            pen.text(shortened(face.name, pen.px(12), room), box.left + 5, box.top + 3, 12)


@lru_cache(maxsize=64)
def standing_image(side: Side, standing: Standing, pixels: int) -> Surface:
    """The side's own mark: hollow while the task is open, filled while it holds, and then ticked or
    crossed."""
    colour, is_lost = hex_of(side_text(side)), standing in ("failed", "impossible")
    shape = 'circle r="7.5"' if side == "red" else 'path d="M0-9L9 0 0 9-9 0Z"'
    fill = colour if standing in ("holds", "done") else "none"
    body = f'<{shape} fill="{fill}" stroke="{colour}" stroke-width="1.8" opacity="{0.5 if is_lost else 1}"/>'
    if is_lost or standing == "done":
        sign, ink = ("M-5-5L5 5M5-5L-5 5", TEXT) if is_lost else ("M-4.5 0L-1 3.5 4.5-3.5", INK)
        body += f'<path d="{sign}" fill="none" stroke="{hex_of(ink)}" stroke-width="2.4"/>'
    return from_svg(body, 10.5, pixels)
