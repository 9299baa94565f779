"""A family of tagged structs that anybody may add to. A field of its type takes any of them."""

from __future__ import annotations

from typing import Any, ClassVar

import msgspec

from engine.core.decisions import snake_case


class Family:
    """The class that sets `FAMILY`, its name in a fault, begins one. Each below it with a `NAME` is a member.
    `PLAIN` is the member that a bare number stands for."""

    __slots__ = ()
    FAMILY: ClassVar[str]
    PLAIN: ClassVar[str] = ""
    members: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        if "FAMILY" in vars(cls):
            cls.members = {}
        elif "NAME" in vars(cls):
            cls.members[snake_case(cls.__name__)] = cls


def member_from(family: Any, stored: Any) -> Any:
    """The `dec_hook` for whatever holds a scenario or charts."""
    if isinstance(stored, family):
        return stored
    kind = stored.get("kind") if isinstance(stored, dict) else None
    if not (isinstance(kind, str) and kind in family.members):
        raise ValueError(f"unknown {family.FAMILY} {str(kind)[:40]!r}")
    return msgspec.convert(stored, family.members[kind], dec_hook=member_from)
