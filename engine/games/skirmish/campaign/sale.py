"""The sale that both sides of a table make at once, and the terms of the trade after it."""

from __future__ import annotations

from engine.games.skirmish.campaign.books import Books
from engine.games.skirmish.campaign.chores import Choice, Chore
from engine.games.skirmish.recruiting import wares

_MOST_OFFERS = 30


def thrift(books: Books, _: Chore) -> None:
    """A spendthrift's leader tests to keep any loot back."""
    if books.band.spendthrift and books.warband.loot:
        leader = next(fighter for fighter in books.fighters if fighter.rank == "leader")
        dice, total = books.roll(books.charts.tests.leadership_dice)
        books.bargain(must_sell=(failed := total > leader.profile.leadership))
        kind = "must_sell" if failed else "may_keep"
        books.tell("trade", kind, leader.name, dice, leader.profile.leadership)


def choices(books: Books, _: Chore) -> list[Choice]:
    loot = books.warband.loot
    counts = [*range(0 if books.now.market.must_sell else min(loot, _MOST_OFFERS)), loot]
    return [Choice("sell", number=count) for count in counts] * bool(loot)


def take(books: Books, _: Chore, choice: Choice) -> None:
    books.bargain(offered=choice.number)


def price(books: Books, pieces: int, others: int) -> int:
    chart = books.rules.trade
    models = sum(chart.colours_count if fighter.role else 1 for fighter in books.fighters)
    return chart.sale(pieces, others, models, books.now.market.better - books.band.spendthrift)


def sell(books: Books, others: int) -> None:
    if pieces := min(books.now.market.offered or 0, books.warband.loot):
        books.earn(crowns := price(books, pieces, others), -pieces)
        books.tell("trade", "supply", amount=others)
        books.tell("trade", "sold", amount=pieces, subject=str(crowns))
    if books.band.pays_levy and books.rules.trade.levies:
        charts, chart = books.charts, books.rules.trade
        items = wares(charts)
        books.bargain(levies={item: books.roll(chart.levy(charts.cost(item)))[1] for item in items})
        books.tell("trade", "levy")


def risk_theft(books: Books) -> None:
    if need := books.now.market.theft_on:
        dice, total = books.roll("D6")
        books.tell("trade", "stolen" if total >= need else "not_stolen", "", dice)
        if total >= need:
            books.change(crowns=0, loot=0)
