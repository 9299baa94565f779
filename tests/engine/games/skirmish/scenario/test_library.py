"""The special rules and endings of the library's scenarios. Red attacks, or has the south zone."""

import pytest

from engine import Charge, Deploy, Deposit, Leave, PickUp, PlaceToken
from engine.games.skirmish.events import ModelAway, ModelRemoved, SpoilsEarned
from engine.games.skirmish.table_events import TokenDeposited, TokenGained, TokenPlaced
from engine.rules.ledger import ModelTagged, PlaceSettled
from tests.tables import HAIR, Table, carrying, crowd, man, piece

DRAW = [1]
"""Picking one of several things at random takes a die."""


def hero(x=None, y=None, *equipment, **sheet):
    return man(x, y, *equipment, rank="hero", **sheet)


def broken(y):
    """A warband of four that is due a rout test."""
    return [man(1, y), man(3, y), man(5, y), man(7, y, status="out")]


def lying(count):
    return [TokenPlaced(f"lying-{n}", 30 + n, 40, "neutral") for n in range(count)]


def awards(t, cause):
    return [(award.model, award.points) for award in t.state.awards if award.cause == cause]


def spoils(t):
    return [(e.side, e.amount, e.dice) for e in t.game.events if isinstance(e, SpoilsEarned)]


def kinds(t):
    return [feature.piece.kind for feature in t.state.board.features]


# The Toll Gate. On these tables the river is 7″ wide, so the bridge reaches from y = 20.5 to 27.5.


def toll_gate(red, blue):
    return Table(red, blue, scenario="toll-gate")


@pytest.mark.parametrize(("red", "blue", "dice", "attacker"), [(2, 3, [], "blue"), (3, 2, [], "red")])
def test_the_smaller_band_defends_the_gate_behind_a_river_of_2d6(red, blue, dice, attacker):
    t = toll_gate([man()] * red, [man()] * blue).afresh().play(dice=[*dice, 2, 3])
    assert t.state.ledger.attacker == attacker
    assert [feature.piece.size for feature in t.state.board.features] == [(22, 5), (22, 5), (4, 5)]
    assert kinds(t) == ["river", "river", "bridge"]


def test_equal_bands_roll_for_the_defence_of_the_gate():
    t = toll_gate([man()], [man()]).afresh().play(dice=[2, 5, 1, 1])
    assert t.state.ledger.attacker == "red"


def test_the_defender_deploys_first_in_the_town_within_6_and_holds_the_gate_and_the_attacker_starts():
    t = toll_gate([man(), man()], [man()]).afresh().play(dice=[2, 2])  # the bridge ends at y = 26
    t.play().play(dice=[3, 4]).play().play()
    assert (t.asks, t.game.decision.side) == ("deploy", "blue")
    assert t.allows(Deploy("blue-1", 24, 31.5)) and not t.allows(Deploy("blue-1", 24, 31.5 + HAIR))
    assert not t.allows(Deploy("blue-1", 24, 20))
    t.do(Deploy("blue-1", 24, 30)).done().play()
    assert t.allows(Deploy("red-1", 10, 7.5)) and not t.allows(Deploy("red-1", 10, 7.5 + HAIR))
    t.do(Deploy("red-1", 10, 4)).do(Deploy("red-2", 12, 4)).done().to("start")
    assert t.state.side == "red" and t.state.ledger.counters == {("gate_held", "blue"): 1}


@pytest.mark.parametrize(("y", "holder"), [(14, "red"), (14 - HAIR, "blue")])
def test_the_gate_goes_to_the_side_with_more_bearers_within_6(y, holder):
    t = toll_gate([man(23, 16), man(25, y, role="musician"), man(24, 18)], [man(24, 30), man(26, 30)])
    t.play("start")
    if holder == "blue":  # one bearer each, and the henchmen do not count
        assert not any(t.state.ledger.counters.values())
    else:
        assert t.state.ledger.counters == {("gate_held", "red"): 1}


def test_the_holder_has_one_more_leadership_up_to_10():
    t = toll_gate([man(24, 16), man(2, 2, Ld=10)], [man(40, 40)]).play("start")
    assert [t[model].profile.leadership for model in ("red-1", "red-2", "blue-1")] == [8, 10, 7]
    t.play("moves").move("red-1", (24, 12.5)).done().play("start", "blue")
    assert t["red-1"].profile.leadership == 7


