"""What each word of the vocabulary does to Team Operations, and when."""

from collections import defaultdict

import pytest

import engine
from engine.core.decisions import Choose, Done
from engine.core.errors import BadInput
from engine.core.referee import RefereeRemove, RefereeWound
from engine.games.operations import events as e
from engine.games.operations.abilities.defences import IgnoreWounds
from engine.games.operations.abilities.movement import KeepsOff
from engine.games.operations.actions import DeclareCharge, Fire, PlaceObjective, Reserve
from engine.games.operations.eyes import EYES
from engine.games.operations.talents import profile_now
from engine.games.operations.wording.sheet import sheet
from engine.games.operations.wording.terms import verdict_of
from engine.rules.ledger import NoteShown, RulePlayed
from tests.battlefields import HAIR, Battlefield, gun, hero, own, squad, tank

EDITIONS = pytest.mark.parametrize("edition", [8, 7])
ACTIVATIONS = pytest.mark.parametrize("activation", ["teams", "whole_army"])


def rule(do, when='"round_end"', more="", name="Test"):
    return f'[[rules]]\nname = "{name}"\nwhen = {when}\n{more}\ndo = {do}\n'


def ending_a_turn(do, red, dice=(), more="", blue=None, **table):
    """The rule is played for each of Red's models."""
    rules = rule(do, more=f'each = {{ side = "red" }}\n{more}')
    b = Battlefield(red=[*red, squad()], blue=blue or [squad(40, 40)], rules=rules, **table)
    return b.play("objectives", dice=dice)


# Harm


@pytest.mark.parametrize(
    ("edition", "piercing", "save"), [(8, "false", [4]), (8, "true", [5]), (7, "false", [4]), (7, "true", [])]
)
def test_hits_wound_and_are_saved_by_the_editions_own_charts(edition, piercing, save):
    hit = f'{{ kind = "hit", strength = 5, hits = 2, armour_piercing = {piercing} }}'
    b = ending_a_turn(hit, [hero(10, 10, Sv=4)], [3, 2, *[3] * len(save)], options={"edition": edition})
    assert (b.needs("wound"), b.needs("save"), b["red-1.1"].wounds) == ([3], save, 3)


def test_more_hits_are_rolled_and_failed_wounds_rolled_again():
    hit = '{ kind = "hit", strength = 4, more_hits = "D3", reroll = true }'
    b = ending_a_turn(hit, [hero(10, 10)], [2, 4, 1, 1, 4, 1])
    assert b.events(e.ModelHit) == [e.ModelHit("red-1.1", 3, "test")] and b["red-1.1"].wounds == 2


def test_in_7th_edition_a_vehicle_takes_a_hit_on_its_side_armour():
    hull = tank(10, 10, W=3, armour=(13, 11, 10))
    b = ending_a_turn('{ kind = "hit", strength = 7 }', [hull], [4], options={"edition": 7})
    assert (b.needs("penetrate"), b["red-1.1"].wounds) == ([4], 2)


def test_a_template_hits_the_models_under_it_and_no_others():
    rules = rule('{ kind = "template", across = 4, strength = 4 }')
    b = Battlefield(red=[squad(26.4, 24, count=2)], blue=[squad(24, 21.5)], rules=rules)
    assert b.play("objectives", dice=[4])["red-1"].models == ("red-1.2",) and b["blue-1"].models


def test_wounds_are_lost_with_no_save_and_healed_up_to_the_full_number():
    do = '[{ kind = "wound", count = 3 }, { kind = "heal" }, { kind = "heal", count = 9 }]'
    b = ending_a_turn(do, [hero(10, 10, Sv=2)])
    assert [event.left for event in b.events(e.WoundsLost | e.WoundsHealed)] == [1, 2, 4]


def test_a_transport_that_is_taken_out_lets_its_passengers_out_with_nobody_asked():
    red = [tank(10, 10, capacity=5), squad(count=2, inside="red-1")]
    b = ending_a_turn('{ kind = "take_out" }', red, [1, 6, 6], asking=True)
    assert (b["red-1"].where, b["red-2"].where, b.asked) == ("destroyed", "table", "halt")


