"""Where there is something to do or to find at some spots: send a model to each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from engine.games.skirmish.actions import Errand, Perform
from engine.games.skirmish.bots.tactician.destinations import beside, pair_off, points_at
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission, Spot
from engine.games.skirmish.bots.tactician.wishes import Wishes
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.words import errands
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Point, disc, gap
from engine.rules.aims import WIN, Aim
from engine.rules.rule import Steps
from engine.rules.spots import Ground, Round, reaches
from engine.text.language import later

_INCHES, _SPACING = 30.0, 1.5
_CURIOSITY = 6.0
"""How far a model goes out of its way for the least of gains."""
_LEADER = 2.0
"""The leader is sent off alone only if it is this many moves nearer than another."""
_TO_ONE_SPOT = 3
"""How many go to a spot where an errand can be done again and again."""


class Visit(Mission):
    PURPOSE = later("makes for a spot where it has something to do")

    @staticmethod
    def applies(view: Battle, wishes: Wishes) -> bool:
        return bool(wishes.visits)

    def _spots(self, aim: Aim) -> Sequence[Ground]:
        view, now = self.view, seen(self.view, self.side)
        if aim.other:
            return [Round(model.shape) for model in aim.other.find(now) if model.on_table]
        entry, spots = view.scenario.book.entry(aim.rule), now.spots(aim.place) if aim.place else ()
        if isinstance(entry, errands.PickUp):
            lying = [disc(*token.at, 0.0) for token in view.tokens.values() if token.at]
            spots = [spot for spot in spots if any(spot.ground.within(at, 0.0) for at in lying)]
        elif isinstance(entry, Steps) and not entry.each:
            used, some = view.ledger.used, tuple(view.on_table(self.side)[:1])
            spots = [
                spot
                for spot in spots
                if (aim.rule, str(spot.number)) not in used and (aim.rule, "") not in used
            ]
            spots = [spot for spot in spots if not some or entry.is_met(replace(now, spot=spot, models=some))]
        return [spot.ground for spot in spots] * (
            _TO_ONE_SPOT if aim.purpose == "errand" and len(spots) == 1 else 1
        )

    @cached_property
    def _sent(self) -> dict[str, tuple[Aim, Ground]]:
        view, sent = self.view, dict[str, tuple[Aim, Ground]]()
        for aim in sorted(self.wishes.visits, key=self._urgency):
            band = view.on_table(self.side) if view.round else view.warband(self.side)
            who = aim.who.anywhere if view.round else aim.who.ever
            able = [
                m
                for m in band
                if m.id not in sent and who.names(seen(view, self.side), m) and self._is_free(m)
            ]
            able = [model for model in able if not self._has_its_mark(aim, model)]
            spots = self._spots(aim)
            pairs = pair_off(able, len(spots), partial(self._away, spots))
            sent |= {name: (aim, spots[number]) for name, number in pairs.items()}
        return sent

    def _urgency(self, aim: Aim) -> tuple[float, bool]:
        """Between equals, the one with a condition is the later step, and is done as soon as it may be."""
        return -aim.worth, not getattr(self.view.scenario.book.entry(aim.rule), "if_", ())

    def _has_its_mark(self, aim: Aim, model: Model) -> bool:
        """Whether all that the visit would give the model is a mark that it has."""
        effects = getattr(self.view.scenario.book.entry(aim.rule), "do", ()) if model.tags else ()
        marks = {f"tag:{tag}" for tag in model.tags}
        return bool(effects) and all(marks.intersection(effect.gives()) for effect in effects)

    def _is_free(self, model: Model) -> bool:
        most = self.view.scenario.tokens.most_carried
        is_laden = bool(model.tokens) and (bool(self.wishes.home) or 0 < most <= len(model.tokens))
        return not self.view.round or (model.steady and not is_laden and not held_by(self.view, model))

    def _away(self, spots: Sequence[Ground], model: Model, number: int) -> float:
        start = model.shape if model.on_table else disc(*self.view.zone(self.side).area.hull.centre, 0.0)
        is_leader = model.fighter.rank == "leader"
        return spots[number].gap(start) / max(model.profile.move, 0.1) + _LEADER * is_leader

    def post(self, model: Model) -> Point | None:
        return self._sent[model.id][1].hull.centre if model.id in self._sent else None

    def goals(self, model: Model) -> Iterator[Goal]:
        if model.id in self._sent:
            aim, ground = self._sent[model.id]
            if aim.within:
                points = beside(self.view, model, [ground], aim.within, afresh=aim.purpose != "errand")
            else:
                points = points_at(self.view, [ground], aim, model.shape.reach + 0.1, _SPACING)
            value = max(aim.worth, self.wishes.token_worth / 2 if aim.worth > 0.25 else 0.0)
            yield Goal(points, max(_INCHES * min(value, WIN), _CURIOSITY), haste=2.0 if value >= 1 else 1.0)

    def arrival(self, model: Model, spot: Spot) -> float:
        aim, ground = self._sent.get(model.id, (None, None))
        if not (aim and ground and reaches(ground, spot.base, aim.within, aim.wholly)):
            return 0.0
        if aim.purpose != "errand":
            return 12.0 * spot.moved
        errand = self.view.scenario.book.entry(aim.rule)
        assert isinstance(errand, errands.Doing)
        friends = (m for m in self.view.on_table(self.side) if m.id != model.id and m.id in self._sent)
        if errand.apart and any(gap(friend.shape, spot.base) < errand.apart for friend in friends):
            return -4.0
        return 4.0 if spot.ran and errand.after != "any_move" else 14.0

    def charge(self, model: Model, target: Model) -> float:
        return -min(self._sent[model.id][0].worth, 1.0) / 2 if model.id in self._sent else 0.0

    def wants(self, errand: Errand) -> bool:
        return isinstance(errand, Perform) and any(aim.subject == errand.errand for aim in self.wishes.visits)

    def is_busy(self, model: Model) -> bool:
        return model.id in self._sent

    def gives_hope(self) -> bool:
        return any(aim.worth >= 1 for aim, _ in self._sent.values())
