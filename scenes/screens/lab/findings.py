"""What a run has found, which fills in while the games are played: the verdict, and then its grounds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from engine.games.option_names import value_shown
from engine.lab.figures import figure_of, in_order
from engine.lab.job import Job
from engine.lab.review.findings import Finding
from engine.lab.summary import shown
from scenes.screens.lab.experiment import Snapshot
from scenes.ui.chips import Chip, Chips
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import EDGE, FAINT, GOLD, GOOD, MUTED, TEXT, Colour
from scenes.ui.words import later, tr

_ROW, _NAMES, _WATCH = 38, 270, 110
_KEY = later(
    "Under each figure is its 95% interval: where it may truly lie. “None shown” means that the difference "
    "may be luck."
)


class Findings:
    """`watch` opens a finding's game, once there are any to open."""

    def __init__(self, scroll: Scroll, chips: Chips, watch: Callable[[Finding], object] | None) -> None:
        self._scroll, self._chips, self._watch = scroll, chips, watch
        self._hints: list[tuple[FRect, Hint]] = []

    def hint(self, at: tuple[float, float]) -> Hint | None:
        is_inside = self._scroll.box.collidepoint(at)
        return next((hint for box, hint in self._hints if is_inside and box.collidepoint(at)), None)

    def draw(self, pen: Pen, job: Job, snapshot: Snapshot) -> None:
        scroll, self._hints = self._scroll, []
        with scroll.drawing(pen):
            y = scroll.top
            for number, paragraph in enumerate(snapshot.verdict):
                leads = not number or job.purpose == "figures"
                size, colour = (16, TEXT) if leads else (13, MUTED)
                y = pen.paragraph(paragraph, scroll.box.left, y, scroll.box.width, size, colour) + 8
            if snapshot.figures:
                y = self._draw_figures(pen, y + 6, job, snapshot)
            for finding in snapshot.found:
                y = self._draw_finding(pen, y + 4, finding)
            if snapshot.table:
                y = self._draw_table(pen, y + 10, snapshot.table, is_ranked=job.purpose == "balance")
            scroll.height = y - scroll.top

    def _draw_figures(self, pen: Pen, y: float, job: Job, snapshot: Snapshot) -> float:
        """Beside each later variant's figure stands its difference from the first."""
        box = self._scroll.box
        width = min(250.0, (box.width - _NAMES) / (2 * len(job.variants) - 1))
        lefts = [box.left + _NAMES + width * max(0, 2 * index - 1) for index in range(len(job.variants))]
        if job.varied:
            y = pen.paragraph(_KEY, box.left, y - 6, box.width, 12.5, MUTED) + 8
            pen.heading(snapshot.varied, box.left, y, 13, most=_NAMES - 8)
        for index, (variant, left) in enumerate(zip(job.variants, lefts, strict=True)):
            pen.heading(value_shown(variant.label) or tr("With 95% intervals"), left, y, 13, most=width - 6)
            if index:
                pen.text(tr("Difference"), left + width, y, 13, MUTED, most=width - 6)
        y += 22
        for key in in_order(*snapshot.figures):
            figure = figure_of(key, snapshot.entrants)
            self._hints.append((FRect(box.left, y, box.width, _ROW), Hint(figure.name, (figure.about,))))
            pen.rule(box.left, y, box.width, EDGE)
            lines = len(pen.lines(figure.name, _NAMES - 8, 13))
            pen.paragraph(figure.name, box.left, y + (9 if lines == 1 else 1), _NAMES - 8, most_lines=2)
            for index, (figures, left) in enumerate(zip(snapshot.figures, lefts, strict=True)):
                if key in figures:
                    _cell(pen, FRect(left, y, width - 6, _ROW), *shown(key, figures[key]), TEXT)
                if index and (change := snapshot.differences[index - 1].get(key)):
                    value, interval = shown(key, change.estimate, difference=True)
                    words, colour = (value, GOLD) if change.shown else (tr("none shown"), FAINT)
                    _cell(pen, FRect(left + width, y, width - 6, _ROW), words, interval, colour)
            y += _ROW
        return y

    def _draw_table(self, pen: Pen, y: float, table: Sequence[Sequence[str]], *, is_ranked: bool) -> float:
        """The first row is of headings."""
        box, (heads, *rows) = self._scroll.box, table
        widths = [_NAMES, 70.0, *[(box.width - _NAMES - 70) / (len(heads) - 2)] * (len(heads) - 2)]
        columns = [(box.left + sum(widths[:n]), width - 10) for n, width in enumerate(widths)]
        y = 4 + max(
            pen.paragraph(head, left, y, width, 13, GOLD, bold=True, most_lines=4)
            for head, (left, width) in zip(heads, columns, strict=True)
        )
        for number, row in enumerate(rows):
            is_best = is_ranked and not number
            pen.rule(box.left, y, box.width, EDGE)
            for cell, (left, width) in zip(row, columns, strict=True):
                pen.text(cell, left, y + 5, 13.5, GOOD if is_best else TEXT, bold=is_best, most=width)
            y += 28
        return y

    def _draw_finding(self, pen: Pen, y: float, finding: Finding) -> float:
        box = self._scroll.box
        width = box.width - _WATCH - 12
        pen.rule(box.left, y, box.width, EDGE)
        pen.heading(finding.title, box.left, y + 8, 14, most=width)
        watch = Chip(
            tr("Watch"),
            self._watch and partial(self._watch, finding),
            tip=finding.watch,
            of=finding.text,
        )
        self._chips.draw(pen, FRect(box.right - _WATCH, y + 10, _WATCH, 28), watch)
        y = pen.paragraph(finding.text, box.left, y + 30, width, 13.5)
        return pen.paragraph(finding.styles, box.left, y, width, 13, GOOD if finding.robust else MUTED) + 6


def _cell(pen: Pen, box: FRect, value: str, interval: str, colour: Colour) -> None:
    pen.text(value, box.left, box.top + 2, 13.5, colour, bold=True, most=box.width)
    pen.text(interval, box.left, box.top + 20, 10.5, MUTED, most=box.width)
