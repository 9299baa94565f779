"""After a battle: injuries, experience and advances, exploration and trade, one roll at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.dice import DiceSource, parse_dice
from engine.core.errors import BadInput
from engine.core.units import Count
from engine.games.skirmish.campaign.results import Share
from engine.games.skirmish.campaign.rules import FIELDS, Advance, CampaignRules, Injury
from engine.games.skirmish.campaign.warband_draft import Draft, with_entry
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Trait
from engine.games.skirmish.old_names import SPARED
from engine.games.skirmish.recruiting import (
    Band,
    Entry,
    Recruit,
    Warband,
    fighters_of,
    recruit_for,
    successor,
)
from engine.text.language import tr

Stage = Literal["injuries", "experience", "exploration", "trade"]
ChoreKind = Literal[
    "henchman", "hero", "again", "experience", "advance", "skill", "muster", "explore", "trade"
]
STAGE_OF: dict[ChoreKind, Stage] = {
    **dict.fromkeys(("henchman", "hero", "again"), "injuries"),
    **dict.fromkeys(("experience", "advance", "skill", "muster"), "experience"),
    "explore": "exploration",
    "trade": "trade",
}
_MOST_MISSED = 10


class Chore(Struct, frozen=True, omit_defaults=True):
    """Something left to do. `entry` is a place on the list."""

    kind: ChoreKind
    entry: Count = 0
    who: str = ""
    role: str | None = None


class Happening(Struct, frozen=True, omit_defaults=True):
    """A line of the warband's story. `subject` is an injury's name, a characteristic or a skill."""

    stage: Stage
    kind: str
    who: str = ""
    dice: tuple[int, ...] = ()
    amount: int = 0
    subject: str = ""
    detail: str = ""


class Aftermath(Struct, frozen=True):
    """How far a warband has got, storable between any two steps. The `dead` stay listed until the muster.

    `purse` is the crowns and loot with which the trade began.
    """

    warband: Warband
    chores: tuple[Chore, ...]
    story: tuple[Happening, ...] = ()
    dead: tuple[Count, ...] = ()
    dice_used: Count = 0
    purse: tuple[Count, Count] = (0, 0)

    @property
    def chore(self) -> Chore | None:
        return self.chores[0] if self.chores else None


def rested(warband: Warband) -> Warband:
    """The warband after one more battle has passed for those who are missing some."""
    return replace(warband, models=tuple(replace(e, misses=max(0, e.misses - 1)) for e in warband.models))


def begin(warband: Warband, band: Band, share: Share) -> Aftermath:
    def is_hero(entry: int) -> bool:
        return recruit_for(warband.models[entry], band).rank != "henchman"

    hurt = [
        Chore("hero" if is_hero(fallen.entry) else "henchman", fallen.entry, fallen.name, fallen.role)
        for fallen in share.fallen
        if not fallen.spared
    ]
    spared = tuple(Happening("injuries", SPARED, fallen.name) for fallen in share.fallen if fallen.spared)
    rest = Chore("experience"), Chore("muster"), Chore("explore"), Chore("trade")
    return Aftermath(rested(warband), (*hurt, *rest), spared)


class Sequence:
    """Plays the steps of one warband's aftermath. `now` is where it has got to."""

    def __init__(
        self,
        now: Aftermath,
        share: Share,
        won: bool,
        rules: CampaignRules,
        band: Band,
        charts: Charts,
        dice: DiceSource,
    ) -> None:
        self.now, self.rules, self.band, self.charts, self.dice = now, rules, band, charts, dice
        self._share, self._won = share, won

    @property
    def needs_a_choice(self) -> bool:
        return self.now.chore is not None and self.now.chore.kind in ("skill", "trade")

    def step(self) -> None:
        """Do the next chore that takes no choice."""
        assert not self.needs_a_choice
        before = self.now
        steps: dict[ChoreKind, Callable[[Chore], None]] = {
            "henchman": self._henchman,
            "hero": self._hero,
            "again": self._hero,
            "experience": self._experience,
            "advance": self._advance,
            "muster": self._muster,
            "explore": self._explore,
        }
        try:
            chore = self._take_chore()
            steps[chore.kind](chore)
            while self.now.chore == Chore("muster"):
                self._muster(self._take_chore())
        except BaseException:
            self.now = before
            raise

    def skills_for(self, entry: int) -> list[Trait]:
        """The skills that would change something for this entry."""
        has = {*self._recruit(entry).rules, *self.band.rules}
        has |= {"fear", "immune_to_psychology"} if "undead" in has else set()
        return [skill for skill in self.rules.advances.skills if skill not in has]

    def learn(self, skill: Trait) -> None:
        chore = self.now.chore
        if not chore or chore.kind != "skill" or skill not in self.skills_for(chore.entry):
            raise BadInput(tr("That skill cannot be taken now."))
        self._take_chore()
        self._edit(chore.entry, rules=(*self._entry(chore.entry).rules, skill))
        self._tell("experience", "skill", chore.who, subject=skill)
        if self.now.chore == Chore("muster"):
            self.step()

    def draft(self) -> Draft:
        return Draft(self.now.warband, self.band, self.charts, self.rules.trade, self.now.purse[1])

    def trade(self, warband: Warband) -> None:
        """End the trade with the list as a `Draft` left it."""
        assert self.now.chore == Chore("trade")
        crowns, loot = self.now.purse
        self._take_chore()
        self.now = replace(self.now, warband=warband)
        sold = loot - warband.loot
        if sold:
            self._tell("trade", "sold", amount=sold, subject=str(self.rules.trade.price(sold)))
        spent = crowns + self.rules.trade.price(sold) - (warband.crowns or 0)
        if spent:
            self._tell("trade", "spent", amount=spent, subject=str(sum(e.count for e in warband.models)))

    # Injuries

    def _henchman(self, chore: Chore) -> None:
        dice, total = self._roll(self.rules.henchmen.dice)
        dies = total <= self.rules.henchmen.die_on
        self._tell("injuries", "died" if dies else "recovered", chore.who, dice)
        entry = self._entry(chore.entry)
        if dies and entry.count == 1:
            self._bury(chore.entry)
        elif dies:
            self._edit(chore.entry, count=entry.count - 1, **({chore.role: False} if chore.role else {}))

    def _hero(self, chore: Chore) -> None:
        dice, _ = self._roll("2D6")
        line = self.rules.injuries.line(10 * dice[0] + dice[1])
        if chore.kind == "again" and line.is_left_out_again:
            self._tell("injuries", "left_out", chore.who, dice, subject=line.name)
            self._next(chore)
        else:
            self._suffer(chore, line, dice)

    def _suffer(self, chore: Chore, line: Injury, dice: tuple[int, ...]) -> None:
        index, entry = chore.entry, self._entry(chore.entry)
        more, amount = self._roll(self.rules.injuries.again if line.effect == "again" else line.amount)
        detail = line.characteristic or line.rule or ""
        self._tell("injuries", line.effect, chore.who, dice + more, amount, line.name, detail)
        if line.effect in ("lowers", "gains"):
            self._edit(index, scars=(*entry.scars, line.name)[-100:])
        if line.effect == "dead":
            self._bury(index)
        elif line.effect == "again":
            self._next(*[replace(chore, kind="again")] * amount)
        elif line.effect == "lowers" and line.characteristic:
            self._alter(index, line.characteristic, -amount)
        elif line.effect == "misses":
            self._edit(index, misses=min(entry.misses + amount, _MOST_MISSED))
        elif line.effect == "robbed":
            self._edit(index, equipment=(), robbed=True)
        elif line.effect == "gains":
            self._edit(index, rules=tuple(dict.fromkeys((*entry.rules, line.rule))))
        elif line.effect == "experience":
            self._gain(index, amount)

    def _bury(self, entry: int) -> None:
        self.now = replace(self.now, dead=(*self.now.dead, entry))

    # Experience

    def _experience(self, _: Chore) -> None:
        for entry, points in self._share.experience.items():
            if entry not in self.now.dead:
                self._gain(entry, points)
                total = str(self._recruit(entry).experience)
                self._tell("experience", "earned", self._entry(entry).title, amount=points, subject=total)

    def _gain(self, entry: int, points: int) -> None:
        recruit = self._recruit(entry)
        total = min(recruit.experience + points, 10_000)
        due = self.rules.experience.advances(recruit.experience, total, hero=recruit.rank != "henchman")
        self._edit(entry, experience=total)
        chores, at = self.now.chores, self.now.chores.index(Chore("muster"))
        advances = [Chore("advance", entry, self._entry(entry).title)] * due
        self.now = replace(self.now, chores=(*chores[:at], *advances, *chores[at:]))

    def _advance(self, chore: Chore) -> None:
        chart, hero = self.rules.advances, self._recruit(chore.entry).rank != "henchman"
        if not any(self._can_take(chore.entry, each) for each in (chart.heroes if hero else chart.henchmen)):
            return self._tell("experience", "complete", chore.who)
        dice, total = self._roll(chart.dice)
        result = chart.result(total, hero=hero)
        if not self._can_take(chore.entry, result):
            self._tell("experience", "at_most", chore.who, dice, subject=result)
            return self._next(chore)
        if result == "skill":
            self._tell("experience", "may_learn", chore.who, dice)
            return self._next(replace(chore, kind="skill"))
        return self._tell(
            "experience", "raised", chore.who, dice, self._alter(chore.entry, result, 1), result
        )

    def _can_take(self, entry: int, advance: Advance) -> bool:
        if advance == "skill":
            return bool(self.skills_for(entry))
        most = self.band.maximum or self.rules.advances.maximum
        return bool(getattr(self._recruit(entry).profile, FIELDS[advance]) < getattr(most, FIELDS[advance]))

    def _alter(self, entry: int, characteristic: str, by: int) -> int:
        """No injury takes a characteristic below 1."""
        profile, field = self._recruit(entry).profile, FIELDS[characteristic]
        value: int = max(getattr(profile, field) + by, min(1, getattr(profile, field)))
        self._edit(entry, profile=replace(profile, **{field: value}))
        return value

    def _muster(self, _: Chore) -> None:
        """The dead leave the list, and somebody takes a dead leader's place."""
        now = self.now
        living = tuple(entry for index, entry in enumerate(now.warband.models) if index not in now.dead)
        warband = replace(now.warband, models=living)
        fighters = fighters_of(warband, self.band, self.charts)
        if not fighters:
            fallen = next(
                entry for entry in now.warband.models if recruit_for(entry, self.band).rank == "leader"
            )
            kind = next((recruit.type for recruit in self.band.recruits if recruit.rank == "leader"), None)
            living = (Entry(kind) if kind else replace(fallen, name=None),)
            self._tell("experience", "raised_anew", living[0].title)
        elif all(fighter.rank != "leader" for fighter in fighters):
            heir = successor(fighters)
            entry, before, after = living[heir.group], living[: heir.group], living[heir.group + 1 :]
            leader = replace(entry, name=heir.name, rank="leader", count=1, standard=False, musician=False)
            rest = [replace(entry, count=entry.count - 1, **({heir.role: False} if heir.role else {}))]
            living = (leader, *before, *rest * (entry.count > 1), *after)
            self._tell("experience", "leads", heir.name)
        self.now = replace(self.now, warband=replace(warband, models=living), dead=())

    # Exploration

    def _explore(self, _: Chore) -> None:
        chart, loot = self.rules.exploration, 0
        rolls = [self._roll(chart.dice) for _ in range(len(self._share.standing) + chart.winner * self._won)]
        total = sum(sorted((total for _, total in rolls), reverse=True)[: chart.kept])
        shown = tuple(die for dice, _ in rolls for die in dice)
        kept = str(min(len(rolls), chart.kept))
        self._tell("exploration", "explored" if rolls else "nobody", "", shown, total, kept)
        for kind in ("exploration", "loot"):
            if kind == "loot" and (rolls or total):
                loot += chart.loot(total)
                self._tell("exploration", "found", amount=loot, subject=str(total))
            for spoils in (spoils for spoils in self._share.spoils if spoils.kind == kind):
                more = [self._roll(spoils.dice or "1") for _ in range(spoils.amount)]
                amount = sum(total for _, total in more)
                shown = tuple(die for dice, _ in more for die in dice)
                self._tell("exploration", f"more_{kind}", "", shown, amount)
                total, loot = (total + amount, loot) if kind == "exploration" else (total, loot + amount)
        warband = self.now.warband
        for spoils in (spoils for spoils in self._share.spoils if spoils.kind == "crowns"):
            more = [self._roll(spoils.dice or "1") for _ in range(spoils.amount)]
            amount, shown = sum(total for _, total in more), tuple(die for dice, _ in more for die in dice)
            self._tell("exploration", "more_crowns", "", shown, amount)
            warband = replace(warband, crowns=min((warband.crowns or 0) + amount, 10_000))
        for text in self._share.rewards:
            self._tell("exploration", "reward", subject=text)
        loot = min(warband.loot + loot, 10_000)
        self.now = replace(self.now, warband=replace(warband, loot=loot), purse=(warband.crowns or 0, loot))

    # Bookkeeping

    def _take_chore(self) -> Chore:
        chore, self.now = self.now.chores[0], replace(self.now, chores=self.now.chores[1:])
        return chore

    def _next(self, *chores: Chore) -> None:
        self.now = replace(self.now, chores=(*chores, *self.now.chores))

    def _roll(self, text: str) -> tuple[tuple[int, ...], int]:
        if text.isdecimal():
            return (), int(text)
        number, faces, bonus = parse_dice(text)
        dice = tuple(self.dice.die(self.now.dice_used + index, faces) for index in range(number))
        self.now = replace(self.now, dice_used=self.now.dice_used + number)
        return dice, max(0, sum(dice) + bonus)

    def _tell(self, stage: Stage, kind: str, *fields: Any, **named: Any) -> None:
        self.now = replace(self.now, story=(*self.now.story, Happening(stage, kind, *fields, **named)))

    def _entry(self, index: int) -> Entry:
        return self.now.warband.models[index]

    def _recruit(self, index: int) -> Recruit:
        return recruit_for(self._entry(index), self.band)

    def _edit(self, index: int, **changes: object) -> None:
        models = with_entry(self.now.warband, index, replace(self._entry(index), **changes))
        self.now = replace(self.now, warband=replace(self.now.warband, models=models))
