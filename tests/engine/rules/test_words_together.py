"""Words in the company that an author may put them in: each rule must do what its sentence says."""

import tomllib

import pytest

import engine
from engine import Deploy
from engine.games.skirmish.events import ModelAway, ModelMoved, SpoilsEarned
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.scenario.role_zones import RoleZone
from engine.games.skirmish.scoring import score
from engine.games.skirmish.wording.endings import verdict_of
from engine.geometry.shapes import disc
from tests import warheim
from tests.tables import Table, crowd, man, piece
from tests.written import rule, ruled

WELL = '[[places]]\nkind = "circle"\nname = "the well"\nat = [10, 10]\nacross = 4\n'
SCORE, MARK = '"score"', '{ kind = "tag", name = "Marked" }'


def points(t):
    return tuple(score(t.state, side).get("trial", 0) for side in ("red", "blue"))


def marked(t):
    return [model.id for model in t.state.models.values() if model.tags]


def ending(when, more=""):
    return f'[[endings]]\nname = "Out"\nwhen = {when}\n{more}\n'


# Endings


@pytest.mark.parametrize(
    ("who", "winner", "expected"),
    [
        ('{ side = "enemy", is = "leader" }', "own", "red"),
        ('{ side = "own", is = "leader" }', "enemy", "red"),
        ('"leader"', "enemy", "red"),
        ('{ side = "enemy", is = "leader" }', "red", "red"),
        ('{ side = "enemy", is = "leader" }', "blue", None),
    ],
)
def test_the_fall_of_blues_leader_is_a_win_for_the_side_that_the_sentence_means(who, winner, expected):
    bolt = rule("turn_start", '{ kind = "take_out", who = { side = "blue", is = "leader" } }')
    text = bolt + ending(f'{{ at = "fell", who = {who} }}', f'winner = "{winner}"')
    assert ruled(text, blue=crowd(2, 40)).play("start").ending == (expected and (expected, "out"))


def test_an_ending_at_a_fall_is_tried_for_both_sides_if_its_condition_tells_them_apart():
    bolt = rule("turn_start", '{ kind = "take_out", who = { side = "blue", is = "leader" } }')
    text = bolt + ending('"fell"', 'if = { kind = "no", who = { side = "enemy", is = "leader" } }')
    assert ruled(text, blue=crowd(2, 40)).play("start").ending == ("red", "out")


def test_the_side_that_enters_wins_and_the_bots_know_it():
    t = ruled(WELL + ending('{ at = "entered", place = "the well" }'), [man(10, 5)])
    aims = t.state.scenario.book.aims(seen(t.state, "red"))
    assert [(aim.purpose, aim.place) for aim in aims] == [("go", "the well")]
    assert t.play("moves").move("red-1", (10, 8)).ending == ("red", "out")


def test_a_place_must_be_held_until_the_enemy_has_had_its_turn():
    text = ending('{ at = "turn_end", side = "enemy" }', 'if = { kind = "holds", place = "the well" }')
    t = ruled(WELL + text, [man(10, 10)])
    assert t.play("combat", "red").ending is None
    assert t.play("combat", "blue").ending == ("red", "out")


def test_a_rout_can_be_a_draw():
    far = '[[endings]]\nname = "Far"\nif = { kind = "some", who = { side = "own", in = "enemy zone" } }'
    t = ruled(ending('"rout"', 'winner = "draw"') + far, [man(1, 1), man(5, 1, status="out")]).rout("red")
    assert (t.ending, verdict_of(t.state)[0]) == ((None, "out"), "A draw")


@pytest.mark.parametrize(("y", "holds"), [(20, False), (45, True)])
def test_every_model_that_is_outside_one_place_must_be_inside_the_other(y, holds):
    every = 'if = { kind = "every", who = { side = "red", in = "own zone", outside = true } }'
    t = ruled(rule("turn_start", SCORE, every), [man(1, 1), man(10, y)])
    assert points(t.play("start")) == (holds, 0)


def test_points_that_are_scored_as_the_game_ends_count_toward_winning_it():
    text = rule("game_end", '{ kind = "score", side = "blue" }') + ending(
        '"last_round"', 'if = { kind = "more", of = "points" }'
    )
    t = ruled("time = { round_cap = 1 }\n" + text).last_turn(1)
    assert (t.ending, points(t)) == (("blue", "out"), (0, 1))


