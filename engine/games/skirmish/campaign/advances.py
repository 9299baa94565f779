"""Experience, and the advances that it brings."""

from __future__ import annotations

from msgspec.structs import replace

from engine.games.skirmish.campaign.books import MOST, Books
from engine.games.skirmish.campaign.chores import Choice, Chore, Stage
from engine.games.skirmish.campaign.rules import FIELDS, CampaignRules, gains_in
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Trait
from engine.games.skirmish.lores import known_spells, lore_of
from engine.games.skirmish.recruiting import numbered


def award(books: Books, _: Chore) -> None:
    """What the scenario gives, and the underdog's bonus for those who fought."""
    now, share, bonus = books.now, books.share, books.rules.underdog.row(books.gap)
    if bonus:
        dice, crowns = books.roll(bonus.crowns)
        books.earn(crowns)
        books.tell("experience", "underdog", "", dice, crowns, str(bonus.experience), str(books.gap))
    for entry in (n for n in range(len(now.warband.models)) if n not in now.dead):
        group = now.origins.get(entry, entry)
        points = share.experience.get(group, 0)
        if books.rules.experience.recovered and group in (now.origins.get(n, n) for n in now.recovered):
            points += share.survival.get(group, 0)
        if bonus and group not in now.absent:
            points += bonus.experience
        if points:
            earn(books, entry, points, "experience")


def earn(books: Books, entry: int, points: int, stage: Stage) -> None:
    """Gain, and tell of it."""
    if not books.traits(entry).isdisjoint(books.rules.experience.none):
        return
    gained, who = gain(books, entry, points), books.entry(entry).title
    kind = "earned" if books.traits(entry).isdisjoint(books.rules.experience.halved) else "earned_half"
    books.tell(stage, kind, who, (), gained, str(books.recruit(entry).experience), str(points))


def gain(books: Books, entry: int, points: int) -> int:
    """Returns how many count. An odd half is kept for the next time."""
    chart, before, traits = books.rules.experience, books.recruit(entry).experience, books.traits(entry)
    if not traits.isdisjoint(chart.none):
        return 0
    if not traits.isdisjoint(chart.halved):
        points, half = divmod(points + books.entry(entry).half, 2)
        books.edit(entry, half=bool(half))
    books.edit(entry, experience=(total := min(before + points, MOST)))
    due = [Chore("advance", entry, books.entry(entry).title)] * chart.advances(
        before, total, hero=books.is_hero(entry)
    )
    chores = books.now.chores
    at = next((n for n, chore in enumerate(chores) if chore.kind == "muster"), 0)
    books.note(chores=(*chores[:at], *due, *chores[at:]))
    return points


def roll(books: Books, chore: Chore) -> None:
    """One roll of an advance. A hero may have several to pick from."""
    chart, hero = books.rules.advances, books.is_hero(chore.entry)
    if chore.entry in books.now.dead:
        return
    if not _open(books, chore.entry, chart.heroes if hero else chart.henchmen):
        books.tell("experience", "complete", chore.who)
        return
    dice, total = books.roll(chart.dice)
    result = chart.result(total, hero=hero)
    rolled = replace(chore, results=(*chore.results, result))
    if not (offered := _open(books, chore.entry, rolled.results[-1:])):
        books.tell("experience", "at_most", chore.who, dice, subject=result)
        books.next(chore)
    elif hero and chart.hero_rolls > 1:
        books.tell("experience", "offered", chore.who, dice, subject=result)
        books.next(replace(rolled, kind="advance" if len(rolled.results) < chart.hero_rolls else "pick"))
    elif gains_in(result) == ["skill"]:
        books.tell("experience", "may_learn", chore.who, dice)
        books.next(replace(chore, kind="skill"))
    elif len(offered) > 1:
        books.tell("experience", "offered", chore.who, dice, subject=result)
        books.next(replace(rolled, kind="pick"))
    else:
        take(books, chore, offered[0], dice)


def choices(books: Books, chore: Chore) -> list[Choice]:
    return _open(books, chore.entry, ("skill",) if chore.kind == "skill" else chore.results)


def take(books: Books, chore: Chore, choice: Choice, dice: tuple[int, ...] = ()) -> None:
    index, key = chore.entry, choice.key
    if choice.kind == "raise":
        value = getattr(books.profile(index), FIELDS[key]) + 1
        books.edit(index, profile=replace(books.profile(index), **{FIELDS[key]: value}))
        if books.rules.advances.groups_gain_once and not books.is_hero(index):
            books.edit(index, raised=(*books.entry(index).raised, key))
        books.tell("experience", "raised", chore.who, dice, value, key)
    elif choice.kind == "skill":
        books.give_rule(index, key)
        books.tell("experience", "skill", chore.who, dice, subject=key)
    elif choice.kind == "spell":
        books.edit(index, spells=(*known_spells(books.charts, books.fighter(index)), key))
        books.tell("experience", "spell", chore.who, dice, subject=key)
    else:
        books.tell("experience", "promoted", chore.who, dice, subject=_promote(books, index))


def _promote(books: Books, index: int) -> str:
    """It keeps its profile, kit and experience. A standard bearer or musician is the last to be taken."""
    entry = books.entry(index)
    roles = ["standard"] * entry.standard + ["musician"] * entry.musician
    own = books.part(index, "", roles[-1] if len(roles) == entry.count else None)
    taken = {fighter.name for fighter in books.fighters if fighter.is_hero}
    name = numbered(entry.title, taken | {each.title for each in books.warband.models})
    if own == index:  # the advances that are still due were the group's
        books.note(chores=tuple(c for c in books.now.chores if (c.kind, c.entry) != ("advance", index)))
    books.edit(own, name=name, rank="hero", standard=False, musician=False, apart=False, raised=())
    return name


def skills_of(rules: CampaignRules, charts: Charts) -> list[Trait]:
    listed = (key for key, each in charts.abilities.items() if each.skill in rules.advances.skill_lists)
    return list(dict.fromkeys((*rules.advances.skills, *listed)))


def _open(books: Books, index: int, results: tuple[str, ...]) -> list[Choice]:
    """What an entry can take of these results."""
    gains = dict.fromkeys(gain for result in results for gain in gains_in(result))
    return [way for gain in sorted(gains, key="skill".__eq__) for way in _ways(books, index, gain)]


def _ways(books: Books, index: int, gain: str) -> list[Choice]:
    chart, recruit, traits = books.rules.advances, books.recruit(index), books.traits(index)
    if gain == "skill":
        fighter = books.fighter(index)
        known = known_spells(books.charts, fighter)
        lore = lore_of(books.charts, fighter) if chart.spells and books.charts.magic.pools else {}
        return [
            *(Choice("spell", key) for key in lore if key not in known),
            *(Choice("skill", key) for key in skills_of(books.rules, books.charts) if key not in traits),
        ]
    if gain == "hero":
        may = recruit.rank == "henchman" and traits.isdisjoint(chart.never_heroes)
        return [Choice("promote")] * (may and len(books.heroes) < chart.most_heroes)
    most, field = recruit.maximum or books.band.maximum or chart.maximum, FIELDS[gain]
    has_room = getattr(recruit.profile, field) < getattr(most, field)
    return [Choice("raise", gain)] * (has_room and gain not in books.entry(index).raised)
