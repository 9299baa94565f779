"""Cutting an army into teams."""

from engine.games.operations.teams.counting import TeamCount, team_count
from engine.games.operations.teams.faults import TeamFault, check_teams, team_faults
from engine.games.operations.teams.proposing import propose_teams, ready_for
from engine.games.operations.teams.squads import assign, join_unit, split_unit

__all__ = [
    "TeamCount",
    "TeamFault",
    "assign",
    "check_teams",
    "join_unit",
    "propose_teams",
    "ready_for",
    "split_unit",
    "team_count",
    "team_faults",
]
