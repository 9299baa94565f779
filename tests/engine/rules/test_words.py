"""What each word does, in a skirmish. The library's scenarios try those that they use."""

import tomllib
from math import dist

import pytest

from engine import Perform, PlaceToken, Shoot
from engine.files.conform import conform
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.odds import odds
from engine.games.skirmish.phases.interceptions import interceptions
from engine.games.skirmish.routes import approach
from engine.games.skirmish.scoring import score
from engine.games.skirmish.shots import shot
from engine.games.skirmish.wording.abilities import ability_text
from engine.games.skirmish.wording.workings import spell_text
from engine.games.skirmish.words.modifiers import Modify
from engine.rules.ledger import ChainCut, NoteShown, RulePlayed
from engine.rules.playing import LONGEST_CHAIN
from engine.rules.who import Who
from engine.rules.words.comparisons import Compare
from tests.tables import HAIR, Table, crowd, man, piece
from tests.written import rule, ruled

WELL = '[[places]]\nkind = "circle"\nname = "the well"\nat = [10, 10]\nacross = 4\n'
SCORE = '"score"'


def points(t, side="red"):
    return score(t.state, side).get("trial", 0)


def counted(text, count, red=(), blue=(), terrain=()):
    """What a count comes to for Red."""
    return points(
        ruled(text + rule("turn_start", f'{{ kind = "score", per = {count} }}'), red, blue, terrain).play(
            "start"
        )
    )


def holds(condition, red=(), blue=(), text=""):
    return bool(points(ruled(text + rule("turn_start", SCORE, f"if = {condition}"), red, blue).play("start")))


# When


@pytest.mark.parametrize(("round_", "played"), [(1, 0), (2, 1), (3, 1), (4, 0)])
def test_a_rule_is_played_from_its_first_round_until_its_last(round_, played):
    t = ruled(rule('{ at = "turn_start", from_round = 2, until_round = 3 }', SCORE))
    assert points(t.play("start", round=round_)) == played


@pytest.mark.parametrize(
    ("once", "scores"), [("no", (2, 2)), ("game", (1, 0)), ("side", (1, 1)), ("round", (2, 0))]
)
def test_a_rule_can_be_played_once(once, scores):
    t = ruled(rule(f'{{ at = "turn_start", once = "{once}" }}', SCORE))
    for round_ in (1, 2):
        t.play("start", "red", round=round_).play("start", "blue", round=round_)
    assert (points(t), points(t, "blue")) == scores


def test_a_rule_for_a_phase_is_played_in_that_phase_alone():
    t = ruled(rule('{ at = "phase_end", phase = "magic", side = "blue" }', SCORE))
    t.play("magic", "red").play("shooting", "blue")
    assert points(t, "blue") == 0 and points(t.play("magic", "blue"), "blue") == 1


@pytest.mark.parametrize(
    ("wholly", "y", "enters"),
    [("false", 7.5, 1), ("false", 7.5 - HAIR, 0), ("true", 8.5, 1), ("true", 8.4, 0)],
)
def test_entering_is_by_any_of_the_base_or_all_of_it(wholly, y, enters):
    t = ruled(
        WELL + rule(f'{{ at = "entered", place = "the well", wholly = {wholly} }}', SCORE), [man(10, 5)]
    )
    assert points(t.play("moves").move("red-1", (10, y))) == enters


def test_a_model_that_is_in_a_place_already_does_not_enter_it():
    t = ruled(WELL + rule('{ at = "entered", place = "the well" }', SCORE), [man(10, 9)])
    assert points(t.play("moves").move("red-1", (10, 10))) == 0


@pytest.mark.parametrize(
    ("moment", "dice", "scores"), [("hit", [6, 1], (1, 0)), ("was_hit", [6, 1], (0, 1)), ("hit", [1], (0, 0))]
)
def test_a_hit_is_a_moment_for_both_models(moment, dice, scores):
    t = ruled(rule(moment, SCORE), [man(10, 10, "bow")], [man(10, 15)])
    t.play("shooting").do(Shoot("red-1", "blue-1", "bow"), dice=dice)
    assert (points(t), points(t, "blue")) == scores


