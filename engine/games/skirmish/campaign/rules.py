"""The campaign's tables."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.dice import Amount, DiceText, totals
from engine.core.marks import Rule
from engine.core.terms import notation
from engine.core.units import Count, Few, Name, Sentence
from engine.games.skirmish.forces import ABBREVIATIONS, Profile, Trait
from engine.text.language import tr

MOST_BATTLES = 12
FIELDS = {short: field for field, short in ABBREVIATIONS.items()}

Characteristic = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
Advance = Literal[Characteristic, "skill"]
Step = Annotated[int, Meta(ge=1, le=10_000)]
Thresholds = Annotated[tuple[Count, ...], Meta(max_length=100)]


class Episode(Struct, frozen=True):
    scenario: str
    story: Sentence = ""


class Clock(Rule, frozen=True):
    minutes: Step


class HenchmanInjury(Rule, frozen=True):
    dice: DiceText
    die_on: Count


class Injury(Rule, frozen=True):
    to: Annotated[int, Meta(ge=11, le=66)]
    name: Name
    effect: Literal["dead", "again", "lowers", "misses", "robbed", "recovers", "gains", "experience"]
    characteristic: Characteristic | None = None
    amount: Amount = "1"
    rule: Trait | None = None

    def __post_init__(self) -> None:
        if (key := {"lowers": "characteristic", "gains": "rule"}.get(self.effect)) and not getattr(self, key):
            raise ValueError(tr("an injury that {effect} needs its {key}", effect=self.effect, key=key))

    @property
    def is_left_out_again(self) -> bool:
        return self.effect in ("dead", "again")


class Injuries(Rule, frozen=True):
    again: DiceText
    lines: Annotated[tuple[Injury, ...], Meta(min_length=1, max_length=36)]

    def __post_init__(self) -> None:
        ends = [line.to for line in self.lines]
        if ends != sorted(set(ends)) or ends[-1] != 66:
            raise ValueError(tr("the lines must rise, and the last must be to = 66"))
        if all(self.line(10 * a + b).is_left_out_again for a in range(1, 7) for b in range(1, 7)):
            raise ValueError(tr("some roll must be neither death nor a roll again"))

    def line(self, roll: int) -> Injury:
        return next(line for line in self.lines if roll <= line.to)


class Experience(Rule, frozen=True):
    heroes: Thresholds
    henchmen: Thresholds

    def advances(self, before: int, after: int, *, hero: bool) -> int:
        return sum(before < mark <= after for mark in (self.heroes if hero else self.henchmen))


class Advances(Rule, frozen=True):
    dice: DiceText
    heroes: tuple[Advance, ...]
    henchmen: tuple[Advance, ...]
    skills: tuple[Trait, ...]
    maximum: Profile

    def __post_init__(self) -> None:
        count = len(totals(self.dice))
        if not len(self.heroes) == len(self.henchmen) == count <= 20:
            raise ValueError(
                tr(
                    "heroes and henchmen each need {count} results for {dice}, and 20 at most",
                    count=count,
                    dice=notation(self.dice),
                )
            )

    def result(self, total: int, *, hero: bool) -> Advance:
        return (self.heroes if hero else self.henchmen)[total - totals(self.dice)[0][0]]


class Exploration(Rule, frozen=True):
    dice: DiceText
    winner: Few
    kept: Few
    loot_every: Step
    most_loot: Count

    def loot(self, total: int) -> int:
        return min(1 + total // self.loot_every, self.most_loot)


class Trade(Rule, frozen=True):
    first_loot: Count
    further_loot: Count

    def price(self, pieces: int) -> int:
        return pieces and self.first_loot + (pieces - 1) * self.further_loot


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
