"""Where tokens lie on the ground: send a bearer to each."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil, dist, inf

from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.destinations import pair_off
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.wishes import (
    Wishes,
    destination,
)
from engine.games.skirmish.bots.tactician.worth import token_worth
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import move_allowance, run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, disc
from engine.text.language import later

_INCHES = 40.0
"""How far a bearer goes for a token that is worth one henchman."""
_SPARE = 0.05
"""The share of a move that is reckoned to be lost on the way."""


def _whole(turns: float) -> float:
    """A part of a turn costs nearly the whole."""
    return 0.8 * ceil(turns + _SPARE) + 0.2 * turns if turns > 0 else 0.0


class Fetch(Mission):
    PURPOSE = later("goes for a token")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return wishes.pick_up is not None and any(token.at for token in view.tokens.values())

    @cached_property
    def _lying(self) -> list[Point]:
        """Not those in a heap that nobody can walk onto."""
        solid, lying = self.view.board.impassable, (token.at for token in self.view.tokens.values())
        return [at for at in lying if at and not any(piece.area.holds(disc(*at, 0.01)) for piece in solid)]

    @cached_property
    def _errands(self) -> dict[str, int]:
        view, most = self.view, self.view.scenario.tokens.most_carried
        assert self.wishes.pick_up
        who, now = self.wishes.pick_up.who.ever, seen(view, self.side)
        bearers = [
            model
            for model in view.warband(self.side)
            if who.names(now, model) and not (most and len(model.tokens) >= most)
        ]
        if view.round:
            bearers = [model for model in bearers if model.steady and not held_by(view, model)]
        return pair_off(bearers, len(self._lying), self._turns)

    def _turns(self, model: Model, token: int) -> float:
        """To run to a token, and to walk with it to where it is deposited, if it is."""
        view, at = self.view, self._lying[token]
        if not (pace := run_allowance(view, model)):
            return inf
        away = dist(model.position, at) if view.round else self._from_home[token]
        if away > pace * (turns_left(view) - 0.5) + model.shape.reach:
            return inf
        there = away - model.shape.reach * bool(view.round)
        onward = (self._onward[token] - model.shape.reach) / max(move_allowance(view, model), _SPARE)
        return _whole(there / pace) + _whole(onward)

    @cached_property
    def _from_home(self) -> list[float]:
        return [self.view.zone(self.side).area.gap(disc(*at, 0.0)) for at in self._lying]

    @cached_property
    def _onward(self) -> list[float]:
        if not (deposit := self.wishes.deposit):
            return [0.0] * len(self._lying)
        ends, spots = destination(self.view, self.side), (disc(*at, deposit.within) for at in self._lying)
        return [min([ground.gap(spot) for ground in ends], default=0.0) for spot in spots]

    def _token(self, model: Model) -> Point | None:
        return self._lying[self._errands[model.id]] if model.id in self._errands else None

    def post(self, model: Model) -> Point | None:
        return self._token(model)

    def goals(self, model: Model) -> Iterator[Goal]:
        if at := self._token(model):
            value = token_worth(self.view)
            yield Goal((at,), _INCHES * value, model.shape.radius, haste=2.0 if value >= 1 else 1.0)

    def arrival(self, model: Model, spot: Spot) -> float:
        """A walk picks the token up now. A run must wait for the next turn."""
        if (at := self._token(model)) is None or spot.base.distance(*at) > 0:
            return 0.0
        return (4.0 if spot.ran else 12.0) * min(token_worth(self.view), 2.0)

    def charge(self, model: Model, target: Model) -> float:
        return -token_worth(self.view) if self._token(model) else 0.0

    def is_busy(self, model: Model) -> bool:
        return self._token(model) is not None