@pytest.mark.parametrize(("round_", "die", "passes"), [(1, 5, 0), (1, 6, 1), (3, 3, 0), (3, 4, 1)])
def test_a_roll_can_grow_easier(round_, die, passes):
    t = ruled(rule("turn_start", SCORE, "roll = { need = 6, easier = 1 }"))
    assert points(t.play("start", round=round_, dice=[die])) == passes


# Who and where

BAND = [
    man(10, 10),
    man(12, 20, rank="hero"),
    man(14, 20, "bow", type="Archer"),
    man(16, 20, status="stunned"),
]


@pytest.mark.parametrize(
    ("who", "count"),
    [
        ('{ side = "any" }', 5),
        ('{ side = "enemy" }', 1),
        ('{ side = "own", is = "hero" }', 2),
        ('{ side = "own", is = "hero", not = "leader" }', 1),
        ('{ side = "own", is = ["leader", "shooter"] }', 2),
        ('{ type = "archer" }', 1),
        ('{ side = "own", state = "standing" }', 3),
        ('{ state = "down" }', 1),
        ('{ in = "the well" }', 1),
        ('{ side = "own", in = "the well", outside = true }', 3),
        ('{ in = "the well", within = 8 }', 2),
        ('{ side = "own", pick = "nearest", to = "the well", count = 2 }', 2),
    ],
)
def test_who_is_meant(who, count):
    assert counted(WELL, f'{{ kind = "models", who = {who} }}', BAND) == count


def test_an_outline_a_piece_and_a_quarter_are_places():
    square = '[[places]]\nkind = "outline"\nname = "the square"\n'
    square += "corners = [[0, 15], [13, 15], [13, 25], [0, 25]]\n"
    assert counted(square, '{ kind = "models", who = { in = "the square" } }', BAND) == 1
    assert (
        counted(
            "", '{ kind = "models", who = { in = "any wood" } }', BAND, terrain=[piece("wood", 15, 20, 2, 2)]
        )
        == 2
    )
    assert counted("", '{ kind = "held", place = "the quarters" }', [man(5, 5), man(40, 5), man(40, 40)]) == 2


def test_markers_are_laid_in_turn_and_then_held():
    shrines = '[[places]]\nkind = "markers"\nname = "the shrines"\ncount = 2\nlaid = { apart = 8 }\n'
    t = ruled(
        shrines
        + rule(
            "turn_start", '{ kind = "score", per = { kind = "held", place = "the shrines", within = 3 } }'
        ),
        [man(10, 13.5)],
    )
    t.play("markers", round=0, dice=[1, 6]).do(PlaceToken(10, 10))
    assert t.game.decision.side == "red" and not t.allows(PlaceToken(18 - HAIR, 10))
    assert points(t.do(PlaceToken(18, 10)).play("start", round=1)) == 1


# Counts and conditions


@pytest.mark.parametrize(
    ("count", "value"),
    [("3", 3), ('"round"', 1), ('"wounds"', 4), ('{ kind = "spots", place = "any edge" }', 4)],
)
def test_counts(count, value):
    assert counted("", count, [man(2, 2, W=3), man(4, 2)]) == value


@pytest.mark.parametrize(
    ("test", "results"),
    [("at_least", "011"), ("more_than", "001"), ("at_most", "110"), ("less_than", "100"), ("exactly", "010")],
)
def test_two_numbers_are_compared(test, results):
    condition = f'{{ kind = "compare", of = "models", is = "{test}", than = 2 }}'
    assert "".join(str(int(holds(condition, crowd(count, 2)))) for count in (1, 2, 3)) == results


@pytest.mark.parametrize(
    ("how", "red", "blue", "held"),
    [
        ("more", 1, 0, True),
        ("more", 1, 1, False),
        ("more", 2, 1, True),
        ("alone", 2, 1, False),
        ("alone", 1, 0, True),
        ("more", 0, 0, False),
    ],
)
def test_a_place_is_held_by_more_models_or_alone(how, red, blue, held):
    own, enemy = (
        [man(y, y), *(man(22 + 2 * n, row) for n in range(count))]
        for count, y, row in ((red, 2, 21), (blue, 46, 27))
    )
    assert holds(f'{{ kind = "holds", within = 6, how = "{how}" }}', own, enemy) == held