def test_the_holder_wins_after_round_8_with_loot_and_a_reward():
    t = toll_gate([man(24, 16)], [man(40, 40)]).play("start")
    assert t.last_turn(7).ending is None
    assert t.last_turn(8).ending == ("red", "the_gate_is_held")
    assert spoils(t) == [("red", 1, "D3")]
    assert t.state.ledger.rewards == (("red", "+3 on one availability roll"),)


def test_with_no_holder_both_lose_the_gate():
    assert toll_gate([man(2, 2)], [man(40, 40)]).play("start").last_turn(8).ending == (None, "last_round")
    assert toll_gate([man(2, 2)], broken(46)).rout("blue").ending == (None, "rout")
    assert toll_gate([man(24, 16)], broken(46)).rout("blue").ending == ("red", "rout")


# Ruins. The Warehouse is 7″ × 4″ on (16, 28), and the Granary on (32, 20).


def test_tokens_are_laid_in_turn_in_the_houses():
    t = Table(scenario="ruins").play("markers", round=0, dice=[1, 2, 6, 1])
    assert (t.game.decision.side, t.game.decision.count) == ("red", 5)
    assert not t.allows(PlaceToken(24, 24))
    t.do(PlaceToken(13, 28))
    assert t.game.decision.side == "blue"
    assert t.allows(PlaceToken(19, 28)) and not t.allows(PlaceToken(19 - HAIR, 28))


def collapse(dice):
    """Somebody stands in each house, so whichever falls has one model in it."""
    return Table([man(16, 28)], [man(32, 20)], scenario="ruins").given(*lying(4)).play("round", dice=dice)


def test_a_house_stands_on_a_4_and_falls_on_a_5():
    assert kinds(collapse([4])) == ["house", "house"]
    t = collapse([5, *DRAW, 3])
    assert sorted(kinds(t)) == ["house", "ruin"] and t.needs("collapse") == [5, 3]
    ruin = t.state.board.features[kinds(t).index("ruin")].area
    assert 0 <= min(ruin.gap(model.shape) for model in t.state.on_table()) + 1e-6 <= 1


def test_who_fails_the_initiative_test_is_hit_at_strength_5_with_a_second_try():
    t = collapse([6, *DRAW, 4, 1, 1])
    assert t.needs("wound") == [2, 2]


@pytest.mark.parametrize("name", ["ruins", "fountain"])
@pytest.mark.parametrize(("others", "wins"), [(1, True), (2, False)])
def test_more_than_half_of_the_tokens_wins_at_once(name, others, wins):
    t = Table([man(10, 10)], scenario=name)
    t.given(*carrying("red-1"), TokenPlaced("near", 10.5, 10, "neutral"), *lying(others))
    t.play("moves").do(PickUp("red-1", "near"))
    assert t.ending == (("red", "majority") if wins else None)
    if wins:
        assert awards(t, "spoils") == [("red-1", 1)] * 2 and spoils(t) == [("red", 2, None)]


@pytest.mark.parametrize("name", ["ruins", "fountain"])
@pytest.mark.parametrize(
    ("carriers", "winner"), [(["red-1"], "red"), (["red-1", "blue-1"], None), ([], None)]
)
def test_a_rout_is_won_only_with_more_tokens(name, carriers, winner):
    t = Table([man(10, 10)], broken(46), scenario=name).given(*carrying(*carriers), *lying(4))
    assert t.rout("blue").ending == (winner, "rout")


# The Fountain. Its rim is 1.5″ from the centre.


def fountain(*red):
    return Table(list(red), scenario="fountain").play("markers", round=0, dice=[1, 3]).play("moves", round=1)


def test_the_fountain_holds_d3_plus_1_tokens_a_player():
    assert [token.at for token in fountain(man(2, 2)).state.tokens.values()] == [(24, 24)] * 6


def test_only_a_hero_within_1_of_the_rim_fishes():
    t = fountain(man(27, 24), hero(21 - HAIR, 24), man(24, 26.5, role="standard"))
    assert [t.allows(PickUp(f"red-{n}", "token-1")) for n in (1, 2, 3)] == [True, False, False]


@pytest.mark.parametrize(("gap", "allowed"), [(1, True), (1 - HAIR, False)])
def test_fishers_need_an_inch_between_them(gap, allowed):
    t = fountain(man(26.5, 24 - (1 + gap) / 2), hero(26.5, 24 + (1 + gap) / 2))
    assert t.allows(PickUp("red-1", "token-1")) == allowed


