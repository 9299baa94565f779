"""Where the game has a last round: hold on for it, and count wounds in it if they decide."""

from __future__ import annotations

from engine.core.state import opponent
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import chances, strike_of
from engine.games.skirmish.endings import after_last_round
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, within
from engine.text.language import later

_HOLD_ON = 3
"""With this many turns left, a beaten side waits for time to be called."""


class LastRound(Mission):
    PURPOSE = later("protects the lead in the last round")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return view.last_round is not None

    @cached_property
    def _lead(self) -> int | None:
        """The side's lead in wounds, if this is the last round and they will decide it."""
        view, now = self.view, seen(self.view, self.side)
        for ending in (
            view.scenario.book.endings_at.get("last_round", ()) if view.round == view.last_round else ()
        ):
            if any(aim.rule == ending.key for aim in self.wishes.of("outlast")):
                own, enemy = (
                    sum(m.wounds for m in view.on_table(side)) for side in (self.side, opponent(self.side))
                )
                return own - enemy
            if ending.verdict(now):
                break
        return None

    def attack(self, attack: Attack) -> float:
        """A wound is a wound, whoever's. A model that is down has none left to lose."""
        if self._lead is None or not attack.defence.wounds:
            return 0.0
        return 3.0 * chances(self.view, attack).wound

    def charge(self, model: Model, target: Model) -> float:
        """A side that is ahead risks nothing, and one that is not has nothing to lose."""
        if self._lead is None:
            return 0.0
        if self._lead <= 0:
            return 2.0
        return (
            -5.0 if target.steady and chances(self.view, strike_of(self.view, target, model)).wound else 0.0
        )

    def spot(self, model: Model, base: Shape) -> float:
        view = self.view
        if self._lead is None or self._lead <= 0 or self.side != view.first:
            return 0.0
        enemies = view.enemies(model)
        return -15.0 * any(e.steady and within(e.shape, base, charge_allowance(view, e)) for e in enemies)

    def gives_hope(self) -> bool:
        """If the enemy would not win were the game to run out as things stand."""
        view = self.view
        if "last_round" in view.scenario.book.endings_at and view.scenario.time.round_cap:
            return after_last_round(view).winner != opponent(self.side)
        return turns_left(view) <= _HOLD_ON