def test_conditions_are_joined_and_turned_round():
    yes, no = '{ kind = "is", side = "red" }', '{ kind = "is", side = "blue" }'
    assert holds(f"[{yes}, {yes}]") and not holds(f"[{yes}, {no}]")
    assert holds(f'{{ kind = "any_of", of = [{no}, {yes}] }}') and not holds(
        f'{{ kind = "any_of", of = [{no}] }}'
    )
    assert holds(f'{{ kind = "not", of = {no} }}') and not holds(f'{{ kind = "not", of = {yes} }}')


# Effects


@pytest.mark.parametrize(("dice", "total"), [([1, 1], 0), ([3, 3], 0), ([3, 4], 2), ([5, 5], 2), ([5, 6], 5)])
def test_a_table_plays_the_row_that_is_rolled(dice, total):
    rows = '[{ to = 6 }, { to = 10, do = { kind = "score", points = 2 } }, '
    rows += '{ to = 12, do = { kind = "score", points = 5 } }]'
    t = ruled(rule("turn_start", f'{{ kind = "table", dice = "2K6", rows = {rows} }}'))
    assert points(t.play("start", dice=dice)) == total


def test_a_line_of_the_score_stops_at_its_most_and_adds_to_the_total():
    t = ruled(rule("turn_start", '{ kind = "score", points = 4, line = "Glory", most = 10 }'))
    assert [score(t.play("start", round=n).state, "red")["glory"] for n in (1, 2, 3, 4)] == [4, 8, 10, 10]
    assert score(t.state, "red")["total"] == 10


def test_a_counter_sets_off_the_rule_that_waits_for_it():
    raising = rule("turn_start", '{ kind = "add", name = "Alarm", side = "any", by = "D3" }', name="Noise")
    loud = 'if = { kind = "compare", of = { kind = "counter", name = "alarm", side = "any" }, than = 4 }'
    t = ruled(raising + rule('{ at = "counted", counter = "Alarm" }', '"end"', loud))
    assert t.play("start", dice=[3]).ending is None
    assert t.play("start", "blue", dice=[1]).ending == ("blue", "trial")


def test_a_mark_is_a_keyword_for_other_rules():
    marking = rule(
        "round_start", '{ kind = "tag", name = "Cursed", who = { in = "the well" } }', name="Curse"
    )
    t = ruled(
        WELL + marking + rule("turn_start", '{ kind = "wound", who = "cursed" }'),
        [man(10, 10, W=3), man(20, 10, W=3)],
    )
    t.play("round").play("start")
    assert (t["red-1"].wounds, t["red-2"].wounds) == (2, 3)


def test_wounds_are_healed_only_up_to_the_profile():
    t = ruled(
        rule("round_start", '{ kind = "wound", who = { side = "red" } }', name="Hurt")
        + rule("turn_start", '{ kind = "heal", who = { side = "own" }, count = 5 }'),
        [man(2, 2, W=3)],
    )
    assert t.play("round")["red-1"].wounds == 2 and t.play("start")["red-1"].wounds == 3


def test_a_hit_rolls_to_wound_and_scores_nothing():
    t = ruled(
        rule("turn_start", '{ kind = "hit", who = { side = "enemy" }, strength = 4, hits = 2 }'),
        blue=[man(40, 40, W=2)],
    )
    t.play("start", dice=[3, 2])
    assert t.needs("wound") == [3, 3] and t["blue-1"].wounds == 1


def test_models_are_put_out_knocked_down_made_idle_and_withdrawn():
    def after(effect):
        return (
            ruled(
                rule("turn_start", effect, 'each = { side = "own", is = "henchman" }'),
                [man(2, 2), man(20, 20), *crowd(4, 6, rank="hero")],
            )
            .play("round")
            .play("start")["red-2"]
        )

    assert after('"take_out"').status == "out" and after('"withdraw"').away == "left"
    assert after('"knock_down"').status == "stunned"  # it has begun to recover
    assert "idle" in after('"idle"').flags


@pytest.mark.parametrize(("away", "at"), [("false", 14), ("true", 6)])
def test_models_are_moved_toward_a_place_or_away_from_it(away, at):
    push = f'{{ kind = "push", who = {{ side = "red" }}, toward = "the centre", far = "D6", away = {away} }}'
    assert ruled(rule("round_start", push), [man(10, 24)]).play("round", dice=[4])[
        "red-1"
    ].position == pytest.approx((at, 24))


