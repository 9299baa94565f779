"""Stepping into the way of a charge."""

from __future__ import annotations

from typing import NamedTuple

from engine.games.skirmish.attacks import SPECIAL, unaimed_hits
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ChargeIntercepted
from engine.games.skirmish.rolls import characteristic_test
from engine.games.skirmish.routes import (
    Approach,
    approach,
    course_for,
    dash,
    last_stop,
    measure,
)
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.travel import travel
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import at_most, direction
from engine.geometry.sweep import Path, closest_pass, length


class Interception(NamedTuple):
    """The charger stops at the end of `stop`, and the interceptor takes `way` to meet it."""

    stop: Path
    way: Approach


def bystanders(state: Battle, model: Model, target: Model, way: Approach) -> list[str]:
    """Those that are free and near enough to a charge's path to intercept it, if they have a way to."""
    chart, path = state.charts.interception, way.route.path
    base = model.base_at(model.position, way.facing)
    near = () if model.flies else state.enemies_near(model, length(path) + chart.within + 2 * base.reach)
    return [
        enemy.id
        for enemy in near
        if enemy.steady
        and not (enemy.id == target.id or enemy.side == "neutral" or engaged_with(state, enemy))
        and at_most(closest_pass(base, path, enemy.shape)[0], chart.within)
        and not (check_barred(enemy, "move") or enemy.has("only_holds"))
    ]


def interception(state: Battle, model: Model, way: Approach, by: str) -> Interception | None:
    """By one of the `bystanders`. The charger would stop where it passes nearest to it."""
    enemy, base, path = state.models[by], model.base_at(model.position, way.facing), way.route.path
    stop = last_stop(state, model, path, way.facing, closest_pass(base, path, enemy.shape)[1])
    table = state.view(None)
    table.change(model.id, shape=base.at(stop[-1]))
    most = state.charts.interception.longest_way
    meeting = approach(table, enemy, table.models[model.id], most, only_target=True)
    if meeting and not measure(table, enemy, meeting.route.path, meeting.facing).climbs:
        return Interception(stop, meeting)
    return None


def interceptions(
    state: Battle, model: Model, target: Model, way: Approach, only: str | None = None
) -> dict[str, Interception]:
    """Who could intercept a charge, of all or of one."""
    names = (name for name in bystanders(state, model, target, way) if only in (None, name))
    return {name: how for name in names if (how := interception(state, model, way, name))}


def dares_intercept(game: Skirmish, model: Model, charger: Model, target: Model) -> bool:
    """On an Initiative test. Before a Large charger a smaller model may be run down and thrown aside."""
    state = game.state
    if not (
        is_bodyguard(model, target) or characteristic_test(game, "intercept", model, model.profile.initiative)
    ):
        return False
    if (
        not charger.has("large")
        or model.has("large")
        or characteristic_test(game, "brace", model, model.profile.strength)
    ):
        return True
    resolve(
        game, unaimed_hits(state, model, "melee", 1, charger.profile.strength, by=charger.id, weapon=SPECIAL)
    )
    check_endings(game)
    if (model := state.models[model.id]).on_table:
        far = game.roll("push", state.charts.interception.thrown, model.side, model.id).total
        aside = dash(
            state, model, course_for(state, model, far), direction(charger.position, model.position), far
        )
        travel(game, model, aside, "pushed", model.facing)
    return False


def is_bodyguard(model: Model, target: Model) -> bool:
    return model.has("bodyguard") and target.is_any(("leader", "wizard"))


def intercept(game: Skirmish, model: Model, by: str, way: Approach, how: Interception) -> None:
    state = game.state
    game.emit(ChargeIntercepted(model.id, by))
    before = _all_but(state, model)
    arrived = travel(game, model, how.stop, "charge", way.facing)
    # A rule that the move set off may have changed who stands where.
    if arrived and state.models[by].steady and _all_but(state, model) == before:
        travel(game, state.models[by], how.way.route.path, "intercept", how.way.facing)


def _all_but(state: Battle, model: Model) -> list[object]:
    return [state.board, *(other.shape for other in state.on_table() if other.id != model.id)]