@pytest.mark.parametrize(
    ("test", "dice", "passed"),
    [("Ld", [3, 4], True), ("Ld", [4, 4], False), ("T", [4], True), ("T", [5], False), ("S", [6], False)],
)
def test_a_test_passes_on_the_characteristic_or_less_and_never_on_a_6(test, dice, passed):
    more = f'roll = {{ test = "{test}" }}'
    b = ending_a_turn('{ kind = "tag", name = "Brave" }', [squad(10, 10, Ld=7, S=8)], dice, more)
    assert ("brave" in b["red-1.1"].tags) == passed


# Comings and goings


def test_a_transport_leaves_with_its_passengers_and_none_is_a_loss():
    b = ending_a_turn('{ kind = "withdraw" }', [tank(10, 10, capacity=5), squad(count=2, inside="red-1")])
    assert [b[unit].where for unit in ("red-1", "red-2")] == ["left", "left"]
    assert EYES.is_in(b.state, b["red-2.1"], "left") and not EYES.is_in(b.state, b["red-2.1"], "out")
    assert b.state.first_blood is None and sheet(b.game, "red")["Losses"] == []


def test_a_side_can_win_by_leaving_with_all_that_it_has():
    rules = rule('{ kind = "withdraw" }', '{ at = "entered", place = "enemy edge", within = 2 }')
    rules += '[[endings]]\nname = "Away"\nif = { kind = "some", who = { side = "own", state = "left" } }'
    b = Battlefield(red=[squad(10, 42)], blue=[squad(40, 40)], rules=rules).play("move")
    outcome = b.do(b.shift("red-1", 0, 4)).state.outcome
    assert (outcome.winner, outcome.reason) == ("red", "away")


def test_a_unit_that_is_held_back_cannot_be_deployed_unless_a_rule_lets_it_go():
    who = 'who = { side = "red", state = "%s", is = "%s" }'
    rules = rule(f'{{ kind = "reserve", {who % ("waiting", "infantry")} }}', '"before_deployment"')
    rules += rule(
        f'{{ kind = "reserve", off = true, {who % ("reserve", "hero")} }}', '"before_deployment"', name="Go"
    )
    b = Battlefield(red=[squad(), hero()], blue=[squad()], rules=rules).set_up(dice=[6, 1])
    assert (b.asked, b.decision.units) == ("deploy", ("red-2",))
    assert b.refusal(b.row("red-1", 5, 5)) == "A rule of the scenario keeps Unit 1 in reserve."
    assert b.refusal(Reserve("red-1")) and not b.refusal(b.row("red-2", 5, 5))


def arriving(unit, **table):
    do = '{ kind = "arrive", where = "west edge", within = 3 }'
    rules = rule(do, '"round_start"', 'each = { state = "reserve", groups = true }')
    rules += rule('{ kind = "reserve" }', '"charged"', name="Recall")
    return Battlefield(red=[unit], blue=[squad(40, 40)], rules=rules, **table).begin_turn()


def test_a_unit_arrives_wholly_near_its_place_and_may_then_move():
    b = arriving(squad(count=2))
    assert "the limit is 3″" in b.refusal(b.row("red-1", 1 + HAIR, 20))
    assert "red-1" in b.do(b.row("red-1", 1, 20)).until("move").decision.units


def test_a_hull_that_is_too_large_for_that_need_only_reach_it():
    b = arriving(tank())
    assert b.refusal(b.row("red-1", 4 + HAIR, 20)) and not b.refusal(b.row("red-1", 4, 20))


# Markers and choices


def test_the_sides_lay_markers_in_turn_and_chance_lays_others():
    rules = """
        [[places]]
        name = "the relays"
        kind = "markers"
        count = 2
        across = 2
        laid = { in = "own zone" }
        [[places]]
        name = "the mine"
        kind = "markers"
        count = 1
        laid = { by = "chance", in = "the table", from_edge = 20 }
    """
    b = Battlefield(red=[squad()], blue=[squad()], rules=rules).set_up(dice=[1, 6])
    assert b.decision.side == "blue" and "must lie in" in b.refusal(PlaceObjective(10, 10))
    b.do(PlaceObjective(10, 40)).do(PlaceObjective(10, 10), dice=[1, 6, 1])
    ((x, y, _),) = b.state.ledger.discs["the_mine"]
    assert b.state.ledger.discs["the_relays"] == ((10, 40, 1), (10, 10, 1)) and 20 < min(x, y) < 28


