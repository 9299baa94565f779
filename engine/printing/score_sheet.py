"""A page to keep the score on with a pencil."""

from __future__ import annotations

from collections.abc import Iterator

from reportlab.platypus import Flowable

from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.games.registry import AnySetup, kind_of
from engine.paper.pages import HEADING, STRONG, grid, text
from engine.paper.printer import ROOMY
from engine.text.language import tr


def score_sheet(setup: AnySetup) -> Iterator[Flowable]:
    yield text(tr("Score sheet"), HEADING)
    yield grid(
        [["", *map(side_name, SIDES)], [tr("Player"), "", ""], [tr("Force"), "", ""]], (20, 40, 40), ROOMY
    )
    printer = kind_of(setup.scenario).printer()
    rows = printer.points(setup.scenario)
    totals = [[text(name, STRONG), "", "", ""] for name in (tr("Total"), tr("Winner"))]
    yield grid(
        [[tr("Points"), tr("Worth"), *map(side_name, SIDES)], *([*row, "", ""] for row in rows), *totals],
        (26, 42, 16, 16),
        ROOMY,
    )
    yield from printer.track(setup.scenario)
