"""Copies for scripts, which may do anything to what they are given."""

from __future__ import annotations

from copy import copy
from operator import is_not
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, force_setattr

from engine.core.state import Memo
from engine.core.terrain import Board
from engine.geometry.areas import Area
from engine.geometry.shapes import Shape

T = TypeVar("T")

_PLAIN = frozenset((str, int, float, bool, type(None), frozenset))
_MOST_SETTLED = 5000
_settled: dict[int, object] = {}
"""Rules that were found to hold nothing that can be changed. Charts have hundreds, in every view."""


def own_copy(value: T) -> T:
    """All in it that can be changed is copied. What is frozen is shared, so this is far quicker than
    `deepcopy`."""
    copied: T = _copy(value, {})
    return copied


def _copy(value: Any, done: dict[int, Any]) -> Any:
    if type(value) in _PLAIN or _settled.get(id(value)) is value:
        return value
    if id(value) not in done:
        done[id(value)] = _copy_anew(value, done)
    return done[id(value)]


def _copy_anew(value: Any, done: dict[int, Any]) -> Any:
    if isinstance(value, Memo):
        return Memo()
    if isinstance(value, dict):
        return {key: _copy(item, done) for key, item in value.items()}
    if isinstance(value, list | set | tuple):
        items = [_copy(item, done) for item in value]
        if isinstance(value, tuple) and not any(map(is_not, items, value)):
            return value
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, Struct):
        fields = zip(value.__struct_fields__, astuple(value), strict=True)
        changed = [(name, new) for name, old in fields if (new := _copy(old, done)) is not old]
        if value.__struct_config__.frozen and not changed:
            if hasattr(value, "mark") and len(_settled) < _MOST_SETTLED:
                _settled[id(value)] = value
            return value
        twin = copy(value)
        for name, new in changed:
            force_setattr(twin, name, new)
        return twin
    if isinstance(value, Board):
        board = copy(value)
        board.chart, board.area = _copy(value.chart, done), Area(value.area.outline)
        return board
    return Shape(value.core, value.radius) if isinstance(value, Shape) else value