def test_a_player_chooses_a_model_and_an_edge():
    rules = '[[places]]\nname = "the road"\nkind = "edge"\nwhich = "chosen"\nby = "blue"\n'
    who = '{ side = "red", state = "waiting", pick = "chosen", by = "red" }'
    rules += rule(f'{{ kind = "tag", name = "Courier", who = {who} }}', '"after_terrain"')
    b = Battlefield(red=[squad(count=2)], blue=[squad()], rules=rules).set_up()
    assert (b.asked, b.decision.side, len(b.decision.choices)) == ("pick", "blue", 4)
    assert b.do("east").decision.choices == (Choose("red-1.1"), Choose("red-1.2"))
    assert b.do("red-1.2", dice=[6, 1])["red-1.2"].tags == {"courier"}


# Counting and ending


def test_a_counter_sets_off_a_rule_that_ends_the_game_with_the_authors_own_lines():
    rules = rule(
        '[{ kind = "score", side = "enemy" }, { kind = "add", name = "Toll" }]', '"fell"', name="Kills"
    )
    rules += rule('{ kind = "end", winner = "enemy" }', '{ at = "counted", counter = "Toll" }', name="Shock")
    rules += rule('{ kind = "reward", text = "A medal" }', '"game_end"', name="Medal")
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 20, count=2)], rules=rules).play("shoot")
    outcome = b.do(Fire("red-1", "blue-1"), dice=[6, 6]).state.outcome
    assert (outcome.winner, outcome.reason, verdict_of(b.state)[1]) == ("red", "shock", "Shock.")
    usual = {"objectives": 0, "first_blood": 0, "warlord": 0, "linebreaker": 0}
    assert outcome.score["red"] == {"total": 1, **usual, "kills": 1}
    entries = [(entry.name, entry.why) for entry in sheet(b.game, "red")["Points"]]
    assert entries == [("Kills", "scored 1 time"), ("Reward, not automated", "A medal")]


def test_the_last_model_of_a_side_still_scores_as_it_falls():
    rules = rule('{ kind = "score", side = "enemy" }', '"fell"')
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 20)], rules=rules).play("move")
    outcome = b.do(RefereeRemove("blue-1.1")).state.outcome
    assert (outcome.reason, outcome.score["red"]["test"]) == ("wiped_out", 1)


def test_with_no_ending_the_last_turn_brings_a_draw_and_a_note_is_shown():
    b = ending_a_turn('{ kind = "note", text = "Shake hands." }', [squad(10, 10)], turn=5)
    assert b.events(NoteShown) == [NoteShown("test", "Shake hands.", "red")]
    assert verdict_of(b.state) == ("A draw", "The last turn is over, and nobody has won.")


# Moments


def at_each(*moments):
    return "".join(rule('{ kind = "note", text = "x" }', when, name=name) for name, when in moments)


def played(b):
    return [f"{event.rule} {event.side or ''}".strip() for event in b.events(RulePlayed)]


@EDITIONS
@ACTIVATIONS
def test_the_moments_of_a_turn_come_in_their_order(edition, activation):
    plain = [f"{what}_{end}" for what in ("round", "turn", "card") for end in ("start", "end")]
    phases = [(end, f'{{ at = "phase_{end}", phase = "shooting" }}') for end in ("start", "end")]
    b = Battlefield(
        red=[squad(10, 10)],
        blue=[squad(40, 40)],
        rules=at_each(*((moment, f'"{moment}"') for moment in plain), *phases),
        options={"edition": edition, "activation": activation},
        turn=5,
        seed=1,
    )
    red, blue = (
        [f"{m} {side}" for m in ("card_start", "start", "end", "card_end")] for side in ("red", "blue")
    )
    turn = {
        "teams": ["turn_start red", "turn_start blue", *red, *blue, "turn_end red", "turn_end blue"],
        "whole_army": ["turn_start red", *red, "turn_end red", "turn_start blue", *blue, "turn_end blue"],
    }
    assert played(b.begin_turn().until()) == ["round_start", *turn[activation], "round_end"]


