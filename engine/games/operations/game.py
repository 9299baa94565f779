"""A game of Team Operations: its phases, and which comes next."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from engine.core.dice import DiceSource, SeededDice
from engine.core.events import Event, PhaseBegan
from engine.core.game import Flow, Game
from engine.core.state import opponent
from engine.games.operations.activation import activate_army, after_a_step, begin_turn, play_card
from engine.games.operations.doings import as_a_step_begins
from engine.games.operations.editions.eighth.edition import Eighth
from engine.games.operations.editions.interface import Edition
from engine.games.operations.editions.seventh.edition import Seventh
from engine.games.operations.events import StepTaken, TerrainPlaced
from engine.games.operations.eyes import EYES, PHASES
from engine.games.operations.hands import OperationsHands
from engine.games.operations.moments import at
from engine.games.operations.orders import lay_orders
from engine.games.operations.phases.charges import charge
from engine.games.operations.phases.moves import move_units
from engine.games.operations.phases.reserves import arrive
from engine.games.operations.phases.set_up import (
    deploy,
    lay_markers,
    pick_team_to_deploy,
    who_deploys_first,
)
from engine.games.operations.phases.shooting import shoot
from engine.games.operations.referee import OperationsReferee
from engine.games.operations.scoring import end_turn, settle
from engine.games.operations.setup import Setup
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Phase
from engine.rules.ledger import RuleUsed

EDITIONS: dict[int, Edition[Battle]] = {8: Eighth(), 7: Seventh()}
_SET_UP = (Phase.TABLE, Phase.MARKERS, Phase.BIDS)


class OperationsRules:
    referee = OperationsReferee()

    def __init__(self, setup: Setup) -> None:
        self.setup, self.edition = setup, EDITIONS[setup.scenario.edition]
        self.hands, self.heard = OperationsHands(), 0
        self.phases: dict[str, Callable[[Operations], Flow]] = {
            Phase.TABLE: self._lay_table,
            Phase.MARKERS: lay_markers,
            Phase.BIDS: who_deploys_first,
            Phase.DEPLOY_TEAM: pick_team_to_deploy,
            Phase.DEPLOY: deploy,
            Phase.TURN: begin_turn,
            Phase.ORDERS: lay_orders,
            Phase.CARD: play_card,
            Phase.ARMY: activate_army,
            Phase.RESERVES: arrive,
            Phase.MOVE: move_units,
            Phase.SHOOT: shoot,
            Phase.CHARGE: charge,
            Phase.OBJECTIVES: end_turn,
            **self.edition.controllers,
        }

    def empty_table(self) -> Battle:
        return Battle.before_play(self.setup, self.edition, EYES)

    def _lay_table(self, game: Operations) -> Flow:
        yield from at(game, "before_terrain")
        for piece in self.setup.pieces:
            game.emit(TerrainPlaced(piece))

    def play_phase(self, game: Operations) -> Flow:
        state, self.heard = game.state, len(game.events)
        yield from as_a_step_begins(game)
        phase, moments = PHASES.get(state.phase), state.scenario.book.moments
        sides = (state.side,) if state.acting else (state.lead, opponent(state.lead))
        if phase and "phase_start" in moments:
            # The referee and a bot's look-ahead may begin a step again.
            so_far = f"{state.round}{state.stage or ''} {len(state.played)} {len(state.agenda)}"
            step = "phase_start", f"{so_far} {phase} {state.acting}"
            if step not in state.ledger.used:
                game.emit(RuleUsed(*step))
                for side in sides:
                    yield from at(game, "phase_start", side, phase)
        yield from self.phases[state.phase](game)
        settle(game)
        if phase:
            for side in sides:
                yield from at(game, "phase_end", side, phase)
        yield from after_a_step(game)
        game.emit(_next_phase(game))


def _next_phase(game: Operations) -> PhaseBegan:
    state = game.state
    if state.agenda:
        step = state.agenda[0]
        game.emit(StepTaken())
        return PhaseBegan(step.name, state.teams[step.teams[0]].side if step.teams else state.up, state.round)
    if state.phase in _SET_UP[:-1]:
        return PhaseBegan(_SET_UP[_SET_UP.index(state.phase) + 1], state.up, 0)
    if len(state.deployed) < len(state.teams):
        return PhaseBegan(Phase.DEPLOY_TEAM, state.up, 0)
    if state.phase in (Phase.DEPLOY, Phase.OBJECTIVES):
        return PhaseBegan(Phase.TURN, state.first, state.round + 1)
    return PhaseBegan(Phase.CARD, state.up, state.round)


class OperationsGame(Game[Battle]):
    """Without `dice`, they come from the set-up's seed."""

    setup: Setup

    def __init__(self, setup: Setup, events: Sequence[Event] = (), dice: DiceSource | None = None) -> None:
        self.setup = setup
        super().__init__(OperationsRules(setup), dice or SeededDice(setup.seed), events)
