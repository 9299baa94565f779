"""Who sees whom, cover, and hiding."""

from __future__ import annotations

from functools import partial
from math import asin, atan2, cos, degrees, dist, radians

from engine.core.decisions import Refusal, refuse
from engine.core.state import Side
from engine.core.terrain import Cover, Feature
from engine.games.skirmish.caches import hiders_to_check
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.events import HidingChanged, ModelsTurned
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.geometry.shadows import Shadow
from engine.geometry.shapes import EPS, Point, Shape, gap, more_than, within
from engine.geometry.sight import sight_line
from engine.geometry.sweep import in_the_way

_LOOKED_FOR = 4
"""How many of the nearest enemies a model looks for, to face one that it sees."""
_BY_TERRAIN = 1.0

Line = tuple[Point, Point]


def line_between(state: Battle, a: Shape, b: Shape, others: list[Shape], blinded: bool = True) -> Line | None:
    """A line of sight between two bases past the terrain and the `others`, for one `blinded` by weather."""
    board = state.board
    if blinded and state.weather and state.weather.sight and not within(a, b, state.weather.sight):
        return None
    if others and (board.platform_under(a) or board.platform_under(b)):
        others = []
    return sight_line(a, b, board.blockers, board.screens, board.chart.wood_depth, others)


def line_of_sight(state: Battle, model: Model, target: Model, base: Shape | None = None) -> Line | None:
    """A line from the model, or from its `base` put elsewhere, to the target. Hiding is not considered."""

    def work_out() -> Line | None:
        a, b = base or model.shape, target.shape
        if state.board.fences.cut(a, b):
            return None
        others = state.bases.along(a.centre, b.centre, max(a.reach, b.reach) + EPS, model.id, target.id)
        return line_between(state, a, b, others, is_blinded(state, model))

    return work_out() if base else state.remember(("sight", model.id, target.id), work_out)


def sees(state: Battle, model: Model, target: Model) -> bool:
    if target.hidden and target.side != model.side:
        return False
    return is_in_view(state, model, target) and line_of_sight(state, model, target) is not None


def is_blinded(state: Battle, model: Model) -> bool:
    return not (state.weather and state.weather.sight_dice and model.has("unliving"))


def heading_to(model: Model, point: Point) -> float:
    return round(degrees(atan2(point[1] - model.shape.y, point[0] - model.shape.x)), 3)


def is_in_view(state: Battle, model: Model, target: Model) -> bool:
    """Whether any of the target's base is in the model's field of view. An engaged model sees all round."""
    if model.heading is None or target.id == model.id or model.id in engagements(state):
        return True
    aside = abs((heading_to(model, target.position) - model.heading + 180) % 360 - 180)
    width = degrees(asin(min(1.0, target.shape.reach / max(dist(model.position, target.position), EPS))))
    return aside - width <= state.charts.facing.field_of_view / 2 + EPS


def face_the_enemy(game: Skirmish, side: Side) -> None:
    """Each able model that was not turned by hand looks at the nearest enemy."""
    state, headings = game.state, {}
    enemies = [model for model in state.on_table() if model.side != side and not model.hidden]
    for model in state.on_table(side) if enemies and state.charts.facing.field_of_view < 360 else ():
        if model.steady and "turned" not in model.flags:
            heading = heading_to(model, _watched_by(state, model, enemies).position)
            if heading != model.heading:
                headings[model.id] = heading
    if headings:
        game.emit(ModelsTurned(headings))


def _watched_by(state: Battle, model: Model, enemies: list[Model]) -> Model:
    """The nearest enemy, unless that is out of sight and the model would turn its back on one that is not."""
    x, y = here = model.shape.centre
    aways = [dist(here, enemy.shape.centre) for enemy in enemies]
    first, *others = sorted(range(len(aways)), key=aways.__getitem__)[:_LOOKED_FOR]
    nearest = enemies[first]
    dx, dy = nearest.shape.x - x, nearest.shape.y - y
    edge = aways[first] * cos(radians(state.charts.facing.field_of_view / 2))
    behind = [
        each
        for n in others
        if ((each := enemies[n]).shape.x - x) * dx + (each.shape.y - y) * dy < edge * aways[n]
    ]
    if not behind or line_of_sight(state, model, nearest):
        return nearest
    return next((each for each in behind if line_of_sight(state, model, each)), nearest)


