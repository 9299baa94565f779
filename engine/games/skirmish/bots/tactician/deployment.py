"""Choosing a zone, and drawing the warband up in ranks that face the way it will go."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from heapq import nsmallest
from itertools import product
from math import atan2, degrees, dist, fsum
from random import Random

from engine.core.decisions import Action, Choose, Decision
from engine.core.state import opponent
from engine.games.skirmish.actions import Deploy, LieInWait
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.destinations import inside
from engine.games.skirmish.bots.tactician.marching import LOST
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.ranking import best_first
from engine.games.skirmish.bots.tactician.way_finding import field_to
from engine.games.skirmish.bots.tactician.wishes import destination, wishes_of
from engine.games.skirmish.bots.tactician.worth import in_view, is_shooter
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.phases.deployment import DeployDecision, is_waiting
from engine.games.skirmish.routes import stands_in
from engine.games.skirmish.scenario.zones import Zone
from engine.games.skirmish.sight import cover
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Phase
from engine.geometry.shapes import Point, Shape, disc, hull, posed, within

_FILE = 1.5
"""From one base's centre to the next, along a rank and between ranks."""
_FILES, _RANKS = range(-9, 10), range(-4, 8)
_ELBOW_ROOM = 0.3
_SCOUTS_AHEAD = 6.0
_TOGETHER = 0.25
"""What an inch from its friends counts for, against an inch from where a model is going."""
_MIDDLE = 3.0
_A_RACE, _STARTS = 4.0, 6
"""What an inch to a spot to search counts for in a zone, and from how many places it is measured."""
_ROUND_IT, _DETOUR = 4.0, 8.0
"""The way to a post may end this far short of it. No detour counts for more than the other."""


