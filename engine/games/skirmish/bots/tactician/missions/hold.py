"""Where places are held by having more models there: take them, or keep the enemy from doing so."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import inf

from engine.core.state import opponent
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.clock import turns_left
from engine.games.skirmish.bots.tactician.destinations import pair_off, points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes, grounds
from engine.games.skirmish.bots.tactician.worth import (
    charge_end,
    harm,
    is_shooter,
)
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.routes import run_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, Shape
from engine.rules.aims import WIN, Aim
from engine.rules.spots import Ground, reaches
from engine.text.language import later

_INCHES, _DEPTH, _SPACING = 11.0, 1.2, 2.0
_SPARE = 2
"""It sends this many more to a spot than the enemy could."""
_NEAR = 2.0
"""An enemy threatens a spot that is at most so many runs away."""


class Hold(Mission):
    PURPOSE = later("helps to hold the objective")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(wishes.holds)

    @cached_property
    def _posts(self) -> list[tuple[Aim, Ground]]:
        return [(aim, each) for aim in self.wishes.holds for each in grounds(self.view, self.side, aim.place)]

    def _counts(self, aim: Aim, model: Model) -> bool:
        return aim.who.ever.names(seen(self.view, model.side), model)

    def _wanted_at(self, aim: Aim, ground: Ground) -> int:
        view = self.view
        enemies = (enemy for enemy in view.on_table(opponent(self.side)) if self._counts(aim, enemy))
        near = sum(ground.within(e.shape, aim.within + _NEAR * run_allowance(view, e)) for e in enemies)
        return near + _SPARE if len(self._posts) == 1 else 1 + min(near, _SPARE)

    @cached_property
    def _sent(self) -> dict[str, tuple[Aim, Ground]]:
        """One for each spot first, then a second for those that need it, and so on."""
        view, sent = self.view, dict[str, tuple[Aim, Ground]]()
        band = view.on_table(self.side) if view.round else view.warband(self.side)
        wanted = [self._wanted_at(*post) for post in self._posts]
        for wave in range(max(wanted, default=0)):
            posts = [post for post, count in zip(self._posts, wanted, strict=True) if count > wave]
            free = [
                model for model in band if model.id not in sent and not model.fleeing and not model.tokens
            ]
            pairs = pair_off(free, len(posts), partial(self._away, posts))
            sent |= {name: posts[number] for name, number in pairs.items()}
        return sent

    def _away(self, posts: list[tuple[Aim, Ground]], model: Model, number: int) -> float:
        aim, ground = posts[number]
        if not self._counts(aim, model):
            return inf
        return max(ground.gap(model.shape) - aim.within, 0.0) if model.on_table else 0.0

    def post(self, model: Model) -> Point | None:
        return self._sent[model.id][1].hull.centre if model.id in self._sent else None

    @cached_property
    def _is_besieged(self) -> bool:
        """Whether one spot decides the game, and the enemy is there or on its way."""
        if len(self._posts) != 1 or self._posts[0][0].worth < WIN:
            return False
        view, enemy = self.view, opponent(self.side)
        return enemy not in view.stood_still or any(self._is_on_a_post(m.shape) for m in view.on_table(enemy))

    def _mans_the_post(self, model: Model) -> bool:
        """Then it forms up against the enemy as in any fight."""
        if not (model.id in self._sent and model.on_table and self._is_besieged):
            return False
        aim, ground = self._sent[model.id]
        return reaches(ground, model.shape, aim.within, aim.wholly)

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._sent and not self._mans_the_post(model):
            aim, ground = self._sent[model.id]
            is_there = reaches(ground, model.shape, aim.within, aim.wholly)
            if is_there:
                points = self._rivals(model, aim, ground) or (model.position,)
            else:
                points = points_at(self.view, [ground], aim, _DEPTH, _SPACING)
            is_late = aim.when == "now" or turns_left(self.view) <= 3
            yield Goal(points, _INCHES * aim.worth, near_enough=3.0 * is_there, haste=1.6 if is_late else 1.0)

    def _rivals(self, model: Model, aim: Aim, ground: Ground) -> tuple[Point, ...]:
        """Where the enemies on its post stand. A fighter goes to drive them off, and a shooter stays put."""
        enemies = () if is_shooter(self.view, model) else self.view.on_table(opponent(self.side))
        return tuple(enemy.position for enemy in enemies if reaches(ground, enemy.shape, aim.within))

    def spot(self, model: Model, base: Shape) -> float:
        aim, ground = self._sent.get(model.id, (None, None))
        if not (aim and ground and reaches(ground, base, aim.within, aim.wholly)):
            return 0.0
        # No run toward the enemy is to be worth leaving it for.
        return 2.5 * aim.worth + run_allowance(self.view, model) * self._mans_the_post(model)

    def _is_on_a_post(self, base: Shape) -> float:
        there = (aim.worth for aim, ground in self._posts if reaches(ground, base, aim.within))
        return max(there, default=0.0)

    def charge(self, model: Model, target: Model) -> float:
        """A charge should not take a model off its post, least of all near the end."""
        if gained := self._is_on_a_post(charge_end(model, target)):
            return 0.05 * gained
        aim, _ = self._sent.get(model.id, (None, None))
        return -aim.worth * (0.5 if turns_left(self.view) <= 2 else 0.08) if aim else 0.0

    def attack(self, attack: Attack) -> float:
        return 0.1 * self._is_on_a_post(self.view.models[attack.target].shape) * harm(self.view, attack)

    def gives_hope(self) -> bool:
        return any(self._is_on_a_post(model.shape) for model in self.view.on_table(self.side))
