"""The things on a table that a tour can name."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist
from typing import Any, NamedTuple

from engine.core.errors import folded, pick
from engine.core.state import SIDES
from engine.geometry.shapes import Point
from engine.operations.fields import fields_of
from engine.skirmish.state import Battle as Skirmish
from engine.tours.words import later

PANELS = ("cards", "dice", "mission", "score")
"""What a step can show beside the table."""
_PLACES = (
    "zones",
    "red_zone",
    "blue_zone",
    "centre",
    "towers",
    "gate",
    "light",
    "tokens",
    "objectives",
    "fields",
)


class Spot(NamedTuple):
    """An outline, or with one point a circle."""

    points: tuple[Point, ...]
    radius: float = 0.0


def _groups(state: Any) -> dict[str, list[str]]:
    groups = {name: [name] for name in state.models}
    groups |= {side: [model.id for model in state.models.values() if model.side == side] for side in SIDES}
    if not isinstance(state, Skirmish):
        groups |= {unit.id: list(unit.models) for unit in state.units.values()}
        groups |= {
            team.id: [model for unit in team.units for model in groups[unit]] for team in state.teams.values()
        }
    return groups


def models_named(state: Any, name: str, place: str = "") -> list[str]:
    """Those of a model, a unit, a team or a side."""
    groups = _groups(state)
    return groups[pick(later("model or unit"), name, groups, place)]


def check_names(state: Any, names: Iterable[str], place: str) -> None:
    known = [*_PLACES, *PANELS, *_groups(state)]
    for name in names:
        pick(later("landmark"), name, known, place)


def spots_of(state: Any, names: Iterable[str]) -> list[Spot]:
    """What is not on the table just now has no spot."""
    return [spot for name in map(folded, names) if name not in PANELS for spot in _spots(state, name)]


def _spots(state: Any, name: str) -> list[Spot]:
    if name not in _PLACES:
        models = (state.models[model] for model in models_named(state, name))
        return _rings([model for model in models if model.on_table])
    if name == "centre":
        return [Spot(((state.board.size[0] / 2, state.board.size[1] / 2),), 2.5)]
    sides = [side for side in SIDES if name in ("zones", f"{side}_zone")]
    if not isinstance(state, Skirmish):
        fields = ((state.models[field.source], field.ability.range) for field in fields_of(state))
        rings = {
            "objectives": [Spot((at,), state.scenario.mission.held_within) for at in state.objectives],
            "fields": [Spot((m.position,), m.shape.reach + reach) for m, reach in fields if m.on_table],
        }
        return rings.get(name, [Spot(tuple(state.zone(side).outline)) for side in sides])
    wall, light = state.scenario.wall, state.light
    lying = (token.at for token in state.tokens.values())
    carriers = (model.position for model in state.on_table() if model.tokens)
    spots = {
        "towers": [Spot(tuple(tower.outline)) for tower in state.scenario.tower_areas],
        "gate": [Spot((wall.gate,), wall.tower_size * 0.7)] if wall else [],
        "light": [Spot((light.centre,), light.radius)] if light else [],
        "tokens": [Spot((at,), 1.1) for at in (*lying, *carriers) if at],
    }
    return spots.get(name, [Spot(tuple(state.zone(side).area.outline)) for side in sides if state.zones])


def _rings(models: list[Any]) -> list[Spot]:
    """One round each unit, or round each fighter of a warband."""
    units: dict[str, list[Any]] = {}
    for model in models:
        units.setdefault(getattr(model, "unit", model.id), []).append(model)
    rings = []
    for members in units.values():
        xs, ys = zip(*(model.position for model in members), strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        rings.append(Spot((middle,), max(dist(middle, m.position) + m.shape.reach for m in members) + 0.4))
    return rings
