import pytest

from engine.core.decisions import Choose, Done
from engine.games.skirmish.actions import Charge, Hide
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ChargeDeclared, ModelMoved
from engine.games.skirmish.wording.log import line_for
from engine.geometry.shapes import gap
from tests.tables import GATE, HAIR, Table, across, man, piece

CHARGE = Charge("red-1", "blue-1")
BLIND = {"premeasure": False}


def declared(t, *charges):
    t.play("charges")
    for charge in charges or [CHARGE]:
        t.do(charge)
    return t.done() if t.asks == "charge" else t


def foes(t, model):
    return [enemy.id for enemy in engaged_with(t.state, t[model])]


@pytest.mark.parametrize(("x", "reaches"), [(19, True), (19 + HAIR, False)])
def test_a_charge_is_up_to_twice_move(x, reaches):
    assert Table([man(10, 10)], [man(x, 10)]).play("charges").allows(CHARGE) == reaches


def test_a_charge_out_of_reach_is_refused_with_the_measurement():
    t = Table([man(10, 10)], [man(20, 10), man(10, 15)]).play("charges")
    assert t.why_not(CHARGE) == "Blue 1 is 9″ away, 1″ more than a charge of 8″."


def test_a_charger_goes_straight_into_contact():
    t = declared(Table([man(10, 10)], [man(16, 10)])).play()
    assert t.events(ModelMoved) == [ModelMoved("red-1", ((10, 10), (15, 10)), "charge")]
    assert foes(t, "red-1") == ["blue-1"]


@pytest.mark.parametrize(("x", "reaches"), [(17, True), (17 + HAIR, False)])
def test_difficult_ground_shortens_a_charge(x, reaches):
    t = Table([man(10, 10)], [man(x, 10)], [piece("marsh", 13, 10, 1, 20)])  # 2″ of it, with the base
    assert t.play("charges").allows(CHARGE) == reaches


def test_without_premeasuring_a_short_charge_moves_move_and_does_no_more():
    terrain = [piece("hedge", 16, 10, 0.5, 20)]
    t = Table([man(10, 10, "bow"), man(1, 1)], [man(22, 10)], terrain, options=BLIND)
    assert not t.play("charges").state.may_measure
    declared(t).play()
    assert t["red-1"].position == pytest.approx((14, 10), abs=0.01)
    assert "ran or charged" in t.play("moves").why_not(Hide("red-1"))
    assert t.play("shooting").asks == "paused"


def test_a_short_charge_with_no_way_round_stops_at_the_wall():
    t = Table([man(10, 10)], [man(14, 10)], [piece("high_wall", 12, 20, 1, 40)], options=BLIND)
    t.play("charges").do(CHARGE, dice=[1]).play()
    assert t["red-1"].position == pytest.approx((11, 10), abs=0.01)
    assert foes(t, "red-1") == []


@pytest.mark.parametrize(
    ("x", "said"),
    [
        (10, "Red 1 does not reach its target, and stops after 1″."),
        (11, "Red 1 cannot get to its target, and stays where it is."),
    ],
)
def test_the_log_says_whether_a_blocked_charger_moved_at_all(x, said):
    t = Table([man(x, 10)], [man(14, 10)], [piece("high_wall", 12, 20, 1, 40)], options=BLIND)
    t.play("charges").do(CHARGE, dice=[1]).play()
    moves = [event for event in t.game.events if isinstance(event, ModelMoved)]
    assert [line_for(t.state, move).text for move in moves] == [said]


def round_a_corner(x):
    return Table([man(10, 10), man(1, 1)], [man(x, 10)], [piece("rock", 12, 10, 1, 2)]).play("charges")


def test_an_unseen_enemy_is_charged_only_within_initiative():
    assert round_a_corner(14).allows(CHARGE)
    assert not round_a_corner(14 + HAIR).allows(CHARGE)


def test_an_unseen_enemy_takes_an_initiative_test():
    assert foes(round_a_corner(14).do(CHARGE, dice=[3]).play(), "red-1") == ["blue-1"]
    t = round_a_corner(14).do(CHARGE, dice=[4]).play().play()
    assert t.allows(t.path("red-1", (6, 10)))


@pytest.mark.parametrize(("x", "engaged"), [(12, True), (12 + HAIR, False)])
def test_models_are_engaged_across_an_obstacle_of_up_to_an_inch(x, engaged):
    t = Table([man(10, 10)], [man(x, 10)], [piece("hedge", 11, 10, 1, 6)])
    assert bool(foes(t, "red-1")) == engaged


def test_a_model_behind_a_hedge_is_charged_from_the_near_side():
    t = declared(Table([man(10, 10)], [man(16, 10)], [piece("hedge", 15.2, 10, 0.6, 12)])).play()
    assert foes(t, "red-1") == ["blue-1"]
    assert t["red-1"].position[0] <= 14.4


def test_a_charge_up_a_ruin_fails_with_the_climb():
    for die, enemies in ((3, ["blue-1"]), (4, [])):
        t = declared(Table([man(10, 10)], [man(15, 10)], [piece("ruin", 14, 10, 4, 4)])).play(dice=[die])
        assert foes(t, "red-1") == enemies
        assert ("charged" in t["red-1"].flags) == bool(enemies)


def test_a_later_charge_goes_round_an_earlier_one():
    t = Table([man(12, 10), man(10, 10.6)], [man(16, 10)])
    declared(t, CHARGE, Charge("red-2", "blue-1")).play()
    assert foes(t, "blue-1") == ["red-1", "red-2"]
    assert gap(t["red-1"].shape, t["red-2"].shape) > -1e-6


