"""Leadership, fear, and fleeing."""

from __future__ import annotations

from math import ceil, cos, dist, sin, tau

from engine.core.state import Side
from engine.games.skirmish.attacks import free_hit
from engine.games.skirmish.contact import engaged_with, engagements, held_by
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import FleeingChanged, ModelFlagged
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.routes import course_for, dash
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.travel import travel
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import EPS, within
from engine.geometry.sweep import Path

_WAYS_TO_FLEE = 24


def losses(state: Battle, side: Side) -> int:
    return len(
        [
            model
            for model in state.models.values()
            if model.status == "out" and model.side == side and not model.extra
        ]
    )


def losses_to_rout(state: Battle, side: Side) -> int:
    """How many models a side must lose before it tests."""
    return ceil(len(state.forces[side].fighters) * state.charts.rout.share - EPS)


def rout_tester(state: Battle, side: Side) -> Model | None:
    """The leader or, if it is down, the standing model with the best Leadership."""
    if (leader := state.leader(side)).standing:
        return leader
    standing = [model for model in state.on_table(side) if model.standing]
    return max(standing, key=lambda model: model.profile.leadership, default=None)


def has_standing(state: Battle, side: Side, role: str) -> bool:
    return any(model.steady and model.fighter.role == role for model in state.on_table(side))


def led_leadership(state: Battle, model: Model) -> int:
    """Leadership against fear and stupidity: its own, or a nearby standing leader's."""
    if model.side == "neutral":
        return model.profile.leadership
    leader = state.leader(model.side)
    near = leader.steady and within(leader.shape, model.shape, state.charts.leader.within)
    return max(model.profile.leadership, leader.profile.leadership if near else 0)


def fears(model: Model, enemy: Model) -> bool:
    return enemy.fighter.causes_fear and not model.fighter.immune_to_fear


def masters_fear(game: Skirmish, model: Model, enemy: Model) -> bool:
    """Test if the enemy is fearsome. A model that has failed once stays afraid for the turn."""
    if not fears(model, enemy):
        return True
    if "afraid" in model.flags:
        return False
    if leadership_test(game, "fear", model, led_leadership(game.state, model)):
        return True
    game.emit(ModelFlagged(model.id, "afraid"))
    return False


def is_all_alone(state: Battle, model: Model) -> bool:
    chart = state.charts.all_alone
    if model.id not in engagements(state) or len(held_by(state, model)) < max(chart.enemies, 1):
        return False
    friends = (friend for friend in state.on_table(model.side) if friend.id != model.id and friend.steady)
    return not any(within(friend.shape, model.shape, chart.friend_within) for friend in friends)


def flee(game: Skirmish, model: Model) -> None:
    """Take a free hit from each enemy in contact, then run as far from the enemy as the dice allow."""
    state = game.state
    if not model.fleeing:
        game.emit(FleeingChanged(model.id, True))
    for enemy in engaged_with(state, model):
        if enemy.steady and state.models[model.id].on_table:
            resolve(game, free_hit(state, state.models[enemy.id], state.models[model.id]))
    check_endings(game)
    if (model := state.models[model.id]).standing:
        distance = game.roll("flee", state.charts.all_alone.flee_dice, model.side, model.id).total
        travel(game, model, _way_out(state, model, distance), "flee", model.facing)


def _way_out(state: Battle, model: Model, distance: float) -> Path:
    """The straight dash that ends farthest from the nearest enemy. A boxed-in model stays put."""
    course, enemies = course_for(state, model, distance), state.enemies(model)
    angles = (tau * step / _WAYS_TO_FLEE for step in range(_WAYS_TO_FLEE))
    paths = (dash(state, model, course, (cos(angle), sin(angle)), distance) for angle in angles)
    return max(
        paths, key=lambda path: min(dist(path[-1], enemy.position) for enemy in enemies) if enemies else 0
    )
