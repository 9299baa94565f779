"""Working out what a shot needs."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import chance
from engine.core.terrain import Cover
from engine.games.skirmish.abilities import Situation
from engine.games.skirmish.attacks import blow_of, defence_of
from engine.games.skirmish.blows import Attack, Misfiring, Modifiers
from engine.games.skirmish.perks import Boon, boon, skill
from engine.games.skirmish.sight import cover
from engine.games.skirmish.spells import Weather
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Shape, at_most, gap, more_than

_CLEAR = Weather("Clear")
_ONE_STEP_LESS: dict[Cover, Cover] = {"heavy": "light", "light": "none", "none": "none"}


class Aim(NamedTuple):
    """All that a shot owes to where the two models stand and how the shooter came there. It is `close` within
    the distance that one of the weapon's rules names."""

    moved: bool
    far: bool
    shelter: Cover
    close: bool = False


def range_of(state: Battle, model: Model, weapon: str) -> float:
    reach = state.charts.weapons[weapon].range
    if not (model.nature.adds_range or state.charts.lends_range):
        return reach
    return reach + boon(state, model, "shooting", weapon=weapon).range


def must_stand_still(state: Battle, model: Model, weapon: str) -> bool:
    return "move_or_shoot" in state.charts.arm(weapon).keys and not model.has("shoots_after_moving")


def minds_moving(own: Boon) -> bool:
    """Whether a shot is the worse for a move."""
    return not (own.has("thrown") or own.has("no_moving_penalty"))


def aim_from(state: Battle, model: Model, weapon: str, away: float, moved: bool, shelter: Cover) -> Aim:
    perks = state.charts.arm(weapon).perks
    close = any("close" in perk.only and at_most(away, perk.within) for perk in perks) if perks else False
    return Aim(moved, more_than(away, range_of(state, model, weapon) / 2), shelter, close)


def aim_at(state: Battle, model: Model, target: Shape, weapon: str, base: Shape | None = None) -> Aim:
    """From where the model stands or, after a move, from its `base` put elsewhere."""
    origin, moved = base or model.shape, "moved" in model.flags or base is not None
    return aim_from(state, model, weapon, gap(origin, target), moved, cover(state, origin, target))


def shot(state: Battle, model: Model, target: Model, weapon: str, base: Shape | None = None) -> Attack:
    """A shot from where the model stands or, after a move, from its `base` put elsewhere."""
    return aimed_shot(state, model, target, weapon, aim_at(state, model, target.shape, weapon, base))


def aimed_shot(state: Battle, model: Model, target: Model, weapon: str, aim: Aim) -> Attack:
    """A model that may shoot several times does so if that is likely to hit more often."""
    charts, sky = state.charts, state.weather or _CLEAR
    arm, chart = charts.weapons[weapon], charts.shooting
    own, theirs = _boons(state, model, target, weapon, aim)
    need, modifiers = _to_hit(state, model, target, aim, own, theirs)
    count, hurried = 1 + own.shots, (*modifiers, ("several_shots", chart.several_shots))
    if count > 1 and count * chance(chart.dice, _need(state, model, own, hurried)) > chance(chart.dice, need):
        need, modifiers = _need(state, model, own, hurried), hurried
    else:
        count = 1
    strength = (not aim.far and arm.short_strength) or arm.strength or model.profile.strength
    strength += arm.strength_bonus + own.strength
    blow = replace(blow_of(state, model, target, weapon, own, theirs, strength, "shooting"), hit=need)
    misfire = None
    if own.has("misfire"):
        share = charts.misfire.weak_share
        weak = blow_of(state, model, target, weapon, own, theirs, ceil(strength * share), "shooting")
        reaches = at_most(gap(model.shape, target.shape), range_of(state, model, weapon) * share)
        misfire = Misfiring(_need(state, model, own, ()), replace(weak, hit=need) if reaches else None)
    fires_on = sky.powder_need if sky.powder_need and own.has("powder") else None
    defence = defence_of(target, theirs)
    return Attack(
        model.id, target.id, "shooting", chart.dice, (blow,) * count, defence, modifiers, fires_on, misfire
    )


def need_to_hit(state: Battle, model: Model, target: Model, weapon: str) -> int:
    aim = aim_at(state, model, target.shape, weapon)
    return _to_hit(state, model, target, aim, *_boons(state, model, target, weapon, aim))[0]


def _boons(state: Battle, model: Model, target: Model, weapon: str, aim: Aim) -> tuple[Boon, Boon]:
    given: tuple[Situation, ...] = ("shooting", "close") if aim.close else ("shooting",)
    return boon(state, model, *given, foe=target, weapon=weapon), boon(state, target, "shooting", foe=model)


def _to_hit(
    state: Battle, model: Model, target: Model, aim: Aim, own: Boon, theirs: Boon
) -> tuple[int, Modifiers]:
    charts, sky = state.charts, state.weather or _CLEAR
    chart, aimed = charts.shooting, not own.has("thrown")
    shelter = _ONE_STEP_LESS[aim.shelter] if own.has("true_shot") else aim.shelter
    foul = sky.to_hit + sky.long_range * aim.far + sky.missiles * (not own.has("powder"))
    rules = model.total("to_shoot") + target.total("to_be_shot") + own.to_hit + theirs.to_be_hit
    applying = (
        ("moved", chart.moved, aim.moved and minds_moving(own)),
        ("long_range", chart.long_range, aimed and aim.far and not own.has("no_range_penalty")),
        ("light_cover", chart.light_cover, shelter == "light"),
        ("heavy_cover", chart.heavy_cover, shelter == "heavy"),
        ("target_ran", charts.running_target.to_hit, "ran" in target.flags),
        ("large_target", chart.large_target, target.has("large")),
        ("weather", foul, bool(foul)),
        ("scenario", rules, bool(rules)),
    )
    modifiers = tuple([(name, value) for name, value, applies in applying if applies])
    return _need(state, model, own, modifiers), modifiers


def _need(state: Battle, model: Model, own: Boon, modifiers: Modifiers) -> int:
    chart = state.charts.shooting
    need = chart.base - skill(state, model, "BS") - sum([value for _, value in modifiers])
    return own.hits_on or max(need, chart.always_misses + 1)
