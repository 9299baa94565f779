"""Whether a finding holds under every style of play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.bots.seats import STYLES
from engine.lab.review.review import Count
from engine.lab.statistics import wilson

_ENOUGH = 3
"""Games with a style, to say anything of it."""
_MUCH = 0.5
"""The part of a finding's lead over its bar that some games must keep, unless they show it by themselves."""


class ByStyle(NamedTuple):
    """The styles without which a finding is gone, those with which it is, and those that leave it open."""

    needs: list[str]
    fails: list[str]
    open: list[str]


def by_style(count: Count, bar: float, styles: Sequence[str]) -> ByStyle:
    def verdict(style: str, playing: bool) -> Literal["holds", "fails", "faint", "untried"]:
        hits, tries = count.among(style, playing=playing)
        if tries < _ENOUGH:
            return "untried"
        # With no effect at all, half of such shares would lie just on the finding's side of the bar.
        kept, rate = (hits / tries - bar) / (count.share - bar), wilson(hits, tries)
        return "fails" if kept <= 0 else "faint" if kept < _MUCH and rate.low <= bar <= rate.high else "holds"

    under, without = ({style: verdict(style, playing) for style in styles} for playing in (True, False))
    # After many games, a question that hardly arises without a style depends on that style.
    gone = ("fails",) if count.tries < _ENOUGH * len(STYLES) else ("fails", "untried")
    return ByStyle(
        [style for style in styles if without[style] in gone],
        [style for style in styles if under[style] == "fails"],
        [style for style in styles if under[style] in ("faint", "untried") or without[style] == "faint"],
    )
