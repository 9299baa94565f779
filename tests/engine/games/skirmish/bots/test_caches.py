"""What is kept between decisions never changes an answer."""

import pytest
from msgspec.structs import replace

from engine import new_game
from engine.bots.seats import question_for
from engine.core.state import Memo
from engine.games.bots import BOTS
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.bots.tactician.worth import blows, chances, harm
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.shots import shot
from tests.breadth import if_wide
from tests.tables import Table, man


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "blue"),
    [("gates-of-hell", "tactician"), ("two-towers", "tactician"), *if_wide(("battle-at-the-gate", "random"))],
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


def test_odds_that_were_worked_out_in_dry_weather_are_not_used_for_wet_powder():
    state = Table(red=[man(10, 10, "pistol")], blue=[man(10, 14)]).state
    dry = shot(state, state.models["red-1"], state.models["blue-1"], "pistol")
    assert chances(state, dry).out > 0
    assert chances(state, replace(dry, fires_on=4)).out == pytest.approx(chances(state, dry).out / 2)
