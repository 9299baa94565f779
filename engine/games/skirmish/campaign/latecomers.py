"""Finding a table, in a round that is paired already, for one who arrives late or comes back."""

from __future__ import annotations

from collections.abc import Container

from msgspec.structs import replace

from engine.games.skirmish.campaign.standings import seat_in
from engine.games.skirmish.campaign.state import Place, Table
from engine.games.skirmish.campaign.tournament import Tournament


def come_back(tournament: Tournament, entrant: int, begun: Container[int] = ()) -> None:
    """Its own battle is taken up again, or else it is seated as a late entrant is."""
    tournament.drop(entrant, False)
    seat_late(tournament, entrant, begun)


def seat_late(tournament: Tournament, entrant: int, begun: Container[int] = ()) -> None:
    """Seat it against another who has no opponent. With none, or once the round is fought, it waits
    and earns nothing. No other battle is touched, as it may be under way on a real table. `begun` are the
    tables that are known to have started."""
    tables, idle = tournament.tables, _idle(tournament, begun)
    if entrant not in idle or (not tournament.open_tables and any(table.result for table in tables)):
        return
    own, met = idle.pop(entrant), tournament.meetings()
    # Two whose opponents both conceded stay where they are, so that no table changes its number.
    others = [other for other, table in idle.items() if not (_is_conceded(own) and _is_conceded(table))]
    if not others:
        return
    other = min(others, key=lambda n: (met[frozenset((entrant, n))], _is_conceded(idle[n]), not idle[n]))
    places = [_place_of(tournament, n) for n in (other, entrant)]
    places.sort(key=lambda place: place.entrant != 0 or not tournament.record.campaign)
    left = [table for table in (own, idle[other]) if table]
    numbers = [tables.index(table) for table in left if _is_conceded(table)]
    number = numbers[0] if numbers else sum(not table.is_bye for table in tables)
    tables[:] = [table for table in tables if table not in left]
    tables.insert(number, Table(places))


def _is_conceded(table: Table | None) -> bool:
    return bool(table and table.conceded)


def _idle(tournament: Tournament, begun: Container[int]) -> dict[int, Table | None]:
    """Those who are in and have nobody to play, each with the table that gives it a bye, if one does."""
    idle: dict[int, Table | None] = {}
    for number, entrant in enumerate(tournament.record.entrants):
        table = seat[0] if (seat := seat_in(tournament.tables, number)) else None
        if not entrant.dropped and (not table or table.is_bye or _has_a_free_place(tournament, table, begun)):
            idle[number] = table
    return idle


def _has_a_free_place(tournament: Tournament, table: Table, begun: Container[int]) -> bool:
    """Whether a conceded place may be refilled: not if a battle was begun, or a new list taken, there."""
    if not table.conceded or tournament.tables.index(table) in begun:
        return False
    gone, record = table.sides[table.conceded], tournament.record
    before = Tournament(replace(record, rounds=record.rounds[:-1]))
    return gone in (before.arriving(gone.entrant), Place(gone.entrant, before.warband_of(gone.entrant)))


def _place_of(tournament: Tournament, entrant: int) -> Place:
    if not (seat := seat_in(tournament.tables, entrant)):
        return Place(entrant, tournament.warband_of(entrant))
    place = seat[0].sides[seat[1]]
    # A list that was taken for the next battle fights this one.
    return Place(entrant, place.after.warband if place.after else place.warband)
