"""Set-up: the fixed pieces, then the sides place the terrain in turn."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import opponent
from engine.core.terrain import Piece
from engine.games.skirmish.actions import PlaceTerrain
from engine.games.skirmish.events import TerrainPlaced
from engine.games.skirmish.moments import at
from engine.games.skirmish.phases.common import check_spot
from engine.games.skirmish.rolls import roll_off
from engine.games.skirmish.state import Battle, Skirmish
from engine.games.skirmish.steps import Ask
from engine.geometry.shapes import EPS, Shape, at_least
from engine.geometry.sweep import box_round
from engine.text.language import later

_SEARCH_STEP = 2.0


class TerrainDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.TERRAIN

    def check(self, state: Battle, action: Action) -> Refusal | None:
        return check_placing(state, action) if isinstance(action, PlaceTerrain) else self.out_of_turn()


def place_terrain(game: Skirmish) -> Flow:
    state = game.state
    for piece in state.scenario.pieces:
        game.emit(TerrainPlaced(piece))
    yield from at(game, "before_terrain")
    if not state.box:
        return
    side = roll_off(game, "terrain")
    example = None
    while example := _any_placing(state, example):
        action = yield TerrainDecision(side=side, choices=(example,))
        assert isinstance(action, PlaceTerrain)
        game.emit(TerrainPlaced(placed(state, action), side, action.piece))
        side = opponent(side)


def placed(state: Battle, action: PlaceTerrain) -> Piece:
    return replace(
        state.box[action.piece], at=(float(action.x), float(action.y)), facing=float(action.facing)
    )


_GATE, _KEPT_CLEAR = later("gate"), ("tower", "bridge")


def kept_clear(state: Battle) -> list[tuple[object, Shape]]:
    """What impassable pieces must stay away from."""
    towers = [feature for feature in state.board.features if feature.piece.kind in _KEPT_CLEAR]
    shapes: list[tuple[object, Shape]] = [(feature.piece, feature.area.hull) for feature in towers]
    return shapes + [(_GATE, mouth) for mouth in (state.scenario.wall.mouths if state.scenario.wall else ())]


def check_placing(state: Battle, action: PlaceTerrain) -> Refusal | None:
    if action.piece not in state.box:
        return refuse("placing", "Piece {number} is not in the box.", number=action.piece)
    if refusal := check_spot(state, action.x, action.y, action.facing):
        return refusal
    board = state.board
    piece, rules, area = board.feature(placed(state, action))
    if not board.is_well_within(area.bounds) and (over := board.area.overhang(area.hull)) > EPS:
        return refuse("placing", "The {piece} is {excess} over the table's edge.", over, piece=piece)
    for other in board.around(area.bounds):
        if (depth := min(other.area.gap(part) for part in area.parts)) < -EPS:
            template = "The {piece} overlaps the {other} by {excess}."
            return refuse("placing", template, depth, piece=piece, other=other.piece)
    if rules.going == "impassable":
        clear = state.scenario.terrain.clear_of_towers
        for name, shape in kept_clear(state):
            if area.near(shape, clear) and not at_least(away := area.gap(shape), clear):
                template = "{measured} from the {other}; impassable pieces keep {limit} clear of it."
                return refuse("placing", template, max(away, 0.0), clear, other=name)
    return None


def _any_placing(state: Battle, last: PlaceTerrain | None) -> PlaceTerrain | None:
    """A legal placing: the `last` one, if it still is. With none, what is left stays in the box."""
    if last and last.piece in state.box:
        # Only the piece that has just been put down can be in its way, unless that is a tower.
        newest, area = state.board.features[-1], state.board.feature(placed(state, last)).area
        may_be_barred = newest.piece.kind in _KEPT_CLEAR or newest.area.near(area.hull)
        if not (may_be_barred and check_placing(state, last)):
            return last
    width, height = state.board.size
    for number, piece in state.box.items():
        for facing in (0.0, 90.0):
            corners = replace(piece, at=(0.0, 0.0), facing=facing).corners
            west, south, east, north = box_round(corners, -2 * EPS)
            for x, y in state.board.area.grid(_SEARCH_STEP):
                fits = x and y and -west <= x <= width - east and -south <= y <= height - north
                if fits and not check_placing(state, action := PlaceTerrain(number, x, y, facing)):
                    return action
    return None
