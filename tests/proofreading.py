"""Reads what the window draws, and finds the text that is too small, is cut, overlaps or leaves its box."""

import sys
from collections import defaultdict
from contextlib import ExitStack
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from pygame import Rect
from pygame_gui.elements import UIButton, UITextEntryLine

from engine.text.language import spoken
from scenes.games.skirmish import hazards
from scenes.graph import canvas
from scenes.ui import app as window
from scenes.ui import pen, style, widgets
from scenes.ui.dialog import Dialog


class Proof(NamedTuple):
    texts: set[str]
    faults: list[str]


class _Reader:
    def __init__(self, app):
        self.app, self.texts, self.faults = app, set(), {}
        self.inked = defaultdict(dict)
        self.wholes, self.lines = set(), set()
        self.layer = "screen"
        self._last = None

    def shortened(self, text, *how):
        shown = style.shortened(text, *how)
        self.texts.add(text)
        if shown != text and shown.endswith("…") and self.layer != "below":
            self.faults[f"cut: {text!r} to {shown!r}"] = None
        return shown

    def wrapped(self, text, *how):
        self.wholes.add(text)
        self.lines.update(lines := style.wrapped(text, *how))
        return lines

    def sized(self, text, pixels):
        if pixels < round(style.SMALLEST_TYPE * min(self.app.scale, 1)) and text.strip():
            self.faults[f"small: {text!r} at {pixels} px"] = None

    def any_lettering(self, text, pixels, *how):
        self.sized(text, pixels)
        return style.lettering(text, pixels, *how)

    def lettering(self, text, *how):
        self._last = text, self.any_lettering(text, *how)
        return self._last[1]

    def label(self, text, *how):
        self.texts.add(text)
        return self.any_lettering(text, *how)

    def text(self, usual):
        def write(own, text, x, y, size=13, *how, align="left", **more):
            width = usual(own, text, x, y, size, *how, align=align, **more)
            shown, image = self._last
            left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
            lowered = (style.font(own.px(max(size, own.least))).get_height() - image.height) * 0.66
            ink = image.get_bounding_rect(128).move(own.px(left), own.px(y) + lowered)
            clip = own.surface.get_clip()
            if ink and self.layer != "below":
                if ink.left < clip.left - 1 or ink.right > clip.right + 1:
                    self.faults[f"runs off: {shown!r}"] = None
                if ink := ink.clip(clip):
                    self.inked[own.surface, self.layer][tuple(ink)] = shown
            return width

        return write

    def on_layer(self, name, draw):
        def drawing(*how):
            before, self.layer = self.layer, name or object()
            try:
                return draw(*how)
            finally:
                self.layer = before

        return drawing

    def compare(self):
        app = self.app
        main = self.inked[app.surface, "screen"]
        if isinstance(app.screen, Dialog):
            box = pen.to_pixels(app.screen.box, app.scale)
            self.faults |= {f"leaves its dialog: {t!r}": None for r, t in main.items() if not box.contains(r)}
        for widget in app.widgets.manager.get_sprite_group().sprites():
            if isinstance(widget, UIButton | UITextEntryLine) and widget.visible:
                main[tuple(widget.rect.inflate(-2, -2))] = f"[{widget.text}]"
                self.sized(widget.text, widget.font.get_point_size())
        for inked in self.inked.values():
            for (a, one), (b, other) in combinations(inked.items(), 2):
                if min(Rect(a).clip(b).size) > 1 and not one[0] == other[0] == "[":
                    self.faults[f"overlap: {one!r} and {other!r}"] = None


def _letterers():
    modules = (module for name, module in list(sys.modules.items()) if name.startswith("scenes."))
    return [m for m in modules if m is not style and getattr(m, "lettering", None) is style.lettering]


def proofread(app, change):
    """What is drawn after a change that makes the window build itself anew, such as of the language."""
    reader = _Reader(app)
    with ExitStack() as patches:
        for owner, name, stand_in in (
            *((module, "lettering", reader.any_lettering) for module in _letterers()),
            (pen, "shortened", reader.shortened),
            (widgets, "shortened", reader.shortened),
            (pen, "wrapped", reader.wrapped),
            (pen, "lettering", reader.lettering),
            (canvas, "lettering", reader.label),
            (hazards, "lettering", reader.label),
            (pen.Pen, "text", reader.text(pen.Pen.text)),
            (window, "draw_hint", reader.on_layer(None, window.draw_hint)),
        ):
            patches.enter_context(patch.object(owner, name, stand_in))
        change()
        if len(app.stack) > 1:
            below = app.stack[0]
            patches.enter_context(patch.object(below, "draw", reader.on_layer("below", below.draw)))
        for place in [place for place in reader.inked if place[0] is app.surface]:
            del reader.inked[place]  # only panels keep their pictures from one frame to the next
        app.frame(0)
    reader.compare()
    chips = [chip for _, chip in getattr(getattr(app.screen, "chips", None), "drawn", ())]
    tips = {spoken(each.tip) for each in (*app.widgets.buttons.values(), *chips)}
    return Proof(reader.texts - reader.lines | reader.wholes | tips, list(reader.faults))
