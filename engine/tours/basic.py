"""The tour of a scenario that has none written for it. Bots play it."""

from __future__ import annotations

from pathlib import Path
from textwrap import shorten

from engine.files.tour_scripts import LONGEST_CAPTION, Step, Tour
from engine.games.registry import kind_of
from engine.games.setups import load_plan
from engine.text.language import named
from engine.text.tour_words import later


def basic_tour(path: Path) -> Tour:
    scenario = load_plan(path)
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
        *kind_of(scenario).guide().basic_steps(scenario),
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
