"""The campaign's tables."""

from __future__ import annotations

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from engine.core.dice import Amount, DiceText, totals
from engine.core.errors import folded
from engine.core.marks import Rule
from engine.core.options import Option
from engine.core.terms import notation
from engine.core.units import Count, Few, Name, Sentence
from engine.games.skirmish.abilities import Keys
from engine.games.skirmish.campaign.effects import Effects
from engine.games.skirmish.forces import ABBREVIATIONS, Core, Profile, Trait
from engine.text.language import tr

MOST_BATTLES = 12
FIELDS = {short: name for name, short in ABBREVIATIONS.items()}

Characteristic = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
_GAINS = {folded(gain): gain for gain in (*get_args(Characteristic), "skill", "hero")}
D66 = Annotated[int, Meta(ge=11, le=66)]
Step = Annotated[int, Meta(ge=1, le=10_000)]
Thresholds = Annotated[tuple[Count, ...], Meta(max_length=100)]


class Episode(Struct, frozen=True):
    scenario: str
    story: Sentence = ""


class Clock(Rule, frozen=True):
    minutes: Step


class Hardiness(Struct, frozen=True):
    """For henchmen with a `rule`, and perhaps `heroes`: the most on which one dies, or misses a battle."""

    rule: Trait
    die_on: Count
    miss_on: Count = 0
    heroes: bool = False


class HenchmanInjury(Rule, frozen=True):
    dice: DiceText
    die_on: Count
    kinds: Annotated[tuple[Hardiness, ...], Meta(max_length=20)] = ()
    regenerators_recover: bool = False
    replaced: Keys = ()
    """The rules of those whose dead are replaced for nothing."""
    leave_kit: bool = False


class Injury(Rule, frozen=True):
    to: D66
    name: Name
    effect: Literal[
        "dead", "again", "lowers", "halves", "misses", "robbed", "recovers", "gains", "experience", "other"
    ]
    characteristic: Characteristic | None = None
    amount: Amount = "1"
    rule: Trait | None = None
    do: Effects = ()

    def __post_init__(self) -> None:
        needs = {"lowers": "characteristic", "halves": "characteristic", "gains": "rule", "other": "do"}
        if (key := needs.get(self.effect)) and not getattr(self, key):
            raise ValueError(tr("an injury that {effect} needs its {key}", effect=self.effect, key=key))

    @property
    def is_left_out_again(self) -> bool:
        return self.effect in ("dead", "again")


class SecondRoll(Struct, frozen=True):
    """Up to `to`, it counts as another roll on the first table."""

    to: D66
    as_: D66 = field(name="as")


class Relapse(Struct, frozen=True):
    """Before each battle, a model with the `rule` misses it on a low roll."""

    rule: Trait
    dice: DiceText
    miss_on: Count


class Injuries(Rule, frozen=True):
    """With no `second` table, further injuries are rolled on the first."""

    again: DiceText
    lines: Annotated[tuple[Injury, ...], Meta(min_length=1, max_length=36)]
    second: Annotated[tuple[SecondRoll, ...], Meta(max_length=36)] = ()
    enemy_takes_kit: bool = False
    relapse: Relapse | None = None

    def __post_init__(self) -> None:
        for ends in filter(None, ([line.to for line in self.lines], [line.to for line in self.second])):
            if ends != sorted(set(ends)) or ends[-1] != 66:
                raise ValueError(tr("the lines must rise, and the last must be to = 66"))
        if all(self.further(10 * a + b).is_left_out_again for a in range(1, 7) for b in range(1, 7)):
            raise ValueError(tr("some roll must be neither death nor a roll again"))

    def line(self, roll: int) -> Injury:
        return next(line for line in self.lines if roll <= line.to)

    def further(self, roll: int) -> Injury:
        return self.line(next((line.as_ for line in self.second if roll <= line.to), roll))


class Experience(Rule, frozen=True):
    heroes: Thresholds
    henchmen: Thresholds
    halved: Keys = ()
    none: Keys = ()
    recovered: bool = False

    def advances(self, before: int, after: int, *, hero: bool) -> int:
        return sum(before < mark <= after for mark in (self.heroes if hero else self.henchmen))


class Handicap(Struct, frozen=True):
    gap: Step
    experience: Few
    crowns: Amount


class Underdog(Rule, frozen=True):
    rows: Annotated[tuple[Handicap, ...], Meta(max_length=20)] = ()

    def row(self, gap: int) -> Handicap | None:
        return max((row for row in self.rows if row.gap <= gap), key=lambda row: row.gap, default=None)


