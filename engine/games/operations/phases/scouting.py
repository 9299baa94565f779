"""What infiltrators and scouts do once both sides have deployed."""

from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.operations.abilities.movement import Infiltrates, Scouts
from engine.games.operations.abilities.permissions import MayNot
from engine.games.operations.doings import bless
from engine.games.operations.manoeuvres import Manoeuvre
from engine.games.operations.measuring import shapes_of
from engine.games.operations.phases.asking import offer_move
from engine.games.operations.state import Operations
from engine.games.operations.talents import all_have, held_by
from engine.games.operations.units import Unit
from engine.geometry.shapes import EPS


def _hold_back(game: Operations, unit: Unit, kind: type[Infiltrates] | type[Scouts]) -> None:
    name, _ = held_by(game.state, game.state.models[unit.models[0]], kind)[0]
    bless(game, unit.id, name, [MayNot(("charge",))], "next_turn_end")


def steal_a_march(game: Operations) -> Flow:
    """The side with the first card goes first."""
    state = game.state
    middle = state.board.size[0] / 2, state.board.size[1] / 2
    for unit in (*state.on_table(state.first), *state.on_table(opponent(state.first))):
        is_forward = any(state.zone(unit.side).overhang(base) > EPS for base in shapes_of(state, unit))
        if is_forward and not all(trait.charges for trait in all_have(state, unit, Infiltrates)):
            _hold_back(game, unit, Infiltrates)
        if scouts := all_have(state, unit, Scouts):
            best = max(scouts, key=lambda trait: trait.far)
            manoeuvre = Manoeuvre(unit.id, "scout", best.far, keep_off=best.beyond)
            if (yield from offer_move(game, manoeuvre, to=middle)) and not best.charges:
                _hold_back(game, unit, Scouts)