def test_a_2_takes_a_token_and_there_is_one_try_a_turn():
    t = fountain(man(27, 24), man(2, 2)).do(PickUp("red-1", "token-1"), dice=[2])
    assert t["red-1"].tokens == ("token-1",) and not t.allows(PickUp("red-1", "token-2"))


@pytest.mark.parametrize(("test", "wounds"), [(3, 2), (4, 1)])
def test_a_1_poisons_who_fails_a_toughness_test_whatever_the_armour(test, wounds):
    t = fountain(man(27, 24, "heavy_armour", W=2)).do(PickUp("red-1", "token-1"), dice=[1, test])
    assert (t["red-1"].wounds, t["red-1"].tokens) == (wounds, ())


@pytest.mark.parametrize(("injury", "out"), [(2, False), (3, True)])
def test_poison_adds_2_to_the_injury_roll(injury, out):
    t = fountain(man(27, 24), man(2, 2)).do(PickUp("red-1", "token-1"), dice=[1, 6, injury])
    assert (t["red-1"].status == "out") == out


def gassed(*red):
    return fountain(*red).play("round", dice=[1])


def test_gas_rises_only_on_a_1():
    assert "the_gas" not in fountain(man(2, 2)).play("round", dice=[2]).state.ledger.discs
    assert gassed(man(2, 2)).state.ledger.discs["the_gas"] == ((24, 24, 1.5),)


@pytest.mark.parametrize(("test", "status"), [(3, "standing"), (4, "knocked_down")])
def test_the_gas_drifts_and_knocks_down_who_fails_a_toughness_test(test, status):
    t = gassed(man(30, 24), man(2, 2)).play("charge_moves", dice=[4, 3, 3, test])  # 3 o'clock, 6″
    assert t.state.ledger.discs["the_gas"] == ((30, 24, 1.5),) and t["red-1"].status == status


def test_a_hit_leaves_the_gas_still_and_a_misfire_ends_it():
    t = gassed(man(2, 2)).play("charge_moves", dice=[5, 2])
    assert t.state.ledger.discs["the_gas"] == ((24, 24, 1.5),)
    assert t.play("charge_moves", "blue", dice=[1, 3, 6]).state.ledger.discs["the_gas"] == ()
    assert t.play("charge_moves", round=2).purposes == []


# The Push


def test_the_push_is_set_up_from_a_choice_of_role_and_of_edge():
    t = Table([man()], [man()], scenario="the-push").afresh().play(dice=[6, 1])  # equal Prestige rolls off
    assert (t.asks, t.game.decision.side) == ("role", "red")
    t.choose("attack").play(dice=[1, 6])
    assert t.game.decision.side == "blue"
    t.choose("west").play(dice=[3, 4]).play().play()
    assert t.allows(Deploy("red-1", 7.5, 20)) and not t.allows(Deploy("red-1", 7.5 + HAIR, 20))
    t.do(Deploy("red-1", 7, 20)).done().play()
    assert t.allows(Deploy("blue-1", 20, 20)) and not t.allows(Deploy("blue-1", 20 - HAIR, 20))
    assert t.do(Deploy("blue-1", 40, 20)).done().to("start").state.side == "red"


@pytest.mark.parametrize(
    ("second", "y", "wins"), [(hero, 39.5, True), (hero, 39.5 - HAIR, False), (man, 39.5, False)]
)
def test_two_attacking_heroes_within_8_of_the_far_edge_win(second, y, wins):
    t = Table([man(10, 44), second(14, 37)], [man(40, 20)], scenario="the-push")
    t.given(PlaceSettled("the_near_edge", (0,))).play("moves").move("red-2", (14, y))
    assert t.ending == (("red", "two_heroes_through") if wins else None)
    if wins:
        assert awards(t, "pushed_through") == [("red-1", 1), ("red-2", 1)] and spoils(t) == [("red", 1, "D3")]


def test_the_defender_wins_the_push_by_a_rout_and_not_by_pushing():
    t = Table(broken(2), [man(10, 44), hero(14, 44)], scenario="the-push")
    assert t.given(PlaceSettled("the_near_edge", (0,))).rout("red").ending == ("blue", "rout")


# Troll Bridge


def bridge(red, blue=()):
    return Table(red, blue, scenario="troll-bridge").play("markers", round=0)


