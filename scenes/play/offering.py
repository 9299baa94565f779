"""The offers that stand beside a battle, and the moment that a bot waits before it ends one."""

from __future__ import annotations

from pygame import FRect

from scenes.play.panels.offers import Offers, OffersPanel
from scenes.ui.pen import Pen
from scenes.ui.widgets import Widgets

_GRACE = 4.0
"""The seconds for which a bot waits before it ends an offer that is worth having."""


class Offering:
    """Where a method takes `bot_is_next`, a bot is about to act and nobody has asked it to hurry."""

    def __init__(self) -> None:
        self._panel, self._offers, self._grace = OffersPanel(FRect()), Offers(), _GRACE

    def build(self, box: FRect, offers: Offers) -> None:
        self._panel, self._offers = OffersPanel(box), offers

    def offer(self, widgets: Widgets, box: FRect, offers: Offers) -> None:
        self._panel.rect, self._offers = box, offers
        self._panel.offer(widgets, offers)

    def wait_anew(self) -> None:
        self._grace = _GRACE

    def holds_the_bot(self, bot_is_next: bool, pointer: tuple[float, float], seconds: float) -> bool:
        """For a moment if an offer is worth having, and for as long as the pointer is on any."""
        if not (bot_is_next and self._offers.at_stake):
            return False
        if self._panel.rect.collidepoint(pointer):
            return True
        self._grace -= seconds
        return self._offers.weighty and self._grace > 0

    def draw(self, pen: Pen, bot_is_next: bool) -> None:
        offers = self._offers
        left = max(0.0, self._grace / _GRACE) * (bot_is_next and offers.at_stake and offers.weighty)
        self._panel.draw(pen, (offers.text, bool(offers.passing), left))
