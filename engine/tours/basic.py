"""The tour of a scenario that has none written for it. Bots play it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import Any

from engine.core.language import named
from engine.files.content import load_scenario
from engine.files.operations import is_operation, load_operation
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.endings import ways_to_win
from engine.tours.script import LONGEST_CAPTION, Step, Tour
from engine.tours.words import later


def basic_tour(path: Path) -> Tour:
    scenario = load_operation(path)[0] if is_operation(path) else load_scenario(path)
    about = shorten(named("scenario", scenario.summary), LONGEST_CAPTION, placeholder="…") or later(
        "This is the table."
    )
    laid = {"type": "phase_began", "phase": "markers"}
    deployed = {"type": "phase_began", "round": 1}
    steps = (
        Step(named("scenario", scenario.name), about, until=laid, quick=True),
        Step(
            later("Deployment"),
            later("Each side deploys in its own zone."),
            show=("zones",),
            until=deployed,
            quick=True,
        ),
        *(_of_a_skirmish(scenario) if isinstance(scenario, Scenario) else _of_an_operation()),
        Step(
            later("The end"),
            later("The bots have played this game out, and here is their score."),
            show=("score",),
            until={"type": "game_ended"},
            bots=True,
            quick=True,
        ),
    )
    return Tour(str(path.resolve()), steps)


def _first(title: str, caption: str, show: str, **event: Any) -> Step:
    """Left out if the bots' game never comes to it."""
    return Step(title, caption, show=(show,), until=event, bots=True, quick=True, optional=True)


def _of_a_skirmish(scenario: Scenario) -> Iterator[Step]:
    if scenario.wall:
        yield Step(
            later("The wall"),
            later("The gate is the only way through the wall."),
            look=("gate",),
            show=("gate",),
        )
    if scenario.has_tokens and not scenario.searching:
        yield Step(later("Treasure"), later("These are the treasure tokens."), show=("tokens",))
    if scenario.tasks:
        yield Step(later("Tasks"), later("Task cards set goals beside the main objective."), show=("cards",))
    for way in ways_to_win(scenario):
        yield Step(later("How to win"), way, show=("mission",))
    if scenario.darkness:
        caption = later("Each round the darkness closes in, and takes those it catches.")
        yield _first(later("The darkness"), caption, "light", type="darkness_closed")
    if scenario.meteors:
        caption = later("Meteors may strike the centre, and grow likelier each round.")
        yield _first(later("Meteors"), caption, "centre", type="dice_rolled", purpose="meteors")
    if scenario.searching:
        caption = later("One tower hides the treasure. A bearer beside a tower may search it.")
        yield _first(later("Searching"), caption, "towers", type="marker_turned")
    if scenario.depositing:
        caption = later("A bearer carries a token to a tower and deposits it.")
        yield _first(later("Depositing"), caption, "towers", type="token_deposited")
    yield _first(
        later("Casualties"),
        later("The list on the left keeps count of the fallen."),
        "dice",
        type="model_removed",
    )


def _of_an_operation() -> Iterator[Step]:
    yield _first(
        later("Team cards"), later("A side plays a card, and that team acts."), "cards", type="team_activated"
    )
    caption = later("An objective scores for the side with more models near it.")
    yield _first(later("Objectives"), caption, "objectives", type="points_scored", line="objectives")
