"""Any number of a draft as an experiment: the values to try beside it, and the game with each."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from engine.core.dice import mean
from engine.core.errors import BadInput
from engine.core.options import Option, Value
from engine.core.paths import short_paths
from engine.drafts.draft import Draft
from engine.editing.forms import Field
from engine.editing.problems import Checker
from engine.files.options import with_values
from engine.games.registry import AnySetup
from engine.text.language import later, tr

_STEPS = (1, -1, 2, -2, 3, -3)
_MOST = 6
"""As many values as the lab has room to offer."""


class Comparison(NamedTuple):
    """The first of the `setups` is the draft as it stands, and the second the one to compare it with."""

    option: Option
    setups: dict[Value, AnySetup]


def can_compare(field: Field, value: object) -> bool:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value is not None and (field.steps or (field.control == "one" and is_number))


def _rivals(field: Field, value: Value) -> list[Any]:
    if not field.steps:
        return [choice for _, choice in field.choices]
    stride = 4 if field.unit == "″" else 2 if field.unit else 1  # a single step would hardly tell
    return [field.stepped(value, stride * steps) for steps in _STEPS]


def comparison(draft: Draft, field: Field, checker: Checker) -> Comparison:
    """Raises `BadInput` if the draft cannot be played, or not with any value near this one."""
    plan, now = draft.plan(), draft[field.place]
    setups = {now: checker.setup(plan)}
    path, leaf = next((path, leaf) for path, leaf in short_paths(plan).items() if leaf.keys == field.place)
    for value in _rivals(field, now):
        if value is not None and value not in setups and len(setups) < _MOST:
            with suppress(BadInput):
                setups[value] = checker.setup(with_values(plan, {leaf.path: value}))
    if len(setups) < 2:
        raise BadInput(tr("the scenario cannot be played with any value near this one"), place=path)
    text = later("Only this value differs. The scenario has {value}.", value=field.shown(now))
    choices = sorted(
        setups, key=lambda value: (mean(value), value) if isinstance(value, str) else (value, "")
    )
    return Comparison(Option(path, text, tuple(choices), leaf.path), setups)
