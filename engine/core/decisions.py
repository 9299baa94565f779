"""What a seat is asked, what it may answer, and why an answer is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Self

from msgspec import Struct

from engine.core.lazy_choices import LazyChoices
from engine.core.state import Side
from engine.geometry.shapes import EPS
from engine.text.language import figure, tr


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def inches(value: float, places: int = 1) -> str:
    text = figure(value, f".{places}f")
    return (text.rstrip("0").rstrip(".,") if places else text) + "″"


SECRET = "?"
"""Stands in a view or an event for what its reader may not know."""


class Action(Struct, frozen=True, tag_field="type", tag=snake_case):
    """A seat's answer to a decision."""


class Done(Action, frozen=True):
    """End this step."""


class Choose(Action, frozen=True):
    """Pick one of a decision's listed options."""

    option: str


class Refusal(Struct, frozen=True):
    """The rule that forbids an action and, where it is about a distance, by how much.

    `template` may name `{measured}`, `{limit}`, their difference `{excess}`, and any of `names`.
    """

    rule: str
    template: str
    measured: float = 0.0
    limit: float = 0.0
    names: dict[str, object] = {}

    def __str__(self) -> str:
        excess = abs(self.measured - self.limit)
        # Enough decimals that a near miss does not read "8″; the limit is 8″".
        places = 1 if excess < EPS else next((n for n in range(1, 6) if excess >= 10**-n), 6)
        return tr(
            self.template,
            measured=inches(self.measured, places),
            limit=inches(self.limit, max(places, 2)),
            excess=inches(excess, places),
            **self.names,
        )


def refuse(rule: str, template: str, measured: float = 0.0, limit: float = 0.0, **names: object) -> Refusal:
    return Refusal(rule, template, measured, limit, names)


class IllegalAction(ValueError):
    """Raised by `Game.apply` for a refused action. The game is untouched."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal


class DecisionKind(StrEnum):
    """Each game lists its own: a key, and what a player calls it."""

    label: str
    __repr__ = str.__repr__  # scripts print decisions

    def __new__(cls, key: str, label: str) -> Self:
        kind = str.__new__(cls, key)
        kind._value_, kind.label = key, label
        return kind


class Decision(Struct, frozen=True, kw_only=True):
    """A question for one side.

    `choices` are legal answers, and there is always one. Where the answer is a place on the table
    they cannot all be listed: `check` decides. `models` are those that can still act, or that the
    question is about. The answer to a `secret` one is kept from the other side.
    """

    side: Side
    kind: DecisionKind
    choices: Sequence[Action]
    models: Sequence[str] = ()
    secret: bool = False
    player: str = ""

    @property
    def seat(self) -> str:
        """The player who answers: the side itself, unless several share it."""
        return self.player or self.side

    @property
    def candidates(self) -> Sequence[Action]:
        """The `choices` and perhaps some illegal answers: at hand, where the choices are slow to list."""
        return self.choices.candidates if isinstance(self.choices, LazyChoices) else self.choices

    def allows(self, candidate: Action) -> bool:
        """Whether one of the `candidates` is legal. It is not looked for among them again."""
        return not isinstance(self.choices, LazyChoices) or self.choices.allows(candidate)

    def check(self, state: Any, action: Action) -> Refusal | None:
        """Why the action is illegal, or None. Works on a player's view as on the state."""
        return None if action in self.choices else self.out_of_turn()

    def out_of_turn(self) -> Refusal:
        return refuse(
            "turn",
            "That is not one of the choices in this step ({kind}).",
            kind=self.kind.label,
        )
