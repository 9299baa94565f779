"""The things on a table that a tour can name."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from engine.core.errors import folded, pick
from engine.core.state import SIDES
from engine.games.guide import Spot
from engine.games.registry import AnyModel, AnyState, kind_of
from engine.text.tour_words import later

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
    "places",
    "fields",
)


def _groups(state: AnyState) -> dict[str, list[str]]:
    groups = {name: [name] for name in state.models}
    groups |= {side: [model.id for model in state.models.values() if model.side == side] for side in SIDES}
    return groups | kind_of(state.scenario).guide().groups(state)


def models_named(state: AnyState, name: str, place: str = "") -> list[str]:
    """Those of a model, a unit, a team or a side."""
    groups = _groups(state)
    return groups[pick(later("model or unit"), name, groups, place)]


def check_names(state: AnyState, names: Iterable[str], place: str) -> None:
    known = [*_PLACES, *PANELS, *_groups(state)]
    for name in names:
        pick(later("landmark"), name, known, place)


def spots_of(state: AnyState, names: Iterable[str]) -> list[Spot]:
    """What is not on the table just now has no spot."""
    return [spot for name in map(folded, names) if name not in PANELS for spot in _spots(state, name)]


def _spots(state: AnyState, name: str) -> list[Spot]:
    if name not in _PLACES:
        models: Iterable[AnyModel] = (state.models[model] for model in models_named(state, name))
        return _rings([model for model in models if model.on_table])
    if name == "centre":
        return [Spot(((state.board.size[0] / 2, state.board.size[1] / 2),), 2.5)]
    guide = kind_of(state.scenario).guide()
    zones = [area for side, area in guide.zones(state).items() if name in ("zones", f"{side}_zone")]
    return guide.landmarks(state).get(name, [Spot(tuple(area.outline)) for area in zones])


def _rings(models: list[AnyModel]) -> list[Spot]:
    """One round each unit, or round each fighter of a warband."""
    units: dict[str, list[AnyModel]] = {}
    for model in models:
        units.setdefault(getattr(model, "unit", model.id), []).append(model)
    rings = []
    for members in units.values():
        xs, ys = zip(*(model.position for model in members), strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        rings.append(Spot((middle,), max(dist(middle, m.position) + m.shape.reach for m in members) + 0.4))
    return rings
