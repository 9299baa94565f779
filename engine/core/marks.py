"""Where each rule comes from."""

from typing import Literal

from msgspec import Struct

Mark = Literal["S", "C", "B", "R"]

MARK_NAMES: dict[Mark, str] = {"S": "source", "C": "confirmed", "B": "baseline", "R": "ruling"}


class Rule(Struct, frozen=True, kw_only=True):
    """A rule's numbers, with its mark."""

    mark: Mark = "R"
