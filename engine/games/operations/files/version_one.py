"""Operations of version 1, whose mission was a table of numbers, rewritten in the vocabulary."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import folded
from engine.core.options import Option
from engine.core.units import Few, Inches
from engine.files.conform import conform
from engine.games.operations.rules import Mission

Data = dict[str, Any]
_MOVED = {
    "mission.objectives": "places.objectives.count",
    "mission.apart": "places.objectives.laid.apart",
    "mission.from_edge": "places.objectives.laid.margin",
    "mission.held_within": "rules.objectives.if.holds.within",
    "mission.objective_points": "rules.objectives.do.score.points",
    "mission.first_blood": "rules.first_blood.do.score.points",
    "mission.warlord": "rules.warlord.do.score.points",
    "mission.linebreaker": "rules.linebreaker.do.score.points",
}
"""Where each number is now, for the options that set it."""


class OldMission(Mission, frozen=True):
    objectives: Few = 4
    apart: Inches = 12
    from_edge: Inches = 6
    held_within: Inches = 3
    objective_points: Few = 1
    first_blood: Few = 1
    warlord: Few = 1
    linebreaker: Few = 1


def operation_from_version_one(data: Data) -> Data:
    """As a file of today would have it. Raises `BadInput` for a fault in the old table."""
    written = {folded(key): value for key, value in data.items()}
    rest = {key: value for key, value in data.items() if folded(key) not in ("mission", "options")}
    old = conform(written.get("mission", {}), OldMission, "mission")
    options = conform(written.get("options", ()), tuple[Option, ...], "options")
    moved = [replace(option, sets=_MOVED.get(option.sets, option.sets)) for option in options]
    lists = {key: [entry | {"mark": old.mark} for entry in each] for key, each in _entries(old).items()}
    mission = {"mark": old.mark, "turns": old.turns, "zone_depth": old.zone_depth}
    return {"mission": mission, "options": msgspec.to_builtins(moved)} | lists | rest


def _entries(old: OldMission) -> dict[str, list[Data]]:
    def score(points: int, side: str = "own") -> list[Data]:
        return [{"kind": "score", "points": points, "side": side}]

    laid = {"margin": old.from_edge, "apart": old.apart, "in_terrain": True}
    return {
        "places": [{"name": "objectives", "kind": "markers", "count": old.objectives, "laid": laid}],
        "rules": [
            {
                "name": "Objectives",
                "when": "round_end",
                "each_side": True,
                "each_place": "objectives",
                "if": [{"kind": "holds", "place": "here", "within": old.held_within}],
                "do": score(old.objective_points),
            },
            {
                "name": "First blood",
                "when": "destroyed",
                "if": [{"kind": "first_destroyed"}],
                "do": score(old.first_blood, "enemy"),
            },
            {
                "name": "Warlord",
                "when": {"at": "destroyed", "who": {"is": "warlord"}},
                "do": score(old.warlord, "enemy"),
            },
            {
                "name": "Linebreaker",
                "when": "game_end",
                "if": [{"kind": "some", "who": {"side": "own", "in": "enemy zone", "wholly": True}}],
                "do": score(old.linebreaker),
            },
        ],
        "endings": [
            {"name": "Points", "when": "last_round", "if": [{"kind": "more", "of": {"kind": "points"}}]},
            {"name": "Draw", "when": "last_round", "winner": "draw"},
        ],
    }