@pytest.mark.parametrize(("blue", "scores"), [(1, (1, 0)), (2, (0, 0))])
def test_a_side_has_more_of_its_own_models_even_if_the_rule_does_not_say_whose(blue, scores):
    more = 'if = { kind = "more", of = { kind = "models", who = { state = "standing" } } }'
    t = ruled(rule("round_start", SCORE, more), crowd(2, 10), crowd(blue, 40))
    assert points(t.play("round", round=1)) == scores


# Places


def test_a_rule_is_for_each_side_if_its_place_is():
    leader = '[[places]]\nkind = "bases"\nname = "your leader"\nwho = { side = "own", is = "leader" }\n'
    t = ruled(leader + rule("round_start", MARK, 'each = { in = "your leader", within = 2 }'), crowd(3, 10))
    assert marked(t.play("round", round=1)) == ["red-1", "red-2", "blue-1"]


@pytest.mark.parametrize(("passing", "x", "enters"), [("false", 10, 0), ("true", 10, 1), ("true", 10.6, 0)])
def test_passing_through_a_place_enters_it_only_if_the_rule_says_so(passing, x, enters):
    mine = '[[places]]\nkind = "circle"\nname = "the mine"\nat = [10, 10]\n'
    t = ruled(
        mine + rule(f'{{ at = "entered", place = "the mine", passing = {passing} }}', SCORE), [man(x, 8)]
    )
    assert points(t.play("moves").move("red-1", (x, 12))) == (enters, 0)


def test_a_piece_that_a_place_names_keeps_its_name_when_it_is_changed():
    mill = '[[places]]\nkind = "pieces"\nname = "the mill"\nnamed = "building"\n'
    text = mill + rule("turn_start", '{ kind = "change_terrain", place = "the mill" }')
    t = ruled(text, terrain=[piece("building", 24, 24, 4, 4)]).play("start")
    assert (t.state.board.features[0].piece.kind, len(seen(t.state).spots("the mill"))) == ("ruin", 1)


def test_a_push_toward_your_own_edge_is_toward_that_of_the_side_whose_rule_it_is():
    push = '{ kind = "push", who = { side = "enemy" }, toward = "own edge", far = 3 }'
    t = ruled(rule("turn_start", push), blue=[man(24, 24)]).play("start")
    assert t["blue-1"].position == pytest.approx((24, 21))


def test_an_errand_can_be_at_a_random_edge():
    leave = '[[errands]]\nkind = "leave"\nname = "Away"\nplace = "random edge"\n'
    t = ruled(leave, [man(10, 1), man(10, 47)], seed=1).play("start")
    assert len(seen(t.state, "red").spots("random edge")) == 1


# Once, and in rounds


def test_a_rule_with_no_moment_gets_one_roll():
    t = ruled(rule('{ once = "game" }', SCORE, 'roll = "6+"\neach = { side = "red" }'))
    assert points(t.play("round", round=1, dice=[5]).play("round", round=2)) == (0, 0)


def test_once_covers_all_the_models_of_that_moment():
    once = rule('{ at = "turn_start", once = "game" }', f"[{MARK}, {SCORE}]", 'each = { side = "own" }')
    t = ruled(once, crowd(3, 10)).play("start").play("start", "blue").play("start", round=2)
    assert (marked(t), points(t)) == (["red-1", "red-2", "red-3"], (3, 0))


@pytest.mark.parametrize(("once", "scores"), [("round", (2, 2)), ("game", (1, 1))])
def test_once_covers_both_sides_of_a_moment_that_is_for_each(once, scores):
    t = ruled(rule(f'{{ at = "round_start", once = "{once}" }}', SCORE))
    assert points(t.play("round", round=1).play("round", round=2)) == scores


def test_once_for_each_model_is_once_however_often_it_comes_round():
    t = ruled(
        rule('{ at = "turn_start", once = "model" }', SCORE, 'each_place = "quarters"\neach = "leader"')
    )
    assert points(t.play("start")) == (1, 1)


