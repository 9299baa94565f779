"""A boundary that closes in on the table's centre."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum
from typing import Literal, NamedTuple

from engine.core.decisions import inches
from engine.core.dice import DiceText, parse_dice, totals
from engine.core.game import Flow
from engine.core.lines import Gauge
from engine.core.terms import notation, rule_name
from engine.core.units import Inches
from engine.games.skirmish.casualties import lose_tokens_beyond_the_boundary, take_out
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import EPS, Shape, disc, under
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.rule import Rule
from engine.rules.spots import Round, Spot
from engine.rules.word import Effect, Kind
from engine.rules.words.places import Named
from engine.text.language import later, tr


class Boundary(Named, frozen=True):
    """A circle round the table's centre. Once it has begun to `close_in`, nobody may go beyond it. With no
    `radius` it starts at the middle of a random edge."""

    radius: Inches = 0
    caught: Literal["any_part", "wholly"] = "any_part"

    NAME, GAME, DRAWN = later("A boundary that closes in"), "skirmish", False
    EXAMPLE = {"name": "the light"}
    SAYS = later(
        "a circle round the table's centre, which at first reaches {radius}. A model is beyond it when "
        "{caught}"
    )
    NAMES = {
        "radius": {0: later("the middle of a random edge")},
        "caught": {
            "any_part": later("any of its base is", "caught"),
            "wholly": later("all of its base is, and one that is partly out goes no deeper", "caught"),
        },
    }

    def all_spots(self, now: Now) -> Sequence[Spot]:
        light = getattr(now.state, "light", None)
        return [Spot(0, Round(light))] if light else []

    def set_up(self, now: Now) -> Flow:
        """A D4 picks the edge: south, west, north or east."""
        x, y = battle(now).scenario.centre
        edges = (x, 0.0, y), (0.0, y, x), (x, 2 * y, y), (2 * x, y, x)
        if self.radius:
            now.emit(BoundaryMarked(x, y - self.radius, self.radius))
        else:
            now.emit(BoundaryMarked(*edges[now.playing.roll("edge", f"D{len(edges)}").total - 1]))
        yield from ()

    def gives(self) -> Iterator[str]:
        yield "boundary"

    def takes(self, light: Shape, base: Shape) -> bool:
        if light.radius <= EPS:
            return True
        lit = under(light, base)
        return lit != "wholly" if self.caught == "any_part" else lit == "not"


class CloseIn(Effect, Kind, frozen=True):
    """Draws the boundary in, to a radius of `least`. Models beyond it are out of action, and are spared the
    roll for a serious injury. Tokens beyond it are lost."""

    by: DiceText = "D6"
    least: Inches = 0

    NAME, GAME, QUIET = later("Close the boundary in"), "skirmish", True
    SAYS = later(
        "the boundary closes in by {by}″. Nobody may go beyond it, and each model that it overtakes is out "
        "of action, and is spared the serious-injury roll"
    )
    ALSO = {"least": later("it stops at a radius of {least}")}
    RULING = later(
        "Flight and pushes stop at the boundary, and a token that lies beyond it is gone for good. If it "
        "closes altogether, everyone is taken."
    )

    def closed(self, light: Shape, by: int) -> Shape:
        return disc(light.x, light.y, max(light.radius - by, min(self.least, light.radius)))

    def play(self, now: Now) -> Flow:
        state, game = battle(now), now.playing
        if state.light and not ((stopped := state.light.radius <= self.least) and state.dark):
            light = state.light if stopped else self.closed(state.light, game.roll(now.rule, self.by).total)
            game.emit(BoundaryClosed(light.radius))
            boundary = next(state.scenario.book.words(Boundary))
            for model in state.on_table():
                if boundary.takes(light, model.shape) and state.models[model.id].on_table:
                    take_out(game, model.id, state.scenario.closing_rule)
            lose_tokens_beyond_the_boundary(game)
        yield from ()

    def gives(self) -> Iterator[str]:
        yield "closing"

    def needs(self) -> Iterator[str]:
        yield "boundary"

    def faults(self) -> Iterator[str]:
        if totals(self.by)[0][0] < 0:
            dice = notation(parse_dice(self.by))
            yield tr("{dice} can come out below 0, and a boundary never draws back", dice=dice)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0  # the bots keep ahead of any boundary

    def gauge(self, now: Now) -> Gauge:
        light = battle(now).light
        return Gauge(
            rule_name(now.rule),
            "",
            tr("at {radius}", radius=inches(light.radius)) if light else tr("to come"),
        )


@lru_cache(maxsize=64)
def _closings(effect: CloseIn, light: Shape) -> list[tuple[Shape, float]]:
    return [(effect.closed(light, total), share) for total, share in totals(effect.by)]


class Closing(NamedTuple):
    """How a scenario's boundary closes."""

    boundary: Boundary
    rule: Rule
    effect: CloseIn

    def steps(self, light: Shape, round_: int = 0) -> list[tuple[Shape, float]]:
        """Each circle that the next roll may leave, widest first, with its probability. With a round, it
        counts that the rule may not be played in it."""
        steps = _closings(self.effect, light)
        odds = self.rule.chance_in(round_) if round_ else 1.0
        return (
            steps
            if odds == 1
            else [(light, 1 - odds), *((inner, odds * share) for inner, share in steps if odds)]
        )

    def risk(self, state: Battle, base: Shape) -> float:
        """The chance that a base that stands there is taken in the next round."""
        if not state.light or state.round == state.last_round or state.outcome:
            return 0.0
        steps = self.steps(state.light, state.round + 1)
        idle = self.rule.chance_in(state.round + 1) < 1
        return fsum(share for light, share in steps[idle:] if self.boundary.takes(light, base))


def closing_of(scenario: Scenario) -> Closing | None:
    book = scenario.book
    if not scenario.closing_rule:
        return None
    if (found := book.kept.get(Closing)) is None:
        rule = next(rule for rule in book.rules if rule.key == scenario.closing_rule)
        effect = next(word for word in rule.walk() if isinstance(word, CloseIn))
        boundary = next(book.words(Boundary), None) or Boundary("boundary")
        found = book.kept[Closing] = Closing(boundary, rule, effect)
    assert isinstance(found, Closing)
    return found
