"""A short run of what `tests/benchmarks/monkey.py` does at length."""

import pytest

from tests.breadth import if_wide
from tests.monkey import Monkey

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [11, *if_wide(31)])
def test_random_gestures_raise_nothing(seed):
    monkey = Monkey(seed)
    monkey.wander(120)
    assert len(monkey.seen) > 1
