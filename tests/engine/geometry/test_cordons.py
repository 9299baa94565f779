"""The quick way of ruling out a path never rules out one that is there."""

from math import cos, sin, tau
from random import Random

import pytest

from engine.geometry import path_search
from engine.geometry.cordons import is_cordoned
from engine.geometry.course import Course
from engine.geometry.shapes import disc, overlaps

MOVER, TABLE = disc(10, 10, 0.5), (40, 40)


def shut(solids, end, horizon=8):
    return is_cordoned(Course(MOVER, TABLE, solids, horizon=horizon), disc(*end, 0), [end])


@pytest.mark.parametrize(("apart", "is_shut"), [(1.99, True), (2.0, False)])
def test_a_rank_is_a_cordon_if_no_base_fits_between_its_files(apart, is_shut):
    assert shut([disc(13, 10.3 + apart * n, 0.5) for n in range(-3, 4)], (16, 10)) == is_shut


@pytest.mark.parametrize(("horizon", "is_shut"), [(7.2, True), (7.3, False)])
def test_a_short_rank_is_one_only_if_the_way_round_its_ends_is_too_far(horizon, is_shut):
    # Past an end is 2″ aside, halfway along 6″: 2 × √13 = 7.21″.
    assert shut([disc(13, y, 0.5) for y in (9, 10, 11)], (16, 10), horizon) == is_shut


@pytest.mark.parametrize(("end", "is_shut"), [((10.5, 10), False), ((15, 10), True)])
def test_a_ring_round_the_mover_shuts_off_only_what_is_outside(end, is_shut):
    ring = [disc(10 + 2 * cos(tau * n / 8), 10 + 2 * sin(tau * n / 8), 0.5) for n in range(8)]
    assert shut(ring, end, horizon=30) == is_shut


def test_in_a_scrum_the_search_finds_the_same_ways_without_it(monkeypatch):
    rng, cases = Random(1), []
    for _ in range(60):
        bases = [MOVER, disc(rng.uniform(13, 17), rng.uniform(8, 12), 0.5)]
        for _ in range(rng.randrange(20, 90)):
            base = disc(rng.uniform(8, 19), rng.uniform(5, 15), rng.choice((0.4, 0.5, 0.8)))
            bases += [base] * (not any(overlaps(base, other) for other in bases))
        cases.append((Course(MOVER, TABLE, bases[1:], horizon=8), bases[1], lambda _: True))
    answers = []
    monkeypatch.setattr(path_search, "_BEFORE_DOUBT", 1)
    monkeypatch.setattr(path_search, "is_cordoned", lambda *asked: answers.append(is_cordoned(*asked)))
    ways = [path_search.to_contact(*case) for case in cases]
    monkeypatch.setattr(path_search, "is_cordoned", is_cordoned)
    assert ways == [path_search.to_contact(*case) for case in cases]
    assert min(sum(answers), sum(map(bool, ways))) > 10
