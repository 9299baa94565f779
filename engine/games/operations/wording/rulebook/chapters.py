"""The rulebook's chapters, in their order."""

from __future__ import annotations

from engine.core.rulebook import Chapter
from engine.games.operations.editions.charts import EditionRules
from engine.games.operations.rules import Operation
from engine.games.operations.wording.phrasing import PHRASING
from engine.games.operations.wording.rulebook import common, mission, turn
from engine.text.language import named, tr, trc


def rulebook(scenario: Operation, charts: EditionRules) -> list[Chapter]:
    """A chapter with nothing to say under these options is left out."""
    core = PHRASING[scenario.edition].rulebook(scenario, charts)
    chapters = (
        (named("scenario", scenario.name), mission.winning(scenario)),
        (tr("Teams"), mission.teams(scenario)),
        (tr("Set-up"), mission.set_up(scenario)),
        (trc("operations", "The turn"), turn.order_of_play(scenario, core)),
        (tr("Field effects"), turn.fields(scenario)),
        (tr("Orders"), turn.orders(scenario)),
        (tr("Measuring and terrain"), common.ground(charts)),
        *core.chapters,
        (tr("Options"), mission.options(scenario)),
    )
    written = (Chapter(title, list(paragraphs)) for title, paragraphs in chapters)
    return [chapter for chapter in written if chapter.paragraphs]
