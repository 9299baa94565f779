"""The tactician with the kinds of objective that the library has, each written here as an author would."""

from math import dist

import pytest

from engine import Charge, Choose, Done
from engine.core.state import opponent
from engine.games.skirmish.actions import Deposit, Leave
from engine.games.skirmish.bots.tactician.missions.guard import Guard
from engine.games.skirmish.bots.tactician.missions.race import Race
from engine.games.skirmish.bots.tactician.missions.reach import Reach
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.events import ModelAway
from tests.engine.games.skirmish.bots.asking import CHAMPION, answer, answer_all, march
from tests.tables import Table, carrying, crowd, man, piece
from tests.written import rule, ruled

CHEST = """
[[rules]]
name = "Chest"
when = "after terrain"
do = "heap_tokens"
[[rules]]
name = "Heavy"
each = { carrying = true }
if = { kind = "no", who = { side = "own", not = "this", state = "standing", in = "this model", within = 1 } }
do = { kind = "modify", pace = 0.5 }
[[errands]]
kind = "leave"
name = "Off"
place = "own edge"
[[endings]]
name = "Carried off"
if = { kind = "some", who = { side = "own", carrying = true, state = "left" } }
"""
DASH = """
[[endings]]
name = "Through"
if = { kind = "some", who = { side = "red", is = "hero", in = "north edge", within = 4 } }
winner = "red"
"""
STREET = """
[[errands]]
kind = "leave"
name = "Out"
[[endings]]
name = "All out"
if = [{ kind = "no", who = { side = "own" } }, { kind = "some", who = { side = "own", state = "left" } }]
"""
LEADER = '[[endings]]\nname = "Slain"\nif = { kind = "put_out", who = { side = "enemy", is = "leader" } }\n'
BOTH_LOSE = '[[endings]]\nname = "Fled"\nwhen = "rout"\nwinner = "nobody"\n'
FIRE = """
[[errands]]
kind = "act"
name = "Burn"
who = { side = "blue" }
place = "the centre"
do = { kind = "add", name = "Fires" }
[[endings]]
name = "Burnt"
if = { kind = "compare", of = { kind = "counter", name = "Fires" }, than = 3 }
"""
RESERVES = rule("before deployment", '"reserve"', 'each = { state = "waiting", pick = "random" }') + rule(
    '{ at = "turn start", from_round = 9 }', '"arrive"', 'each = { state = "reserve" }', "Late"
)


def with_a_pig(red):
    t = Table(red, scenario="magic-trough", seed=1).play("markers", round=0)
    while t.asks != "paused":
        t.do(answer(t))
    return t


@pytest.mark.slow
def test_it_leads_a_pig_to_the_trough_and_harms_none():
    t = with_a_pig([man(24, 14, "bow", rank="leader")])
    assert not wishes_of(t.state, "red").kills
    assert answer(t.play("shooting", round=1)) == Done()
    assert Deposit("red-1") in march(t, *range(1, 12))


def test_a_friend_keeps_beside_a_heavy_load():
    t = ruled(CHEST, [man(24, 30), man(28, 28)]).given(*carrying("red-1"))
    march(t, 1, 2)
    assert t["red-1"].position[1] < 24
    assert dist(t["red-1"].position, t["red-2"].position) <= 2


def test_a_runner_goes_round_the_enemy():
    t = ruled(DASH, [man(22, 8, rank="leader")], [man(22 + 1.5 * n, 30) for n in range(4)])
    march(t, 1, 2)
    x, y = t["red-1"].position
    assert x < 16 and y > 18


def test_nobody_leaves_while_friends_that_could_cause_a_rout_are_fighting():
    red = [man(10, 47.4), man(30, 44), man(34, 44)]
    assert Leave("red-1") not in march(ruled(STREET, red, [man(30, 45), man(34, 45)]), 1)
    assert Leave("red-1") in march(ruled(STREET, red, [man(30, 5), man(34, 5)]), 1)


