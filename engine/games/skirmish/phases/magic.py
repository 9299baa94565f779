"""The magic phase."""

from __future__ import annotations

from functools import partial, reduce
from math import dist

from msgspec.structs import replace

from engine.core.decisions import Action, Decision, Done, Refusal, refuse
from engine.core.events import DiceRolled
from engine.core.game import Flow
from engine.core.state import Side, opponent
from engine.games.skirmish.actions import Cast, Dispel
from engine.games.skirmish.casting import (
    FACES,
    Casting,
    dispel_pool,
    is_prayer,
    need_to_cast,
    power_pool,
    resistance_of,
    sensible_dice,
    spell_range,
    takes_dice,
)
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.effects import blast, covered, heal, hit, is_hurt
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import HidingChanged, ModelCharmed, SpellCast
from engine.games.skirmish.in_play import end, play_all
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.magic_events import SpellFailed, SpellIrresistible, WindsChanged
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.phases.common import check_owner, lazy_choices
from engine.games.skirmish.phases.spell_checks import (
    check_caster,
    check_points,
    check_spell,
    check_target,
    points_of,
)
from engine.games.skirmish.routes import course_for, dash
from engine.games.skirmish.spells import InPlay, Spell
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.tasks import end_duels
from engine.games.skirmish.travel import travel
from engine.games.skirmish.workings import expire, reached, upkeep, work
from engine.geometry.shapes import EPS, Shape, direction, disc, posed
from engine.rules.now import Asks


class MagicDecision(Decision, frozen=True, kw_only=True):
    """Its choices leave the dice to the engine. `Dispel` is for an enemy's spell that stays in play."""

    kind: Ask = Ask.CAST

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Dispel):
            if not any(each.number == action.number for each in _dispellable(state, self.side)):
                return refuse("pools", "The enemy has no such spell in play.")
            return _check_count(action.dice, 1, state.winds.power)
        if not isinstance(action, Cast):
            return super().check(state, action)
        if refusal := check_owner(state, self.side, action.model):
            return refusal
        if (target := state.models.get(action.target)) is None:
            return check_owner(state, self.side, action.target)
        model = state.models[action.model]
        if refusal := check_caster(state, model) or check_spell(state, model, action.spell, action.dice):
            return refusal
        return (
            check_points(state, model, action)
            if action.points
            else check_target(state, model, target, action.spell)
        )


class DispelDecision(Decision, frozen=True, kw_only=True):
    """`Dispel` with some of the pool's dice, to reach `power`; or `Done`. `resistance` adds more dice."""

    kind: Ask = Ask.DISPEL
    cast: Cast
    power: int
    resistance: int = 0

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, Dispel) and action.number is None:
            return _check_count(action.dice, int(not self.resistance), state.winds.dispel)
        return super().check(state, action)


def _check_count(dice: int, least: int, most: int) -> Refusal | None:
    if least <= dice <= most:
        return None
    return refuse("pools", "A dispel takes {least} to {most} dice now.", least=least, most=most)


