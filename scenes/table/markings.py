"""A scenario's places on the table: an outline in the tone of what it does, its reach and its name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import shapely

from engine.core.referee_lines import marker_name
from engine.core.state import State
from engine.geometry.shapes import Point, disc
from engine.rules.aims import Marking
from engine.rules.spots import Ground, Round
from engine.text.language import tr
from scenes.graph.canvas import Canvas
from scenes.ui.style import TEXT, Colour

EMBER, GOAL = (255, 140, 66), (120, 225, 235)
TONES: dict[str, Colour] = {"plain": TEXT, "goal": GOAL, "hazard": EMBER}
_DOT, _READABLE = 0.35, 6
"""A point's radius in inches, and the pixels to the inch from which names are written."""
_WIDE = 14
"""A place that is deeper than this has its name inside it, where it cannot be taken for a neighbour's."""


@lru_cache(maxsize=64)
def _rims(ground: Ground, reach: float, size: tuple[float, float]) -> list[list[Point]]:
    """The lines at some distance from a spot, as far as they are on the table."""
    rim = ground.polygon.buffer(reach, quad_segs=10).exterior.intersection(shapely.box(0, 0, *size))
    return [[(x, y) for x, y in part.coords] for part in shapely.get_parts(rim) if part.length]


def paint_markings(canvas: Canvas, markings: Iterable[Marking], size: tuple[float, float]) -> None:
    for grounds, name, _, tone, reach, _ in markings:
        colour = TONES[tone]
        for ground in grounds:
            hull = ground.hull
            if len(hull.core) == 1:
                canvas.dashed_ring(hull.centre, max(hull.radius, _DOT), colour, 1.5)
            else:
                canvas.stroke(hull.core if len(hull.core) == 2 else ground.outline, colour, 2, closed=True)
            for rim in _rims(ground, reach, size) if reach >= 2 else ():
                canvas.dashes(rim, colour, 1, 5)
        if 0 < len(grounds) <= 2 and canvas.scale >= _READABLE * canvas.unit:
            for ground in grounds:
                _, south, _, north = ground.hull.bounds
                x, y = ground.hull.x, min(south, ground.hull.y - 2 * _DOT)
                y = north - 0.5 if north - south > _WIDE else y
                at = min(max(x, 3.0), size[0] - 3.0), min(max(y, 1.6), size[1] - 0.5)
                canvas.label(name, at, colour, -10, 11)


def marking_at(markings: Iterable[Marking], point: Point, slack: float) -> Marking | None:
    spot = disc(*point, 0.0)
    return next((m for m in markings if any(ground.within(spot, slack) for ground in m.grounds)), None)


def referees_markings(state: State) -> list[Marking]:
    about = tr("The referee's marker. No rule knows of it.")
    return [
        Marking([Round(disc(each.x, each.y, each.across / 2))], marker_name(number, each.name), about)
        for number, each in state.marked.items()
    ]