def check_sight(state: Battle, model: Model, target: Model, rule: str) -> Refusal | None:
    if sees(state, model, target):
        return None
    away, sky = gap(model.shape, target.shape), state.weather
    if sky and sky.sight and is_blinded(state, model) and more_than(away, sky.sight):
        template = "{weather}: sight ends at {limit}, and {target} is {measured} away."
        return refuse("weather", template, away, sky.sight, weather=sky, target=target)
    if not is_in_view(state, model, target):
        return refuse(
            "facing", "{target} is behind {model}, outside its field of view.", model=model, target=target
        )
    return refuse(rule, "{model} has no line of sight to {target}.", model=model, target=target)


def cover(state: Battle, shooter: Shape, target: Shape) -> Cover:
    """The best cover on the line between the centres, leaving out what the shooter touches."""
    best: Cover = "none"
    for feature in state.board.between(shooter.centre, target.centre):
        if _shelter(state, feature, shooter, target):
            if feature.rules.cover == "heavy":
                return "heavy"
            best = "light"
    return best


def _shelter(state: Battle, feature: Feature, shooter: Shape, target: Shape) -> Shape | None:
    """The part of a piece that gives cover."""
    _, rules, area = feature
    if rules.cover == "none" or not (part := in_the_way(area.parts, shooter.centre, target.centre, 0.0)):
        return None
    if area.within(shooter, 0.0) or (rules.going == "obstacle" and state.board.platform_under(shooter)):
        return None
    return part


def exposed_to(state: Battle, model: Model, base: Shape | None = None) -> Model | None:
    """The nearest enemy from which terrain gives the model, or its `base` put elsewhere, no cover."""
    base, enemies, shadows = base or model.shape, state.enemies(model), list[Shadow]()
    if model.has("hides_in_the_open") or (
        model.has("hides_by_terrain")
        and any(each.area.within(base, _BY_TERRAIN) for each in state.board.features)
    ):
        return None
    distances = [dist(enemy.shape.centre, base.centre) for enemy in enemies]
    for number in sorted(range(len(enemies)), key=distances.__getitem__):
        origin = enemies[number].shape
        # What gave cover from one enemy is likely to give it from the next.
        for shadow in shadows:
            if shadow.holds(origin):
                break
        else:
            is_open = not _is_sheltered(state, origin, base, shadows)
            if is_open and line_between(state, origin, base, [], is_blinded(state, enemies[number])):
                return enemies[number]
    return None


def _is_sheltered(state: Battle, shooter: Shape, target: Shape, shadows: list[Shadow]) -> bool:
    """Whether the target has cover. That cover's shadow joins `shadows`, unless a ruin overlooks it."""
    for feature in state.board.between(shooter.centre, target.centre):
        if part := _shelter(state, feature, shooter, target):
            if feature.rules.going != "obstacle" and part.distance(target.x, target.y) > EPS:
                shadows.append(Shadow(target.centre, part, feature.area.hull))
            return True
    return False


def spotted_by(state: Battle, model: Model) -> Model | None:
    """An enemy that spots the model: one no more inches away than its Initiative lets it."""
    for enemy in state.enemies(model):
        if within(enemy.shape, model.shape, enemy.spotting_range):
            return enemy
    return None


def check_cover_to_hide(state: Battle, model: Model) -> Refusal | None:
    if enemy := spotted_by(state, model):
        template = "{enemy} is {measured} away and spots anyone within {limit}, by its Initiative."
        return refuse("hiding", template, gap(model.shape, enemy.shape), enemy.spotting_range, enemy=enemy)
    if enemy := state.remember(("exposed", model.id, model.nature.keys), partial(exposed_to, state, model)):
        template = "A model hides only in cover from every enemy, and it has none from {enemy}."
        return refuse("hiding", template, enemy=enemy)
    return None


def reveal_after_move(game: Skirmish, mover: Model) -> None:
    """End the hiding of a mover that is now in the open, and of anyone that an enemy has come close to."""
    state = game.state
    for model in hiders_to_check(state, mover):
        if spotted_by(state, model) or (model.id == mover.id and exposed_to(state, model)):
            game.emit(HidingChanged(model.id, False))
