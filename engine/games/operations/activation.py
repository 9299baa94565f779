"""The order of play within a turn: by team cards, or by whole armies. It never asks which edition it has."""

from __future__ import annotations

from collections.abc import Iterable

from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.games.operations import events as e
from engine.games.operations.fields import glue
from engine.games.operations.moments import at
from engine.games.operations.orders import binding, hand_of, may_hide_a_card
from engine.games.operations.phases.asking import choose, roll_off
from engine.games.operations.rules import ORDERS
from engine.games.operations.state import Battle, Operations, Step
from engine.games.operations.steps import Ask, Phase


def _steps(names: Iterable[str], *teams: str) -> list[Step]:
    return [Step(name, teams) for name in names]


def _charging(state: Battle, *teams: str) -> list[Step]:
    at_once = state.scenario.turn.fights == "on_activation"
    return _steps((Phase.CHARGE, Phase.CHARGE_FIGHTS) if at_once else (Phase.CHARGE,), *teams)


def begin_turn(game: Operations) -> Flow:
    state, edition = game.state, game.state.edition
    game.emit(e.TurnBegan(_first_card(game)))
    yield from at(game, "round_start")
    if state.by_teams:
        for side in (state.lead, opponent(state.lead)):
            yield from at(game, "turn_start", side)
        game.emit(e.FieldsGlued(glue(state)))
        steps = _steps([Phase.ORDERS] * state.scenario.orders.enabled) + _steps(
            edition.before_cards, *state.teams
        )
    else:
        steps = []
        for side in (state.lead, opponent(state.lead)):
            teams = (team.id for team in state.teams.values() if team.side == side)
            steps += _steps((Phase.ARMY, *edition.whole_turn), *teams)
        steps.append(Step(Phase.OBJECTIVES))
    game.emit(e.StepsPlanned(tuple(steps)))


def _first_card(game: Operations) -> Side:
    state, rule = game.state, game.state.scenario.turn.first_card
    if state.round == 1 or rule == "fixed" or not state.by_teams:
        return state.first
    return opponent(state.lead) if rule == "alternate" else roll_off(game, "first_card")


def activate_army(game: Operations) -> Flow:
    """To a scenario's rules, an army's turn is also one card."""
    game.emit(e.ArmyActivated(side := game.state.teams[game.state.acting[0]].side))
    yield from at(game, "turn_start", side)
    yield from at(game, "card_start", side)


def after_a_step(game: Operations) -> Flow:
    """The moments at the end of a card or of an army's turn, if this step was its last."""
    state = game.state
    if not (state.round and state.acting) or state.phase == Phase.TURN:
        return
    if state.by_teams:
        if state.played and not state.agenda:
            yield from at(game, "card_end", state.side)
    elif state.agenda and state.agenda[0].name in (Phase.ARMY, Phase.OBJECTIVES):
        yield from at(game, "card_end", state.side)
        yield from at(game, "turn_end", state.side)


def _due(state: Battle) -> list[str]:
    """The players of the side that is up who have a card, and have not played one in this go."""
    return [
        player for player in state.players(state.up) if player not in state.gone and hand_of(state, player)
    ]


def play_card(game: Operations) -> Flow:
    """The sides alternate, a card for each player. When all are played, the turn ends."""
    state = game.state
    if not _due(state):
        holding = (
            side
            for side in (opponent(state.up), state.up)
            if any(hand_of(state, p) for p in state.players(side))
        )
        if (side := next(holding, None)) is None:
            game.emit(e.StepsPlanned(tuple(_steps((*state.edition.turn_end, Phase.OBJECTIVES)))))
            return
        game.emit(e.SideUp(side))
    player = yield from choose(state, state.up, Ask.PLAYER, _due(state))
    hand, always = hand_of(state, player), may_hide_a_card(state, player)
    team = yield from choose(state, state.up, Ask.CARD, hand, always=always, player=player)
    game.emit(e.StepsPlanned((*_activate(game, team), *_steps(state.edition.card_end, team))))
    yield from at(game, "card_start", state.up)


def _activate(game: Operations, team: str) -> list[Step]:
    """Play a card, and say what it brings."""
    state, side, firing = game.state, game.state.up, game.state.edition.between_move_and_charge
    moving = (Phase.RESERVES, *state.edition.before_move, Phase.MOVE)
    if (laid := binding(state, team)) is None:
        game.emit(e.TeamActivated(side, team))
        return _steps((*moving, *firing), team) + _charging(state, team)
    other, is_first = next(bound for bound in laid.teams if bound != team), not laid.revealed
    order = next(order for order in ORDERS if order == laid.order)
    if is_first:
        game.emit(e.OrderRevealed(state.teams[team].player, order, (team, other)))
    game.emit(e.TeamActivated(side, team, (other,) if order == "go_go_go" and is_first else ()))
    match order:
        case "gung_ho":
            return _steps((*moving, *firing), team) + ([] if is_first else _charging(state, team, other))
        case "go_go_go":
            return (
                _steps(moving, team, other)
                if is_first
                else _steps(firing, team, other) + _charging(state, team, other)
            )
        case "hold_the_line":
            game.emit(e.TeamActivated(side, other))
            return _steps(state.edition.shooting, team, other)
