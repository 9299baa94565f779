"""One description of an attack, which serves the roll, the odds and the bots."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from engine.core.dice import parse_dice
from engine.core.terrain import Cover
from engine.games.skirmish.charts import Charts, Weapon
from engine.games.skirmish.conditions import Status
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.sight import cover
from engine.games.skirmish.spells import Weather
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Shape, gap, more_than

Modifiers = tuple[tuple[str, int], ...]
_CLEAR = Weather("Clear")


class Blow(Struct, frozen=True):
    """The rolls that one blow or shot needs. `hit` is None if it is automatic; `wound` and `save`
    are None if there is no such roll to be made. A `wound` of 0 is automatic."""

    weapon: str
    hit: int | None
    wound: int | None
    save: int | None
    critical: bool = False
    stunning: bool = False
    reroll_hit: bool = False
    reroll_wound: bool = False


class Defence(Struct, frozen=True):
    """`helpless` is set when a close-combat attack can finish the model off."""

    wounds: int
    status: Status
    helpless: bool = False
    parry: bool = False
    helmet: bool = False
    regenerates: bool = False
    hard_to_kill: bool = False
    ward: int | None = None
    injury: int = 0


class Attack(Struct, frozen=True):
    """Everything that one model throws at another at once. `modifiers` explain the need to hit.

    `fires_on` is the roll that wet powder needs before anything else.
    """

    model: str | None
    target: str
    cause: str
    hit_dice: str
    blows: tuple[Blow, ...]
    defence: Defence
    modifiers: Modifiers = ()
    fires_on: int | None = None


class Aim(NamedTuple):
    """All that a shot owes to where the two models stand and how the shooter came there."""

    moved: bool
    far: bool
    shelter: Cover


def aim_at(state: Battle, model: Model, target: Shape, weapon: str, base: Shape | None = None) -> Aim:
    """From where the model stands or, after a move, from its `base` put elsewhere."""
    origin = base or model.shape
    far = more_than(gap(origin, target), state.charts.weapons[weapon].range / 2)
    return Aim("moved" in model.flags or base is not None, far, cover(state, origin, target))


def shot(state: Battle, model: Model, target: Model, weapon: str, base: Shape | None = None) -> Attack:
    """A shot from where the model stands or, after a move, from its `base` put elsewhere."""
    return aimed_shot(state, model, target, weapon, aim_at(state, model, target.shape, weapon, base))


def aimed_shot(state: Battle, model: Model, target: Model, weapon: str, aim: Aim) -> Attack:
    arm, sky = state.charts.weapons[weapon], state.weather or _CLEAR
    need, modifiers = _to_hit(state, model, target, weapon, aim)
    strength = (arm.strength or model.profile.strength) + arm.strength_bonus
    blow = _blow(state, model, target, weapon, need, strength, melee=False)
    fires_on = sky.powder_need if sky.powder_need and "powder" in arm.rules else None
    dice = state.charts.shooting.dice
    return Attack(model.id, target.id, "shooting", dice, (blow,), defence_of(target), modifiers, fires_on)


def need_to_hit(state: Battle, model: Model, target: Model, weapon: str) -> int:
    aim = aim_at(state, model, target.shape, weapon)
    return _to_hit(state, model, target, weapon, aim)[0]


def _to_hit(state: Battle, model: Model, target: Model, weapon: str, aim: Aim) -> tuple[int, Modifiers]:
    charts, sky = state.charts, state.weather or _CLEAR
    chart, aimed = charts.shooting, "thrown" not in charts.weapons[weapon].rules
    applying = (
        ("moved", chart.moved, aimed and aim.moved),
        ("long_range", chart.long_range, aimed and aim.far),
        ("light_cover", chart.light_cover, aim.shelter == "light"),
        ("heavy_cover", chart.heavy_cover, aim.shelter == "heavy"),
        ("target_ran", charts.running_target.to_hit, "ran" in target.flags),
        ("large_target", chart.large_target, "large" in target.fighter.traits),
        ("weather", (foul := sky.to_hit + sky.long_range * aim.far), bool(foul)),
        ("scenario", (rules := model.total("to_shoot") + target.total("to_be_shot")), bool(rules)),
    )
    modifiers = tuple([(name, value) for name, value, applies in applying if applies])
    need = chart.base - model.profile.ballistic_skill - sum([value for _, value in modifiers])
    return max(need, chart.always_misses + 1), modifiers


def in_first_turn(state: Battle, model: Model) -> bool:
    """Whether a model is not still in last turn's fight. A foe that fell during this phase still counts."""
    if not model.foes:
        return True
    engaged = {enemy.id for enemy in engaged_with(state, model)}
    carried_on = any(foe in engaged or not state.models[foe].on_table for foe in model.foes)
    return "charged" in model.flags or not carried_on


