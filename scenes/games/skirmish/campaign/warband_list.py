"""A warband drawn as a list, with its heading, profiles and purse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from pygame import FRect

from engine.core.state import Side
from engine.core.terms import item_name, model_name, short_name, term
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import ABBREVIATIONS, Fighter, Profile
from engine.games.skirmish.names import ROLE_NAMES
from engine.games.skirmish.recruiting import Band, Entry, Warband, fighters_of
from engine.games.skirmish.state import Model
from engine.games.skirmish.wording.abilities import rule_word
from scenes.games.skirmish.sprites import portrait
from scenes.ui.chips import Chip, Chips
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, GOOD, MUTED, PANEL, RAISED, TEXT, side_text
from scenes.ui.words import tr, trn

_STAT = 19


def draw_token(
    pen: Pen,
    fighter: Fighter,
    charts: Charts,
    side: Side,
    x: float,
    y: float,
    size: float = 26,
    owner: str = "",
) -> None:
    pen.picture(portrait(Model.of("", side, fighter, charts, owner), pen.px(size)), x, y)


def purse_text(warband: Warband) -> str:
    return tr("{crowns}, loot {loot}", crowns=crown_count(warband.crowns or 0), loot=warband.loot)


def stash_text(warband: Warband) -> str:
    items = (item_name(item) + f" × {n}" * (n > 1) for item, n in Counter(warband.stash).items())
    return tr("In the stash: {items}", items=", ".join(items))


def _middles(pen: Pen, right: float) -> Iterator[tuple[str, float]]:
    """Each characteristic from the right, with the middle of a column that is as wide as its heading."""
    for field, name in reversed(ABBREVIATIONS.items()):
        width = max(_STAT, pen.measure(short_name(name), 12) + 3)
        yield field, right - width / 2
        right -= width


def draw_heads(pen: Pen, right: float, y: float) -> None:
    for field, x in _middles(pen, right):
        pen.text(short_name(ABBREVIATIONS[field]), x, y - 2, 12, MUTED, align="centre")


def draw_profile(pen: Pen, profile: Profile, right: float, y: float, usual: Profile | None = None) -> None:
    """Green above the `usual` one and red below."""
    for field, x in _middles(pen, right):
        value, was = getattr(profile, field), getattr(usual or profile, field)
        colour = GOOD if value > was else BAD if value < was else TEXT
        pen.text(str(value), x, y, 12.5, colour, bold=value != was, align="centre")


class WarbandList:
    """A row for each hero and group. With `pick`, a row can be clicked."""

    def __init__(self, band: Band, charts: Charts, side: Side = "red") -> None:
        self._band, self._charts, self._side = band, charts, side

    def draw(
        self,
        pen: Pen,
        warband: Warband,
        scroll: Scroll,
        *,
        marked: int | None = None,
        dead: Sequence[int] = (),
        pick: tuple[Chips, Callable[[int], object]] | None = None,
    ) -> None:
        box, y = scroll.box, scroll.top
        draw_heads(pen, box.right - 4, box.top - 17)
        with scroll.drawing(pen):
            for index, members in groupby(fighters_of(warband, self._band, self._charts), lambda f: f.group):
                entry, group = warband.models[index], list(members)
                note = (
                    tr("Dead")
                    if index in dead
                    else trn("Misses {n} battle", "Misses {n} battles", entry.misses) * bool(entry.misses)
                )
                about = self._about(group, priced=warband.crowns is None)
                lines = min(3, len(pen.lines(about, box.width - 48, 11)))
                row = FRect(box.left, y, box.width, 26 + 15 * (lines + bool(note)))
                lit = pick and pick[0].area(pen, row, Chip(entry.title, partial(pick[1], index), of="list"))
                if index == marked or lit:
                    pen.box(row, RAISED, 6, GOLD if index == marked else EDGE)
                draw_token(
                    pen, group[-1], self._charts, self._side, box.left + 20, y + 20, owner=warband.name
                )
                name = group[0].spoken() if entry.count == 1 else f"{entry_name(entry)} × {entry.count}"
                pen.text(
                    name, box.left + 40, y + 3, 13, FAINT if note else TEXT, bold=True, most=box.width - 238
                )
                usual = next((r.profile for r in self._band.recruits if r.type == group[0].type), None)
                draw_profile(pen, group[0].profile, box.right - 4, y + 4, usual)
                below = pen.paragraph(about, box.left + 40, y + 21, box.width - 48, 11, MUTED, most_lines=3)
                pen.text(note, box.left + 40, below, 11, BAD)
                y += row.height + 2
            if warband.stash:
                y = pen.paragraph(stash_text(warband), box.left + 8, y + 4, box.width - 16, 11, MUTED)
            scroll.height = y - scroll.top

    def _about(self, group: list[Fighter], *, priced: bool) -> str:
        fighter = group[0]
        figure = (
            crown_count(sum(each.cost for each in group))
            if priced
            else tr("{experience} XP", experience=fighter.experience)
        )
        is_promoted = any(r.type == fighter.type and r.rank == "henchman" for r in self._band.recruits)
        is_said = fighter.rank == "leader" or (is_promoted and fighter.is_hero)
        roles = [*[fighter.rank] * is_said, *filter(None, (each.role for each in group))]
        parts = (
            figure,
            ", ".join(term(ROLE_NAMES, role) for role in roles),
            ", ".join(map(item_name, fighter.equipment)),
            ", ".join(self._charts.spells[key].spoken() for key in fighter.spells),
            ", ".join(rule_word(self._charts, trait) for trait in fighter.traits),
        )
        return " · ".join(filter(None, parts))


def entry_name(entry: Entry) -> str:
    return model_name(entry.title, entry.type)


def crown_count(count: int) -> str:
    return trn("{n} crown", "{n} crowns", count)


def side_heading(pen: Pen, box: FRect, side: Side, name: str, most: float) -> None:
    pen.box(box, PANEL, 8)
    pen.side_mark(side, box.left + 18, box.top + 20)
    pen.text(name, box.left + 32, box.top + 9, 16, side_text(side), bold=True, most=most)
