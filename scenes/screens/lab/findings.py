"""The figures of a run as a table, which fills in while the games are played."""

from __future__ import annotations

from pygame import FRect

from engine.games.option_names import option_name, value_shown
from engine.lab.figures import figure_of, in_order
from engine.lab.job import Job
from engine.lab.summary import shown
from scenes.screens.lab.experiment import Snapshot
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import EDGE, FAINT, GOOD, MUTED, TEXT
from scenes.ui.words import tr

ROW, _NAMES = 38, 215


def keys_of(snapshot: Snapshot) -> list[str]:
    return in_order(*snapshot.figures)


def draw_findings(pen: Pen, scroll: Scroll, job: Job, snapshot: Snapshot) -> None:
    """Beside each later variant's figure stands its difference from the first."""
    box, keys = scroll.box, keys_of(snapshot)
    width = min(250.0, (box.width - _NAMES) / (2 * len(job.variants) - 1))
    lefts = [box.left + _NAMES + width * max(0, 2 * index - 1) for index in range(len(job.variants))]
    if job.varied:
        pen.heading(option_name(job.varied), box.left, box.top - 22, 13, most=_NAMES - 8)
    for index, (variant, left) in enumerate(zip(job.variants, lefts, strict=True)):
        pen.heading(
            value_shown(variant.label) or tr("With 95% intervals"), left, box.top - 22, 13, most=width - 6
        )
        if index:
            pen.text(tr("Difference"), left + width, box.top - 22, 13, MUTED, most=width - 6)
    scroll.height = ROW * len(keys)
    with scroll.drawing(pen):
        for row, key in enumerate(keys):
            y = scroll.top + ROW * row
            pen.rule(box.left, y, box.width, EDGE)
            pen.text(figure_of(key).name, box.left, y + 9, 13, most=_NAMES - 8)
            for index, (figures, left) in enumerate(zip(snapshot.figures, lefts, strict=True)):
                if key in figures:
                    _cell(pen, FRect(left, y, width - 6, ROW), *shown(key, figures[key]), TEXT)
                if index and (change := snapshot.differences[index - 1].get(key)):
                    value, interval = shown(key, change, difference=True)
                    words, colour = (tr("none shown"), FAINT) if change.holds_zero else (value, GOOD)
                    _cell(pen, FRect(left + width, y, width - 6, ROW), words, interval, colour)


def _cell(pen: Pen, box: FRect, value: str, interval: str, colour: tuple[int, int, int]) -> None:
    pen.text(value, box.left, box.top + 2, 13.5, colour, bold=True, most=box.width)
    pen.text(interval, box.left, box.top + 20, 10.5, MUTED, most=box.width)