def test_a_circle_grows_shrinks_and_is_taken_away():
    def radii(effect, dice=()):
        return [
            spot.ground.hull.radius
            for spot in seen(ruled(WELL + rule("round_start", effect)).play("round", dice=dice).state).spots(
                "the well"
            )
        ]

    assert radii('{ kind = "resize", place = "the well", by = "D3" }', [3]) == [5]
    assert radii('{ kind = "resize", place = "the well", by = 5, shrink = true }') == [0]
    assert radii('{ kind = "clear", place = "the well" }') == []


def test_new_terrain_sets_models_beside_it():
    t = ruled(
        WELL + rule("round_start", '{ kind = "build", terrain = "rock", at = "the well" }'), [man(10, 10)]
    ).play("round")
    (rock,) = t.state.board.features
    assert rock.piece.kind == "rock" and not rock.area.overlaps(t["red-1"].shape)


def test_a_model_that_is_given_to_a_side_is_played_by_it():
    dog = '[[models]]\nname = "Dog"\n'
    dog += "profile = { M = 6, WS = 3, BS = 0, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 5 }\n"
    t = (
        ruled(dog + rule("round_start", '{ kind = "summon", model = "dog", side = "red" }'))
        .play("round")
        .play("moves")
    )
    assert t.allows(t.path("red-2", (24, 30))) and not t.allows(t.path("red-2", (24, 30.01)))


def test_an_errand_of_the_authors_own_has_one_try_a_turn():
    beacon = '[[errands]]\nkind = "act"\nname = "Trial"\nplace = "the well"\nroll = "4+"\ndo = "score"\n'
    t = ruled(WELL + beacon, [man(13.5, 10), man(6.5, 10), man(10, 13.5 + HAIR)]).play("moves")
    assert not t.allows(Perform("red-3", "trial"))
    assert points(t.do(Perform("red-1", "trial"), dice=[3])) == 0 and not t.allows(Perform("red-1", "trial"))
    assert points(t.do(Perform("red-2", "trial"), dice=[4])) == 1


def test_a_rule_in_the_authors_words_is_shown_as_not_automated():
    t = ruled(rule("round_start", '{ kind = "note", text = "Swap {hats}." }')).play("round")
    (note,) = t.events(NoteShown)
    assert note.line(t.state).text == "Trial (not automated): Swap {hats}."


# Modifiers

AURA = '[[places]]\nkind = "bases"\nname = "a leader"\nwho = { side = "red", is = "leader" }\n'


def test_an_aura_holds_for_as_long_as_a_model_is_in_it():
    bold = '{ kind = "modify", who = { side = "red", in = "a leader", within = 6 }, changes = { WS = 1 } }'
    t = ruled(AURA + rule("always", bold), [man(10, 10), man(17, 10)]).play("round").play("moves")
    assert t["red-2"].profile.weapon_skill == 4
    assert t.move("red-2", (17 + HAIR, 10))["red-2"].profile.weapon_skill == 3


@pytest.mark.parametrize(("until", "lasts"), [("turn_end", 0), ("round_end", 1), ("game_end", 2)])
def test_a_modifier_lasts_until_its_moment(until, lasts):
    strong = f'{{ kind = "modify", who = {{ side = "red" }}, changes = {{ S = 2 }}, until = "{until}" }}'
    t = ruled(rule("round_start", strong)).play("round")
    assert t["red-1"].profile.strength == 5
    assert [t.play("combat", side)["red-1"].profile.strength for side in ("red", "blue")] == [5] * lasts + [
        3
    ] * (2 - lasts)


@pytest.mark.parametrize(
    ("change", "wounding"),
    [
        ("to_shoot = 1", 4 / 6 * 1 / 2),
        ("to_be_shot = -1", 2 / 6 * 1 / 2),
        ("reroll_hits = true", 3 / 4 * 1 / 2),
        ("reroll_wounds = true", 1 / 2 * 3 / 4),
        ("ward = 5", 1 / 2 * 1 / 2 * 4 / 6),
    ],
)
def test_the_odds_count_a_modifier(change, wounding):
    everybody = f'{{ kind = "modify", who = {{ side = "any" }}, {change} }}'
    t = ruled(
        rule("always", everybody), [man(10, 10, "bow")], [man(10, 15)], options={"criticals": False}
    ).play("round")
    assert odds(t.state.charts, shot(t.state, t["red-1"], t["blue-1"], "bow")).wound == pytest.approx(
        wounding
    )