def test_the_troll_stands_on_the_bridge_with_its_profile():
    troll = bridge([man(2, 2)])["neutral-1"]
    assert troll.position == (24, 24) and (troll.profile.strength, troll.wounds) == (5, 3)
    assert set(troll.fighter.traits) == {"large", "fear", "stupidity", "regeneration"}


def test_the_troll_stands_if_stupid_and_else_walks_at_what_it_sees():
    assert bridge([man(24, 2)]).play("round", round=1, dice=[2, 3])["neutral-1"].position == (24, 24)
    assert bridge([man(24, 2)]).play("round", round=1, dice=[2, 2])["neutral-1"].position == pytest.approx(
        (24, 18)
    )


def test_the_troll_wanders_when_it_sees_nobody():
    screens = [piece("building", 24, 6, 46, 1), piece("building", 24, 42, 46, 1)]
    t = Table([man(24, 2)], [man(24, 46)], screens, scenario="troll-bridge").play("markers", round=0)
    assert t.play("round", round=1, dice=[1, 1, 12])["neutral-1"].position == pytest.approx((24, 30))


def test_the_troll_charges_and_is_harder_to_hit():
    t = bridge([man(24, 14, traits=("immune_to_fear",))]).play("round", round=1, dice=[1, 1])
    assert t["neutral-1"].position[1] == pytest.approx(14 + 0.5 + 20 / 25.4, abs=0.01)
    t.play("combat", dice=[1, 1, 1, 1])  # its three attacks, at +1 for the charge, and the man's one
    assert t.needs("hit") == [3, 3, 3, 5]


def test_felling_the_troll_wins():
    t = bridge([man(24, 14, "bow")]).given(ModelRemoved("neutral-1", "melee", "red-1")).play("round", round=1)
    assert t.ending == ("red", "the_troll_is_slain") and spoils(t) == [("red", 1, "D3+2")]


def test_the_trolls_killer_gains_experience():
    strong = man(24, 14, S=10, A=10, I=9, WS=10, T=10, W=10, traits=("immune_to_fear",))
    t = Table([strong], scenario="troll-bridge", seed=3).play("markers", round=0)
    for _ in range(20):
        if not t.ending:
            t.play("start", "blue", round=1).play("round", round=1).play("combat")
    assert t.ending == ("red", "the_troll_is_slain") and awards(t, "troll_slayer") == [("red-1", 1)]


def test_a_rout_at_the_bridge_is_lost_by_both():
    assert bridge([man(2, 2)], broken(46)).play("start", "blue", round=1).choose("rout").ending == (
        None,
        "rout",
    )


# The Magic Trough


def trough(red, blue=(), pigs=((14, 14), (34, 34))):
    t = Table(red, blue, scenario="magic-trough").play("markers", round=0, dice=[1, 1, 6, 1])
    for x, y in pigs:
        t.do(PlaceToken(x, y))
    return t.play("moves", round=1)


def leading(t, pig="neutral-1", by="red-1"):
    return t.given(ModelAway(pig, "led"), TokenGained(pig, by, "led")).play("moves")


def test_pigs_are_put_clear_of_the_edges_the_trough_and_each_other():
    t = Table(scenario="magic-trough").play("markers", round=0, dice=[2, 3, 6, 1])
    assert t.game.decision.count == 5
    assert t.allows(PlaceToken(16.5, 24)) and not t.allows(PlaceToken(16.5 + HAIR, 24))
    assert not t.allows(PlaceToken(10, 14))
    assert not t.do(PlaceToken(14, 14)).allows(PlaceToken(14, 20 - HAIR))


def test_loose_pigs_wander_6():
    t = trough([man(2, 2)]).play("round", dice=[3, 12])
    assert [t[pig].position for pig in ("neutral-1", "neutral-2")] == [
        pytest.approx((20, 14)),
        pytest.approx((34, 40)),
    ]


PIG = 12.5 / 25.4


@pytest.mark.parametrize(("who", "gap", "joins"), [(hero, 1, True), (hero, 1 + HAIR, False), (man, 1, False)])
def test_a_pig_joins_a_bearer_that_ends_within_1(who, gap, joins):
    t = trough([man(2, 2), who(14, 10)]).move("red-2", (14, 14 - PIG - 0.5 - gap))
    assert t["red-2"].tokens == ("neutral-1",) * joins


