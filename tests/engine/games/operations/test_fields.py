import pytest
from msgspec.structs import replace

from engine.core.decisions import Done
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.rolls import Change
from engine.games.operations.actions import Fire
from engine.games.operations.events import ModelRemoved, ModelRestored, UnitDestroyed
from engine.games.operations.fields import covers
from tests.battlefields import (
    FORCE_FIELD,
    HAIR,
    RED,
    RED_B,
    Battlefield,
    bystanders,
    destroyed,
    gun,
    hero,
    squad,
    tank,
)


def why(b, model):
    (cover,) = covers(b.state, b[model])
    return cover.why


def test_the_big_mek_example_step_by_step():
    mek = hero(20, 10, abilities=(FORCE_FIELD,))
    red = [mek, squad(14, 10, team=2), squad(14, 13, team=3), squad(32, 10, team=4)]
    b = Battlefield(red=red, blue=bystanders(46, 1)).begin_turn()

    def having():
        names = {"A": "red-2.1", "B": "red-3.1", "C": "red-4.1"}
        return "".join(name for name, model in names.items() if covers(b.state, b[model])[0].holds)

    assert having() == "AB"
    b.do(RED).do(b.shift("red-1", 6, 0))
    assert having() == "AB" and (why(b, "red-2.1"), why(b, "red-4.1")) == ("glued", "not_at_start")
    b.until("card").do(RED_B)
    assert having() == "B" and why(b, "red-2.1") == "out_of_range"
    b.do(b.shift("red-2", 5, 0))
    assert having() == "AB" and why(b, "red-2.1") == "in_range"
    b.do(Done(), "red-team-4")
    assert having() == "ABC"


@pytest.mark.parametrize(("outlives", "saves"), [(True, [5]), (False, [])])
def test_whether_glue_outlives_its_source(outlives, saves):
    blue = [hero(20, 20, abilities=(FORCE_FIELD,)), squad(16, 20, W=2, team=2)]
    b = Battlefield(red=[squad(16, 10, gun())], blue=blue, options={"fields.outlive_source": outlives})
    b.play("shoot", after=destroyed("blue-1")).do(Fire("red-1", "blue-2"), dice=[6, 6, *saves])
    assert b.needs("save") == saves and why(b, "blue-2.1") == ("glued" if outlives else "source_destroyed")


def test_an_active_model_loses_the_field_with_its_source():
    b = Battlefield(red=[hero(20, 20, abilities=(FORCE_FIELD,)), squad(16, 20)], blue=bystanders(46, 1))
    assert why(b.play("move", after=destroyed("red-1")), "red-2.1") == "source_destroyed"


@pytest.mark.parametrize(
    ("reach", "x", "covered"),
    [
        ("unit", 20, [True, True]),
        ("unit", 20 + HAIR, [False, False]),
        ("model", 20, [True, False]),
        ("whole_unit", 17.5, [True, True]),
        ("whole_unit", 17.5 + HAIR, [False, False]),
    ],
)
def test_the_reach_of_a_field(reach, x, covered):
    source = hero(10, 10, abilities=(replace(FORCE_FIELD, reach=reach),))
    b = Battlefield(red=[source, squad(x, 10, count=2)], blue=bystanders(46, 1)).play("move")
    assert [covers(b.state, model)[0].holds for model in b.state.members(b["red-2"])] == covered


def test_a_field_is_not_for_enemies_other_factions_or_passengers():
    red = [hero(10, 10, abilities=(FORCE_FIELD,)), squad(12, 10, faction="Others"), tank(7, 10, capacity=5)]
    b = Battlefield(red=[*red, squad(inside="red-3")], blue=[squad(10, 14)]).play("move")
    holding = [model.id for model in b.state.models.values() if any(c.holds for c in covers(b.state, model))]
    assert holding == ["red-1.1", "red-3.1"]


def test_the_same_effect_never_counts_twice():
    banner = Ability("Banner", (Change("A", 1),), range=6)
    red = [squad(10, 10), hero(6, 10, abilities=(banner,)), hero(14, 10, abilities=(banner,))]
    b = Battlefield(red=red, blue=[squad(10, 11.5, A=0)]).play("fights", dice=[1, 1])
    assert [len(roll.dice) for roll in b.rolls("hit")] == [2]


def test_whole_armies_have_no_glue():
    red = [hero(20, 10, abilities=(FORCE_FIELD,)), squad(14, 10, team=2)]
    b = Battlefield(red=red, blue=bystanders(46, 1), options={"activation": "whole_army"}).begin_turn()
    b.do(b.shift("red-1", 6, 0), Done())
    assert b.decision.side == "blue" and why(b, "red-2.1") == "out_of_range"


RELIC = replace(FORCE_FIELD, reach="model", range=6)


def fallen(*numbers, unit="red-1"):
    return [ModelRemoved(f"{unit}.{number}", "shooting") for number in numbers]


@pytest.mark.parametrize(
    ("lost", "x", "expected"),
    [
        ((), 17, "in_range"),
        ((), 17 + HAIR, "out_of_range"),
        ((2,), 17 + HAIR, "out_of_range"),
        ((1,), 18.5, "in_range"),
        ((1,), 18.5 + HAIR, "out_of_range"),
        ((2, 1), 20, "in_range"),
        ((2, 1), 20 + HAIR, "out_of_range"),
        ((2, 1, 3), 17, "source_destroyed"),
    ],
)
def test_a_units_field_comes_from_its_first_living_model(lost, x, expected):
    red = [squad(10, 10, count=3, unit_abilities=(RELIC,)), squad(x, 10)]  # at 10, 11.5 and 13
    b = Battlefield(red=red, blue=bystanders(46, 1)).play("move", after=fallen(*lost))
    assert why(b, "red-2.1") == expected


@pytest.mark.parametrize(("lost", "expected"), [((1,), "glued"), ((1, 2), "source_destroyed")])
def test_the_glue_of_a_units_field_lasts_as_long_as_the_unit(lost, expected):
    blue = [squad(20, 20, count=2, unit_abilities=(RELIC,)), squad(16, 20, team=2)]
    b = Battlefield(red=[squad(16, 10, gun())], blue=blue, options={"fields.outlive_source": False})
    events = fallen(*lost, unit="blue-1") + [UnitDestroyed("blue-1")] * (len(lost) == 2)
    assert why(b.play("shoot", after=events), "blue-2.1") == expected


def test_a_models_own_field_is_not_handed_on_and_a_restored_model_takes_the_units_back():
    banner = replace(RELIC, name="Banner")
    red = [squad(10, 10, count=2, abilities=(banner,), unit_abilities=(RELIC,)), squad(14, 10)]
    b = Battlefield(red=red, blue=bystanders(46, 1)).play("move", after=fallen(1))

    def sources():
        return [(field.ability.name, field.source[-1]) for field in b.state.fields.every]

    assert sources() == [("Banner", "1"), ("Force field", "2"), ("Banner", "2")]
    ModelRestored("red-1.1").apply(b.state)
    assert sources() == [("Banner", "1"), ("Force field", "1"), ("Banner", "2")]