def test_only_one_charger_reaches_a_model_in_the_gate():
    t = Table([man(21, 27, base="25"), man(19.5, 27, base="25")], [man(24, 24, base="25")], scenario=GATE)
    t.play("charges").do(CHARGE)
    assert not t.allows(Charge("red-2", "blue-1"))
    assert foes(t.play(), "blue-1") == ["red-1"]


@pytest.mark.parametrize("base", ["25", "25 square"])
@pytest.mark.parametrize("spot", [(0.57, -2.82), (0.19, -2.69), (0.68, -2.54), (-0.3, -2.6)])
def test_a_model_at_the_far_mouth_is_charged_from_inside_the_passage(spot, base):
    red = [man(*across(-0.4, 3), base="25", I=9)]
    t = Table(red, [man(*across(*spot), base=base, facing=45)], scenario=GATE)
    assert t.play("charges").allows(CHARGE)


@pytest.mark.parametrize("charger", ["25", "25x50", "60x35 oval"])
@pytest.mark.parametrize("target", ["40", "25x50", "60x35 oval"])
def test_bases_of_any_shape_charge_into_contact(charger, target):
    red, blue = [man(10, 10, base=charger, facing=20)], [man(16, 12, base=target, facing=70)]
    t = declared(Table(red, blue, [piece("rock", 13, 10.2, 0.5, 1)])).play()
    assert gap(t["red-1"].shape, t["blue-1"].shape) == pytest.approx(0, abs=1e-6)


def test_a_model_that_stood_up_or_is_engaged_does_not_charge():
    t = Table([man(10, 10, status="stunned"), man(10, 14), man(10, 20)], [man(14, 10), man(11, 14)])
    t.play("start").play("charges")
    assert not t.allows(CHARGE)
    assert not t.allows(Charge("red-2", "blue-1"))


# Interception


def guarded(y, **guard):
    return declared(Table([man(10, 10)], [man(18, 10), man(14, y, **guard)])).play()


@pytest.mark.parametrize(("y", "asks"), [(13, "intercept"), (13 + HAIR, "paused")])
def test_an_enemy_within_two_inches_of_the_path_may_intercept(y, asks):
    assert guarded(y).asks == asks


def test_the_interceptor_meets_the_charger_where_it_passes_nearest():
    t = guarded(12)
    assert (t.game.decision.side, t.game.decision.choices) == ("blue", (Choose("blue-2"), Done()))
    t.choose("blue-2")
    assert (t["red-1"].position, t["blue-2"].position) == ((14, 10), (14, 11))
    assert foes(t, "red-1") == ["blue-2"]
    assert "charged" in t["red-1"].flags
    assert "charged" not in t["blue-2"].flags


def test_a_charge_may_be_let_through():
    assert foes(guarded(12).done(), "red-1") == ["blue-1"]


def test_downed_and_engaged_models_do_not_intercept():
    assert guarded(12, status="stunned").asks == "paused"
    t = Table([man(10, 10), man(14, 13)], [man(18, 10), man(14, 12)])
    assert declared(t).play().asks == "paused"


# Fear and frenzy


@pytest.mark.parametrize(("dice", "need"), [([3, 4], 3), ([4, 4], 6)])
def test_charging_a_fearsome_model_takes_a_test_or_hits_on_sixes(dice, need):
    t = declared(Table([man(10, 10)], [man(14, 10, traits=("fear",))])).play(dice=dice)
    assert t.play("combat", dice=[1, 1]).needs("hit") == [need, 4]


def test_with_the_option_a_frightened_charger_stays():
    t = Table([man(10, 10)], [man(14, 10, traits=("fear",))], options={"fear.failed_charge": "stays"})
    assert declared(t).play(dice=[4, 4])["red-1"].position == (10, 10)
    assert not t.play("moves").allows(t.path("red-1", (9, 10)))


@pytest.mark.parametrize(("dice", "need"), [([3, 4], 4), ([4, 4], 6)])
def test_being_charged_by_a_fearsome_model_takes_a_test(dice, need):
    t = declared(Table([man(10, 10, traits=("undead",))], [man(14, 10)])).play(dice=dice)
    assert t.play("combat", dice=[1, 1]).needs("hit") == [3, need]
    assert t.play("start", "blue").play("combat", "blue", dice=[6, 1, 1, 1]).needs("hit") == [4, 4]


def test_the_undead_fear_nothing():
    t = Table([man(10, 10, traits=("undead",))], [man(14, 10, traits=("undead",))])
    assert declared(t).play().purposes == []


@pytest.mark.parametrize(
    ("y", "status", "need"), [(17, "standing", 9), (17 + HAIR, "standing", 7), (17, "stunned", 7)]
)
def test_a_standing_leader_within_six_inches_lends_its_leadership(y, status, need):
    red = [man(10, 10), man(10, y, rank="leader", Ld=9, status=status)]
    t = declared(Table(red, [man(14, 10, traits=("fear",))]))
    assert t.play(dice=[1, 1]).needs("fear") == [need]


def test_a_frenzied_model_must_charge_the_nearest_enemy():
    t = Table([man(10, 10, traits=("frenzy",))], [man(17, 10), man(10, 15)]).play("charges").done()
    assert t.events(ChargeDeclared) == [ChargeDeclared("red-1", "blue-2", frenzy=True)]


@pytest.mark.parametrize(("barred", "charges"), [(3, True), (4, False)])
def test_a_model_that_must_charge_tries_only_the_four_nearest_that_it_sees(barred, charges):
    beyond = [man(16, 17.75 + 1.5 * n) for n in range(barred)]
    river = piece("river", 13, 24, 2, 48)
    t = Table([man(10, 20, traits=("frenzy",))], [man(2, 20), *beyond], [river]).play("charges").done()
    assert t.events(ChargeDeclared) == [ChargeDeclared("red-1", "blue-1", frenzy=True)] * charges
