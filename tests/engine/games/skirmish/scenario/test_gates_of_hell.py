import pytest
from icepool import d6

from engine.games.skirmish.actions import Charge, PickUp
from engine.games.skirmish.events import FleeingChanged, ModelRemoved
from engine.games.skirmish.old_names import BoundaryMarked
from engine.games.skirmish.table_events import TokenDropped, TokenGained
from engine.games.skirmish.wording.endings import verdict_of
from engine.games.skirmish.words.boundary import closing_of
from tests.tables import HAIR, Table, carrying, darkness_risk, light, man, meteor_risk, piece

SAFE_RED, SAFE_BLUE = man(24, 28), man(24, 20)
"""Clear of the meteors, and 4.5″ from the centre at most."""


def hell(red=(SAFE_RED,), blue=(SAFE_BLUE,), radius=24, terrain=(), **options):
    options = {f"hell.{key}": value for key, value in options.items()}
    return Table(red, blue, terrain, scenario="gates-of-hell", options=options).given(*light(radius))


@pytest.mark.parametrize(("die", "edge"), [(1, (24, 0)), (2, (0, 24)), (3, (24, 48)), (4, (48, 24))])
def test_the_miss_marker_starts_on_a_random_edge_and_nothing_is_dark_yet(die, edge):
    state = Table(scenario="gates-of-hell").play("markers", round=0, dice=[die]).state
    assert (state.miss_edge, state.light.radius, state.lit) == (edge, 24, None)


@pytest.mark.parametrize(
    ("caught", "x", "status"),
    [
        ("any_part", 43.5, "standing"),
        ("any_part", 43.5 + HAIR, "out"),
        ("wholly", 44.5 - HAIR, "standing"),
        ("wholly", 44.5, "out"),
    ],
)
def test_the_darkness_closes_in_round_1_and_takes_what_is_outside(caught, x, status):
    t = hell([SAFE_RED, man(x, 24)], caught=caught).play("round", dice=[4])
    assert (t.state.lit.radius, t["red-2"].status) == (20, status)
    assert t.events(ModelRemoved) == [ModelRemoved("red-2", "darkness")] * (status == "out")


def test_the_marker_stops_at_the_least_radius_and_is_rolled_for_no_more():
    t = hell(radius=8, min_radius=6).play("round", dice=[5])
    assert t.state.lit.radius == 6
    assert t.play("round", round=2, dice=[1]).purposes == ["meteors"]


@pytest.mark.parametrize("caught", ["any_part", "wholly"])
def test_at_radius_0_everyone_is_taken_and_both_lose(caught):
    t = hell([man(24, 24)], radius=6, caught=caught).given(*carrying("red-1")).play("round", dice=[6])
    assert t.ending == (None, "wiped_out")
    assert verdict_of(t.state) == ("Both lose", "Neither warband has a model left.")
    assert t.state.tokens["token-1"].at is None and not t.state.awards
    assert [lines["total"] for lines in t.game.outcome.score.values()] == [0, 0]


def test_a_side_that_the_darkness_wipes_out_has_routed():
    t = hell(blue=[man(44, 24)]).play("round", dice=[6])
    assert t.ending == ("red", "rout")
    assert t.game.outcome.score["red"]["total"] == 36


@pytest.mark.parametrize(("rounds", "percent"), [(8, 82.1), (6, 27.9)])
def test_how_often_the_light_goes_out(rounds, percent):
    state = hell().state
    lights = {24: 1.0}
    for _ in range(rounds):
        before, lights = lights, {}
        for radius, share in before.items():
            start = closing_of(state.scenario).effect.closed(state.light, 24 - radius)
            for after, part in closing_of(state.scenario).steps(start):
                lights[after.radius] = lights.get(after.radius, 0) + share * part
    assert round(100 * lights[0], 1) == percent
    assert lights[0] == pytest.approx((rounds @ d6).probability(">=", 24))


@pytest.mark.parametrize(("x", "risk"), [(41.5, 0), (41.5 + HAIR, 1 / 6), (44.5, 3 / 6), (47, 1)])
def test_a_spots_risk_is_known_while_deploying(x, risk):
    t = Table(scenario="gates-of-hell").given(BoundaryMarked(24, 0, 24)).play("weather", round=0, dice=[3, 4])
    assert darkness_risk(t.state, t["red-1"].base_at((x, 24))) == pytest.approx(risk)


def test_there_is_no_risk_in_the_last_round():
    t = hell(radius=5).play("moves", round=8)
    base = t["red-1"].base_at((24, 24))
    assert (darkness_risk(t.state, base), meteor_risk(t.state, base)) == (0, 0)


# The darkness is impassable


@pytest.mark.parametrize(("x", "allowed"), [(33.5, True), (33.5 + HAIR, False)])
def test_a_move_keeps_to_the_light(x, allowed):
    t = hell([man(32, 24)], radius=10).play("moves")
    assert t.allows(t.path("red-1", (x, 24))) == allowed
    assert t.allows(t.path("red-1", (x, 24), (32, 24.5))) == allowed


def test_a_base_left_partly_in_the_dark_goes_no_deeper():
    t = hell([man(34, 24)], radius=10, caught="wholly").play("moves")
    assert t.allows(t.path("red-1", (33.8, 24)))
    assert "beyond the boundary" in t.why_not(t.path("red-1", (34.1, 24)))


