"""The order of play: set-up, then rounds of one turn for each side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from engine.core.dice import DiceSource, SeededDice
from engine.core.events import Event, PhaseBegan
from engine.core.game import Flow, Game
from engine.core.state import Side, opponent
from engine.games.skirmish.charms import end_charms
from engine.games.skirmish.endings import finish
from engine.games.skirmish.events import ExtraMoveEnded
from engine.games.skirmish.hands import SkirmishHands
from engine.games.skirmish.moments import at, now_in
from engine.games.skirmish.phases.charge_moves import move_chargers
from engine.games.skirmish.phases.charges import declare_charges
from engine.games.skirmish.phases.combat import fight
from engine.games.skirmish.phases.dealing import deal_tasks
from engine.games.skirmish.phases.deployment import choose_zones, deploy, roll_for_first_turn, take_roles
from engine.games.skirmish.phases.fortune import opening_weather
from engine.games.skirmish.phases.magic import cast_spells
from engine.games.skirmish.phases.moves import remaining_moves
from engine.games.skirmish.phases.preparing import has_to_prepare, prepare
from engine.games.skirmish.phases.shooting import shoot
from engine.games.skirmish.phases.start import start_round, start_turn
from engine.games.skirmish.phases.terrain import place_terrain
from engine.games.skirmish.referee import SkirmishReferee
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle, Skirmish
from engine.games.skirmish.steps import Phase
from engine.rules.playing import play_once, set_up_places

Controller = Callable[[Skirmish], Flow]


def _lay_the_table(game: Skirmish) -> Flow:
    yield from take_roles(game)
    yield from place_terrain(game)


def _set_out_markers(game: Skirmish) -> Flow:
    book, now = game.state.scenario.book, now_in(game)
    yield from set_up_places(book, now)
    for errand in book.errands:
        errand.set_up(now)
    yield from at(game, "after_terrain")


SET_UP: dict[str, Controller] = {
    Phase.TABLE: _lay_the_table,
    Phase.MARKERS: _set_out_markers,
    Phase.WEATHER: opening_weather,
    Phase.ZONES: choose_zones,
    Phase.DEPLOY: deploy,
    Phase.SCOUTS: deploy,
    Phase.TREASURE: partial(at, moment="after_deployment"),
    Phase.TASKS: deal_tasks,
    Phase.FIRST_TURN: roll_for_first_turn,
    Phase.PREPARE: prepare,
}
TURN: dict[str, Controller] = {
    Phase.START: start_turn,
    Phase.CHARGES: declare_charges,
    Phase.CHARGE_MOVES: move_chargers,
    Phase.MOVES: remaining_moves,
    Phase.MAGIC: cast_spells,
    Phase.SHOOTING: shoot,
    Phase.COMBAT: fight,
}
PHASES = {**SET_UP, Phase.ROUND: start_round, **TURN}
_FOLLOWING = dict(pairwise(PHASES))
_RULED = {phase: phase for phase in TURN if phase != Phase.START} | {Phase.CHARGE_MOVES: "compulsory_moves"}
"""What a scenario's rules call each phase."""
_FOR_EACH_SIDE = (Phase.DEPLOY, Phase.SCOUTS, Phase.PREPARE)


class SkirmishRules:
    phases = PHASES
    referee = SkirmishReferee()

    def __init__(self, setup: Setup) -> None:
        self.setup, self.hands = setup, SkirmishHands()

    def empty_table(self) -> Battle:
        return Battle.before_play(self.setup)

    def play_phase(self, game: Skirmish) -> Flow:
        state = game.state
        book, phase, side = state.scenario.book, state.phase, state.side
        if state.stirring is not None:  # the referee has broken into an extra move
            game.emit(ExtraMoveEnded())
        is_played = not (state.cut_short and phase in _RULED)
        if "phase_start" in book.moments and phase in _RULED and is_played:
            yield from play_once(book, "phase_start", replace(now_in(game, side), subject=_RULED[phase]))
        if is_played:
            yield from PHASES[phase](game)
        if book.rules or book.endings or phase == Phase.COMBAT:
            yield from _end_phase(game, phase, side)
        game.emit(_next_phase(game))


def _end_phase(game: Skirmish, phase: str, side: Side) -> Flow:
    if "phase_end" in game.state.scenario.book.moments and phase in _RULED and not game.state.cut_short:
        yield from at(game, "phase_end", side, _RULED[phase])
    if phase == Phase.COMBAT:
        yield from at(game, "turn_end", side)
        end_charms(game, "turn_end")
        if side != game.state.first:
            yield from at(game, "round_end")
            end_charms(game, "round_end")


def _next_phase(game: Skirmish) -> PhaseBegan:
    state = game.state
    phase, side, first = state.phase, state.side, state.first
    if phase in _FOR_EACH_SIDE and side == first:
        return PhaseBegan(phase, opponent(side), state.round)
    if following := _FOLLOWING.get(phase):
        if following == Phase.PREPARE and not has_to_prepare(state):
            following = Phase.ROUND
        return PhaseBegan(
            following, side if phase in TURN else first, state.round + (following == Phase.ROUND)
        )
    if side == first:
        return PhaseBegan(Phase.START, opponent(side), state.round)
    if state.round == state.last_round:
        finish(game)
    return PhaseBegan(Phase.ROUND, first, state.round + 1)


class SkirmishGame(Game[Battle]):
    """A game of Warheim FS. Without `dice`, they come from the set-up's seed."""

    setup: Setup

    def __init__(self, setup: Setup, events: Sequence[Event] = (), dice: DiceSource | None = None) -> None:
        self.setup = setup
        super().__init__(SkirmishRules(setup), dice or SeededDice(setup.seed), events)
