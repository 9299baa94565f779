"""Standing orders: how a player wants one kind of decision answered, so as not to be asked each time."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.decisions import Action


class Order(NamedTuple):
    """With no `answer`, the bot decides."""

    label: str
    answer: Action | None = None


class Matter(NamedTuple):
    """A kind of decision, and the orders that can be given for it."""

    kind: str
    name: str
    orders: tuple[Order, ...]