def test_a_leader_of_a_pig_takes_no_second_and_cannot_run():
    t = leading(trough([man(34, 30), man(2, 2)])).move("red-2", (2, 3))
    assert not t.allows(t.path("red-1", (34, 24), run=True))
    assert t.move("red-1", (34, 32.5))["red-1"].tokens == ("neutral-1",)


def test_a_charge_loses_the_pig():
    t = leading(trough([man(5, 5)], [man(5, 10)]))
    t.play("charges").do(Charge("red-1", "blue-1"))
    while t.state.phase != "moves":
        t.done()
    assert t["red-1"].tokens == () and t["neutral-1"].on_table


def test_a_2_at_the_trough_frees_the_pig_and_a_1_poisons():
    t = leading(trough([man(27, 24, W=2)])).do(Deposit("red-1"), dice=[2])
    assert t["neutral-1"].away == "left" and awards(t, "freeing_a_pig") == [("red-1", 1)] and not t.ending
    t = leading(trough([man(27, 24, W=2)])).do(Deposit("red-1"), dice=[1, 4])
    assert (t["red-1"].wounds, t["red-1"].tokens) == (1, ("neutral-1",))
    assert not leading(trough([man(27 + HAIR, 24)])).allows(Deposit("red-1"))


@pytest.mark.parametrize(
    ("other", "ending"), [("red-1", ("red", "more_pigs_freed")), ("blue-1", (None, "no_pig_is_left"))]
)
def test_when_no_pig_is_left_more_freed_wins(other, ending):
    t = leading(trough([man(27, 24)]), "neutral-2", other).given(TokenDeposited("neutral-2", other))
    assert leading(t).do(Deposit("red-1"), dice=[6]).ending == ending
    assert spoils(t) == [("red", 1, "D3")] * bool(ending[0])


# Defend the Find. The house reaches from 21 to 27.


def test_the_find_is_defended_from_within_6_and_attacked_from_any_edges():
    t = Table([man(), man()], [man()], scenario="defend-the-find").afresh().to("deploy").play()
    assert t.allows(Deploy("blue-1", 24, 24)) and t.allows(Deploy("blue-1", 32.5, 24))
    assert not t.allows(Deploy("blue-1", 32.5 + HAIR, 24))
    t.do(Deploy("blue-1", 24, 24)).done().play()
    assert not t.allows(Deploy("red-1", 5.5 + HAIR, 24))
    assert t.do(Deploy("red-1", 5.5, 24)).do(Deploy("red-2", 24, 44)).done().to("start").state.side == "red"


@pytest.mark.parametrize(
    ("second", "wins"),
    [(man(33.5, 24), True), (man(33.5 + HAIR, 24), False), (man(31, 24, status="knocked_down"), False)],
)
def test_more_standing_attackers_within_6_take_the_find_as_the_defenders_turn_ends(second, wins):
    t = Table([man(18, 24), second], [man(24, 24)], scenario="defend-the-find")
    assert t.play("combat", "red").ending is None
    assert t.play("combat", "blue").ending == (("red", "the_find_is_taken") if wins else None)


@pytest.mark.parametrize(("inside", "shards"), [(1, 1), (3, 3), (4, 3)])
def test_each_hero_in_the_find_earns_a_shard_up_to_three(inside, shards):
    heroes = [hero(22 + 1.2 * n, 24) for n in range(inside)]
    t = Table(broken(2), [man(40, 40, rank="leader"), man(24, 22), *heroes], scenario="defend-the-find")
    assert t.rout("red").ending == ("blue", "rout") and spoils(t) == [("blue", shards, None)]


# Street Fight


def street(*red):
    return Table(list(red), [man(24, 20)], scenario="street-fight").play("moves")


def test_a_model_leaves_the_street_only_by_the_far_end():
    t = street(man(24, 46.5), man(26, 46.5 - HAIR), man(24, 1))
    assert [t.allows(Leave(f"red-{n}")) for n in (1, 2, 3)] == [True, False, False]


def test_houses_can_be_entered_and_what_lies_behind_them_cannot():
    t = street(man(18.6, 4, M=12))
    assert t.allows(t.path("red-1", (15, 4))) and not t.allows(t.path("red-1", (13.5, 4)))


def test_the_street_is_won_by_taking_all_that_remain_through():
    t = street(man(22, 47), hero(24, 47), man(26, 47), man(24, 2, status="out")).do(Leave("red-3"))
    assert t.do(Leave("red-2")).ending is None
    assert t.do(Leave("red-1")).ending == ("red", "through_the_street")
    assert awards(t, "first_out") == [("red-2", 1)]