def strike(state: Battle, model: Model, target: Model, *, charging: bool = False) -> Attack:
    """All of a model's close-combat attacks. With `charging`, as if it had just charged."""
    charts, grip = state.charts, model.grip
    charged = charging or "charged" in model.flags
    first_turn = charging or in_first_turn(state, model)
    modifiers: Modifiers = (("charged", charts.charge.to_hit),) if charged else ()
    if rules := model.total("to_hit") + target.total("to_be_hit"):
        modifiers += (("scenario", rules),)

    def blow(weapon: str, to_hit: int, toughness: int) -> Blow:
        need = None if target.status != "standing" else _melee_need(charts, model, target, to_hit)
        strength = _strength(model, charts.weapons[weapon], first_turn)
        return _blow(state, model, target, weapon, need, strength, melee=True, extra_toughness=toughness)

    bonus = sum(value for _, value in modifiers)
    attacks = model.profile.attacks * (charts.frenzy.times_attacks if model.frenzied else 1)
    blows = (blow(grip.main, bonus, 0),) * attacks
    if grip.second:
        blows += (blow(grip.second, bonus + charts.second_weapon.to_hit, charts.second_weapon.toughness),)
    held = [charts.weapons[name] for name in (target.grip.main, target.grip.second) if name]
    parry = (
        any("parry" in arm.rules for arm in held)
        and target.steady
        and ("parry", target.id) not in state.spent
    )
    defence = defence_of(target, helpless=target.status != "standing", parry=parry)
    return Attack(model.id, target.id, "melee", charts.melee.dice, blows, defence, modifiers)


def free_hit(state: Battle, model: Model, target: Model) -> Attack:
    """One automatic hit on a model that turns to flee."""
    strength = _strength(model, state.charts.weapons[model.grip.main], first_turn=False)
    blow = _blow(state, model, target, model.grip.main, None, strength, melee=True)
    return Attack(model.id, target.id, "melee", state.charts.melee.dice, (blow,), defence_of(target))


def unaimed_hits(
    state: Battle,
    target: Model,
    cause: str,
    hits: int,
    strength: int,
    *,
    piercing: bool = False,
    by: str | None = None,
    weapon: str = "",
    reroll: bool = False,
) -> Attack:
    """Automatic hits that cause no criticals, such as those of a fall, a hazard or a spell."""
    charts = state.charts
    wound = charts.wound.need(strength - target.profile.toughness)
    save = _save(charts, target, strength, piercing=piercing, melee=False)
    blow = Blow(weapon or cause, None, wound, save, reroll_wound=reroll)
    return Attack(by, target.id, cause, charts.shooting.dice, (blow,) * hits, defence_of(target))


def defence_of(target: Model, *, helpless: bool = False, parry: bool = False) -> Defence:
    traits = target.fighter.traits
    return Defence(
        target.wounds,
        target.status,
        helpless,
        parry,
        target.kit.helmet,
        "regeneration" in traits,
        "hard_to_kill" in traits,
        min((charm.ward for charm in target.charms if charm.ward), default=None),
        target.total("injury"),
    )


def _melee_need(charts: Charts, model: Model, target: Model, bonus: int) -> int:
    chart, own, other = charts.melee, model.profile.weapon_skill, target.profile.weapon_skill
    need = chart.outclassed_need if other > own * chart.outclassed_times else chart.need(own - other)
    if need is None:
        return parse_dice(chart.dice).highest + 1
    return max(need - bonus, chart.always_misses + 1, charts.fear.hits_on if "afraid" in model.flags else 0)


def _strength(model: Model, weapon: Weapon, first_turn: bool) -> int:
    own = weapon.strength or model.profile.strength
    return own + weapon.strength_bonus + weapon.first_turn_strength * first_turn


def _blow(
    state: Battle,
    model: Model,
    target: Model,
    weapon: str,
    hit: int | None,
    strength: int,
    *,
    melee: bool,
    extra_toughness: int = 0,
) -> Blow:
    charts, rules = state.charts, state.charts.weapons[weapon].rules
    wound = charts.wound.need(strength - target.profile.toughness - extra_toughness)
    critical = (
        charts.critical.enabled
        and wound is not None
        and wound < charts.critical.on
        and "no_criticals" not in rules
        and ("critical", model.id) not in state.spent
    )
    save = _save(charts, target, strength, piercing="armour_piercing" in rules, melee=melee)
    rerolls = bool(model.total("reroll_hits")), bool(model.total("reroll_wounds"))
    return Blow(weapon, hit, wound, save, critical, "stunning" in rules, *rerolls)


def _save(charts: Charts, target: Model, strength: int, *, piercing: bool, melee: bool) -> int | None:
    chart, kit = charts.armour, target.kit
    need = kit.armour or chart.unarmoured
    if target.grip.shield if melee else kit.shield:
        need -= chart.shield
        if melee and "hand_weapon" in charts.weapons[target.grip.main].rules:
            need -= chart.shield_with_hand_weapon
    modifiers = charts.save_modifiers
    need += max(0, strength - modifiers.strength_above) + modifiers.armour_piercing * piercing
    return max(need, chart.always_fails + 1) if need < chart.unarmoured else None


def injury_result(charts: Charts, total: int, blow: Blow, defence: Defence) -> Status:
    chart = charts.injury
    if total >= (chart.hard_to_kill_out_on if defence.hard_to_kill else chart.out_on):
        return "out"
    knocks_down = chart.stunning_knocks_down_on if blow.stunning else chart.knocked_down_on
    return "knocked_down" if total >= knocks_down else "stunned"
