"""Before play: roles, placing and sharing tokens, what a rule asks, and giving up task cards."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import dist, fsum
from random import Random
from statistics import fmean

from engine.core.decisions import Action, Choose, Decision
from engine.core.state import opponent
from engine.core.terrain import parts
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.ranking import best_first
from engine.games.skirmish.bots.tactician.task_chances import prospect
from engine.games.skirmish.bots.tactician.wishes import destination, wishes_of
from engine.games.skirmish.bots.tactician.worth import chances, worth
from engine.games.skirmish.phases.laying import TokenDecision
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask, Phase
from engine.geometry.areas import Area
from engine.geometry.shapes import Point, disc
from engine.geometry.sweep import in_the_way

_STEP = 1.5
_ELBOW_ROOM, _LEANING = 0.8, 4.0


def tokens(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Zones are not yet chosen, so a token goes where it is easily fetched and, usually, favours no edge."""
    assert isinstance(decision, TokenDecision)
    rule, centre = decision.spread, view.scenario.centre
    towers = destination(view, decision.side) if wishes_of(view, decision.side).deposit else ()
    ends = [tower.hull.centre for tower in towers] or [centre]
    lying = decision.taken
    east, north, count = fsum(x for x, _ in lying), fsum(y for _, y in lying), len(lying) + 1
    rough = [feature for feature in view.board.features if feature.area not in towers]

    # If both heaped them at one edge, the roll for zones would be the whole game.
    theirs = [y - centre[1] for _, y in lying[::-2]]
    stakes = doctrine().stakes_a_zone and not (theirs and fmean(theirs) < -_LEANING)

    def hope(point: Point) -> float:
        lean = point[1] if stakes else dist(((east + point[0]) / count, (north + point[1]) / count), centre)
        return -min(map(dist, ends, repeat(point))) - lean

    def drawbacks(point: Point) -> float | None:
        is_crowded = min(map(dist, lying, repeat(point)), default=rule.apart) < rule.apart
        if is_crowded or decision.check(view, PlaceToken(*point)):
            return None
        base, end = disc(*point, _ELBOW_ROOM), min(ends, key=lambda at: dist(at, point))
        cramped = any(feature.area.overlaps(base) for feature in rough)
        return -6 * cramped - 3 * bool(in_the_way(parts(rough), point, end, _ELBOW_ROOM)) - rng.random()

    spots = _spots(view.board.area, rule.from_edge)
    for point in best_first(sorted([(hope(spot), spot) for spot in spots], reverse=True), drawbacks):
        yield PlaceToken(*point)


@lru_cache(maxsize=4)
def _spots(table: Area, edge: float) -> list[Point]:
    _, _, width, height = table.bounds
    return [(x, y) for x, y in table.grid(_STEP) if edge < x < width - edge and edge < y < height - edge]


def shares(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """The token goes to the hero that is hardest to put out of action."""

    def frailty(hero: str) -> float:
        return chances(view, unaimed_hits(view, view.models[hero], "melee", 2, 4)).out

    yield Choose(min(decision.models, key=frailty))


def cards(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """The card that it will miss least and, if it is passed, that helps the enemy least."""

    def loss(choice: Choose) -> float:
        card = view.charts.tasks[choice.option]
        gift = prospect(view, card, opponent(decision.side)) if decision.kind == Ask.PASS else 0.0
        return prospect(view, card, decision.side) + gift

    yield min((choice for choice in decision.choices if isinstance(choice, Choose)), key=loss)


def roles(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """The quicker warband attacks."""
    sides = decision.side, opponent(decision.side)
    own, enemy = (fmean(model.profile.move for model in view.warband(side)) for side in sides)
    yield Choose("attack" if own > enemy or (own == enemy and rng.random() < 0.5) else "defend")


def picks(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Being picked is taken for a burden, which goes to the enemy's best model or to its own least; but for
    the blessings before a battle."""

    def keenness(name: str) -> float:
        model = view.models[name]
        return -worth(model) if model.side == decision.side and view.phase != Phase.PREPARE else worth(model)

    yield Choose(max(decision.models, key=keenness)) if decision.models else rng.choice(decision.choices)