def test_a_failed_roll_to_hit_is_rolled_again_once():
    t = ruled(
        rule("always", '{ kind = "modify", who = { side = "red" }, reroll_hits = true }'),
        [man(10, 10, "bow")],
        [man(10, 15)],
    )
    assert t.play("round").play("shooting").do(Shoot("red-1", "blue-1", "bow"), dice=[3, 3]).needs("hit") == [
        4,
        4,
    ]


def test_a_model_can_be_barred_from_shooting():
    t = ruled(
        rule("always", '{ kind = "modify", who = "leader", bars = "shoot" }'),
        [man(10, 10, "bow"), man(12, 10, "bow")],
        [man(10, 15)],
    )
    t.play("round").play("shooting")
    assert "Trial" in t.why_not(Shoot("red-1", "blue-1", "bow")) and t.allows(Shoot("red-2", "blue-1", "bow"))


# Endings and chains


@pytest.mark.parametrize(
    ("winner", "expected"), [("own", "red"), ("enemy", "blue"), ("nobody", None), ("draw", None)]
)
def test_an_ending_names_its_winner(winner, expected):
    ending = f'[[endings]]\nname = "Out"\nwinner = "{winner}"\n'
    ending += 'if = { kind = "some", who = { side = "own", in = "the well" } }\n'
    assert ruled(WELL + ending, [man(10, 5)]).play("moves").move("red-1", (10, 8)).ending == (expected, "out")


def test_a_chain_that_only_dice_could_stop_is_cut_and_says_so():
    more = '{ kind = "add", name = "Echo", side = "any" }'
    t = ruled(
        rule("turn_start", more, name="Shout")
        + rule('{ at = "counted", counter = "Echo" }', more, 'roll = "2+"')
    )
    t.play("start", dice=[6] * LONGEST_CHAIN)
    assert t.state.ledger.counters == {("echo", None): 1 + LONGEST_CHAIN} and t.events(ChainCut) == [
        ChainCut("trial")
    ]


def test_a_model_is_teleported_to_the_nearest_free_ground():
    portal = rule('{ at = "entered", place = "the well" }', '{ kind = "teleport", to = "the centre" }')
    t = (
        ruled(WELL + portal, [man(10, 5), man(5, 10)])
        .play("moves")
        .move("red-1", (10, 8))
        .move("red-2", (8, 10))
    )
    assert t["red-1"].position == (24, 24) and 1 <= dist(t["red-2"].position, (24, 24)) <= 1.5


def test_sides_whose_zones_share_a_middle_have_opposite_edges():
    zones = {
        "kind": "roles",
        "attacker": {"in": "any edge", "within": 6},
        "defender": {"in": "centre", "within": 6},
    }
    state = Table(scenario={"roles": {}, "zones": zones}).state
    assert [seen(state, side).spots("own edge")[0].centre for side in ("red", "blue")] == [(24, 0), (24, 48)]


def test_an_ending_sees_the_move_of_an_enemy():
    ending = '[[endings]]\nname = "Overrun"\nwinner = "enemy"\n'
    ending += 'if = { kind = "some", who = { side = "enemy", in = "own zone" } }'
    t = ruled(ending, [man(10, 40)]).play("moves")
    assert t.move("red-1", (10, 41.5)).ending == ("red", "overrun")


# What an author would expect


@pytest.mark.parametrize("when", ['side = "enemy"', 'who = { side = "enemy" }'])
def test_a_rule_about_an_enemy_is_played_for_the_other_side(when):
    t = ruled(rule(f'{{ at = "moved", {when} }}', SCORE), [man(10, 5)]).play("moves").move("red-1", (10, 8))
    assert (points(t), points(t, "blue")) == (0, 1)


