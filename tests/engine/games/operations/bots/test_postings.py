import pytest

from engine import bot, new_game
from engine.bots.seats import question_for
from engine.games.operations.actions import Fire
from engine.games.operations.bots.tactician import paper
from engine.games.operations.bots.tactician.goals import goal_of
from engine.games.operations.bots.tactician.postings import postings
from engine.games.operations.bots.tactician.runners import runners
from tests.battlefields import Battlefield, gun, hero, squad, tank
from tests.operations_tricks import TRICKS, duel

HOME, THEIRS = (10, 8), (10, 40)


def table(red, blue, objectives=(HOME, THEIRS), **more):
    return Battlefield(red=red, blue=blue, objectives=objectives, seed=1, **more).play("move").state


def test_long_guns_guard_the_home_objective_and_the_squad_goes_for_the_enemys():
    state = table([squad(8, 8, count=10), squad(8, 5, gun("heavy", 48), count=8)], [squad(10, 40, count=3)])
    assert {id_: post.point for id_, post in postings(state, "red").items()} == {
        "red-1": THEIRS,
        "red-2": HOME,
    }
    assert goal_of(state, state.units["red-1"]).point == THEIRS


@pytest.mark.parametrize(("enemy_at", "helped"), [(20, True), (40, False)])
def test_a_garrison_is_helped_only_against_an_enemy_that_could_come(enemy_at, helped):
    red = [squad(8, 8, count=8, W=2), squad(8, 3, count=10, W=2)]
    assert len(postings(table(red, [squad(8, enemy_at, count=12)], [HOME]), "red")) == 1 + helped


def test_the_weakest_garrison_is_helped_first():
    red = [squad(8, 8, count=7, W=2), squad(22, 8, count=2), squad(15, 2, count=4, points=50)]
    posts = postings(table(red, [squad(40, 46)], [HOME, (22, 8)]), "red")
    assert posts["red-3"].point == (22, 8)


def test_a_transport_is_kept_for_the_enemys_zone_while_the_garrison_is_in_no_danger():
    state = table([squad(8, 8, count=10), tank(18, 8, capacity=5)], [squad(40, 46)], [HOME])
    assert list(postings(state, "red")) == ["red-1"]


@pytest.mark.parametrize(("guards", "turn", "goes"), [(2, 1, True), (12, 1, False), (12, 4, True)])
def test_the_assault_waits_for_the_last_turns_if_it_is_outmatched(guards, turn, goes):
    state = table([squad(10, 28, count=3)], [squad(8, 40, count=guards)], [THEIRS], turn=turn)
    assert ("red-1" in postings(state, "red")) == goes


@pytest.mark.parametrize("warlord", [True, False])
def test_a_warlord_does_not_follow_the_assault(warlord):
    red = [squad(8, 20, count=10), squad(8, 8, gun("heavy", 48), count=8, W=2), hero(10, 17, warlord=warlord)]
    state = table(red, [squad(10, 40, count=3)])
    assert (goal_of(state, state.units["red-3"]).point[1] < 12) == warlord


@pytest.mark.parametrize(("turn", "sets_out"), [(2, False), (3, True)])
def test_a_runner_sets_out_for_the_enemys_zone_just_in_time(turn, sets_out):
    """Its 12″ and an advance would cover the way in two turns, but not with a detour."""
    state = table([tank(40, 12)], [squad(4, 44)], [], turn=turn)
    assert ("red-1" in runners(state, "red")) == sets_out


@pytest.mark.parametrize(("edition", "splits"), [(8, True), (7, False)])
def test_it_splits_its_fire_where_the_edition_lets_it(edition, splits):
    cannon, rifle = gun(strength=9, damage=6, name="Cannon"), gun(shots=6, strength=3, name="Rifle")
    blue = [squad(4, 20, count=10), tank(22, 20, points=150)]
    b = Battlefield(red=[squad(10, 10, cannon, rifle, count=3)], blue=blue, options={"edition": edition})
    shot = b.play("shoot").bot()
    assert (shot in (Fire("red-1", "blue-2", "Cannon"), Fire("red-1", "blue-1", "Rifle"))) == splits
    assert splits or shot.weapon is None


@pytest.mark.slow
@pytest.mark.parametrize("army", ["orks-1200", "guard-7th-1200"])
def test_what_it_has_kept_changes_no_answer(army):
    options = {"edition": 7 if "7th" in army else 8}
    game = new_game("team-operations", red_force=army, blue_force=army, options=options, seed=2)
    while game.decision and game.state.round < 3:
        bot("tactician:rush")(*question_for(game))
        answer = bot("tactician")(*question_for(game))
        if game.state.decisions % 5 == 0:
            paper._PAPERS.clear()
            game.state.scenario.book.kept.clear()
            game.state.forget()
            assert bot("tactician")(*question_for(game)) == answer
        game.apply(answer)


@pytest.mark.slow
@pytest.mark.parametrize("trick", ["rush", "shoot and back away"])
def test_a_trick_that_forgets_the_objectives_loses(trick):
    assert sum(duel(bot("tactician"), TRICKS[trick], number, seed=1)[0] for number in range(4)) > 0
