"""What an event means to somebody who watches: each game says it in these terms, for the camera, the marks on
the table and the log."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.core.state import Side
from engine.geometry.shapes import Point

ATTACKS = ("shoot", "strike", "hit")
HARMS = ("wound", "stun", "knock_down", "fall", "flee", "wipe_out")


class Deed(NamedTuple):
    """A `turn` begins a side's turn or card, or with no side a round. A `hit` is a spell's or nobody's
    attack, a `fizzle` a spell that fails, and a `spark` a roll that makes one work.
    A `sight` is worth a look and no more, and a `lead_up` is a roll that belongs to the next attack.
    An `aside` breaks into an attack without ending it, and an `order` opens the card that follows it.
    A `landing` is a template's hits on a unit, which may not be the one that was aimed at.
    One who `flees` is gone but leaves no body, and a `wipe_out` is the
    end of a whole unit.

    `who` and `whom` are the names of the `actors` and the `targets`, which are models' ids. Harm has only a
    target, and is of that one's `side`. The camera shows the `points`; a move's are its path. An
    attack may be an `answer` to a charge or `on_a_friend`, and one `wound` may be several `wounds`. A charge
    that fails `falls_short`.
    """

    kind: Literal[
        "turn",
        "move",
        "charge",
        "cast",
        "fizzle",
        "spark",
        "sight",
        "lead_up",
        "aside",
        "order",
        "shoot",
        "strike",
        "hit",
        "landing",
        "wound",
        "stun",
        "knock_down",
        "fall",
        "flee",
        "wipe_out",
    ]
    side: Side | None
    points: tuple[Point, ...] = ()
    actors: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    who: str = ""
    whom: str = ""
    answer: bool = False
    wounds: int = 0
    on_a_friend: bool = False
    falls_short: bool = False


class Past(NamedTuple):
    """What the table shows of what has happened. A trail is `fresh` in the turn that it was made in."""

    trails: tuple[tuple[Deed, bool], ...] = ()
    fallen: tuple[Deed, ...] = ()
    just_fallen: tuple[tuple[Deed, Deed | None], ...] = ()
    """Those of this turn and the one before, each with the attack that did it."""
