"""The thin bar: round, side, the steps of the turn, and the score."""

from __future__ import annotations

from typing import NamedTuple

from pygame import FRect

from engine.core.state import SIDES, Side
from engine.skirmish.scoring import score
from engine.skirmish.state import Battle
from engine.skirmish.turn import SET_UP, TURN
from engine.skirmish.wording.terms import PHASE_NAMES
from scenes.panels.panel import PAD, Panel
from scenes.pen import Pen
from scenes.style import FAINT, INK, MUTED, SIDE_COLOURS, TEXT, WHITE, mix, side_text


class Standing(NamedTuple):
    stage: str
    side: Side | None
    steps: tuple[str, ...]
    step: str
    points: tuple[int, ...]


def standing_of(state: Battle, deciding: Side | None) -> Standing:
    """In set-up it is nobody's turn, so the bar shows the side that is `deciding`."""
    steps = tuple(dict.fromkeys(PHASE_NAMES[phase] for phase in (TURN if state.round else SET_UP)))
    stage = f"Round {state.round}" + (f" of {state.last_round}" if state.last_round else "")
    scores = state.outcome.score if state.outcome else {side: score(state, side) for side in SIDES}
    return Standing(
        stage if state.round else "Set-up",
        None if state.outcome else state.side if state.round else deciding,
        steps,
        "" if state.outcome else PHASE_NAMES[state.phase],
        tuple(scores[side]["total"] for side in SIDES),
    )


class TopBar(Panel[Standing]):
    def __init__(self, rect: FRect, left: float, right: float) -> None:
        """The steps and the score lie between `left` and `right`, over the table."""
        super().__init__(rect)
        self._left, self._right = left, right

    def paint(self, pen: Pen, content: Standing) -> None:
        pen.text(content.stage, PAD, 8, 15, bold=True)
        x, side = self._left, content.side
        if side:
            pen.side_mark(side, x + 16, 18, 6)
            pen.text(side.title(), x + 28, 8, 15, side_text(side), bold=True)
        x, passed = x + 74, bool(content.step)
        for step in content.steps:
            width, now = pen.measure(step, 13, bold=True) + 20, step == content.step
            if now:
                pen.box(FRect(x, 6, width, 24), mix(SIDE_COLOURS[side], INK, 0.2) if side else FAINT, 12)
                passed = False
            pen.text(
                step,
                x + width / 2,
                9,
                13,
                WHITE if now else FAINT if passed else MUTED,
                bold=now,
                align="centre",
            )
            x += width + 2
        x = self._right - PAD
        x -= pen.text("MP", x, 11, 11, MUTED, align="right") + 8
        for each, points in zip(SIDES[::-1], content.points[::-1], strict=True):
            x -= pen.text(str(points), x, 8, 15, TEXT, bold=True, align="right") + 11
            pen.side_mark(each, x, 18)
            x -= 18
