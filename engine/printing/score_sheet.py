"""A page to keep the score on with a pencil."""

from __future__ import annotations

from collections.abc import Iterator

from reportlab.platypus import Flowable

from engine.files.games import AnySetup
from engine.operations.rules import Operation
from engine.operations.wording.terms import SCORE_NAMES
from engine.printing.paper import HEADING, SIDE_NAMES, STRONG, grid, text
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.terms import SCORE_LINES

_SIDES = [*SIDE_NAMES.values()]
_ROOMY, _MOST_ROUNDS, _OPEN_ENDED = 6.5, 20, 10


def score_sheet(setup: AnySetup) -> Iterator[Flowable]:
    yield text("Score sheet", HEADING)
    yield grid([["", *_SIDES], ["Player", "", ""], ["Force", "", ""]], (20, 40, 40), _ROOMY)
    plan = setup.scenario
    rows = [*(_skirmish_points(plan) if isinstance(plan, Scenario) else _mission_points(plan))]
    totals = [[text(name, STRONG), "", "", ""] for name in ("Total", "Winner")]
    yield grid(
        [["Points", "Worth", *_SIDES], *([*row, "", ""] for row in rows), *totals], (26, 42, 16, 16), _ROOMY
    )
    if isinstance(plan, Scenario):
        columns = ["Round", "Red's losses", "Blue's losses"]
        columns += ["Radius of the light"] * bool(plan.darkness) + ["Meteors fall on"] * bool(plan.meteors)
        track = []
        for round_ in range(1, min(plan.time.round_cap or _OPEN_ENDED, _MOST_ROUNDS) + 1):
            row = [str(round_), "", "", *[""] * bool(plan.darkness)]
            if meteors := plan.meteors:
                row.append(f"{meteors.shown(round_)}+" if meteors.rolled_in(round_) else "–")
            track.append([*row, ""])
        yield grid(
            [[*columns, "Notes"], *track],
            (10, *[15] * (len(columns) - 1), 40),
            _ROOMY if len(track) <= 12 else 4,
        )


def _skirmish_points(plan: Scenario) -> Iterator[tuple[str, str]]:
    for key, name in SCORE_LINES.items():
        line = getattr(plan.score, key)
        each, most, share = min(line.each, line.most), line.most, f"{plan.score.casualty_share:.0%}"
        worth = {
            "objective": f"{each} for winning",
            "casualties": f"{each} for each whole {share} of the enemy, up to {most}",
        }
        if each:
            yield name, worth.get(key, f"{each} for each, up to {most}")


def _mission_points(plan: Operation) -> Iterator[tuple[str, str]]:
    mission = plan.mission
    for turn in range(1, mission.turns + 1) if mission.objectives and mission.objective_points else ():
        yield f"Objectives, turn {turn}", f"{mission.objective_points} for each that is held"
    for key, name in SCORE_NAMES.items():
        if key != "objectives" and (points := getattr(mission, key)):
            yield name, str(points)
