"""The chapters that no edition changes: the ground, reserves, and what is left to the players."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.terrain import Terrain, TerrainKind
from engine.core.words import listed, sentence_case, spaced
from engine.operations.rules import CoreRules


class Core(NamedTuple):
    """An edition's part of the rulebook: its words for the order of play, and its chapters."""

    whole_turn: str
    activation: str
    turn_end: str
    may_leave: str
    chapters: tuple[tuple[str, Paragraphs], ...]


def ground(charts: CoreRules) -> Paragraphs:
    spacing, terrain = charts.spacing, charts.terrain
    yield stated(
        "Spacing",
        spacing,
        f"After a move each model stands within {exact(spacing.coherency)} of another of its unit. Only a",
        f"charge or an intervention comes within {exact(spacing.engagement)} of a new enemy; units that near",
        "are engaged.",
    )
    yield ruling(
        "Measuring",
        "Measure between the nearest edges of bases and hulls. “Within” includes the limit. Coherency asks",
        "for one squadmate and no more, so a unit may stand in separate knots. Friendly infantry make way",
        "for one another, and hulls for nobody. A hull turns for free, before or after it drives.",
    )
    yield ruling(
        "Sight",
        "A model sees another along the line between their centres, or between their edges on either hand.",
        "Terrain and other vehicles block it, and infantry do not. Nothing hides a flying aircraft, or hides",
        "from one.",
    )
    alike: dict[str, list[str]] = {}
    for name, kind in terrain.kinds.items():
        alike.setdefault(_terrain(terrain, kind), []).append(spaced(name))
    for text, names in alike.items():
        yield stated(sentence_case(listed(names)), terrain, text)


def _terrain(terrain: Terrain, kind: TerrainKind) -> str:
    going = {
        "impassable": "Impassable",
        "difficult": f"Each inch costs {exact(terrain.difficult_cost)}",
        "obstacle": f"Crossing costs {exact(terrain.obstacle_cost)} more, and no base stands on it",
        "platform": "Only infantry may enter",
        "open": "Open ground",
    }[kind.going]
    sight = {
        "clear": "",
        "blocks": "blocks sight",
        "screens": f"blocks sight beyond {exact(terrain.wood_depth)} of depth",
    }
    return "; ".join(filter(None, (going, sight[kind.sight], "gives cover" * (kind.cover != "none")))) + "."


def reserves(charts: CoreRules) -> Paragraphs:
    rule = charts.reserves
    yield stated(
        "Arriving",
        rule,
        f"From turn {rule.from_turn} a unit arrives on {rule.need}+, and from turn {rule.certain_turn}",
        f"without a roll. A deep strike lands more than {exact(rule.deep_strike_beyond)} from every enemy.",
    )
    yield ruling(
        "Edges",
        f"Other units are put within {exact(rule.from_edge)} of their own edge. Outflankers roll a D3 for",
        "the west edge, the east, or either. Arriving is the unit's move. With no room, it stays in",
        "reserve.",
    )


def not_automated(powers: str) -> Paragraphs:
    yield ruling(
        "Left out",
        "Stratagems, command points, warlord traits, relics, faction rules, psychic powers other than",
        f"{powers}, and the floors of ruins are not played. An ability that a unit's card calls “not",
        "automated” has no effect.",
    )
