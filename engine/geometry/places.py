"""An index of where the bases stand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import dist
from typing import TypeVar

from engine.geometry.shapes import EPS, Point, Shape

T = TypeVar("T")

_BAND, _EXTENT = 4.0, 160.0
_BANDS = int(_EXTENT / _BAND) + 1
"""The first and the last take in everything beyond them."""


class Places:
    """For each band of the table, east to west and north to south, the shapes whose centres lie in it,
    as the bits of a number. It never changes once made, so views can share it."""

    __slots__ = (
        "_before",
        "_columns",
        "_last",
        "_names",
        "_numbers",
        "_reach",
        "_rows",
        "_shapes",
        "present",
    )

    _names: list[str]
    _numbers: dict[str, int]
    _shapes: list[Shape | None]
    _columns: list[int]
    _rows: list[int]
    _reach: float
    _before: object
    _last: str
    present: int
    """The group of those that have a place."""

    @classmethod
    def of(cls, shapes: Mapping[str, Shape | None]) -> Places:
        places = cls()
        places._names, places._numbers = list(shapes), {name: n for n, name in enumerate(shapes)}
        places._shapes, places._reach, places.present = [None] * len(shapes), 0.0, 0
        places._before, places._last = None, ""
        places._columns, places._rows = [0] * _BANDS, [0] * _BANDS
        for number, shape in enumerate(shapes.values()):
            places._put(number, shape)
        return places

    def moved(self, name: str, shape: Shape | None) -> Places:
        places = Places()
        places._names, places._numbers, places._reach = self._names, self._numbers, self._reach
        places._shapes, places._columns, places._rows = self._shapes[:], self._columns[:], self._rows[:]
        places.present, places._before, places._last = self.present, self._shapes, name
        places._put(self._numbers[name], shape)
        return places

    def _put(self, number: int, shape: Shape | None) -> None:
        bit = 1 << number
        for flipped in (self._shapes[number], shape):
            if flipped:
                x, y = flipped.centre
                self._columns[0 if x < 0 else int(x / _BAND) if x < _EXTENT else -1] ^= bit
                self._rows[0 if y < 0 else int(y / _BAND) if y < _EXTENT else -1] ^= bit
                self.present ^= bit
        if shape and shape.reach > self._reach:
            self._reach = shape.reach
        self._shapes[number] = shape

    def moved_since(self, before: Places) -> Sequence[str]:
        """All that have moved, come or gone since an earlier index, and perhaps some more."""
        return () if before is self else (self._last,) if before._shapes is self._before else self._names

    def group(self, names: Iterable[str]) -> int:
        """Some of the shapes, as bits."""
        return sum(1 << self._numbers[name] for name in names)

    def near(self, point: Point, reach: float, items: Mapping[str, T], group: int = -1) -> list[T]:
        """In their order, the `items` for shapes whose bounding circles come within `reach` of a point."""
        x, y = point
        reach += 2 * EPS
        far = reach + self._reach
        found: list[T] = []
        if far < _EXTENT and 0 <= x <= _EXTENT and 0 <= y <= _EXTENT:
            # No shape is in two bands, so the sum of some is their union.
            group &= sum(self._columns[int((x - far) / _BAND) if x > far else 0 : int((x + far) / _BAND) + 1])
            group = group and group & sum(
                self._rows[int((y - far) / _BAND) if y > far else 0 : int((y + far) / _BAND) + 1]
            )
        else:
            group &= self.present
        while group:
            lowest = group & -group
            group ^= lowest
            shape = self._shapes[number := lowest.bit_length() - 1]
            if shape and dist(shape.centre, point) - shape.reach <= reach:
                found.append(items[self._names[number]])
        return found
