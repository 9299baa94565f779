"""The chapters that no edition changes: the ground, reserves, and what is left to the players."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.terms import ground_name
from engine.core.terrain import Terrain, TerrainKind
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.rules import CoreRules
from engine.text.language import tr
from engine.text.words import listed, sentence_case


class Core(NamedTuple):
    """An edition's part of the rulebook: its words for the order of play, and its chapters."""

    whole_turn: str
    activation: str
    turn_end: str
    may_leave: dict[str, str]
    chapters: tuple[tuple[str, Paragraphs], ...]


def ground(charts: CoreRules) -> Paragraphs:
    spacing, terrain = charts.spacing, charts.terrain
    yield stated(
        tr("Spacing"),
        spacing,
        tr(
            "After a move each model stands within {coherency} of another of its unit. Only a charge or an "
            "intervention comes within {engagement} of a new enemy; units that near are engaged.",
            coherency=exact(spacing.coherency),
            engagement=exact(spacing.engagement),
        ),
    )
    yield ruling(
        tr("Measuring"),
        tr(
            "Measure between the nearest edges of bases and hulls. “Within” includes the limit. Coherency "
            "asks for one squadmate and no more, so a unit may stand in separate knots. Friendly infantry "
            "make way for one another, and hulls for nobody. A hull turns for free, before or after it "
            "drives."
        ),
    )
    yield ruling(
        tr("Sight"),
        tr(
            "A model sees another along any free line from base or hull to base or hull. Terrain and other "
            "vehicles block it, and infantry do not. Nothing hides a flying aircraft, or hides from one."
        ),
    )
    alike: dict[str, list[str]] = {}
    for name, kind in terrain.kinds.items():
        alike.setdefault(_terrain(terrain, kind), []).append(ground_name(name))
    for text, names in alike.items():
        yield stated(sentence_case(listed(names)), terrain, text)


def _terrain(terrain: Terrain, kind: TerrainKind) -> str:
    going = {
        "impassable": tr("Impassable"),
        "difficult": tr("Each inch costs {difficult_cost}", difficult_cost=exact(terrain.difficult_cost)),
        "obstacle": tr(
            "Crossing costs {obstacle_cost} more, and no base stands on it",
            obstacle_cost=exact(terrain.obstacle_cost),
        ),
        "platform": tr("Only infantry may enter"),
        "open": tr("Open ground"),
    }[kind.going]
    if kind.difficult:
        going += "; " + tr("each inch costs {difficult_cost}", difficult_cost=exact(terrain.difficult_cost))
    sight = {
        "clear": "",
        "blocks": tr("blocks sight"),
        "screens": tr("blocks sight beyond {wood_depth} of depth", wood_depth=exact(terrain.wood_depth)),
    }
    return (
        "; ".join(filter(None, (going, sight[kind.sight], tr("gives cover") * (kind.cover != "none")))) + "."
    )


def reserves(charts: CoreRules) -> Paragraphs:
    rule = charts.reserves
    yield stated(
        tr("Arriving"),
        rule,
        tr(
            "From turn {from_turn} a unit arrives on {need}+, and from turn {certain_turn} without a roll. "
            "A deep strike lands more than {deep_strike_beyond} from every enemy.",
            from_turn=rule.from_turn,
            need=rule.need,
            certain_turn=rule.certain_turn,
            deep_strike_beyond=exact(rule.deep_strike_beyond),
        ),
    )
    yield ruling(
        tr("Edges"),
        tr(
            "Other units are put within {from_edge} of their own edge. Outflankers roll a D3 for an edge "
            "beside their own: the west or south one, the east or north one, or either. Arriving is the "
            "unit's move. With no room, it stays in reserve.",
            from_edge=exact(rule.from_edge),
        ),
    )


def abilities() -> Paragraphs:
    yield ruling(
        tr("What a unit's card says"),
        tr(
            "Each ability is played as the unit's card words it. Bonuses of different abilities add up, and "
            "one ability never counts twice. What an ability lets a player do is offered in its step, and "
            "never done unasked."
        ),
        Reroll.RULING,
    )
    yield ruling(
        tr("Ahead of the battle"),
        tr(
            "Infiltrators deploy with their team. Scouts move once all have deployed, the first side's first."
        ),
    )


def not_automated() -> Paragraphs:
    yield ruling(
        tr("Left out"),
        tr(
            "An army's own stratagems and the floors of ruins are not played. An ability that a unit's card "
            "calls “not automated” has no effect; the referee can re-roll or modify a roll for it."
        ),
    )