# Hidden Treasure. The merchant's house reaches from y = 21.75 to 26.25.

HOUSES = [piece("house", 10, 24, 4, 4), piece("house", 10, 4, 4, 4)]


def search(*red):
    return Table(list(red), terrain=HOUSES, scenario="hidden-treasure").play("moves")


@pytest.mark.parametrize(("dice", "found"), [([6, 6], True), ([6, 5], False)])
def test_entering_a_house_finds_the_chest_on_12(dice, found):
    t = search(man(24, 21), man(2, 2)).move("red-1", (24, 22.5), dice=dice)
    assert bool(t["red-1"].tokens) == found and awards(t, "searching") == [("red-1", 2)] * found


def test_a_house_is_searched_once_and_the_last_holds_the_chest():
    t = search(man(24, 21), man(22.5, 21), man(10, 21.2)).move("red-1", (24, 22.5), dice=[1, 1])
    assert not t.move("red-2", (22.5, 22.5))["red-2"].tokens
    assert t.move("red-3", (10, 22.6))["red-3"].tokens and awards(t, "searching") == []


def test_animals_do_not_search_nor_is_a_house_in_a_zone_searched():
    t = search(man(10, 1.2), man(24, 21, traits=("animal",)))
    assert t.move("red-1", (10, 2.6)).purposes == [] and t.move("red-2", (24, 22.5)).purposes == []


@pytest.mark.parametrize(("helper", "far"), [(32, 4), (32 + HAIR, 2)])
def test_one_carries_the_chest_at_half_speed_and_two_at_full(helper, far):
    t = Table([man(30, 14), man(helper, 14)], scenario="hidden-treasure").given(*carrying("red-1"))
    t.play("round").play("moves")
    assert t.allows(t.path("red-1", (30, 14 - far))) and not t.allows(t.path("red-1", (30, 14 - far - 0.01)))


def test_the_chest_wins_by_leaving_over_its_carriers_own_edge():
    t = Table([man(30, 1), man(30, 47), man(34, 1)], scenario="hidden-treasure")
    t.given(*carrying("red-1", "red-2")).play("moves")
    assert not t.allows(Leave("red-2")) and not t.allows(Leave("red-3"))
    assert t.do(Leave("red-1"), dice=[3, 3, 5, 4]).ending == ("red", "the_chest_is_carried_off")
    assert spoils(t) == [("red", 1, "3D6"), ("red", 1, "D3")] and t.state.ledger.rewards == (
        ("red", "A sword"),
    )


# Occupy

TOWN = [piece("house", x, 24, 4, 4) for x in (4, 24, 31, 16, 39)]


def occupy(red, blue, die=1):
    return Table(red, blue, TOWN, scenario="occupy").play("markers", round=0, dice=[die])


@pytest.mark.parametrize(("die", "houses"), [(1, (1, 2, 3)), (2, (1, 2, 3, 4))])
def test_d3_plus_2_houses_are_objectives_from_the_centre_outward(die, houses):
    assert occupy([man(2, 2)], [man(2, 46)], die).state.ledger.chosen["the_objectives"] == houses


@pytest.mark.parametrize(
    ("blue", "ending"),
    [
        (man(4, 24), ("red", "more_houses")),  # no objective
        (man(31, 24, status="stunned"), ("red", "more_houses")),
        (man(31, 24), (None, "even")),
        (man(25.2, 25.2, status="stunned"), (None, "even")),  # any model spoils a house
    ],
)
def test_more_houses_win_after_eight_rounds(blue, ending):
    t = occupy([man(23, 23)], [man(2, 46), blue])
    assert t.last_turn(7).ending is None and t.last_turn(8).ending == ending
    assert bool(awards(t, "winning_leader")) == bool(ending[0])


def test_nobody_tests_for_a_rout_in_occupy_and_who_gives_up_loses():
    t = occupy([man(2, 2)], [man(24, 24), *broken(46)[1:]]).play("start", "blue", round=2)
    assert [choice.option for choice in t.game.decision.choices] == ["stay", "rout"]
    assert t.choose("rout").ending == ("red", "rout")


# Surprise Attack


