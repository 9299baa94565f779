"""Draws the lines of a rule, with a spot to click on each part that can be changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from engine.editing.edits import Click, Line, Span
from scenes.ui.forms.controls import Controls
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, GOLD, MUTED, NIGHT, PANEL, RAISED, TEXT, WHITE, mix

_LINE, _CHIP, _LEAD, _FOLD, _PAD, _TOOL = 28, 24, 88, 16, 6, 24
_SIZES = {"add": 12.0, "more": 12.0}
_LEAST_ROOM = 0.45
"""The share of the width that is left for the words, however deep a line lies."""


class SentenceView:
    def __init__(self, controls: Controls, run: Callable[[Click], object], size: float) -> None:
        self._controls, self._run, self._size = controls, run, size

    def draw(self, pen: Pen, y: float, lines: Iterable[Line]) -> float:
        """Returns the y below them."""
        box = self._controls.scroll.box
        top = y
        for line in lines:
            leads, folds, ends_in_a_fold = line.indent
            left = box.left + min(leads * _LEAD + folds * _FOLD, box.width * (1 - _LEAST_ROOM))
            if line.begins_a_row and (leads, folds) == (1, 0) and y > top:
                pen.rule(box.left, y + 4, box.width, RAISED)
                y += 10
            colour = FAINT if line.is_empty else GOLD
            pen.text(line.lead, left - 10, y + 3, 13, colour, bold=True, align="right", most=_LEAD - 12)
            right = self._draw_tools(pen, box.right, y, line.tools)
            below = self._draw_spans(pen, FRect(left, y, right - left - 4, 0), line.spans)
            if ends_in_a_fold:
                pen.box(FRect(left - 10, y - 2, 2, below - y), mix(EDGE, GOLD, 0.3))
            y = below
        return y

    def _spot(self, rect: FRect, span: Span, face: tuple[int, int, int]) -> tuple[int, int, int]:
        assert span.click
        return self._controls.spot(rect, (span.role, span.place), partial(self._run, span.click), face)

    def _draw_tools(self, pen: Pen, right: float, y: float, tools: Iterable[Span]) -> float:
        for tool in [*tools][::-1]:
            width = pen.measure(tool.text, 12) + 2 * _PAD if tool.role == "swap" else _TOOL - 2
            area = FRect(right - width, y, width, _CHIP)
            pen.box(area, self._spot(area, tool, PANEL), 5, RAISED)
            if tool.role in ("up", "down"):
                pen.arrowhead(area.centerx, area.centery, tool.role == "up", MUTED)
            else:
                pen.across(
                    tool.text, area, 3 if tool.role == "swap" else 1, 12 if tool.role == "swap" else 15, MUTED
                )
            right = area.left - 2
        return right

    def _draw_spans(self, pen: Pen, room: FRect, spans: Iterable[Span]) -> float:
        """They flow as text does. A chip is broken only if it would not fit on a line of its own."""
        x, y = room.topleft
        for span in spans:
            size, pad = _SIZES.get(span.role, self._size), _PAD * (span.role not in ("words", "form"))
            text = f"+ {span.text}" if span.role == "add" else span.text
            x += 6 * (span.role in (*_SIZES, "remove") and x > room.left)
            is_whole = pad and pen.measure(text, size) + 2 * pad <= room.width * 0.6
            run = ""
            for word in [text] if is_whole else re.findall(r"\s*\S+|\s+", text):
                is_full = x + pen.measure(run + word, size) + 2 * pad > room.right
                if is_full and (run or x > room.left) and word.strip(" ,.;:″"):
                    self._draw_run(pen, span, run, x, y, room.right - x)
                    x, y, run, word = room.left, y + _LINE, "", word.lstrip()
                run += word
            x += self._draw_run(pen, span, run, x, y, room.right + _PAD - x)
        return y + _LINE

    def _draw_run(self, pen: Pen, span: Span, text: str, x: float, y: float, most: float) -> float:
        """As much of a span as is on one line. Returns its width."""
        size, role = _SIZES.get(span.role, self._size), span.role
        pad = 0 if role in ("words", "form") else 3 if role == "remove" else _PAD
        area, ink = FRect(x, y, min(pen.measure(text, size) + 2 * pad, max(most, 12)), _CHIP), TEXT
        if not text:
            return 0
        if role == "value":
            pen.box(area, self._spot(area, span, mix(RAISED, GOLD, 0.16)), 5)
            ink = mix(GOLD, WHITE, 0.35)
        elif role == "add":
            pen.box(area, self._spot(area, span, NIGHT), 12, EDGE)
            ink = MUTED
        elif span.click:
            pen.box(area, self._spot(area, span, PANEL), 5)
            ink = TEXT if role == "form" else MUTED
            if role == "form":
                pen.rule(area.left, area.bottom - 2, area.width, mix(EDGE, GOLD, 0.5))
        pen.text(text, x + pad, area.centery - size * 0.72, size, ink, most=area.width + 4)
        return area.width
