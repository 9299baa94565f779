"""An order as data: which of its two cards does which steps with which teams."""

from __future__ import annotations

import re
from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from engine.core.decisions import SECRET
from engine.core.errors import folded
from engine.core.marks import Rule
from engine.core.units import Few, Name
from engine.text.language import later, named, tr

Stage = Literal["move", "psychic", "shoot", "charge"]
"""A step of an activation. Reserves arrive in `move`, and psychic shooting is part of `shoot`."""
STAGES: tuple[Stage, ...] = get_args(Stage)
STAGE_NAMES: dict[Stage, str] = {
    "move": later("moving", "order step"),
    "psychic": later("psychic powers", "order step"),
    "shoot": later("shooting", "order step"),
    "charge": later("charging", "order step"),
}
Stages = Annotated[tuple[Stage, ...], Meta(max_length=2 * len(STAGES))]
NO_ORDER = "blank"


class Share(Struct, frozen=True):
    """What one of an order's cards brings: steps for its `own` team, for the `other`, and for `both`."""

    own: Stages = ()
    both: Stages = ()
    other: Stages = ()

    @property
    def for_own(self) -> tuple[Stage, ...]:
        return (*self.own, *self.both)

    @property
    def for_other(self) -> tuple[Stage, ...]:
        return (*self.other, *self.both)


class OrderCard(Rule, frozen=True):
    """`first` is for whichever bound card is played first. With `at_once` the second comes with it."""

    name: Name
    on: bool = True
    from_turn: Few = 1
    at_once: bool = False
    first: Share = Share()
    second: Share = Share()

    def __post_init__(self) -> None:
        if self.key in (NO_ORDER, SECRET):
            raise ValueError(tr("an order cannot be called “{name}”", name=self.name))
        leading = (*self.first.for_own, *self.second.for_other)
        following = (*self.first.for_other, *self.second.for_own)
        if not (leading or following):
            raise ValueError(tr("the order names no step; give one of its cards something to do"))
        for stage, times in (*Counter(leading).items(), *Counter(following).items()):
            if times > 1:
                cause = tr(
                    "the order names the step “{step}” twice for one team; a team takes a step once a turn",
                    step=stage,
                )
                raise ValueError(cause)

    @property
    def key(self) -> str:
        """What actions and events call it: `gung_ho` for Gung-Ho!"""
        return re.sub(r"\W", "", folded(self.name)) or self.name

    def spoken(self) -> str:
        return named("rule", self.name)

    def card_for(self, stage: Stage, *, leading: bool) -> int:
        """1 or 2, or 0 if the team goes without. The `leading` team is that of the first card."""
        if stage in (self.first.for_own if leading else self.first.for_other):
            return 1
        is_late = stage in (self.second.for_other if leading else self.second.for_own)
        return is_late * (1 if self.at_once else 2)


OrderCards = Annotated[tuple[OrderCard, ...], Meta(max_length=6)]
