"""The exploration roll, with the scenario's spoils."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from engine.games.skirmish.campaign import finds
from engine.games.skirmish.campaign.books import Books
from engine.games.skirmish.campaign.chores import Choice, Chore


def roll(books: Books, chore: Chore) -> None:
    chart = books.rules.exploration
    heroes = len(books.share.standing) + books.now.unhurt_heroes * chart.unhurt_explore
    rolls = [books.roll(chart.dice) for _ in range(min(heroes + chart.winner * books.won, chart.most_dice))]
    totals, shown = tuple(total for _, total in rolls), tuple(die for dice, _ in rolls for die in dice)
    if rolls and "exploration" in books.warband.favours:
        books.tell("exploration", "may_reroll_one", "", shown)
        books.next(replace(chore, dice=totals))
    else:
        _settle(books, totals, shown)


def choices(_: Books, chore: Chore) -> list[Choice]:
    faces = sorted(set(chore.dice))
    return [*[Choice("keep")] * bool(faces), *(Choice("die", str(n), chore.dice.index(n)) for n in faces)]


def take(books: Books, chore: Chore, choice: Choice) -> None:
    totals = list(chore.dice)
    if choice.kind == "die":
        totals[choice.number] = books.roll(books.rules.exploration.dice)[1]
    _settle(books, tuple(totals), tuple(totals))


def _settle(books: Books, totals: tuple[int, ...], shown: tuple[int, ...]) -> None:
    chart, kept = books.rules.exploration, sorted(totals, reverse=True)[: books.rules.exploration.kept]
    books.tell("exploration", "explored" if totals else "nobody", "", shown, sum(kept), str(len(kept)))
    total = sum(kept) + _spoils(books, "exploration")
    if totals or total:
        books.tell("exploration", "found", amount=chart.loot(total), subject=str(total))
        books.earn(loot=chart.loot(total))
    books.earn(loot=_spoils(books, "loot"))
    books.earn(crowns=_spoils(books, "crowns"))
    for text in books.share.rewards:
        books.tell("exploration", "reward", subject=text)
    count, face = max(((count, face) for face, count in Counter(kept).items()), default=(0, 0))
    if effects := books.rules.finds.rolls.get(str(face) * count):
        effects = tuple(finds.applying(books, effects))
        books.tell("exploration", "find" if effects else "no_find", "", (face,) * count)
        books.next(*(Chore("find", effect=effect) for effect in effects), Chore("muster"))


def _spoils(books: Books, kind: str) -> int:
    found = 0
    for spoils in (spoils for spoils in books.share.spoils if spoils.kind == kind):
        more = [books.roll(spoils.dice or "1") for _ in range(spoils.amount)]
        amount, shown = sum(total for _, total in more), tuple(die for dice, _ in more for die in dice)
        books.tell("exploration", f"more_{kind}", "", shown, amount)
        found += amount
    return found
