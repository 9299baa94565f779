"""`random`: any legal action."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, hypot, sin, tau
from random import Random

from engine.core.decisions import Action, Decision, Done
from engine.games.skirmish.actions import (
    Charge,
    Deploy,
    Hide,
    LieInWait,
    Move,
    PlaceTerrain,
    PlaceToken,
    Turn,
    Wield,
)
from engine.games.skirmish.phases.charges import check_charger
from engine.games.skirmish.phases.common import in_striking_distance
from engine.games.skirmish.phases.deployment import DeployDecision, is_waiting
from engine.games.skirmish.phases.moves import check_move
from engine.games.skirmish.routes import charge_allowance, move_allowance, run_allowance
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask, Phase
from engine.geometry.shapes import disc

_TRIES = 30
_WILD = 0.1


def decide(view: Battle, decision: Decision, rng: Random) -> Action:
    """Where the choices cannot be listed, it guesses until the check lets one through."""
    if guess := _GUESSES.get(decision.kind):
        for _ in range(_TRIES):
            action = guess(view, decision, rng)
            # An inexact check does not measure how far a path cuts into a wall, and is quicker.
            if (
                check_move(view, action, exact=False)
                if isinstance(action, Move)
                else decision.check(view, action)
            ) is None:
                return action
    is_wild = decision.kind != Ask.CHARGE or view.may_measure or rng.random() < _WILD
    options = decision.candidates if is_wild else _near_charges(view, decision)
    while (action := rng.choice(options)) not in decision.choices:
        pass
    return action


def _near_charges(view: Battle, decision: Decision) -> list[Action]:
    """Unmeasured, it could charge at all that it sees, and would then hardly ever walk or shoot."""
    band = (model for model in in_striking_distance(view, decision.side) if not check_charger(view, model))
    near = (Charge(m.id, enemy.id) for m in band for enemy in view.enemies_near(m, charge_allowance(view, m)))
    return [*near, Done()]


def _terrain(view: Battle, decision: Decision, rng: Random) -> Action:
    number = rng.choice(list(view.box))
    reach = max([hypot(*corner) for corner in view.box[number].corners])
    for _ in range(_TRIES):
        x, y = (rng.uniform(min(reach, side / 2), max(side - reach, side / 2)) for side in view.board.size)
        if not any(
            piece.area.within(disc(x, y, 0), reach / 2)
            for piece in view.board.around((x - reach, y - reach, x + reach, y + reach))
        ):
            break  # shaping the piece is slow, so spots that are plainly taken are not tried
    return PlaceTerrain(number, x, y, rng.randrange(360))


def _token(view: Battle, decision: Decision, rng: Random) -> Action:
    return PlaceToken(*(rng.uniform(0, side) for side in view.board.size))


def _deploy(view: Battle, decision: Decision, rng: Random) -> Action:
    assert isinstance(decision, DeployDecision)
    models = (view.models[name] for name in decision.models)
    if not (waiting := [m.id for m in models if (not m.on_table if decision.entry else is_waiting(m))]):
        return decision.choices[0]
    if view.models[waiting[0]].has("ambush") and rng.random() < 0.15:
        return LieInWait(waiting[0])
    ground = view.board.area if view.phase == Phase.SCOUTS else decision.ground
    west, south, east, north = ground.bounds
    return Deploy(
        rng.choice(waiting), rng.uniform(west, east), rng.uniform(south, north), rng.randrange(0, 180, 45)
    )


def _move(view: Battle, decision: Decision, rng: Random) -> Action:
    draw, models = rng.random, decision.models
    if draw() * (4 * len(models) + 1) < 1 or (len(decision.choices) > 1 and draw() < 0.5):
        return rng.choice(decision.choices)
    model, whim = view.models[models[int(draw() * len(models))]], draw()
    if whim < 0.05:
        return Hide(model.id)
    if whim < 0.07:
        return Wield(model.id, rng.choice(model.kit.grips))
    if whim < 0.09 and view.charts.facing.field_of_view < 360:
        return Turn(model.id, rng.randrange(360))
    run, angle = whim > 0.6, draw() * tau
    far = (run_allowance if run else move_allowance)(view, model) * draw() ** 0.5
    (x, y), (width, height), edge = model.shape.centre, view.board.size, model.shape.radius
    dx, dy = far * cos(angle), far * sin(angle)
    # A move that would leave the table is turned back.
    end = (
        x + (dx if edge < x + dx < width - edge else -dx),
        y + (dy if edge < y + dy < height - edge else -dy),
    )
    return Move(model.id, (model.shape.centre, end), run)


_GUESSES: dict[str, Callable[[Battle, Decision, Random], Action]] = {
    Ask.TERRAIN: _terrain,
    Ask.TOKEN: _token,
    Ask.DEPLOY: _deploy,
    Ask.MOVE: _move,
}
