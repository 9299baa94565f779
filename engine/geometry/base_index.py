"""An index of where the bases stand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from math import dist, floor, inf
from operator import or_
from typing import TypeVar

from engine.geometry.shapes import EPS, Point, Shape

T = TypeVar("T")

_BAND, _EXTENT = 4.0, 160.0
_BANDS = int(_EXTENT / _BAND) + 1
"""The first and the last take in everything beyond them."""
_NOWHERE = inf, inf


class BaseIndex:
    """For each line between the table's bands, the shapes whose centres lie west of it, or south of it,
    as the bits of a number. It never changes once made, so views can share it."""

    __slots__ = ("_before", "_last", "_names", "_reach", "_shapes", "_south", "_west", "numbers", "present")

    _names: list[str]
    numbers: dict[str, int]
    _shapes: list[Shape | None]
    _west: list[int]
    _south: list[int]
    _reach: float
    _before: object
    _last: str
    present: int
    """The group of those that have a place."""

    @classmethod
    def of(cls, shapes: Mapping[str, Shape | None]) -> BaseIndex:
        places = cls()
        places._names, places.numbers = list(shapes), {name: n for n, name in enumerate(shapes)}
        places._shapes, places._before, places._last = list(shapes.values()), None, ""
        places._reach = max([shape.reach for shape in places._shapes if shape], default=0.0)
        columns, rows = [0] * (_BANDS + 1), [0] * (_BANDS + 1)
        for number, shape in enumerate(places._shapes):
            if shape:
                columns[_line_after(shape.x)] |= 1 << number
                rows[_line_after(shape.y)] |= 1 << number
        places._west, places._south = list(accumulate(columns, or_)), list(accumulate(rows, or_))
        places.present = places._west[-1]
        return places

    def moved(self, name: str, shape: Shape | None) -> BaseIndex:
        places, number = BaseIndex(), self.numbers[name]
        places._names, places.numbers = self._names, self.numbers
        places._before, places._last = self._shapes, name
        places._shapes = shapes = self._shapes[:]
        old, shapes[number] = shapes[number], shape
        places._reach = shape.reach if shape and shape.reach > self._reach else self._reach
        (x, y), (to_x, to_y) = old.centre if old else _NOWHERE, shape.centre if shape else _NOWHERE
        west, south, bit = self._west, self._south, 1 << number
        places._west = west if x // _BAND == to_x // _BAND else _crossed(west, bit, x, to_x)
        places._south = south if y // _BAND == to_y // _BAND else _crossed(south, bit, y, to_y)
        places.present = places._west[-1]
        return places

    def moved_since(self, before: BaseIndex) -> Sequence[str]:
        """All that have moved, come or gone since an earlier index, and perhaps some more."""
        return () if before is self else (self._last,) if before._shapes is self._before else self._names

    def group(self, names: Iterable[str]) -> int:
        """Some of the shapes, as bits."""
        return sum(1 << self.numbers[name] for name in names)

    def near(self, point: Point, reach: float, items: Mapping[str, T], group: int = -1) -> list[T]:
        """In their order, the `items` for shapes whose bounding circles come within `reach` of a point."""
        x, y = point
        reach += 2 * EPS
        far = reach + self._reach
        if 0 <= x + far < _EXTENT and 0 <= y + far < _EXTENT:
            lines = self._west
            group &= lines[floor((x + far) / _BAND) + 1] ^ lines[floor((x - far) / _BAND) if x > far else 0]
            lines = self._south
            group &= lines[floor((y + far) / _BAND) + 1] ^ lines[floor((y - far) / _BAND) if y > far else 0]
        else:
            group &= self.present
        found: list[T] = []
        while group:
            group ^= 1 << (number := group.bit_length() - 1)
            shape = self._shapes[number]
            if shape and dist(shape.centre, point) - shape.reach <= reach:
                found.append(items[self._names[number]])
        found.reverse()
        return found

    def beside(self, group: int, distance: float) -> set[str]:
        """A quick sieve: all of a group with an outsider at most `distance` away, and perhaps some more."""
        own, others = [], []
        for number, shape in enumerate(self._shapes):
            if shape and group >> number & 1:
                own.append((self._names[number], shape.centre))
            elif shape:
                others.append(shape.centre)
        far, found = distance + 2 * (self._reach + EPS), set()
        for name, centre in own:
            for other in others:
                if dist(centre, other) <= far:
                    found.add(name)
                    break
        return found


def _line_after(inches: float) -> int:
    """There is none after a shape that has no place."""
    return 1 if inches < 0 else floor(inches / _BAND) + 1 if inches < _EXTENT else _BANDS + (inches == inf)


def _crossed(lines: list[int], bit: int, start: float, end: float) -> list[int]:
    """After a shape has gone from one side to the other of the lines between two places."""
    lines = lines[:]
    a = floor(start / _BAND) + 1 if 0 <= start < _EXTENT else _line_after(start)
    b = floor(end / _BAND) + 1 if 0 <= end < _EXTENT else _line_after(end)
    for line in range(a, b) if a < b else range(b, a):
        lines[line] ^= bit
    return lines
