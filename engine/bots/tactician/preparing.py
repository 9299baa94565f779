"""Before play: placing and sharing tokens, and giving up task cards."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from random import Random

from engine.bots.tactician.prospects import prospect
from engine.bots.tactician.worth import chances
from engine.core.decisions import Action, Choose, Decision
from engine.core.state import opponent
from engine.core.terrain import parts
from engine.geometry.shapes import Point, disc
from engine.geometry.sweep import leg_spans
from engine.skirmish.actions import PlaceToken
from engine.skirmish.attacks import unaimed_hits
from engine.skirmish.phases.markers import check_token
from engine.skirmish.state import Battle

_STEP = 1.5
_ELBOW_ROOM = 0.8


def tokens(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Zones are not yet chosen, so a token goes where it is easily fetched and favours no edge."""
    spots = [point for point in view.board.area.grid(_STEP) if check_token(view, *point) is None]
    for point in sorted(spots, key=lambda point: _trouble(view, point) + rng.random()):
        yield PlaceToken(*point)


def _trouble(view: Battle, point: Point) -> float:
    board, centre, base = view.board, view.scenario.centre, disc(*point, _ELBOW_ROOM)
    towers = view.scenario.tower_areas if view.scenario.depositing else ()
    end = min((tower.hull.centre for tower in towers), key=lambda at: dist(at, point), default=centre)
    rough = [feature for feature in board.features if feature.area not in towers]
    cramped = any(feature.area.overlaps(base) for feature in rough)
    barred = dist(point, end) > 0 and bool(leg_spans(parts(rough), point, end, _ELBOW_ROOM))
    lying = [point, *(token.at for token in view.tokens.values() if token.at)]
    lean = dist((sum(x for x, _ in lying) / len(lying), sum(y for _, y in lying) / len(lying)), centre)
    return dist(point, end) + 6 * cramped + 3 * barred + lean


def shares(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """To the hero that is hardest to put out of action."""

    def frailty(hero: str) -> float:
        return chances(view, unaimed_hits(view, view.models[hero], "melee", 2, 4)).out

    yield Choose(min(decision.models, key=frailty))


def cards(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """The card that it will miss least and, if it is passed, that helps the enemy least."""

    def loss(choice: Choose) -> float:
        card = view.charts.tasks[choice.option]
        gift = prospect(view, card, opponent(decision.side)) if decision.kind == "pass" else 0.0
        return prospect(view, card, decision.side) + gift

    yield min((choice for choice in decision.choices if isinstance(choice, Choose)), key=loss)
