from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import PlaceObjective
from engine.games.operations.measuring import ring_of, unit_gap
from tests.battlefields import RED, Battlefield, gun, hero, piece, squad, tank

SET_UP = ("objective", "bid", "deploy_team", "deploy")
TELEPORT = (Ability("Teleport", (Arrives(),)),)


def deployed(*red):
    b = Battlefield(red=red, blue=[squad()], seed=1).set_up()
    b.bot_plays(*SET_UP)
    return b


def test_it_puts_objectives_in_its_own_half():
    b = Battlefield(red=[squad()], blue=[squad()], seed=2).set_up()
    while b.asked == "objective":
        side, spot = b.decision.side, b.bot()
        assert (spot.y < 24) == (side == "red")
        b.do(spot)
    assert len(b.state.objectives) == 4


def test_passengers_start_in_their_transport_and_deep_strikers_in_reserve():
    b = deployed(
        squad(count=5), squad(count=5, rides="Unit 3"), tank(capacity=10), squad(count=5, abilities=TELEPORT)
    )
    assert [unit.where for unit in b.state.units_of([RED])] == ["table", "embarked", "table", "reserve"]


def test_an_unclaimed_transport_takes_a_squad_of_its_team():
    assert deployed(squad(count=5), tank(capacity=5))["red-1"].transport == "red-2"


def test_a_character_and_long_guns_stand_behind_the_line():
    b = deployed(hero(), squad(count=10), squad(None, None, gun("heavy", 48), count=3))
    boss, mob, gunners = (ring_of(b.state, b[f"red-{number}"]).y for number in (1, 2, 3))
    assert max(boss, gunners) < mob and unit_gap(b.state, b["red-1"], b["red-2"]) < 3


def test_it_finishes_a_deployment_that_a_person_began():
    b = Battlefield(red=[squad(count=2), squad(count=2)], blue=[squad()]).set_up(dice=[6, 1])
    b.do(*(PlaceObjective(x, y) for x in (6, 42) for y in (6, 42)), dice=[6, 1]).do(b.row("red-1", 3, 3))
    b.bot_plays(*SET_UP)
    assert b["red-1.1"].position == (3, 3) and b["red-2"].on_table and b.state.round == 1


def test_a_larger_side_bids_more_minutes():
    b = Battlefield(red=[squad(count=60)], red2=[squad(count=60)], blue=[squad()], blue2=[squad()], seed=1)
    b.set_up().bot_plays("objective", "bid")
    assert b.state.bids["blue"] < b.state.bids["red"] <= 30


def test_a_deep_strike_goes_for_the_unguarded_objective():
    b = Battlefield(
        red=[squad(count=3, abilities=TELEPORT)],
        blue=[squad(10, 32)],
        objectives=[(10, 30), (38, 30)],
        turn=4,
    )
    b.play("reserves", "objectives").bot_plays("arrive")
    assert b.state.score["red"]["objectives"] == 1


def test_a_vehicle_is_not_deployed_behind_a_building():
    wall = piece("building", 24, 16, 28, 3)
    b = Battlefield(red=[tank()], blue=[squad()], terrain=[wall], objectives=[(24, 30)], seed=1)
    b.play("deploy").bot_plays("deploy")
    assert abs(b["red-1.1"].position[0] - 24) > 14


def test_random_lays_objectives_in_either_half():
    tables = (Battlefield(red=[squad()], blue=[squad()], seed=seed).set_up() for seed in range(12))
    assert {b.bot("random").y < 24 for b in tables} == {True, False}
