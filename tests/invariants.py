"""What must hold in every game. Each check yields a sentence for each fault that it finds.

The geometry here is shapely's alone, worked out from the set-up and the events: a base is a core and
a radius, and a distance is the exact one between cores less the radii.
"""

import tempfile
from itertools import pairwise
from pathlib import Path

import shapely
from shapely import affinity

from engine import load, save
from engine.bots.seats import question_for
from engine.core.events import ActionTaken
from engine.core.state import SIDES
from engine.games.bots import BOTS
from engine.games.skirmish.events import (
    ExtraMoveBegan,
    ExtraMoveEnded,
    ModelAdded,
    ModelAway,
    ModelMoved,
    ModelPlaced,
    ModelRemoved,
    TerrainChanged,
    TerrainPlaced,
)
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.old_names import BoundaryClosed
from engine.games.skirmish.table_events import (
    ModelLetGo,
    TokenDeposited,
    TokenDropped,
    TokenGained,
    TokenLost,
    TokenPlaced,
)

TOLERANCE = 2e-6
"""The rules allow an overlap of 1e-6″. The rest is room for rounding."""


def posed(geometry, x, y, facing):
    return affinity.translate(affinity.rotate(geometry, facing, origin=(0, 0)), x, y)


def box(length, width):
    return shapely.box(-length / 2, -width / 2, length / 2, width / 2)


def core_and_radius(base):
    """About the origin. A rectangle gets a tiny radius, so that overlapping differs from touching."""
    width, length = base.width_mm / 25.4, base.length_mm / 25.4
    if base.kind == "rectangle":
        rim = 2 * TOLERANCE
        return box(length - 2 * rim, width - 2 * rim), rim
    half = (length - width) / 2
    return (shapely.LineString([(-half, 0), (half, 0)]) if half else shapely.Point(0, 0)), width / 2


def swept(core, path, facing):
    """The ground that a core passes over."""
    stops = [posed(core, *point, facing) for point in path]
    return shapely.GeometryCollection(
        [shapely.GeometryCollection(leg).convex_hull for leg in pairwise(stops)]
    )


def _bases(setup, events):
    return {
        f"{side}-{number}": core_and_radius(fighter.base)
        for side, force in setup.forces.items()
        for number, fighter in enumerate(force.fighters, 1)
    } | {event.id: core_and_radius(event.fighter.base) for event in events if isinstance(event, ModelAdded)}


def table_faults(setup, events):
    """No base overlaps another, leaves the table or meets anything impassable, at rest or on its way."""
    bases, (width, height) = _bases(setup, events), setup.scenario.size
    pieces, standing, centres, flying = [], {}, {}, ()
    for number, event in enumerate(events):
        if isinstance(event, TerrainPlaced | TerrainChanged):
            piece, place = event.piece, event.number if isinstance(event, TerrainChanged) else len(pieces)
            outline = box(*piece.size) if piece.size else shapely.Polygon(piece.outline)
            is_solid = setup.charts.terrain.kinds[piece.kind].going == "impassable"
            pieces[place : place + 1] = [
                is_solid and (f"the {piece.name}", posed(outline, *piece.at, piece.facing), 0.0)
            ]
        elif isinstance(event, ExtraMoveBegan | ExtraMoveEnded):
            flying = event.models if getattr(event, "flies", 0) else ()
        elif isinstance(event, ModelRemoved | ModelAway):
            standing.pop(event.model, None)
        elif isinstance(event, ModelPlaced | ModelMoved):
            model, moved = event.model, isinstance(event, ModelMoved)
            path = event.path if moved else [(event.x, event.y)] * 2
            core, radius = bases[model]
            ground, who = (
                swept(core, path[-1:] * 2 if model in flying else path, event.facing),
                f"event {number}: {model}",
            )
            if moved and shapely.Point(path[0]).distance(shapely.Point(centres[model])) > TOLERANCE:
                yield f"{who} starts its path away from where it stood"
            west, south, east, north = ground.bounds
            if min(west, south, width - east, height - north) < radius - TOLERANCE:
                yield f"{who} leaves the table"
            others = [(other, at, bases[other][1]) for other, at in standing.items() if other != model]
            for name, other, other_radius in (*filter(None, pieces), *others):
                if ground.distance(other) < radius + other_radius - TOLERANCE:
                    yield f"{who} {'runs into' if moved else 'overlaps'} {name}"
            standing[model], centres[model] = posed(core, *path[-1], event.facing), path[-1]


