"""The rules as played, made from the same data that the engine plays by."""

from __future__ import annotations

from engine.core.rulebook import Chapter
from engine.operations.rules import CoreRules, Operation
from engine.operations.wording.rulebook import common, eighth, mission, turn


def rulebook(scenario: Operation, charts: CoreRules) -> list[Chapter]:
    """A chapter with nothing to say under these options is left out."""
    chapters = (
        (scenario.name, mission.winning(scenario)),
        ("Teams", mission.teams(scenario)),
        ("Set-up", mission.set_up(scenario)),
        ("The turn", turn.order_of_play(scenario)),
        ("Field effects", turn.fields(scenario)),
        ("Orders", turn.orders(scenario)),
        ("Measuring and terrain", common.ground(charts)),
        ("Reserves", common.reserves(charts)),
        ("Movement", eighth.movement(charts)),
        ("Psychic powers", eighth.psychic(charts)),
        ("Shooting", eighth.shooting(charts)),
        ("Wounds", eighth.wounds(charts)),
        ("Charges, fights and morale", eighth.close_combat(charts)),
        ("Not automated", common.not_automated()),
        ("Options", mission.options(scenario)),
    )
    written = (Chapter(title, list(paragraphs)) for title, paragraphs in chapters)
    return [chapter for chapter in written if chapter.paragraphs]