@EDITIONS
@pytest.mark.parametrize("activation", ["teams", "whole_army", "bag", "units", "phases"])
@pytest.mark.parametrize("fights", ["turn_end", "on_activation"])
def test_every_phase_that_ends_has_started(edition, activation, fights):
    phases, ends = ("moves", "shooting", "charges", "combat"), ("start", "end")
    moments = [(f"{end} {p}", f'{{ at = "phase_{end}", phase = "{p}" }}') for p in phases for end in ends]
    options = {"edition": edition, "activation": activation, "fights": fights}
    red, blue = ([squad(10, y), squad(20, y)] for y in (5, 43))
    b = Battlefield(red=red, blue=blue, rules=at_each(*moments), options=options, turn=5, seed=1)
    told = played(b.begin_turn().until())
    starts, stops = ([each.removeprefix(end) for each in told if each.startswith(end)] for end in ends)
    assert starts == stops
    assert any("combat" in each for each in starts)


def test_the_moments_of_set_up_come_in_their_order():
    moments = ["before_terrain", "after_terrain", "before_deployment", "after_deployment"]
    b = Battlefield(red=[squad()], blue=[squad()], rules=at_each(*((m, f'"{m}"') for m in moments)), seed=1)
    assert played(b.set_up()) == moments[:3] and played(b.until()) == moments


def test_a_phase_that_the_referee_begins_again_does_not_start_twice():
    rules = at_each(("start", '{ at = "phase_start", phase = "moves" }'))
    b = Battlefield(red=[hero(10, 10)], blue=[squad(40, 40)], rules=rules).play("move")
    assert played(b.do(RefereeWound("red-1.1"))) == ["start red"]


def test_a_rule_takes_a_charger_away_only_when_its_charge_is_over():
    rules = at_each(("moved", '"moved"')) + rule('{ kind = "reserve" }', '"charged"')
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 14)], rules=rules).play("move", "charge")
    b.do(b.shift("red-1", 0, 1), Done()).do(DeclareCharge("red-1", ("blue-1",)), dice=[3, 3])
    assert played(b) == ["moved red", "test red"] and b["red-1"].held


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (rule('{ kind = "score" }', '"was_hit"'), "moment of this game"),
        (rule('{ kind = "score" }', '{ at = "phase_end", phase = "magic" }'), "phase"),
        (rule('{ kind = "wound", who = { is = "wizard" } }'), "keyword"),
        (rule('{ kind = "score", side = "attacker" }'), "no roles"),
        (rule('{ kind = "close_in" }'), "does not have the word"),
        (rule('{ kind = "score" }', more='each = {}\nroll = { test = "I" }'), "characteristic"),
        (rule('{ kind = "template", at = "the well" }'), "the well"),
    ],
)
def test_what_this_game_lacks_is_refused_with_the_rules_name(rules, cause):
    with pytest.raises(BadInput, match=cause) as fault:
        Battlefield(red=[squad()], blue=[squad()], rules=rules)
    assert "“Test”" in str(fault.value)


# Words together


@EDITIONS
def test_reserves_that_never_came_can_be_put_out_with_their_passengers(edition):
    rules = rule('{ kind = "take_out", who = { state = "reserve" } }')
    red = [tank(capacity=5), squad(count=2, inside="red-1"), squad(10, 10)]
    b = Battlefield(red=red, blue=[squad(40, 40)], rules=rules, options={"edition": edition})
    b.play("objectives")
    assert [b[unit].where for unit in ("red-1", "red-2", "red-3")] == ["destroyed", "destroyed", "table"]


FLAG = '[[places]]\nname = "the flag"\nkind = "circle"\n'


@pytest.mark.parametrize(("do", "moment"), [("take_out", "fell"), ("withdraw", "left")])
@pytest.mark.parametrize(("carrying", "model"), [("true", "red-1.1"), ("false", "red-1.2")])
def test_a_model_that_goes_is_known_by_what_it_carried(do, moment, carrying, model):
    carry = '{ kind = "carry", place = "the flag", who = { pick = "nearest", to = "the flag" } }'
    rules = rule(f'[{carry}, {{ kind = "{do}", who = {{ in = "the flag", within = 5 }} }}]')
    when = f'{{ at = "{moment}", who = {{ carrying = {carrying} }} }}'
    rules += rule('{ kind = "note", text = "Gone." }', when, name="Seen")
    b = Battlefield(red=[squad(24, 24, count=2), squad(4, 4)], blue=[squad(40, 40)], rules=FLAG + rules)
    assert [each.model for each in b.play("objectives").events(RulePlayed) if each.rule == "seen"] == [model]


