"""The campaign in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.core.lines import Line
from engine.core.state import Side, opponent
from engine.games.skirmish.campaign.standings import points_at, seat_in
from engine.games.skirmish.campaign.state import Table
from engine.games.skirmish.campaign.step_words import happening_text
from engine.games.skirmish.campaign.tournament import Tournament
from engine.text.language import named, tr

_NEWS = (
    "died", "dead", "lowers", "halves", "misses", "robbed", "gains", "other", "laid_up", "deserted", "burst",
    "booty", "relapse", "skill", "spell", "raised", "promoted", "leads", "raised_anew", "joined", "stolen",
    "gets_rule", "gets_misses", "gets_robbed", "gets_note", "gets_favour", "gets_item", "sold",
)  # fmt: skip


def outcome_text(tournament: Tournament, table: Table, side: Side) -> str:
    """For one side of a table that is decided."""
    points = points_at(tournament.record, table, side)
    assert points is not None
    if not table.result:
        return (
            tr("Dropped out.")
            if table.conceded == side
            else tr("A bye: {dp} DP and {mp} MP.", dp=points.dp, mp=points.mp)
        )
    name, result = tournament.name_of(table.sides[opponent(side)]), table.result
    score = tr("{own} MP to {other}: {dp} DP.", own=points.mp, other=result.mp(opponent(side)), dp=points.dp)
    told = {
        side: tr("Beat {name}, {score}", name=name, score=score),
        opponent(side): tr("Lost to {name}, {score}", name=name, score=score),
        None: tr("No winner against {name}, {score}", name=name, score=score),
    }
    return told[result.winner]


def story_of(tournament: Tournament, entrant: int) -> Iterator[Line]:
    record = tournament.record
    for scenario, tables in zip(record.scenarios, record.rounds, strict=False):
        if (seat := seat_in(tables, entrant)) and seat[0].is_decided:
            place = seat[0].sides[seat[1]]
            yield Line(named("scenario", scenario.name), None, "heading")
            yield Line(outcome_text(tournament, *seat), None, "news")
            news = (
                event
                for event in (*place.news, *(place.after.story if place.after else ()))
                if event.kind in _NEWS
            )
            for _, events in groupby(news, key=lambda event: event.stage):
                yield Line(" ".join(happening_text(event, record.charts) for event in events))


def table_text(tournament: Tournament, table: Table) -> str:
    names = [tournament.name_of(place) for place in table.places]
    if table.is_bye:
        return tr("{name} has a bye", name=names[0])
    pair = tr("{red} v {blue}", red=names[0], blue=names[1])
    if table.conceded:
        return tr(
            "{pair}: {name} dropped out", pair=pair, name=tournament.name_of(table.sides[table.conceded])
        )
    if not table.result:
        return pair
    red, blue = (points_at(tournament.record, table, side) or (0, 0) for side in table.sides)
    return tr(
        "{pair}: {red_mp} to {blue_mp} MP, {red_dp} to {blue_dp} DP",
        pair=pair,
        red_mp=red[1],
        blue_mp=blue[1],
        red_dp=red[0],
        blue_dp=blue[0],
    )


def arrival_text(tournament: Tournament, entrant: int) -> str:
    """Where one who is late, or back, plays."""
    name, seat = tournament.record.entrants[entrant].name, seat_in(tournament.tables, entrant)
    if not seat:
        return tr("{name} has no opponent in this round, and waits.", name=name)
    table = seat[0]
    if table.is_decided:
        return table_text(tournament, table) + "."
    number, pair = tournament.tables.index(table) + 1, table_text(tournament, table)
    if tournament.meetings()[frozenset(place.entrant for place in table.places)]:
        return tr("Table {number}: {pair}, who have met before.", number=number, pair=pair)
    return tr("Table {number}: {pair}.", number=number, pair=pair)


def as_text(tournament: Tournament) -> Iterator[str]:
    record = tournament.record
    yield tr("{record}, seed {seed}", record=record.name, seed=record.seed)
    for number, (scenario, tables) in enumerate(zip(record.scenarios, record.rounds, strict=False), 1):
        yield (
            "\n" + tr("Round {number}: {scenario}", number=number, scenario=named("scenario", scenario.name))
        )
        yield from (
            f"  {'' if t.is_bye else n:>2}  {table_text(tournament, t)}" for n, t in enumerate(tables, 1)
        )
    rows = tournament.standings()
    width = max(len(row.name) for row in rows)
    yield ("\n" + tr("Final standings")) if tournament.is_over else ("\n" + tr("Standings"))
    yield f"      {'':{width}}  {tr('DP'):>3}  {tr('MP'):>4}  {tr('Prestige'):>8}"
    for row in rows:
        gone = (" " + tr("(dropped out)")) * row.dropped
        yield (
            f"  {row.place:>2}  {row.name:{width}}  {row.dp:>3}  {row.mp:>4}  {row.prestige:>8}  "
            f"{named('force', row.warband)}{gone}"
        )