def surprised(dice):
    """Blue defends, with a leader, a hero and a group of two."""
    blue = [man(), hero(), man(group=1), man(group=1)]
    return (
        Table([man()], blue, scenario="surprise-attack")
        .afresh()
        .play(dice=[1, 6])
        .to("zones")
        .play(dice=dice)
    )


def absent(t):
    return [model.id for model in t.state.models.values() if model.away == "reserve"]


def test_each_hero_and_group_is_there_on_4_and_one_always_is():
    assert absent(surprised([4, 6, 3])) == ["blue-3", "blue-4"]
    assert len(absent(surprised([1, 1, 1, *DRAW]))) in (2, 3)


def test_the_surprised_deploy_8_from_the_edges_and_each_other_and_the_attacker_by_a_random_edge():
    t = surprised([4, 4, 1]).play()
    assert not t.allows(Deploy("blue-1", 8.5 - HAIR, 20))
    t.do(Deploy("blue-1", 8.5, 20))
    assert not t.allows(Deploy("blue-2", 17.5 - HAIR, 20))
    t.do(Deploy("blue-2", 17.5, 20)).done().play(dice=[3])  # the north edge
    assert t.allows(Deploy("red-1", 24, 40.5)) and not t.allows(Deploy("red-1", 24, 40.5 - HAIR))


def waiting():
    t = Table([man(24, 8)], [man(24, 30), hero(), man(group=1), man(group=1)], scenario="surprise-attack")
    return t.given(*(ModelAway(f"blue-{n}", "reserve") for n in (2, 3, 4)))


def test_reinforcements_are_rolled_for_only_from_the_defenders_second_turn():
    assert waiting().play("start", "blue", round=1).purposes == []
    assert waiting().play("start", "red", round=2).purposes == []
    assert len(absent(waiting().play("start", "blue", round=2, dice=[3, 3]))) == 3


def test_all_of_a_turns_reinforcements_come_by_one_edge_and_may_charge():
    t = waiting().play("start", "blue", round=2, dice=[4, 1])  # the south edge
    assert not t.allows(Deploy("blue-2", 24, 3.5 + HAIR))
    t.do(Deploy("blue-2", 24, 3.5), dice=[6]).do(Deploy("blue-3", 10, 1)).do(Deploy("blue-4", 12, 1))
    assert absent(t) == [] and t.play().allows(Charge("blue-2", "red-1"))


# Rescue. The hideout reaches from 19 to 29.


def test_the_defender_names_the_prisoner_and_its_guard():
    t = Table([man(), man(), man()], [man(), man()], scenario="rescue").afresh().play(dice=[1, 6])
    t.to("zones").play()
    assert (t.game.decision.side, t.game.decision.models) == ("blue", ("red-2", "red-3"))
    t.choose("red-3").play()
    assert not t.allows(Deploy("blue-1", 19.5 - HAIR, 24))
    t.do(Deploy("blue-1", 19.5, 24)).do(Deploy("blue-2", 24, 24)).done().play()
    t.do(Deploy("red-1", 2, 24)).do(Deploy("red-2", 46, 24)).done().to("treasure").play().choose("blue-2")
    assert t["blue-2"].tokens == ("red-3",)
    t.play("round", round=1).play("moves", "blue")
    assert t.allows(t.path("blue-1", (20, 24))) and not t.allows(t.path("blue-2", (25, 24)))


def test_the_attacker_wins_when_the_prisoner_leaves_the_table():
    t = Table([man(1, 10), man(1, 14)], [man(24, 24)], scenario="rescue").given(
        ModelTagged("red-2", "prisoner")
    )
    assert not t.play("moves").allows(Leave("red-1"))
    assert t.do(Leave("red-2")).ending == ("red", "the_prisoner_is_free")


@pytest.mark.parametrize(
    ("side", "lost", "ending"),
    [
        ("red", 3, None),
        ("red", 4, ("blue", "the_rescue_fails")),
        ("blue", 5, None),
        ("blue", 6, ("red", "the_hideout_falls")),
    ],
)
def test_a_rescue_ends_at_half_the_attackers_or_three_quarters_of_the_defenders(side, lost, ending):
    t = Table(crowd(8, 2), crowd(8, 46), scenario="rescue")
    t.given(*(ModelRemoved(f"{side}-{n}", "fall") for n in range(1, lost + 1)))
    assert t.play("round").ending == ending
    if not ending:
        assert t.play("start", side).purposes == [] and t.asks == "paused"
