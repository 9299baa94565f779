"""What is wrong with a split."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.core.errors import BadInput
from engine.games.operations.armies import Army
from engine.games.operations.rules import Teams
from engine.games.operations.teams.counting import agreed_size, races, team_count
from engine.text.language import tr, trn
from engine.text.words import listed, sentence_case

_MOST_NAMED = 4


class TeamFault(NamedTuple):
    """`team` is 0 for a fault of the whole army. `missing` is the points that the team lacks."""

    rule: Literal["impossible", "no_team", "count", "points", "race"]
    team: int
    cause: str
    missing: int = 0
    units: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.cause

    @property
    def sentence(self) -> str:
        return f"{sentence_case(str(self))}."


def team_faults(army: Army, rule: Teams) -> list[TeamFault]:
    """All of them: the army's first, then team by team."""
    (count, why), teams, need = team_count(army, rule), army.teams, rule.more_than + 1
    faults = [] if count else [TeamFault("impossible", 0, why)]
    if loose := tuple(unit.name for unit in army.units if not unit.team):
        some = loose if len(loose) <= _MOST_NAMED else (*loose[:2], tr("{count} more", count=len(loose) - 2))
        cause = trn(
            "every unit must be in a team, and {units} is in none",
            "every unit must be in a team, and {units} are in none",
            len(loose),
            units=listed(some),
        )
        faults.append(TeamFault("no_team", 0, cause, units=loose))
    reason = why or trn(
        "{size} points make {n} team", "{size} points make {n} teams", count, size=agreed_size(army, rule)
    )
    empty = [number for number in range(1, count + 1) if number not in teams]
    for number in empty[: max(0, count - len(teams))]:
        faults.append(
            TeamFault(
                "count",
                number,
                trn(
                    "team {number} is empty, {n} point short: {reason}",
                    "team {number} is empty, {n} points short: {reason}",
                    need,
                    number=number,
                    reason=reason,
                ),
                need,
            )
        )
    for place, (number, units) in enumerate(teams.items(), 1):
        if place > count > 0:
            faults.append(
                TeamFault(
                    "count",
                    number,
                    tr("team {number} is one too many: {reason}", number=number, reason=reason),
                )
            )
        elif (missing := need - (points := sum(map(army.cost, units)))) > 0 and army.total >= need:
            cause = trn(
                "team {number} is {n} point short: it has {points}, and needs more than {more_than}",
                "team {number} is {n} points short: it has {points}, and needs more than {more_than}",
                missing,
                number=number,
                points=points,
                more_than=rule.more_than,
            )
            faults.append(TeamFault("points", number, cause, missing))
        if len(mixed := races(army, rule, units)) > 1:
            main = max(mixed, key=lambda race: sum(map(army.cost, mixed[race])))
            strangers = tuple(unit.name for unit in units if unit not in mixed[main])
            cause = tr(
                "team {number} mixes {mixed}: a team holds one race", number=number, mixed=listed(mixed)
            )
            faults.append(TeamFault("race", number, cause, units=strangers))
    return sorted(faults, key=lambda fault: fault.team)


def check_teams(army: Army, rule: Teams) -> list[str]:
    """Raises `BadInput` for an illegal split. Returns what the players should know of a legal one."""
    if faults := team_faults(army, rule):
        shown = faults[:1] if faults[0].rule == "impossible" else faults
        more = [tr("and {count} more", count=len(shown) - _MOST_NAMED)] * (len(shown) > _MOST_NAMED)
        raise BadInput("; ".join([*map(str, shown[:_MOST_NAMED]), *more]), place=army.name)
    size, (count, why) = agreed_size(army, rule), team_count(army, rule)
    notes = (
        why,
        trn("Inchwise has proposed its {n} team", "Inchwise has proposed its {n} teams", count)
        * army.proposed,
        tr("it has {total} points, over the agreed {size}", total=army.total, size=size)
        * (army.total > size),
    )
    return [f"{army.name}: {note}." for note in notes if note]
