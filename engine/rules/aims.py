"""What the words tell the bots, the table and the result form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.rules.now import Blows
from engine.rules.spots import Ground
from engine.rules.who import OWN, Who

WIN = 4.0
"""What winning is worth. The unit is one ordinary model put out of action."""

SPOTS = "spots"
"""As a `subject`: those that a place has left."""
MANY = 200
"""As a `number`: the more models, the better."""
Purpose = Literal[
    "go",  # `number` of `who` should be at the place; 0 is all of them
    "hold",  # have more of `who` than the enemy at each spot of the place
    "visit",  # one of `who` should step into each spot of the place
    "avoid",
    "kill",
    "guard",
    "wear_down",  # put a `share` of `who` out of action
    "outlast",  # have the most wounds left
    "leave",
    "errand",  # do the errand `subject`
    "fetch",  # `who` should go to the models `other`
    "accompany",  # one of `who` should keep `within` so far of each of the models `other`
    "gather",  # `subject` is `carried` or `deposited`
    "raise",  # the counter `subject`
    "lower",  # the count `subject`
    "tag",
    "score",
    "abstain",  # from the deed `subject`
    "hurry",  # win by round `number`
    "duel",
    "strike_first",
]


class Aim(NamedTuple):
    """Something that a side should do. `when` is when it counts: `now` if it does the moment it is done."""

    purpose: Purpose
    who: Who = OWN
    place: str = ""
    within: float = 0.0
    wholly: bool = False
    number: int = 1
    subject: str = ""
    worth: float = 1.0
    when: Literal["now", "end", "rout"] = "now"
    other: Who | None = None
    blows: Blows | None = None
    rule: str = ""
    share: float = 1.0
    passing: bool = False
    """Whether a place to avoid does harm even on the way through."""


def at_the_place_of(purpose: Purpose, who: Who, count: int = 1) -> Aim:
    return Aim(purpose, who.anywhere, who.in_, who.within, who.wholly, count)


def wish(aims: Sequence[Aim], purpose: Purpose, subject: str = "") -> float:
    """The most that any of these aims would give for something."""
    return max([aim.worth for aim in aims if (aim.purpose, aim.subject) == (purpose, subject)], default=0.0)


class Marking(NamedTuple):
    """Something to draw on the table. `die` is the face of a die that lies beside it."""

    grounds: Sequence[Ground]
    name: str
    about: str = ""
    tone: Literal["plain", "goal", "hazard"] = "plain"
    reach: float = 0.0
    die: int | None = None


Standing = Literal["impossible", "failed", "open", "holds", "done"]
"""From worst to best. `holds`: it is so now, and may yet be lost."""
