"""Setting rule options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import getitem
from typing import TypeVar

import msgspec
import numpy as np

from engine.core.errors import BadInput, pick
from engine.core.options import Option, Value, value_text
from engine.core.paths import leaf_at
from engine.core.setup import WithOptions
from engine.files.conform import conform
from engine.text.language import later, tr

T = TypeVar("T")
Holder = TypeVar("Holder", bound=WithOptions)


def with_values(holder: T, values: Mapping[str, object]) -> T:
    """A scenario, charts or a force with values set by their paths. They pass the same checks as in a file."""
    data = msgspec.json.decode(msgspec.json.encode(holder))
    for path, value in values.items():
        *tables, last = leaf_at(holder, path).keys
        reduce(getitem, tables, data)[last] = value.item() if isinstance(value, np.generic) else value
    return conform(data, type(holder))


def with_option(holder: Holder, option: Option, value: Value) -> Holder:
    """The scenario or charts with one option set."""
    place = tr("option {key}", key=option.key)
    try:
        if option.means and all(isinstance(choice, bool) for choice in option.choices):
            value = conform(value, bool)
        changed = with_values(holder, option.settings(value))
    except BadInput as fault:
        raise BadInput(fault.cause, place=place) from None
    if not option.free:
        now = value_text(option.value_in(changed))
        pick(later("value", "unknown"), now, map(value_text, option.choices), place)
    return changed


def parse_settings(settings: Iterable[str]) -> dict[str, Value]:
    """Options as typed: `KEY=VALUE`."""
    options: dict[str, Value] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(
                tr("“{setting}” needs the form KEY=VALUE, such as criticals=false", setting=setting),
                place="--set",
            )
        options[key.strip()] = value.strip()
    return options


def check_choices(holder: WithOptions) -> None:
    """Every value that an option offers must be one that it can take."""
    for option in holder.options:
        for choice in option.choices:
            with_option(holder, option, choice)
