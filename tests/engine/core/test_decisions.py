import pytest

from engine.core.decisions import refuse


@pytest.mark.parametrize(
    ("measured", "words"),
    [(10.44, "10.4″ of 8″"), (8.016, "8.02″ of 8″"), (8.0002, "8.0002″ of 8″"), (8, "8″ of 8″")],
)
def test_a_near_miss_shows_enough_decimals(measured, words):
    assert str(refuse("run", "{measured} of {limit}", measured, 8)) == words


def test_a_name_is_never_read_as_a_template():
    assert str(refuse("move", "{model} waits", model="{limit}")) == "{limit} waits"
