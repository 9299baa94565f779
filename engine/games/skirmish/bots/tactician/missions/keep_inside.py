"""Where a boundary closes in: keep ahead of it."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist, fsum

from engine.core.dice import totals
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.bots.tactician.worth import INCHES_A_LIFE, charge_end, worth
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.phases.start import has_next_round
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.words.boundary import Closing, closing_of
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, sticks_out
from engine.geometry.sweep import cut
from engine.text.language import later

FOR_ITS_LIFE = 200.0
"""The worth of the goal that takes a model away from the boundary."""
_INNERMOST = 3.5
_LATER = 0.5
"""What the risk of the round after next counts for: a run may yet escape it, or a fight prevent a walk."""


class KeepInside(Mission):
    PURPOSE = later("keeps inside the closing ring")
    FOR_THE_OBJECTIVE = False

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.scenario.closing_rule and view.light and has_next_round(view))

    @cached_property
    def _closing(self) -> Closing:
        closing = closing_of(self.view.scenario)
        assert closing
        return closing

    @cached_property
    def _lights(self) -> list[Shape]:
        """The narrowest that the boundary may be in the next round, and in the one after."""
        effect, light = self._closing.effect, self.view.light
        assert light
        most = totals(effect.by)[-1][0]
        return [effect.closed(light, most * rounds) for rounds in (1, 2)]

    @cached_property
    def _radii_later(self) -> list[tuple[float, float]]:
        view = self.view
        assert view.light
        if view.round and turns_left(view) <= 2:
            return []
        steps, chances = self._closing.steps, dict[float, float]()
        for light, first in steps(view.light):
            for inner, second in steps(light):
                chances[inner.radius] = chances.get(inner.radius, 0.0) + first * second
        return list(chances.items())

    def _risk(self, model: Model, base: Shape) -> float:
        now = self._closing.risk(self.view, base) if sticks_out(self._lights[0], base) > 0 else 0.0
        out = max(dist(base.centre, self._lights[0].centre) - model.profile.move, 0.0) + base.reach
        return now + (1 - now) * _LATER * fsum(chance for radius, chance in self._radii_later if radius < out)

    def goals(self, model: Model) -> Iterator[Goal]:
        """Inward by the way round the terrain, for a model that a careless move could leave behind."""
        light = self._lights[0]
        if sticks_out(light, model.shape) > -1:
            yield Goal((light.centre,), worth=FOR_ITS_LIFE, near_enough=max(light.radius - 3, 0.0), haste=1.5)

    def spot(self, model: Model, base: Shape) -> float:
        out = max(dist(base.centre, self._lights[0].centre) - _INNERMOST, 0.0)
        return -INCHES_A_LIFE * worth(model) * self._risk(model, base) - doctrine().inward * out

    def _risk_if_held(self, base: Shape) -> float:
        """Of the boundary within two rounds, for a model that cannot walk away."""
        out = dist(base.centre, self._lights[0].centre) + base.reach
        return fsum(chance for radius, chance in self._radii_later if radius < out)

    def charge(self, model: Model, target: Model) -> float:
        """A charge gives up the walk inward, and keeps the target from making its own."""
        there = charge_end(model, target)
        ours = self._risk(model, there) - self._risk(model, self._after_a_walk(model))
        theirs = self._risk(target, target.shape) - self._risk(target, self._after_a_walk(target))
        is_free = not held_by(self.view, target) and all(other != target.id for _, other in self.view.charges)
        held = is_free * self._risk_if_held(target.shape) * worth(target) - self._risk_if_held(there) * worth(
            model
        )
        now = is_free * theirs * worth(target) * self._moves_again(target) / 2 - ours * worth(model)
        return now + doctrine().locked * held

    def _after_a_walk(self, model: Model) -> Shape:
        return model.base_at(cut((model.position, self._lights[0].centre), model.profile.move)[-1])

    def _moves_again(self, enemy: Model) -> bool:
        return self.side == self.view.first and enemy.steady

    def pushed(self, target: Model, base: Shape) -> float:
        more = self._closing.risk(self.view, base) - self._closing.risk(self.view, target.shape)
        return more * worth(target) * (0.5 if self._moves_again(target) else 1.0)

    def slowed(self, target: Model) -> float:
        saved = self._closing.risk(self.view, target.shape) - self._closing.risk(
            self.view, self._after_a_walk(target)
        )
        return saved * worth(target) * self._moves_again(target)

    def gives_hope(self) -> bool:
        """The boundary may take the enemy first, or everyone."""
        return self.view.light != self._lights[0]
