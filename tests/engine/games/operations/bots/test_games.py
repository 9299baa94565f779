import pytest

from engine import new_game, play_out
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from tests.battlefields import Battlefield, aircraft, gun, hero, squad, tank
from tests.breadth import if_wide
from tests.operations_invariants import Watcher

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("side", "other"), [("blue", "red"), *if_wide(("red", "blue"))])
def test_the_tactician_beats_random(side, other):
    assert (
        play_out(new_game("team-operations", seed=1, **{side: "tactician", other: "random"})).winner == side
    )


@pytest.mark.parametrize("bot", ["random", "tactician"])
@pytest.mark.parametrize("seed", range(2))
def test_odd_armies_play_to_an_end_with_no_fault(bot, seed):
    scout = (Ability("Scout", (Arrives("outflank"),)),)
    army = [
        aircraft(None, None, gun(), capacity=5),
        squad(None, None, gun("pistol"), count=3, rides="Unit 1", team=2, points=0),
        aircraft(None, None, hover=True, capacity=5, team=2),
        squad(count=2, rides="Unit 3", base="35x60 oval", M=0),
        tank(None, None, gun("heavy"), count=2, abilities=scout, team=3),
        hero(keywords=("psyker", "fly"), team=3),
    ]
    b = Battlefield(red=army, blue=army, seed=seed, options={"orders": True}).set_up()
    watcher = Watcher(b.game)
    while b.decision:
        assert not list(watcher.faults())
        b.game.apply(b.bot(bot))
    assert b.state.outcome.reason in ("points", "draw", "wiped_out")
