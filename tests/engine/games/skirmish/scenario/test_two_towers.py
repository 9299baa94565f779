import pytest

from engine.games.skirmish.actions import Cast, Hide, PickUp, Search, Shoot
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.phases.magic import MagicDecision
from engine.games.skirmish.phases.shooting import legal_shots
from engine.games.skirmish.table_events import MarkersDealt, TokenDropped, TokenGained
from engine.games.skirmish.wording.endings import verdict_of
from tests.tables import HAIR, Table, man, piece

BESIDE = 15.5
"""At this x a base is 1″ from the east face of the south-west tower. Red's zone is the north-west."""

SEARCH = Search("red-1", 0)
FOUND = TokenGained("token-1", "red-1", "found")


def towers(red=None, blue=(), terrain=(), markers=("hit", "miss")):
    t = Table([red or man(BESIDE, 12), man(3, 30)], blue, terrain, scenario="two-towers")
    return t.given(MarkersDealt(markers))


@pytest.mark.parametrize(("die", "markers"), [(1, ("hit", "miss")), (2, ("miss", "hit"))])
def test_the_markers_are_dealt_at_random_and_nobody_sees_them(die, markers):
    t = Table(scenario="two-towers").play("markers", round=0, dice=[die])
    assert t.state.markers == markers
    assert {t.game.view(side).markers for side in ("red", "blue", None)} == {("?", "?")}


@pytest.mark.parametrize(
    ("markers", "die", "seen", "tokens"),
    [(("hit", "miss"), 3, "?", 0), (("hit", "miss"), 4, "hit", 1), (("miss", "hit"), 4, "miss", 0)],
)
def test_a_search_turns_the_marker_on_4_or_more(markers, die, seen, tokens):
    t = towers(markers=markers).play("moves").do(SEARCH, dice=[die])
    assert (t.game.view("blue").markers, len(t["red-1"].tokens)) == ((seen, "?"), tokens)


def test_after_a_miss_the_other_tower_must_still_be_searched():
    t = Table([man(BESIDE, 12), man(39.5, 36, role="musician"), man(1, 1)], scenario="two-towers")
    t.given(MarkersDealt(("miss", "hit"))).play("moves").do(SEARCH, dice=[6])
    assert "turned already" in t.why_not(SEARCH) and not t.state.tokens
    assert t.do(Search("red-2", 1), dice=[4])["red-2"].tokens == ("token-1",)


def test_one_try_a_turn():
    t = towers().play("moves").do(SEARCH, dice=[1])
    assert "one try" in t.why_not(SEARCH)
    assert t.play("start", round=2).play("moves").allows(SEARCH)


def test_a_searcher_is_a_free_bearer_within_an_inch():
    assert "from the tower" in towers(man(BESIDE + HAIR, 12)).play("moves").why_not(SEARCH)
    assert "that is for any bearer" in towers().play("moves").why_not(Search("red-2", 0))
    assert "engaged" in towers(blue=[man(BESIDE + 1, 12)]).play("moves").why_not(SEARCH)
    assert "no such spot" in towers().play("moves").why_not(Search("red-1", 2))


def test_it_may_have_walked_but_not_run_or_jumped():
    assert towers(man(19, 12)).play("moves").move("red-1", (BESIDE, 12)).allows(SEARCH)
    assert "ran" in towers(man(21, 12)).play("moves").move("red-1", (BESIDE, 12), run=True).why_not(SEARCH)
    t = towers(man(18, 12), terrain=[piece("fence", 17, 12, 0.25, 6)]).play("moves")
    assert "jumped" in t.move("red-1", (BESIDE, 12)).why_not(SEARCH)


