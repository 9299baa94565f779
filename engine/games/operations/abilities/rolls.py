"""Traits that change a roll or a characteristic."""

from collections.abc import Iterator
from typing import Literal

from engine.core.terms import CHARACTERISTICS
from engine.core.units import Few, Modifier
from engine.games.operations.abilities.ability import InAttacks, Topic, Trait
from engine.rules.now import Now
from engine.rules.values import Number
from engine.rules.word import Count
from engine.text.language import later, tr

BonusRoll = Literal[
    "hit", "wound", "save", "invulnerable", "cover", "to_be_hit", "to_be_wounded",
    "charge", "to_be_charged", "advance", "psychic", "deny", "morale",
]  # fmt: skip
Rerolled = Literal["hit", "wound", "save", "penetration", "charge", "advance", "psychic", "morale"]
Stat = Literal["M", "WS", "BS", "S", "T", "I", "A", "Ld", "Sv", "seats"]

_ROLLS = {
    "hit": later("hit rolls"),
    "wound": later("wound rolls"),
    "save": later("armour saves"),
    "invulnerable": later("invulnerable saves"),
    "cover": later("what cover gives"),
    "to_be_hit": later("hit rolls against it"),
    "to_be_wounded": later("wound rolls against it"),
    "penetration": later("armour penetration rolls"),
    "charge": later("charge rolls"),
    "to_be_charged": later("charge rolls against it"),
    "advance": later("advance and run rolls"),
    "psychic": later("psychic tests"),
    "deny": later("rolls to deny a power"),
    "morale": later("morale tests"),
}
_IN_ATTACKS = ("hit", "wound", "save", "invulnerable", "cover", "to_be_hit", "to_be_wounded", "penetration")
_OF_ITS_BLOWS = ("hit", "wound", "penetration")
_LESS_IS_BETTER = ("to_be_hit", "to_be_wounded", "to_be_charged", "morale")


class Bonus(InAttacks, frozen=True):
    """Adds to a roll, or takes from it. Those of different abilities add up. With `per` it counts once for
    each `every` of something, `most` times at most. One on rolls against a unit holds if all its models
    have it."""

    roll: BonusRoll = "hit"
    by: Modifier = 1
    per: Count | None = None
    every: Number = 1
    most: Few = 0

    NAME = later("Add to a roll")
    SAYS = later("{by:+} to {roll}")
    ALSO = {
        "per": later("for each of the {per:one}"),
        "every": later("counting them in lots of {every}"),
        "most": later("at most {most} times"),
    } | InAttacks.ALSO
    NAMES = {"roll": _ROLLS}

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Bonus, self.roll),)

    @property
    def editions(self) -> tuple[int, ...]:
        return (8,) if self.roll in ("psychic", "deny") else self.EDITIONS

    @property
    def gain(self) -> float:
        return (0.15 if self.roll in _IN_ATTACKS else 0.04) * (
            -self.by if self.roll in _LESS_IS_BETTER else self.by
        )

    def counted(self, now: Now) -> int:
        times = self.per.value(now) // max(self.every, 1) if self.per else 1
        return self.by * min(times, self.most or times)

    def beyond_the_weapon(self) -> Trait | None:
        return None if self.roll in _OF_ITS_BLOWS else self

    def faults(self) -> Iterator[str]:
        yield from self.no_attack() if self.roll not in _IN_ATTACKS else ()


class Reroll(InAttacks, frozen=True):
    """Rolls dice again, before any modifier. `failed` dice are those that fail without modifiers, and `any`
    also those that fail by them. Of a charge, `failed` takes both dice, and `any` whichever are best."""

    roll: Rerolled = "hit"
    which: Literal["ones", "one", "failed", "any"] = "failed"

    NAME = later("Re-roll dice")
    SAYS = later("re-roll {roll}: {which}")
    NAMES = {
        "roll": _ROLLS | {"save": later("saves of any kind")},
        "which": {
            "ones": later("each 1", "re-roll"),
            "one": later("one die", "re-roll"),
            "failed": later("those that fail", "re-roll"),
            "any": later("any dice", "re-roll"),
        },
    }
    RULING = later(
        "Re-rolls are made unasked: of what has failed, and of an advance or run that is under the average."
    )

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Reroll, self.roll),)

    @property
    def editions(self) -> tuple[int, ...]:
        return {"psychic": (8,), "penetration": (7,)}.get(self.roll, self.EDITIONS)

    @property
    def gain(self) -> float:
        return (0.25 if self.which in ("failed", "any") else 0.1) * (1 if self.roll in _IN_ATTACKS else 0.3)

    def beyond_the_weapon(self) -> Trait | None:
        return None if self.roll in _OF_ITS_BLOWS else self

    def faults(self) -> Iterator[str]:
        yield from self.no_attack() if self.roll not in _IN_ATTACKS else ()
        if self.which == "one" and self.roll in ("wound", "save", "penetration"):
            yield tr("one die alone cannot be re-rolled here; choose “ones” or “failed”")


class Change(InAttacks, frozen=True):
    """Adds `by` to a characteristic, or sets it `to` a number. For a skill or save such as 3+, less is
    better. `seats` are those that the model takes in a transport."""

    stat: Stat = "A"
    by: Modifier = 0
    to: Number | None = None

    NAME = later("Change a characteristic")
    EXAMPLE = {"stat": "A", "by": 1}
    SAYS = later("{stat}")
    ALSO = {"by": later("{by:+}"), "to": later("becomes {to}")} | InAttacks.ALSO
    NAMES = {"stat": CHARACTERISTICS | {"Sv": later("Save", "armour"), "seats": later("Seats taken")}}

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Change, self.stat),)

    @property
    def editions(self) -> tuple[int, ...]:
        return (7,) if self.stat == "I" else self.EDITIONS

    @property
    def gain(self) -> float:
        return self.by * {"S": 0.15, "T": 0.2, "A": 0.25, "Sv": -0.15}.get(self.stat, 0.04)

    def spoken(self) -> str:
        first, *more = [*map(self.clause, self.clauses())] or ["…"]
        return f"{self.shown('stat', self.stat)} {first}" + f" ({'; '.join(more)})" * bool(more)

    def beyond_the_weapon(self) -> Trait | None:
        return None if self.stat in ("WS", "BS", "S", "A") else self

    def faults(self) -> Iterator[str]:
        if not self.by and self.to is None:
            yield tr("it changes nothing yet; say what it modifies")
        yield from self.no_attack() if self.stat not in ("WS", "BS", "S", "A", "Sv") else ()
