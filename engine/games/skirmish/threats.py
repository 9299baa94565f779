"""What a model could do to its enemies in its next turn. Every answer comes from the checks of that turn."""

from __future__ import annotations

from cmath import phase
from cmath import rect as polar
from collections.abc import Iterator, Sequence
from math import inf, radians
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.core.state import Side, opponent
from engine.core.terms import item_name
from engine.core.threats import Reach, Threat
from engine.games.skirmish.actions import Cast, Charge, Move, Shoot
from engine.games.skirmish.casting import spell_range
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ModelMoved, TurnBegan
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.phases import shooting, spell_checks
from engine.games.skirmish.phases.charges import charge_route, check_charged, check_charger
from engine.games.skirmish.phases.common import check_free
from engine.games.skirmish.phases.moves import check_move, risings
from engine.games.skirmish.phases.start import recoveries
from engine.games.skirmish.routes import charge_allowance, is_beyond, move_allowance
from engine.games.skirmish.shots import must_stand_still, range_of
from engine.games.skirmish.sight import heading_to, is_blinded
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import at_most, gap
from engine.text.language import spoken, tr

_STEPS = (0, 1), (0, 0.5), (40, 1), (-40, 1), (90, 1), (-90, 1)
"""The walks that a shooter tries for a shot: degrees off the line to its target, and a share of its Move."""


class _Arm(NamedTuple):
    """A missile weapon or a harmful spell, and how far its bearer may `walk` and still use it."""

    key: str
    is_spell: bool
    carries: float
    walk: float


def next_turn(state: Battle, side: Side) -> Battle:
    """The table once the side's turn has begun and its stunned have risen, if it passes every test. Sight
    that is rolled for each turn is at its longest."""
    table = state.view(None)
    table.side, table.charges, table.stirring = side, (), None
    if (sky := table.weather) and sky.sight_dice:
        table.weather = replace(sky, sight=parse_dice(sky.sight_dice).highest)
    table.forget()
    TurnBegan(side).apply(table)
    table.round += side == state.first or side == state.side
    for step in (recoveries, risings):
        for event in step(table, side):
            event.apply(table)
    return table


def _sight(table: Battle, model: Model) -> float:
    return table.weather.sight if table.weather and table.weather.sight and is_blinded(table, model) else inf


def _arms(table: Battle, model: Model) -> list[_Arm]:
    """Its missile weapons that are ready, and the harmful spell that carries farthest."""
    walk, sight = 0.0 if check_free(table, model) else move_allowance(table, model), _sight(table, model)
    arms = [
        _Arm(
            key,
            False,
            min(range_of(table, model, key), sight),
            walk * (not must_stand_still(table, model, key)),
        )
        for key in dict.fromkeys(model.kit.missiles)
        if not shooting.check_shooter(table, model, key)
    ]
    spells = [
        _Arm(key, True, min(spell_range(table, spell), sight), walk)
        for key, spell in spells_of(table, model).items()
        if spell.is_hostile and spell.range and spell_checks.could_cast(table, model, key)
    ]
    if spells and not engaged_with(table, model):
        arms.append(max(spells, key=lambda arm: arm.carries))
    return arms


def reaches(state: Battle, model: Model) -> list[Reach]:
    """None while nobody may measure, nor for a neutral, which only its scenario moves."""
    if not (state.may_measure and model.on_table) or model.side == "neutral":
        return []
    table = next_turn(state, model.side)
    model, found = table.models[model.id], []
    if not check_charger(table, model) and (far := charge_allowance(table, model)):
        noticed = max(_sight(table, model), model.profile.initiative)
        found.append(Reach("charge", tr("Charge"), min(far, noticed), (model.shape,)))
    for arm in _arms(table, model):
        name = spoken(table.charts.spells[arm.key]) if arm.is_spell else item_name(arm.key)
        found.append(Reach("fire", name, arm.walk + arm.carries, (model.shape,), arm.walk))
    return found


def threats_to(state: Battle, models: Sequence[str]) -> Iterator[list[Threat]]:
    """What each enemy in turn could do to these models of one side, the nearest enemy first."""
    if not state.may_measure:
        return
    side = opponent(state.models[models[0]].side)
    table = next_turn(state, side)
    targets = [table.models[name] for name in models]
    for enemy in sorted(table.on_table(side), key=lambda enemy: gap(enemy.shape, targets[0].shape)):
        nearest_first = sorted(targets, key=lambda target: gap(enemy.shape, target.shape))
        found = _charge(table, enemy, nearest_first), _fire(table, enemy, nearest_first)
        yield [threat for threat in found if threat]


def _charge(table: Battle, enemy: Model, targets: list[Model]) -> Threat | None:
    for target in () if check_charger(table, enemy) else targets:
        if (
            not is_beyond(table, enemy, target, charge_allowance(table, enemy))
            and not check_charged(table, enemy, target)
            and charge_route(table, enemy, target)
        ):
            return Threat("charge", enemy.id, target.id, (Charge(enemy.id, target.id),))
    return None


def _fire(table: Battle, enemy: Model, targets: list[Model]) -> Threat | None:
    arms = _arms(table, enemy)
    for target in targets if arms else ():
        away = gap(enemy.shape, target.shape)
        near = [arm for arm in arms if at_most(away, arm.walk + arm.carries)]
        for move, there in _stands(table, enemy, target, max(arm.walk for arm in near)) if near else ():
            for arm in near:
                if attack := _attack(there, there.models[enemy.id], target, arm):
                    return Threat("fire", enemy.id, target.id, (move, attack) if move else (attack,))
    return None


def _stands(table: Battle, model: Model, target: Model, walk: float) -> Iterator[tuple[Move | None, Battle]]:
    """Where it is, and then after each of a few legal walks; always turned toward the target."""
    start = complex(*model.position)
    ahead = phase(complex(*target.position) - start)
    ends = (start + polar(walk * share, ahead + radians(aside)) for aside, share in _STEPS if walk)
    for move in (None, *(Move(model.id, (model.position, (end.real, end.imag))) for end in ends)):
        if move is None or not check_move(table, move, exact=False):
            there = table.view(None)
            if move:
                ModelMoved(model.id, move.path, "move", model.facing).apply(there)
            if model.heading is not None:
                there.change(model.id, heading=heading_to(there.models[model.id], target.position))
            yield move, there


def _attack(table: Battle, model: Model, target: Model, arm: _Arm) -> Shoot | Cast | None:
    if arm.is_spell:
        refusal = spell_checks.check_target(table, model, target, arm.key)
        return None if refusal else Cast(model.id, target.id, arm.key)
    refusal = shooting.check_shooter(table, model, arm.key) or shooting.check_target(
        table, model, target, arm.key
    )
    return None if refusal else Shoot(model.id, target.id, arm.key)
