import pytest

from engine.core.decisions import Choose
from engine.games.skirmish.actions import Cast, Charge, Shoot
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.wording.cards import task_progress
from tests.tables import HAIR, Table, holding, light, man, piece, shipped_charts
from tests.written import ruled

DECK = list(shipped_charts().tasks)
CARDS = {"tasks": {"draw": 1}, "score": {"tasks": {"each": 8, "most": 24}}}
BEATEN = [man(47, 47), man(status="out")]
"""A warband that may rout."""


def table(card, red=(), blue=(), terrain=(), **scenario):
    return Table(red, blue, terrain, scenario=CARDS | scenario).given(holding("red", card))


def done(t):
    return [task.done_by for task in t.state.tasks]


def standing(t, side="red"):
    return task_progress(t.state, t.state.tasks[0], side)[0]


def test_the_deck_is_the_twelve_cards():
    assert [card.name for card in shipped_charts().tasks.values()] == [
        *("Trophy", "Serpent's Head", "Message", "Herald", "Domination", "Laurel of Honour", "Beast Slayer"),
        *("More Haste, Less Speed", "Time of Honour", "Time Is Money", "First Blood", "Not One Step"),
    ]


@pytest.mark.parametrize(
    ("card", "victim", "counts"),
    [
        ("trophy", {"role": "standard"}, True),
        ("trophy", {"role": "musician"}, True),
        ("trophy", {"rank": "hero"}, False),
        ("serpents_head", {"rank": "leader"}, True),
        ("serpents_head", {"rank": "hero", "traits": ("wizard",)}, True),
        ("serpents_head", {"rank": "hero", "traits": ("priest",)}, True),
        ("serpents_head", {"rank": "hero"}, False),
        ("beast_slayer", {"traits": ("large",)}, True),
        ("beast_slayer", {"rank": "leader"}, False),
        ("first_blood", {}, True),
    ],
)
def test_putting_out_completes_a_card_at_once(card, victim, counts):
    t = table(card, [man(10, 10)], [man(47, 47), man(11, 10, status="knocked_down", **victim)])
    assert done(t.play("combat")) == [("red",) * counts]


def test_a_victim_of_anything_else_is_lost_to_the_card():
    t = table("trophy", blue=[man(47, 47), man(40, 40, role="standard")])
    assert standing(t) == "open"
    t.given(ModelRemoved("blue-2", "darkness")).play("round")
    assert (done(t), standing(t)) == ([()], "failed")


@pytest.mark.parametrize(("by", "result"), [("blue-1", ()), (None, ("red",)), ("red-1", ("red",))])
def test_only_the_enemys_own_blow_takes_first_blood_away(by, result):
    t = table("first_blood", [man(10, 10), man(1, 1)], [man(47, 47), man(11, 10, status="knocked_down")])
    assert done(t.given(ModelRemoved("red-2", "magic", by)).play("combat")) == [result]


@pytest.mark.parametrize(
    ("card", "sheet", "y", "counts"),
    [
        ("message", {"traits": ("wizard",)}, 42.5, True),
        ("message", {"traits": ("priest",)}, 42.5, True),
        ("message", {"traits": ("wizard",)}, 42.5 - HAIR, False),
        ("message", {"role": "standard"}, 43, False),
        ("herald", {"role": "standard"}, 42.5, True),
        ("herald", {"role": "musician"}, 42.5, True),
        ("herald", {"rank": "hero"}, 43, False),
    ],
)
def test_reaching_the_enemys_zone(card, sheet, y, counts):
    t = table(card, [man(1, 1), man(10, 40, **sheet)]).play("moves").move("red-2", (10, y))
    assert done(t) == [("red",) * counts]


@pytest.mark.parametrize(("radius", "result"), [(20, "open"), (18, "failed")])
def test_a_zone_that_the_darkness_has_taken_cannot_be_reached(radius, result):
    assert standing(table("herald", [man(24, 24, role="standard")]).given(*light(radius))) == result


@pytest.mark.parametrize(
    ("red", "blue", "counts"),
    [
        ([man(14.5, 10)], [], True),
        ([man(14.5 + HAIR, 10)], [], False),
        ([man(14, 10, status="stunned")], [], False),
        pytest.param([man(14, 10)], [man(6, 10)], False, id="level at the building"),
        ([man(14, 10), man(10, 14)], [man(6, 10)], True),
        pytest.param([man(14, 10), man(10, 14)], [man(34, 10)], False, id="one building each"),
    ],
)
def test_domination_is_judged_at_the_end(red, blue, counts):
    houses = [piece("building", 10, 10, 4, 4), piece("building", 30, 10, 4, 4)]
    t = table("domination", red, blue, houses, time={"round_cap": 8})
    assert done(t.last_turn(7).play()) == [()]
    assert done(t.last_turn()) == [("red",) * counts]