@pytest.mark.parametrize(("dice", "words"), [([1], "climbed"), ([6, 1, 1], "fell")])
def test_it_may_not_have_climbed_or_fallen(dice, words):
    t = towers(man(17.5, 12), terrain=[piece("ruin", 18, 12, 4, 4)]).play("moves")
    assert words in t.move("red-1", (15.2, 12), dice=dice).why_not(SEARCH)


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("charged", "charged"),
        ("failed_charge", "tried a charge"),
        ("shot", "shot"),
        ("cast", "cast a spell"),
        ("fled", "fled"),
        ("hid", "hiding"),
        ("fetched", "handled a token"),
        ("idle", "does nothing"),
        ("rallied", "rallied"),
    ],
)
def test_anything_but_a_normal_move_bars_a_search(flag, words):
    assert words in towers().given(ModelFlagged("red-1", flag)).play("moves").why_not(SEARCH)


@pytest.mark.parametrize(("status", "words"), [("stunned", "was stunned"), ("knocked_down", "is stunned")])
def test_a_model_that_began_the_turn_down_cannot_search(status, words):
    assert words in towers(man(BESIDE, 12, status=status)).play("start").play("moves").why_not(SEARCH)


def test_after_a_search_only_a_normal_move_is_left():
    seeker = man(BESIDE, 12, "bow", traits=("wizard",))
    t = towers(seeker, [man(BESIDE, 22)], [piece("fence", 17, 12, 0.25, 2)]).play("moves")
    assert Shoot("red-1", "blue-1", "bow") in legal_shots(t.state, "red")
    magic, dart = MagicDecision(side="red", choices=()), Cast("red-1", "blue-1", "ember_dart")
    assert magic.check(t.state, dart) is None
    t.do(SEARCH, dice=[1])
    assert t.allows(t.path("red-1", (BESIDE, 16)))
    for action in (t.path("red-1", (BESIDE, 6), run=True), t.path("red-1", (18, 12)), Hide("red-1")):
        assert "searched" in t.why_not(action)
    assert legal_shots(t.state, "red") == []
    assert "searched" in str(magic.check(t.state, dart))


@pytest.mark.parametrize(
    ("start", "goal", "wins"),
    [
        ((8, 30), (5.5, 30), True),
        ((8, 30), (5.5 + HAIR, 30), False),
        ((20, 40), (20, 42.5), True),
        ((3, 22), (3, 24.5 - HAIR), False),
        pytest.param((40, 20), (43, 20), False, id="the enemy's zone"),
    ],
)
def test_the_treasure_wholly_home_wins_at_once(start, goal, wins):
    t = towers(man(*start)).given(FOUND).play("moves").move("red-1", goal)
    assert t.ending == (("red", "treasure") if wins else None)
    assert (("red-1", 2, "brought_home", "token-1") in t.state.awards) == wins
    assert t.state.spoils == (("red", "loot", 1, "D3+2"),) * wins


def test_a_thief_wins_with_a_dropped_treasure_but_gets_no_finders_loot():
    t = towers(blue=[man(40, 20)]).given(FOUND, TokenDropped("token-1", "red-1", 40, 20))
    t.play("moves", "blue").do(PickUp("blue-1", "token-1")).move("blue-1", (43, 20))
    assert (t.ending, t.state.spoils) == (("blue", "treasure"), ())


@pytest.mark.parametrize(("events", "words"), [((), "Treasure: not found"), ((FOUND,), "Treasure: Red 1")])
def test_after_round_8_both_lose(events, words):
    t = towers().given(*events)
    assert t.last_turn(7).ending is None
    assert t.last_turn().ending == (None, "last_round")
    assert words in verdict_of(t.state)[1] and not t.state.spoils
    assert t.game.view("red").markers == ("hit", "miss")


@pytest.mark.parametrize(
    ("model", "winner"),
    [
        (man(20.5, 12, role="standard"), "red"),
        (man(20.5 + HAIR, 12, role="standard"), None),
        (man(36, 27.5, rank="hero"), "red"),
        (man(BESIDE, 12), None),
    ],
)
def test_a_rout_is_won_only_with_a_bearer_near_a_tower(model, winner):
    t = Table([man(3, 40), model], [man(47, 1), man(status="out")], scenario="two-towers")
    assert t.rout("blue").ending == (winner, "rout")