def gains_in(result: str) -> list[str]:
    """A result such as “S or T” offers each of its parts."""
    parts = folded(result).split("_or_")
    if not _GAINS.keys() >= set(parts):
        raise ValueError(
            tr("“{result}” is no advance; write it like WS, S or T, skill or hero", result=result[:40])
        )
    return [_GAINS[part] for part in parts]


class Advances(Rule, frozen=True):
    """A hero learns the `skills`, those of the charts that are on the `skill_lists`, and perhaps `spells`."""

    dice: DiceText
    heroes: tuple[str, ...]
    henchmen: tuple[str, ...]
    maximum: Profile
    skills: tuple[Trait, ...] = ()
    skill_lists: Keys = ()
    spells: bool = False
    hero_rolls: Annotated[int, Meta(ge=1, le=5)] = 1
    groups_gain_once: bool = False
    most_heroes: Count = 6
    never_heroes: Keys = ()

    def __post_init__(self) -> None:
        for result in (*self.heroes, *self.henchmen):
            gains_in(result)
        count = len(totals(self.dice))
        if not len(self.heroes) == len(self.henchmen) == count <= 20:
            raise ValueError(
                tr(
                    "heroes and henchmen each need {count} results for {dice}, and 20 at most",
                    count=count,
                    dice=notation(self.dice),
                )
            )

    def result(self, total: int, *, hero: bool) -> str:
        return (self.heroes if hero else self.henchmen)[total - totals(self.dice)[0][0]]


class Exploration(Rule, frozen=True):
    """Each total in `loot_from` that is reached finds a piece. With none, it goes by `loot_every`."""

    dice: DiceText
    winner: Few
    kept: Few
    loot_every: Step = 6
    most_loot: Count = 7
    loot_from: Thresholds = ()
    most_dice: Count = 10_000
    unhurt_explore: bool = False

    def loot(self, total: int) -> int:
        if self.loot_from:
            return sum(total >= least for least in self.loot_from)
        return min(1 + total // self.loot_every, self.most_loot)


class Finds(Rule, frozen=True):
    """By the exploration dice that are alike, such as 444."""

    rolls: dict[str, Effects] = {}

    def __post_init__(self) -> None:
        for roll in self.rolls:
            if not roll.isdecimal() or len(roll) < 2 or len(set(roll)) > 1:
                raise ValueError(tr("“{roll}” is not two or more dice alike, such as 444", roll=roll[:40]))


class SaleRow(Struct, frozen=True):
    models: Count
    crowns: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=30)]


class Levy(Struct, frozen=True):
    to: Count
    dice: Amount


class Trade(Rule, frozen=True):
    """With `rows`, both sides of a table sell at once, and the row moves by what they sell short of or
    beyond the `demand`. Without, loot has fixed prices."""

    first_loot: Count = 0
    further_loot: Count = 0
    rows: Annotated[tuple[SaleRow, ...], Meta(max_length=30)] = ()
    demand: Count = 10
    colours_count: Few = 1
    levies: Annotated[tuple[Levy, ...], Meta(max_length=20)] = ()

    def price(self, pieces: int) -> int:
        return pieces and self.first_loot + (pieces - 1) * self.further_loot

    def sale(self, pieces: int, others: int, models: int, better: int) -> int:
        """For `pieces`, while the other side sells `others`, on a row that is so many `better`."""
        last = len(self.rows) - 1
        row = next((n for n, row in enumerate(self.rows) if models <= row.models), last)
        row += pieces + others - self.demand - better
        return pieces and self.rows[max(0, min(row, last))].crowns[:pieces][-1]

    def levy(self, cost: int) -> str:
        return next((levy for levy in self.levies if cost <= levy.to), self.levies[-1]).dice


class Standings(Rule, frozen=True):
    even: Count
    first_step: Count
    step: Step
    bye_dp: Count
    bye_mp: Count

    def big_points(self, own: int, other: int) -> int:
        """A side's DP, from both sides' MP."""
        steps = min(max(0, (abs(own - other) - self.first_step) // self.step + 1), self.even)
        return self.even + steps * ((own > other) - (own < other))


class CampaignRules(Struct, frozen=True):
    """What has a default was added after release 1.0, and the default plays as that did."""

    name: Name
    battles: Annotated[tuple[Episode, ...], Meta(min_length=1, max_length=MOST_BATTLES)]
    clock: Clock
    henchmen: HenchmanInjury
    injuries: Injuries
    experience: Experience
    advances: Advances
    exploration: Exploration
    trade: Trade
    standings: Standings
    core: Core = "classic"
    underdog: Underdog = Underdog()
    finds: Finds = field(default_factory=Finds)
    options: tuple[Option, ...] = ()

    def __post_init__(self) -> None:
        for option in self.options:
            option.value_in(self)
