"""What every game's scenario and set-up have."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from engine.core.options import Option


class WithOptions(Protocol):
    @property
    def options(self) -> tuple[Option, ...]: ...


class Plan(WithOptions, Protocol):
    """A scenario."""

    @property
    def name(self) -> str: ...


class Setup(Protocol):
    @property
    def seats(self) -> Mapping[Any, str]: ...

    @property
    def seed(self) -> int: ...

    def check(self) -> None: ...
