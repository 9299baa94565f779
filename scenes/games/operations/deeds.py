"""The events of Team Operations as deeds, and each attack in one line."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist
from typing import Any

from engine.core.events import LEFT, DiceRolled, Event
from engine.core.players import side_of
from engine.games.operations import ability_events as a
from engine.games.operations import events as e
from engine.games.operations.editions.seventh import events as seventh
from engine.games.operations.measuring import firing_base
from engine.games.operations.state import REROLL, Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import Point
from scenes.table.deeds import Deed
from scenes.ui.words import later, tr, trn

_ATTACKS = {
    "shoot": later("{unit} shot at {target}: {result}."),
    "overwatch": later("{unit} fired overwatch at {target}: {result}."),
    "strike": later("{unit} struck {target}: {result}."),
    "hit": later("{unit} attacked {target}: {result}."),
}
"""In the past tense, which suits a name of either number."""
_OF_A_POWER = {"psychic": True, "deny": False}
"""How each roll must go for a power to work."""


def deed_of(state: Battle, event: Event) -> Deed | None:
    """Given the state before the event."""
    units, models = state.units, state.models
    match event:
        case e.TeamActivated() | e.ArmyActivated():
            return Deed("turn", event.side)
        case e.UnitMoved() | e.UnitPlaced() if state.round:
            unit = units[event.unit]
            return Deed("move", unit.side, (), unit.models, who=unit.name)
        case e.ModelMoved():
            return Deed("move", models[event.model].side, event.path, (event.model,))
        case e.ModelPlaced() if state.round:
            return Deed("move", event.side, ((event.x, event.y),), (event.model,))
        case e.ChargeDeclared():
            return _between("charge", state, units[event.unit], [units[target] for target in event.targets])
        case e.AttackMade():
            kind = {"melee": "strike", "psychic": "hit"}.get(event.cause, "shoot")
            attack = _between(kind, state, units[event.unit], [units[event.target]], event.models)
            return attack._replace(answer=event.cause == "overwatch")
        case a.StratagemUsed(stratagem="reroll"):
            return Deed("aside", event.side)
        case e.OrderRevealed():
            return Deed("order", side_of(event.player))
        case e.PowerTried() | seventh.WarpDrawn():
            return _between("cast", state, units[event.unit], [units[event.target]])
        case seventh.PowerFailed():
            return Deed("fizzle", units[event.unit].side)
        case DiceRolled(passed=bool(passed)) if (test := event.purpose.removesuffix(REROLL)) in _OF_A_POWER:
            return Deed("spark" if passed == _OF_A_POWER[test] else "fizzle", event.side)
        case e.ChargeFailed():
            return Deed("sight", units[event.unit].side, falls_short=True)
        case a.AbilityUsed():
            return _between("cast", state, units[models[event.model].unit], [units[event.target]])
        case seventh.HitsTaken():
            return Deed("landing", units[event.unit].side, targets=units[event.unit].models)
        case e.WoundsLost() if not models[event.model].type.armour:
            return _harm("wound", state, models[event.model])._replace(wounds=event.count)
        case e.WoundsLost() | seventh.VehicleDamaged():
            return _harm("wound", state, models[event.model])
        case e.ModelRemoved() if event.cause != LEFT:
            return _harm("flee" if event.cause == "morale" else "fall", state, models[event.model])
        case DiceRolled(purpose="charge" | "morale" | "advance" | "run" | "sweep" | "pinning"):
            return Deed("sight", event.side)  # no part of the attack before it
        case e.UnitDestroyed():
            unit = units[event.unit]
            own = tuple(model.id for model in models.values() if model.unit == unit.id)
            return Deed("wipe_out", unit.side, targets=own, whom=unit.name)
    return None


def _between(
    kind: Any, state: Battle, unit: Unit, targets: Sequence[Unit], models: Sequence[str] = ()
) -> Deed:
    """Its points are those who act, and of the targets the nearer half, as a mob may fill the view."""
    acting = tuple(models or unit.models)
    is_seen = unit.on_table or unit.transport
    starts: list[Point] = [firing_base(state, state.models[model]).centre for model in acting if is_seen]
    aimed_at = [model for target in targets for model in state.members(target)]
    ends = [model.position for model in aimed_at if model.on_table]
    ends = sorted(ends, key=lambda end: dist(end, starts[0]))[: len(ends) // 2 + 1] if starts else ends
    ids = tuple(model.id for model in aimed_at)
    return Deed(kind, unit.side, (*starts, *ends), acting, ids, unit.name, targets[0].name)


def _harm(kind: Any, state: Battle, model: Model) -> Deed:
    place = (model.position,) * model.on_table
    return Deed(kind, model.side, place, (), (model.id,), whom=state.units[model.home].name)


def summary(attack: Deed, harm: Sequence[Deed]) -> str:
    kinds, wounds = [deed.kind for deed in harm], sum(deed.wounds for deed in harm)
    if any(deed.kind == "wipe_out" and deed.whom == attack.whom for deed in harm):  # not a character in it
        return tr("{unit} destroyed {target}.", unit=attack.who, target=attack.whom)
    result = (
        trn("{n} fell", "{n} fell", kinds.count("fall"))
        if "fall" in kinds
        else trn("{n} wound lost", "{n} wounds lost", wounds)
        if wounds
        else tr("harm done, but none fell")
        if kinds
        else tr("no harm")
    )
    return tr(
        _ATTACKS["overwatch" if attack.answer else attack.kind],
        unit=attack.who,
        target=attack.whom,
        result=result,
    )
