"""Operations of version 1, whose mission was a table of numbers and whose orders were built in, rewritten."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import folded, pick
from engine.core.options import Option
from engine.core.units import Few, Inches
from engine.files.conform import conform
from engine.games.operations.rules import Mission, Orders
from engine.text.language import later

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
    "orders.hold_from_turn": "order_cards.hold_the_line.from_turn",
}
"""Where each number is now, for the options that set it."""
_ACTIVATIONS = {
    "teams": ("team", "in_turn"),
    "whole_army": ("army", "in_turn"),
    "bag": ("team", "bag"),
    "units": ("unit", "in_turn"),
    "phases": ("phase", "in_turn"),
}
"""The grain and the order that each stands for."""


class OldOrders(Orders, frozen=True):
    hold_from_turn: Few = 2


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
    rest = {key: value for key, value in data.items() if folded(key) not in ("mission", "orders", "options")}
    orders = conform(written.get("orders", {}), OldOrders, "orders")
    old = conform(written.get("mission", {}), OldMission, "mission")
    options = conform(written.get("options", ()), tuple[Option, ...], "options")
    moved = [replace(option, sets=_MOVED.get(option.sets, option.sets)) for option in options]
    lists = {key: [entry | {"mark": old.mark} for entry in each] for key, each in _entries(old).items()}
    mission = {"mark": old.mark, "turns": old.turns, "zone_depth": old.zone_depth}
    tables = {"mission": mission, "orders": {"mark": orders.mark, "enabled": orders.enabled}}
    lists["order_cards"] = [order | {"mark": orders.mark} for order in _orders(orders)]
    return with_activation_spelt_out(tables | {"options": [*msgspec.to_builtins(moved)]} | lists | rest)


def with_activation_spelt_out(data: Data) -> Data:
    """`turn.activation` names a grain and an order. So it did in version 1, and it is still the short way."""
    found = dict(data)
    for key, table in data.items():
        if folded(key) == "turn" and isinstance(table, dict):
            found[key] = own = dict(table)
            for name in (name for name in table if folded(name) == "activation"):
                meant = zip(("grain", "order"), _meaning(own.pop(name), "turn.activation"), strict=True)
                own |= {part: value for part, value in meant if part not in map(folded, table)}
        elif folded(key) == "options" and isinstance(table, list):
            options = conform(table, tuple[Option, ...], "options")
            found[key] = [msgspec.to_builtins(_spelt_out(option)) for option in options]
    return found


def _meaning(name: object, place: str) -> tuple[str, str]:
    return _ACTIVATIONS[pick(later("value", "unknown"), str(name), _ACTIVATIONS, place)]


def _spelt_out(option: Option) -> Option:
    if option.sets != "turn.activation":
        return option
    choices = tuple(dict.fromkeys((*option.choices, *(_ACTIVATIONS if option.free else ()))))
    meanings = (_meaning(choice, f"options, “{option.key}”") for choice in choices)
    means = tuple(f"turn.grain={grain}; turn.order={order}" for grain, order in meanings)
    return replace(option, sets="", free=False, choices=choices, means=means)


def _orders(old: OldOrders) -> list[Data]:
    own = ["move", "psychic", "shoot"]
    return [
        {"name": "Gung-Ho!", "first": {"own": own}, "second": {"own": own, "both": ["charge"]}},
        {
            "name": "Go-Go-Go!",
            "first": {"both": ["move"]},
            "second": {"both": ["psychic", "shoot", "charge"]},
        },
        {
            "name": "Hold the Line",
            "from_turn": old.hold_from_turn,
            "at_once": True,
            "first": {"both": ["shoot"]},
        },
    ]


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
                "each_place": "the objectives",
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
