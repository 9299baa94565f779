"""An index of where the bases stand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import dist, floor, inf
from operator import or_
from typing import Generic, TypeVar

from engine.geometry.shapes import EPS, Point, Shape

T = TypeVar("T")
S = TypeVar("S", bound=str)

_BAND, _EXTENT = 4.0, 160.0
_BANDS = int(_EXTENT / _BAND) + 1
"""The first band and the last also hold everything that lies beyond them."""
_NOWHERE = inf, inf


class _Roll(Generic[S]):
    """The number of each base, and the sets that a name stands for: a side's bases, or a base alone."""

    def __init__(self, sides: Mapping[str, S]) -> None:
        self.names, self.numbers = list(sides), {name: number for number, name in enumerate(sides)}
        self.sides = dict.fromkeys(sides.values(), 0)
        for name, side in sides.items():
            self.sides[side] |= 1 << self.numbers[name]
        self.all_but = {"": -1} | {name: ~(1 << number) for name, number in self.numbers.items()}
        self.all_but |= {side: ~bases for side, bases in self.sides.items()}

    def sides_outside(self, bases: int) -> tuple[S, ...]:
        return tuple([side for side, own in self.sides.items() if not own & bases])


class BaseIndex(Generic[S]):
    """Finds bases by place and by side. It never changes once made, so views can share it.

    A set of bases is a number with one bit for each. The table is cut into bands both ways, and each line
    between two bands has the set of bases whose centres lie west of it, or south of it.
    """

    __slots__ = ("_before", "_last", "_reach", "_roll", "_shapes", "_south", "_west", "absent", "present")
    _roll: _Roll[S]
    _shapes: list[Shape | None]
    _west: list[int]
    _south: list[int]
    _reach: float
    _before: object
    _last: str
    present: int
    """The set of bases on the table."""
    absent: tuple[S, ...]
    """The sides with no base on the table."""

    @classmethod
    def of(cls, shapes: Mapping[str, Shape | None], sides: Mapping[str, S]) -> BaseIndex[S]:
        index = cls()
        index._roll, index._shapes, index._before, index._last = _Roll(sides), list(shapes.values()), None, ""
        index._reach = max([shape.reach for shape in index._shapes if shape], default=0.0)
        columns, rows = [0] * (_BANDS + 1), [0] * (_BANDS + 1)
        for number, shape in enumerate(index._shapes):
            if shape:
                columns[_line_after(shape.x)] |= 1 << number
                rows[_line_after(shape.y)] |= 1 << number
        index._west, index._south = list(accumulate(columns, or_)), list(accumulate(rows, or_))
        index.present, index.absent = index._west[-1], index._roll.sides_outside(index._west[-1])
        return index

    def moved(self, name: str, shape: Shape | None) -> BaseIndex[S]:
        index: BaseIndex[S] = BaseIndex()
        number = self._roll.numbers[name]
        index._roll, index._before, index._last = self._roll, self._shapes, name
        index._shapes = shapes = self._shapes[:]
        old, shapes[number] = shapes[number], shape
        index._reach = shape.reach if shape and shape.reach > self._reach else self._reach
        (x, y), (to_x, to_y) = old.centre if old else _NOWHERE, shape.centre if shape else _NOWHERE
        west, south, bit = self._west, self._south, 1 << number
        index._west = west if x // _BAND == to_x // _BAND else _crossed(west, bit, x, to_x)
        index._south = south if y // _BAND == to_y // _BAND else _crossed(south, bit, y, to_y)
        index.present = index._west[-1]
        index.absent = self.absent if old and shape else self._roll.sides_outside(index.present)
        return index

    def moved_since(self, before: BaseIndex[S]) -> Sequence[str]:
        """All that have moved, come or gone since an earlier index, and perhaps some more."""
        return () if before is self else (self._last,) if before._shapes is self._before else self._roll.names

    def near(self, point: Point, reach: float, items: Mapping[str, T], but: str = "") -> list[T]:
        """In their order, the `items` for bases whose bounding circles come within `reach` of a point.
        `but` names a base or a side to leave out."""
        (x, y), group = point, self._roll.all_but[but]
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
                found.append(items[self._roll.names[number]])
        found.reverse()
        return found

    def along(self, a: Point, b: Point, margin: float, *but: str) -> list[Shape]:
        """In their order, the bases within `margin` of the leg from a to b and perhaps some more, `but` for
        those named."""
        (x, y), (to_x, to_y), far = a, b, margin + self._reach + 2 * EPS
        group = self.present & _between(self._west, x, to_x, far) & _between(self._south, y, to_y, far)
        for name in but:
            group &= self._roll.all_but[name]
        dx, dy, found = to_x - x, to_y - y, []
        most = far * dist(a, b)
        while group:
            group ^= 1 << (number := group.bit_length() - 1)
            shape = self._shapes[number]
            if shape and -most <= (shape.x - x) * dy - (shape.y - y) * dx <= most:
                found.append(shape)
        return found[::-1]

    def beside(self, side: S, distance: float) -> set[str]:
        """All of a side's bases with another side's at most `distance` away, and perhaps some more."""
        own, others, group = [], [], self._roll.sides[side]
        for number, shape in enumerate(self._shapes):
            if shape and group >> number & 1:
                own.append((self._roll.names[number], shape.centre))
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
    """The first line east or north of a coordinate. A base that is off the table lies past them all."""
    return 1 if inches < 0 else floor(inches / _BAND) + 1 if inches < _EXTENT else _BANDS + (inches == inf)


def _between(lines: list[int], one: float, other: float, far: float) -> int:
    """The set of bases in the bands that come within `far` of a stretch."""
    low, high = (one, other) if one < other else (other, one)
    return lines[_line_after(high + far)] ^ lines[_line_after(low - far) - 1]


def _crossed(lines: list[int], bit: int, start: float, end: float) -> list[int]:
    """The lines' sets after the base with this `bit` has gone from `start` to `end`."""
    lines = lines[:]
    a = floor(start / _BAND) + 1 if 0 <= start < _EXTENT else _line_after(start)
    b = floor(end / _BAND) + 1 if 0 <= end < _EXTENT else _line_after(end)
    for line in range(a, b) if a < b else range(b, a):
        lines[line] ^= bit
    return lines
