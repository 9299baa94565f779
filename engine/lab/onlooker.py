"""Watching a game for a review: which rules hold, which places are reached, and where the sides settle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import atan2, dist, tau
from statistics import fmean
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.figures import Part
from engine.core.paths import leaf_at
from engine.core.state import SIDES, Side
from engine.core.terms import COMPASS
from engine.files.options import with_values
from engine.games.registry import AnyGame, AnySetup, kind_of
from engine.geometry.shapes import Point, Shape, disc
from engine.lab.records import Notes
from engine.rules.figures import times_played
from engine.rules.now import Now
from engine.rules.playing import verdict
from engine.rules.rule import Rule
from engine.rules.spots import Ground, Spot
from engine.rules.values import place_key
from engine.rules.who import Who

SPOT = "\t"
"""Parts the name of a place from the centre of one of its spots, or from the role or the zone of the side
that makes for it. No name has one."""
STARTS = ("attacker", "defender", *COMPASS)
_STILL, _CAMP, _SQUARE = 2.0, 4.0, 6
"""Inches: that a model which stays may shuffle, from the middle of a camp to its rim, and between the
points that stand for ground with no name."""
_SETTLERS = 0.5
"""The share of a side that must stay where it is for a round, on its feet and out of any fight."""
_MORE_ROUNDS, _MOST_ROUNDS = 5, 100


def round_cap(setup: AnySetup) -> int:
    """0 if the scenario has none."""
    cap = leaf_at(setup.scenario, kind_of(setup.scenario).playtest.round_cap).value
    assert isinstance(cap, int)
    return cap


def longer_cap(setup: AnySetup) -> int:
    cap = round_cap(setup)
    return max(cap, min(cap + max(cap, _MORE_ROUNDS), _MOST_ROUNDS))


def lengthened(setup: Any) -> AnySetup:
    path = kind_of(setup.scenario).playtest.round_cap
    longer: AnySetup = replace(setup, scenario=with_values(setup.scenario, {path: longer_cap(setup)}))
    return longer


class _Goal(NamedTuple):
    keys: tuple[str, ...]
    side: Side
    spot: Spot
    within: float


class Onlooker:
    """Made before the first decision, and told to `look` after each. It changes nothing."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._book = game, game.state.scenario.book
        self._playtest = kind_of(game.state.scenario).playtest
        self._fixed = {spot.centre for place in self._book.places for spot in place.spots(self._now("red"))}
        """Only spots that are the same in every game can be told apart."""
        self._dormant = list(self._book.lasting)
        self._goals: list[_Goal] = []
        self._reached: dict[str, bool] = {}
        self._shapes: dict[str, Shape] = {}
        self._stood: dict[str, Point] = {}
        self._camps: dict[str, Side | None] = {}
        """None where both sides settled in the same round."""
        self._round, self._phase = 0, ""

    def _now(self, side: Side | None = None) -> Now:
        return self._playtest.seen(self._game.state, side)

    def look(self) -> None:
        state = self._game.state
        if not state.round:
            return
        self._dormant = [rule for rule in self._dormant if not self._holds(rule)]
        self._note_arrivals()  # first at the old spots, as arriving may cross one off
        if (state.round, state.phase) != (self._round, self._phase):
            self._goals, self._shapes = list(self._goals_now()), {}
            self._note_arrivals()
        if state.round > self._round and not state.outcome:
            self._note_camps()
        self._round, self._phase = state.round, state.phase

    def _holds(self, rule: Rule) -> bool:
        return any(
            not isinstance(who := getattr(effect, "who", None), Who) or who.find(occasion)
            for side in SIDES
            for now in rule.moments(self._now(side))
            for effect, occasion in rule.sustained(replace(now, rule=rule.key))
        )

    def _goals_now(self) -> Iterator[_Goal]:
        for side in SIDES:
            for aim in self._book.aims(now := self._now(side)):
                if aim.purpose in ("go", "hold", "visit") and aim.place:
                    name = self._book.place(aim.place).name
                    for spot in (spots := now.spots(aim.place)):
                        is_one_of_several = len(spots) > 1 and spot.centre in self._fixed
                        own = "{}{}{:.1f} {:.1f}".format(name, SPOT, *spot.centre)
                        keys = (name, *[own] * is_one_of_several, f"{name}{SPOT}{self._start_of(side)}")
                        self._reached = dict.fromkeys(keys, False) | self._reached
                        if not all(map(self._reached.get, keys)):
                            yield _Goal(keys, side, spot, aim.within)

    def _start_of(self, side: Side) -> str:
        """Its role or, with none, where its zone lies."""
        state = self._game.state
        if state.ledger.attacker:
            return "attacker" if side == state.ledger.attacker else "defender"
        zone, (width, depth) = self._now().eyes.zone(state, side), state.board.size
        x, y = zone.hull.centre if zone else (0.0, 0.0)
        return list(COMPASS)[round(atan2(x / width - 0.5, y / depth - 0.5) / tau * len(COMPASS))]

    def _note_arrivals(self) -> None:
        for model in self._game.state.models.values() if self._goals else ():
            before, self._shapes[model.id] = self._shapes.get(model.id), model.shape
            if before is not model.shape and (model.on_table or before):
                for goal in self._goals:
                    if goal.side == model.side and goal.spot.ground.within(model.shape, goal.within):
                        self._reached |= dict.fromkeys(goal.keys, True)

    def notes(self, figures: Mapping[str, Part]) -> Notes:
        """Once the game is over."""
        game, book = self._game, self._book
        assert game.outcome
        winner, reason = game.outcome.winner, game.outcome.reason
        if reason == "rout" and winner and (found := verdict(book, "rout", self._now(winner), only=winner)):
            reason = found[1]
        came_up = {key: top > 0 for key, (top, _) in figures.items() if key.startswith(("rule:", "order:"))}
        played = times_played(game.events)
        came_up |= {f"rule:{rule.key}": played[rule.key] > 0 for rule in book.rules if not rule.is_lasting}
        came_up |= {f"rule:{rule.key}": rule not in self._dormant for rule in book.lasting}
        came_up |= {f"ending:{end.key}": end.key == reason for end in book.endings if end.has_a_winner}
        return Notes(
            came_up,
            self._reached,
            self._playtest.idlers(game),
            {ground: side for ground, side in self._camps.items() if side},
            {side: self._start_of(side) for side in SIDES},
            capped=winner is None and 0 < round_cap(game.setup) <= game.state.round,
        )

    def _note_camps(self) -> None:
        """As a round begins. Who settled first is noted whatever becomes of them, or every winner would
        seem to have camped."""
        state, eyes = self._game.state, self._now().eyes
        models = [model for model in state.models.values() if model.on_table]
        before, self._stood = self._stood, {model.id: model.shape.centre for model in models}
        settled: dict[str, Side | None] = {}
        for side in SIDES:
            own = [model for model in models if model.side == side]
            stayed = [m for m in own if m.id in before and dist(before[m.id], m.shape.centre) <= _STILL]
            still = [before[model.id] for model in stayed if eyes.is_in(state, model, "free")]
            grounds = set(self._posts_kept(side, [model.shape for model in stayed]))
            if still and len(still) >= _SETTLERS * len(own):
                grounds.add(next(self._grounds(side, disc(*_thickest(still), 0.0))))
            for ground in sorted(grounds):
                settled[ground] = None if ground in settled else side
        self._camps = settled | self._camps

    def _posts_kept(self, side: Side, stayed: Sequence[Shape]) -> Iterator[str]:
        """One model is enough to keep a place that the rules name, whether or not it has to fight for it."""
        for name, ground in self._small_places(side) if stayed else ():
            if any(ground.within(shape, _CAMP / 2) for shape in stayed):
                yield f"place:{name}"

    def _small_places(self, side: Side) -> Iterator[tuple[str, Ground]]:
        """The objectives first. One that is not drawn, such as an aura, is no ground to camp on."""
        now, (width, depth) = self._now(side), self._game.state.board.size
        goals = {place_key(name) for name in self._reached}
        for place in sorted(self._book.places, key=lambda place: place_key(place.name) not in goals):
            for spot in place.spots(now) if place.DRAWN else ():
                if spot.ground.polygon.area < width * depth / 4:
                    yield place.name, spot.ground

    def _grounds(self, side: Side, point: Shape) -> Iterator[str]:
        """The most telling first."""
        now, board = self._now(side), self._game.state.board
        yield from (f"place:{name}" for name, at in self._small_places(side) if at.within(point, _CAMP / 2))
        if (zone := now.eyes.zone(now.state, side)) and zone.within(point, _STILL):
            yield "zone"
        yield from (f"terrain:{piece.kind}" for piece, _, area in board.features if area.within(point, 1.0))
        yield "around:{} {}".format(*(_SQUARE * round(inches / _SQUARE) for inches in point.centre))


def _thickest(points: list[Point]) -> Point:
    middles = points[:: 1 + len(points) // 30]
    crowd = max(([point for point in points if dist(point, middle) <= _CAMP] for middle in middles), key=len)
    x, y = map(fmean, zip(*crowd, strict=True))
    return x, y
