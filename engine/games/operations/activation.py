"""The order of play within a turn, by cards or by whole armies. It never asks which edition it has."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence

from engine.core.decisions import Action, Choose, Decision, Done
from engine.core.game import Flow
from engine.core.state import SIDES, Side, opponent
from engine.games.operations import events as e
from engine.games.operations.fields import glue
from engine.games.operations.moments import at
from engine.games.operations.order_cards import STAGES, Share
from engine.games.operations.orders import binding, hand_of, known_cards, may_hide_a_card
from engine.games.operations.phases.asking import UnitsDecision, choose, roll_off
from engine.games.operations.phases.stages import next_stage, phases_of
from engine.games.operations.state import Battle, Operations, Step
from engine.games.operations.steps import Ask, Phase
from engine.games.operations.turn_events import CardPassed, SideDrawn, StageBegan


def _steps(names: Iterable[str], *teams: str) -> list[Step]:
    return [Step(name, teams) for name in names]


def _teams_of(state: Battle, side: Side) -> list[str]:
    return [team.id for team in state.teams.values() if team.side == side]


def begin_turn(game: Operations) -> Flow:
    state, edition = game.state, game.state.edition
    game.emit(e.TurnBegan(_first_card(game)))
    yield from at(game, "round_start")
    if state.by_teams:
        for side in (state.lead, opponent(state.lead)):
            yield from at(game, "turn_start", side)
        game.emit(e.FieldsGlued(glue(state)))
        steps = _steps([Phase.ORDERS] * bool(state.scenario.orders_in_play))
        steps += _steps(edition.before_cards, *state.teams)
    else:
        yield from _first_army(game)
        steps = []
        for side in (state.lead, opponent(state.lead)):
            steps += _steps((Phase.ARMY, *edition.whole_turn), *_teams_of(state, side))
        steps.append(Step(Phase.OBJECTIVES))
    game.emit(e.StepsPlanned(tuple(steps)))


def _first_card(game: Operations) -> Side:
    state, turn = game.state, game.state.scenario.turn
    if state.round == 1 or turn.first_card == "fixed" or not state.by_teams or turn.order != "in_turn":
        return state.first
    return opponent(state.lead) if turn.first_card == "alternate" else roll_off(game, "first_card")


def _is_left_to_chance(state: Battle) -> bool:
    """A side that has seized the first turn has the game's first card."""
    has_seized = state.seized and state.round == 1 and not (state.played or state.stages_done)
    return state.scenario.turn.order != "in_turn" and not has_seized


def _draw(game: Operations, bag: dict[Side, int]) -> None:
    """Red's tokens come first, for a scripted die."""
    if game.state.scenario.turn.order == "bag":
        game.emit(SideDrawn(game.draw([side for side in SIDES for _ in range(bag[side])], 1)[0], bag))
    else:
        game.emit(SideDrawn(roll_off(game, "next_card")))


def _first_army(game: Operations) -> Flow:
    """An army has one card. To pass is to let the enemy's turn come first."""
    state = game.state
    if _is_left_to_chance(state):
        _draw(game, dict.fromkeys(SIDES, 1))
    if state.scenario.turn.passing:
        yield from _play_or_pass(game, state.spokesman(state.lead), _teams_of(state, state.lead)[:1])


def _play_or_pass(game: Operations, player: str, hand: Sequence[str]) -> Generator[Decision, Action, str]:
    """The card that is played, or nothing."""
    side = game.state.up
    action = yield UnitsDecision(
        side=side, player=player, kind=Ask.CARD, choices=(*map(Choose, hand), Done())
    )
    if isinstance(action, Choose):
        return action.option
    game.emit(CardPassed(side))
    return ""


def activate_army(game: Operations) -> Flow:
    """To a scenario's rules, an army's turn is also one card."""
    game.emit(e.ArmyActivated(side := game.state.teams[game.state.acting[0]].side))
    yield from at(game, "turn_start", side)
    yield from at(game, "card_start", side)


