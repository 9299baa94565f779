"""Which style the battle calls for. It is read afresh from the view, so the choice changes with it."""

from __future__ import annotations

from functools import lru_cache

from msgspec.structs import asdict, replace

from engine.core.state import Side, opponent
from engine.games.operations.bots.doctrine import Doctrine, doctrine
from engine.games.operations.bots.tactician.thoughts import of_its_models
from engine.games.operations.bots.tactician.wishes import objectives_of
from engine.games.operations.bots.tactician.worth import guns_of
from engine.games.operations.eyes import total
from engine.games.operations.measuring import units_within
from engine.games.operations.objectives import holder
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_LONG_RANGE, _AT_HAND = 24.0, 18.0
_OUTGUNNED = 2.0
"""So many times the other side's long-range fire is too much to trade shots with."""
_SAFE_LEAD, _LATE = 3, 2


def _long_fire(view: Battle, side: Side) -> float:
    """The points of its living models that have a gun of long range."""
    living = (model for model in view.models.values() if model.side == side and model.wounds)
    return sum(model.points for model in living if any(gun.range >= _LONG_RANGE for gun in guns_of(model)))


@of_its_models
def _is_out(view: Battle, unit: Unit) -> bool:
    map_, at = view.map, view.models[unit.models[0]].position
    return map_.ahead(unit.side, at) > map_.span(unit.side, map_.lane(at))[1]


def _comes_on(view: Battle, side: Side) -> bool:
    """Whether most of a side has left its zone."""
    units = (unit for unit in view.on_table(side) if unit.models)
    return sum(len(unit.models) * (1 if _is_out(view, unit) else -1) for unit in units) > 0


def _have_met(view: Battle, side: Side) -> bool:
    own, theirs = ([unit for unit in view.on_table(each) if unit.models] for each in (side, opponent(side)))
    return any(units_within(view, unit, foe, _AT_HAND) for unit in own for foe in theirs)


def style_for(view: Battle, side: Side) -> str:
    """The name of a table in `assets/bots/operations.toml`."""
    enemy = opponent(side)
    if not (objectives := objectives_of(view, side)):
        if _have_met(view, side):
            return "usual"
        own, theirs = _long_fire(view, side), _long_fire(view, enemy)
        if theirs > _OUTGUNNED * own:
            return "rush"
        return "shoot" if own > _OUTGUNNED * theirs and _comes_on(view, enemy) else "usual"
    turns = view.last_turn - view.round + 1
    is_besieged = _comes_on(view, enemy) and not _comes_on(view, side)
    if turns > _LATE and not is_besieged:
        return "usual"
    held = [holder(view, objective) for objective in objectives]
    lead = total(view, side) - total(view, enemy) + turns * (held.count(side) - held.count(enemy))
    if lead >= _SAFE_LEAD and is_besieged:
        return "hold"
    return "objective" if lead < 0 and turns <= _LATE else "usual"


@lru_cache(maxsize=32)
def changed_by(own: Doctrine, style: str) -> Doctrine:
    """With what the style changes of the usual habits."""
    usual, other = asdict(doctrine.named["usual"]), asdict(doctrine.named[style])
    return replace(own, **{habit: value for habit, value in other.items() if value != usual[habit]})


def chosen(view: Battle, side: Side) -> Doctrine:
    """The doctrine that is being followed or, if that one adapts, the style that is called for."""
    if not (doctrine().adapts and view.round):
        return doctrine()
    style = style_for(view, side)
    return doctrine() if style == "usual" else changed_by(doctrine(), style)