@pytest.mark.parametrize(("x", "races"), [(22, False), (2, True)])
def test_nobody_makes_for_the_far_edge_through_the_enemys_charge(x, races):
    blue = [man(x + 1.5 * n, 32) for n in range(4)]
    t = ruled(STREET, [man(24, 22), man(26, 22)], blue).play("moves", round=1)
    assert Race(t.state, "red").gives_hope() is races
    assert bool(Reach(t.state, "red").runners) is races


@pytest.mark.parametrize(("bars", "screens"), [("run", True), ("move", False)])
def test_a_ward_that_may_not_move_gets_no_screen(bars, screens):
    held = rule("always", f'{{ kind = "modify", who = {{ is = "leader" }}, bars = "{bars}" }}')
    t = ruled(LEADER + held, [man(24, 20), man(30, 16), man(2, 2)], [man(24, 32)]).play("round", round=1)
    assert bool([*Guard(t.play("moves").state, "red").goals(t["red-2"])]) is screens


def test_a_hunted_leader_starts_no_fight():
    red, blue = [man(24, 20, WS=4), *crowd(3, 2)], [man(47, 47), man(24, 25)]
    assert answer(Table(red, blue).play("charges")) == Charge("red-1", "blue-2")
    assert answer(ruled(LEADER, red, blue).play("charges")) == Done()


def test_a_friend_stands_between_the_enemy_and_a_model_that_must_survive():
    alive = '{ kind = "no", who = { side = "own", is = "leader", state = "out" } }'
    ending = f'[[endings]]\nname = "Alive"\nwhen = "rout"\nif = {alive}'
    t = ruled(ending, [man(24, 20), man(30, 16)], [man(24, 32)])
    march(t, 1)
    ward, guard = t["red-1"].position, t["red-2"].position
    assert dist(ward, (24, 32)) > 9 and dist(ward, guard) < 4 and guard[1] > ward[1]


def test_a_weaker_friend_takes_the_charge_for_a_hunted_leader():
    red, blue = [man(24, 20, T=4), man(25.2, 22), *crowd(2, 2)], [man(47, 47), man(24, 27)]
    t = ruled(LEADER, red, blue).play("charges", "blue").do(Charge("blue-2", "red-1"))
    assert answer(t.done()) == Choose("red-2")


def test_it_spares_a_wavering_enemy_whose_rout_would_lose_the_game_for_both():
    red, blue = [man(24, 20, **CHAMPION)], [man(24, 25), man(47, 47)]
    assert answer(ruled(LEADER, [man(1, 1), *red], blue).play("charges")) != Done()
    assert answer(ruled(LEADER + BOTH_LOSE, [man(1, 1), *red], blue).play("charges")) == Done()


def test_it_defends_the_place_of_an_errand_that_would_win_for_the_enemy():
    t = ruled(FIRE, [man(36, 24)], [man(47, 47)])
    march(t, 1, 2, 3)
    assert dist(t["red-1"].position, (24, 24)) < 5


def test_a_few_fall_back_together_until_the_reserves_come():
    red, blue = [man(20, 24), man(30, 24), *[man()] * 4], [man(20 + 2 * n, 35) for n in range(6)]
    t = ruled(RESERVES, red, blue).given(*(ModelAway(f"red-{n}", "reserve") for n in range(3, 7)))
    march(t, 1, 2)
    one, other = t["red-1"].position, t["red-2"].position
    assert max(one[1], other[1]) < 24 and dist(one, other) < 8


def test_it_looks_into_a_house_for_loot():
    looting = rule('{ at = "entered", place = "any house" }', '{ kind = "loot", side = "own" }')
    t = ruled(looting, [man(10, 10)], terrain=[piece("house", 4, 6, 4, 4)])
    march(t, 1, 2)
    assert t.state.spoils


def test_a_fighter_drives_the_enemy_off_the_place_that_it_holds():
    holding = '[[endings]]\nname = "Held"\nwhen = "rout"\nif = { kind = "holds", within = 9 }'
    t = ruled(holding, [man(16, 24, **CHAMPION)], [man(32, 24)])
    answer_all(t.play("moves", round=3), "move")
    assert t["red-1"].position[0] > 19