def duel(*chargers, target="hero", helper=None):
    red = [man(10, 10, traits=("wizard",)), helper or man(10, 20)]
    t = table("laurel_of_honour", red, [man(47, 47), man(10, 15, rank=target)]).play("charges")
    for charger in chargers:
        t.do(Charge(charger, "blue-2"))
    return (t.done() if t.asks == "charge" else t).play()


KILL = [4, 4, 5]


def test_the_laurel_takes_a_lone_charge_of_hero_on_hero():
    assert done(duel("red-1").play("combat", dice=KILL)) == [("red",)]
    assert done(duel("red-1", target="henchman").play("combat", dice=KILL)) == [()]
    assert done(duel("red-2").play("combat", dice=KILL)) == [()]
    assert done(duel("red-1", "red-2").play("combat", dice=KILL)) == [()]


def test_the_duel_may_last_and_may_end_by_the_heros_own_spell():
    t = duel("red-1").play("combat", dice=[1, 1]).play("start", round=2)
    assert done(t.play("magic").do(Cast("red-1", "blue-2", "ember_dart"), dice=[6, 6, 4, 5])) == [("red",)]


def test_a_friends_spell_is_joining_in():
    t = duel("red-1", helper=man(10, 20, traits=("priest",)))
    t.play("magic").do(Cast("red-2", "blue-2", "leaden_limbs"), dice=[6, 6])
    assert done(t.play("combat", dice=KILL)) == [()]


@pytest.mark.parametrize("run", [False, True])
def test_more_haste_less_speed(run):
    t = table("more_haste_less_speed", blue=BEATEN).play("moves").move("red-1", (1, 4), run=run)
    assert done(t) == [()]
    assert done(t.rout("blue")) == [("red",) * (not run)]


def test_time_of_honour():
    archer, blue = [man(40, 47, "bow")], BEATEN
    assert done(table("time_of_honour", archer, blue).rout("blue")) == [("red",)]
    assert done(table("time_of_honour", blue=blue).rout("blue")) == [()]
    t = table("time_of_honour", archer, blue).play("shooting").do(Shoot("red-1", "blue-1", "bow"), dice=[1])
    assert done(t.rout("blue")) == [()]


@pytest.mark.parametrize(("round_", "counts"), [(6, True), (7, False)])
def test_time_is_money(round_, counts):
    t = table("time_is_money", blue=BEATEN).play("start", "blue", round=round_).choose("rout")
    assert done(t) == [("red",) * counts]


def test_a_win_as_round_6_ends_is_not_before_it():
    t = table("time_is_money", [man(1, 1, W=2)], time={"round_cap": 6}, victory={"last_round": ["wounds"]})
    assert (t.last_turn(6).ending, done(t)) == (("red", "wounds"), [()])


@pytest.mark.parametrize("card", ["more_haste_less_speed", "time_of_honour", "time_is_money"])
def test_these_need_the_win(card):
    assert done(table(card, [man(1, 1, "bow"), man(status="out")]).rout("red")) == [()]


@pytest.mark.parametrize(("lost", "counts"), [({"role": "standard"}, True), ({"rank": "hero"}, False)])
def test_not_one_step_needs_no_win(lost, counts):
    t = table("not_one_step", [man(1, 1, status="stunned"), man(3, 1), man(status="out", **lost)])
    assert done(t.rout("red")) == [("red",) * counts]


def test_which_cards_are_impossible_for_a_plain_warband_on_an_empty_table():
    impossible = [card for card in DECK if standing(table(card)) == "impossible"]
    assert impossible == ["trophy", "message", "herald", "domination", "beast_slayer", "time_of_honour"]


def test_a_herald_too_wide_for_the_gate_cannot_go():
    t = Table([man(1, 40, role="standard", base="28")], [man(47, 1)], scenario="battle-at-the-gate")
    assert standing(t.given(holding("red", "herald"))) == "impossible"


def test_a_pool_card_goes_to_the_first_side_only():
    red = [man(10, 10), man(20, 10, role="standard", status="knocked_down")]
    blue = [man(21, 10), man(11, 10, role="standard", status="knocked_down")]
    t = Table(red, blue, scenario=CARDS).given(holding("blue", "trophy", pool=True)).play("combat")
    assert t["red-2"].status == t["blue-2"].status == "out"
    assert (done(t), task_progress(t.state, t.state.tasks[0], "blue")) == (
        [("red",)],
        ("failed", "Taken by Red"),
    )


