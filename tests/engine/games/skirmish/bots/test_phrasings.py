"""However an author words the way to win, the tactician takes it against a side that stands still."""

from math import dist

import pytest

import engine
from engine.bots.seats import play_with
from engine.games.registry import game_of
from tests.planted import planted
from tests.tricks import TRICKS
from tests.written import rule

HEAD = """
format = "scenario"
version = 2
name = "Phrased"
roles = { defender = "blue" }
routing = { tests = "nobody" }
time = { round_cap = 8 }
score = { objective = { each = 10, most = 10 } }

[[models]]
name = "Idol"
peaceful = true
profile = { M = 0, WS = 1, BS = 0, S = 1, T = 1, W = 2, I = 1, A = 0, Ld = 9 }

[zones]
kind = "roles"
attacker = { in = "south edge", within = 4 }
defender = { in = "north edge", within = 4 }

[[places]]
name = "the hill"
kind = "circle"
at = [24, 18]
across = 6

[[places]]
name = "the shed"
kind = "circle"
at = [30, 9]
across = 2

[[places]]
name = "the mines"
kind = "outline"
corners = [[17, 8], [31, 8], [31, 10], [17, 10]]
"""


def ending(more):
    return f'[[endings]]\nname = "Goal"\n{more}\n'


def errand(place, do, more="", kind="act", name="Errand"):
    return f'[[errands]]\nname = "{name}"\nkind = "{kind}"\nplace = "{place}"\ndo = {do}\n{more}\n'


IDOL = rule("after_deployment", '{ kind = "summon", model = "Idol", at = "the hill" }', name="Raise")
POINTS = ending('when = "last_round"\nif = { kind = "more", of = "points" }')
HOLD = ending('when = "last_round"\nif = { kind = "holds", place = "the hill" }')
NOBODY_THERE = 'if = { kind = "no", who = { side = "own", in = "the hill" } }'
AT_MOST = 'winner = "attacker"\nif = { kind = "compare", of = %s, is = "at_most", than = %s }'
WIN = '{ kind = "add", name = "Done" }'
DONE = ending('if = { kind = "compare", of = { kind = "counter", name = "Done" } }')
PHRASINGS = {
    "the idol falls": IDOL + ending('when = { at = "fell", who = "Idol" }\nwinner = "attacker"'),
    "no idol is left": IDOL + ending('if = { kind = "no", who = "Idol" }\nwinner = "attacker"'),
    "the idol's wounds": IDOL + ending(AT_MOST % ('{ kind = "wounds", who = "Idol" }', 1)),
    "a bounty": IDOL
    + ending('if = { kind = "compare", of = "points" }')
    + rule('{ at = "fell", who = "Idol" }', '"score"', 'each = "other"'),
    "a count runs down": errand("the hill", '{ kind = "add", name = "Gate", side = "any", less = true }')
    + ending(AT_MOST % ('{ kind = "counter", name = "Gate", side = "any" }', -2)),
    "no spot is left": errand("the hill", '"cross_off"')
    + ending(AT_MOST % ('{ kind = "spots", place = "the hill" }', 0)),
    "the absent lose": ending(f'when = "last_round"\nwinner = "enemy"\n{NOBODY_THERE}'),
    "the absent pay": POINTS + rule("round_end", '{ kind = "score", points = -1 }', NOBODY_THERE),
    "a flood": ending('if = { kind = "losses", at_least = 1 }\nwhen = "round_start"')
    + rule(
        '{ at = "turn_end", side = "blue", from_round = 4 }',
        '"take_out"',
        'each = { in = "the hill", outside = true }',
    ),
    "points for leaving": POINTS + errand("south edge", '"score"', kind="leave"),
    "a key first": DONE
    + errand("the shed", '{ kind = "add", name = "Key" }', name="Take")
    + errand("the hill", WIN, 'if = { kind = "compare", of = { kind = "counter", name = "Key" } }'),
    "powder first": DONE
    + errand("the shed", '{ kind = "tag", name = "Powder" }', name="Take")
    + errand("the hill", WIN, 'who = "Powder"'),
    "a move ends there": ending('when = { at = "moved", who = { side = "own", in = "the shed" } }'),
    "mines on the way": HOLD + rule('{ at = "entered", place = "the mines", passing = true }', '"take_out"'),
}


@pytest.mark.parametrize("phrasing", PHRASINGS)
def test_the_tactician_finds_the_way_to_win(phrasing, tmp_path):
    game = game_of(planted(tmp_path, HEAD + PHRASINGS[phrasing]).setup(seed=1))
    outcome = play_with(game, {"red": engine.bot("tactician"), "blue": TRICKS["stand still"]})
    assert outcome.winner == "red"
    assert not any(model.removed_cause == "trial" for model in game.state.warband("red"))


def test_a_point_for_each_model_there_sends_the_whole_warband(tmp_path):
    text = HEAD + POINTS + rule("round_end", '"score"', 'each = { side = "own", in = "the hill" }')
    game = game_of(planted(tmp_path, text)._replace(forces={"red": ["reikland"], "blue": ["orcs"]}).setup(1))
    play_with(game, {"red": engine.bot("tactician"), "blue": TRICKS["stand still"]})
    assert sum(dist(model.position, (24, 18)) < 3.5 for model in game.state.on_table("red")) > 5
