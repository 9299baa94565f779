"""What is shown as a threat is one that the enemy's card allows. Bases are 1″ across, and Move is 6″."""

import pytest

from engine.core.decisions import Done
from engine.games.operations.actions import DeclareCharge, Fire, MoveUnit, Stride
from engine.games.operations.editions.seventh.events import VehicleDamaged
from engine.games.operations.phases.moves import after_move
from engine.games.operations.threats import reaches, threats_to
from engine.games.operations.wording.moves import cost_lines
from tests.battlefields import BLUE, BOLTER, FORCE_FIELD, Battlefield, gun, hero, piece, squad, tank
from tests.seventh import BLAST, FLAMER, seventh, troops, vehicle

NEAR = 0.02
"""A unit's march keeps a little of its move in hand."""


def ranges(field, unit="blue-1"):
    state = field.play("move").state
    return {reach.name: reach.inches for reach in reaches(state, state.units[unit])}


def threats(field):
    return {(t.harm, t.enemy): t for step in threats_to(field.play("move").state, "red-1") for t in step}


def plays_out(field, threat):
    """Blue's own card takes the threat's moves, and then offers its attack."""
    *moves, attack = threat.how
    field.play("move", "shoot" if isinstance(attack, Fire) else "charge", teams=(BLUE,))
    field.do(*moves, Done())
    return attack in field.decision.choices


def test_a_charge_has_a_usual_and_a_longest_reach():
    """Move 6, then 7 on the dice and the last inch; but none is declared from over 12″."""
    field = Battlefield(red=[squad(5, 10)], blue=[squad(30, 10)])
    assert ranges(field) == {"Usual charge": 14, "Longest charge": 18}


@pytest.mark.parametrize(
    ("gap", "in_36"), [(9 - NEAR, 36), (14 - NEAR, 21), (14.1, 15), (18 - NEAR, 3), (18.1, 0)]
)
def test_the_chance_of_a_charge_is_that_of_the_dice_after_a_move(gap, in_36):
    field = Battlefield(red=[squad(5, 10)], blue=[squad(6 + gap, 10)])
    threat = threats(field).get(("charge", "blue-1"))
    assert (threat.chance if threat else 0) == pytest.approx(in_36 / 36)
    assert not threat or (threat.how[-1] == DeclareCharge("blue-1", ("red-1",)) and plays_out(field, threat))


@pytest.mark.parametrize("make", [Battlefield, seventh])
@pytest.mark.parametrize(("gap", "shot"), [(30 - NEAR, True), (30.01, False)])
def test_fire_reaches_as_far_as_a_move_and_the_range(make, gap, shot):
    field = make(red=[troops(5, 10)], blue=[troops(6 + gap, 10, BOLTER)])
    assert ranges(field)["Bolter"] == 30
    threat = threats(field).get(("fire", "blue-1"))
    assert bool(threat) == shot and (not threat or plays_out(field, threat))


def test_an_assault_weapon_adds_an_advance_only_in_eighth():
    armies = {"red": [troops(5, 10)], "blue": [troops(29, 10, gun(reach=12))]}
    assert ranges(Battlefield(**armies))["assault"] == 6 + 6 + 12 and threats(Battlefield(**armies))
    assert ranges(seventh(**armies))["assault"] == 6 + 12 and not threats(seventh(**armies))


def test_a_heavy_blast_is_move_or_fire_in_seventh():
    launcher = gun("heavy", 36, rules=BLAST.rules)
    assert ranges(seventh(red=[troops(2, 10)], blue=[troops(40, 10, launcher)]))["heavy"] == 36
    assert not threats(seventh(red=[troops(2, 10)], blue=[troops(40, 10, launcher)]))
    assert threats(seventh(red=[troops(2, 10)], blue=[troops(39, 10, launcher)]))


def test_a_flamers_range_is_shown_whole():
    state = seventh(red=[troops(2, 10)], blue=[troops(40, 10, FLAMER)]).play("move").state
    assert reaches(state, state.units["blue-1"])[-1].spoken() == "Flamer 14.25″ (moving 6″)"
    assert reaches(state, state.units["blue-1"])[-1]._replace(inches=16.98).spoken().startswith("Flamer 17″")


