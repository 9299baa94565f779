import pytest

from engine.games.skirmish.actions import Cast, Shoot
from engine.games.skirmish.events import HidingChanged, ModelFlagged, ModelRemoved, WoundsLost
from engine.games.skirmish.scoring import victims
from tests.tables import HAIR, Table, light, man, piece

CASTER = man(10, 10, traits=("wizard", "priest"))
WORKS = [6, 6]


def casting(blue=None, friends=(), terrain=(), given=()):
    return Table([CASTER, *friends], blue or [man(15, 10)], terrain).given(*given).play("magic")


def at(target, spell):
    return Cast("red-1", target, spell)


@pytest.mark.parametrize(
    ("trait", "spells"),
    [
        ("wizard", {"ember_dart", "glass_hail", "unseen_hand", "leaden_limbs"}),
        ("priest", {"leaden_limbs", "pilgrims_mantle", "mending_word"}),
    ],
)
def test_who_knows_which_spell(trait, spells):
    t = Table([man(10, 10, W=2, traits=(trait,))], [man(15, 10)]).given(WoundsLost("red-1", 1, 1))
    assert {cast.spell for cast in t.play("magic").game.decision.choices[:-1]} == spells


@pytest.mark.parametrize(("dice", "rolls"), [([3, 3], ["cast"]), ([3, 4, 1], ["cast", "wound"])])
def test_one_try_a_turn_against_the_difficulty(dice, rolls):
    t = casting().do(at("blue-1", "ember_dart"), dice=dice)
    assert (t.purposes, t.asks) == (rolls, "paused")


def test_a_caster_stands_and_has_not_run():
    assert casting(given=[ModelFlagged("red-1", "moved")]).asks == "cast"
    assert casting(given=[ModelFlagged("red-1", "ran")]).asks == "paused"
    assert Table([CASTER._replace(status="stunned")]).play("magic").asks == "paused"


def test_a_target_is_in_range_in_sight_and_of_the_right_side():
    dart = at("blue-1", "ember_dart")
    assert casting([man(23, 10)]).allows(dart)
    assert "beyond the range" in casting([man(23 + HAIR, 10)]).why_not(dart)
    assert "line of sight" in casting(terrain=[piece("rock", 12, 10, 1, 4)]).why_not(dart)
    assert "hidden" in casting(given=[HidingChanged("blue-1", True)]).why_not(dart)
    assert "on a friend" in casting().why_not(at("blue-1", "pilgrims_mantle"))
    assert "on an enemy" in casting().why_not(at("red-1", "ember_dart"))
    assert "no spell" in casting().why_not(at("blue-1", "fireball"))


def test_only_a_curse_goes_into_a_friends_combat():
    t = casting(friends=[man(16, 10)])
    assert "only a curse" in t.why_not(at("blue-1", "ember_dart"))
    assert t.allows(at("blue-1", "leaden_limbs"))


def test_casting_ends_hiding():
    t = casting(given=[HidingChanged("red-1", True)]).do(at("blue-1", "ember_dart"), dice=[1, 1])
    assert not t["red-1"].hidden


def test_a_bolt_is_its_casters_kill_and_never_critical():
    t = casting([man(15, 10, "medium_armour")]).do(at("blue-1", "ember_dart"), dice=[*WORKS, 6, 5, 5])
    assert (t.needs("wound"), t.needs("save")) == ([3], [6])
    assert t.events(ModelRemoved) == [ModelRemoved("blue-1", "magic", "red-1")]


def test_a_blast_hits_friends_too_and_they_score_for_nobody():
    t = casting([man(15, 10), man(16, 10), man(15, 12)], [man(15, 8.5)])
    t.do(at("blue-1", "glass_hail"), dice=[4, 5, 4, 4, 5, 1, 1])
    assert t.purposes == ["cast", "template", "wound", "injury", "wound", "wound"]
    assert t["red-2"].status == "out" and victims(t.state, "blue") == victims(t.state, "red") == []


@pytest.mark.parametrize(("terrain", "x"), [((), 20), ([piece("rock", 19, 10, 2, 2)], 17.5)])
def test_a_push_goes_straight_away_until_something_is_in_the_way(terrain, x):
    t = casting(terrain=terrain).do(at("blue-1", "unseen_hand"), dice=[*WORKS, 5])
    assert t["blue-1"].position == pytest.approx((x, 10), abs=1e-3)


def test_a_push_stops_at_the_darkness():
    t = Table([man(26, 24, traits=("wizard",))], [man(30, 24)]).given(*light(10)).play("magic")
    t.do(at("blue-1", "unseen_hand"), dice=[*WORKS, 6])
    assert t["blue-1"].position == pytest.approx((33.5, 24), abs=1e-3)


def test_a_curse_lasts_until_its_casters_next_turn_and_leaves_at_least_1():
    t = casting([man(15, 10, M=2, BS=0)]).do(at("blue-1", "leaden_limbs"), dice=WORKS).play("start", "blue")
    cursed = t["blue-1"].profile
    assert (cursed.move, cursed.weapon_skill, cursed.ballistic_skill) == (1, 2, 0)
    assert t.play("start", round=2)["blue-1"].profile == t["blue-1"].fighter.profile


def test_the_same_curse_twice_counts_once():
    t = casting(friends=[man(10, 13, traits=("priest",))]).do(at("blue-1", "leaden_limbs"), dice=WORKS)
    assert t.do(Cast("red-2", "blue-1", "leaden_limbs"), dice=WORKS)["blue-1"].profile.move == 2


@pytest.mark.parametrize(("dice", "status"), [([5], "standing"), ([4, 1], "stunned")])
def test_a_ward_saves_on_5_through_the_enemys_turn(dice, status):
    t = casting([man(15, 10, "bow")]).do(at("red-1", "pilgrims_mantle"), dice=WORKS).play("start", "blue")
    t.play("shooting", "blue").do(Shoot("blue-1", "red-1", "bow"), dice=[4, 4, *dice])
    assert t["red-1"].status == status
    assert not t.play("start", round=2)["red-1"].charms


def test_a_heal_gives_back_a_wound_and_raises_the_fallen():
    t = casting(friends=[man(10, 12, W=2, status="knocked_down")], given=[WoundsLost("red-2", 2, 0)])
    assert "lost no wounds" in t.why_not(at("red-1", "mending_word"))
    healed = t.do(at("red-2", "mending_word"), dice=[3, 3])["red-2"]
    assert (healed.wounds, healed.status, healed.flags) == (1, "standing", {"stood_up"})
