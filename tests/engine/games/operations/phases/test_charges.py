from fractions import Fraction

import pytest

from engine.core.decisions import Done
from engine.games.operations.actions import DeclareCharge
from engine.games.operations.editions.eighth.shooting import overwatch_volleys
from engine.games.operations.editions.odds import odds
from engine.games.operations.events import AttackMade, ChargeFailed, HoveringChanged
from engine.games.operations.measuring import engaged_with
from engine.games.operations.phases.charges import fires_at_full_skill
from tests.battlefields import BOLTER, HAIR, Battlefield, aircraft, flagged, gun, hero, squad

CHARGE = DeclareCharge("red-1", ("blue-1",))


def bolters_charged(active):
    """Five bolters at half range fire ten shots."""
    b = Battlefield(red=[squad(10, 10, count=12, Sv=6)], blue=[squad(14, 18, BOLTER, count=5)])
    return b.play("charge", after=flagged("blue-1", "active") * active)


@pytest.mark.parametrize(("active", "dead"), [(True, Fraction(25, 36)), (False, Fraction(25, 9))])
def test_what_ten_bolter_shots_kill_in_overwatch(active, dead):
    b = bolters_charged(active)
    volleys = overwatch_volleys(b.state, b["blue-1"], b["red-1"], fires_at_full_skill(b.state, b["blue-1"]))
    assert odds(b.state, volleys, b["red-1"]).mean_dead == pytest.approx(float(dead))


@pytest.mark.parametrize(
    ("active", "after_hits", "needs", "left"),
    [(True, [4, 5], [6, 4, 6], 11), (False, [4, 4, 4, 3, 5, 5, 6], [3, 4, 6], 10)],
)
def test_overwatch_is_rolled_with_those_needs(active, after_hits, needs, left):
    b = bolters_charged(active).do(CHARGE, dice=[6, 5, 4, 3, 2, 2, 1, 1, 1, 1, *after_hits, 1, 1])
    assert b.needs("hit") + b.needs("wound") + b.needs("save") == needs and len(b["red-1"].models) == left


@pytest.mark.parametrize(("y", "shots"), [(19, [2, 1, 1]), (19 + HAIR, [])])
def test_a_flamer_answers_a_charge_only_from_within_its_range(y, shots):
    flamer = gun(reach=8, shots="D6", rules=("auto_hit",))
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, y, flamer)]).play("charge")
    assert bool(b.do(CHARGE, dice=[*shots, 1, 1]).events(AttackMade)) == bool(shots)


def test_an_engaged_unit_fires_no_overwatch_and_cannot_charge():
    b = Battlefield(red=[squad(10, 10), squad(10, 21.5)], blue=[squad(10, 20, gun())]).play("charge")
    assert "engaged" in b.refusal(DeclareCharge("red-2", ("blue-1",)))
    assert not b.do(CHARGE, dice=[1, 1]).events(AttackMade)


def test_a_charger_that_overwatch_destroys_rolls_nothing():
    b = Battlefield(red=[squad(10, 10), squad(40, 2)], blue=[squad(10, 14, gun())]).play("charge")
    assert b.do(CHARGE, dice=[3, 4])["red-1"].where == "destroyed" and not b.rolls("charge")


def test_a_charge_is_declared_within_12_inches_and_once():
    b = Battlefield(
        red=[squad(10, 10), squad(20, 30)], blue=[squad(10, 23), squad(23 + HAIR, 10), squad(20, 35)]
    )
    assert "within 12″" in b.play("charge").refusal(DeclareCharge("red-1", ("blue-2",)))
    assert "already tried" in b.do(CHARGE, dice=[1, 1]).refusal(CHARGE)


@pytest.mark.parametrize(("y", "made"), [(19, True), (19 + HAIR, False)])
def test_the_roll_must_bring_it_within_1_inch(y, made):
    b = (
        Battlefield(red=[squad(10, 10)], blue=[squad(10, y)], asking=True)
        .play("charge")
        .do(CHARGE, dice=[3, 4])
    )
    assert (b.asked == "charge_move") == made
    if made:
        assert b.refusal(b.shift("red-1", 0, 7 - HAIR)) and b.refusal(b.shift("red-1", 0, 7 + HAIR))
        b.do(b.shift("red-1", 0, 7))
    assert ("charged" in b["red-1"].flags) == made != bool(b.events(ChargeFailed))
    assert not b.fought


@pytest.mark.parametrize(("y", "dice"), [(19, [3, 4]), (18.99, [3, 4]), (14, [1, 1]), (23, [6, 5])])
def test_a_roll_that_is_just_enough_has_a_proposed_move(y, dice):
    b = Battlefield(red=[squad(10, 10, count=5)], blue=[squad(10, y)]).play("charge").do(CHARGE, dice=dice)
    assert engaged_with(b.state, b["red-1"]) == [b["blue-1"]]


@pytest.mark.parametrize("targets", [("blue-1",), ("blue-1", "blue-2")])
def test_only_declared_targets_may_be_touched_and_each_fires_overwatch(targets):
    b = Battlefield(red=[squad(10, 10)], blue=[squad(9, 16, gun()), squad(11, 16, gun())], asking=True)
    b.play("charge").do(DeclareCharge("red-1", targets), dice=[1] * len(targets) + [3, 3])
    assert bool(b.refusal(b.shift("red-1", 0, 5))) == (len(targets) == 1)


@pytest.mark.parametrize(
    ("keywords", "hovers", "may"), [((), False, False), (("fly",), False, True), ((), True, True)]
)
def test_who_can_charge_an_aircraft(keywords, hovers, may):
    b = Battlefield(red=[squad(10, 10, keywords=keywords)], blue=[aircraft(10, 16, hover=True)])
    assert (CHARGE in b.play("charge", after=[HoveringChanged("blue-1", hovers)]).decision.choices) == may


@pytest.mark.parametrize(
    ("kind", "x", "may"), [(hero, 14, True), (hero, 14 + HAIR, False), (squad, 14, False)]
)
def test_a_character_within_3_inches_may_intervene(kind, x, may):
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 16), kind(x, 14.5)], asking=True).play("charge")
    b.do(CHARGE, dice=[3, 3]).do(b.shift("red-1", 0, 4.5))
    assert (b.asked == "intervene") == may
    if may:
        assert Done() in b.decision.choices
        assert engaged_with(b.do(b.decision.choices[0]).state, b["blue-2"]) == [b["red-1"]]
