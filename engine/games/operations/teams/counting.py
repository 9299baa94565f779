"""How many teams an army has."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.games.operations.armies import MOST_TEAMS, Army, UnitSheet
from engine.games.operations.rules import Teams
from engine.games.operations.teams.covering import cover
from engine.games.operations.teams.squads import split_all
from engine.text.language import tr, trn
from engine.text.words import listed


class TeamCount(NamedTuple):
    """`teams` is 0 if no split is legal. Where it is not what the size calls for, `why` says so."""

    teams: int
    why: str = ""


def agreed_size(army: Army, rule: Teams) -> int:
    return rule.points or army.size


def teams_for(points: int, rule: Teams) -> int:
    """To the nearest, with halves down."""
    return max(1, min(MOST_TEAMS, (2 * points + rule.per_team - 1) // (2 * rule.per_team)))


def races(army: Army, rule: Teams, units: Iterable[UnitSheet]) -> dict[str, list[UnitSheet]]:
    """The units by race, each under the name that it is first given."""
    found, spellings = dict[str, list[UnitSheet]](), dict[str, str]()
    for unit in units:
        race = {"faction": army.faction_of(unit), "alliance": army.alliance_of(unit), "off": ""}[rule.race]
        found.setdefault(spellings.setdefault(race.casefold(), race), []).append(unit)
    return found


@lru_cache(maxsize=256)
def most_teams(costs: tuple[int, ...], need: int, wanted: int) -> int:
    return len(cover(costs, need, wanted))


def team_count(army: Army, rule: Teams) -> TeamCount:
    """It goes by the army's units, whichever teams they are in."""
    size, need = agreed_size(army, rule), rule.more_than + 1
    wanted, finest = teams_for(size, rule), split_all(army)
    costs = {
        race: tuple(sorted(map(army.cost, units))) for race, units in races(army, rule, finest.units).items()
    }
    if len(costs) == 1 and army.total < need:
        return TeamCount(
            1,
            (
                tr(
                    "its {total} points are too few for a team of more than {more_than}, so it plays as one",
                    total=army.total,
                    more_than=rule.more_than,
                )
            ),
        )
    for race, own in costs.items():
        if (points := sum(own)) < need:
            return TeamCount(
                0,
                trn(
                    "no split is legal: a team holds one race, and {race} has only {points} points, {n} "
                    "point short of a team of more than {more_than}",
                    "no split is legal: a team holds one race, and {race} has only {points} points, {n} "
                    "points short of a team of more than {more_than}",
                    need - points,
                    race=race,
                    points=points,
                    more_than=rule.more_than,
                ),
            )
    usual = trn("{size} points make {n} team", "{size} points make {n} teams", wanted, size=size)
    if len(costs) > wanted:
        return TeamCount(
            len(costs),
            tr(
                "{usual}, but {races} may not share one, so it has {count}",
                usual=usual,
                races=listed(costs),
                count=len(costs),
            ),
        )
    most = sum(most_teams(own, need, wanted - len(costs) + 1) for own in costs.values())
    if most >= wanted:
        return TeamCount(wanted)
    if army.total < wanted * need:
        cause = tr(
            "that takes {points} points and the army has {total}", points=wanted * need, total=army.total
        )
    else:
        cause = (
            tr(
                "its units cannot be shared out so that each has more than {more_than} points of one race",
                more_than=rule.more_than,
            )
            if len(costs) > 1
            else tr(
                "its units cannot be shared out so that each has more than {more_than} points",
                more_than=rule.more_than,
            )
        )
    return TeamCount(most, tr("{usual}, but {cause}, so it has {most}", usual=usual, cause=cause, most=most))
