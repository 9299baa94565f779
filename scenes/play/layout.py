"""Where the table and its panels lie, in layout units."""

from __future__ import annotations

from typing import NamedTuple

from pygame import FRect

COLUMN, SLIM_RAIL, OPEN_RAIL = 300, 30, 200
SHORT_CARD, LONG_CARD = 84, 166
_BAR, _BARE_BAR, _STRIP, _PROMPT, _BAND, _BAND_DICE = 32, 42, 30, 204, 86, 300
_OVERVIEW, _GAP = 96, 6


class Needs(NamedTuple):
    """A `bare` layout is the presenter's: a bar, the table, and a band with a caption, the dice and the
    buttons. The others are a width for the `rail`, and heights."""

    bare: bool
    rail: float
    cards: bool
    mission: float
    offers: float = 0
    caption: float = 0
    foot: float = 0


class Layout(NamedTuple):
    """What is not shown has no size. Only the overview lies over the table, unless the layout is bare."""

    table: FRect
    bar: FRect
    rail: FRect
    strip: FRect
    caption: FRect
    foot: FRect
    prompt: FRect
    card: FRect
    dice: FRect
    log: FRect
    offers: FRect
    mission: FRect
    overview: FRect

    @property
    def corners(self) -> list[FRect]:
        """Where the overview may lie. The lower left has the spells in play."""
        inner, size = self.table.inflate(-2 * _GAP, -2 * _GAP), self.overview
        every = (
            size.move_to(topright=inner.topright),
            size.move_to(topleft=inner.topleft),
            size.move_to(bottomright=inner.bottomright),
        )
        return [corner for corner in every if corner.collidelist([self.offers, self.mission]) < 0]


def lay_out(window: FRect, table_size: tuple[float, float], needs: Needs) -> Layout:
    bar = window.move_to(height=_BARE_BAR if needs.bare else _BAR)
    column, band = window.right - COLUMN, max(_BAND, needs.caption) * needs.bare
    width, bottom = (window.width if needs.bare else column) - needs.rail, window.bottom - band
    foot = FRect(needs.rail, bottom - needs.foot, width, needs.foot)
    caption = _above(foot, 0 if needs.bare else needs.caption)
    strip = _above(caption, _STRIP * needs.cards)
    table = FRect(needs.rail, bar.bottom, width, strip.top - bar.bottom)
    rail = FRect(0, bar.bottom, needs.rail, bottom - bar.bottom)
    across, down = (side * _OVERVIEW / (table_size[0] * table_size[1]) ** 0.5 for side in table_size)
    overview = FRect(0, 0, across, down).move_to(right=table.right - _GAP, top=table.top + _GAP)
    if needs.bare:
        prompt, card, log = FRect(column, bottom, COLUMN, band), FRect(), FRect()
        dice = FRect(column - _BAND_DICE, bottom, _BAND_DICE, band)
        caption = FRect(0, bottom, dice.left, band)
        offers = FRect(column, table.bottom - needs.offers, COLUMN, needs.offers)
        mission = FRect(table.left + _GAP, table.top + _GAP, COLUMN, needs.mission)
    else:
        prompt = FRect(column, bar.bottom, COLUMN, _PROMPT)
        card = FRect(column, prompt.bottom, COLUMN, SHORT_CARD)
        dice = FRect(column, card.bottom, COLUMN, LONG_CARD - SHORT_CARD)
        mission = FRect(column, bottom - needs.mission, COLUMN, needs.mission)
        offers = _above(mission, needs.offers)
        log = _above(offers, offers.top - dice.bottom)
    return Layout(table, bar, rail, strip, caption, foot, prompt, card, dice, log, offers, mission, overview)


def _above(other: FRect, height: float) -> FRect:
    return FRect(other.left, other.top - height, other.width, height)
