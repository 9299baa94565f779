"""Actions and events as a save holds them."""

from __future__ import annotations

from collections.abc import Sequence
from math import isclose
from typing import Any

import msgspec

from engine.core.decisions import Action, Refusal, refuse
from engine.core.events import Event
from engine.geometry.shapes import EPS


def plain_number(value: Any) -> Any:
    """A script's actions may hold numpy's numbers and arrays."""
    return value.tolist()


def storable(action: Action) -> Action | Refusal:
    """The action as it will come back from a save, with 0 as False and 2.0 as 2; or why it would not."""
    if not isinstance(action, Action):
        return refuse("turn", "That is not an action.")
    try:
        return msgspec.convert(msgspec.to_builtins(action, enc_hook=plain_number), type(action), strict=False)
    except (msgspec.ValidationError, TypeError, AttributeError) as fault:
        return refuse("turn", "That action has a value that cannot be used ({fault}).", fault=fault)


def same_events(ours: Sequence[Event], theirs: Sequence[Event]) -> bool:
    """Another machine, or an older release, may have rounded the last digit of a position otherwise."""
    return ours == theirs or _alike(msgspec.to_builtins(ours), msgspec.to_builtins(theirs))


def _alike(ours: object, theirs: object) -> bool:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(_alike(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
        return len(ours) == len(theirs) and all(map(_alike, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return isclose(ours, theirs, abs_tol=EPS)
    return ours == theirs
