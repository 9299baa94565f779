"""The rules as played, made from the same data that the engine plays by."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.marks import Mark
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.endings import ways_to_win


class Paragraph(NamedTuple):
    name: str
    text: str
    mark: Mark


class Chapter(NamedTuple):
    title: str
    paragraphs: list[Paragraph]


def rulebook(scenario: Scenario, charts: Charts) -> list[Chapter]:
    mark = (scenario.victory or scenario.score).mark
    return [Chapter(scenario.name, [Paragraph("Winning", " ".join(ways_to_win(scenario)), mark)])]