def darkness_faults(setup, events):
    """No path takes a base into the darkness, or deeper than the darkness left it."""
    bases, (x, y), radius = _bases(setup, events), setup.scenario.centre, None
    facings = {}

    def depth(model, point, facing):
        core, rim = bases[model]
        corners = shapely.points(shapely.get_coordinates(posed(core, *point, facing)))
        return max(shapely.distance(corners, shapely.Point(x, y))) + rim - radius

    for number, event in enumerate(events):
        if isinstance(event, BoundaryClosed):
            if radius is not None and event.radius > radius:
                yield f"event {number}: the darkness draws back"
            radius = event.radius
        elif isinstance(event, ModelPlaced | ModelMoved):
            model = event.model
            if radius is not None and isinstance(event, ModelMoved):
                allowed = max(depth(model, event.path[0], facings[model]), 0.0) + 2 * TOLERANCE
                # A disc is convex, so the deepest point of a path is one of its bends.
                if any(depth(model, point, event.facing) > allowed for point in event.path[1:]):
                    yield f"event {number}: {model} moves deeper into the darkness"
            facings[model] = event.facing


def token_faults(setup, events):
    """A token is made once, is in one place at a time, and passes only between places that connect."""
    places, most = {}, setup.scenario.tokens.most_carried
    for number, event in enumerate(events):
        match event:
            case TokenPlaced():
                before, after = None, "the ground"
            case TokenGained():
                before, after = "the ground" if event.how == "picked_up" else None, event.model
            case TokenDropped():
                before, after = event.model, "the ground"
            case TokenDeposited():
                before, after = event.model, "a tower"
            case ModelLetGo():
                places.pop(event.model)
                continue
            case TokenLost():
                before, after = "the ground", "the darkness"
            case _:
                continue
        if (found := places.get(event.token)) != before:
            yield f"event {number}: {event.token} is taken from {before}, but its place is {found}"
        places[event.token] = after
        if most and isinstance(event, TokenGained) and list(places.values()).count(after) > most:
            yield f"event {number}: {after} carries more than {most}"
    fallen = {event.model for event in events if isinstance(event, ModelRemoved) and event.cause != "left"}
    for token, place in places.items():
        if place in fallen:
            yield f"the end: {place} left the table with {token}"


def view_faults(game):
    """At each decision and at the end, the events that a player has seen fold to that player's view."""
    players = (*SIDES, None)
    state, folds = game.rules.empty_table(), {player: game.rules.empty_table() for player in players}
    seen = {player: iter(game.events_seen_by(player)) for player in players}
    for number, (event, following) in enumerate(pairwise([*game.events, None])):
        event.apply(state)
        for player, fold in folds.items():
            if event.seen_by(player) is not None:
                next(seen[player]).apply(fold)
            asked = following is None or isinstance(following, ActionTaken)
            if asked and fold != (state.view(player) if following else game.view(player)):
                yield f"event {number}: what {player or 'an onlooker'} has seen does not fold to its view"
                return


def game_faults(game):
    """Every check that needs no replay."""
    for check in (table_faults, darkness_faults, token_faults):
        yield from check(game.setup, game.events)
    yield from view_faults(game)


def bot_action(game):
    return BOTS[game.setup.seats[game.decision.side]](*question_for(game))


def reloaded(game):
    with tempfile.TemporaryDirectory() as folder:
        save(game, path := Path(folder) / "game.inchwise")
        return load(path)


def differences(game, twin, after):
    """How a game that went through something differs from one that did not."""
    for what in ("events", "state", "decision", "notice"):
        if getattr(game, what) != getattr(twin, what):
            yield f"decision {game.state.decisions}: {after} changed the {what}"


def replay_faults(played, reload_at=(), undo_at=(), *, reload=reloaded):
    """Play a game of bots again, saving and loading or undoing and redoing at these decisions.

    The game that was loaded is the one that plays on, so all that follows must come out the same. At
    each such decision the bot is asked again, and must give the answer that it gave before.
    """
    actions = [event.action for event in played.events if isinstance(event, ActionTaken)]
    game = SkirmishGame(played.setup)
    for number, action in enumerate(actions):
        faults = []
        if number in reload_at:
            twin = reload(game)
            faults += differences(game, twin, "saving and loading")
            game = twin
        if number in undo_at and number:
            before = list(game.events), game.view(None), game.decision
            steps = min(number, 1 + number % 3)
            for step in (*[game.undo] * steps, *[game.redo] * steps):
                step()
            if (game.events, game.view(None), game.decision) != before:
                faults.append(f"decision {number}: undo and redo changed the game")
        if not faults and (number in reload_at or number in undo_at) and bot_action(game) != action:
            faults.append(f"decision {number}: the bot answers differently the second time")
        if not faults and (refusal := game.check(action)):
            faults.append(f"decision {number}: the action is now refused. {refusal}")
        if faults:
            yield from faults
            return
        game.apply(action)
    yield from differences(played, game, "playing again")
