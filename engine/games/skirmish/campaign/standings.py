"""Big points (DP), and the order that they give."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from engine.core.state import Side, opponent
from engine.games.skirmish.campaign.state import Record, Table


class Points(NamedTuple):
    dp: int
    mp: int


class Standing(NamedTuple):
    """Those who are equal in everything share a `place`. `rounds` has None where there is no result."""

    place: int
    entrant: int
    name: str
    warband: str
    dp: int
    mp: int
    prestige: int
    rounds: tuple[Points | None, ...]
    dropped: bool


def points_at(record: Record, table: Table, side: Side) -> Points | None:
    """An opponent that drops out gives a bye."""
    chart = record.rules.standings
    if result := table.result:
        return Points(chart.big_points(result.mp(side), result.mp(opponent(side))), result.mp(side))
    if not table.is_decided:
        return None
    return Points(0, 0) if table.conceded == side else Points(chart.bye_dp, chart.bye_mp)


def seat_in(tables: list[Table], entrant: int) -> tuple[Table, Side] | None:
    seats = (
        (table, side) for table in tables for side, place in table.sides.items() if place.entrant == entrant
    )
    return next(seats, None)


def ranked(record: Record, prestige: list[int]) -> Iterator[Standing]:
    """By DP, then MP, then Prestige, then the order of entry."""
    rows = []
    for number, entrant in enumerate(record.entrants):
        seats = (seat_in(tables, number) for tables in record.rounds)
        rounds = tuple(points_at(record, *seat) if seat else None for seat in seats)
        dp, mp = (sum(points[n] for points in rounds if points) for n in range(2))
        names = entrant.name, entrant.warband.name
        rows.append(Standing(0, number, *names, dp, mp, prestige[number], rounds, entrant.dropped))
    keys = sorted((-row.dp, -row.mp, -row.prestige) for row in rows)
    placed = (row._replace(place=keys.index((-row.dp, -row.mp, -row.prestige)) + 1) for row in rows)
    yield from sorted(placed)
