"""Fleeing, pursuit, and the terror that leads to them."""

from __future__ import annotations

from math import atan2, cos, dist, sin, tau

from engine.core.decisions import Choose, Decision
from engine.core.game import Flow
from engine.games.skirmish.attacks import free_hit
from engine.games.skirmish.casualties import drop_tokens
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ConditionChanged, FleeingChanged
from engine.games.skirmish.perks import boon, has
from engine.games.skirmish.psychology import is_all_alone, is_terrified, led_leadership, masters_fear
from engine.games.skirmish.rolls import leadership_test, throw
from engine.games.skirmish.routes import approach, course_for, dash
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.throws import Dice
from engine.games.skirmish.travel import travel
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import direction, gap
from engine.geometry.sweep import Path, length
from engine.rules.now import Asks

_WAYS_TO_FLEE = 24
_GOOD_WAY = 0.5
"""A model that is stopped before this share of its flight looks for a way round."""


def flee(game: Skirmish, model: Model, threat: Model | None = None) -> Flow:
    """Run from the `threat`, or else from the nearest enemy. Those in contact strike or pursue it."""
    state, charts = game.state, game.state.charts
    if check_barred(model, "move"):
        return
    enemies = engaged_with(state, model)
    if not model.fleeing:
        game.emit(FleeingChanged(model.id, True))
        is_tested = model.tokens and charts.carrying.drops_when_fleeing
        if is_tested and not leadership_test(game, "keep_token", model, model.profile.leadership):
            drop_tokens(game, model)
    for enemy in () if charts.pursuit.enabled else enemies:
        if enemy.steady and state.models[model.id].on_table:
            resolve(game, free_hit(state, state.models[enemy.id], state.models[model.id]))
    check_endings(game)
    if (model := state.models[model.id]).standing:
        distance = throw(game, "flee", flight_dice(state, model), model).total
        travel(game, model, _way_out(state, model, distance, threat), "flee", model.facing)
        for enemy in enemies if charts.pursuit.enabled else ():
            yield from _pursue(game, state.models[enemy.id], state.models[model.id])


def flight_dice(state: Battle, model: Model) -> Dice:
    chart = state.charts.fleeing
    dice = chart.swift_dice if model.profile.move > chart.swift_above else state.charts.all_alone.flee_dice
    return Dice(dice, boon(state, model).keeps("flee"))


def _way_out(state: Battle, model: Model, distance: float, threat: Model | None) -> Path:
    """Straight away, or as nearly so as it can; or else to the end farthest from the enemy. A boxed-in model
    stays put."""
    course, enemies = course_for(state, model, distance), state.enemies(model)

    def way(angle: float) -> Path:
        return dash(state, model, course, (cos(angle), sin(angle)), distance)

    threat = threat or min(enemies, key=lambda enemy: gap(model.shape, enemy.shape), default=None)
    if threat and state.charts.fleeing.straight:
        away = atan2(model.shape.y - threat.shape.y, model.shape.x - threat.shape.x)
        for step in sorted(range(-_WAYS_TO_FLEE // 4, _WAYS_TO_FLEE // 4 + 1), key=abs):
            if length(path := way(away + tau * step / _WAYS_TO_FLEE)) >= distance * _GOOD_WAY:
                return path
    paths = (way(tau * step / _WAYS_TO_FLEE) for step in range(_WAYS_TO_FLEE))
    return max(paths, key=lambda path: min([dist(path[-1], enemy.position) for enemy in enemies], default=0))


def _pursue(game: Skirmish, model: Model, quarry: Model) -> Flow:
    """`models` of the decision are the pursuer and then its quarry."""
    state = game.state
    if not (model.steady and quarry.on_table) or any(each.id != quarry.id for each in held_by(state, model)):
        return
    if check_barred(model, "move"):
        return
    if not (model.has("must_pursue") or has(state, model, "hatred", quarry)):
        if model.side == "neutral":
            return
        choices = Choose("pursue"), Choose("stay")
        asked = Decision(side=model.side, kind=Ask.PURSUE, choices=choices, models=(model.id, quarry.id))
        if (yield asked) != choices[0]:
            return
    far = game.roll("pursuit", state.charts.pursuit.dice, model.side, model.id).total
    if not (way := approach(state, model, quarry, far)):
        path = dash(
            state, model, course_for(state, model, far), direction(model.position, quarry.position), far
        )
        travel(game, model, path, "pursuit", model.facing)
    elif travel(game, model, way.route.path, "pursuit", way.facing):
        catch(game, model.id, quarry.id)


def catch(game: Skirmish, model: str, quarry: str) -> None:
    """A fleeing model that is reached takes one automatic hit."""
    models = game.state.models
    if models[model].steady and models[quarry].on_table and models[quarry].fleeing:
        resolve(game, free_hit(game.state, models[model], models[quarry]))
        check_endings(game)


def keeps_nerve(game: Skirmish, model: Model, enemy: Model) -> Asks[bool]:
    """Against terror, from which it may flee, or else against fear."""
    if not is_terrified(game.state, model, enemy) or model.side == "neutral":
        return masters_fear(game, model, enemy)
    game.emit(ConditionChanged(model.id, "hardened"))
    if leadership_test(game, "terror", model, led_leadership(game.state, model)):
        return True
    yield from flee(game, game.state.models[model.id], enemy)
    return False


def stands_alone(game: Skirmish, model: Model) -> Asks[bool]:
    """A model that is all alone tests, and flees if it fails."""
    if not is_all_alone(game.state, model) or leadership_test(
        game, "all_alone", model, model.profile.leadership
    ):
        return True
    yield from flee(game, model)
    return False
