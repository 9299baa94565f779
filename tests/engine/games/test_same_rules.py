"""The very same rules, from a file alone, in both games."""

import pytest

import engine
from engine.bots.seats import question_for
from engine.core.decisions import Done
from engine.core.events import DiceRolled
from engine.core.given_dice import OpenDice
from engine.games.bots import BOTS
from engine.rules.ledger import LineScored

HEADS = {
    "skirmish": 'format = "scenario"\nzones = { kind = "edges", distance = 10 }\n'
    "score = {}\ntime = { round_cap = 5 }",
    "operations": 'format = "operation"',
}
GAMES = pytest.mark.parametrize("game", HEADS)
REINFORCEMENTS = """
[[rules]]
name = "Late"
when = "before_deployment"
each = { side = "own", state = "waiting", not = "leader", groups = true, pick = "random" }
do = { kind = "reserve" }

[[rules]]
name = "Reinforcements"
when = { at = "turn_start", from_round = 3 }
each = { side = "own", state = "reserve", groups = true }
roll = "4+"
do = { kind = "arrive", where = "own edge" }
"""
THE_CENTRE = """
[[rules]]
name = "The centre"
when = "round_end"
if = { kind = "holds", place = "the centre", within = 6 }
do = { kind = "score", points = 2 }

[[endings]]
name = "The centre is held"
when = { at = "round_end", from_round = 4 }
if = { kind = "holds", place = "the centre", within = 6 }
"""


class Loaded(OpenDice):
    """Rolls for reinforcements are scripted by side and round, and all others fall as they will."""

    def __init__(self, game, script):
        super().__init__(game.dice)
        self.game, self.script = game, script

    def fall(self, roll):
        return (self.script[roll.side, self.game.state.round],) if roll.purpose == "reinforcements" else None


def begun(game, rules, tmp_path, **more):
    (path := tmp_path / "own.toml").write_text(f'{HEADS[game]}\nversion = 2\nname = "Own"\n{rules}')
    return engine.new_game(path, seed=1, **more)


def step(game, idle=("red", "blue")):
    """The `idle` sides do nothing once they have deployed."""
    decision = game.decision
    if game.state.round and decision.side in idle and decision.kind != "arrive" and not game.check(Done()):
        game.apply(Done())
    else:
        game.apply(BOTS["tactician"](*question_for(game)))


@pytest.mark.slow
@GAMES
def test_reinforcements_come_on_4_or_more_from_round_3_by_their_own_edge(game, tmp_path):
    game = begun(game, REINFORCEMENTS, tmp_path)
    game.dice = Loaded(game, {("red", 3): 3, ("red", 4): 4, ("blue", 3): 4})
    while not game.state.round:
        step(game)
    late = {side: _held(game, side) for side in ("red", "blue")}
    came = {}
    while len(came) < 2:
        step(game)
        for side, models in late.items():
            if all(game.state.models[model].on_table for model in models):
                came.setdefault(side, game.state.round)
    assert came == {"blue": 3, "red": 4} and all(late.values())
    width, depth = game.state.board.size
    for model in (game.state.models[name].shape for names in late.values() for name in names):
        assert min(model.x, model.y, width - model.x, depth - model.y) <= 4 + model.reach
    rolls = [event for event in game.events if isinstance(event, DiceRolled)]
    assert not [r for r in rolls if r.purpose == "reserves" and r.model in (*late["red"], *late["blue"])]


def _held(game, side):
    state = game.state
    own = (model for model in state.models.values() if model.side == side)
    return [m.id for m in own if (state.units[m.unit].held if hasattr(m, "unit") else m.away == "reserve")]


@pytest.mark.slow
@GAMES
def test_the_tactician_takes_the_centre_scores_for_it_and_wins_by_it(game, tmp_path):
    game = begun(game, THE_CENTRE, tmp_path)
    while game.decision:
        step(game, idle=["blue"])
    scored = [event for event in game.events if isinstance(event, LineScored)]
    assert len(scored) >= 2 and set(scored) == {LineScored("red", "the_centre", 2)}
    assert (game.outcome.winner, game.outcome.reason, game.state.round) == ("red", "the_centre_is_held", 4)
    assert game.outcome.score["red"]["the_centre"] == 2 * len(scored)
