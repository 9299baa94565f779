"""Who may cast what, on whom."""

from __future__ import annotations

from math import dist, isfinite

from msgspec.structs import replace

from engine.core.decisions import Refusal, refuse
from engine.games.skirmish.actions import Cast
from engine.games.skirmish.casting import FACES, is_prayer, most_dice, need_to_cast, spell_range, takes_dice
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.effects import is_hurt
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.in_play import is_cursed
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.phases.common import check_able
from engine.games.skirmish.sight import check_sight, line_of_sight
from engine.games.skirmish.spells import Spell
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, disc, gap, more_than, within


def check_caster(state: Battle, model: Model) -> Refusal | None:
    if not (model.fighter.is_caster or model.nature.powers):
        return refuse("magic", "{model} is neither a wizard nor a priest.", model=model)
    if refusal := check_able(model) or check_barred(model, "cast"):
        return refusal
    if "cast" in model.flags and not state.charts.magic.pools:
        return refuse("magic", "{model} has cast its spell for this turn.", model=model)
    if "ran" in model.flags:
        return refuse("magic", "{model} ran and cannot cast.", model=model)
    if "searched" in model.flags:
        return refuse("searching", "{model} searched and cannot cast.", model=model)
    return None


def is_too_armoured(state: Battle, model: Model) -> bool:
    is_armoured = model.kit.armour is not None or model.kit.shield
    return state.charts.magic.armour_bars and is_armoured and not model.has("casts_in_armour")


def could_cast(state: Battle, model: Model, key: str) -> bool:
    """In the magic phase to come, if the dice allow."""
    is_free = key in model.nature.powers or not is_too_armoured(state, model)
    is_left = state.charts.spells[key].when == "magic" and key not in model.used
    return is_free and is_left and not check_caster(state, model)


def check_spell(state: Battle, model: Model, key: str, dice: int = 0) -> Refusal | None:
    """Whatever its target."""
    charts, known = state.charts, spells_of(state, model)
    if (spell := known.get(key)) is None:
        return refuse("magic", "{model} knows no spell “{spell}”.", model=model, spell=key)
    if spell.when != "magic" or key in model.used:
        return refuse("magic", "{spell} cannot be used now.", spell=spell)
    if (key, model.id) in state.spent:
        return refuse("magic", "{model} has tried {spell} in this phase.", model=model, spell=spell)
    if spell.missile and engaged_with(state, model):
        return refuse("magic", "{model} is engaged, and casts no missile.", model=model)
    if key in model.nature.powers:
        return None
    if is_too_armoured(state, model):
        return refuse("magic", "{model} wears armour, and cannot cast.", model=model)
    if (
        charts.magic.pools
        and is_prayer(model, spell)
        and sum((k, model.id) in state.spent for k in known) >= charts.prayers.each_phase
    ):
        return refuse("prayers", "{model} has said its prayers for this phase.", model=model)
    return _check_dice(state, model, spell, dice) if takes_dice(state, model, key) else None


def _check_dice(state: Battle, model: Model, spell: Spell, dice: int) -> Refusal | None:
    if not (most := most_dice(state, model)):
        return refuse("pools", "No power dice are left.")
    if not 0 <= dice <= most:
        return refuse("pools", "{model} can spend 1 to {most} power dice on it.", model=model, most=most)
    if (need := need_to_cast(state, spell)) > (highest := (dice or most) * FACES):
        return refuse(
            "pools",
            "{spell} needs {need}, and the dice show at most {highest}.",
            spell=spell,
            need=need,
            highest=highest,
        )
    return None


def check_target(state: Battle, model: Model, target: Model, key: str) -> Refusal | None:
    spell = state.charts.spells[key]
    if refusal := _check_kind(state, model, target, spell):
        return refusal
    if spell.is_hostile and target.hidden:
        return refuse("hiding", "{target} is hidden from spells.", target=target)
    if spell.effect == "heal" and not is_hurt(target):
        return refuse("magic", "{target} has lost no wounds.", target=target)
    if spell.avoids_combats and (
        friends := [each for each in engaged_with(state, target) if each.id != model.id]
    ):
        template = "{target} is engaged with your {friend}; only a curse is cast into a combat."
        return refuse("magic", template, target=target, friend=friends[0])
    if spell.curse and spell.spreads == "no" and is_cursed(state, target, (key, model.id)):
        return refuse("magic", "{target} bears a curse already.", target=target)
    if spell.spreads == "portal" and (refusal := _check_portal(state, model.position, target.position)):
        return refusal
    if target.id == model.id:
        return None
    if more_than(away := gap(model.shape, target.shape), reach := spell_range(state, spell)):
        template = "{target} is {measured} away, {excess} beyond the range of {limit}."
        return refuse("magic", template, away, reach, target=target)
    is_in_line = not spell.is_hostile and line_of_sight(state, model, target)
    return None if is_in_line or spell.on == "ground" else check_sight(state, model, target, "magic")


def _check_kind(state: Battle, model: Model, target: Model, spell: Spell) -> Refusal | None:
    if spell.on == "fallen":
        if target.status != "out" or target.side != model.side:
            return refuse("magic", "{spell} is cast on a fallen friend.", spell=spell)
    elif not target.on_table:
        return refuse("turn", "{model} is not on the table.", model=target)
    if spell.on == "itself" and target.id != model.id:
        return refuse("magic", "{spell} is cast on the caster itself.", spell=spell)
    if spell.on != "ground" and spell.is_hostile == (target.side == model.side):
        if spell.is_hostile:
            return refuse("magic", "{spell} is cast on an enemy.", spell=spell)
        return refuse("magic", "{spell} is cast on a friend.", spell=spell)
    is_picky = (spell.spreads == "no" or spell.on == "fallen") and not spell.affects.is_anyone
    if is_picky and not spell.affects.names(replace(seen(state, model.side), other=model), target):
        return refuse("magic", "{spell} is only for any {who}.", spell=spell, who=spell.affects.noun())
    return None


def points_of(state: Battle, cast: Cast) -> tuple[Point, ...]:
    """Where a spell for the ground lands. A portal with one point opens at its caster."""
    spell = state.charts.spells[cast.spell]
    points = tuple((float(x), float(y)) for x, y in cast.points) or (state.models[cast.target].position,)
    if spell.spreads == "portal" and len(points) == 1:
        return state.models[cast.model].position, *points
    return points if spell.on == "ground" else ()


def check_points(state: Battle, model: Model, cast: Cast) -> Refusal | None:
    spell, (width, depth) = state.charts.spells[cast.spell], state.board.size
    if spell.on != "ground" or len(cast.points) > 1 + (spell.spreads == "portal"):
        return refuse("magic", "{spell} takes no such points.", spell=spell)
    for x, y in (points := points_of(state, cast)):
        if not (isfinite(x) and isfinite(y) and 0 <= x <= width and 0 <= y <= depth):
            return refuse("table", "That is off the table.")
        if more_than(away := model.shape.distance(x, y), reach := spell_range(state, spell)):
            return refuse(
                "magic", "That spot is {measured} away, {excess} beyond the range of {limit}.", away, reach
            )
    return _check_portal(state, *points) if spell.spreads == "portal" else None


def _check_portal(state: Battle, *ends: Point) -> Refusal | None:
    if dist(*ends) < 1:
        return refuse("magic", "A portal joins two places.")
    if (wall := state.scenario.wall) and wall.bars(*ends):
        return refuse("wall", "No portal crosses the wall.")
    if state.lit and not all(within(state.lit, disc(*end, 0.0), 0.0) for end in ends):
        return refuse(state.scenario.closing_rule, "No portal opens beyond the boundary.")
    return None
