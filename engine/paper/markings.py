"""A scenario's places on a printed map."""

from __future__ import annotations

from collections.abc import Iterable

from reportlab.lib.colors import HexColor

from engine.paper.maps import Map
from engine.paper.pages import INK
from engine.rules.aims import Marking

_INKS = {"plain": INK, "goal": HexColor("#9a7400"), "hazard": HexColor("#c8641b")}
_LEAST = 0.3


def paint_markings(map_: Map, markings: Iterable[Marking]) -> None:
    for grounds, name, _, tone, _, _ in markings:
        for ground in grounds:
            if len(ground.hull.core) == 1:
                map_.disc(ground.hull.centre, max(ground.hull.radius, _LEAST), None, _INKS[tone], dashed=True)
            else:
                map_.line([*ground.outline, ground.outline[0]], _INKS[tone], 0.9)
        for ground in grounds[:1]:
            under = ground.hull.x, ground.hull.bounds[1] - 9 / map_.scale
            map_.label(name, under, 7, _INKS[tone], inside=True)
