"""Playing for single points, and the strategist's last turn."""

from random import Random

import pytest
from msgspec.structs import replace

from engine import bot, new_game
from engine.bots.seats import question_for
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import Fire
from engine.games.operations.bots import tactician
from engine.games.operations.bots.doctrine import doctrine
from engine.games.operations.bots.tactician.points import price_on
from engine.games.operations.bots.tactician.runners import quiet_spot
from engine.games.operations.bots.tactician.wishes import last_dashes
from tests.battlefields import Battlefield, gun, own, piece, squad, tank


@pytest.mark.parametrize(("seat", "where"), [("tactician", "table"), ("strategist", "reserve")])
def test_the_strategist_keeps_an_easy_first_kill_off_the_table(seat, where):
    forces = {"red_force": "guard-1200", "blue_force": "guard-1200"}
    game = new_game("team-operations", red=seat, blue="tactician", seed=1, **forces)
    while not game.state.round:
        game.apply(bot(game.setup.seats[game.decision.side])(*question_for(game)))
    places = {unit.name: unit.where for unit in game.state.units.values() if unit.side == "red"}
    assert (places["Sentinel"], places["Russ Anvil"]) == (where, "table")


@pytest.mark.parametrize(("turn", "y", "is_wanted"), [(5, 18, True), (5, 40, False), (2, 18, False)])
def test_an_enemy_that_could_end_the_game_in_its_zone_has_a_price(turn, y, is_wanted):
    state = Battlefield(red=[squad(4, 4)], blue=[squad(30, y)], turn=turn).play("move").state
    with doctrine.following(doctrine.named["endgame"]):
        assert bool(price_on(state, state.units["blue-1"])) == is_wanted


@pytest.mark.parametrize("leaps_in", [True, False])
def test_a_deep_strike_in_the_last_turn_lands_in_the_enemys_zone(leaps_in):
    red = [squad(4, 4), squad(abilities=own(Arrives("deep_strike")))]
    b = Battlefield(red=red, blue=[squad(10, 40)], objectives=[(30, 10)], turn=5, seed=1).play("reserves")
    with doctrine.following(replace(doctrine(), leaps_in=leaps_in)):
        placing = tactician.decide(b.state, b.game.decision, Random(1))
    assert (placing.strides[0].path[0][1] > 36) == leaps_in


def test_a_hull_does_not_make_for_a_spot_behind_a_ruin():
    b = Battlefield(red=[tank(20, 20)], blue=[squad(46, 4)], terrain=[piece("ruin", 20, 37, 6, 4)], turn=4)
    state = b.play("move").state
    x, _ = quiet_spot(state, state.units["red-1"], last_dashes(state, "red")[0])
    assert abs(x - 20) >= 4


def test_the_strategist_masses_its_fire_where_the_first_kill_is_in_reach():
    red = [squad(x, 4, gun(reach=48, shots=2, strength=8), count=3) for x in (10, 20, 30)]
    blue = [squad(4, 40, count=20, points=30), squad(40, 40, count=4, points=5)]
    b = Battlefield(red=red, blue=blue, seed=1).play("shoot")
    assert (b.bot("tactician").target, b.bot("strategist").target) == ("blue-1", "blue-2")


def test_in_the_last_turn_it_shoots_what_wins_and_not_what_is_dearest():
    red = [squad(10, 4, gun(reach=48, shots=4, strength=8), count=3)]
    blue = [squad(10, 46, count=20, M=0, points=50), squad(40, 6, M=0, points=1)]
    b = Battlefield(red=red, blue=blue, turn=5, seed=1)
    b.begin_turn().until("shoot")
    assert (b.bot("tactician"), b.bot("strategist")) == (Fire("red-1", "blue-1"), Fire("red-1", "blue-2"))
