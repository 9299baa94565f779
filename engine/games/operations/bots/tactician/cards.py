"""Which order to lay, and which card to play."""

from __future__ import annotations

from math import fsum
from random import Random
from typing import NamedTuple

from engine.core.decisions import Action, Choose, Decision
from engine.games.operations.actions import LayOrder
from engine.games.operations.bots.tactician.goals import goal_of
from engine.games.operations.bots.tactician.targets import best_shot, is_present, pace, prey_of
from engine.games.operations.bots.tactician.worth import worth
from engine.games.operations.fields import fields_for, in_range
from engine.games.operations.orders import BLANK, binding, hand_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit

_FIELD = 0.1
"""The share of a unit's worth that a field on it is reckoned to add."""
_WORTHWHILE = 10.0
"""An order serves once, so it is kept until it gains this many points."""
_AT_ONCE = 0.4
"""The share of a team's fire that is saved by shooting before the enemy's next card."""


def _present(view: Battle, team: str) -> list[Unit]:
    return [unit for unit in view.units_of([team]) if is_present(view, unit)]


def _fields_at_stake(view: Battle, team: str) -> float:
    """Playing a card takes its glue off. A source goes first, as what it leaves behind keeps the field."""
    stake = 0.0
    for unit in view.on_table(view.teams[team].side):
        for field in fields_for(view, unit) if "active" not in unit.flags else ():
            glued, now = unit.models[0] in view.glue.get(field.id, ()), bool(in_range(view, field, unit))
            if unit.team == team:
                stake += (now - glued) * worth(view, unit)
            elif glued and view.units[view.models[field.source].unit].team == team:
                stake += worth(view, unit) / 2
    return _FIELD * stake


def _urgency(view: Battle, team: str) -> float:
    """What it would destroy now, less what it gains by waiting for its prey to become active."""
    laid, urgency = binding(view, team), _fields_at_stake(view, team)
    together = laid.teams if laid and (laid.revealed or laid.order == "hold_the_line") else (team,)
    charges = not laid or laid.revealed
    for unit in (unit for each in together for unit in _present(view, each)):
        if "shot" not in unit.flags:
            urgency += _AT_ONCE * best_shot(view, unit, pace(view, unit))
        if charges and (prey := prey_of(view, unit)):
            urgency += _AT_ONCE * prey.gain - (prey.gain_later - prey.gain)
        if any(
            rider.team != team and "active" not in rider.flags and prey_of(view, rider)
            for rider in view.passengers(unit)
        ):
            urgency -= _WORTHWHILE  # they cannot get out once it has moved
    return urgency


def pick_card(view: Battle, decision: Decision, rng: Random) -> Action:
    cards = [choice for choice in decision.choices if isinstance(choice, Choose)]
    return max(cards, key=lambda card: _urgency(view, card.option))


def pick_player(view: Battle, decision: Decision, rng: Random) -> Action:
    players = [choice for choice in decision.choices if isinstance(choice, Choose)]
    return max(players, key=lambda p: max(_urgency(view, team) for team in hand_of(view, p.option)))


class _Outlook(NamedTuple):
    """A team's turn in points: its fire if it stands or moves, its charges, and the worth of its marchers."""

    standing: float
    moving: float
    charging: float
    waiting: float
    marching: float


def _outlook(view: Battle, team: str) -> _Outlook:
    units = _present(view, team)
    preys = [prey for unit in units if (prey := prey_of(view, unit))]
    return _Outlook(
        fsum(best_shot(view, unit) for unit in units),
        fsum(best_shot(view, unit, pace(view, unit)) for unit in units),
        fsum(prey.gain_later for prey in preys),
        fsum(prey.gain_later - prey.gain for prey in preys),
        fsum(
            worth(view, unit)
            for unit in units
            if goal_of(view, unit).why in ("objective", "close", "last_dash")
        ),
    )


def _gain(order: str, a: _Outlook, b: _Outlook) -> float:
    match order:
        case "gung_ho":  # the charges come late, when their targets are active, and together
            return max(a.waiting, b.waiting) + _AT_ONCE * min(a.charging, b.charging)
        case "go_go_go":  # one front, at the price of shooting later
            return _FIELD * min(a.marching, b.marching) - _AT_ONCE * min(a.moving, b.moving) / 2
        case _:
            forgone = fsum(
                max(0.0, t.moving - t.standing) + t.charging + _FIELD * t.marching / 2 for t in (a, b)
            )
            return 2 * _AT_ONCE * min(a.standing, b.standing) - forgone


def lay_order(view: Battle, decision: Decision, rng: Random) -> Action:
    orders = [choice for choice in decision.choices if isinstance(choice, LayOrder) and choice.teams]
    outlooks = {team: _outlook(view, team) for team in dict.fromkeys(t for o in orders for t in o.teams)}
    gains = {order: _gain(order.order, *(outlooks[team] for team in order.teams)) for order in orders}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > _WORTHWHILE * (view.round < view.scenario.mission.turns) else BLANK
