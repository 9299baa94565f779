"""The tactician's charges, shots, blows and rout tests, in positions built by hand."""

import pytest

from engine import Charge, Choose, Done, Shoot, Wield
from tests.engine.games.skirmish.bots.asking import CHAMPION, answer
from tests.tables import Table, crowd, man, piece

PAIR = {"blue-2": (20, 16), "blue-3": (16, 20)}


def test_it_shoots_the_target_that_it_is_likelier_to_fell():
    for tough, soft in (("blue-2", "blue-3"), ("blue-3", "blue-2")):
        targets = [man(20, 16, T=5 if tough == "blue-2" else 3), man(16, 20, T=5 if tough == "blue-3" else 3)]
        t = Table(red=[man(16, 16, "bow")], blue=[man(47, 47), *targets]).play("shooting")
        assert Shoot("red-1", tough, "bow") in t.game.decision.choices
        assert answer(t) == Shoot("red-1", soft, "bow")


def test_it_shoots_past_a_nearer_enemy_in_cover():
    blue = [man(47, 47), man(15, 10), man(10, 17)]
    t = Table(red=[man(10, 10, "bow")], blue=blue, terrain=[piece("hedge", 14, 10, 0.5, 3)]).play("shooting")
    assert answer(t) == Shoot("red-1", "blue-3", "bow")


def test_it_charges_the_weak_and_not_the_champion():
    t = Table(red=[man(10, 10, "sword")], blue=[man(14, 10, **CHAMPION), man(10, 16)]).play("charges")
    assert answer(t) == Charge("red-1", "blue-2")


def test_it_does_not_throw_a_model_away():
    t = Table(red=[man(10, 10)], blue=[man(14, 10, **CHAMPION)]).play("charges")
    assert answer(t) == Done()


def test_it_finishes_off_a_fallen_enemy():
    blue = [man(47, 47), man(14, 10), man(10, 16, status="knocked_down")]
    assert answer(Table(red=[man(10, 10)], blue=blue).play("charges")) == Charge("red-1", "blue-3")


@pytest.mark.parametrize(("status", "joins"), [("stunned", True), ("knocked_down", False)])
def test_a_second_model_goes_for_a_fallen_enemy_unless_the_first_is_sure_to_put_it_out(status, joins):
    t = Table(red=[man(10, 10), man(10, 13)], blue=[man(47, 47), man(14, 11, status=status)]).play("charges")
    assert (answer(t.do(Charge("red-1", "blue-2"))) == Charge("red-2", "blue-2")) == joins


def test_it_would_rather_fell_a_model_that_counts_in_full_toward_a_rout():
    for half, whole in (("blue-2", "blue-3"), ("blue-3", "blue-2")):
        blue = [man(*at, traits=("half_loss",) * (name == half)) for name, at in PAIR.items()]
        t = Table(red=[man(16, 16)], blue=[man(47, 47), *blue]).play("charges")
        assert answer(t) == Charge("red-1", whole)


def test_the_front_rank_declares_first_and_is_not_forgotten_if_a_person_began_with_the_rear():
    t = Table(red=[man(10, 10), man(12, 13)], blue=[man(16, 11), man(47, 47)]).play("charges")
    assert answer(t) == Charge("red-2", "blue-1")
    assert answer(t.do(Charge("red-1", "blue-1"))) == Charge("red-2", "blue-1")


@pytest.mark.parametrize(("models", "goes_back"), [(60, True), (61, False)])
def test_in_a_great_battle_it_goes_through_its_ranks_only_once(models, goes_back):
    far_off = [*crowd(20, 47), *crowd(20, 45), *crowd(models - 43, 43)]
    t = Table(red=[man(10, 10), man(12, 13)], blue=[man(16, 11), *far_off]).play("charges")
    assert answer(t) == Charge("red-2", "blue-1")
    assert answer(t.do(Charge("red-1", "blue-1"))) == (Charge("red-2", "blue-1") if goes_back else Done())


def test_it_takes_up_the_weapon_that_can_wound_and_then_charges():
    t = Table(red=[man(10, 10, "dagger", "great_weapon")], blue=[man(14, 10, T=6)], seed=1).play("charges")
    wield = answer(t)
    assert isinstance(wield, Wield)
    assert wield.grip.main == "great_weapon"
    assert answer(t.do(wield)) == Charge("red-1", "blue-1")


@pytest.mark.slow
def test_without_a_ruler_it_guesses_and_is_sometimes_wrong():
    def charges(gap):
        pairs = (([man(10, 5 + n / 2)], [man(11 + gap, 5 + n / 2)]) for n in range(60))
        tables = (Table(*pair, options={"premeasure": False}).play("charges") for pair in pairs)
        return sum(isinstance(answer(t), Charge) for t in tables)

    assert charges(4) == 60
    assert 0 < charges(8.2) < charges(7.5) < 60
    assert charges(16) == 0


def test_without_a_ruler_it_still_sees_that_there_is_no_way():
    river = piece("river", 13, 24, 2, 48)
    t = Table([man(10, 10)], [man(16, 10)], [river], options={"premeasure": False}).play("charges")
    assert not isinstance(answer(t), Charge)


def charged_past(bystander, target):
    t = Table(red=[man(10, 10, "sword", S=4)], blue=[target, bystander], seed=1)
    t.play("charges").do(Charge("red-1", "blue-1")).play()
    assert t.asks == "intercept"
    return answer(t)


def test_a_champion_steps_in_for_a_weakling_but_not_the_reverse():
    assert charged_past(man(13, 12, **CHAMPION), man(17, 10)) == Choose("blue-2")
    assert charged_past(man(13, 12), man(17, 10, **CHAMPION)) == Done()


def test_it_strikes_the_enemy_that_it_can_hurt():
    blue = [man(47, 47), man(11, 10, "heavy_armour", T=5), man(9, 10)]
    t = Table(red=[man(10, 10, I=6)], blue=blue, seed=1).play("combat")
    assert answer(t) == Choose("blue-3")


def test_it_takes_a_rout_test_until_the_battle_is_hopeless():
    def with_losses(count):
        red = [*crowd(12 - count, 2), *crowd(count, 4, status="out")]
        return answer(Table(red=red, blue=crowd(18, 45), seed=1).play("start"))

    assert with_losses(3) == Choose("test")
    assert with_losses(11) == Choose("rout")
