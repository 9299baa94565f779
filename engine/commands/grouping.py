"""Flags that several commands share, declared once as the fields of a named tuple."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, get_type_hints


def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    hints = get_type_hints(function, include_extras=True)
    return [
        each.replace(annotation=hints[name], kind=Parameter.KEYWORD_ONLY)
        for name, each in signature(function).parameters.items()
    ]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """typer sees a flag for each field of a parameter that is a named tuple; the command gets the tuple."""
    own = _parameters(command)
    groups = {each.name: each.annotation for each in own if hasattr(each.annotation, "_fields")}
    flags = [
        flag for each in own for flag in (_parameters(each.annotation) if each.name in groups else [each])
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        packed = {name: group(*map(given.pop, group._fields)) for name, group in groups.items()}
        command(**packed, **given)

    run.__signature__ = Signature(flags)  # type: ignore[attr-defined]
    run.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return run
