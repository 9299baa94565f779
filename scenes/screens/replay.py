"""Watching a finished game. No rule is run."""

from __future__ import annotations

from dataclasses import replace

from engine.core.events import PhaseBegan
from engine.core.words import counted
from engine.files.games import AnyGame
from scenes.app import App
from scenes.panels.prompt import Prompt
from scenes.playback import BEGINNINGS, Playback
from scenes.screens.result import ResultDialog
from scenes.screens.table_screen import TableScreen
from scenes.widgets import Command


class ReplayScreen(TableScreen):
    def __init__(
        self, app: App, game: AnyGame, moment: int | None = None, back: Command | None = None
    ) -> None:
        """Given the number of an event, it plays the lead-up to that and pauses."""
        super().__init__(app, Playback(game, all_seeing=True))
        starts = (
            n + 1
            for n, e in enumerate(game.events)
            if isinstance(e, PhaseBegan) and e.phase in ("start", "turn")
        )
        self._turns = [0, *starts, len(game.events)]
        self.playing, self._back_to = True, back
        self._pause_after = moment
        causes = (n for n in range(moment or 0, -1, -1) if isinstance(game.events[n], BEGINNINGS))
        self.jump_to(self._turns[1] if moment is None else next(causes, 0))

    @property
    def busy(self) -> bool:
        return super().busy or self.playing

    def update(self, seconds: float) -> None:
        if self.playing:
            self.play_events(seconds)
            self.playing = not self.playback.caught_up
            if self._pause_after is not None and self.playback.count > self._pause_after:
                self.playing, self._pause_after = False, None
        super().update(seconds)

    def prompt(self) -> Prompt:
        if outcome := self.playback.state.outcome:
            return Prompt(*self.playback.kind.verdict_of(self.playback.state), outcome.winner)
        setup = self.game.setup
        return Prompt(
            "Replay",
            (
                f"{setup.scenario.name}, seed {setup.seed}, "
                f"{counted(self.game.state.round, self.playback.kind.round)}."
            ),
        )

    def commands(self) -> list[Command]:
        count = self.playback.count
        earlier = max((turn for turn in self._turns if turn < count), default=0)
        later = min((turn for turn in self._turns if turn > count), default=count)
        label = "Pause" if self.playing else "Watch again" if self.playback.caught_up else "Play"
        return [
            Command("‹ Turn", lambda: self._go_to(earlier), ",", enabled=count > 0),
            Command("Turn ›", lambda: self._go_to(later), ".", enabled=later > count),
            Command("Score sheet", lambda: self.app.open(ResultDialog(self.app, self.game))),
            *([replace(self._back_to, primary=True)] if self._back_to else []),
            Command(label, self._toggle, "space", primary=True),
        ]

    def _go_to(self, count: int) -> None:
        self.playing = False
        self.jump_to(count)

    def _toggle(self) -> None:
        if self.playback.caught_up:
            self.jump_to(0)
        self.playing = not self.playing
