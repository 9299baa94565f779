"""Where certain models must fall or be stopped: go for them. Other neutrals are left alone."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.state import opponent
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician.missions.hunt import close_with
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.threats import weight_near
from engine.games.skirmish.bots.tactician.wishes import Wishes, named_by
from engine.games.skirmish.bots.tactician.worth import (
    damage,
    harm,
    strength,
)
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.rules.aims import WIN
from engine.text.language import later

_INCHES = 9.0
"""How far a model goes out of its way for a quarry that is worth one henchman."""


_AMID = 0.6
"""A quarry is well guarded by more than this share of the side's own strength."""


class Slay(Mission):
    PURPOSE = later("goes for the models that decide the game")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        has_captives = bool(view.tokens) and any(name in view.models for name in view.tokens)
        return bool(wishes.kills or wishes.quarry or has_captives or view.on_table("neutral"))

    @cached_property
    def _bounties(self) -> dict[str, float]:
        """A model that the enemy must get somewhere is worth a share of the game."""
        view, found = self.view, dict[str, float]()
        for aim in self.wishes.quarry:
            runners = named_by(view, opponent(self.side), aim)
            found |= {model.id: aim.worth * aim.number / (len(runners) + 1) for model in runners}
        for aim in self.wishes.kills:
            models = (m for m in aim.who.find(seen(view, self.side)) if m.on_table and m.side != self.side)
            found |= {model.id: aim.worth for model in models}
        for name, token in view.tokens.items():  # whoever holds one of ours captive
            if (
                token.bearer
                and name in view.models
                and view.models[name].side == self.side != view.models[token.bearer].side
            ):
                found[token.bearer] = WIN
        return {name: bounty for name, bounty in found.items() if view.models[name].on_table}

    @cached_property
    def _in_the_open(self) -> dict[str, float]:
        """The way to one that stands still amid its warband is through the warband."""
        view, enemies = self.view, self.view.on_table(opponent(self.side))
        most = _AMID * strength(view, self.side)
        runners = {m.id for aim in self.wishes.quarry for m in named_by(view, opponent(self.side), aim)}
        return {
            name: bounty
            for name, bounty in self._bounties.items()
            if name in runners
            or view.models[name].side == "neutral"
            or weight_near(enemies, view.models[name].position) <= most
        }

    def goals(self, model: Model) -> Iterator[Goal]:
        if bounties := self._in_the_open:
            points = tuple(self.view.models[name].position for name in bounties)
            most, near = max(bounties.values()), max(close_with(self.view, model).near_enough - 1, 3.0)
            yield Goal(points, _INCHES * most, near_enough=near, haste=1.3 if most >= WIN else 1.0)

    def spares(self, target: Model) -> bool:
        if target.side != "neutral" or target.id in self._bounties:
            return False
        return target.peaceful or all(foe.side != self.side for foe in engaged_with(self.view, target))

    def attack(self, attack: Attack) -> float:
        view, target = self.view, self.view.models[attack.target]
        if self.spares(target) and (target.peaceful or attack.cause == "melee"):
            return -2 * damage(view, attack)
        return self._bounties.get(target.id, 0.0) * harm(view, attack)

    def charge(self, model: Model, target: Model) -> float:
        """A runner that is engaged goes nowhere, and a monster falls only to many."""
        return 0.15 * self._bounties.get(target.id, 0.0)

    def slowed(self, target: Model) -> float:
        return self._bounties.get(target.id, 0.0) / 4

    def gives_hope(self) -> bool:
        return any(self.view.models[name].side == "neutral" for name in self._bounties)