def test_a_wall_that_it_cannot_get_round_keeps_off_its_fire():
    wall = piece("high_wall", 15, 24, 2, 40)
    assert not threats(Battlefield(red=[squad(5, 24)], blue=[squad(26, 24, BOLTER)], terrain=[wall]))


def test_an_engaged_unit_threatens_no_other():
    field = Battlefield(red=[squad(5, 10), squad(11.5, 10)], blue=[squad(10, 10, BOLTER)])
    assert ranges(field) == {} and not threats(field)


def test_passengers_get_out_move_and_charge():
    """The hull's edge is at 29″. They stand up to 3″ and a base from it."""
    blue = [tank(30, 10, capacity=10), squad(inside="blue-1")]
    field = Battlefield(red=[squad(8, 10)], blue=blue)
    assert ranges(field)["Unit 2: Longest charge"] == 3 + 1 + 18
    assert plays_out(field, threats(field)["charge", "blue-2"])
    assert ("charge", "blue-2") not in threats(Battlefield(red=[squad(6.4, 10)], blue=blue))


@pytest.mark.parametrize(("keywords", "charges"), [((), False), (("open_topped",), True)])
def test_in_seventh_only_an_open_transport_lets_them_charge(keywords, charges):
    blue = [vehicle(30, 10, capacity=10, keywords=keywords), troops(inside="blue-1")]
    field = seventh(red=[troops(8, 10)], blue=blue)
    assert ("Unit 2: Usual charge" in ranges(field)) == charges and "Usual charge" not in ranges(field)
    threat = threats(field).get(("charge", "blue-2"))
    assert bool(threat) == charges and (not threat or plays_out(field, threat))


def costs(field, east, unit="red-1"):
    state = field.play("move").state
    members = state.members(state.units[unit])
    move = MoveUnit(unit, tuple(Stride(m.id, (m.position, (m.shape.x + east, m.shape.y))) for m in members))
    assert field.decision.check(state, move) is None
    return cost_lines(state, after_move(state, move), unit)


def test_a_move_spoils_heavy_weapons_by_each_editions_rule():
    armies = {"red": [troops(10, 10, gun("heavy"))], "blue": [troops(30, 10)]}
    assert costs(Battlefield(**armies), 1) == ["−1 to hit: heavy."]
    assert costs(seventh(**armies), 1) == ["Only snap shots: heavy."]
    assert costs(Battlefield(red=[troops(10, 10, BOLTER)], blue=armies["blue"]), 1) == []


def test_falling_back_gives_up_shooting_and_charging():
    field = Battlefield(red=[squad(10, 10, BOLTER)], blue=[squad(11.5, 10)])
    assert costs(field, -4) == ["No shooting this turn.", "No charge this turn."]


def test_walking_off_gives_up_a_charge_a_target_and_an_objective():
    field = Battlefield(
        red=[squad(10, 10, gun(reach=12))], blue=[squad(20, 10)], objectives=[(10, 10), (40, 40)]
    )
    assert costs(field, -3) == []
    assert costs(field, -3.6) == [
        "Nothing to shoot at from there.",
        "Too far to charge: Unit 1.",
        "No longer holding: Objective 1.",
    ]


def test_a_field_is_lost_by_leaving_it_or_by_its_source_leaving():
    red = [squad(15, 10), hero(10, 10, abilities=(FORCE_FIELD,))]
    field = Battlefield(red=red, blue=[squad(45, 45)])
    assert costs(field, 3) == []
    assert costs(field, 6) == costs(field, -6, "red-2") == ["Out of “Force field”: Unit 1."]


def test_a_transports_move_keeps_its_passengers_in():
    field = Battlefield(red=[tank(10, 10, capacity=10), squad(inside="red-1")], blue=[squad(45, 45)])
    assert costs(field, 5) == ["Unit 2 – no getting out this turn."]


def test_getting_out_of_a_shaken_transport_costs_no_aim():
    field = seventh(
        red=[
            vehicle(10, 10, capacity=10, keywords=("open_topped",)),
            troops(None, None, BOLTER, inside="red-1"),
        ],
        blue=[troops(25, 10)],
    )
    state = field.play("move", after=[VehicleDamaged("red-1.1", "shaken")]).state
    assert cost_lines(state, after_move(state, field.row("red-2", 12.5, 10)), "red-2") == []
