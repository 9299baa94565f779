"""The magic phase."""

from __future__ import annotations

from functools import partial
from math import dist

from engine.core.decisions import Action, Decision, Refusal, refuse
from engine.core.dice import chance
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.actions import Cast
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.effects import blast, covered, heal, hit, is_hurt
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import HidingChanged, ModelCharmed, SpellCast
from engine.games.skirmish.phases.common import check_able, check_owner, lazy_choices
from engine.games.skirmish.routes import course_for, dash
from engine.games.skirmish.sight import check_sight, line_of_sight
from engine.games.skirmish.spells import HOSTILE, Charm, Spell
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.tasks import end_duels
from engine.games.skirmish.travel import travel
from engine.geometry.shapes import EPS, Shape, direction, disc, gap, more_than


class MagicDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.CAST

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, Cast):
            return super().check(state, action)
        target = state.models.get(action.target)
        return (
            check_owner(state, self.side, action.model)
            or check_owner(state, target.side if target else self.side, action.target)
            or check_caster(state, state.models[action.model])
            or check_spell(state, state.models[action.model], state.models[action.target], action.spell)
        )


def cast_spells(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    while decision := _ask(state, side):
        action = yield decision
        if not isinstance(action, Cast):
            return
        _cast(game, state.models[action.model], state.models[action.target], action.spell)
        check_endings(game)


def spells_of(state: Battle, model: Model) -> dict[str, Spell]:
    traits = set(model.fighter.traits)
    return {key: spell for key, spell in state.charts.spells.items() if not traits.isdisjoint(spell.casters)}


def casting_chance(state: Battle, spell: Spell) -> float:
    return chance(state.charts.magic.dice, spell.difficulty)


def _ask(state: Battle, side: Side) -> MagicDecision | None:
    if not (near := _near_casts(state, side)):
        return None
    table = state.view(None)  # the choices may be read after the game has moved on
    if not any(_is_legal(table, cast) for cast in near):
        return None
    choices, models = lazy_choices(near, partial(_is_legal, table))
    return MagicDecision(side=side, choices=choices, models=models)


def _is_legal(state: Battle, cast: Cast) -> bool:
    model, target = state.models[cast.model], state.models[cast.target]
    return not _check_target(state, model, target, state.charts.spells[cast.spell])


def _near_casts(state: Battle, side: Side) -> list[Cast]:
    """Every legal cast, and some that are not."""
    casts = []
    for model in state.on_table(side):
        if model.fighter.traits and model.fighter.is_caster and not check_caster(state, model):
            spells, base = spells_of(state, model), model.shape
            reach = max([spell.range for spell in spells.values()], default=0.0)
            near: dict[bool, list[tuple[Model, float]]] = {True: [], False: []}
            for other in state.near(base.centre, base.reach + reach):
                least = dist(base.centre, other.shape.centre) - base.reach - other.shape.reach - EPS
                near[other.side != side].append((other, least))
            for key, spell in spells.items():
                for target, least in near[spell.effect in HOSTILE]:
                    if least <= spell.range and (spell.effect != "heal" or is_hurt(target)):
                        casts.append(Cast(model.id, target.id, key))
    return casts


def check_caster(state: Battle, model: Model) -> Refusal | None:
    if not model.fighter.is_caster:
        return refuse("magic", "{model} is neither a wizard nor a priest.", model=model)
    if refusal := check_able(model) or check_barred(model, "cast"):
        return refusal
    if "cast" in model.flags:
        return refuse("magic", "{model} has cast its spell for this turn.", model=model)
    if "ran" in model.flags:
        return refuse("magic", "{model} ran and cannot cast.", model=model)
    if "searched" in model.flags:
        return refuse("searching", "{model} searched and cannot cast.", model=model)
    return None


def check_spell(state: Battle, model: Model, target: Model, key: str) -> Refusal | None:
    if (spell := spells_of(state, model).get(key)) is None:
        return refuse("magic", "{model} knows no spell “{spell}”.", model=model, spell=key)
    return _check_target(state, model, target, spell)


def _check_target(state: Battle, model: Model, target: Model, spell: Spell) -> Refusal | None:
    hostile = spell.effect in HOSTILE
    if hostile == (target.side == model.side):
        if hostile:
            return refuse("magic", "{spell} is cast on an enemy.", spell=spell)
        return refuse("magic", "{spell} is cast on a friend.", spell=spell)
    if hostile and target.hidden:
        return refuse("hiding", "{target} is hidden from spells.", target=target)
    if spell.effect == "heal" and not is_hurt(target):
        return refuse("magic", "{target} has lost no wounds.", target=target)
    friends = [friend for friend in engaged_with(state, target) if friend.id != model.id]
    if hostile and spell.effect != "curse" and friends:
        template = "{target} is engaged with your {friend}; only a curse is cast into a combat."
        return refuse("magic", template, target=target, friend=friends[0])
    if target.id == model.id:
        return None
    if more_than(away := gap(model.shape, target.shape), spell.range):
        template = "{target} is {measured} away, {excess} beyond the range of {limit}."
        return refuse("magic", template, away, spell.range, target=target)
    return None if line_of_sight(state, model, target) else check_sight(state, model, target, "magic")


def template_of(spell: Spell, target: Model) -> Shape:
    return disc(*target.position, spell.template / 2)


def _cast(game: Skirmish, model: Model, target: Model, key: str) -> None:
    state, spell = game.state, game.state.charts.spells[key]
    if model.hidden:
        game.emit(HidingChanged(model.id, False))
    game.emit(SpellCast(model.id, target.id, key))
    if not game.roll("cast", state.charts.magic.dice, model.side, model.id, need=spell.difficulty).passed:
        return
    template = template_of(spell, target)
    touched = [each.id for each, _ in covered(state, template)] if spell.effect == "blast" else [target.id]
    end_duels(game, model.id, touched)
    match spell.effect:
        case "bolt":
            hit(game, target, spell, "magic", model.id, key)
        case "blast":
            blast(game, template, spell, "magic", model.id, key)
        case "ward":
            game.emit(ModelCharmed(target.id, Charm(spell.name, model.side, ward=spell.ward)))
        case "curse":
            game.emit(ModelCharmed(target.id, Charm(spell.name, model.side, spell.changes)))
        case "heal":
            heal(game, target, spell.wounds)
        case "push":
            _push(game, model, target, game.roll("push", spell.distance, model.side, model.id).total)


def _push(game: Skirmish, model: Model, target: Model, distance: float) -> None:
    """Straight away from the caster, until something is in the way."""
    course = course_for(game.state, target, distance)
    path = dash(game.state, target, course, direction(model.position, target.position), distance)
    travel(game, target, path, "pushed", target.facing)
