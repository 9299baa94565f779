"""What a hint is made of."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.decisions import Action
from engine.geometry.shapes import Point


class Advice(NamedTuple):
    """`lines` are arrows to draw on the table; one of a single point is a place."""

    action: Action
    what: str
    why: str
    lines: tuple[tuple[Point, ...], ...] = ()