@pytest.mark.parametrize(
    ("who", "falls"),
    [
        ('in = "the well"', 1),
        ('in = "the well", outside = true', 2),
        ("carrying = true", 1),
        ("carrying = false", 2),
    ],
)
def test_a_model_that_falls_is_known_by_where_it_stood_and_what_it_carried(who, falls):
    gift = '{ kind = "give_token", who = { in = "the well" } }'
    doom = rule("round_start", f'[{gift}, {{ kind = "take_out", who = {{ side = "red" }} }}]', name="Doom")
    t = ruled(
        WELL + doom + rule(f'{{ at = "fell", who = {{ {who} }} }}', SCORE),
        [man(10, 10), man(20, 10), man(30, 10)],
    )
    assert points(t.play("round")) == falls


@pytest.mark.parametrize(("x", "told"), [(10, 1), (20, 0)])
def test_a_rule_that_finds_no_model_is_not_told(x, told):
    t = ruled(WELL + rule("round_start", '{ kind = "heal", who = { in = "the well" } }'), [man(x, 10)])
    assert len(t.play("round").events(RulePlayed)) == told


def test_models_are_moved_toward_a_random_edge():
    push = '{ kind = "push", who = { side = "red" }, toward = "random edge", far = 3 }'
    t = ruled(rule("round_start", push), [man(10, 24)]).play("round", dice=[1])
    assert t["red-1"].position == pytest.approx((10, 21))


@pytest.mark.parametrize(("steers", "passes"), [("false", False), ("true", True)])
def test_a_model_that_steers_goes_round_what_is_in_its_way(steers, passes):
    push = f'{{ kind = "push", who = {{ side = "red" }}, toward = "east edge", far = 8, steers = {steers} }}'
    t = ruled(rule("round_start", push), [man(10, 24)], terrain=[piece("rock", 13, 24, 2, 2)]).play("round")
    assert (t["red-1"].position[0] > 14) == passes and dist(t["red-1"].position, (10, 24)) <= 8


def barred(who, action):
    return rule("always", f'{{ kind = "modify", who = {who}, bars = "{action}" }}', name="Barred")


@pytest.mark.parametrize(("action", "y"), [("hide", 17), ("charge", 20), ("move", 24)])
def test_a_hunter_keeps_to_what_it_may_do(action, y):
    beast = '[[models]]\nname = "Beast"\nbase = "25.4"\n'
    beast += "profile = { M = 4, WS = 3, BS = 0, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 5 }\n"
    beast += rule("round_start", '{ kind = "summon", model = "Beast" }', name="Waking")
    t = ruled(beast + barred('"Beast"', action) + rule("round_start", '"hunt"'), [man(24, 16)]).play("round")
    assert t["neutral-1"].position == pytest.approx((24, y), abs=0.05)


@pytest.mark.parametrize(("action", "intercepts"), [("hide", True), ("move", False)])
def test_a_model_that_may_not_move_does_not_intercept(action, intercepts):
    t = ruled(barred('{ side = "blue" }', action), [man(10, 10)], [man(10, 17), man(12, 14)]).play("start")
    check_endings(t.game)
    way = approach(t.state, t["red-1"], t["blue-1"], 8)
    assert bool(interceptions(t.state, t["red-1"], t["blue-1"], way)) == intercepts


@pytest.mark.parametrize(
    ("y", "terrain", "seen_"), [(19, [], 1), (19 + HAIR, [], 0), (19, [piece("rock", 10, 14, 4, 2)], 0)]
)
def test_a_sentry_sees_an_enemy_that_is_near_and_in_the_open(y, terrain, seen_):
    watch = rule("turn_start", SCORE, 'each = { side = "own" }\nif = { kind = "sees", within = 8 }')
    assert points(ruled(watch, [man(10, 10)], [man(10, y)], terrain).play("start")) == seen_


def test_a_road_is_open_ground():
    road = rule("round_start", '{ kind = "strip", terrain = "road", width = 4 }')
    t = ruled(road, [man(10, 24)]).play("round").play("moves")
    assert t.allows(t.path("red-1", (18, 24), run=True))


def test_a_condition_on_the_other_model_says_all_that_it_asks():
    t = ruled(rule("hit", SCORE, 'if = { kind = "some", who = { is = "other", side = "neutral" } }'))
    assert "if the other model is a neutral model" in t.setup.scenario.rules[0].sentence()


