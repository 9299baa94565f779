"""The bookkeeping that all the steps after a battle share: dice, the story, the chores and the list."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.core.dice import DiceSource, parse_dice
from engine.games.skirmish.campaign.chores import Aftermath, Chore, Happening, Stage
from engine.games.skirmish.campaign.results import Share
from engine.games.skirmish.campaign.rules import CampaignRules
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Fighter, Profile, Trait
from engine.games.skirmish.recruiting import (
    MOST_STASHED,
    Band,
    Entry,
    Recruit,
    Warband,
    fighters_of,
    recruit_for,
)

MOST = 10_000
"""Of crowns, loot or experience."""


@dataclass
class Books:
    """`now` is where the warband has got to. `gap` is by how much its foe's Prestige was the higher."""

    now: Aftermath
    share: Share
    won: bool
    rules: CampaignRules
    band: Band
    charts: Charts
    dice: DiceSource
    gap: int = 0

    def note(self, **changes: object) -> None:
        self.now = replace(self.now, **changes)

    def roll(self, text: str) -> tuple[tuple[int, ...], int]:
        if text.isdecimal():
            return (), int(text)
        number, faces, bonus = parse_dice(text)
        dice = tuple(self.dice.die(self.now.dice_used + index, faces) for index in range(number))
        self.note(dice_used=self.now.dice_used + number)
        return dice, max(0, sum(dice) + bonus)

    def tell(self, stage: Stage, kind: str, *fields: Any, **named: Any) -> None:
        self.note(story=(*self.now.story, Happening(stage, kind, *fields, **named)))

    def take_chore(self) -> Chore:
        chore = self.now.chores[0]
        self.note(chores=self.now.chores[1:])
        return chore

    def next(self, *chores: Chore) -> None:
        self.note(chores=(*chores, *self.now.chores))

    # The warband

    @property
    def warband(self) -> Warband:
        return self.now.warband

    def change(self, **changes: object) -> None:
        self.note(warband=replace(self.warband, **changes))

    def earn(self, crowns: int = 0, loot: int = 0) -> None:
        self.change(
            crowns=min((self.warband.crowns or 0) + crowns, MOST), loot=min(self.warband.loot + loot, MOST)
        )

    def stash(self, items: Iterable[str]) -> None:
        self.change(stash=(*self.warband.stash, *items)[:MOST_STASHED])

    def bargain(self, **changes: object) -> None:
        self.note(market=replace(self.now.market, **changes))

    @property
    def fighters(self) -> list[Fighter]:
        """The living."""
        return [f for f in fighters_of(self.warband, self.band, self.charts) if f.group not in self.now.dead]

    @property
    def heroes(self) -> list[int]:
        return [fighter.group for fighter in self.fighters if fighter.is_hero]

    # Its entries

    def entry(self, index: int) -> Entry:
        return self.warband.models[index]

    def recruit(self, index: int) -> Recruit:
        return recruit_for(self.entry(index), self.band)

    def fighter(self, index: int) -> Fighter:
        return fighters_of(replace(self.warband, models=(self.entry(index),)), self.band, self.charts)[0]

    def profile(self, index: int) -> Profile:
        return self.recruit(index).profile

    def is_hero(self, index: int) -> bool:
        return self.recruit(index).rank != "henchman"

    def traits(self, index: int) -> frozenset[str]:
        """Its rules, with all that they include."""
        return self.charts.nature((*self.recruit(index).rules, *self.band.rules)).keys

    def kit(self, index: int) -> tuple[str, ...]:
        """What one of its models carries, besides what everyone has."""
        return self.fighter(index).equipment[: -len(self.charts.warband.everyone_has) or None]

    def edit(self, index: int, **changes: object) -> None:
        models = self.warband.models
        self.change(models=(*models[:index], replace(models[index], **changes), *models[index + 1 :]))

    def give_rule(self, index: int, rule: Trait) -> None:
        self.edit(index, rules=tuple(dict.fromkeys((*self.entry(index).rules, rule))))

    def add(self, entry: Entry) -> int:
        self.change(models=(*self.warband.models, entry))
        return len(self.warband.models) - 1

    def remove_one(self, index: int, role: str | None) -> None:
        if (count := self.entry(index).count) == 1:
            self.note(dead=(*self.now.dead, index))
        else:
            self.edit(index, count=count - 1, **({role: False} if role else {}))

    def part(self, index: int, who: str, role: str | None) -> int:
        """Give one model of a group an entry of its own, and return that."""
        if (entry := self.entry(index)).count == 1:
            return index
        self.remove_one(index, role)
        own = self.add(
            replace(entry, count=1, standard=role == "standard", musician=role == "musician", apart=True)
        )
        chores = (
            replace(c, entry=own) if who and (c.entry, c.who) == (index, who) else c for c in self.now.chores
        )
        self.note(chores=tuple(chores), origins=self.now.origins | {own: index})
        return own
