"""Turning a line of a tour's script into an action that the open decision allows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import cycle, islice, product
from math import hypot

from engine.bots.seats import HELPER, question_for
from engine.core.decisions import Action
from engine.core.dice import DiceSource
from engine.core.given_dice import OpenDice, Roll
from engine.core.referee import RefereeMove
from engine.files.tour_scripts import Pattern, Tour, Walk
from engine.games.bots import BOTS
from engine.games.registry import AnyGame, kind_of
from engine.geometry.shapes import Point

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
        walks = kind_of(game.setup.scenario).guide().walks(game.state, Walk(**wanted.values))
        return _first_legal(game, walks) if game.decision.kind == "move" else None
    if wanted.missing:
        return _first_legal(game, filter(wanted.fits, game.decision.candidates))
    return _first_legal(game, [wanted.kind(**wanted.values)])


def unscripted(game: AnyGame, tour: Tour, staged: Collection[str], bots: bool) -> Action:
    """The bot sets up, leaving on the table the `staged` models. In battle the sides pass."""
    decision = game.decision
    assert decision is not None
    guide = kind_of(game.setup.scenario).guide()
    if game.state.round and not bots:
        return _first_legal(game, guide.passes(decision)) or decision.choices[0]
    if written := _first_legal(game, guide.as_written(tour, decision)):
        return written
    action = BOTS[HELPER](*question_for(game))
    return (
        action
        if game.state.round
        else _first_legal(game, guide.on_stage(game.state, action, staged)) or action
    )
