"""What becomes of those who were out of action, who deserted, or whose guns burst."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.games.skirmish.campaign import advances
from engine.games.skirmish.campaign.books import Books
from engine.games.skirmish.campaign.chores import Choice, Chore
from engine.games.skirmish.campaign.rules import FIELDS, Hardiness, Injury

_MOST_MISSED = 10


def chore_for(books: Books, entry: int, who: str, role: str | None, *, burnt: bool = False) -> list[Chore]:
    """The roll that a model must make. A regenerator may need none."""
    if books.rules.henchmen.regenerators_recover and "regeneration" in books.traits(entry) and not burnt:
        books.tell("injuries", "regenerated", who)
        recover(books, entry)
        return []
    is_hero = books.is_hero(entry) and not hardiness(books, entry).heroes
    return [Chore("hero" if is_hero else "henchman", entry, who, role)]


def hardiness(books: Books, entry: int) -> Hardiness:
    chart, traits, hero = books.rules.henchmen, books.traits(entry), books.is_hero(entry)
    kinds = (kind for kind in chart.kinds if kind.rule in traits and (kind.heroes or not hero))
    return next(kinds, Hardiness("", chart.die_on))


def recover(books: Books, entry: int) -> None:
    books.note(recovered=(*books.now.recovered, entry))


def mishaps(books: Books) -> None:
    """A deserter takes its kit along. A model that has lost a gun no longer matches its group."""
    for mishap in books.share.mishaps:
        if mishap.deserted:
            books.tell("injuries", "deserted", mishap.name)
            books.remove_one(mishap.entry, mishap.role)
            continue
        own = books.part(mishap.entry, mishap.name, mishap.role)
        bought, lost = Counter(books.entry(own).equipment), Counter(mishap.burst)
        if lost <= bought and lost.keys().isdisjoint(books.recruit(own).one_of):
            books.edit(own, equipment=tuple((bought - lost).elements()))
        else:  # it came with the gun, so all that is left is listed
            books.edit(own, equipment=tuple((Counter(books.kit(own)) - lost).elements())[:20], robbed=True)
        for gun in mishap.burst:
            books.tell("injuries", "burst", mishap.name, subject=gun)


def roll(books: Books, chore: Chore) -> None:
    dice = _roll(books, chore)
    if books.now.rerolls:
        name = "" if chore.kind == "henchman" else line_of(books, chore, dice).name
        books.tell("injuries", "may_reroll", chore.who, dice, subject=name)
        books.next(replace(chore, dice=dice))
    else:
        _settle(books, chore, dice)


def choices(_: Books, chore: Chore) -> list[Choice]:
    return [Choice("keep"), Choice("again")] * bool(chore.dice)


def take(books: Books, chore: Chore, choice: Choice) -> None:
    _settle(books, replace(chore, dice=()), chore.dice if choice.kind == "keep" else _roll(books, chore))


def _roll(books: Books, chore: Chore) -> tuple[int, ...]:
    return books.roll(books.rules.henchmen.dice if chore.kind == "henchman" else "2D6")[0]


def line_of(books: Books, chore: Chore, dice: tuple[int, ...]) -> Injury:
    chart, number = books.rules.injuries, min(10 * dice[0] + dice[-1], 66)
    return chart.further(number) if chore.kind == "again" else chart.line(number)


def fate_of(books: Books, chore: Chore, dice: tuple[int, ...]) -> str:
    """Of a model that rolls as a henchman does."""
    kind, total = hardiness(books, chore.entry), sum(dice) + parse_dice(books.rules.henchmen.dice).bonus
    if total <= kind.die_on:
        is_replaced = not books.traits(chore.entry).isdisjoint(books.rules.henchmen.replaced)
        return "replaced" if is_replaced and not books.is_hero(chore.entry) else "died"
    return "laid_up" if total <= kind.miss_on else "recovered"


def _settle(books: Books, chore: Chore, dice: tuple[int, ...]) -> None:
    if chore.kind != "henchman":
        _suffer(books, chore, dice)
        return
    books.tell("injuries", fate := fate_of(books, chore, dice), chore.who, dice, int(fate == "laid_up"))
    if fate == "died":
        _die(books, chore)
    elif fate != "replaced":
        recover(books, chore.entry)
    if fate == "laid_up":
        miss(books, books.part(chore.entry, chore.who, chore.role), 1)


def _die(books: Books, chore: Chore) -> None:
    if books.rules.henchmen.leave_kit:
        books.stash(books.kit(chore.entry))
    books.remove_one(chore.entry, chore.role)


def _suffer(books: Books, chore: Chore, dice: tuple[int, ...]) -> None:
    index, line = chore.entry, line_of(books, chore, dice)
    if chore.kind == "again" and line.is_left_out_again:
        books.tell("injuries", "left_out", chore.who, dice, subject=line.name)
        books.next(chore)
        return
    more, amount = books.roll(books.rules.injuries.again if line.effect == "again" else line.amount)
    if line.effect == "halves" and line.characteristic:
        amount = getattr(books.profile(index), FIELDS[line.characteristic]) // 2
    detail = line.characteristic or line.rule or ""
    books.tell("injuries", line.effect, chore.who, dice + more, amount, line.name, detail)
    if line.effect == "dead":
        _die(books, chore)
        return
    recover(books, index)
    if line.effect in ("lowers", "halves", "gains"):
        books.edit(index, scars=(*books.entry(index).scars, line.name)[-100:])
    if line.effect == "again":
        books.next(*[replace(chore, kind="again")] * amount)
    elif line.effect in ("lowers", "halves") and line.characteristic:
        _lower(books, index, FIELDS[line.characteristic], amount)
    elif line.effect == "misses":
        miss(books, index, amount)
    elif line.effect == "robbed":
        rob(books, index, by_the_enemy=books.rules.injuries.enemy_takes_kit)
    elif line.effect == "gains" and line.rule:
        books.give_rule(index, line.rule)
    elif line.effect == "experience":
        advances.gain(books, index, amount)
    books.next(*(replace(chore, kind="harm", effect=effect) for effect in line.do))


def _lower(books: Books, index: int, field: str, by: int) -> None:
    """No injury takes a characteristic below 1."""
    value = getattr(profile := books.profile(index), field)
    books.edit(index, profile=replace(profile, **{field: max(value - by, min(1, value))}))


def miss(books: Books, index: int, battles: int) -> None:
    books.edit(index, misses=min(books.entry(index).misses + battles, _MOST_MISSED))


def rob(books: Books, index: int, *, by_the_enemy: bool) -> None:
    if by_the_enemy:
        books.note(taken=(*books.now.taken, *books.kit(index)))
    books.edit(index, equipment=(), robbed=True)
