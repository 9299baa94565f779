"""What every page that is a list has: its entries to pick from, ways to add one, and the open one's tools."""

from __future__ import annotations

from functools import partial

from pygame import FRect

from engine.drafts.draft import Place
from engine.editing.entries import title_of
from engine.editing.forms import name_field
from scenes.screens.editor.clicks import Clicks
from scenes.screens.editor.session import Session
from scenes.ui.forms.controls import Controls, Run
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, TEXT, Colour
from scenes.ui.words import tr

_ROW = 27


def draw_adding(pen: Pen, controls: Controls, y: float, clicks: Clicks, has_ready_made: bool = True) -> float:
    pills = [
        (tr("+ Add one"), "add entry", clicks.add_entry, True),
        (tr("Ready-made…"), "ready-made", clicks.add_ready_made, False),
    ]
    return controls.pills(pen, y, pills[: 1 + has_ready_made]) + 10


def draw_entries(pen: Pen, controls: Controls, y: float, session: Session, ground: Colour) -> float:
    box, key, open_one = controls.scroll.box, session.page.key, session.entry
    for index, entry in enumerate(session.draft[key,]):
        row, place = FRect(box.left, y, box.width, _ROW - 1), (key, index)
        face = EDGE if place == open_one else ground
        pen.box(row, controls.spot(row, place, partial(session.open, key, index), face), 5)
        colour = TEXT if entry.get("on", True) else FAINT
        pen.text(title_of(key, entry["name"]), row.left + 8, y + 4, 13, colour, most=row.width - 30)
        if problems := session.problems_of(place):
            pen.dot(row.right - 12, row.centery, 4, BAD if any(each.stops for each in problems) else GOLD)
        y += _ROW
    return y


def draw_tools(
    pen: Pen, controls: Controls, y: float, session: Session, clicks: Clicks, place: Place
) -> float:
    """With the entry's name above them."""
    box, entry, index = controls.scroll.box, session.draft[place], int(place[1])
    title = title_of(session.page.key, entry["name"])
    if "on" in entry:
        flip = partial(session.set, (*place, "on"), not entry["on"])
        controls.switch(pen, box.right, y + 13, entry["on"], (*place, "on"), flip)
        state = tr("In play") if entry["on"] else tr("Switched off")
        pen.text(state, box.right - 42, y + 4, 12.5, TEXT, align="right", most=110)
    pen.text(title, box.left, y, 18, GOLD, bold=True, most=box.width - 160 * ("on" in entry))
    ways: list[tuple[str, Run]] = [(tr("Rename"), partial(clicks.type, name_field(place)))]
    ways += [(tr("Copy"), partial(session.add, entry)), (tr("Remove"), session.remove)]
    ways += [(tr("Earlier"), partial(session.move, place, -1))] * (index > 0)
    ways += [(tr("Later"), partial(session.move, place, 1))] * (index < len(session.draft[place[:1]]) - 1)
    return controls.pills(pen, y + 32, [(label, label, run, False) for label, run in ways]) + 12
