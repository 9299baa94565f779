"""The armies' rules under the other ways of activating, and in the missions."""

import pytest

from engine.core.decisions import Choose, Done
from engine.core.errors import BadInput
from engine.core.referee import RefereeWound
from engine.games.operations import events as e
from engine.games.operations.abilities.ability import Ability, Blessing
from engine.games.operations.abilities.deeds import Whenever
from engine.games.operations.abilities.permissions import MayNot
from engine.games.operations.abilities.rolls import Change
from engine.games.operations.ability_events import BlessingGiven, UnitJoined
from engine.games.operations.actions import Advance, Embark, Fire, Join, LayOrder, Part, Ready, UseAbility
from engine.games.operations.markers import MarkerCarried
from engine.games.operations.playable import check_ability
from engine.games.operations.talents import figure_of
from engine.games.operations.words.turns import PlayOn, Seize
from engine.games.operations.words.unit_effects import Grant
from tests.battlefields import BLUE, BLUE_B, RED, RED_B, RED_C, Battlefield, gun, hero, own, shipped, squad
from tests.seventh import far_off, psyker, seventh, troops, vehicle

WAYS = ["teams", "whole_army", "bag", "units", "phases"]
JOIN, JOINED = Join("red-2", "red-1"), UnitJoined("red-2", "red-1")


def party(activation="units", seed=None, **options):
    red = [troops(10, 10), hero(10, 12, Ld=12), troops(30, 2)]
    return seventh(red=red, blue=[far_off()], seed=seed, options={"activation": activation} | options)


def cards_of_the_turn(b):
    while b.until("move", "card").state.round == 1:
        b.do(Done() if b.asked == "move" else b.decision.choices[0])
    return b.cards


def test_a_character_whose_unit_falls_after_its_card_has_no_second_card():
    b = party(seed=1).begin_turn(JOINED).do(RED, Done(), RefereeWound("red-1.1", 1))
    assert b["red-2"].on_table and cards_of_the_turn(b) == [RED, BLUE, RED_C]


def test_a_character_whose_unit_falls_before_its_card_has_its_own():
    b = party(seed=1).begin_turn(JOINED).do(RED_C, RefereeWound("red-1.1", 1))
    assert cards_of_the_turn(b) == [RED_C, BLUE, RED_B]


def test_a_character_that_leaves_is_inactive_until_its_own_card():
    b = party().begin_turn(JOINED).do(RED, Part("red-2"))
    assert "active" not in b["red-2"].flags and cards_of_the_turn(b) == [RED, BLUE, RED_B, RED_C]


def test_a_unit_that_is_joined_stays_inactive_until_its_own_card():
    b = party().begin_turn().do(RED_B, JOIN)
    assert "active" not in b["red-1"].flags


@pytest.mark.parametrize("activation", ["units", "phases"])
def test_a_character_that_has_had_its_card_cannot_leave_and_be_left_without_one(activation):
    b = party(activation).begin_turn().do(RED_B, JOIN, Done(), Done(), RED)
    assert "already had a card" in b.refusal(Part("red-2")) and not b.refusal(b.shift("red-1", 0, 6))


def test_a_character_that_has_had_its_card_is_not_left_out_of_the_deployment():
    b = party(seed=1).set_up()
    while b.decision.choices[:2] != (Choose(RED), Choose(RED_B)):
        b.do(b.decision.choices[0])
    b.do(RED_B, JOIN)
    while b.decision.side != "red":
        b.do(b.decision.choices[0])
    b.do(RED)
    assert b.decision.units == ("red-1",) and "already had a card" in b.refusal(Part("red-2"))


def test_a_joined_characters_card_is_no_dead_card_to_pass_with():
    assert party(dead_cards="pass").begin_turn(JOINED).decision.choices == (Choose(RED), Choose(RED_C))


def test_a_character_out_of_a_closed_transport_keeps_its_new_unit_from_charging():
    red = [troops(10, 14), hero(inside="red-3"), vehicle(10, 8, capacity=1)]
    b = seventh(red=red, blue=[troops(10, 20)]).play("move", "charge")
    assert b.do(b.row("red-2", 10, 12), JOIN, Done()).asked == "halt"


