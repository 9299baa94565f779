"""Working out what an attack needs: close combat, and hits that nobody aims."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.games.skirmish.abilities import Situation
from engine.games.skirmish.blows import Attack, Blow, Defence, Modifiers
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.contact import engagements, held_by, opponents
from engine.games.skirmish.perks import Boon, boon, skill
from engine.games.skirmish.state import Battle, Model

SPECIAL = "special_attack"


def in_first_turn(state: Battle, model: Model) -> bool:
    """Whether a model is not still in last turn's fight. A foe that fell during this phase still counts."""
    if not model.foes:
        return True
    if "charged" in model.flags:
        return True
    touching = engagements(state).get(model.id, ())
    if any(foe in touching or not state.models[foe].on_table for foe in model.foes):
        return False
    return not any(foe in model.foes for foe in opponents(state).get(model.id, ()))


def strike(state: Battle, model: Model, target: Model, *, charging: bool = False) -> Attack:
    """All of a model's close-combat attacks. With `charging`, as if it had just charged."""
    charts, grip = state.charts, model.held
    charged = charging or "charged" in model.flags
    first_turn = charging or in_first_turn(state, model)
    situations: dict[Situation, bool] = {
        "melee": True,
        "charging": charged,
        "first_turn": first_turn,
        "outnumbered": bool(model.nature.perks) and len(held_by(state, model)) > 1,
    }
    given = [situation for situation, holds in situations.items() if holds]
    main, theirs = (
        boon(state, model, *given, foe=target, weapon=grip.main),
        boon(state, target, "melee", foe=model),
    )
    bonus = charts.charge.to_hit * charged
    rules = model.total("to_hit") + target.total("to_be_hit") + theirs.to_be_hit
    modifiers: Modifiers = (("charged", bonus),) if charged else ()
    modifiers += (("scenario", rules + main.to_hit),) * bool(rules + main.to_hit)
    own_skill, other_skill = skill(state, model, "WS"), skill(state, target, "WS")
    is_afraid = "afraid" in model.flags

    def blow(weapon: str, off_hand: bool = False) -> Blow:
        own = main if weapon == grip.main else boon(state, model, *given, foe=target, weapon=weapon)
        clumsy, arm = (
            off_hand and not (own.has("ambidextrous") or main.has("ambidextrous")),
            charts.weapons[weapon],
        )
        to_hit = bonus + rules + own.to_hit + charts.second_weapon.to_hit * clumsy
        need = own.hits_on or _melee_need(charts, own_skill, other_skill, to_hit)
        strength = arm.strength or model.profile.strength + own.strength
        strength += arm.strength_bonus + arm.first_turn_strength * first_turn
        made = blow_of(
            state,
            model,
            target,
            weapon,
            own,
            theirs,
            strength,
            "melee",
            charts.second_weapon.toughness * clumsy,
        )
        too_strong = 0 < charts.parry.not_against_times * target.profile.strength <= strength
        parry = 1 if charts.parry.against == "best" else own_skill - other_skill
        return replace(
            made,
            hit=max(need, charts.fear.hits_on * is_afraid) if target.status == "standing" else None,
            parry=None if too_strong else parry - own.to_be_parried,
            reroll_hit=made.reroll_hit or (first_turn and own.has("hatred")),
            needs_double=(is_afraid and charts.fear.needs_double) or "kept_off" in model.flags,
        )

    attacks = (model.profile.attacks + main.attacks) * (charts.frenzy.times_attacks if model.frenzied else 1)
    blows = ((usual := blow(grip.main)),) * attacks
    if grip.second:
        blows += (blow(grip.second, off_hand=True),)
    if charged and (gun := point_blank_gun(state, model)):
        blows += (blow(gun),)
    items = _parrying_items(state, target, theirs)
    defence = replace(
        defence_of(target, theirs),
        helpless=target.status != "standing",
        parry=items > 0 and target.steady and ("parry", target.id) not in state.spent,
        parries_again=items > 1 and charts.parry.against == "first",
    )
    follow_up = usual if main.has("follow_up") else None
    return Attack(
        model.id, target.id, "melee", charts.melee.dice, blows, defence, modifiers, follow_up=follow_up
    )


def point_blank_gun(state: Battle, model: Model) -> str | None:
    """A loaded gun that adds an attack to a charge."""
    guns = (gun for gun in model.kit.missiles if "point_blank" in state.charts.arm(gun).keys)
    return next(filter(model.is_loaded, guns), None)


def _parrying_items(state: Battle, model: Model, own: Boon) -> int:
    if own.has("no_parry"):
        return 0
    grip = model.held
    held = [state.charts.arm(name).keys for name in (grip.main, grip.second) if name]
    blocks = own.has("block") and any("hand_weapon" in keys for keys in held)
    return sum("parry" in keys for keys in held) + grip.buckler + own.has("parry") + blocks


def _melee_need(charts: Charts, own: int, other: int, bonus: int) -> int:
    chart = charts.melee
    is_outclassed = chart.outclassed_need and other > own * chart.outclassed_times
    if (need := chart.outclassed_need if is_outclassed else chart.need(own - other)) is None:
        return parse_dice(chart.dice).highest + 1
    return max(need - bonus, chart.always_misses + 1)


