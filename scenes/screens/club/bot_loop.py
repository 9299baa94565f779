"""Bot games, one after another, for a projector that is left alone."""

from __future__ import annotations

import pygame

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.state import SIDES
from engine.games.registry import game_of
from engine.games.setups import make_any_setup
from scenes.games.registry import GAMES, stage_for
from scenes.play.battle import BattleScreen
from scenes.play.panels.prompt import Prompt
from scenes.ui.app import App
from scenes.ui.names import scenario_name, scenario_summary
from scenes.ui.widgets import Command
from scenes.ui.words import tr

SCENARIOS = [scenario for game in GAMES.values() for scenario in game.showcase]
_LINGER = 10.0


class BotLoop(BattleScreen):
    """Nothing is saved, so that it pushes no person's game out of the autosaves."""

    autosaved = False

    def __init__(self, app: App, number: int = 0) -> None:
        seats, forces = dict.fromkeys(SIDES, (HELPER,)), dict.fromkeys(SIDES, ())
        setup = make_any_setup(SCENARIOS[number % len(SCENARIOS)], seats, forces)
        super().__init__(app, stage_for(setup), game_of(setup))
        self.match.autosave = None
        self._number, self._lingered = number, 0.0
        self.skip_set_up()

    @property
    def busy(self) -> bool:
        return True

    def show_result(self) -> None:
        """The verdict in the prompt will do."""

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._lingered += seconds if self.playback.state.outcome else 0
        if self._lingered > _LINGER:
            self._next()

    def _next(self) -> None:
        try:
            self.app.show(BotLoop(self.app, self._number + 1))
        except BadInput as fault:  # a user's own copy of a scenario may be broken
            self.app.go.title()
            self.app.complain(fault)

    def bar_commands(self) -> list[Command]:
        return []

    def commands(self) -> list[Command]:
        return [
            Command(tr("Next game"), self._next, "n"),
            Command(tr("Stop"), self.app.go.title, "space", True),
        ]

    def intercept(self, event: pygame.Event) -> bool:
        if super().intercept(event):
            return True
        if event.key == pygame.K_ESCAPE:
            self.app.go.title()
        return bool(event.key == pygame.K_ESCAPE)

    def prompt(self) -> Prompt:
        scenario = self.game.setup.scenario
        return (
            super().prompt()
            if self.playback.state.outcome
            else Prompt(scenario_name(scenario), scenario_summary(scenario))
        )