def after_a_step(game: Operations) -> Flow:
    """The moments at the end of a card or of an army's turn, if this step was its last."""
    state = game.state
    if not state.round or state.phase == Phase.TURN:
        return
    if state.by_teams:
        # An order may leave a card with no step at all.
        is_a_card = not state.passed if state.phase == Phase.CARD else state.acting
        if is_a_card and state.played and not state.agenda:
            yield from at(game, "card_end", state.up)
    elif state.acting and state.agenda and state.agenda[0].name in (Phase.ARMY, Phase.OBJECTIVES):
        yield from at(game, "card_end", state.side)
        yield from at(game, "turn_end", state.side)


def _due(state: Battle) -> list[str]:
    """The players of the side that is up who have a card, and have not played one in this go."""
    return [
        player for player in state.players(state.up) if player not in state.gone and hand_of(state, player)
    ]


def _bring_a_side_up(game: Operations) -> bool:
    """False if no card is left. In turn, each player of a side plays one; chance gives a side only one."""
    state = game.state
    # The step is begun again after a referee's ruling, and must not draw twice.
    if _is_left_to_chance(state) and not (state.drawn or state.passed):
        bag = {side: len(known_cards(state, side)) for side in SIDES}
        if (any if state.scenario.turn.order == "bag" else all)(bag.values()):
            _draw(game, bag)
    if _due(state):
        return True
    for side in (opponent(state.up), state.up):
        if any(hand_of(state, player) for player in state.players(side)):
            game.emit(e.SideUp(side))
            return True
    return False


def _has_cards(game: Operations) -> bool:
    """A shared turn goes on to its next phase when one has run out of them."""
    state = game.state
    if state.scenario.turn.grain != "phase":
        return _bring_a_side_up(game)
    while not (state.stage and _bring_a_side_up(game)):
        if (stage := next_stage(state)) is None:
            return False
        game.emit(StageBegan(stage))
    return True


def play_card(game: Operations) -> Flow:
    """One card, or a pass. When all are played, the turn ends."""
    state = game.state
    if not _has_cards(game):
        game.emit(e.StepsPlanned(tuple(_steps((*state.edition.turn_end, Phase.OBJECTIVES)))))
        return
    player = yield from choose(state, state.up, Ask.PLAYER, _due(state))
    hand, always = hand_of(state, player), may_hide_a_card(state, player)
    if state.scenario.turn.passing and not state.passed and known_cards(state, opponent(state.up)):
        team = yield from _play_or_pass(game, player, hand)
    else:
        team = yield from choose(state, state.up, Ask.CARD, hand, always=always, player=player)
    if team:
        game.emit(e.StepsPlanned((*_activate(game, team), *_steps(state.edition.card_end, team))))
        yield from at(game, "card_start", state.up)


def _shared_out(state: Battle, share: Share, own: str, other: str = "") -> list[Step]:
    steps = []
    for stage in STAGES:
        if teams := [own] * (stage in share.for_own) + [other] * (stage in share.for_other):
            steps += _steps(phases_of(state, stage), *teams)
    return steps


def _activate(game: Operations, team: str) -> list[Step]:
    """Play a card, and say what it brings."""
    state, side = game.state, game.state.up
    if (laid := binding(state, team)) is None:
        game.emit(e.TeamActivated(side, team))
        return _shared_out(state, Share((state.stage,) if state.stage else STAGES), team)
    other, order = next(bound for bound in laid.teams if bound != team), state.scenario.order(laid.order)
    assert order
    if laid.revealed:
        game.emit(e.TeamActivated(side, team))
        return _shared_out(state, order.second, team, other)
    game.emit(e.OrderRevealed(state.teams[team].player, order.key, (team, other)))
    game.emit(e.TeamActivated(side, team, (other,) if order.first.for_other and not order.at_once else ()))
    steps = _shared_out(state, order.first, team, other)
    if order.at_once:
        game.emit(e.TeamActivated(side, other))
        steps += _shared_out(state, order.second, other, team)
    return steps