def losing_at(**shares):
    """Each side named loses once it has lost its share."""
    return "".join(
        f'[[endings]]\nname = "The end of {side}"\nwinner = "{opponent(side)}"\n'
        f'if = {{ kind = "losses", side = "{side}", at_least = {share} }}\n'
        for side, share in shares.items()
    )


@pytest.mark.parametrize(
    ("shares", "brittle"),
    [
        ({}, []),
        ({"red": 0.5}, ["red"]),
        ({"red": 0.75, "blue": 0.5}, ["blue"]),
        ({"red": 0.5, "blue": 0.5}, []),
    ],
)
def test_only_the_side_that_can_afford_fewer_losses_is_brittle(shares, brittle):
    t = ruled(losing_at(**shares), [man(24, 10)], [man(24, 40)])
    assert [side for side in ("red", "blue") if wishes_of(t.state, side).is_brittle] == brittle


def test_a_brittle_side_keeps_out_of_a_crowds_charge_until_its_patience_ends():
    def distance_after(text, round_):
        t = ruled(text, [man(24, 18), man(26, 18)], [man(22 + 1.5 * n, 30) for n in range(4)])
        march(t, round_, seat="tactician:front")  # the plain one would lure a side that stands still
        return 30 - max(t[name].position[1] for name in ("red-1", "red-2"))

    assert distance_after(losing_at(red=0.5), 4) > 8.9
    assert distance_after(losing_at(blue=0.5), 4) < 8
    assert distance_after(losing_at(red=0.5), 24) < 8


def test_a_brittle_side_charges_a_stray_but_not_a_model_with_friends_behind_it():
    def choice(text, friends_at):
        blue = [man(24, 27), *(man(21 + 1.5 * n, friends_at) for n in range(5))]
        return answer(ruled(text, [man(24, 20)], blue).play("charges"))

    assert choice(losing_at(red=0.5), 46) == choice(losing_at(blue=0.5), 32) == Charge("red-1", "blue-1")
    assert choice(losing_at(red=0.5), 32) == Done()


HELD = '[[endings]]\nname = "Held"\nwhen = "rout"\nif = { kind = "holds", within = 6 }'


@pytest.mark.parametrize("move", [4, 6])
def test_on_the_place_that_decides_the_game_it_goes_to_meet_the_enemy_but_no_farther_than_the_rim(move):
    t = ruled(HELD, [man(24, 24, M=move)], [man(47, 24)])
    answer_all(t.play("moves", round=1), "move")
    assert t["red-1"].position[0] > 27 and dist(t["red-1"].position, (24, 24)) <= 6.5


def test_it_keeps_its_place_there_while_the_enemy_stands_far_off():
    t = ruled(HELD, [man(24, 24)], [man(47, 24)])
    march(t, 2, 3)
    assert t["red-1"].position == (24, 24)


def ending(condition, more=""):
    return f'[time]\nround_cap = 6\n[[endings]]\nname = "Feat"\nif = {condition}\n{more}'


@pytest.mark.parametrize(("deed", "runs"), [("ran", False), ("shot", True)])
def test_it_walks_where_never_running_wins(deed, runs):
    text = ending(f'{{ kind = "never", deed = "{deed}" }}', 'when = "last_round"')
    assert march(ruled(text, [man(24, 4)], [man(24, 44)]), 1)[0].run == runs


@pytest.mark.parametrize(("winner", "charges"), [("own", True), ("enemy", False)])
def test_it_starts_no_fight_where_first_blood_loses(winner, charges):
    text = ending('{ kind = "first_blood" }', f'winner = "{winner}"')
    t = ruled(text, [man(24, 20, **CHAMPION)], [man(24, 25), man(47, 47)])
    assert (answer(t.play("charges")) != Done()) == charges


@pytest.mark.parametrize(("text", "target"), [(ending('{ kind = "duel" }'), "blue-2"), ("", "blue-3")])
def test_a_hero_seeks_a_duel_that_would_win(text, target):
    blue = [man(47, 47), man(21, 25, rank="hero", WS=4, T=4), man(27, 25, T=2)]
    assert answer(ruled(text, [man(24, 20)], blue).play("charges")) == Charge("red-1", target)
