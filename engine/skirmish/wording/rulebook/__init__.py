"""The rules as played, made from the same data that the engine plays by."""

from __future__ import annotations

from engine.core.rulebook import Chapter, Paragraph
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.rulebook import fighting, fortune, mission, moving, points, preparing, turn

__all__ = ["Chapter", "Paragraph", "rulebook"]


def rulebook(scenario: Scenario, charts: Charts) -> list[Chapter]:
    """A chapter with nothing to say in this scenario is left out."""
    chapters = (
        (scenario.name, mission.special_rules(scenario, charts)),
        ("Set-up", preparing.set_up(scenario, charts)),
        ("Scoring", points.scoring(scenario)),
        ("Task cards", points.task_cards(scenario, charts)),
        ("The turn", turn.order_of_play(scenario, charts)),
        ("Movement and terrain", moving.movement(charts)),
        ("Shooting", fighting.shooting(charts)),
        ("Close combat", fighting.close_combat(charts)),
        ("Wounds", fighting.wounds(charts)),
        ("Psychology", turn.psychology(charts)),
        ("Magic", fortune.magic(charts)),
        ("Weather and events", fortune.weather_and_events(scenario, charts)),
        ("Equipment", preparing.equipment(charts)),
        ("Options", preparing.options(scenario, charts)),
    )
    written = (Chapter(title, list(paragraphs)) for title, paragraphs in chapters)
    return [chapter for chapter in written if chapter.paragraphs]
