"""The secrets: orders, and an Apocalypse bid."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.decisions import Action, Choose, Decision
from engine.core.players import player_name
from engine.core.state import Side
from engine.core.terms import SIDE_NAMES, side_name
from engine.games.operations.actions import LayOrder
from engine.games.operations.orders import BLANK, check_order, living_teams
from engine.games.operations.rules import ORDER_NAMES, ORDERS
from engine.games.operations.state import Battle
from engine.games.operations.wording.terms import ORDER_TEXTS, team_number
from engine.text.words import listed
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, RAISED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class SecretChoice(Dialog):
    def __init__(self, app: App, view: Battle, decision: Decision, act: Callable[[Action], None]) -> None:
        super().__init__(app)
        self.view, self.decision, self._act = view, decision, act

    def answering(self, action: Action) -> Callable[[], None]:
        return self.app.closing(partial(self._act, action))


class OrderDialog(SecretChoice):
    size = (780, 470)
    _order = ""
    _teams: tuple[str, ...] = ()

    def _box(self, index: int) -> FRect:
        width = (self.inner.width - 24) / 3
        return FRect(self.inner.left + index * (width + 12), self.inner.top, width, 170)

    def lay_out(self) -> None:
        view, player, widgets = self.view, self.decision.seat, self.app.widgets
        self.title = tr("{player}: an order for turn {round}", player=player_name(player), round=view.round)
        for index, order in enumerate(ORDERS):
            box, usable = self._box(index), not check_order(view, player, order)
            pick = Command(
                ORDER_NAMES[order], partial(self._pick, order), primary=order == self._order, enabled=usable
            )
            widgets.button(FRect(box.left + 10, box.top + 10, box.width - 20, 32), pick)
        teams = [
            Command(
                tr("Team {number}", number=team_number(view, team)),
                partial(self._bind, team),
                primary=team in self._teams,
                enabled=bool(self._order),
                tip=", ".join(unit.name for unit in view.units_of([team])),
            )
            for team in living_teams(view, player)
        ]
        widgets.row(
            "teams",
            FRect(self.inner.left, self.inner.top + 214, min(self.inner.width, 130 * len(teams)), 36),
            teams,
        )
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
        for index, order in enumerate(ORDERS):
            box = self._box(index)
            pen.box(box, RAISED, 8, GOLD if order == self._order else EDGE)
            y = pen.paragraph(ORDER_TEXTS[order], box.left + 12, box.top + 52, box.width - 24, 12.5)
            if refusal := check_order(self.view, self.decision.seat, order):
                pen.paragraph(str(refusal), box.left + 12, y + 4, box.width - 24, 11.5, BAD)
        pen.text(tr("The two teams that it binds"), self.inner.left, self.inner.top + 188, 13, GOLD)
        note = (
            tr(
                "Each order serves once a game. It stays face down until you play the first of its "
                "two cards, and a blank looks the same."
            )
        ) + (" " + tr("Click the order again to lay a blank instead.")) * bool(self._order)
        pen.paragraph(note, self.inner.left, self.inner.top + 264, self.inner.width, 12.5, MUTED)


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
            (560, 140 + 70 * len(self._players)),
        )

    def lay_out(self) -> None:
        self.footer(Command(tr("Put them away"), self.app.close, primary=True))

    def paint(self, pen: Pen) -> None:
        for row, player in enumerate(self._players):
            laid, (x, y) = self._view.orders[player], self.inner.move(0, 70 * row).topleft
            order = tr(ORDER_NAMES.get(laid.order) or later("a blank"))
            if laid.teams:
                teams = listed(team_number(self._view, team) for team in laid.teams)
                order = tr("{order}, on teams {teams}", order=order, teams=teams)
            pen.heading(f"{player_name(player)}: {order}", x, y, 15, most=self.inner.width)
            pen.paragraph(ORDER_TEXTS.get(laid.order, ""), x, y + 24, self.inner.width, 12.5)
