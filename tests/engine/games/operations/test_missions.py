from math import dist

import pytest

import engine
from engine.core.decisions import Done
from engine.core.errors import BadInput
from engine.core.events import PhaseBegan
from engine.core.referee import RefereeRemove
from engine.games.operations.actions import Advance, Embark, Fire, PlaceObjective
from engine.games.operations.bots.tactician.postings import postings
from engine.games.operations.bots.tactician.wishes import bounty
from engine.games.operations.files.setups import load_operation
from engine.games.operations.markers import MarkersTurned
from engine.games.operations.measures import measure
from engine.games.operations.objectives import flags_of
from tests.battlefields import HAIR, Battlefield, gun, squad, tank

SIX = [(8, 20), (24, 20), (40, 20), (8, 34), (24, 34), (40, 34)]


def scores(b, line):
    return [b.state.outcome.score[side][line] for side in ("red", "blue")]


@pytest.mark.parametrize(("die", "count"), [(1, 3), (3, 5)])
def test_a_crusade_has_d3_and_2_markers(die, count):
    b = Battlefield(red=[squad()], blue=[squad()], mission="crusade").set_up(dice=[die, 6, 1])
    assert b.decision.count == count


@pytest.mark.parametrize("mission", ["crusade", "two-bases"])
@pytest.mark.parametrize(("y", "points"), [(23.5, 3), (23.5 + HAIR, 0)])
def test_a_marker_gives_3_points_at_the_end_and_none_before(mission, y, points):
    b = Battlefield(red=[squad(8, y)], blue=[squad(40, 46)], objectives=SIX[:1], mission=mission, turn=4)
    assert scores(b.begin_turn().until(), "objectives") == [points, 0]
    assert measure(b.game)[0]["line:objectives"] == (points, 1)


def test_each_base_lies_in_its_own_sides_zone():
    b = Battlefield(red=[squad()], blue=[squad()], mission="two-bases").set_up(dice=[1, 6])
    assert b.refusal(PlaceObjective(24, 35.9)) and b.do(PlaceObjective(24, 36)).decision.side == "red"
    assert b.refusal(PlaceObjective(10, 40)) and not b.refusal(PlaceObjective(10, 12))


def test_a_purge_scores_for_whole_units_only_and_the_tactician_knows_a_cheap_one_for_a_point():
    blue = [squad(10, 20), squad(20, 20, count=2), squad(30, 20, count=5)]
    red = [squad(10, 10, gun()), squad(20, 10, gun())]
    b = Battlefield(red=red, blue=blue, mission="purge", turn=5).begin_turn().until("shoot")
    assert bounty(b.state, b["blue-1"]) > bounty(b.state, b["blue-3"]) > 1
    b.do(Fire("red-1", "blue-1"), dice=[6, 6]).do(Fire("red-2", "blue-2"), dice=[6, 6])
    b.dice.rolls += [1]  # morale
    while b.decision:
        b.game.apply(Done() if Done() in b.decision.choices else b.decision.choices[0])
    assert scores(b, "units_destroyed") == scores(b, "first_blood") == [1, 0]


def test_the_scourings_values_are_nowhere_until_all_have_deployed():
    b = Battlefield(red=[squad()], blue=[squad()], mission="scouring", seed=3).set_up()
    b.bot_plays("objective")
    assert [flag.value for flag in flags_of(b.state.view("red"))] == [0] * 6 and not b.state.ledger.values
    b.bot_plays("deploy")
    assert sorted(flag.value for flag in flags_of(b.state.view("red"))) == [1, 2, 2, 3, 3, 4]


def test_a_marker_of_the_scouring_scores_its_value_and_draws_the_tactician():
    b = Battlefield(red=[squad(8, 20)], blue=[squad(32, 34)], objectives=SIX, mission="scouring", turn=5)
    b.begin_turn(MarkersTurned("objectives", (3, 2, 2, 3, 1, 4)))
    assert {id_: post.point for id_, post in postings(b.state, "blue").items()} == {"blue-1": (40, 34)}
    assert scores(b.until(), "objectives") == [3, 0]


def relic(*red, blue=None, **more):
    return Battlefield(red=list(red), blue=blue or [squad(40, 46)], mission="relic", **more)


@pytest.mark.parametrize(
    ("unit", "takes"), [(squad(24, 22.5), True), (squad(24, 22.5 - HAIR), False), (tank(24, 22), False)]
)
def test_infantry_within_an_inch_picks_up_the_relic(unit, takes):
    assert bool(relic(unit).play("move").do(Done()).state.carried) == takes


def carrying(*red, **more):
    b = relic(*red, **more).begin_turn().do(Done())
    return b.until("move").do(Done()).until("move")


