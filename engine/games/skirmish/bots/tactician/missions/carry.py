"""Where tokens are carried: keep them safe, and take them to be deposited or home."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.state import opponent
from engine.games.skirmish.actions import Errand, Leave
from engine.games.skirmish.bots.tactician.destinations import beside, points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.wishes import (
    Wishes,
    destination,
    is_at,
)
from engine.games.skirmish.bots.tactician.worth import chances, strike_of, token_worth
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.treasure import tokens_of
from engine.geometry.caching import cached_property
from engine.rules.spots import Ground
from engine.text.language import later

_SPACING = 1.5


class Carry(Mission):
    PURPOSE = later("brings its token nearer to safety")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return view.scenario.has_tokens

    @cached_property
    def _ends(self) -> Sequence[Ground]:
        return destination(self.view, self.side)

    def goals(self, model: Model) -> Iterator[Goal]:
        view, home, deposit = self.view, self.wishes.home, self.wishes.deposit
        if not (model.tokens and self._ends):
            return
        if home:
            yield Goal(
                points_at(view, self._ends, home, model.shape.reach + 0.05, _SPACING), worth=300, haste=3.0
            )
        elif deposit:
            yield Goal(beside(view, model, self._ends, deposit.within), worth=120, haste=2.0)

    def arrival(self, model: Model, spot: Spot) -> float:
        home, deposit = self.wishes.home, self.wishes.deposit
        if not model.tokens:
            return 0.0
        if home:
            return 1000.0 * is_at(self._ends, home, spot.base)
        if deposit and any(ground.within(spot.base, deposit.within) for ground in self._ends):
            return 4.0 if spot.ran else 15.0
        return 0.0

    def charge(self, model: Model, target: Model) -> float:
        view = self.view
        if not model.tokens:
            return 0.0
        at_stake = len(model.tokens) * token_worth(view)
        if self.wishes.home or self.wishes.deposit:
            return -5 * at_stake
        return -at_stake * chances(view, strike_of(view, target, model)).out * target.steady

    def wants(self, errand: Errand) -> bool:
        home = self.wishes.home
        return isinstance(errand, Leave) and bool(
            home and home.subject and self.view.models[errand.model].tokens
        )

    def is_busy(self, model: Model) -> bool:
        return bool(model.tokens)

    def gives_hope(self) -> bool:
        """While a bearer is left, and enough tokens to win with or to draw level."""
        view = self.view
        if not any(model.fighter.is_bearer for model in view.on_table(self.side)):
            return False
        if not self.wishes.deposit:
            return token_worth(view) >= 1
        left = sum(bool(token.at or token.bearer) and not token.deposited for token in view.tokens.values())
        own, enemy = (len(tokens_of(view, side, deposited=True)) for side in (self.side, opponent(self.side)))
        return own + left >= enemy
