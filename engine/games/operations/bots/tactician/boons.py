"""What the effects of a deed or a power are worth, in army points."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum

from engine.core.dice import mean
from engine.games.operations.abilities.ability import Ability, Blessing, InAttacks, Trait
from engine.games.operations.abilities.blows import Carried
from engine.games.operations.abilities.defences import IgnoreWounds, LessDamage, Save
from engine.games.operations.abilities.permissions import May
from engine.games.operations.ability_events import BlessingGiven
from engine.games.operations.actions import Fire
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.goals import keeps_objective
from engine.games.operations.bots.tactician.points import open_goal
from engine.games.operations.bots.tactician.postings import postings
from engine.games.operations.bots.tactician.targets import best_shot, is_gunline, pace, prey_beyond, prey_of
from engine.games.operations.bots.tactician.thoughts import once
from engine.games.operations.bots.tactician.worth import fire_harm, firepower, points_of, prowess, worth
from engine.games.operations.doings import effects_now
from engine.games.operations.measuring import engaged_with, glimpses, unit_gap
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.games.operations.words.unit_effects import Grant, Jump, OnUnits
from engine.rules.word import Effect
from engine.rules.words.harm import Heal

_OF_DEFENCE = ("save", "invulnerable", "cover", "to_be_hit", "to_be_wounded", "morale", "T", "Sv", "Ld")
_OF_BLOWS = ("charge", "A", "S", "WS", "I")
_A_STEP, _A_RUSH, _FAR_OFF = 6.0, 3.5, 24.0
_JUMP = 0.2
"""The share of its worth that a unit gains by being put where the fight is."""
_MOST_TO_STRAY = 12
"""Where a jump may stray, a larger unit is too likely to come down on something."""


@once
def peril(view: Battle, unit: Unit) -> float:
    """What the most dangerous enemy could do to it after a move."""
    near = sorted(view.enemies(unit), key=lambda enemy: unit_gap(view, unit, enemy))[:4]
    shots = (firepower(view, enemy, unit, unit_gap(view, unit, enemy) - _A_STEP) for enemy in near)
    return max((*shots, *(prowess(view, foe, unit) for foe in engaged_with(view, unit))), default=0.0)


@once
def _blows(view: Battle, unit: Unit) -> float:
    if foes := engaged_with(view, unit):
        return max(prowess(view, unit, foe) for foe in foes)
    return prey.gain_later if (prey := prey_of(view, unit)) else 0.0


@once
def _likeliest_shot(view: Battle, unit: Unit) -> tuple[Unit, float] | None:
    """Its target, and the harm to that."""
    if "shot" in unit.flags or engaged_with(view, unit):
        return None
    shots = {foe.id: firepower(view, unit, foe, unit_gap(view, unit, foe)) for foe in view.enemies(unit)}
    foes = (view.units[id_] for id_ in sorted(shots, key=lambda id_: -shots[id_]) if shots[id_])
    foe = next((foe for foe in foes if not engaged_with(view, foe) and glimpses(view, unit, foe)), None)
    return (foe, fire_harm(view, Fire(unit.id, foe.id))) if foe else None


def _better_shots(view: Battle, unit: Unit, traits: Sequence[Trait]) -> float:
    """By the exact odds against its likeliest target, with and without them."""
    if not (shot := _likeliest_shot(view, unit)):
        return 0.0
    blessed = view.view(unit.side)
    BlessingGiven(unit.id, Blessing(Ability("Boon", tuple(traits)))).apply(blessed)
    return fire_harm(blessed, Fire(unit.id, shot[0].id)) - shot[1]


@once
def _rush(view: Battle, unit: Unit) -> float:
    """What it gains by being let charge after an advance."""
    usual, rushing = prey_of(view, unit), prey_beyond(view, unit, _A_RUSH)
    return rushing.gain_later - (usual.gain_later if usual else 0.0) if rushing else 0.0


def _gift(view: Battle, unit: Unit, trait: Trait) -> float:
    about = getattr(trait, "roll", getattr(trait, "stat", ""))
    made = trait.attacks.made if isinstance(trait, InAttacks) else "any"
    allows = trait.what if isinstance(trait, May) else ()
    if isinstance(trait, Save | IgnoreWounds | LessDamage) or about in _OF_DEFENCE or "pass_morale" in allows:
        return trait.gain * peril(view, unit)
    if "charge_after_advance" in allows:
        return _rush(view, unit)
    if made == "melee" or about in _OF_BLOWS or "fight_first" in allows:
        return 2 * trait.gain * _blows(view, unit)
    if made != "any" or (isinstance(trait, Carried | May) and unit.on_table):
        return _better_shots(view, unit, [trait]) if unit.on_table else 0.0
    return trait.gain * max(_blows(view, unit), best_shot(view, unit, pace(view, unit)))


def _leap(view: Battle, unit: Unit) -> float:
    if open_goal(view, unit) and not keeps_objective(view, unit):
        return doctrine().a_point
    nearest = min((unit_gap(view, unit, enemy) for enemy in view.enemies(unit)), default=0.0)
    is_idle = nearest > _FAR_OFF and not (keeps_objective(view, unit) or is_gunline(view, unit))
    if not is_idle or (view.edition.deep_strike and len(unit.models) > _MOST_TO_STRAY):
        return 0.0
    post = postings(view, unit.side).get(unit.id)
    return _JUMP * worth(view, unit) * (len(unit.models) > 1 and (not post or post.assault))


def _good_done(view: Battle, effect: Effect, unit: Unit) -> float:
    if isinstance(effect, Grant):
        share = 1 / len(unit.models) if effect.alone else 1
        return share * fsum(_gift(view, unit, trait) for trait in effect.traits)
    if isinstance(effect, Heal):
        lost = max(model.profile.wounds - model.wounds for model in view.members(unit))
        return points_of(view, min(mean(effect.count), lost), unit)
    if isinstance(effect, Jump):
        return _leap(view, unit)
    return -points_of(view, effect.mean_wounds(unit), unit) if isinstance(effect, OnUnits) else 0.0


def boon(view: Battle, name: str, effects: Sequence[Effect], user: Model, target: Unit) -> float:
    """Good done to friends and harm to foes, less the opposites. Other effects count for nothing."""
    now, total = effects_now(view, name, user, target), 0.0
    for effect in (effect for effect in effects if isinstance(effect, OnUnits | Heal)):
        for id_ in dict.fromkeys(view.models[model.id].unit for model in effect.who.find(now)):
            unit = view.units[id_]
            if unit.models and view.units[unit.transport or id_].on_table:
                total += _good_done(view, effect, unit) * (1 if unit.side == user.side else -1)
    return total
