"""A move or a charge outside the movement phase, which a spell, an event or a rule grants."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.game import Flow
from engine.games.skirmish.events import ExtraChargesDeclared, ExtraMoveBegan, ExtraMoveEnded
from engine.games.skirmish.phases.charge_moves import move_chargers
from engine.games.skirmish.phases.charges import declare_charges
from engine.games.skirmish.phases.moves import ask_for_moves, carries_a_token
from engine.games.skirmish.sight import face_the_enemy
from engine.games.skirmish.state import Battle, Model, Skirmish


def move_again(game: Skirmish, models: Sequence[Model], *, flies: float = 0, charge: bool = True) -> Flow:
    """Only the side whose turn it is has one, and a carrier does not fly."""
    state = game.state
    able = [m for m in models if m.steady and m.side == state.side and not (flies and _is_laden(state, m))]
    if not able or state.stirring is not None:
        return
    charge = charge and not state.charges and state.round > 0
    game.emit(ExtraMoveBegan(tuple(model.id for model in able), flies, charge))
    if charge:
        yield from declare_charges(game)
        game.emit(ExtraChargesDeclared())
        yield from move_chargers(game)
    yield from ask_for_moves(game)
    game.emit(ExtraMoveEnded(tuple(model.id for model in able if "moved" in model.flags)))
    face_the_enemy(game, state.side)


def _is_laden(state: Battle, model: Model) -> bool:
    return carries_a_token(state, model) or any(token in state.models for token in model.tokens)