def orders(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    """Deploy first to take a clearly better zone; otherwise second, to see where the enemy stands."""
    appeals = [_appeal(view, zone) for zone in view.scenario.zones_by_name.values()]
    yield Choose("first" if max(appeals) - min(appeals) >= 2 else "second")


def zones(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    yield Choose(max(view.scenario.zones_by_name.values(), key=lambda zone: _appeal(view, zone)).name)


def _appeal(view: Battle, zone: Zone) -> float:
    """Cover beside the first half of the line of advance, less bad going on it."""
    if doctrine().stakes_a_zone:
        return -_way_to_a_majority(view, zone)
    if search := wishes_of(view, view.side).search:
        spots = (spot.ground.hull.centre for spot in search.marked(seen(view, view.side)))
        return -_A_RACE * fsum(_way_from(view, zone, spot) for spot in spots)
    start, focus = zone.area.hull.centre, _focus(view, zone)
    halfway = (start[0] + focus[0]) / 2, (start[1] + focus[1]) / 2
    road = Shape(hull((start, halfway)))
    board = view.board
    shelter = sum(feature.area.within(road, 7) for feature in board.covering)
    return shelter - sum(feature.area.within(road, 2) for feature in (*board.difficult, *board.obstacles))


def _way_from(view: Battle, zone: Zone, goal: Point) -> float:
    """From the best place on a zone's edge, round the terrain."""
    field = field_to(view, view.leader(view.side), (goal,))
    starts = nsmallest(_STARTS, inside(zone.area, 0.5, _FILE), key=partial(dist, goal))
    return min(LOST, *(field.way(at).length for at in starts))


def _way_to_a_majority(view: Battle, zone: Zone) -> float:
    """The inches to fetch more than half of the tokens, and take each to be deposited."""
    spots = [disc(*token.at, 0.0) for token in view.tokens.values() if token.at]
    towers = destination(view, view.side)
    ways = sorted(zone.area.gap(at) + min([tower.gap(at) for tower in towers], default=0.0) for at in spots)
    return fsum(ways[: len(ways) // 2 + 1])


def _focus(view: Battle, zone: Zone) -> Point:
    """Where the enemy will come from."""
    if wall := view.scenario.wall:
        return min((mouth.centre for mouth in wall.mouths), key=lambda at: dist(at, zone.area.hull.centre))
    if view.scenario.zones.kind != "roles":
        return view.scenario.zones_by_name[zone.opposite].area.hull.centre
    others = (each.area for each in view.drawn.values() if each.name != zone.name)
    middle = next(others, view.scenario.zones_by_name[zone.opposite].area).hull.centre
    return middle if dist(middle, zone.area.hull.centre) > 1 else (middle[0], middle[1] - 1)


def _would_ambush(view: Battle, model: Model) -> bool:
    """A few fighters wait, if no boundary will close the edges. A Scout is of more use on the table."""
    is_spare = not (model.fighter.is_bearer or is_shooter(view, model) or view.phase == Phase.SCOUTS)
    band = view.warband(model.side)
    has_room = sum(each.away == "ambush" for each in band) < len(band) // 5
    return model.has("ambush") and is_spare and has_room and not view.scenario.closing_rule


def deployments(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    assert isinstance(decision, DeployDecision)
    models = (view.models[name] for name in decision.models)
    if not (waiting := [m for m in models if (not m.on_table if decision.entry else is_waiting(m))]):
        return
    model = min(waiting, key=lambda model: (model.fighter.rank != "leader", -model.shape.reach))
    if not decision.entry and _would_ambush(view, model):
        yield LieInWait(model.id)
    zone, scouting = view.zone(decision.side)._replace(area=decision.ground), view.phase == Phase.SCOUTS
    missions = missions_of(view, decision.side)
    post = next(filter(None, (aim.post(model) for aim in missions)), None)
    foes = (
        [enemy.position for enemy in view.on_table(opponent(decision.side))]
        if view.drawn or view.round
        else []
    )
    focus = post or min(foes, key=partial(dist, zone.area.hull.centre), default=None) or _focus(view, zone)
    # A zone that is measured from a place may lie all round it, and the warband should come from one side.
    friends = view.on_table(decision.side)[:1] if view.drawn and not view.round else ()

    def way_from(at: Point) -> float:
        return dist(at, focus) + (_TOGETHER * dist(at, friends[0].position) if friends else 0.0)

    front = min((part.nearest_on_core(*focus) for part in zone.area.parts), key=way_from)
    heading = degrees(atan2(focus[1] - front[1], focus[0] - front[0]))
    if view.drawn and not (post or foes) and zone.area.holds(disc(*view.scenario.centre, _MIDDLE)):
        front = focus = view.scenario.centre  # the enemy may come from any side
    first_rank = _SCOUTS_AHEAD if scouting else -model.shape.reach - 0.1
    ranks = _ranks(*_place_in_ranks(view, model))
    (x, y), (ux, uy) = front, posed([(1.0, 0.0)], 0.0, 0.0, heading)[0]
    places = (
        (value, (x + (first_rank - back) * ux - aside * uy, y + (first_rank - back) * uy + aside * ux))
        for value, back, aside in ranks
    )
    field, ground = None, (view.board if scouting else zone).area
    if post and model.fighter.is_bearer:  # it has an errand, and every inch counts
        ranked = [at for _, at in places if ground.may_hold(at)]
        edge = inside(zone.area, model.shape.reach + 0.02, _FILE / 2)
        places = (place for place in sorted([(-way_from(at), at) for at in (*ranked, *edge)], reverse=True))
        field = field_to(view, model, (post,))

    taken = {friend.position for friend in view.on_table(decision.side)}

    def drawbacks(at: Point) -> float | None:
        if at in taken or not (ground.may_hold(at) and ground.holds(base := model.base_at(at, heading))):
            return None
        for other in view.near(at, base.reach + _ELBOW_ROOM):
            if within(base, other.shape, _ELBOW_ROOM):
                return None
        if stands_in(base, view.board.impassable):
            return None
        return (
            _ground(view, model, base, focus)
            - (min(max(field.way(at).length + _ROUND_IT - dist(at, focus), 0.0), _DETOUR) if field else 0.0)
            + fsum(aim.spot(model, base) for aim in missions)
            - rng.uniform(0, 0.2)
        )

    yield from (Deploy(model.id, *at, heading) for at in best_first(places, drawbacks))
    # The ranks may all be barred, as where groups must stand apart.
    rest = sorted(
        (at for at in zone.area.grid(2 * _FILE) if zone.area.holds(model.base_at(at))),
        key=partial(dist, focus),
    )
    yield from (Deploy(model.id, *at, heading) for at in rest if view.drawn)


def _place_in_ranks(view: Battle, model: Model) -> tuple[int, float]:
    """Fighters in front, the leader and the colours behind them, casters last, shooters on the wings."""
    fighter = model.fighter
    if fighter.rank == "leader" or fighter.role:
        return 1, 0.0
    return (0, 4.5) if is_shooter(view, model) else (2 if fighter.is_caster else 0, 0.0)


@cache
def _ranks(wanted: int, wing: float) -> list[tuple[float, float, float]]:
    """Each place's worth to a model that wants this rank and wing, how far back it is, and how far aside."""
    places = [(rank, (file + rank % 2 / 2) * _FILE) for rank, file in product(_RANKS, _FILES)]
    valued = [
        (-1.5 * abs(rank - wanted) - 0.6 * abs(abs(aside) - wing), rank * _FILE, aside)
        for rank, aside in places
    ]
    return sorted(valued, reverse=True)


def _ground(view: Battle, model: Model, base: Shape, focus: Point) -> float:
    board, enemy = view.board, disc(*focus, base.radius)
    value = -4.0 * bool(board.difficult_under(base)) - 8.0 * bool(stands_in(base, board.platforms))
    if is_shooter(view, model):
        value -= (cover(view, enemy, base) == "none") if in_view(view, base, enemy) else 6.0
    return value
