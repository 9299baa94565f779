"""One description of an attack, which serves the roll, the odds and the bots."""

from __future__ import annotations

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.games.skirmish.charts import Charts
from engine.games.skirmish.conditions import Status
from engine.games.skirmish.throws import Dice, Throw

Modifiers = tuple[tuple[str, int], ...]
Wounding = Literal["no", "plain", "critical", "killing"]


class Blow(Struct, frozen=True, cache_hash=True):
    """The rolls that one blow or shot needs. `hit` is None if it is automatic; `wound` and `save`
    are None if there is no such roll to be made. A `wound` of 0 is automatic.

    `parry` is what a parry must add to the roll to hit, or None if there can be none. `critical_save` is the
    save against a critical, and `keeps` is as in `Dice`, for the roll to wound.
    """

    weapon: str
    hit: int | None
    wound: int | None
    save: int | None
    critical: bool = False
    stunning: bool = False
    reroll_hit: bool = False
    reroll_wound: bool = False
    critical_save: int | None = None
    parry: int | None = None
    dodge: int | None = None
    injury: int = 0
    keeps: int = 0
    needs_double: bool = False
    critical_on_doubles: bool = False
    poison: bool = False
    killing: bool = False
    fire: bool = False
    jinxed: bool = False

    def hits_with(self, throw: Throw) -> bool:
        return self.hit is None or (throw.total >= self.hit and (throw.double or not self.needs_double))

    def landed_with(self, throw: Throw) -> Blow:
        return replace(self, wound=0) if self.poison and throw.double else self

    def wound_dice(self, charts: Charts) -> Dice:
        return Dice(charts.wound.dice, self.keeps, self.jinxed)

    def wounding(self, charts: Charts, throw: Throw, may_be_critical: bool) -> Wounding:
        if self.wound is None or throw.total < self.wound:
            return "no"
        if self.killing and throw.double:
            return "killing"
        is_best = throw.total >= charts.critical.on or (self.critical_on_doubles and throw.double)
        return "critical" if self.critical and may_be_critical and is_best else "plain"


class Defence(Struct, frozen=True):
    """`helpless` is set when a close-combat attack can finish the model off. With `saves_again` of 1 it
    rolls failed saves again, and with −1 passed ones."""

    wounds: int
    status: Status
    helpless: bool = False
    parry: bool = False
    helmet: bool = False
    regenerates: bool = False
    hard_to_kill: bool = False
    ward: int | None = None
    injury: int = 0
    parries_again: bool = False
    saves_again: int = 0
    stays_up: bool = False
    flammable: bool = False
    jinxed: bool = False


class Misfiring(NamedTuple):
    """A double `below` this misfires. `weak` is the shot that may still follow, if it reaches."""

    below: int
    weak: Blow | None


class Attack(Struct, frozen=True):
    """Everything that one model throws at another at once. `modifiers` explain the need to hit.

    `fires_on` is the roll that wet powder needs before anything else. Each wound dealt earns a `follow_up`.
    """

    model: str | None
    target: str
    cause: str
    hit_dice: str
    blows: tuple[Blow, ...]
    defence: Defence
    modifiers: Modifiers = ()
    fires_on: int | None = None
    misfire: Misfiring | None = None
    follow_up: Blow | None = None

    def misfires_with(self, throw: Throw) -> bool:
        return self.misfire is not None and throw.double and throw.total < self.misfire.below


def parry_need(charts: Charts, blow: Blow, total: int) -> int:
    return max(total + (blow.parry or 0), charts.parry.always_fails + 1)


def last_saves(charts: Charts, blow: Blow, defence: Defence, heals: bool) -> list[tuple[str, str, int]]:
    """The purpose, dice and need of each save that is rolled for every wound, after the armour."""
    regeneration = charts.regeneration.need if heals and defence.regenerates and not blow.fire else None
    saves = (
        ("ward", charts.magic.ward_dice, defence.ward),
        ("regeneration", charts.regeneration.dice, regeneration),
        ("dodge", charts.magic.ward_dice, blow.dodge),
    )
    return [(purpose, dice, need) for purpose, dice, need in saves if need]


def wounds_each(charts: Charts, blow: Blow, defence: Defence) -> int:
    return charts.fire.flammable_wounds if blow.fire and defence.flammable else 1


def injury_result(charts: Charts, total: int, blow: Blow, defence: Defence) -> Status:
    chart = charts.injury
    if total >= (chart.hard_to_kill_out_on if defence.hard_to_kill else chart.out_on):
        return "out"
    knocks_down = chart.stunning_knocks_down_on if blow.stunning else chart.knocked_down_on
    return "knocked_down" if total >= knocks_down and not defence.stays_up else "stunned"
