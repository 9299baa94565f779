from collections import Counter

import icepool
import pytest

from engine.core.dice import ScriptedDice, SeededDice, chance, parse_dice, totals


@pytest.mark.parametrize(
    ("text", "read"),
    [("d6", "D6"), ("2K6", "2D6"), ("W3 + 1", "D3+1"), ("1D6−1", "D6-1"), ("10d20", "10D20")],
)
def test_dice_in_english_polish_and_german(text, read):
    assert str(parse_dice(text)) == read


@pytest.mark.parametrize("text", ["", "6", "D", "D1", "0D6", "11D6", "D21", "D6+D6"])
def test_what_is_no_roll(text):
    with pytest.raises(ValueError, match="roll"):
        parse_dice(text)


@pytest.mark.parametrize(("text", "die"), [("2D6", 2 @ icepool.d6), ("3D3+1", 3 @ icepool.d(3) + 1)])
def test_odds_agree_with_icepool(text, die):
    assert dict(totals(text)) == pytest.approx({total: die.probability(total) for total in die.outcomes()})
    assert chance(text, 8) == pytest.approx(die.probability(">=", 8))


def test_seeded_dice_are_fair_and_depend_only_on_seed_and_index():
    rolls = [SeededDice(7).die(index, 6) for index in range(6000)]
    assert sorted(Counter(rolls)) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in Counter(rolls).values())
    assert SeededDice(7).die(5999, 6) == rolls[-1]
    assert [SeededDice(8).die(index, 6) for index in range(20)] != rolls[:20]


def test_a_script_says_when_it_does_not_fit():
    with pytest.raises(LookupError, match="wants another D6"):
        ScriptedDice([1]).die(1, 6)
    with pytest.raises(ValueError, match="a D3 is rolled"):
        ScriptedDice([4]).die(0, 3)
