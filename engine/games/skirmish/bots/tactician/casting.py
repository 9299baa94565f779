"""Which spell to cast, and on whom: the chance of casting times what the effect is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import dist, fsum
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.dice import chance, totals
from engine.games.skirmish.actions import Cast
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.tactician.missions import attack_worth, missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.ranking import gainful
from engine.games.skirmish.bots.tactician.worth import best_shot, blows, damage, hits_on, worth
from engine.games.skirmish.contact import engaged_with, held_by
from engine.games.skirmish.effects import covered
from engine.games.skirmish.phases.magic import casting_chance, template_of
from engine.games.skirmish.routes import charge_allowance, course_for
from engine.games.skirmish.spells import Charm, Effect, Spell
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import direction, within

_LIKELY = 0.5
"""The chance that an enemy makes a given charge or shot that is open to it."""
_THREATS = 6
"""How many of the nearest enemies a ward is weighed against."""
_WOUND, _RAISED = 0.3, 0.45
"""The share of a model that a heal gives back, if it is standing and if it is down."""

Missions = Sequence[Mission]


def casts(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    missions = missions_of(view, decision.side)

    def value(cast: Cast) -> float:
        spell, target = view.charts.spells[cast.spell], view.models[cast.target]
        if any(aim.spares(target) for aim in missions) or cast not in decision.choices:
            return 0.0
        effect = _EFFECTS[spell.effect](view, missions, view.models[cast.model], target, spell)
        return casting_chance(view, spell) * effect

    yield from gainful([choice for choice in decision.candidates if isinstance(choice, Cast)], value)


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
    after.charm(target.id, (*target.charms, Charm(spell.name, caster.side, spell.changes)))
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
