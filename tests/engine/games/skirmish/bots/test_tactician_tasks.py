"""The tactician and its task cards. Most tests compare a position with and without the card."""

import pytest

from engine import Charge, Choose, Done, Shoot
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.table_events import TasksDrawn
from engine.geometry.shapes import gap
from tests.engine.games.skirmish.bots.asking import answer, march
from tests.tables import Table, crowd, man, piece


def with_and_without(card, play, holder="red", secret=False, **table):
    scenario = {"tasks": {"draw": 1}, "time": {"round_cap": 8}}
    hands = [TasksDrawn(holder, (card,), secret=secret)], []
    return tuple(play(Table(scenario=scenario, **table).given(*hand)) for hand in hands)


def charge(table):
    return answer(table.play("charges"))


def shot(table):
    return answer(table.play("shooting"))


FAR_LEADER = man(47, 47, rank="leader")
MUSICIAN = {
    "red": [man(24, 24, "bow")],
    "blue": [man(20, 24, cost=40), man(28, 24, role="musician"), FAR_LEADER],
}


def test_it_picks_on_the_model_that_a_card_names():
    named, usual = with_and_without("trophy", shot, **MUSICIAN)
    assert (named.target, usual.target) == ("blue-2", "blue-1")


def test_the_enemys_secret_card_changes_nothing():
    secret, none = with_and_without("trophy", shot, "blue", True, **MUSICIAN)
    assert secret == none


def test_a_herald_runs_for_the_enemys_zone():
    def done(table):
        march(table, 1, 2)
        return any(task.done_by for task in table.state.tasks), table["red-2"].position[1] > 42

    red = [man(40, 10), man(10, 30, role="standard")]
    assert with_and_without("herald", done, red=red, blue=[man(40, 30)]) == ((True, True), (False, False))


def test_it_occupies_a_building_at_the_end():
    def held(table):
        march(table, 7, 8)
        return table.state.charts.tasks["domination"].if_[0].of.value(seen(table.state, "red"))

    table = {"red": [man(30, 10), man(20, 10)], "terrain": [piece("building", 10, 10, 3, 3)]}
    assert with_and_without("domination", held, **table) == (1, 0)


def test_a_hero_seeks_a_duel_and_nobody_joins_it():
    blue = [man(47, 47), man(15, 10, rank="hero", T=4), man(10, 15, T=3, cost=30)]
    red = [man(10, 10, "sword", S=4, A=2)]
    duel, usual = with_and_without("laurel_of_honour", charge, red=red, blue=blue)
    assert (duel.target, usual.target) == ("blue-2", "blue-3")

    def joins(table):
        return answer(table.play("charges").do(Charge("red-1", "blue-2")))

    pair = with_and_without("laurel_of_honour", joins, red=[*red, man(20, 8)], blue=blue)
    assert pair == (Done(), Charge("red-2", "blue-2"))


def test_it_walks_for_more_haste_less_speed():
    assert with_and_without("more_haste_less_speed", lambda t: march(t, 1)[0].run) == (False, True)


@pytest.mark.parametrize(("others", "fires"), [(5, False), (1, True)])
def test_it_holds_fire_for_time_of_honour_only_if_it_has_few_shooters(others, fires):
    red = [man(24, 24, "bow"), *crowd(others, 2)]
    held, usual = with_and_without("time_of_honour", shot, red=red, blue=[man(24, 32)])
    assert (isinstance(held, Shoot), isinstance(usual, Shoot)) == (fires, True)


def test_it_presses_on_for_time_is_money():
    def closes(table):
        march(table, 3)
        return gap(table["red-1"].shape, table["blue-1"].shape) < 8

    assert with_and_without("time_is_money", closes, red=[man(10, 10)], blue=[man(10, 22)]) == (True, False)


def test_for_first_blood_it_shoots_what_it_can_kill():
    blue = [man(20, 24, W=2, cost=60), man(28, 24), FAR_LEADER]
    eager, usual = with_and_without("first_blood", shot, red=[man(24, 24, "bow")], blue=blue)
    assert (eager.target, usual.target) == ("blue-2", "blue-1")


def test_it_keeps_a_hero_out_of_an_even_fight_for_not_one_step():
    pair = with_and_without("not_one_step", charge, red=[man(10, 10)], blue=[man(10, 15, S=4, A=2)])
    assert pair == (Done(), Charge("red-1", "blue-1"))


def test_it_discards_what_it_cannot_do():
    tasks = {"draw": 3, "discard": 1, "deck": ["first_blood", "beast_slayer", "serpents_head"]}
    assert answer(Table(scenario={"tasks": tasks}, seed=1).play("tasks")) == Choose("beast_slayer")


def test_it_does_not_pass_a_card_that_the_enemy_could_do():
    tasks = {"draw": 3, "pass": 1, "secret": True, "deck": ["beast_slayer", "message", "first_blood"]}
    t = Table(red=[man(1, 1, traits=("large",))], scenario={"tasks": tasks}, seed=1)
    assert answer(t.play("tasks")) == Choose("message")
