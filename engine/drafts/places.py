"""The places that are drawn by hand: those that lie `at` a point, and those that have `corners`."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, dist, sin, tau

from engine.drafts.draft import Changes, Data, Place
from engine.drafts.grips import (
    GRID,
    Grip,
    Size,
    bent,
    edge_grips,
    position_text,
    shifted,
    snap,
    snapped,
    sound,
)
from engine.drafts.things import Thing
from engine.geometry.shapes import Point

_POINT, _CORNERS, _BESIDE = 0.6, 40, 1.0
"""The radius at which a point can be grasped, a circle's corners, and how far out a sizing grip is."""


class Marked(Thing):
    """Its `key` is where its entry is in the draft."""

    page = "places"
    key: Place

    def moves_with(self, other: Thing) -> bool:
        return self.key == other.key


class Disc(Marked):
    def __init__(self, key: Place, entry: Data, size: Size) -> None:
        self.key, self._size, self._across = key, size, entry["across"]
        x, y = entry["at"] or (size[0] / 2, size[1] / 2)
        self._at, self._radius = (x, y), max(self._across / 2, _POINT)
        turns = (tau * n / _CORNERS for n in range(_CORNERS))
        self.outline = [(x + self._radius * cos(turn), y + self._radius * sin(turn)) for turn in turns]

    def grips(self) -> list[Grip]:
        """Clear of a small circle, which could not be moved otherwise."""
        return [Grip("size", (self._at[0] + max(self._radius, 2 * _BESIDE), self._at[1]))]

    def dragged(self, grip: Grip, point: Point) -> Changes:
        if grip.kind == "size":
            return {(*self.key, "across"): snap(2 * dist(self._at, point), 0)}
        to = self._at[0] + point[0] - grip.at[0], self._at[1] + point[1] - grip.at[1]
        return {(*self.key, "at"): snapped(to, self._size)}

    def reading(self, grip: Grip, point: Point) -> str:
        return f"{self._across:g}″" if grip.kind == "size" else position_text(self._at)


class Patch(Marked):
    def __init__(self, key: Place, entry: Data, size: Size) -> None:
        self.key, self._size = key, size
        self.outline = [(x, y) for x, y in entry["corners"]]

    def grips(self) -> list[Grip]:
        xs, ys = zip(*self.outline, strict=True)
        return [*edge_grips(self.outline, "corner"), Grip("size", (max(xs) + _BESIDE, min(ys) - _BESIDE))]

    def dragged(self, grip: Grip, point: Point) -> Changes:
        if grip.kind == "body":
            corners = shifted(self.outline, grip.at, point, self._size)
        elif grip.kind == "size":
            x, y = middle = _middle(self.outline)
            by = max(dist(middle, point), GRID) / dist(middle, grip.at)
            corners = sound([(snap(x + (a - x) * by), snap(y + (b - y) * by)) for a, b in self.outline])
        else:
            corners = bent(self.outline, grip, snapped(point, self._size))
        return {(*self.key, "corners"): corners}

    def without_corner(self, grip: Grip) -> Changes:
        return {(*self.key, "corners"): bent(self.outline, grip, None)}


def _middle(outline: Sequence[Point]) -> Point:
    xs, ys = zip(*outline, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def thing_of(key: Place, entry: Data, size: Size) -> Marked | None:
    if "corners" in entry:
        return Patch(key, entry, size)
    return Disc(key, entry, size) if {"at", "across"} <= entry.keys() else None


def put_at(entry: Data, point: Point, size: Size) -> Data:
    """The entry with its middle on a point."""
    if "corners" in entry:
        return entry | {"corners": shifted(entry["corners"], _middle(entry["corners"]), point, size)}
    return entry | {"at": snapped(point, size)}