def free_hit(state: Battle, model: Model, target: Model) -> Attack:
    """One automatic hit on a model that flees."""
    weapon, theirs = model.held.main, boon(state, target, "melee", foe=model)
    own, arm = boon(state, model, "melee", foe=target, weapon=weapon), state.charts.weapons[weapon]
    strength = (arm.strength or model.profile.strength + own.strength) + arm.strength_bonus
    blow = blow_of(state, model, target, weapon, own, theirs, strength, "melee")
    return Attack(model.id, target.id, "melee", state.charts.melee.dice, (blow,), defence_of(target, theirs))


def special_attack(state: Battle, model: Model, target: Model, *, armour: bool = True) -> Attack:
    """An automatic hit at a model's own Strength, which is neither parried nor dodged."""
    own, theirs = boon(state, model, foe=target), boon(state, target, "melee", foe=model)
    blow = replace(
        blow_of(state, model, target, SPECIAL, own, theirs, model.profile.strength, "melee"), dodge=None
    )
    blow = blow if armour else replace(blow, save=None, critical_save=None)
    return Attack(model.id, target.id, "melee", state.charts.melee.dice, (blow,), defence_of(target, theirs))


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
    armour: bool = True,
    rules: tuple[str, ...] = (),
) -> Attack:
    """Automatic hits that cause no criticals, such as those of a fall, a hazard or a spell."""
    charts, theirs = state.charts, boon(state, target)
    nature, own = charts.nature(rules), boon(state, state.models[by]) if by else None
    piercing = (piercing or "armour_piercing" in nature.keys) and not theirs.has("ignores_piercing")
    save = _save(charts, target, theirs, strength, charts.save_modifiers.armour_piercing * piercing, False)
    blow = Blow(
        weapon or cause,
        None,
        charts.wound.need(strength - target.profile.toughness - theirs.toughness),
        save if armour else None,
        reroll_wound=reroll or bool(own and "wound" in own.rerolls),
        jinxed=bool(own and own.has("jinxed")),
        injury=sum(perk.injury for perk in nature.perks),
        fire="fire" in nature.keys,
    )
    return Attack(by, target.id, cause, charts.shooting.dice, (blow,) * hits, defence_of(target, theirs))


def defence_of(target: Model, own: Boon) -> Defence:
    return Defence(
        target.wounds,
        target.status,
        helmet=target.kit.helmet,
        regenerates=own.has("regeneration") and "scorched" not in target.flags,
        hard_to_kill=own.has("hard_to_kill"),
        ward=min(filter(None, [own.ward, *(charm.ward for charm in target.charms)]), default=None),
        injury=target.total("injury"),
        saves_again=("save" in own.rerolls) - own.has("doomed"),
        stays_up=own.has("stays_up"),
        flammable=own.has("flammable"),
        jinxed=own.has("jinxed"),
    )


def blow_of(
    state: Battle,
    model: Model,
    target: Model,
    weapon: str,
    own: Boon,
    theirs: Boon,
    strength: int,
    how: Situation,
    extra_toughness: int = 0,
) -> Blow:
    """As if it hit by itself."""
    charts, melee, is_living = state.charts, how == "melee", not theirs.has("unliving")
    wound = charts.wound.need(strength - target.profile.toughness - theirs.toughness - extra_toughness)
    if wound is not None and own.to_wound:
        wound = max(wound - own.to_wound, min(row.need for row in charts.wound.rows))
    on_doubles = own.has("criticals_on_doubles")
    critical = (
        charts.critical.enabled
        and wound is not None
        and (wound < charts.critical.on or on_doubles)
        and is_living
        and not own.has("no_criticals")
        and ("critical", model.id) not in state.spent
    )
    pierces = own.has("armour_piercing") and not theirs.has("ignores_piercing")
    worse = own.pierce + charts.save_modifiers.armour_piercing * pierces
    return Blow(
        weapon,
        None,
        wound,
        _save(charts, target, theirs, strength, worse - own.has("light"), melee),
        critical,
        own.has("stunning") and not theirs.has("immune_to_stunning"),
        bool(model.total("reroll_hits")) or "hit" in own.rerolls,
        bool(model.total("reroll_wounds")) or "wound" in own.rerolls,
        critical_save=_save(charts, target, theirs, strength, worse, melee),
        dodge=theirs.dodge or None,
        injury=own.injury,
        keeps=own.keeps("wound"),
        critical_on_doubles=on_doubles,
        poison=own.has("poison") and not theirs.has("immune_to_poison"),
        killing=own.has("killing_blow") and is_living,
        fire=own.has("fire"),
        jinxed=own.has("jinxed"),
    )


def _save(charts: Charts, target: Model, own: Boon, strength: int, worse: int, melee: bool) -> int | None:
    chart, kit, grip = charts.armour, target.kit, target.held
    need = (kit.armour or chart.unarmoured) - own.armour
    if grip.shield if melee else kit.shield:
        need -= chart.shield
        if melee and "hand_weapon" in charts.arm(grip.main).keys:
            need -= chart.shield_with_hand_weapon
    need += max(0, strength - charts.save_modifiers.strength_above) + worse
    return max(need, chart.always_fails + 1) if need < chart.unarmoured else None
