"""What is kept between decisions never changes an answer."""

import pytest

from engine import new_game
from engine.bots.seats import BOTS, question_for
from engine.bots.tactician.worth import blows, harm
from engine.core.state import Memo
from engine.skirmish.attacks import strike
from engine.skirmish.contact import engagements
from engine.skirmish.turn import SkirmishGame


@pytest.mark.parametrize(
    ("scenario", "blue"),
    [("gates-of-hell", "tactician"), ("battle-at-the-gate", "random"), ("two-towers", "tactician")],
)
def test_a_game_is_the_same_when_everything_is_forgotten_at_every_event(scenario, blue):
    class Forgetful(SkirmishGame):
        def emit(self, event):
            super().emit(event)
            self.state.memo, self.state.kept = Memo(), Memo()

    game = new_game(scenario, red="tactician", blue=blue, blue_force="undead", seed=4)
    twin = Forgetful(game.setup)
    while game.decision:
        assert list(engagements(game.state).items()) == list(engagements(twin.state).items())
        for each in (game, twin):
            each.apply(BOTS[game.setup.seats[each.decision.side]](*question_for(each)))
        view = game.view("red")
        for name, enemies in engagements(view).items():
            pair = view.models[name], view.models[enemies[0]]
            assert blows(view, *pair) == harm(view, strike(view, *pair))
    assert twin.events == game.events
