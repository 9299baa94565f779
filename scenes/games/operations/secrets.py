"""The secrets: orders, and an Apocalypse bid."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import FRect

from engine.core.decisions import Action, Choose, Decision
from engine.core.players import player_name
from engine.core.state import Side
from engine.core.terms import SIDE_NAMES, side_name
from engine.games.operations.actions import LayOrder
from engine.games.operations.orders import BLANK, check_order, living_teams
from engine.games.operations.state import Battle
from engine.games.operations.wording.orders import order_text
from engine.games.operations.wording.terms import team_number
from engine.text.words import listed
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, RAISED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ORDER_HEIGHT, _ROW, _MOST_ROWS = 220, 40, 5


class SecretChoice(Dialog):
    def __init__(self, app: App, view: Battle, decision: Decision, act: Callable[[Action], None]) -> None:
        super().__init__(app)
        self.view, self.decision, self._act = view, decision, act

    def answering(self, action: Action) -> Callable[[], None]:
        return self.app.closing(partial(self._act, action))


class OrderDialog(SecretChoice):
    _order = ""
    _teams: tuple[str, ...] = ()

    def __init__(self, app: App, view: Battle, decision: Decision, act: Callable[[Action], None]) -> None:
        super().__init__(app, view, decision, act)
        self._orders, self._living = view.scenario.orders_in_play, living_teams(view, decision.seat)
        width = min(max(780, 250 * len(self._orders)), 1220)
        self._across = max(width // 150, ceil(len(self._living) / _MOST_ROWS))
        self._rows = ceil(len(self._living) / self._across)
        self.size = width, _ORDER_HEIGHT + 260 + _ROW * self._rows

    def _box(self, index: int) -> FRect:
        width = (self.inner.width + 12) / max(3, len(self._orders)) - 12
        return FRect(self.inner.left + index * (width + 12), self.inner.top, width, _ORDER_HEIGHT)

    def _label(self, team: str) -> str:
        view, number = self.view, team_number(self.view, team)
        if view.scenario.turn.by_units:
            return f"{number} · {view.units_of([team])[0].name}"
        return tr("Team {number}", number=number)

    def lay_out(self) -> None:
        view, player, widgets = self.view, self.decision.seat, self.app.widgets
        self.title = tr("{player}: an order for turn {round}", player=player_name(player), round=view.round)
        for index, order in enumerate(self._orders):
            box, usable = self._box(index), not check_order(view, player, order)
            pick = Command(
                order.spoken(),
                partial(self._pick, order.key),
                primary=order.key == self._order,
                enabled=usable,
            )
            widgets.button(FRect(box.left + 10, box.top + 10, box.width - 20, 32), pick)
        teams = [
            Command(
                self._label(team),
                partial(self._bind, team),
                primary=team in self._teams,
                enabled=bool(self._order),
                tip=", ".join(unit.name for unit in view.units_of([team])),
            )
            for team in self._living
        ]
        for row in range(self._rows):
            own, top = teams[row * self._across :][: self._across], self.inner.top + _ORDER_HEIGHT + 44
            box = FRect(self.inner.left, top + _ROW * row, self.inner.width * len(own) / self._across, 36)
            widgets.row(f"teams {row}", box, own)
        # One button for both, or the place of the pointer would tell the next player which was laid.
        lay = LayOrder(self._order, self._teams) if self._order else BLANK
        self.footer(
            Command(tr("See the table"), self.app.close),
            Command(
                tr("Lay the order") if self._order else tr("Lay a blank"),
                self.answering(lay),
                primary=True,
                enabled=not self.decision.check(view, lay),
            ),
        )

    def _pick(self, order: str) -> None:
        self._order, self._teams = ("", ()) if order == self._order else (order, self._teams)
        self.app.rebuild()

    def _bind(self, team: str) -> None:
        self._teams = (
            tuple(t for t in self._teams if t != team) if team in self._teams else (*self._teams[-1:], team)
        )
        self.app.rebuild()

    def paint(self, pen: Pen) -> None:
        for index, order in enumerate(self._orders):
            box, text = self._box(index), order_text(order, self.view.scenario.edition)
            pen.box(box, RAISED, 8, GOLD if order.key == self._order else EDGE)
            y = pen.paragraph(text, box.left + 12, box.top + 52, box.width - 24, 12.5)
            if refusal := check_order(self.view, self.decision.seat, order):
                pen.paragraph(str(refusal), box.left + 12, y + 4, box.width - 24, 11.5, BAD)
        pen.text(
            tr("The two teams that it binds"), self.inner.left, self.inner.top + _ORDER_HEIGHT + 18, 13, GOLD
        )
        note = (
            tr(
                "Each order serves once a game. It stays face down until you play the first of its "
                "two cards, and a blank looks the same."
            )
        ) + (" " + tr("Click the order again to lay a blank instead.")) * bool(self._order)
        below = self.inner.top + _ORDER_HEIGHT + 54 + _ROW * self._rows
        pen.paragraph(note, self.inner.left, below, self.inner.width, 12.5, MUTED)


class BidDialog(SecretChoice):
    size = (560, 270)
    _minutes = 0

    def lay_out(self) -> None:
        most = len(self.decision.choices)
        self.title, self._minutes = (
            tr("{side}: bid for deployment", side=side_name(self.decision.side)),
            self._minutes or (most + 1) // 2,
        )
        steps = [
            Command(
                f"{by:+}".replace("-", "−"),
                partial(self._change, by),
                enabled=1 <= self._minutes + by <= most,
            )
            for by in (-5, -1, 1, 5)
        ]
        self.app.widgets.row("steps", FRect(self.inner.right - 260, self.inner.top + 72, 260, 34), steps)
        self.footer(
            Command(tr("See the table"), self.app.close),
            Command(tr("Bid"), self.answering(Choose(str(self._minutes))), primary=True),
        )

    def _change(self, by: int) -> None:
        self._minutes += by
        self.app.rebuild()

    def paint(self, pen: Pen) -> None:
        text = tr(
            "The lower bid deploys everything first and plays first. What your side has not placed "
            "in the time that it bid goes into reserve."
        )
        pen.paragraph(text, self.inner.left, self.inner.top, self.inner.width, 13)
        pen.heading(tr("{minutes} min", minutes=self._minutes), self.inner.left, self.inner.top + 68, 28)


class LaidOrders(Dialog):
    """What a side has laid this turn."""

    def __init__(self, app: App, view: Battle, side: Side) -> None:
        super().__init__(app)
        self._view, self._players = view, [player for player in view.players(side) if player in view.orders]
        self.title, self.size = (
            later("{side}'s orders", side=SIDE_NAMES[side]),
            (560, 140 + 90 * len(self._players)),
        )

    def lay_out(self) -> None:
        self.footer(Command(tr("Put them away"), self.app.close, primary=True))

    def paint(self, pen: Pen) -> None:
        for row, player in enumerate(self._players):
            laid, (x, y) = self._view.orders[player], self.inner.move(0, 90 * row).topleft
            card = self._view.scenario.order(laid.order)
            order = card.spoken() if card else tr("a blank")
            if laid.teams:
                teams = listed(team_number(self._view, team) for team in laid.teams)
                order = tr("{order}, on teams {teams}", order=order, teams=teams)
            pen.heading(f"{player_name(player)}: {order}", x, y, 15, most=self.inner.width)
            if card:
                pen.paragraph(
                    order_text(card, self._view.scenario.edition), x, y + 24, self.inner.width, 12.5
                )
