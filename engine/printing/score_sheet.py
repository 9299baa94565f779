"""A page to keep the score on with a pencil."""

from __future__ import annotations

from collections.abc import Iterator

from reportlab.platypus import Flowable

from engine.core.language import tr
from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.files.games import AnySetup
from engine.operations.rules import Operation
from engine.operations.wording.terms import SCORE_NAMES
from engine.printing.paper import HEADING, STRONG, grid, text
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.terms import SCORE_LINES

_ROOMY, _MOST_ROUNDS, _OPEN_ENDED = 6.5, 20, 10


def score_sheet(setup: AnySetup) -> Iterator[Flowable]:
    yield text(tr("Score sheet"), HEADING)
    yield grid(
        [["", *map(side_name, SIDES)], [tr("Player"), "", ""], [tr("Force"), "", ""]], (20, 40, 40), _ROOMY
    )
    plan = setup.scenario
    rows = [*(_skirmish_points(plan) if isinstance(plan, Scenario) else _mission_points(plan))]
    totals = [[text(name, STRONG), "", "", ""] for name in (tr("Total"), tr("Winner"))]
    yield grid(
        [[tr("Points"), tr("Worth"), *map(side_name, SIDES)], *([*row, "", ""] for row in rows), *totals],
        (26, 42, 16, 16),
        _ROOMY,
    )
    if isinstance(plan, Scenario):
        columns = [tr("Round"), tr("Red's losses"), tr("Blue's losses")]
        columns += [tr("Radius of the light")] * bool(plan.darkness) + [tr("Meteors fall on")] * bool(
            plan.meteors
        )
        track = []
        for round_ in range(1, min(plan.time.round_cap or _OPEN_ENDED, _MOST_ROUNDS) + 1):
            row = [str(round_), "", "", *[""] * bool(plan.darkness)]
            if meteors := plan.meteors:
                row.append(f"{meteors.shown(round_)}+" if meteors.rolled_in(round_) else "–")
            track.append([*row, ""])
        yield grid(
            [[*columns, tr("Notes")], *track],
            (10, *[15] * (len(columns) - 1), 40),
            _ROOMY if len(track) <= 12 else 4,
        )


def _skirmish_points(plan: Scenario) -> Iterator[tuple[str, str]]:
    for key, name in SCORE_LINES.items():
        line = getattr(plan.score, key)
        each, most, share = min(line.each, line.most), line.most, f"{plan.score.casualty_share:.0%}"
        worth = {
            "objective": tr("{each} for winning", each=each),
            "casualties": tr(
                "{each} for each whole {share} of the enemy, up to {most}", each=each, share=share, most=most
            ),
        }
        if each:
            yield tr(name), worth.get(key, tr("{each} for each, up to {most}", each=each, most=most))


def _mission_points(plan: Operation) -> Iterator[tuple[str, str]]:
    mission = plan.mission
    for turn in range(1, mission.turns + 1) if mission.objectives and mission.objective_points else ():
        yield (
            tr("Objectives, turn {turn}", turn=turn),
            tr("{objective_points} for each that is held", objective_points=mission.objective_points),
        )
    for key, name in SCORE_NAMES.items():
        if key != "objectives" and (points := getattr(mission, key)):
            yield tr(name), str(points)
