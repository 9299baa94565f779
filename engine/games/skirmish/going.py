"""The table as one model meets it: what it need not mind, and what is closed to it alone."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core.terrain import Board, Feature, Piece, TerrainKind
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area
from engine.geometry.shapes import disc, posed, within
from engine.rules.ledger import Disc

_CLOSED = TerrainKind("impassable")
_CORNERS = 24


def ranges(model: Model) -> bool:
    """Whether it ignores difficult ground, and runs over obstacles."""
    return model.has("ranger") or model.has("ignores_terrain")


def ground_for(state: Battle, model: Model) -> Board:
    """For standing, and for moving on foot."""
    closed = _closed_to(state, model) if state.in_play else ()
    if not (closed or ranges(model)):
        return state.board
    key = ranges(model), model.has("ignores_terrain"), closed
    return state.keep(("ground", key), state.board, partial(_ground, state.board, *key))


def way_for(state: Battle, model: Model) -> Board:
    """For moving, perhaps in flight: over everything but the scenario's wall."""
    if not model.flies:
        return ground_for(state, model)
    board, wall = state.board, state.scenario.wall.pieces() if state.scenario.wall else ()
    return Board(board.size, board.chart, [feature for feature in board.features if feature.piece in wall])


def _closed_to(state: Battle, model: Model) -> tuple[tuple[str, Disc], ...]:
    """An area that it is in already does not hold it."""
    return tuple(
        (working.name, spot)
        for each in state.in_play
        if (working := state.working(each)).closed_to and model.is_any(working.closed_to)
        for spot in each.discs
        if not (model.on_table and within(disc(*spot), model.shape, -0.05))
    )


def _ground(board: Board, ranger: bool, nimble: bool, closed: tuple[tuple[str, Disc], ...]) -> Board:
    features = [
        each._replace(rules=replace(each.rules, going="open"))
        if ranger and each.rules.going == "difficult"
        else each
        for each in board.features
    ]
    for name, (x, y, radius) in closed:
        outline = tuple(posed(((radius, 0.0),), 0, 0, 360 * n / _CORNERS)[0] for n in range(_CORNERS))
        piece = Piece(name, "rock", outline=outline, at=(x, y))
        features.append(Feature(piece, _CLOSED, Area(piece.corners)))
    return Board(board.size, replace(board.chart, obstacle_cost=0) if nimble else board.chart, features)
