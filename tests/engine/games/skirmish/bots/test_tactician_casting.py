"""Each kind of spell has a position in which the tactician prefers it."""

from engine.games.skirmish.actions import Cast
from engine.games.skirmish.events import WoundsLost
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from tests.engine.games.skirmish.bots.asking import CHAMPION, answer, march
from tests.tables import Table, man, piece

WIZARD, PRIEST = man(24, 24, traits=("wizard",)), man(24, 24, traits=("priest",))
KNOT = [man(24, 34), man(23, 34), man(25, 34), man(24, 35), man(24.9, 33), man(23.1, 33)]


def cast(red, blue):
    return answer(Table(red=red, blue=blue).play("magic"))


def test_a_bolt_for_a_lone_enemy():
    assert cast([WIZARD], [man(24, 34)]) == Cast("red-1", "blue-1", "ember_dart")


def test_enemies_that_it_cannot_see_do_not_keep_it_from_one_that_it_can():
    unseen = [man(29 + 1.1 * (n % 2), 21 + 1.1 * (n // 2)) for n in range(10)]
    t = Table([WIZARD], [man(24, 34), *unseen], [piece("tower", 27, 22, 1, 12)]).play("magic")
    assert answer(t).target == "blue-1"


def test_a_blast_for_a_knot_of_enemies():
    assert cast([WIZARD], [man(47, 47), *KNOT]).spell == "glass_hail"


def test_no_blast_where_it_would_fall_on_friends():
    friends = [man(24 + x, 34 + y, cost=100) for x, y in ((1.3, 0), (-1.3, 0), (0, 1.3))]
    t = Table(red=[WIZARD, *friends], blue=[man(24, 34)]).play("magic")
    assert Cast("red-1", "blue-1", "glass_hail") in t.game.decision.choices
    assert answer(t).spell != "glass_hail"


def test_a_curse_for_an_enemy_in_a_fight():
    assert cast([WIZARD, man(31, 25)], [man(31, 24, WS=4)]) == Cast("red-1", "blue-1", "leaden_limbs")


def test_a_push_toward_the_darkness():
    t = Table(red=[WIZARD], blue=[man(24, 35, T=5)], scenario={"darkness": {}}).given(
        BoundaryMarked(24, 0, 24), BoundaryClosed(17)
    )
    assert answer(t.play("magic")) == Cast("red-1", "blue-1", "unseen_hand")


def test_a_ward_for_the_friend_in_danger():
    red = [PRIEST, man(20, 24), man(28, 24)]
    assert cast(red, [man(29, 24, **CHAMPION)]) == Cast("red-1", "red-3", "pilgrims_mantle")


def test_a_heal_for_a_fallen_friend():
    t = Table(red=[PRIEST, man(27, 24, status="knocked_down")])
    assert answer(t.given(WoundsLost("red-2", 1, 0)).play("magic")) == Cast("red-1", "red-2", "mending_word")


def test_a_wizard_walks_into_range_and_does_not_run():
    t = Table(red=[WIZARD], blue=[man(24, 40, M=1)])
    assert not march(t, 1)[0].run
    assert isinstance(answer(t.play()), Cast)
