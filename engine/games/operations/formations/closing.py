"""Moving a unit at the enemy: charges, piling in, consolidating and intervening."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from math import dist

from engine.games.operations.actions import MoveUnit, Stride
from engine.games.operations.footprints import gap_to
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.formations.ranks import SPARE, Ranks, around
from engine.games.operations.manoeuvres import Manoeuvre, check_move
from engine.games.operations.measuring import engaged_with, shapes_of, stragglers, unit_gap
from engine.games.operations.state import Battle
from engine.games.operations.units import Model
from engine.geometry.bases import Base
from engine.geometry.shapes import EPS, Point, Shape, grown
from engine.geometry.sweep import cut, length
from engine.geometry.waypoints import rim

_TRIED, _SEARCHED = 14, 5
"""How many berths a model tries in a straight line, and for how many models a way round is searched."""
_ASKED = 3
"""How many models are tried for a yes or no."""


class _Closer:
    def __init__(self, state: Battle, manoeuvre: Manoeuvre) -> None:
        self.state, self.manoeuvre, self.marcher = state, manoeuvre, Marcher(state, manoeuvre, beyond=False)
        unit = self.marcher.unit
        foes = [state.units[target] for target in manoeuvre.targets] or engaged_with(state, unit)
        self.may_touch = bool(foes)
        foes = foes or sorted(state.enemies(unit), key=lambda enemy: unit_gap(state, unit, enemy))[:1]
        self.foes = [shape for foe in foes for shape in shapes_of(state, foe)]
        self.reach = state.charts.spacing.engagement
        self._rims: dict[tuple[Base, float, Shape], list[tuple[Point, float]]] = {}
        self.corners: list[Point] = []

    def berths(self, model: Model, foes: int = 4, ranks: Ranks | None = None) -> Iterator[Point]:
        """Free spots beside the nearest foes, the near and the close first."""
        here, budget, found = model.position, self.marcher.budgets[model.id], []
        for foe in sorted(self.foes, key=lambda foe: dist(foe.centre, here))[: foes * self.may_touch]:
            if dist(foe.centre, here) - foe.reach - model.shape.reach - self.reach > budget + SPARE:
                continue
            if (key := (model.base, model.facing, foe)) not in self._rims:
                outline, pads = grown(foe, model.shape), (SPARE, self.reach - SPARE)
                self._rims[key] = [
                    (s, pad) for pad in pads for s in rim(outline, model.shape.radius + pad, 0.5)
                ]
            found += [(far + 1.5 * pad, s) for s, pad in self._rims[key] if (far := dist(s, here)) <= budget]
        # Footing is dear to check, and most models take one of their first spots.
        for _, spot in sorted(found):
            if not (ranks and ranks.is_taken(spot, model.base.width / 2)) and self.marcher.standing(
                model, spot
            ):
                yield spot

    def head_on(self, model: Model) -> Point:
        """As far as it can go straight at the nearest foe. A roll that is only just enough must get there."""
        foe = min(self.foes, key=lambda foe: gap_to(model.shape, (foe,)))
        line = model.position, grown(foe, model.shape).nearest_on_core(*model.position)
        keep = self.reach - SPARE if self.may_touch else self.reach + SPARE
        far = min(self.marcher.budgets[model.id] - EPS / 2, gap_to(model.shape, (foe,)) - keep)
        return cut(line, max(far, 0.0))[-1]

    def spots(self, model: Model, ranks: Ranks) -> Iterator[Point]:
        away, budget = gap_to(model.shape, self.foes), self.marcher.budgets[model.id]
        free = (spot for spot in self.berths(model, ranks=ranks) if ranks.has_room(model.base_at(spot)))
        behind = (
            spot
            for spot in around(self.head_on(model))
            if dist(spot, model.position) <= budget and not ranks.is_taken(spot, model.base.width / 2)
        )
        for spot in chain(islice(free, _TRIED), behind):
            if self.manoeuvre.kind == "charge" or gap_to(model.base_at(spot), self.foes) < away - SPARE:
                yield spot

    def spearhead(self, models: list[Model]) -> tuple[Model, Point] | None:
        """A model and a berth that it can reach. If that takes a way round, all can then follow it."""
        marcher = self.marcher
        for model in models[:_SEARCHED]:
            budget = marcher.budgets[model.id]
            for spot in islice(self.berths(model, len(self.foes)), _TRIED):
                if marcher.way(model, spot)[0] <= budget:
                    return model, spot
            for spot in self.berths(model, len(self.foes)):
                path = marcher.route(model, spot)
                if path and marcher.ground.cost(model, path, model.facing) <= budget:
                    self.corners = list(path[1:-1])
                    return model, spot
        return None

    def plan(self) -> MoveUnit | None:
        marcher, charging = self.marcher, self.manoeuvre.kind == "charge"
        models = sorted(marcher.models, key=lambda model: gap_to(model.shape, self.foes))
        lead = self.spearhead(models) if charging else None
        if lead:
            models.sort(key=lambda model: model is not lead[0])
        ranks, strides = Ranks(self.state.charts.spacing.coherency), dict[str, Stride]()
        ranks.bases = {model.id: model.shape for model in models}  # so that any may stay where it is
        for index, model in enumerate(models):
            if gap_to(model.shape, self.foes) <= 2 * SPARE:
                continue
            del ranks.bases[model.id]
            coherent = index > 0 or not charging
            spots = chain([lead[1]] if lead and not index else (), self.spots(model, ranks))
            if stride := marcher.take_place(model, spots, ranks, self.corners, coherent=coherent):
                strides[model.id] = stride
            else:
                ranks.bases[model.id] = model.shape
        self._gather(ranks, strides)
        move = MoveUnit(marcher.unit.id, tuple(stride for stride in strides.values() if length(stride.path)))
        refused = check_move(self.state, self.manoeuvre, move.strides, marcher.ground)
        return move if move.strides and not refused else None

    def _gather(self, ranks: Ranks, strides: dict[str, Stride]) -> None:
        """Bring in those that the others have left behind, or that have run ahead."""
        ids, coherency = list(ranks.bases), self.state.charts.spacing.coherency
        for index, _ in list(stragglers(list(ranks.bases.values()), coherency)):
            model, base = self.state.models[ids[index]], ranks.bases.pop(ids[index])
            friend = min(ranks.bases.values(), key=lambda other: dist(other.centre, base.centre))
            spots = sorted(around(friend.centre), key=lambda spot: dist(spot, base.centre))
            if not ranks.is_near(base) and (
                stride := self.marcher.take_place(model, spots, ranks, self.corners)
            ):
                strides[model.id] = stride
            else:
                ranks.bases[model.id] = base


def can_reach(state: Battle, manoeuvre: Manoeuvre) -> bool:
    """Whether one of the nearest models finds a way to a berth: a charge, short of planning it."""
    closer = _Closer(state, manoeuvre)
    marcher = closer.marcher
    models = sorted(marcher.models, key=lambda model: gap_to(model.shape, closer.foes))[:_ASKED]
    for model in models:
        base = model.base_at(spot := closer.head_on(model))
        is_there = gap_to(base, closer.foes) <= closer.reach and marcher.ground.has_footing(base)
        if is_there and marcher.way(model, spot)[0] <= marcher.budgets[model.id]:
            return True
    budget, berths = marcher.budgets[models[0].id], []
    for spot in islice(closer.berths(models[0]), 3 * _TRIED):
        if marcher.way(models[0], spot)[0] <= budget:
            return True
        berths.append(spot)
    ways = (marcher.route(models[0], spot) for spot in berths[:: _TRIED // 2])
    return any(way and marcher.ground.cost(models[0], way, models[0].facing) <= budget for way in ways)


def close_in(state: Battle, manoeuvre: Manoeuvre) -> MoveUnit | None:
    """A legal move that brings as many models to grips as it can find, if there is one."""
    closer = _Closer(state, manoeuvre)
    return closer.plan() if closer.foes else None
