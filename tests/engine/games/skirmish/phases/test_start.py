from math import dist

import pytest

from engine.games.skirmish.events import FleeingChanged, SideRouted
from tests.tables import HAIR, Table, crowd, man


def test_recovery_goes_one_step_in_the_own_turn():
    t = Table([man(10, 10, status="knocked_down"), man(1, 1)])
    assert t.play("start", "blue")["red-1"].status == "knocked_down"
    assert t.play("start")["red-1"].status == "stunned"
    assert "is stunned" in t.play("moves").why_not(t.path("red-1", (11, 10)))
    assert t.play("start")["red-1"].status == "standing"


def test_a_model_that_stood_up_has_half_move_for_a_turn():
    t = Table([man(10, 10, status="stunned")]).play("start").play("moves")
    assert t.allows(t.path("red-1", (12, 10)))
    assert not t.allows(t.path("red-1", (12 + HAIR, 10)))
    assert "just stood up" in t.why_not(t.path("red-1", (11, 10), run=True))
    assert t.play("start").play("moves").allows(t.path("red-1", (18, 10), run=True))


# Rout


def battered(*men):
    return Table([*men, *crowd(2, 1, status="out")]).play("start")


@pytest.mark.parametrize(
    ("size", "lost", "tests"), [(8, 1, False), (8, 2, True), (9, 2, False), (9, 3, True)]
)
def test_a_side_tests_from_a_quarter_out_of_action(size, lost, tests):
    t = Table([*crowd(size - lost, 10), *crowd(lost, 1, status="out")])
    assert (t.play("start").asks == "rout") == tests
    assert t.play("start", "blue").asks == "paused"


def test_the_test_is_on_the_leaders_leadership():
    men = man(10, 10, Ld=8), man(12, 10, Ld=10)
    assert battered(*men).choose("test", dice=[4, 4]).game.outcome is None
    outcome = battered(*men).choose("test", dice=[4, 5]).game.outcome
    assert (outcome.winner, outcome.reason) == ("blue", "rout")


@pytest.mark.parametrize("status", ["stunned", "knocked_down", "out"])
def test_with_the_leader_down_the_best_standing_model_tests(status):
    t = battered(man(10, 10, Ld=10, status=status), man(12, 10, Ld=5), man(14, 10, Ld=6))
    assert t.choose("test", dice=[1, 1]).needs("rout") == [6]


def test_a_side_routs_by_choice_or_with_nobody_standing():
    assert battered(man(10, 10)).choose("rout").events(SideRouted) == [SideRouted("red", "choice")]
    assert battered(man(10, 10, status="stunned")).events(SideRouted) == [
        SideRouted("red", "nobody_standing")
    ]


def test_a_standing_standard_gives_one_more_roll():
    def outcome(dice, **bearer):
        return (
            battered(man(10, 10), man(12, 10, role="standard", **bearer))
            .choose("test", dice=dice)
            .game.outcome
        )

    assert outcome([6, 6, 3, 4]) is None
    assert outcome([6, 6, 4, 4]).winner == "blue"
    assert outcome([6, 6], status="stunned").winner == "blue"


# Psychology


def cornered(*friends, **sheet):
    return Table([man(20, 20, **sheet), *friends], [man(21, 20), man(20, 21)])


@pytest.mark.parametrize(
    ("y", "status", "alone"),
    [(13, "standing", False), (13 - HAIR, "standing", True), (13, "knocked_down", True)],
)
def test_all_alone_means_no_standing_friend_within_six_inches(y, status, alone):
    t = cornered(man(20, y, status=status)).play("start", dice=[3, 4] * alone)
    assert t.purposes == ["all_alone"] * alone
    assert not t["red-1"].fleeing


def test_one_enemy_or_undeath_needs_no_test():
    assert Table([man(20, 20)], [man(21, 20)]).play("start").purposes == []
    assert cornered(traits=("undead",)).play("start").purposes == []


def test_a_failed_test_is_a_free_hit_from_each_and_a_dash_of_2d6():
    t = cornered().play("start", dice=[4, 4, 1, 1, 2, 3])
    assert t.purposes == ["all_alone", "wound", "wound", "flee"]
    x, y = t["red-1"].position
    assert dist((x, y), (20, 20)) == pytest.approx(5)
    assert x == pytest.approx(y)
    assert x < 20
    assert t.play("charge_moves").purposes == []


def test_a_model_felled_as_it_turns_does_not_flee():
    model = cornered().play("start", dice=[4, 4, 4, 1, 1])["red-1"]
    assert (model.position, model.status, model.fleeing) == ((20, 20), "stunned", False)


def test_a_fleeing_model_stays_on_the_table():
    t = Table([man(2, 2)], [man(3, 2), man(2, 3)]).play("start", dice=[6, 6, 1, 1, 6, 6])
    assert t.state.board.area.holds(t["red-1"].shape)
    assert t["red-1"].position != (2, 2)


def test_a_fleeing_model_rallies_or_runs_on():
    def fleeing(*friends):
        return Table([man(20, 20), *friends], [man(30, 20)]).given(FleeingChanged("red-1", True))

    assert fleeing().play("charge_moves", dice=[4, 4, 1, 2])["red-1"].position == pytest.approx((17, 20))
    t = fleeing(man(1, 1, role="musician")).play("charge_moves", dice=[4, 4])
    assert not t["red-1"].fleeing
    assert "just rallied" in t.play("moves").why_not(t.path("red-1", (21, 20)))


@pytest.mark.parametrize(
    ("trait", "dice", "acts"),
    [
        ("stupidity", [3, 4], True),
        ("stupidity", [4, 4], False),
        ("animosity", [2], True),
        ("animosity", [1], False),
    ],
)
def test_stupidity_and_animosity_waste_the_turn(trait, dice, acts):
    t = Table([man(10, 10, "bow", traits=(trait,))], [man(15, 10)]).play("start", dice=dice)
    for phase in ("charges", "moves", "shooting"):
        assert (t.play(phase).asks != "paused") == acts


def test_a_leader_steadies_the_stupid_and_a_fight_ends_animosity():
    t = Table([man(10, 10, Ld=9), man(12, 10, Ld=4, traits=("stupidity",))])
    assert t.play("start", dice=[4, 5]).needs("stupidity") == [9]
    assert Table([man(10, 10, traits=("animosity",))], [man(11, 10)]).play("start").purposes == []
