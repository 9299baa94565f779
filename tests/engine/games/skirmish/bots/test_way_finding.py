"""The bot's ways round the terrain."""

from math import dist, inf
from random import Random

import pytest

from engine.games.skirmish.bots.tactician.way_finding import Chart, Field
from engine.geometry.shapes import disc
from tests.tables import Table, piece

KINDS = ("building", "building", "wood", "hedge")


def laid_out(rng, kinds=KINDS):
    """Square to a grid, so that many ways are equally long."""
    plots = rng.sample([(x, y) for x in range(8, 41, 8) for y in range(8, 41, 8)], 14)
    terrain = [piece(rng.choice(kinds), x, y, rng.choice((4, 6)), 4) for x, y in plots]
    chart = Chart(Table(terrain=terrain).state.board, disc(0.0, 0.0, 0.5))
    points = [(float(x), float(y)) for x in range(2, 48, 2) for y in range(2, 48, 2)]
    return chart, [point for point in points if chart.course.is_free(point)]


def test_a_way_goes_round_the_nearer_end_of_a_building():
    chart = Chart(Table(terrain=[piece("building", 20, 20, 10, 2)]).state.board, disc(0.0, 0.0, 0.5))
    way = Field(chart, ((22.0, 30.0),)).way((22.0, 10.0))
    assert way.path == tuple(pytest.approx(at, abs=0.01) for at in ((25.5, 18.5), (25.5, 21.5), (22, 30)))
    assert way.length == pytest.approx(2 * (3.5**2 + 8.5**2) ** 0.5 + 3, abs=0.01)


def test_no_way_leads_into_a_closed_yard():
    yard = [
        piece("building", *each)
        for each in ((20, 15, 12, 2), (20, 25, 12, 2), (15, 20, 2, 8), (25, 20, 2, 8))
    ]
    field = Field(Chart(Table(terrain=yard).state.board, disc(0.0, 0.0, 0.5)), ((20.0, 20.0),))
    assert (field.way((5.0, 5.0)).length, field.way((21.0, 20.0)).length) == (inf, 1.0)


@pytest.mark.parametrize("seed", range(4))
def test_a_way_among_buildings_is_as_short_as_any_by_their_corners(seed):
    rng = Random(seed)
    chart, free = laid_out(rng, ["building"])
    ends, cost = tuple(rng.sample(free, 2)), chart.course.cost
    left, known = dict.fromkeys(chart.points, inf) | dict.fromkeys(ends, 0.0), {}
    while left:
        length = known[here] = left.pop(here := min(left, key=left.get))
        left = {point: min(best, length + cost(point, here)) for point, best in left.items()}
    field = Field(chart, ends)
    for start in rng.sample(free, 30):
        way = field.way(start)
        assert way.length == pytest.approx(min(known[at] + cost(start, at) for at in known))
        assert way.length == pytest.approx(sum(map(dist, (start, *way.path), way.path)))


@pytest.mark.parametrize("seed", range(6))
def test_a_way_is_the_very_same_whatever_was_asked_before(seed):
    """Otherwise a game could go differently after an undo or a load."""
    rng = Random(seed)
    chart, free = laid_out(rng)
    for count in (1, 1, 1, 2, 5):
        ends, starts = tuple(rng.sample(free, count)), rng.sample(free + chart.points * 5, 60)
        field = Field(chart, ends)
        assert [field.way(at) for at in starts] == [Field(chart, ends).way(at) for at in starts]
