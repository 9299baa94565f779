import pytest

from engine.games.skirmish.actions import Deposit, PickUp, PlaceToken
from engine.games.skirmish.table_events import TokenDeposited, TokenGained, TokenPlaced
from engine.games.skirmish.wording.endings import verdict_of
from tests.tables import HAIR, Table, man, piece

BESIDE = 27.5
"""At this x a base is 1″ from the tower's east face."""


def song(red=(), blue=(), *, deposits=(0, 0), placed=9, **options):
    """The deposited tokens are the last ones; token-n of the others lies at (11, 9 + 2n)."""
    t = Table(red, blue, scenario="ice-and-fire", options={f"song.{k}": v for k, v in options.items()})
    events = [TokenPlaced(f"token-{n}", 11, 9 + 2 * n, "red") for n in range(1, placed + 1)]
    by = ["red-1"] * deposits[0] + ["blue-1"] * deposits[1]
    return t.given(*events, *(TokenDeposited(f"token-{placed - n}", model) for n, model in enumerate(by)))


def placing(terrain=()):
    return Table(terrain=terrain, scenario="ice-and-fire").play("markers", round=0, dice=[2, 5])


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ((10 + HAIR, 30), (10, 30), "from the table's edge"),
        ((20, 38 - HAIR), (20, 38), "from the table's edge"),
        ((32, 24), (32 - HAIR, 24), "from the tower"),
        ((18, 12), (18 - HAIR, 12), "from another"),
        ((34 - HAIR, 35), (34 + HAIR, 35), "open ground"),
    ],
)
def test_where_a_token_may_lie(good, bad, words):
    t = placing([piece("crop_field", 35, 35, 2, 2)]).do(PlaceToken(12, 12))
    assert t.allows(PlaceToken(*good))
    assert words in t.why_not(PlaceToken(*bad))


def test_nine_are_placed_in_turn_from_the_winner_of_the_roll_off():
    t = placing()
    for spot in [(x, y) for x in (11, 18, 25, 32) for y in (11, 37)] + [(11, 24)]:
        t.do(PlaceToken(*spot))
    sides = [event.side for event in t.game.events if isinstance(event, TokenPlaced)]
    assert (sides, t.asks) == (["blue", "red"] * 4 + ["blue"], "paused")


def test_placing_ends_when_no_spot_is_left():
    t = placing([piece("marsh", 24, 30, 48, 36)])  # leaves a strip 2″ deep and 28″ long
    for x in (14, 24, 34):
        t.do(PlaceToken(x, 11))
    assert (t.asks, len(t.state.tokens)) == ("paused", 3)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"rank": "hero"}, ""),
        ({"role": "standard"}, ""),
        ({"role": "musician"}, ""),
        ({}, "that is for any bearer"),
    ],
)
def test_only_a_bearer_picks_up(sheet, words):
    refusal = song([man(1, 1), man(11.5, 11, **sheet)]).play("moves").why_not(PickUp("red-2", "token-1"))
    assert words in refusal and bool(refusal) == bool(words)


def test_the_base_must_touch_the_token():
    assert "too far from the base" in song([man(11.5 + HAIR, 11)]).play("moves").why_not(
        PickUp("red-1", "token-1")
    )


def test_one_token_at_a_time():
    t = song([man(11, 11)]).play("moves").do(PickUp("red-1", "token-1"))
    assert "No running" in t.why_not(t.path("red-1", (11, 17), run=True))
    t = song([man(11, 11), man(1, 1)]).play("moves").do(PickUp("red-1", "token-1")).move("red-1", (11, 13))
    assert "more than 1" in t.why_not(PickUp("red-1", "token-2"))


def carrier(x, blue=(), **more):
    t = song([man(x, 24), man(11, 11, rank="hero")], blue, **more)
    return t.given(TokenGained("token-2", "red-1", "picked_up"))


def test_depositing_is_from_within_an_inch():
    assert carrier(BESIDE).play("moves").allows(Deposit("red-1"))
    assert "from the tower" in carrier(BESIDE + HAIR).play("moves").why_not(Deposit("red-1"))
    assert "no token" in carrier(BESIDE).play("moves").why_not(Deposit("red-2"))


def test_a_model_that_ran_or_is_engaged_handles_no_token():
    t = carrier(33).play("moves").move("red-1", (BESIDE, 24), run=True)
    assert "ran" in t.why_not(Deposit("red-1"))
    t = song([man(17, 11), man(1, 1)]).play("moves").move("red-1", (11, 11), run=True)
    assert "ran" in t.why_not(PickUp("red-1", "token-1"))
    assert "engaged" in carrier(BESIDE, [man(BESIDE + 1, 24)]).play("moves").why_not(Deposit("red-1"))
    t = song([man(11, 11), man(1, 1)], [man(12, 11)]).play("moves")
    assert "engaged" in t.why_not(PickUp("red-1", "token-1"))


@pytest.mark.parametrize(
    ("placed", "before", "wins"), [(9, 3, False), (9, 4, True), (8, 3, False), (7, 3, True)]
)
def test_more_than_half_of_the_placed_tokens_win_at_once(placed, before, wins):
    t = carrier(BESIDE, deposits=(before, 0), placed=placed).play("moves").do(Deposit("red-1"))
    assert t.ending == (("red", "majority") if wins else None)
    assert not wins or verdict_of(t.state)[1].startswith("Majority, met by Red: “your side has deposited")


@pytest.mark.parametrize(
    ("deposits", "option", "ending"),
    [
        ((0, 0), "more", (None, "last_round")),
        ((4, 4), "more", (None, "last_round")),
        ((1, 0), "more", ("red", "deposits")),
        ((3, 4), "more", ("blue", "deposits")),
        ((4, 0), "majority", (None, "last_round")),
    ],
)
def test_after_round_8(deposits, option, ending):
    t = song(deposits=deposits, round_8=option)
    assert t.last_turn(7).ending is None
    assert t.last_turn().ending == ending


@pytest.mark.parametrize(("deposits", "winner"), [((2, 1), "red"), ((1, 1), None), ((0, 4), None)])
def test_a_rout_is_won_only_with_more_deposits(deposits, winner):
    t = song(blue=[man(47, 47), man(status="out")], deposits=deposits).rout("blue")
    assert t.ending == (winner, "rout")
    assert t.game.outcome.score["red"]["objective"] == (36 if winner else 0)
    assert any(award.cause == "winning_leader" for award in t.state.awards) == bool(winner)
    assert winner or verdict_of(t.state) == (
        "Both lose",
        "Blue routed, but that is no win for Red here. It is one only if your side has more tokens "
        "deposited than the enemy.",
    )


@pytest.mark.parametrize(("counted", "tokens"), [("both", 3), ("deposited", 2), ("carried", 1)])
def test_which_tokens_count_for_points_experience_and_exploration(counted, tokens):
    t = carrier(30, deposits=(2, 0), tokens_counted=counted).last_turn()
    assert t.game.outcome.score["red"]["tokens"] == 2 * tokens
    assert [award[:2] for award in t.state.awards if award.cause == "token"] == [("red-1", 2)] * tokens
    assert t.state.spoils == (("red", "exploration", tokens, "D3"),)
