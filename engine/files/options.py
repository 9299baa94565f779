"""Setting rule options."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

import msgspec
import numpy as np

from engine.core.errors import BadInput, pick
from engine.core.options import Option, Value, value_text
from engine.core.setup import WithOptions
from engine.files.conform import conform
from engine.text.language import later, tr

Holder = TypeVar("Holder", bound=WithOptions)


def with_option(holder: Holder, option: Option, value: Value) -> Holder:
    """The scenario or charts with one option set. The value passes the same checks as in a file."""
    data = msgspec.to_builtins(holder)
    *tables, last = option.sets.split(".")
    table = data
    for name in tables:
        table = table[name]
    table[last] = value.item() if isinstance(value, np.generic) else value
    try:
        changed = conform(data, type(holder))
    except BadInput as fault:
        raise BadInput(fault.cause, place=tr("option {key}", key=option.key)) from None
    if not option.free:
        pick(
            later("value", "unknown"),
            value_text(option.value_in(changed)),
            map(value_text, option.choices),
            tr("option {key}", key=option.key),
        )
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
