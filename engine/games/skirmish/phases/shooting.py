"""The shooting phase."""

from __future__ import annotations

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.attacks import need_to_hit, shot
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, engagements
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import HidingChanged
from engine.games.skirmish.phases.common import check_able, check_enemy, check_owner
from engine.games.skirmish.sight import check_sight, sees
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import gap, more_than
from engine.text.language import CONTENT
from engine.text.words import spaced

_Known = dict[tuple[str, str], list[Shoot]]
"""The shots of each model and weapon."""


class ShootDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.SHOOT

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Shoot):
            return super().check(state, action)
        return (
            check_owner(state, self.side, action.model)
            or check_enemy(state, self.side, action.target)
            or check_shooter(state, state.models[action.model], action.weapon)
            or check_target(state, state.models[action.model], state.models[action.target], action.weapon)
        )


def shoot(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    known: _Known = {}
    while shots := legal_shots(state, side, known):
        models = tuple(dict.fromkeys(option.model for option in shots))
        action = yield ShootDecision(side=side, choices=(*shots, Done()), models=models)
        if not isinstance(action, Shoot):
            return
        model = state.models[action.model]
        if model.hidden:
            game.emit(HidingChanged(model.id, False))
        bases = state.bases
        resolve(game, shot(state, model, state.models[action.target], action.weapon))
        check_endings(game)
        if state.bases is not bases:  # only a model that falls or moves opens new shots
            known.clear()


def legal_shots(state: Battle, side: Side, known: _Known | None = None) -> list[Shoot]:
    known, shots = {} if known is None else known, []
    for model in state.on_table(side):
        for weapon in model.kit.missiles:
            if not check_shooter(state, model, weapon):
                if (model.id, weapon) not in known:
                    known[model.id, weapon] = _shots_of(state, model, weapon)
                shots += known[model.id, weapon]
    return shots


def _shots_of(state: Battle, model: Model, weapon: str) -> list[Shoot]:
    """The cheap tests come first, and `check_target` has the last word."""
    engaged, reach = engagements(state), state.charts.weapons[weapon].range
    targets = [e for e in state.enemies_near(model, reach) if not e.hidden and e.id not in engaged]
    if not targets:
        return []
    by_distance = sorted(targets, key=lambda enemy: gap(model.shape, enemy.shape))
    if not (nearest := next((enemy for enemy in by_distance if sees(state, model, enemy)), None)):
        return []
    near, need = gap(model.shape, nearest.shape), need_to_hit(state, model, nearest, weapon)
    return [
        Shoot(model.id, target.id, weapon)
        for target in targets
        if (
            "large" in target.fighter.traits
            or not more_than(gap(model.shape, target.shape), near)
            or need_to_hit(state, model, target, weapon) < need
        )
        and not check_target(state, model, target, weapon)
    ]


def check_shooter(state: Battle, model: Model, weapon: str) -> Refusal | None:

    if weapon not in model.kit.missiles:
        return refuse(
            "shooting", "{model} has no {weapon} to shoot with.", model=model, weapon=_named(weapon)
        )
    if refusal := check_able(model) or check_barred(model, "shoot"):
        return refusal
    if "shot" in model.flags:
        return refuse("shooting", "{model} has shot this turn.", model=model)
    if "searched" in model.flags:
        return refuse("searching", "{model} searched and cannot shoot.", model=model)
    if "ran" in model.flags:
        return refuse("run", "{model} ran and cannot shoot.", model=model)
    if model.flags & {"charged", "failed_charge"}:
        return refuse("ruling", "{model} tried a charge and cannot shoot.", model=model)
    if engaged_with(state, model):
        return refuse("shooting", "{model} is engaged and cannot shoot.", model=model)
    rules = state.charts.weapons[weapon].rules
    if "move_or_shoot" in rules and "moved" in model.flags:
        return refuse(
            "shooting", "{model} moved, and a {weapon} is move or shoot.", model=model, weapon=_named(weapon)
        )
    if "reloads" in rules and (weapon, state.round - 1) in model.last_fired:
        return refuse(
            "shooting",
            "{model} is reloading; a {weapon} fires every other turn.",
            model=model,
            weapon=_named(weapon),
        )
    return None


def check_target(state: Battle, model: Model, target: Model, weapon: str) -> Refusal | None:
    if target.hidden:
        return refuse("hiding", "{target} is hidden and cannot be shot.", target=target)
    if friends := engaged_with(state, target):
        template = "{target} is engaged with your {friend} and cannot be shot."
        return refuse("shooting", template, target=target, friend=friends[0])
    away, reach = gap(model.shape, target.shape), state.charts.weapons[weapon].range
    if more_than(away, reach):
        template = "{target} is {measured} away, {excess} beyond the range of {limit}."
        return refuse("shooting", template, away, reach, target=target)
    if refusal := check_sight(state, model, target, "shooting"):
        return refusal
    need = need_to_hit(state, model, target, weapon)
    if need > (highest := parse_dice(state.charts.shooting.dice).highest):
        template = "The shot needs {need}, and the dice show at most {highest}."
        return refuse("shooting", template, need=need, highest=highest)
    if "large" in target.fighter.traits:
        return None
    nearest = _nearest(state, model, away)
    near = gap(model.shape, nearest.shape)
    if more_than(away, near) and need >= need_to_hit(state, model, nearest, weapon):
        template = (
            "{nearest} is {excess} nearer. Shoot the nearest enemy, or one that is easier to hit or Large."
        )
        return refuse("shooting", template, away, near, nearest=nearest)
    return None


def _nearest(state: Battle, model: Model, at_most: float) -> Model:
    """The nearest enemy that it sees and that is not engaged. Asked only when there is one."""
    enemies = sorted(state.enemies_near(model, at_most), key=lambda enemy: gap(model.shape, enemy.shape))
    return next(enemy for enemy in enemies if not engaged_with(state, enemy) and sees(state, model, enemy))


def _named(weapon: str) -> str:
    return CONTENT.later(spaced(weapon), "equipment")