def test_a_pool_card_done_at_the_same_moment_scores_for_both():
    t = Table(blue=BEATEN, scenario=CARDS).given(holding("red", "not_one_step", pool=True)).rout("blue")
    assert [lines["tasks"] for lines in t.game.outcome.score.values()] == [8, 8]


def test_two_copies_both_count_and_their_experience_goes_round_the_heroes_left():
    red = [man(1, 1), man(rank="hero", status="out"), man(3, 1, rank="hero"), man(5, 1, role="standard")]
    t = table("time_is_money", red, BEATEN).given(holding("red", "time_is_money")).rout("blue")
    assert t.game.outcome.score["red"]["tasks"] == 16
    shares = [award[:2] for award in t.state.awards if award.cause == "task"]
    assert shares == [("red-1", 2), ("red-3", 1), ("red-3", 2), ("red-1", 1)]


# Dealing. A die of n draws the nth card that is left.


def dealt(scenario, dice, red=(), **options):
    return Table(red, scenario=scenario, options=options).play("tasks", round=0, dice=dice)


def hand(t, side):
    return [task.card for task in t.state.tasks if task.holder == side]


def test_gates_of_hell_deals_six_different_cards_into_an_open_pool():
    t = dealt("gates-of-hell", [1] * 6)
    assert hand(t, None) == DECK[:6] == [task.card for task in t.game.view(None).tasks]


def test_the_gate_deals_three_secret_cards_from_each_sides_own_deck():
    t = dealt("battle-at-the-gate", [1] * 6)
    assert hand(t, "red") == hand(t, "blue") == DECK[:3]
    assert [task.card for task in t.game.view("blue").tasks] == ["?"] * 3 + DECK[:3]


def test_two_towers_deals_four_and_keeps_three_face_up():
    t = dealt("two-towers", [1] * 8).choose("trophy").choose("herald")
    assert [task.card for task in t.game.view(None).tasks] == DECK[1:4] + DECK[:3]


def test_ice_and_fire_passes_one_each_way_at_the_same_time():
    t = dealt("ice-and-fire", [1, 1, 1, 4, 4, 4]).choose("message")
    assert t.game.decision.hand == tuple(hand(t, "blue")) == ("herald", "domination", "laurel_of_honour")
    t.choose("herald")
    assert hand(t, "red") == ["trophy", "serpents_head", "herald"]
    assert hand(t, "blue") == ["domination", "laurel_of_honour", "message"]
    assert [task.card for task in t.game.view("red").tasks if task.holder == "blue"] == ["?", "?", "message"]


@pytest.mark.parametrize(("role", "allowed"), [(None, False), ("standard", True), ("musician", True)])
def test_trophy_is_passed_only_by_a_side_with_colours(role, allowed):
    t = dealt("ice-and-fire", [1] * 6, [man(1, 1), man(3, 1, role=role)])
    words = "" if allowed else "A side with no standard bearer or musician may not pass Trophy."
    assert t.why_not(Choose("trophy")) == words


def test_impossible_cards_are_redrawn_by_option():
    t = dealt("battle-at-the-gate", [1] * 6, **{"tasks.redraw_impossible": True})
    assert hand(t, "red") == ["serpents_head", "laurel_of_honour", "more_haste_less_speed"]


def test_a_hand_is_filled_up_when_too_few_cards_are_possible():
    rule = {"draw": 2, "deck": ["Trophy", "Serpent's Head"], "redraw_impossible": True}
    assert hand(dealt({"tasks": rule}, [1] * 4), "red") == ["serpents_head", "trophy"]


@pytest.mark.parametrize("when", ["always", "last_round"])
@pytest.mark.parametrize(("target", "winner"), [("hero", "red"), ("henchman", None)])
def test_a_duel_that_was_won_stays_won_for_an_ending(when, target, winner):
    ending = f'[time]\nround_cap = 1\n[[endings]]\nname = "Duel"\nwhen = "{when}"\nif = {{ kind = "duel" }}'
    t = ruled(ending, [man(10, 10)], [man(47, 47), man(10, 15, rank=target)]).play("charges")
    t.do(Charge("red-1", "blue-2")).play().play("combat", dice=KILL)
    assert t["blue-2"].status == "out"
    assert (t.game.outcome or t.last_turn(1).game.outcome).winner == winner