def test_a_biker_does_not_ride_by_joining_infantry():
    red = [troops(10, 10), troops(10, 12, keywords=("bike", "character")), vehicle(13, 11, capacity=9)]
    b = seventh(red=red, blue=[far_off()]).play("move", after=[JOINED])
    assert "infantry" in b.refusal(Embark("red-1", "red-3"))


def test_a_character_takes_with_it_what_lies_on_its_unit():
    curse = Blessing(Ability("Rooted", (MayNot(("advance",)),)), "game_end")
    b = party("teams").begin_turn(JOINED, BlessingGiven("red-1", curse)).do(Part("red-2"))
    assert all("Rooted" in b.refusal(Advance(unit)) for unit in ("red-1", "red-2"))


def test_two_psykers_in_one_unit_both_add_to_the_pool():
    red = [psyker(10, 10, 2), psyker(10, 12)]
    b = seventh(red=red, blue=[far_off()]).play("warp", after=[JOINED], dice=[4])
    assert b.state.warp["red"] == 4 + 2 + 1


def test_slow_blows_reach_a_character_whose_unit_has_just_fallen():
    red = [troops(10, 10, count=2, I=5, leader={"I": 1})]
    blue = [troops(10, 11.2, A=0), hero(11.5, 11.5, A=0, W=1, WS=4), far_off()]
    b = seventh(red=red, blue=blue).play("fights", after=[UnitJoined("blue-2", "blue-1")], dice=[4, 4, 4, 4])
    assert [event.unit for event in b.events(e.UnitDestroyed)] == ["blue-1", "blue-2"]


@pytest.mark.parametrize(("shots", "points"), [(1, 2), (2, 4)])
def test_a_joined_warlord_is_a_unit_of_its_own_in_a_purge(shots, points):
    """First blood and a unit; then a second unit and the warlord."""
    blue = [troops(10, 20), hero(10, 22, W=1, warlord=True), far_off()]
    b = seventh(red=[troops(10, 10, gun(shots=shots))], blue=blue, mission="purge")
    b.play("shoot", after=[UnitJoined("blue-2", "blue-1")]).do(Fire("red-1", "blue-1"), dice=[4, 4] * shots)
    assert b.state.eyes.points(b.state, "red") == points


def test_a_joined_character_carries_the_relic_and_slows_only_itself():
    red = [troops(24, 20, M=12), hero(24, 23, M=12)]
    b = seventh(red=red, blue=[far_off()], mission="relic").play("move", "move", after=[JOINED]).do(Done())
    assert list(b.state.carried.values()) == ["red-2.1"] and "6″" in b.refusal(b.shift("red-1", 7, 0))
    assert b.do(b.shift("red-1", 6, 0)).events(MarkerCarried)[-1].discs[0][:2] == (30, 23)


def test_the_relic_does_not_jump_with_its_carrier():
    weirdboy = hero(24, 23, keywords=("psyker",), abilities=shipped(8, "Da Jump"))
    b = Battlefield(red=[weirdboy], blue=[squad(46, 46)], mission="relic").play("move", "psychic").do(Done())
    b.do(UseAbility("red-1.1", "Da Jump", "red-1"), dice=[3, 4]).do(b.row("red-1", 5, 5))
    assert not b.state.carried and b.events(MarkerCarried)[-1].discs[0][:2] == (24, 23)


def pinned(activation, *weapons, **options):
    """Blue's first unit is shot at before its own shooting, and could charge."""
    red, blue = [troops(10, 10, gun())], [troops(10, 18, *weapons), far_off(team=2)]
    return seventh(red=red, blue=blue, options={"activation": activation} | options).begin_turn()


def charges_of_blue(b):
    b.until("shoot").do(Ready("blue-1", "go_to_ground"), Fire("red-1", "blue-1"), dice=[1])
    turns = []
    while b.until("charge").state.round < 3:
        turns += [b.state.round] * (b.decision.side == "blue")
        b.do(Done())
    return turns


