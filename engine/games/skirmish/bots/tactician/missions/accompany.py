"""Where a model does worse alone, as under a heavy load: keep a friend beside it."""

from __future__ import annotations

from collections.abc import Iterator

from engine.games.skirmish.bots.tactician.destinations import beside
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.wishes import Wishes, named_by
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape, gap, within
from engine.rules.aims import Aim
from engine.rules.spots import Round
from engine.text.language import later

_INCHES, _BESIDE = 60.0, 10.0


class Accompany(Mission):
    PURPOSE = later("keeps beside a friend that needs help")
    FOLLOWS_FRIENDS = True

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(view.round and wishes.company)

    @cached_property
    def _sent(self) -> dict[str, tuple[Aim, Model]]:
        view, sent = self.view, dict[str, tuple[Aim, Model]]()
        for aim in self.wishes.company:
            assert aim.other
            needy = named_by(view, self.side, aim._replace(who=aim.other))
            for friend in needy:
                able = aim.who.among(seen(view, self.side).about(friend), view.on_table(self.side))
                helpers = (view.models[each.id] for each in able if each.id not in sent)
                free = [m for m in helpers if m.steady and m not in needy and not held_by(view, m)]
                if free:
                    sent[min(free, key=lambda model: gap(model.shape, friend.shape)).id] = aim, friend
        return sent

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._sent:
            aim, friend = self._sent[model.id]
            yield Goal(beside(self.view, model, [Round(friend.shape)], aim.within / 2), _INCHES, haste=2.0)

    def spot(self, model: Model, base: Shape) -> float:
        aim, friend = self._sent.get(model.id, (None, None))
        return _BESIDE if aim and friend and within(base, friend.shape, aim.within) else 0.0

    def charge(self, model: Model, target: Model) -> float:
        return -0.5 * (model.id in self._sent)
