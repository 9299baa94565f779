"""Where tokens are carried: keep them safe, and take them to a tower or home."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.state import opponent
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.tactician.destinations import beside, inside
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.worth import chances, token_worth
from engine.games.skirmish.special_rules.victory import tally
from engine.games.skirmish.state import Battle, Model

_SPACING = 1.5


class Carry(Mission):
    @staticmethod
    def applies(view: Battle) -> bool:
        return view.scenario.has_tokens

    def goals(self, model: Model) -> Iterator[Goal]:
        view, scenario = self.view, self.view.scenario
        if model.tokens and scenario.carrying_home:
            home = inside(view.zone(self.side).area, model.shape.reach + 0.05, _SPACING)
            yield Goal(home, worth=300, haste=3.0)
        elif model.tokens and scenario.depositing:
            towers = beside(view, model, scenario.tower_areas, scenario.depositing.within)
            yield Goal(towers, worth=120, haste=2.0)

    def arrival(self, model: Model, spot: Spot) -> float:
        view, scenario = self.view, self.view.scenario
        if not model.tokens:
            return 0.0
        if scenario.carrying_home and view.zone(self.side).area.holds(spot.base):
            return 1000.0
        if (rule := scenario.depositing) and any(
            t.within(spot.base, rule.within) for t in scenario.tower_areas
        ):
            return 4.0 if spot.ran else 15.0
        return 0.0

    def charge(self, model: Model, target: Model) -> float:
        view, scenario = self.view, self.view.scenario
        if not model.tokens:
            return 0.0
        at_stake = len(model.tokens) * token_worth(view)
        if scenario.carrying_home or scenario.depositing:
            return -2 * at_stake
        return -at_stake * chances(view, strike(view, target, model)).out * target.steady

    def is_busy(self, model: Model) -> bool:
        return bool(model.tokens)

    def gives_hope(self) -> bool:
        """While a bearer is left, and enough tokens to win with or to draw level."""
        view, scenario = self.view, self.view.scenario
        if not any(model.fighter.is_bearer for model in view.on_table(self.side)):
            return False
        if not scenario.depositing:
            return token_worth(view) >= 1
        left = sum(bool(token.at or token.bearer) and not token.deposited for token in view.tokens.values())
        return tally(view, "deposits", self.side) + left >= tally(view, "deposits", opponent(self.side))