@pytest.mark.parametrize("weapons", [(), (gun(),)])
@pytest.mark.parametrize("activation", ["teams", "whole_army", "units", "phases"])
def test_going_to_ground_costs_one_charge_and_no_more(activation, weapons):
    assert charges_of_blue(pinned(activation, *weapons)) == [2]


def test_going_to_ground_costs_the_charge_that_an_order_puts_off():
    b = pinned("teams", orders=True)
    b.do(LayOrder("gung_ho", (BLUE, BLUE_B)))
    b.until("shoot").do(Ready("blue-1", "go_to_ground"), Fire("red-1", "blue-1"), dice=[1])
    while b.until("charge", "order").asked == "charge":
        assert b.decision.side == "red"
        b.do(Done())


STRONGER = Grant(traits=(Change("S", by=1),))


@pytest.mark.parametrize("activation", WAYS)
def test_what_is_given_as_a_turn_begins_lasts_through_it_whoever_leads(activation):
    red = [squad(10, 10, abilities=own(Whenever(at="turn_start", do=(STRONGER,))))]
    options = {"activation": activation, "first_card": "alternate"}
    b, strengths = Battlefield(red=red, blue=[squad(40, 40)], options=options, seed=1).begin_turn(), []
    while b.until("move").decision:
        strengths += [figure_of(b.state, b["red-1.1"], "S")] * (b.decision.side == "red")
        b.do(Done())
    assert strengths == [5] * 5


def test_an_armys_turn_is_one_card_to_what_lasts_a_card():
    rule = """[[rules]]\nname = "Fury"\nwhen = "card_start"
    [rules.do]\nkind = "grant"\nwho = { side = "own" }\nuntil = "card_end"
    traits = { kind = "change", stat = "S", by = 1 }"""
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 18)], options={"grain": "army"}, rules=rule)
    assert figure_of(b.begin_turn().until("charge").state, b["red-1.1"], "S") == 5
    assert figure_of(b.do(Done()).state, b["red-1.1"], "S") == 4


@pytest.mark.parametrize("activation", ["teams", "whole_army"])
def test_concussion_lasts_for_one_more_fight(activation):
    maul = gun("melee", 0, strength="user", abilities=shipped(7, "Concussive"))
    red, blue = [troops(10, 10, maul, I=5)], [troops(10, 11.5, W=3, A=0)]
    b = seventh(red=red, blue=blue, options={"activation": activation}, asking=True).begin_turn()
    b.dice.rolls += [4, 4, 1, 1, 1, 1, 1, 1, 1]  # a wound, a passed test, and misses
    slowed = {}
    while len(b.rolls("hit")) < 4:
        slowed[len(b.rolls("hit"))] = figure_of(b.state, b["blue-1.1"], "I") == 1
        b.game.apply(Done() if Done() in b.decision.choices else b.decision.choices[0])
    assert (slowed[1], slowed[2], slowed[3]) == (True, False, False)


@pytest.mark.parametrize("word", [PlayOn(), Seize()])
def test_an_ability_cannot_change_the_turns_of_a_game(word):
    with pytest.raises(BadInput, match="only a rule of the scenario"):
        check_ability(Ability("For ever", (Whenever(at="turn_end", do=(word,)),)), 8)


@pytest.mark.parametrize(
    ("map_", "free", "barred"), [("corners", (32, 32), (32.2, 32.2)), ("quarters", (40, 23.4), (40, 23.6))]
)
def test_infiltrators_stay_out_of_a_diagonal_zone(map_, free, barred):
    """Blue's corner begins where x + y is 48 + 12√2, and its quarter where y is 24."""
    red = [troops(abilities=shipped(7, "Infiltrate"))]
    b = seventh(red=red, blue=[troops()], options={"deployment": map_}, seed=1).set_up()
    while (b.asked, b.decision.side) != ("deploy", "red"):
        b.do(b.decision.choices[0])
    assert not b.refusal(b.row("red-1", *free)) and "enemy's zone" in b.refusal(b.row("red-1", *barred))
