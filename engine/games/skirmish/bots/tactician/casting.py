"""Which spell to cast, and on whom: the chance of casting times what the effect is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from math import dist, fsum
from operator import attrgetter
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.dice import chance, mean, totals
from engine.games.skirmish.actions import Cast, Dispel
from engine.games.skirmish.attacks import strike, unaimed_hits
from engine.games.skirmish.bots.tactician.missions import attack_worth, missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.ranking import gainful
from engine.games.skirmish.bots.tactician.worth import best_shot, blows, damage, hits_on, worth
from engine.games.skirmish.casting import casting_chance, dispel_chance, most_dice, takes_dice
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.effects import covered
from engine.games.skirmish.phases.magic import DispelDecision, template_of
from engine.games.skirmish.routes import charge_allowance, course_for
from engine.games.skirmish.spells import Effect, Spell
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.words.sorcery import Smite
from engine.games.skirmish.workings import reached
from engine.geometry.shapes import direction, within
from engine.rules.who import THIS

_LIKELY = 0.5
"""The chance that an enemy makes a given charge or shot that is open to it."""
_TARGETS, _LOOKED_AT = 8, 12
"""How many targets a caster weighs for a spell, and among how many of the nearest it looks for them."""
_THREATS = 6
"""How many of the nearest enemies a ward is weighed against."""
_WOUND, _RAISED = 0.3, 0.45
"""The share of a model that a heal gives back, if it is standing and if it is down."""

_A_CHARM, _A_LITTLE, _NEAR = 0.15, 0.03, 12.0
_LIKELY_TO_DISPEL = 0.7

Missions = Sequence[Mission]


def casts(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    missions = missions_of(view, decision.side)

    def value(cast: Cast) -> float:
        target = view.models[cast.target]
        if any(aim.spares(target) for aim in missions):
            return 0.0
        return casting_chance(view, view.models[cast.model], cast.spell) * _worth_of(view, missions, cast)

    casts = [choice for choice in decision.candidates if isinstance(choice, Cast)]
    for cast in gainful(list(_legal(view, decision, casts)), value):
        model = view.models[cast.model]
        # With no other use for the dice, more of them are harder to dispel.
        is_last = (
            len(
                {
                    (each.model, each.spell)
                    for each in casts
                    if takes_dice(view, view.models[each.model], each.spell)
                }
            )
            == 1
        )
        most = most_dice(view, model) if is_last and takes_dice(view, model, cast.spell) else 0
        is_better = most and casting_chance(view, model, cast.spell, most) >= casting_chance(
            view, model, cast.spell
        )
        yield replace(cast, dice=most) if is_better else cast
    yield from (choice for choice in decision.candidates if isinstance(choice, Dispel))


def _legal(view: Battle, decision: Decision, casts: Sequence[Cast]) -> Iterator[Cast]:
    """For each caster and spell, those on the nearest few targets that it may have. It does not look far
    for them."""
    for (caster, _), alike in groupby(casts, attrgetter("model", "spell")):
        here = view.models[caster].position
        near = sorted(alike, key=lambda cast: dist(view.models[cast.target].position, here))
        yield from islice(filter(decision.allows, near[:_LOOKED_AT]), _TARGETS)


def dispels(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """With the dice that make it likely, keeping one back for each other caster that has yet to try."""
    assert isinstance(decision, DispelDecision)
    options = sorted(
        (each for each in decision.choices if isinstance(each, Dispel)), key=lambda each: each.dice
    )
    casters = (model for model in view.on_table(view.side) if model.fighter.is_caster and model.steady)
    if any("cast" not in model.flags for model in casters):
        yield from (
            each
            for each in options
            if dispel_chance(each.dice + decision.resistance, decision.power) >= _LIKELY_TO_DISPEL
        )
    yield options[-1]


def _worth_of(view: Battle, missions: Missions, cast: Cast) -> float:
    spell, caster, target = view.charts.spells[cast.spell], view.models[cast.model], view.models[cast.target]
    if spell.effect:
        return _EFFECTS[spell.effect](view, missions, caster, target, spell)
    if any((each.key, each.caster) == (cast.spell, caster.id) for each in view.in_play):
        return 0.0
    if spell.spreads == "portal":
        return _A_LITTLE * (target.side != caster.side)
    partly = chance(view.charts.template.dice, view.charts.template.need)
    return fsum(
        (1.0 if is_sure else partly) * _worth_on(view, missions, caster, model, spell)
        for model, is_sure in reached(view, spell, caster.side, caster, [target])
    )


def _worth_on(view: Battle, missions: Missions, caster: Model, model: Model, spell: Spell) -> float:
    """A hit is weighed by its odds. Anything else is a boon to a friend, or a bane to whomever a
    hostile spell reaches, and counts for more the nearer that model is to a fight."""
    is_friend = model.side == caster.side
    smites = [effect for effect in spell.do if isinstance(effect, Smite) and effect.who == THIS]
    if smites:
        strength, rules = round(mean(smites[0].strength)), smites[0].rules
        attack = unaimed_hits(view, model, "magic", 1, strength, armour=smites[0].armour, rules=rules)
        return -damage(view, attack) if is_friend else attack_worth(view, missions, attack)
    if spell.closed_to:
        return _A_LITTLE * (is_friend and any(enemy.is_any(spell.closed_to) for enemy in view.enemies(model)))
    is_near = not model.on_table or bool(view.enemies_near(model, _NEAR))
    size = worth(model) * (_A_CHARM if is_near else _A_LITTLE)
    return -size if spell.is_hostile and is_friend else size


def _bolt(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    attack = hits_on(view, target, spell)
    return -damage(view, attack) if target.side == caster.side else attack_worth(view, missions, attack)


def _blast(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    partly = chance(view.charts.template.dice, view.charts.template.need)
    return fsum(
        (1.0 if wholly else partly) * _bolt(view, missions, caster, model, spell)
        for model, wholly in covered(view, template_of(spell, target))
    )


def _heal(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    return worth(target) * (_WOUND if target.standing else _RAISED)


def _ward(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    if any(charm.ward for charm in target.charms):
        return 0.0
    danger = min(fsum(_threat(view, enemy, target) for enemy in _nearest(view, target, _THREATS)), 1.0)
    return chance(view.charts.magic.ward_dice, spell.ward) * danger * (worth(target) + len(target.tokens))


def _curse(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    after = replace(view, models=dict(view.models))
    after.recast(target.id, charms=(*target.charms, Charm(spell.name, caster.side, spell.changes)))
    cursed = after.models[target.id]
    easier = fsum(
        damage(view, strike(view, friend, cursed)) - damage(view, strike(view, friend, target))
        for friend in held_by(view, target)
    )
    slower = 1 - cursed.profile.move / target.profile.move if target.profile.move else 0.0
    delay = slower * fsum(aim.slowed(target) for aim in missions) * (not held_by(view, target))
    return _menace(view, target) - _menace(view, cursed) + easier + delay


def _push(view: Battle, missions: Missions, caster: Model, target: Model, spell: Spell) -> float:
    """A fairly low roll and a fairly high one stand for them all."""
    (x, y), (ux, uy) = target.position, direction(caster.position, target.position)
    rolls = totals(spell.distance)
    low, high = rolls[len(rolls) // 4][0], rolls[-1 - len(rolls) // 4][0]
    room = course_for(view, target, high).stride((x, y), (ux, uy), high)
    value = _menace(view, target)
    for roll in (low, high):
        far = max(min(roll, room), 0.0)
        there = replace(target, shape=target.base_at((x + ux * far, y + uy * far)))
        value += (fsum(aim.pushed(target, there.shape) for aim in missions) - _menace(view, there)) / 2
    return value


def _menace(view: Battle, enemy: Model) -> float:
    """The damage that an enemy is expected to do to one of our nearest models in its next turn."""
    near = _nearest(view, enemy, 3) if enemy.steady else ()
    return max((_threat(view, enemy, model) * worth(model) for model in near), default=0.0)


def _nearest(view: Battle, model: Model, count: int) -> list[Model]:
    return sorted(view.enemies(model), key=lambda enemy: dist(enemy.shape.centre, model.position))[:count]


def _threat(view: Battle, enemy: Model, model: Model) -> float:
    if not enemy.steady:
        return 0.0
    if foes := engaged_with(view, enemy):
        fights = any(foe.id == model.id for foe in foes) and within(enemy.shape, model.shape, 1.0)
        return blows(view, enemy, model) if fights else 0.0
    if within(enemy.shape, model.shape, charge_allowance(view, enemy)):
        return _LIKELY * blows(view, enemy, model, charging=True)
    return _LIKELY * best_shot(view, enemy, model) if enemy.kit.missiles else 0.0


_EFFECTS: dict[Effect, Callable[[Battle, Missions, Model, Model, Spell], float]] = {
    "bolt": _bolt,
    "blast": _blast,
    "ward": _ward,
    "heal": _heal,
    "push": _push,
    "curse": _curse,
}
