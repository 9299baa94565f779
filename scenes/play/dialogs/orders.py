"""Giving standing orders, and taking them back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.core.players import player_name, side_of
from scenes.play.match import Match
from scenes.play.standing_orders import Matter
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _HEADING, _NAMES = 32, 38, 200


class OrdersDialog(Dialog):
    title = later("Standing orders")

    def __init__(self, app: App, match: Match, matters: Sequence[Matter]) -> None:
        super().__init__(app)
        self._match, self._matters, self._players = match, matters, match.game.setup.humans
        self.size = 780, 136 + len(self._players) * (_HEADING + _ROW * len(matters))

    def lay_out(self) -> None:
        self.footer(Command(tr("Done"), self.app.close, "space", primary=True))

    def paint(self, pen: Pen) -> None:
        inner, match = self.inner, self._match
        y = inner.top
        for player in self._players:
            pen.text(player_name(player), inner.left, y + 6, 15, side_text(side_of(player)), bold=True)
            y += _HEADING
            for kind, name, orders in self._matters:
                pen.text(name, inner.left, y + 3, 13, most=_NAMES - 8)
                chips = (
                    Chip(
                        order.label if order else tr("Ask me"),
                        partial(match.give_order, player, kind, order),
                        match.orders.get((player, kind)) == order,
                        of=f"{player} {kind}",
                    )
                    for order in (None, *orders)
                )
                self.chips.flow(pen, chips, inner.left + _NAMES, y, inner.width - _NAMES)
                y += _ROW
        note = tr("They hold until you leave this battle.")
        pen.text(note, inner.left, inner.bottom - 28, 12.5, MUTED, most=inner.width - 190)
