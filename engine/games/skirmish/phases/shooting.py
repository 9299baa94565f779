"""The shooting phase."""

from __future__ import annotations

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.dice import parse_dice
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, engagements
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import GunChanged, HidingChanged
from engine.games.skirmish.perks import boon
from engine.games.skirmish.phases.common import check_able, check_enemy, check_owner
from engine.games.skirmish.shots import must_stand_still, need_to_hit, range_of, shot
from engine.games.skirmish.sight import check_sight, cover, sees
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
            break
        bases = state.bases
        fire(game, state.models[action.model], state.models[action.target], action.weapon)
        if state.bases is not bases:  # only a model that falls or moves opens new shots
            known.clear()
    for model in state.on_table(side):
        if model.empty and may_reload(state, model):
            game.emit(GunChanged(model.id, model.empty[0], "loaded"))


def may_reload(state: Battle, model: Model) -> bool:
    """After a turn in which it has done no more than walk."""
    is_busy = model.flags & {"ran", "charged", "failed_charge", "shot", "cast", "searched", "regrouped"}
    return not (is_busy or check_able(model) or engaged_with(state, model))


def fire(game: Skirmish, model: Model, target: Model, weapon: str) -> None:
    state = game.state
    if model.hidden and not model.has("sniper"):
        game.emit(HidingChanged(model.id, False))
    attack, own = shot(state, model, target, weapon), boon(state, model, "shooting", weapon=weapon)
    resolve(game, attack, weapon if own.has("muzzle_loader") and not own.has("no_reloading") else "")
    check_endings(game)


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
    engaged, near_by = engagements(state), state.enemies_near(model, range_of(state, model, weapon))
    targets = [e for e in near_by if (not e.hidden or e.has("marked")) and e.id not in engaged]
    if not targets:
        return []
    by_distance = sorted(targets, key=lambda enemy: gap(model.shape, enemy.shape))
    if not (nearest := next((enemy for enemy in by_distance if _is_open_to(state, model, enemy)), None)):
        return []
    near, need = gap(model.shape, nearest.shape), need_to_hit(state, model, nearest, weapon)
    return [
        Shoot(model.id, target.id, weapon)
        for target in targets
        if (
            target.has("large")
            or not more_than(gap(model.shape, target.shape), near)
            or (state.charts.shooting.easier_targets and need_to_hit(state, model, target, weapon) < need)
        )
        and not check_target(state, model, target, weapon)
    ]


def _is_open_to(state: Battle, model: Model, target: Model) -> bool:
    return target.has("marked") or sees(state, model, target)


def check_shooter(state: Battle, model: Model, weapon: str) -> Refusal | None:

    if weapon not in model.kit.missiles:
        return refuse(
            "shooting", "{model} has no {weapon} to shoot with.", model=model, weapon=_named(weapon)
        )
    if refusal := check_able(model) or check_barred(model, "shoot"):
        return refusal
    if "shot" in model.flags:
        return refuse("shooting", "{model} has shot this turn.", model=model)
    if "regrouped" in model.flags:
        return refuse("fleeing", "{model} has only just rallied.", model=model)
    if not model.is_loaded(weapon):
        template = "{model} must reload its {weapon}, which takes a turn of doing no more than walk."
        return refuse("shooting", template, model=model, weapon=_named(weapon))
    if "searched" in model.flags:
        return refuse("searching", "{model} searched and cannot shoot.", model=model)
    if "ran" in model.flags:
        return refuse("run", "{model} ran and cannot shoot.", model=model)
    if model.flags & {"charged", "failed_charge"}:
        return refuse("ruling", "{model} tried a charge and cannot shoot.", model=model)
    if engaged_with(state, model):
        return refuse("shooting", "{model} is engaged and cannot shoot.", model=model)
    rules = state.charts.arm(weapon).keys
    if "moved" in model.flags and must_stand_still(state, model, weapon):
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
    if target.hidden and not target.has("marked"):
        return refuse("hiding", "{target} is hidden and cannot be shot.", target=target)
    if friends := engaged_with(state, target):
        template = "{target} is engaged with your {friend} and cannot be shot."
        return refuse("shooting", template, target=target, friend=friends[0])
    away, reach = gap(model.shape, target.shape), range_of(state, model, weapon)
    if more_than(away, reach):
        template = "{target} is {measured} away, {excess} beyond the range of {limit}."
        return refuse("shooting", template, away, reach, target=target)
    if not target.has("marked") and (refusal := check_sight(state, model, target, "shooting")):
        return refusal
    need = need_to_hit(state, model, target, weapon)
    if need > (highest := parse_dice(state.charts.shooting.dice).highest):
        template = "The shot needs {need}, and the dice show at most {highest}."
        return refuse("shooting", template, need=need, highest=highest)
    is_loose = state.charts.shooting.easier_targets
    if target.has("large") and (is_loose or cover(state, model.shape, target.shape) == "none"):
        return None
    nearest = _nearest(state, model, away)
    near = gap(model.shape, nearest.shape)
    if more_than(away, near) and not is_loose:
        template = "{nearest} is {excess} nearer. Shoot the nearest enemy, or a Large one out of cover."
        return refuse("shooting", template, away, near, nearest=nearest)
    if more_than(away, near) and need >= need_to_hit(state, model, nearest, weapon):
        template = (
            "{nearest} is {excess} nearer. Shoot the nearest enemy, or one that is easier to hit or Large."
        )
        return refuse("shooting", template, away, near, nearest=nearest)
    return None


def _nearest(state: Battle, model: Model, at_most: float) -> Model:
    """The nearest enemy that it sees and that is not engaged. Asked only when there is one."""
    enemies = sorted(state.enemies_near(model, at_most), key=lambda enemy: gap(model.shape, enemy.shape))
    return next(
        enemy for enemy in enemies if not engaged_with(state, enemy) and _is_open_to(state, model, enemy)
    )


def _named(weapon: str) -> str:
    return CONTENT.later(spaced(weapon), "equipment")
