"""Carrying out a move of any kind: climbs, falls, and what follows from arriving."""

from __future__ import annotations

from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import HidingChanged, ModelFlagged, ModelMoved, MoveKind
from engine.games.skirmish.in_play import play_moved
from engine.games.skirmish.moments import befalls
from engine.games.skirmish.psychology import passes_fear
from engine.games.skirmish.rolls import agility_test, characteristic_test
from engine.games.skirmish.routes import Climb, Measure, first_stop, last_stop, measure
from engine.games.skirmish.sight import reveal_after_move
from engine.games.skirmish.state import Model, Skirmish
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import EPS, Shape, disc, overlaps
from engine.geometry.sweep import Path, crossings, length

_WILLING = ("move", "run", "charge")
_MOMENTS = {"charge": "charged", "failed_charge": "charged", "flee": "fled"}


def travel(
    game: Skirmish, model: Model, path: Path, kind: MoveKind, facing: float, measured: Measure | None = None
) -> bool:
    """Move along a legal path. Returns False if a failed climb or test cut it short."""
    state = game.state
    if state.in_play and kind in _WILLING and (short := _short_of_dread(game, model, path, facing)):
        travel(game, model, short, "failed_charge" if kind == "charge" else kind, facing)
        return False
    measured = measured or measure(state, model, path, facing)
    _, _, _, jumps, climbs = measured
    slip = next((c for c in climbs if not _climbs(game, model, c)), None) if climbs else None
    if slip:
        path = _foot_of(game, model, path, facing, slip)
        kind = "failed_charge" if kind == "charge" else kind
        jumps = measure(state, model, path, facing).jumps
    game.emit(ModelMoved(model.id, path, kind, facing, jumps > 0, bool(climbs)))
    if model.hidden and kind != "move":
        game.emit(HidingChanged(model.id, False))
    reveal_after_move(game, state.models[model.id])
    if slip and not slip.up:
        _fall(game, state.models[model.id], slip)
    told = len(game.events)
    after_a_move(game, model.id, model.shape, kind, path)
    if state.in_play and kind != "pushed" and length(path):
        play_moved(game, model.id)
    check_endings(game, None if slip or len(game.events) > told else state.models[model.id])
    return slip is None


def after_a_move(
    game: Skirmish, model: str, before: Shape | None, kind: MoveKind = "move", path: Path = ()
) -> None:
    """Tell the scenario's rules. `before` is the base that it set out with."""
    if moments := game.state.scenario.book.moments:
        for moment in ("entered", "moved", _MOMENTS.get(kind)):
            if moment in moments and game.state.models[model].on_table:
                befalls(game, moment, model, before=before, path=path)


def _short_of_dread(game: Skirmish, model: Model, path: Path, facing: float) -> Path | None:
    """The path up to the edge of a feared area, if it fails its test to enter one."""
    state, base = game.state, model.turned_to(facing)
    areas = [disc(*spot) for each in state.in_play if state.working(each).feared for spot in each.discs]
    entries = [
        start for start, _ in crossings(base, path, areas) if not any(overlaps(base, each) for each in areas)
    ]
    if not entries or passes_fear(game, model):
        return None
    return last_stop(state, model, path, facing, entries[0] - 2 * EPS)


def _climbs(game: Skirmish, model: Model, climb: Climb) -> bool:
    purpose = "climb_up" if climb.up else "climb_down"
    if game.state.charts.climbing.test == "agility":
        return agility_test(game, purpose, model)
    return characteristic_test(game, purpose, model, model.profile.initiative)


def _foot_of(game: Skirmish, model: Model, path: Path, facing: float, slip: Climb) -> Path:
    """A model that fails to climb is left at the foot of the ruin, on the way that it was taking."""
    state = game.state
    if slip.up:
        return last_stop(state, model, path, facing, slip.along)
    return first_stop(path, slip.along, lambda at: not check_footing(state, model, model.base_at(at, facing)))


def _fall(game: Skirmish, model: Model, slip: Climb) -> None:
    game.emit(ModelFlagged(model.id, "fell"))
    hits = game.roll("fall", game.state.charts.terrain.fall_hits, model.side, model.id).total
    resolve(game, unaimed_hits(game.state, model, "fall", hits, slip.ruin.piece.height))
