"""The gauges that follow from a scenario's endings."""

import pytest

import engine
from engine.bots.seats import question_for
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.wording.gauges import gauges
from tests.tables import man
from tests.written import ruled


def begun(scenario):
    game = engine.new_game(scenario, red="tactician", blue="tactician", seed=1)
    while not game.state.round:
        game.apply(engine.bot("tactician")(*question_for(game)))
    return game


def read(state):
    return {gauge.name: gauge.reading or dict(gauge.sides) for gauge in gauges(state)}


@pytest.mark.parametrize(
    ("scenario", "name", "reading"),
    [
        ("rescue", "The prisoner is free", "no"),
        ("the-push", "Two heroes through", "0 of 2"),
        ("troll-bridge", "The troll is gone", "no"),
    ],
)
def test_a_figure_that_is_the_same_for_both_sides_is_said_in_words(scenario, name, reading):
    assert read(begun(scenario).state)[name] == reading


def test_what_must_all_be_gone_is_counted_down():
    state = begun("magic-trough").state.view(None)
    pigs = [model.id for model in state.models.values() if model.side == "neutral"]
    assert read(state)["No pig is left"] == f"{len(pigs)} to go"
    for name, reading in zip(pigs[::-1], ["yes", "no", "2 to go"], strict=False):
        table = state.view(None)
        for pig in pigs[: pigs.index(name) + 1]:
            table.recast(pig, status="out")
        assert read(table)["No pig is left"] == reading


def test_each_side_has_its_own_count_of_those_that_must_leave():
    state = begun("street-fight").state
    assert read(state)["Still on the table"] == {side: len(state.warband(side)) for side in ("red", "blue")}


def test_a_neutrals_wounds_are_shown_once_and_who_felled_it_for_each_side():
    state = begun("troll-bridge").state.view(None)
    (troll,) = (model.id for model in state.models.values() if model.side == "neutral")
    assert read(state)["Wounds of Troll"] == "3"
    state.change(troll, wounds=1)
    assert read(state)["Wounds of Troll"] == "1"
    ModelRemoved(troll, "melee", state.leader("blue").id).apply(state)
    assert read(state)["The troll is slain"] == {"red": 0, "blue": 1}


@pytest.mark.parametrize(("side", "reading"), [("any", "3"), ("own", {"red": 2, "blue": 1})])
def test_a_compared_number_is_shown_for_each_side_only_if_each_has_its_own(side, reading):
    of = f'{{ kind = "models", who = {{ side = "{side}" }} }}'
    text = f"""[[endings]]
name = "Few"
if = {{ kind = "compare", of = {of}, is = "less_than", than = {{ kind = "points" }} }}"""
    t = ruled(text, [man(10, 10), man(12, 10)], [man(30, 30)])
    assert list(read(t.state).values())[-1] == reading