def test_no_marker_leaves_the_table_with_its_carrier():
    rules = rule('[{ kind = "carry", place = "the flag" }, "withdraw"]', '"moved"')
    rules += '[[endings]]\nname = "Home"\nif = { kind = "some", who = { state = "left", carrying = true } }'
    with pytest.raises(BadInput, match="drops what it carries as it leaves"):
        Battlefield(red=[squad()], blue=[squad()], rules=FLAG + rules)


def test_a_destroyed_unit_is_known_by_any_of_its_models():
    rules = rule('{ kind = "tag", name = "Banner", who = { in = "the flag" } }', name="Mark")
    rules += rule('{ kind = "take_out", who = { in = "the flag", within = 5 } }')
    rules += rule('"score"', '{ at = "destroyed", who = "Banner" }', name="Seen")
    b = Battlefield(red=[squad(22, 24, count=2), squad(4, 4)], blue=[squad(40, 40)], rules=FLAG + rules)
    played = [each.rule for each in b.play("objectives").events(RulePlayed)]
    assert (b["red-1.1"].tags, b["red-1.2"].tags, played.count("seen")) == (set(), {"banner"}, 1)


def grant(trait, until="turn_end"):
    who = '{ side = "red", state = "in_play" }'
    return f'{{ kind = "grant", who = {who}, traits = {trait}, until = "{until}" }}'


WEAK = '{ kind = "change", stat = "S", by = -1 }'


def changes_by_round(rules, folder):
    """To the Strength and Toughness of one of Red's models, whenever a side is to move."""
    (path := folder / "mine.toml").write_text(
        f'format = "operation"\nversion = 2\nname = "Mine"\nmission = {{ turns = 3 }}\n{rules}', "utf-8"
    )
    found, game = defaultdict(set), engine.new_game(path, red="random", blue="random", seed=1)

    def look(game):
        models = [m for m in game.state.models.values() if m.side == "red" and m.on_table]
        if game.decision and game.decision.kind == "move" and game.state.round:
            usual, now = models[0].profile, profile_now(game.state, models[0])
            found[game.state.round].add((now.strength - usual.strength, now.toughness - usual.toughness))

    engine.play_out(game, after=look)
    return found


def test_two_grants_of_one_rule_both_hold_each_for_its_time_and_neither_twice(tmp_path):
    do = f"""[{grant(WEAK)}, {grant('{ kind = "change", stat = "T", by = 1 }', "game_end")}]"""
    rules = rule(do, '{ at = "round_start", until_round = 2 }')
    assert changes_by_round(rules, tmp_path) == {1: {(-1, 1)}, 2: {(-1, 1)}, 3: {(0, 1)}}


def test_a_grant_for_the_turn_as_a_round_begins_covers_both_armies_turns(tmp_path):
    rules = '[turn]\ngrain = "army"\n' + rule(grant(WEAK), '{ at = "round_start", until_round = 1 }')
    assert changes_by_round(rules, tmp_path) == {1: {(-1, 0)}, 2: {(0, 0)}, 3: {(0, 0)}}


def test_a_wound_from_a_rule_can_be_ignored_but_not_being_put_out():
    tough = hero(10, 10, abilities=own(IgnoreWounds(need=5)))
    assert ending_a_turn('{ kind = "wound", count = 2 }', [tough], [4, 5])["red-1.1"].wounds == 3
    assert ending_a_turn('"take_out"', [tough])["red-1.1"].wounds == 0


def test_reserves_that_a_rule_brings_on_are_kept_off_too():
    rules = rule('{ kind = "arrive", where = "west edge" }', '"round_start"', 'each = { state = "reserve" }')
    rules += rule('{ kind = "reserve" }', '"charged"', name="Recall")
    b = Battlefield(red=[squad()], blue=[squad(1, 20, abilities=own(KeepsOff()))], rules=rules).begin_turn()
    assert "more than 12″" in b.refusal(b.row("red-1", 1, 33)) and not b.refusal(b.row("red-1", 1, 33 + HAIR))


def test_a_unit_can_jump_to_a_random_edge():
    rules = rule('{ kind = "jump", who = { side = "red" }, to = "random edge" }')
    b = Battlefield(red=[squad(24, 24)], blue=[squad(40, 40)], rules=rules).play("objectives", dice=[1])
    assert b.decision.units == ("red-1",) and not b.refusal(b.row("red-1", 10, 1))