def test_each_side_draws_a_spot_of_its_own():
    t = ruled(rule("round_start", SCORE, 'each_side = true\none_place = "quarters"'), seed=1)
    assert points(t.play("round", round=1)) == (1, 1)


def test_the_enemy_scores_for_what_the_rule_calls_friendly():
    do = '{ kind = "score", side = "enemy", per = { kind = "models", who = { side = "own" } } }'
    assert points(ruled(rule("turn_start", do), crowd(3, 10)).play("start")) == (0, 3)


def test_the_nearest_comes_with_its_group():
    who = 'each = { side = "red", groups = true, pick = "nearest", to = "the centre" }'
    band = [man(1, 1), man(20, 20, group=1), man(5, 5, group=1), man(15, 15, group=2)]
    assert marked(ruled(rule("turn_start", MARK, who), band).play("start")) == ["red-2", "red-3"]


# Models that are away


def test_a_model_in_reserve_can_be_modified_and_put_out():
    do = '{ kind = "modify", who = { state = "reserve" }, changes = { WS = 1 } }'
    t = ruled(rule("turn_start", do), [man(1, 1), man(5, 5)]).given(ModelAway("red-2", "reserve"))
    assert [t.play("start")[name].profile.weapon_skill for name in ("red-1", "red-2")] == [3, 4]
    do = '{ kind = "take_out", who = { state = "reserve" } }'
    t = ruled(rule("turn_start", do), [man(5, 5)]).given(ModelAway("red-1", "reserve"))
    assert t.play("start").ending == ("blue", "rout")


def test_reserves_can_arrive_at_a_random_edge_before_the_first_turn():
    text = rule("after_deployment", '{ kind = "arrive", who = { state = "reserve" }, where = "random edge" }')
    text += rule("fled", '"reserve"', name="Recall")
    t = ruled(text, [man(1, 1), man(5, 5)], seed=1).given(ModelAway("red-2", "reserve"))
    (choice,) = t.play("treasure", round=0).game.decision.choices
    assert isinstance(choice, Deploy) and t.do(choice)["red-2"].on_table


# Markers


def spots(t):
    return [(*spot.centre, spot.ground.hull.radius) for spot in seen(t.state).spots("the well")]


TWO_MORE = '{ kind = "put", place = "the well", at = "%s", more = true }'
WELLS = WELL + rule(
    "round_start",
    f"[{TWO_MORE % 'the centre'}, {TWO_MORE % 'own zone'}]",
    'if = { kind = "is", side = "red" }',
    "Dig",
)
FIRST_DRIES = rule(
    "turn_start",
    '"cross_off"',
    'each_place = "the well"\nif = { kind = "some", who = { in = "here" } }',
    "Dry",
)


def test_the_markers_that_are_left_stay_through_every_change():
    grow = rule("turn_end", '{ kind = "resize", place = "the well", by = 1 }')
    t = ruled(WELLS + FIRST_DRIES + grow, [man(10, 10)]).play("round", round=1).play("start")
    assert spots(t.play("combat").play("combat")) == [(24, 24, 4), (24, 3, 4)]


def test_a_marker_that_drifts_off_leaves_the_others_their_numbers():
    drift = rule("turn_end", '{ kind = "drift", place = "the well", far = 12, scatter_die = false }')
    t = ruled(WELLS + drift).play("round", round=1).play("combat", dice=[6, 6, 12])
    assert [spot.number for spot in seen(t.state).spots("the well")] == [1, 2]
    assert [spot[:2] for spot in spots(t)] == [(24, 12), (24, 15)]


def test_a_circle_that_was_crossed_off_can_be_put_down_again():
    put = rule("turn_end", '{ kind = "put", place = "the well" }')
    t = ruled(WELL + FIRST_DRIES + put, [man(10, 10)])
    assert spots(t.play("start")) == [] and spots(t.play("combat")) == [(24, 24, 2)]


# Moves that nobody chose


def test_a_model_that_appears_in_a_place_enters_it_and_is_not_sent_back():
    there = rule('{ at = "entered", place = "the well" }', '{ kind = "teleport" }', name="There")
    back = f'[{SCORE}, {{ kind = "teleport", to = "the well" }}]'
    t = ruled(WELL + there + rule('{ at = "entered", place = "the centre" }', back), [man(10, 5)])
    assert (t.play("moves").move("red-1", (10, 8))["red-1"].position, points(t)) == ((24, 24), (1, 0))


