"""The rules as played, made from the same data that the engine plays by."""

from __future__ import annotations

from engine.core.rulebook import Chapter, stated
from engine.operations.rules import CoreRules, Operation


def rulebook(scenario: Operation, charts: CoreRules) -> list[Chapter]:
    return [Chapter(scenario.name, [stated("Winning", scenario.mission, scenario.summary)])]