@pytest.mark.parametrize(("radius", "allowed"), [(12, True), (10, False)])
def test_a_charge_cannot_go_round_through_the_dark(radius, allowed):
    wall = piece("high_wall", 23.6, 24, 20, 0.5)  # its east end leaves 0.4″ of a 10″ light
    t = hell([man(32.5, 22.5, I=5)], [man(32.5, 25.5), man(24, 30)], radius, [wall])
    t.play("charges")
    assert (t.asks == "charge" and t.allows(Charge("red-1", "blue-1"))) == allowed


def test_flight_stops_at_the_darkness():
    t = hell([man(30, 24)], [man(24, 24)], radius=10).given(FleeingChanged("red-1", True))
    t.play("charge_moves", dice=[6, 6, 6, 6])
    assert t["red-1"].position != (30, 24)
    assert t.state.lit.distance(*t["red-1"].position) == pytest.approx(-0.5, abs=1e-3)


# Meteors


@pytest.mark.parametrize(("round_", "need"), [(2, 5), (3, 4), (4, 3), (5, 2), (6, 1), (8, 1)])
def test_the_countdown(round_, need):
    t = hell().play("round", round=round_, dice=[1, need])
    assert t.purposes == ["darkness", "meteors"] and t.needs("meteors") == [need]
    centre = hell().play("moves", round=round_ - 1)
    assert meteor_risk(centre.state, t["red-1"].base_at((24, 24))) == pytest.approx((7 - need) / 6)
    assert meteor_risk(centre.state, t["red-1"].base_at((26.5, 24))) == pytest.approx((7 - need) / 12)


def test_round_1_has_a_roll_only_by_option():
    assert hell().play("round", dice=[1]).purposes == ["darkness"]
    assert hell(meteor_in_round_1=True).play("round", dice=[1, 5]).needs("meteors") == [6]


@pytest.mark.parametrize(
    ("x", "dice", "rolls"),
    [
        (24, [4], []),
        (26, [5, 1], ["wound"]),
        (26 + HAIR, [5, 3], ["template"]),
        (27 - HAIR, [5, 4, 1], ["template", "wound"]),
        (27, [5], []),
    ],
)
def test_who_the_template_hits(x, dice, rolls):
    assert hell([man(x, 24)]).play("round", round=2, dice=[1, *dice]).purposes[2:] == rolls


def test_a_meteor_pierces_armour_is_never_critical_and_scores_nothing():
    t = hell([SAFE_RED], [man(24, 24, "medium_armour")]).play("round", round=2, dice=[1, 6, 6, 5, 5])
    assert (t.needs("wound"), t.needs("save")) == ([4], [6])
    assert t.events(ModelRemoved) == [ModelRemoved("blue-1", "meteor")]
    assert t.game.outcome.score["red"]["total"] == 36


def test_one_strike_that_fells_both_warbands_is_one_moment():
    t = hell([man(23, 24)], [man(25, 24)]).play("round", round=2, dice=[1, 6, 4, 5, 4, 5])
    assert t.ending == (None, "wiped_out")


# Tokens


def test_each_side_shares_its_tokens_one_to_a_hero_and_the_rest_are_lost():
    red = [man(8, 8), man(10, 8, rank="hero"), man(12, 8, rank="hero"), man(14, 8, role="standard")]
    t = hell(red).play("treasure", round=0, dice=[1])
    assert t.game.decision.models == ("red-1", "red-2", "red-3")
    t.choose("red-3")
    assert t.game.decision.models == ("red-1", "red-2")
    t.choose("red-1", dice=[3])
    assert [token.bearer for token in t.state.tokens.values()] == ["red-3", "red-1", "blue-1"]


@pytest.mark.parametrize(("x", "at"), [(44, (44, 24)), (44 + HAIR, None)])
def test_a_token_falls_where_its_carrier_stood_and_the_dark_takes_it(x, at):
    t = hell([SAFE_RED, man(x, 24, rank="hero")]).given(*carrying("red-2")).play("round", dice=[4])
    assert (t.state.tokens["token-1"].at, t.state.tokens["token-1"].bearer) == (at, None)


def test_a_bearer_picks_up_any_number():
    drops = [TokenDropped(f"token-{n}", "blue-1", 24, 28) for n in (2, 3)]
    t = hell().given(*carrying("red-1", "blue-1", "blue-1"), *drops).play("moves")
    t.do(PickUp("red-1", "token-2")).do(PickUp("red-1", "token-3"))
    assert len(t["red-1"].tokens) == 3 and len(t.events(TokenGained)) == 1


# The end


@pytest.mark.parametrize(
    ("wounds", "carriers", "ending"),
    [
        (3, ["blue-1"], ("red", "wounds")),
        (1, ["red-1"], ("blue", "wounds")),
        (2, ["red-1"], ("red", "tokens")),
        (2, ["red-1", "blue-1", "blue-1"], ("blue", "tokens")),
        (2, ["red-1", "blue-1"], (None, "last_round")),
        pytest.param(2, ["blue-2"], (None, "last_round"), id="a standard bearer is no hero"),
    ],
)
def test_after_round_8_wounds_decide_and_then_heroes_tokens(wounds, carriers, ending):
    t = hell([man(24, 28, W=wounds)], [SAFE_BLUE, man(22, 20, role="standard")]).given(*carrying(*carriers))
    assert t.last_turn(7).ending is None
    assert t.last_turn().ending == ending


def test_a_side_that_routs_loses_whatever_it_has_left():
    t = hell([man(24, 28, W=5), man(status="out")]).given(*carrying("red-1", "red-1"))
    assert t.play("start").choose("test", dice=[4, 4]).ending == ("blue", "rout")
    assert t.state.spoils == (("red", "loot", 2, None),)
