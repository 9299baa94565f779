import pytest

from engine.core.decisions import Done
from engine.games.operations.actions import Advance, DeclareCharge, Embark, Fire
from tests.battlefields import HAIR, RED, Battlefield, gun, squad, tank

BOARD = Embark("red-2", "red-1")


def beside(unit, *others, blue=None):
    """The hull's east side is at x = 11."""
    return Battlefield(red=[tank(10, 10, capacity=4), unit, *others], blue=blue or [squad(40, 40)]).play(
        "move"
    )


@pytest.mark.parametrize(("x", "fits"), [(13, True), (13 + HAIR, False)])
def test_the_whole_unit_embarks_from_within_3_inches(x, fits):
    assert bool(beside(squad(x, 10, count=2)).refusal(BOARD)) != fits


def test_a_unit_embarks_after_its_move_and_stays_in_for_the_turn():
    b = beside(squad(18, 10))
    b.do(b.shift("red-2", -5, 0), BOARD)
    assert not b["red-2.1"].on_table and "cannot get out" in b.refusal(b.row("red-2", 13, 10))
    assert not b.refusal(b.shift("red-1", 0, 12))


@pytest.mark.parametrize(
    ("unit", "aboard", "why"),
    [
        (squad(12, 10, count=2, seats=2), 0, ""),
        (squad(12, 10, count=2, seats=2), 1, "need 4 seats; free in Unit 1: 3"),
        (tank(13, 10), 0, "infantry"),
        (squad(12, 10, faction="Others"), 0, "own army's"),
    ],
)
def test_who_has_a_seat(unit, aboard, why):
    found = beside(unit, *[squad(inside="red-1")] * aboard).refusal(BOARD)
    assert why in found and bool(found) == bool(why)


def test_an_engaged_unit_cannot_embark():
    assert "engaged" in beside(squad(13, 10), blue=[squad(15, 10)]).refusal(BOARD)


def test_passengers_get_out_within_3_inches_and_then_act_normally():
    b = Battlefield(
        red=[tank(10, 10, capacity=4), squad(None, None, gun(), inside="red-1")], blue=[squad(22, 10)]
    )
    b.play("move", "shoot", "charge")
    assert "within 3″" in b.refusal(b.row("red-2", 14.5 + HAIR, 10))
    b.do(b.row("red-2", 14.5, 10))
    assert "cannot get in again" in b.refusal(BOARD)
    b.do(b.shift("red-2", 4, 0), Done())
    assert not b.refusal(Fire("red-2", "blue-1"))
    assert not b.do(Done()).refusal(DeclareCharge("red-2", ("blue-1",)))


def test_nobody_gets_out_once_the_transport_has_rolled_to_advance():
    b = beside(squad(inside="red-1")).do(Advance("red-1"), dice=[1])
    assert "moved this turn" in b.refusal(b.row("red-2", 13, 10))


@pytest.mark.parametrize("drives", [True, False])
def test_passengers_act_with_their_own_team_and_stay_in_a_transport_that_has_moved(drives):
    red = [tank(10, 10, capacity=4), squad(inside="red-1", team=2), squad(2, 2, team=2)]
    b = Battlefield(red=red, blue=[squad(40, 40)]).begin_turn().do(RED)
    assert "not in the team" in b.refusal(b.row("red-2", 13, 10))
    b.do(*[b.shift("red-1", 0, 1)] * drives, Done())
    assert "active" not in b["red-2"].flags
    assert ("moved this turn" in b.do(Done()).refusal(b.row("red-2", 13, 10))) == drives
    assert bool(b.refusal(b.row("red-2", 13, 10))) == drives


@pytest.mark.parametrize(
    ("keywords", "y", "may"),
    [((), 20, False), (("open_topped",), 36.5, True), (("open_topped",), 36.5 + HAIR, False)],
)
def test_passengers_shoot_from_the_hull_of_an_open_topped_transport(keywords, y, may):
    red = [tank(10, 10, capacity=4, keywords=keywords), squad(None, None, gun(), inside="red-1")]
    b = Battlefield(red=red, blue=[squad(10, y)]).play("shoot")
    assert (Fire("red-2", "blue-1") in b.decision.choices) == may
