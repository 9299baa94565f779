"""Turning a line of a tour's script into an action that the open decision allows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import cycle, islice, product
from math import ceil, hypot, sqrt
from typing import Any

from engine.bots.seats import BOTS, HELPER, question_for
from engine.core.decisions import Action, Done
from engine.core.dice import DiceSource
from engine.core.given_dice import OpenDice, Roll
from engine.core.referee import RefereeMove
from engine.files.games import AnyGame
from engine.geometry.shapes import Point
from engine.operations.actions import Embark, MoveUnit, PlaceUnit, Reserve, Stride
from engine.operations.orders import BLANK
from engine.operations.phases.asking import ROUTINE
from engine.skirmish.actions import PlaceTerrain
from engine.skirmish.planning import MovePlanner
from engine.skirmish.state import Battle as Skirmish
from engine.tours.script import Pattern, Tour, Walk

_AROUND = sorted(product(range(-8, 9), repeat=2), key=lambda step: hypot(*step))
_ELBOW_ROOM = 0.3


class PurposeDice(OpenDice):
    """Rolls for a purpose take its faces in turn, round and round."""

    def __init__(self, others: DiceSource, faces: Mapping[str, tuple[int, ...]]) -> None:
        super().__init__(others)
        self._faces = {purpose: cycle(shown) for purpose, shown in faces.items()}

    def fall(self, roll: Roll) -> tuple[int, ...] | None:
        faces = self._faces.get(roll.purpose)
        return tuple(min(face, roll.faces) for face in islice(faces, roll.number)) if faces else None


def _first_legal(game: AnyGame, actions: Iterable[Action]) -> Action | None:
    return next((action for action in actions if not game.check(action)), None)


def placing(game: AnyGame, model: str, at: Point) -> Action | None:
    assert game.decision is not None
    if game.rules.referee.check_moment(game.state, game.decision):
        return None
    step = 2 * game.state.models[model].shape.reach + _ELBOW_ROOM
    return _first_legal(game, (RefereeMove(model, at[0] + x * step, at[1] + y * step) for x, y in _AROUND))


def scripted(game: AnyGame, wanted: Pattern) -> Action | None:
    """An action with fields left out is any of the listed choices that fits."""
    assert game.decision is not None
    if wanted.kind is Walk:
        return _first_legal(game, _walks(game, Walk(**wanted.values)))
    if wanted.missing:
        return _first_legal(game, filter(wanted.fits, game.decision.candidates))
    return _first_legal(game, [wanted.kind(**wanted.values)])


def _walks(game: AnyGame, walk: Walk) -> Iterator[Action]:
    state = game.state
    if not (game.decision and game.decision.kind == "move"):
        return
    if isinstance(state, Skirmish):
        if (model := state.models.get(walk.who)) and model.on_table and model.side == state.side:
            plan = MovePlanner(state, model).to(walk.to)
            yield from [plan.move] if plan.move and not plan.refusal else []
    elif (unit := state.units.get(walk.who)) and (members := state.members(unit)):
        dx, dy = walk.to[0] - members[0].shape.x, walk.to[1] - members[0].shape.y
        strides = (Stride(m.id, (m.position, (m.shape.x + dx, m.shape.y + dy))) for m in members)
        yield MoveUnit(unit.id, tuple(strides))


def unscripted(game: AnyGame, tour: Tour, staged: Collection[str], bots: bool) -> Action:
    """The bot sets up, leaving on the table the `staged` models. In battle the sides pass."""
    decision = game.decision
    assert decision is not None
    if game.state.round and not bots:
        passes = () if decision.kind in ROUTINE else (Done(), BLANK)  # a charge that was rolled is made
        return _first_legal(game, passes) or decision.choices[0]
    pieces = (PlaceTerrain(number, *spot) for number, spot in enumerate(tour.terrain))
    if decision.kind == "terrain" and (piece := _first_legal(game, pieces)):
        return piece
    action = BOTS[HELPER](*question_for(game))
    if not game.state.round and isinstance(action, Embark | Reserve) and f"{action.unit}.1" in staged:
        return _first_legal(game, _in_ranks(game.state, action.unit)) or action
    return action


def _in_ranks(state: Any, unit: str) -> Iterator[Action]:
    members = state.members(state.units[unit])
    step, files = 2 * max(model.shape.reach for model in members) + 0.05, ceil(sqrt(len(members)))
    for x, y in state.zone(members[0].side).grid(1.0):
        spots = ((x + step * (n % files), y + step * (n // files)) for n in range(len(members)))
        yield PlaceUnit(unit, tuple(Stride(m.id, (spot,)) for m, spot in zip(members, spots, strict=True)))
