"""Random tournaments with drop-outs and late entries, judged by trying every pairing."""

from collections import Counter
from copy import deepcopy
from functools import cache
from random import Random

from msgspec.structs import replace

from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.enrolling import Applicant
from engine.games.skirmish.campaign.latecomers import come_back
from engine.games.skirmish.campaign.results import Result, Share
from engine.games.skirmish.campaign.tournament import Tournament
from tests.campaigns import people

_field = cache(people)


def fewest_rematches(players, met):
    """With an odd number anybody may rest."""

    @cache
    def fewest(left):
        if len(left) % 2:
            return min(fewest(left - {one}) for one in left)
        if not left:
            return 0
        one = min(left)
        return min(met[frozenset((one, other))] + fewest(left - {one, other}) for other in left - {one})

    return fewest(frozenset(players))


def _pairs(tables):
    return [frozenset(place.entrant for place in table.places) for table in tables if not table.is_bye]


def _come_and_go(tournament, rng, met, counts):
    entrants = tournament.record.entrants
    while rng.random() < 0.35:
        gone = [n for n, entrant in enumerate(entrants) if entrant.dropped]
        before, how = _pairs(tournament.tables), rng.choice(("drop", "drop", "late", "back"))
        if how == "drop" and len(entrants) - len(gone) > 2:
            tournament.drop(rng.choice([n for n in range(len(entrants)) if n not in gone]))
        elif how == "late" and not tournament.is_played_out:
            enrolling.admit(tournament, Applicant(f"P{len(entrants)}", "reikland"))
        elif how == "back" and gone:
            come_back(tournament, rng.choice(gone))
        else:
            continue
        counts[how] += 1
        joined = [two for two in _pairs(tournament.tables) if two not in before]
        counts["seated mid-round"] += len(joined)
        counts["rematches of one who came back"] += sum(met[two] > 0 for two in joined)
        seated = [place.entrant for table in tournament.tables for place in table.places]
        assert len(seated) == len(set(seated))


def run_field(seed, *, changes=True):
    """Counts what happened. Scores are drawn, since no battle bears on a pairing but by its score."""
    rng, counts, met = Random(seed), Counter(), Counter()
    record = _field(rng.choice((3, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 12, 13))).record
    tournament = Tournament(
        replace(record, **deepcopy({"entrants": record.entrants, "rounds": record.rounds}))
    )
    while True:
        if changes:
            _come_and_go(tournament, rng, met, counts)
        for number in tournament.open_tables:
            red, blue = (Share({"total": rng.randrange(80)}) for _ in range(2))
            tournament.tables[number].result = Result(None, "entered", red, blue)
        met.update(_pairs(table for table in tournament.tables if table.result))
        if changes:
            _come_and_go(tournament, rng, met, counts)
        if tournament.open_tables:  # a conceded battle was taken up again
            met.subtract(_pairs(table for table in tournament.tables if table.result))
            continue
        if tournament.is_over:
            return counts
        tournament.pair_round()
        players = [n for n, entrant in enumerate(tournament.record.entrants) if not entrant.dropped]
        assert sorted(place.entrant for table in tournament.tables for place in table.places) == players
        again = sum(met[two] for two in _pairs(tournament.tables))
        counts["rounds paired"] += 1
        counts["rematches"] += again
        counts["rematches among five or more"] += again * (len(players) >= 5)
        counts["avoidable rematches"] += again - fewest_rematches(players, met)
