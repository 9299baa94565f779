"""The list of a scenario's pages, with a switch for each part that it can do without."""

from __future__ import annotations

from functools import partial

from pygame import FRect

from scenes.screens.editor.session import Session
from scenes.ui.forms.controls import Controls
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, PANEL, TEXT
from scenes.ui.words import tr

_ROW = 26


def draw_rail(pen: Pen, controls: Controls, session: Session) -> None:
    box, y = controls.scroll.box, controls.scroll.top
    groups = (
        (tr("The battle"), False, False),
        (tr("What happens"), False, True),
        (tr("Further parts"), True, False),
    )
    for heading, optional, is_list in groups:
        pages = [page for page in session.pages if (page.optional, bool(page.entries)) == (optional, is_list)]
        if pages:
            pen.heading(heading, box.left + 8, y + 6, 13, most=box.width - 16)
            y += _ROW + 2
        for page in pages:
            row, label = FRect(box.left, y, box.width, _ROW - 1), page.words.label
            face = EDGE if page is session.page else PANEL
            pen.box(row, controls.spot(row, label, partial(session.open, page.key), face), 5)
            on = not optional or session.draft.data[page.key] is not None
            stops = [problem.stops for problem in session.problems if problem.page == page.key != ""]
            room = box.width - 14 - 40 * (optional or is_list) - 14 * bool(stops)
            width = pen.text(label, row.left + 8, y + 3, 13, TEXT if on else MUTED, most=room)
            if stops:
                pen.dot(row.left + width + 17, row.centery, 4, BAD if any(stops) else GOLD)
            if is_list and (count := len(session.draft[page.key,])):
                pen.text(str(count), row.right - 10, y + 4, 12, MUTED, align="right")
            if optional:
                controls.switch(pen, row.right - 5, row.centery, on, (label,), partial(session.switch, page))
            y += _ROW
        y += 6
    controls.scroll.height = y - 6 - controls.scroll.top