BOUND = rule("always", '{ kind = "modify", who = { side = "red" }, bars = "move" }')


def test_a_bar_holds_before_the_first_turn():
    t = warheim.Table([warheim.man(10, 10, rules="vanguard")], scenario=tomllib.loads(BOUND))
    assert t.play("prepare", round=0).asks == "paused"


@pytest.mark.parametrize(
    "do", ['{ kind = "wander", who = "this" }', '"rush"', '{ kind = "assail", prey = { side = "own" } }']
)
@pytest.mark.parametrize(("text", "moves"), [("", True), (BOUND, False)])
def test_no_urge_moves_a_model_that_may_not_move(do, text, moves):
    urge = rule("turn_start", do, 'each = { side = "red", is = "leader" }', "Urge")
    t = ruled(text + urge, [man(10, 10), man(14, 10)], [man(10, 30)], seed=1).play("round", round=1)
    assert bool(t.play("start").events(ModelMoved)) == moves


@pytest.mark.parametrize(("x", "is_allowed"), [(10, False), (20, True)])
def test_a_zone_can_be_at_ground_level(x, is_allowed):
    t = Table(terrain=[piece("ruin", 10, 10, 6, 6)])
    zone, now = RoleZone(ground_level=True), seen(t.state, "red")
    assert (zone.check(now, t["red-1"], disc(x, 10, 0.5)) is None) == is_allowed
    assert zone.region(now).area == pytest.approx(48 * 48 - 6 * 6)


# What must not be caught by the above


def test_markers_that_are_laid_in_ones_own_zone_are_the_same_for_both_sides(tmp_path):
    more = rule("round_start", '{ kind = "template", at = "objectives" }')
    (path := tmp_path / "mine.toml").write_text(
        f'format = "operation"\nversion = 2\nname = "Mine"\nbased_on = "two-bases"\n{more}', "utf-8"
    )
    assert not engine.new_game(path).state.scenario.book.entry("trial").each_side


def test_the_model_that_fells_another_can_be_rewarded():
    assert ruled(rule("fell", '"heal"', 'each = "other"')).state.scenario.book.rules


def test_a_named_winner_wins_by_what_the_other_side_does_in_its_own_zone():
    when = '{ at = "moved", who = { side = "red", in = "own zone", outside = true } }'
    t = ruled(ending(when, 'winner = "blue"'), [man(10, 5)])
    assert t.play("moves").move("red-1", (10, 8)).ending == ("blue", "out")


def test_a_reward_after_the_last_round_waits_for_the_count_that_needs_the_winner():
    text = rule("game_end", '{ kind = "add", name = "Glory", side = "winner", by = 3 }', name="Glory")
    text += rule("game_end", '{ kind = "loot", side = "own", per = { kind = "counter", name = "Glory" } }')
    t = ruled("time = { round_cap = 1 }\n" + text + ending('"last_round"', 'winner = "red"')).last_turn(1)
    assert [(each.side, each.amount) for each in t.events(SpoilsEarned)] == [("red", 3)]


def test_each_spot_on_the_way_is_entered():
    mines = rule("round_start", TWO_MORE % "the centre", 'if = { kind = "is", side = "red" }', "Dig")
    well = WELL.replace("[10, 10]", "[24, 22]").replace("across = 4", "across = 0")
    when = '{ at = "entered", place = "the well", passing = true, once = "spot" }'
    t = ruled(well + mines + rule(when, SCORE), [man(24, 20.5)]).play("round", round=1)
    assert points(t.play("moves").move("red-1", (24, 24))) == (2, 0)


def test_a_model_that_never_came_marks_no_spot():
    text = rule("turn_start", '{ kind = "take_out", who = { state = "reserve" } }', name="Lost")
    text += rule("fell", '{ kind = "heap_tokens", at = "this model" }')
    t = ruled(text, [man(1, 1), *crowd(4, 10), man()]).given(ModelAway("red-6", "reserve")).play("start")
    assert (t["red-6"].status, t.state.tokens) == ("out", {})
