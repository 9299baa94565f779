"""Orders: laying them face down, and which cards a player holds."""

from __future__ import annotations

from itertools import combinations

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.core.players import side_of
from engine.core.state import Side, opponent
from engine.games.operations.actions import LayOrder
from engine.games.operations.events import OrderLaid
from engine.games.operations.order_cards import NO_ORDER, OrderCard
from engine.games.operations.phases.stages import has_a_part
from engine.games.operations.state import Battle, Laid, Operations
from engine.games.operations.steps import Ask

BLANK = LayOrder(NO_ORDER)


class OrderDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.ORDER
    secret: bool = True

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, LayOrder) or (order := state.scenario.order(action.order)) is None:
            return super().check(state, action)
        if refusal := check_order(state, self.seat, order):
            return refusal
        if len(action.teams) != 2 or len(set(action.teams) & set(living_teams(state, self.seat))) != 2:
            return refuse("orders", "An order binds two of your own teams.")
        return None


def living_teams(state: Battle, player: str) -> list[str]:
    return [team.id for team in state.teams.values() if team.player == player and state.units_of([team.id])]


def check_order(state: Battle, player: str, order: OrderCard) -> Refusal | None:
    if (player, order.key) in state.used_orders:
        return refuse("orders", "{order} has been used; each order serves once a game.", order=order)
    if state.round < order.from_turn:
        return refuse(
            "orders", "{order} cannot be given before turn {turn}.", order=order, turn=order.from_turn
        )
    return None


def lay_orders(game: Operations) -> Flow:
    """Whether a player is asked depends only on what everybody knows."""
    state = game.state
    for player in (*state.players(state.lead), *state.players(opponent(state.lead))):
        pairs = list(combinations(living_teams(state, player), 2))
        orders = [
            LayOrder(order.key, pair)
            for order in state.scenario.orders_in_play
            if not check_order(state, player, order)
            for pair in pairs
        ]
        if orders and player not in state.orders:
            action = yield OrderDecision(side=side_of(player), player=player, choices=(*orders, BLANK))
            assert isinstance(action, LayOrder)
            game.emit(OrderLaid(player, action.order, action.teams))


def binding(state: Battle, team: str) -> Laid | None:
    """The order that binds a team's card, as far as this state knows."""
    laid = state.orders.get(state.teams[team].player)
    return laid if laid and team in laid.teams else None


def hand_of(state: Battle, player: str) -> list[str]:
    """The cards yet to be played. A destroyed team's stays if it is bound, or if dead cards are passes."""
    keeps = state.scenario.turn.dead_cards == "pass"
    teams = (
        team.id for team in state.teams.values() if team.player == player and team.id not in state.played
    )
    if state.scenario.turn.grain == "phase":
        return [team for team in teams if any(has_a_part(state, unit) for unit in state.units_of([team]))]
    return [
        team
        for team in teams
        if binding(state, team) or ((keeps or state.units_of([team])) and not _acts_with_another(state, team))
    ]


def _acts_with_another(state: Battle, team: str) -> bool:
    """A character has no card of its own while it is in a unit, nor after that unit's has served it."""
    return all(
        unit.host or "done" in unit.flags for unit in map(state.units.__getitem__, state.teams[team].units)
    )


def known_cards(state: Battle, side: Side) -> list[str]:
    """Those of a side's cards that the enemy knows it to have. Only they may sway a draw or allow a pass."""
    keeps = state.scenario.turn.dead_cards == "pass"
    return [
        team
        for player in state.players(side)
        for team in hand_of(state, player)
        if keeps or state.units_of([team]) or state.orders[player].revealed
    ]


def may_hide_a_card(state: Battle, player: str) -> bool:
    """Whether, for all the enemy knows, a face-down order keeps a destroyed team's card in the hand.

    Then even a last card must be asked for: to play it unasked would give a blank away.
    """
    laid = state.orders.get(player)
    teams = (team for team in state.teams.values() if team.player == player and team.id not in state.played)
    return laid is not None and not laid.revealed and any(not state.units_of([team.id]) for team in teams)