def cast_spells(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    if state.charts.magic.pools and ("pools", side) not in state.spent:
        expire(game, spells=True)
        yield from upkeep(game, "magic")
        if _dispellable(state, side) or any(spells_of(state, model) for model in state.on_table(side)):
            full = replace(
                state.winds, power=power_pool(state, side), dispel=dispel_pool(state, opponent(side))
            )
            game.emit(WindsChanged(full, "filled"))
    while decision := _ask(state, side):
        action = yield decision
        if isinstance(action, Cast):
            yield from _cast(game, action)
            check_endings(game)
        elif isinstance(action, Dispel):
            _spend(game, power=action.dice)
            spell = next(each for each in state.in_play if each.number == action.number)
            if _dispels(game, side, action.dice, spell.power):
                end(game, spell)
        else:
            return


def _dispellable(state: Battle, side: Side) -> list[InPlay]:
    return [each for each in state.in_play if each.side != side and each.power and state.working(each).stays]


def _ask(state: Battle, side: Side) -> MagicDecision | None:
    power = state.winds.power
    dispels = [
        Dispel(power, each.number) for each in _dispellable(state, side) if each.power <= power * FACES
    ]
    if not ((near := _near_casts(state, side)) or dispels):
        return None
    table = state.view(None)  # the choices may be read after the game has moved on
    if not (dispels or any(_is_legal(table, cast) for cast in near)):
        return None
    choices, models = lazy_choices(near, partial(_is_legal, table), dispels)
    return MagicDecision(side=side, choices=choices, models=models)


def _is_legal(state: Battle, cast: Cast) -> bool:
    if cast.points:
        return not check_points(state, state.models[cast.model], cast)
    return not check_target(state, state.models[cast.model], state.models[cast.target], cast.spell)


def _near_casts(state: Battle, side: Side) -> list[Cast]:
    """Every legal cast on a model, and some others."""
    casts = []
    for model in state.on_table(side):
        if (
            model.fighter.traits
            and (model.fighter.is_caster or model.nature.powers)
            and not check_caster(state, model)
        ):
            spells = {
                key: spell
                for key, spell in spells_of(state, model).items()
                if not check_spell(state, model, key)
            }
            base, reach = (
                model.shape,
                max([spell_range(state, spell) for spell in spells.values()], default=0.0),
            )
            near = state.near(base.centre, base.reach + reach)
            for key, spell in spells.items():
                if spell.spreads == "portal":  # it needs no model near its far end
                    ends = (
                        posed([(spell_range(state, spell), 0)], *base.centre, way)
                        for way in range(0, 360, 90)
                    )
                    casts += [Cast(model.id, model.id, key, points=end) for end in ends]
                fallen = (
                    [each for each in state.warband(side) if each.status == "out"]
                    if spell.on == "fallen"
                    else []
                )
                for target in [model] if spell.on == "itself" else fallen or near:
                    least = dist(base.centre, target.shape.centre) - base.reach - target.shape.reach - EPS
                    is_for_it = spell.on == "ground" or spell.is_hostile == (target.side != side)
                    if (
                        is_for_it
                        and least <= spell_range(state, spell)
                        and (spell.effect != "heal" or is_hurt(target))
                    ):
                        casts.append(Cast(model.id, target.id, key))
    return casts


def template_of(spell: Spell, target: Model) -> Shape:
    return disc(*target.position, spell.template / 2)


def _spend(game: Skirmish, power: int = 0, dispel: int = 0, free: int = 0) -> None:
    winds = game.state.winds
    left = replace(
        winds, power=winds.power - power, dispel=winds.dispel - dispel, free_spells=winds.free_spells - free
    )
    game.emit(WindsChanged(left, "spent"))


def _cast(game: Skirmish, cast: Cast) -> Flow:
    state, spell = game.state, game.state.charts.spells[cast.spell]
    model, target = state.models[cast.model], state.models[cast.target]
    if model.hidden:
        game.emit(HidingChanged(model.id, False))
    game.emit(SpellCast(model.id, target.id, cast.spell))
    if (power := (yield from _power_of(game, model, cast))) is None:
        return
    if spell.effect:
        _simply(game, model, target, cast.spell)
        return
    points = points_of(state, cast)
    touched = reached(state, spell, model.side, model, [target], points[0] if points else None)
    end_duels(game, model.id, [each.id for each, _ in touched])
    yield from work(game, InPlay(0, cast.spell, model.side, model.id, power=power), [target], points)


def _power_of(game: Skirmish, model: Model, cast: Cast) -> Asks[int | None]:
    """What a later dispel must reach, or None if the spell fails."""
    state, charts, spell = game.state, game.state.charts, game.state.charts.spells[cast.spell]
    if cast.spell in model.nature.powers:
        return 0
    if not charts.magic.pools:
        return (
            0
            if game.roll("cast", charts.magic.dice, model.side, model.id, need=spell.difficulty).passed
            else None
        )
    if is_prayer(model, spell):
        power = charts.prayers.power
    elif not takes_dice(state, model, cast.spell):
        _spend(game, free=1)
        return max(spell.difficulty, 1)
    else:
        _spend(game, power=(dice := cast.dice or sensible_dice(state, model, cast.spell)))
        shown, need = game.cast(dice, FACES, "cast", model.side), need_to_cast(state, spell)
        casting = reduce(partial(Casting.plus, jinxed=model.has("jinxed")), shown, Casting())
        game.emit(
            DiceRolled("cast", shown, casting.total, model.side, model.id, need, False, casting.works(need))
        )
        if casting.is_miscast:
            game.emit(SpellFailed(model.id, cast.spell, "miscast"))
            yield from play_all(charts.pools.miscast, replace(now_in(game).about(model), rule="miscast"))
        if not casting.works(need):
            return None
        if casting.is_irresistible:
            game.emit(SpellIrresistible(model.id, cast.spell))
            return casting.total
        power = casting.total
    return None if (yield from _is_dispelled(game, model, cast, power)) else power


def _is_dispelled(game: Skirmish, model: Model, cast: Cast, power: int) -> Asks[bool]:
    """The enemy is asked only if it could succeed."""
    state, side = game.state, opponent(model.side)
    resistance = resistance_of(state, state.charts.spells[cast.spell], state.models[cast.target])
    counts = [
        n for n in range(state.winds.dispel, -1, -1) if n + resistance and (n + resistance) * FACES >= power
    ]
    if not counts:
        return False
    choices = (*map(Dispel, counts), Done())
    action = yield DispelDecision(side=side, choices=choices, cast=cast, power=power, resistance=resistance)
    if not isinstance(action, Dispel):
        return False
    _spend(game, dispel=action.dice)
    if is_dispelled := _dispels(game, side, action.dice + resistance, power):
        game.emit(SpellFailed(model.id, cast.spell, "dispelled"))
    return is_dispelled


def _dispels(game: Skirmish, side: Side, dice: int, power: int) -> bool:
    shown = game.cast(dice, FACES, "dispel", side)
    game.emit(DiceRolled("dispel", shown, sum(shown), side, need=power, passed=sum(shown) >= power))
    return sum(shown) >= power


def _simply(game: Skirmish, model: Model, target: Model, key: str) -> None:
    """A spell that names an `effect`."""
    state, spell = game.state, game.state.charts.spells[key]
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
