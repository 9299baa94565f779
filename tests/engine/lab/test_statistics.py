"""Intervals, against figures from tables and against their promise."""

from random import Random

import pytest

from engine.lab.statistics import (
    Moments,
    beyond_luck,
    coin_tail,
    games_to_tell,
    student,
    student_tail,
    wilson,
)


def moments(*rows):
    found = Moments(len(rows[0]))
    for row in rows:
        found.add(*row)
    return found


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"),
    [(0, 20, 0, 0.1611), (50, 100, 0.4038, 0.5962), (81, 263, 0.2553, 0.3662)],
)
def test_wilsons_interval(hits, tries, low, high):
    assert wilson(hits, tries)[1:3] == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "value"), [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)]
)
def test_students_t(freedom, value):
    assert student(freedom) == pytest.approx(value, abs=2e-3)


@pytest.mark.parametrize(
    ("t", "freedom", "tail"),
    [
        (12.706, 1, 0.05),
        (9.925, 2, 0.01),
        (4.032, 5, 0.01),
        (4.587, 10, 0.001),
        (2.576, 5000, 0.01),
        (0, 7, 1),
    ],
)
def test_the_tail_of_students_t(t, freedom, tail):
    assert student_tail(t, freedom) == student_tail(-t, freedom) == pytest.approx(tail, rel=2e-3)


@pytest.mark.parametrize(
    ("hits", "tries", "tail"),
    [(9, 10, 22 / 1024), (1, 10, 22 / 1024), (5, 10, 1), (0, 0, 1), (5100, 10_000, 0.0466)],
)
def test_the_tail_of_a_coin(hits, tries, tail):
    assert coin_tail(hits, tries) == pytest.approx(tail, rel=2e-3)


def test_each_figure_that_stands_out_lowers_the_bar_for_the_next():
    # The bars are 0.05 ÷ 3, ÷ 2 and ÷ 1.
    assert beyond_luck({"a": 0.016, "b": 0.024, "c": 0.06}, 0.05) == {"a", "b"}
    assert beyond_luck({"a": 0.017, "b": 0.024, "c": 0.03}, 0.05) == set()


def test_sixty_to_forty_takes_about_two_hundred_games():
    assert games_to_tell(0.1, 0.5, 0.05) == 196  # (1.96 + 0.84)² × 25


def test_a_mean_has_the_usual_interval():
    # 2, 4 and 9 have a mean of 5 and a variance of 13, so the half-width is 4.303 × √(13 ÷ 3).
    found = moments([(2, 1)], [(4, 1)], [(9, 1)]).estimate("signed")
    assert found == pytest.approx((5, 5 - 8.957, 5 + 8.957, 3), abs=1e-3)


def test_pairing_takes_out_what_the_seeds_have_in_common():
    # The differences are 1, 2 and 3, whatever the level: the half-width is 4.303 × √(1 ÷ 3).
    found = moments([(100, 1), (101, 1)], [(0, 1), (2, 1)], [(50, 1), (53, 1)]).difference("signed")
    assert found == pytest.approx((2, 2 - 2.484, 2 + 2.484, 3), abs=1e-3)


def test_one_game_shows_no_difference_and_no_game_no_figure():
    assert moments([(0, 1), (9, 1)]).difference("signed").holds_zero
    assert moments([(0, 0)]).estimate("signed") is None


def test_games_that_agree_do_not_give_a_rate_an_interval_of_no_width():
    found = moments(*[[(1, 1), (1, 1)]] * 10).difference("rate")
    assert found.value == 0
    assert found.high > 0.15


@pytest.mark.slow
@pytest.mark.parametrize("rate", [True, False])
def test_a_difference_is_covered_about_nineteen_times_in_twenty(rate):
    rng, covered = Random(4), 0

    def part(share):
        tries = int(rng.random() < 0.8) if rate else rng.randrange(8)
        return sum(rng.random() < share for _ in range(tries)), tries

    for _ in range(300):
        found = moments(*([part(0.3), part(0.45)] for _ in range(50))).difference("rate" if rate else "share")
        covered += found.low <= 0.15 <= found.high
    assert 0.92 <= covered / 300 <= 0.985


@pytest.mark.parametrize("kind", ["rate", "share", "mean", "signed"])
def test_what_was_never_seen_may_still_happen(kind):
    assert moments(*[[(0, 1)]] * 20).estimate(kind).high > 0.1
    assert moments(*[[(0, 1), (0, 1)]] * 20).difference(kind).high > 0.09


def charges(rng, share):
    """A game has a few, and each fails by itself."""
    tries = rng.randrange(6)
    return sum(rng.random() < share for _ in range(tries)), tries


GAMES = {
    "rate": ("rate", lambda rng, share: (rng.random() < share, 1)),
    "share of charges": ("share", charges),
    "share that comes in clumps": ("share", lambda rng, share: (4 * (rng.random() < share), 4)),
    "share of points": ("share", lambda rng, share: (rng.random() * (rng.random() < min(2 * share, 1)), 1)),
    "count": ("mean", lambda rng, share: (sum(rng.random() < share / 5 for _ in range(5)), 1)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("share", "games"), [(0.005, 20), (0.02, 20), (0.02, 100), (0.4, 20)])
def test_a_figure_near_zero_is_covered_about_nineteen_times_in_twenty(name, share, games):
    (kind, play), rng = GAMES[name], Random(7)
    runs = [moments(*([play(rng, share)] for _ in range(games))).estimate(kind) for _ in range(300)]
    assert sum(found.low <= share <= found.high for found in runs) / 300 >= 0.92
    assert min(found.high - found.low for found in runs) < 0.5
