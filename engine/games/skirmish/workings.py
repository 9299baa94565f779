"""Playing a spell or an event that is written in words: whom it reaches, and its upkeep."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.skirmish.casting import reach_around
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import TemplateLaid, WeatherCame
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.in_play import end, is_cursed, moment_of, play_all
from engine.games.skirmish.magic_events import CameIntoPlay, FlameLaid, InPlayDrifted
from engine.games.skirmish.spells import InPlay, RandomEvent, Spell
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.geometry.shapes import Point, direction, disc, overlaps, under, within
from engine.geometry.templates import rim_toward, teardrop, touches
from engine.rules.spots import clock

Reached = list[tuple[Model, bool]]
"""Models, and for each whether it is sure to be affected, or only partly under a template."""


def reached(
    state: Battle,
    working: Spell | RandomEvent,
    side: Side,
    caster: Model | None,
    targets: Sequence[Model],
    at: Point | None = None,
) -> Reached:
    """Those that it may affect. A template lies on `at`, or else on the first target."""
    now = replace(seen(state, side), other=caster, caster=caster.id if caster else "")
    if working.spreads in ("no", "portal"):
        return [(model, True) for model in targets if working.affects.names(now, model)]
    able = [state.models[model.id] for model in working.affects.find(now)]
    centre = at or targets[0].position
    if working.spreads == "around":
        reach = reach_around(state, working)
        return [(model, True) for model in able if within(targets[0].shape, model.shape, reach)]
    if working.spreads == "flame" and caster:
        return _under_flame(state, caster, centre, able)
    template = disc(*centre, working.template / 2)
    found = [(model, under(template, model.shape)) for model in able]
    return [(model, how == "wholly" or working.spreads == "area") for model, how in found if how != "not"]


def flame_line(caster: Model, toward: Point) -> tuple[Point, Point]:
    """From the rim of its base, and on through a point."""
    toward = toward if dist(toward, caster.position) > 0.01 else (toward[0] + 1, toward[1])
    (x, y), (dx, dy) = rim_toward(caster.shape, toward), direction(caster.position, toward)
    return (x, y), (x + dx, y + dy)


def _under_flame(state: Battle, caster: Model, toward: Point, models: list[Model]) -> Reached:
    """A base is wholly under the flame if its centre is in one that is narrower by its radius."""
    chart, (tip, ahead) = state.charts.flame, flame_line(caster, toward)
    flame, head, found = teardrop(tip, ahead, chart.length, chart.width), chart.width / 2, []
    for model in models:
        if model.id != caster.id and any(overlaps(part, model.shape) for part in flame):
            radius = model.shape.reach
            back = radius * (chart.length - head) / head
            inner = tip[0] + back * (ahead[0] - tip[0]), tip[1] + back * (ahead[1] - tip[1])
            beyond = inner[0] + ahead[0] - tip[0], inner[1] + ahead[1] - tip[1]
            core = (
                teardrop(inner, beyond, chart.length - back - radius, chart.width - 2 * radius)
                if radius < head
                else ()
            )
            found.append((model, touches(core, disc(*model.position, 0.0))))
    return found


def _caught(game: Skirmish, models: Reached) -> list[Model]:
    chart = game.state.charts.template
    return [
        model
        for model, is_sure in models
        if is_sure or game.roll("template", chart.dice, model.side, model.id, need=chart.need).passed
    ]


def work(game: Skirmish, what: InPlay, targets: Sequence[Model], points: Sequence[Point] = ()) -> Flow:
    """`what` names it, its side and its caster; the rest is filled in if it comes into play."""
    state, working = game.state, game.state.working(what)
    caster, at = state.models[what.caster] if what.caster else None, points[0] if points else None
    centres = list(points) or [model.position for model in targets[:1]]
    if working.spreads != "no" and not centres:
        return
    if working.spreads == "blast":
        game.emit(TemplateLaid("magic" if caster else "event", *centres[0], working.template))
    elif working.spreads == "flame" and caster:
        game.emit(FlameLaid(*flame_line(caster, centres[0])))
    for older in state.in_play:
        if caster and (older.key, older.caster) == (what.key, what.caster):
            end(game, older)
    near = reached(state, working, what.side, caster, targets, at)
    is_curse = isinstance(working, Spell) and working.curse
    models = _caught(game, [each for each in near if not (is_curse and is_cursed(state, each[0]))])
    is_on_ground = working.spreads in ("area", "portal") or working.drifts is not None
    what = replace(
        what,
        number=max([each.number for each in state.in_play], default=0) + 1,
        models=() if is_on_ground else tuple(model.id for model in models),
        discs=tuple((x, y, working.template / 2) for x, y in centres) if is_on_ground else (),
        since=state.round,
    )
    if working.lingers and (models or is_on_ground or not caster):
        game.emit(CameIntoPlay(_timed(game, what)))
        if isinstance(working, RandomEvent) and working.weather:
            game.emit(WeatherCame(state.charts.weather.named(working.weather)))
    if models or (isinstance(working, RandomEvent) and not targets and working.victim.pick == "all"):
        yield from play_all(working.do, moment_of(game, what, models))
    check_endings(game)


def _timed(game: Skirmish, what: InPlay) -> InPlay:
    state, working = game.state, game.state.working(what)
    if working.rounds is not None:
        what = replace(what, until=state.round + game.amount("rounds", working.rounds, what.side))
    if isinstance(working, RandomEvent) and working.weather:
        chart = state.charts.weather
        what = replace(what, weather=chart.named(state.weather.name) if state.weather else chart.usual)
    return what


def expire(game: Skirmish, spells: bool) -> None:
    """The spells or the events of the side whose turn it is, if their time is up."""
    state = game.state
    for each in state.in_play:
        is_due = each.until is not None and state.round >= each.until
        if is_due and each.side == state.side and bool(each.caster) == spells:
            end(game, each)


def upkeep(game: Skirmish, step: str) -> Flow:
    """`step` is `magic` or `turn`."""
    state = game.state
    for number in [each.number for each in state.in_play]:
        if not (each := next((found for found in state.in_play if found.number == number), None)):
            continue
        working = state.working(each)
        if working.upkeep_at != step and (working.upkeep_at != f"own_{step}" or each.side != state.side):
            continue
        if working.drifts and not (each := _drifted(game, each, working.drifts)):
            continue
        models = [model for name in each.models if (model := state.models[name]).on_table]
        for x, y, _ in each.discs if working.upkeep else ():
            caster = state.models[each.caster] if each.caster else None
            models += _caught(game, reached(state, working, each.side, caster, (), (x, y)))
        if working.upkeep and (models or not (each.caster or each.discs or each.models)):
            yield from play_all(working.upkeep, moment_of(game, each, models))
            check_endings(game)


def _drifted(game: Skirmish, each: InPlay, far: str) -> InPlay | None:
    """One that leaves the table is gone."""
    (x, y, radius), (width, depth) = each.discs[0], game.state.board.size
    (dx, dy), inches = clock(game.roll("direction", "D12").total), game.amount("drift", far)
    x, y = round(x + dx * inches, 6), round(y + dy * inches, 6)
    if not (0 <= x <= width and 0 <= y <= depth):
        end(game, each)
        return None
    game.emit(InPlayDrifted(each.number, ((x, y, radius),)))
    return replace(each, discs=((x, y, radius),))
