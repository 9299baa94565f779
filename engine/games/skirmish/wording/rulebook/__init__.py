"""The rules as played, made from the same data that the engine plays by."""

from __future__ import annotations

from engine.core.rulebook import Chapter, Paragraph
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.wording.rulebook import (
    fighting,
    fortune,
    mission,
    moving,
    points,
    preparing,
    special_rules,
    turn,
)
from engine.text.language import named, tr

__all__ = ["Chapter", "Paragraph", "rulebook"]


def rulebook(scenario: Scenario, charts: Charts) -> list[Chapter]:
    """A chapter with nothing to say in this scenario is left out."""
    chapters = (
        (named("scenario", scenario.name), mission.special_rules(scenario, charts)),
        (tr("Set-up"), preparing.set_up(scenario, charts)),
        (tr("Scoring"), points.scoring(scenario)),
        (tr("Task cards"), points.task_cards(scenario, charts)),
        (tr("The turn"), turn.order_of_play(scenario, charts)),
        (tr("Movement and terrain"), moving.movement(charts)),
        (tr("Shooting"), fighting.shooting(charts)),
        (tr("Close combat"), fighting.close_combat(charts)),
        (tr("Wounds"), fighting.wounds(charts)),
        (tr("Psychology"), turn.psychology(charts)),
        (tr("Magic"), fortune.magic(charts)),
        (tr("Weather and events"), fortune.weather_and_events(scenario, charts)),
        (tr("Equipment"), preparing.equipment(charts)),
        (tr("Special rules"), special_rules.special_rules(charts)),
        (tr("Skills"), special_rules.skills(charts)),
        (tr("Options"), preparing.options(scenario, charts)),
    )
    written = (Chapter(title, list(paragraphs)) for title, paragraphs in chapters)
    return [chapter for chapter in written if chapter.paragraphs]
