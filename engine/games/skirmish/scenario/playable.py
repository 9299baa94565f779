"""Why a scenario cannot be played with these charts, whatever the warbands."""

from __future__ import annotations

import shapely

from engine.core.decisions import inches
from engine.core.errors import BadInput, unknown
from engine.core.terrain import Piece
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.scenario.definition import Scenario
from engine.geometry.regions import without
from engine.geometry.shapes import at_least, disc
from engine.text.language import later, tr


def check_scenario(scenario: Scenario, charts: Charts) -> None:
    check_terrain(scenario, charts)
    _check_deck(scenario, charts)
    _check_tokens(scenario)
    _check_first_darkness(scenario)


def check_terrain(scenario: Scenario, charts: Charts) -> None:
    for piece in (*scenario.terrain.loose, *scenario.pieces):
        check_kind(piece, charts, f"terrain, {piece.name}")


def check_kind(piece: Piece, charts: Charts, place: str) -> None:
    if piece.kind not in charts.terrain.kinds:
        raise unknown(later("kind of terrain", "unknown"), piece.kind, charts.terrain.kinds, place)


def _check_deck(scenario: Scenario, charts: Charts) -> None:
    if (rule := scenario.tasks) is None:
        return
    for key, cards in (("deck", rule.deck), ("pass_only_with", rule.pass_only_with)):
        for card in cards:
            if card not in charts.tasks:
                raise unknown(later("task card", "unknown"), card, charts.tasks, f"tasks.{key}")
    if len(set(rule.deck)) < len(rule.deck):
        raise BadInput(tr("a card is named twice"), place="tasks.deck")
    if (drawn := rule.draw * (1 + rule.pool)) > (size := len(rule.deck or charts.tasks)):
        raise BadInput(
            tr("{drawn} cards are drawn from a deck of {size}", drawn=drawn, size=size), place="tasks.draw"
        )


def _check_tokens(scenario: Scenario) -> None:
    if (rule := scenario.placed_tokens) is None:
        return
    ground = shapely.box(0, 0, *scenario.size).buffer(-rule.from_edge)
    if without(ground, (tower.polygon.buffer(rule.from_tower) for tower in scenario.tower_areas)).is_empty:
        raise BadInput(
            tr(
                "no ground is more than {from_edge:g}″ from the edges and {from_tower:g}″ from the towers",
                from_edge=rule.from_edge,
                from_tower=rule.from_tower,
            ),
            place="placed_tokens",
        )


def _check_first_darkness(scenario: Scenario) -> None:
    """On an oblong table the marker may start on a long edge, where it is nearest to the centre."""
    if (darkness := scenario.darkness) is None:
        return
    light, _ = darkness.steps(disc(*scenario.centre, min(scenario.centre)))[0]
    for zone in scenario.zones_by_name.values():
        if at_least(zone.area.gap(light), 0.0):
            raise BadInput(
                tr(
                    "all of the {zone} zone is in the first darkness, which may leave no more than "
                    "{radius} round the centre",
                    zone=zone,
                    radius=inches(light.radius),
                ),
                place="zones",
            )