@pytest.mark.parametrize(("edition", "most"), [(8, 9), (7, 6)])
def test_the_carrier_is_slowed_and_the_relic_goes_with_it(edition, most):
    b = carrying(squad(24, 23), squad(10, 23), options={"edition": edition})
    b.do(Advance("red-1"), dice=[6]).do(Advance("red-2"), dice=[6])
    assert b.refusal(b.shift("red-1", 0, -most - HAIR)) and not b.refusal(b.shift("red-2", 0, -12))
    b.do(b.shift("red-1", 0, -most))
    assert flags_of(b.state)[0].point == (24, 23 - most)


def test_the_relic_is_dropped_where_its_carrier_is_slain_or_embarks():
    slain = carrying(squad(24, 23), squad(4, 4))
    slain.do(slain.shift("red-1", -3, 0), RefereeRemove("red-1.1"))
    assert not slain.state.carried and flags_of(slain.state)[0].point == (21, 23)
    aboard = carrying(squad(24, 23), tank(21, 23, capacity=5)).do(Embark("red-1", "red-2"))
    assert not aboard.state.carried and flags_of(aboard.state)[0].point == (24, 23)


@pytest.mark.parametrize(("y", "points"), [(23, [3, 0]), (22, [0, 3])])
def test_the_carrier_scores_and_otherwise_the_side_that_holds_the_relic(y, points):
    b = relic(squad(24, y), blue=[squad(23.5, 26, count=2)], turn=5)
    assert scores(b.begin_turn().until(), "the_relic") == points


def test_the_tactician_fetches_the_relic_and_takes_it_home():
    b = relic(squad(22, 15, count=3), seed=1).begin_turn()
    while b.decision:
        b.do(b.bot() if b.decision.side == "red" else Done())
    assert scores(b, "the_relic") == [3, 0] and dist(flags_of(b.state)[0].point, (24, 6)) < 6


@pytest.mark.parametrize(("dice", "turns"), [([2], 5), ([3, 3], 6), ([3, 4], 7)])
def test_a_game_of_random_length(dice, turns):
    b = Battlefield(red=[squad(4, 4)], blue=[squad(40, 40)], options={"random_length": True}, turn=5)
    b.begin_turn().dice.rolls += dice
    while b.decision:
        b.game.apply(Done())
    assert (b.events(PhaseBegan)[-1].round, b.state.dice_used) == (turns, len(dice))


@pytest.mark.parametrize(("die", "first"), [(5, "red"), (6, "blue")])
def test_the_first_turn_is_seized_on_a_6(die, first):
    b = Battlefield(red=[squad()], blue=[squad()], mission="purge", options={"seize": True})
    b.set_up(dice=[6, 1]).do(b.row("red-1", 4, 4), Done(), b.row("blue-1", 4, 44)).do(Done(), dice=[die])
    assert (b.state.round, b.state.lead) == (1, first)


def rule(when, do):
    return f'based_on = "purge"\n[[rules]]\nname = "Odd"\nwhen = "{when}"\ndo = {do}'


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (rule("round_end", '"play_on"'), "“Odd”.*might never end"),
        (rule("round_end", '"seize"'), "“Odd”.*only after deployment"),
        (rule("round_end", '{ kind = "limit_move", who = "infantry" }'), "“Odd”.*“always”"),
        (rule("round_end", '{ kind = "turn_up", place = "the centre" }'), "“Odd”.*not a circle or markers"),
        ('based_on = "own.toml"', "based_on.*itself based on this file"),
        ('based_on = "purje"', "based_on.*purje"),
        ('based_on = "purge"\nwithout = ["Bunkr"]', "without.*Bunkr"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused(tmp_path, body, cause):
    (path := tmp_path / "own.toml").write_text(
        f'format = "operation"\nversion = 2\nname = "Own"\n{body}', "utf-8"
    )
    with pytest.raises(BadInput, match=rf"own\.toml.*{cause}"):
        load_operation(path)


def test_a_file_takes_from_its_base_all_that_it_does_not_say(tmp_path):
    text = 'format = "operation"\nversion = 2\nname = "Own"\nbased_on = "relic"\n[Turn]\nactivation = "bag"'
    (path := tmp_path / "own.toml").write_text(text, "utf-8")
    own, base = load_operation(path)[0], load_operation("relic")[0]
    assert (own.id, own.summary, own.turn.order, own.turn.mark) == ("own", "", "bag", "S")
    assert own.rules == base.rules and own.stratagems.command_points
    assert "Bunker" not in [piece.name for piece in own.table.terrain]


@pytest.mark.parametrize(("size", "teams"), [(400, 5), (500, 4), (600, 3)])
def test_another_team_size_cuts_the_armies_again(size, teams):
    forces = {"red_force": "orks-2000", "blue_force": "space-marines-2000"}
    game = engine.new_game("team-operations", options={"team_size": size}, **forces)
    assert [(len(army.teams), army.proposed) for army in game.setup.forces.values()] == [
        (teams, size != 400)
    ] * 2


def test_a_higher_minimum_cuts_them_again_too():
    game = engine.new_game("team-operations", options={"team_minimum": 450})
    assert len(game.state.teams) == 4 and all(team.points > 450 for team in game.state.teams.values())
