"""Setting a warband's list in order after a battle, and before the next."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.dice import DiceSource, parse_dice
from engine.games.skirmish.campaign.books import Books
from engine.games.skirmish.campaign.chores import Chore, Happening
from engine.games.skirmish.campaign.rules import CampaignRules
from engine.games.skirmish.recruiting import (
    MOST_STASHED,
    Entry,
    Warband,
    fighters_of,
    recruit_for,
    successor,
)


def rested(warband: Warband) -> Warband:
    """The warband after one more battle has passed for those who are missing some."""
    return replace(warband, models=tuple(replace(e, misses=max(0, e.misses - 1)) for e in warband.models))


def take_stock(books: Books, _: Chore) -> None:
    """The dead leave the list, and somebody takes a dead leader's place."""
    now, band = books.now, books.band
    living = _rejoined([entry for index, entry in enumerate(now.warband.models) if index not in now.dead])
    fighters = fighters_of(replace(now.warband, models=living), band, books.charts)
    if not fighters:
        fallen = next(entry for entry in now.warband.models if recruit_for(entry, band).rank == "leader")
        kind = next((recruit.type for recruit in band.recruits if recruit.rank == "leader"), None)
        living = (Entry(kind) if kind else replace(fallen, name=None),)
        books.tell("experience", "raised_anew", living[0].title)
    elif all(fighter.rank != "leader" for fighter in fighters):
        heir = successor(fighters)
        entry, before, after = living[heir.group], living[: heir.group], living[heir.group + 1 :]
        leader = replace(
            entry,
            name=heir.name,
            rank="leader",
            count=1,
            standard=False,
            musician=False,
            raised=(),
            apart=False,
        )
        rest = [replace(entry, count=entry.count - 1, **({heir.role: False} if heir.role else {}))]
        living = (leader, *before, *rest * (entry.count > 1), *after)
        books.tell("experience", "leads", heir.name)
    books.change(models=living)
    books.note(dead=(), recovered=(), origins={}, absent=())


def _rejoined(entries: list[Entry]) -> tuple[Entry, ...]:
    """One that was parted from its group goes back once nothing tells them apart."""

    def plain(entry: Entry) -> Entry:
        return replace(entry, count=1, standard=False, musician=False, apart=False, photo=())

    kept: list[Entry] = []
    for entry in entries:
        home = next((n for n, other in enumerate(kept) if entry.apart and plain(other) == plain(entry)), None)
        if home is None:
            kept.append(entry)
            continue
        group = kept[home]
        kept[home] = replace(
            group,
            count=group.count + entry.count,
            standard=group.standard or entry.standard,
            musician=group.musician or entry.musician,
        )
    return tuple(kept)


def before_a_battle(
    warband: Warband, booty: Sequence[str], rules: CampaignRules, dice: DiceSource
) -> tuple[Warband, tuple[Happening, ...]]:
    """It gets the `booty` that it took from its last foe, and old wounds may open."""
    news, models, relapse = [], list(warband.models), rules.injuries.relapse
    news += [Happening("injuries", "booty", subject=item) for item in booty]
    for index, entry in enumerate(models):
        if relapse and relapse.rule in entry.rules and not entry.misses:
            number, faces, bonus = parse_dice(relapse.dice)
            rolled = tuple(dice.die(index * number + n, faces) for n in range(number))
            if sum(rolled) + bonus <= relapse.miss_on:
                models[index] = replace(entry, misses=1)
                news.append(Happening("injuries", "relapse", entry.title, rolled))
    return replace(warband, models=tuple(models), stash=(*warband.stash, *booty)[:MOST_STASHED]), tuple(news)