def test_a_rule_for_each_side_and_each_spot_says_both_in_one_clause():
    t = ruled(WELL + rule("round_end", SCORE, 'each_side = true\neach_place = "the well"'))
    assert ": for each side and for each spot of the well: " in t.setup.scenario.rules[0].sentence()


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ('{ kind = "some", who = { is = "this", state = "in_play" } }', "this model is still in the game"),
        (
            '{ kind = "some", who = { side = "own", is = "hero", in = "enemy zone" }, at_least = 2 }',
            "at least 2 models are in the enemy's zone, counting each friendly hero",
        ),
        (
            '{ kind = "more", of = { kind = "held", place = "the quarters" } }',
            "your side has the majority at more spots than the enemy has, "
            "counting each standing model in a table quarter",
        ),
    ],
)
def test_a_condition_reads_as_a_plain_clause(condition, said):
    t = ruled(rule("hit", '"score"', f"if = {condition}"))
    assert f"if {said}, then " in t.setup.scenario.rules[0].sentence()


def test_a_spell_says_what_the_rule_that_it_gives_does():
    charts = load_charts()
    text = spell_text(charts, charts.spells["hidden_path"])
    assert "This model gains “ignores terrain”" in text
    assert text.endswith("Ignores terrain: Difficult ground and obstacles do not slow it.")


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (
            '{ kind = "check", roll = 4, otherwise = { kind = "check", roll = 5, do = "score" } }',
            "on anything but a D6 roll of 4+ and then on a D6 roll of 5+, your side scores 1",
        ),
        (
            '{ kind = "check", roll = 4, do = { kind = "check", roll = 5, do = "score", each = "hero" } }',
            "on a D6 roll of 4+, for each hero: on a D6 roll of 5+, your side scores 1",
        ),
        (
            '{ kind = "wound", who = { not = "leader", pick = "random", count = 2 } }',
            "a random model (other than a leader; 2 such models)",
        ),
        (
            '{ kind = "place_tokens", laid = { away_from = "the centre", away = 6 } }',
            "(clear of the centre by at least 6″)",
        ),
    ],
)
def test_clauses_that_belong_together_are_joined(effect, said):
    assert said in ruled(rule("round_start", effect)).setup.scenario.rules[0].sentence()


@pytest.mark.parametrize(
    ("of", "test", "said"),
    [
        ('"tokens", which = "all"', '"exactly", than = 0', "there is no token in the game"),
        ('"tokens", which = "all"', '"exactly", than = 1', "the number of all tokens is exactly 1"),
        ('"tokens", which = "all"', '"more_than", than = 0', "the number of all tokens is more than 0"),
        ('"spots", place = "any wood"', '"exactly", than = 2', "exactly 2 spots still count as any wood"),
    ],
)
def test_an_exact_number_is_said_plainly_where_it_can_be(of, test, said):
    written = tomllib.loads(f"if = {{ of = {{ kind = {of} }}, is = {test} }}")
    assert conform(written["if"], Compare).spoken() == said


@pytest.mark.parametrize(
    ("who", "said"),
    [
        (Who(not_=("animal", "hero")), "a model (other than an animal or a hero)"),
        (Who(side="own", not_=("this",)), "another friendly model"),
        (Who(not_=("this", "other")), "another model (other than the other model)"),
    ],
)
def test_the_exceptions_among_models_take_an_article(who, said):
    assert who.one() == said


def test_a_modifier_has_its_model_for_a_subject_if_it_opens_with_a_verb():
    who = Who(is_=("this",), not_=("hero",))
    assert Modify(who, pace=0.5).spoken() == "this model (unless it is a hero) moves at 50% of its speed"
    assert Modify(ward=4, pace=0.5).spoken() == "for this model: a 4+ ward save, it moves at 50% of its speed"


def test_a_special_rule_says_when_it_holds_before_what_it_does():
    assert ability_text(load_charts(), "holy_hammer") == (
        "Includes: Parry. In close combat: it has the rule “fire”; it re-rolls failed rolls to hit. In close "
        "combat, against “Unliving” or “Wizard”: it makes rolls to wound with one more die, and drops the "
        "lowest."
    )
