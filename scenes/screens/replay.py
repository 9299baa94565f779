"""Watching a finished game. No rule is run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import pygame

from engine.core.events import ActionTaken, PhaseBegan
from engine.core.state import Side
from engine.games.registry import AnyGame
from scenes.games.registry import stage_for
from scenes.play.dialogs.result import ResultDialog
from scenes.play.layout import Needs
from scenes.play.panels.prompt import Prompt
from scenes.play.table_screen import TableScreen
from scenes.screens.branching import BranchDialog
from scenes.screens.timeline import HEIGHT, Timeline, marks_of
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
_VIEWS: dict[Side | None, str] = {None: later("Seeing all"), "red": later("As Red"), "blue": later("As Blue")}
_CONTROLS = 36


class ReplayScreen(TableScreen):
    def __init__(
        self,
        app: App,
        game: AnyGame,
        moment: int | None = None,
        back: Command | None = None,
        about: str = "",
        names: Mapping[str, str] | None = None,
    ) -> None:
        """Given the number of an event, it plays the lead-up to that and pauses. `about` says why this game
        is worth watching."""
        super().__init__(app, stage_for(game.setup).of(game, all_seeing=True))
        events = list(enumerate(game.events))
        starts = (n + 1 for n, e in events if isinstance(e, PhaseBegan) and e.phase in ("start", "turn"))
        self._turns = [0, *starts, len(events)]
        self._actions = [0, *(n for n, e in events if isinstance(e, ActionTaken)), len(events)]
        self._marks = list(marks_of(game, self.stage.feat))
        self.playing, self._back_to, self._about = True, back, about
        self._pause_after, self._names = moment, names
        self._scrubbing = False
        self._sought: int | None = None
        self.playback.watch_as(None)
        causes = (
            n for n in range(moment or 0, -1, -1) if isinstance(game.events[n], self.playback.beginnings)
        )
        self.jump_to(self._turns[1] if moment is None else next(causes, 0))

    def needs(self) -> Needs:
        return super().needs()._replace(foot=HEIGHT + _CONTROLS)

    def reword(self) -> None:
        super().reword()
        self._marks = list(marks_of(self.game, self.stage.feat))

    def build(self) -> None:
        super().build()
        self.timeline = Timeline(self.layout.foot, self._marks, len(self.game.events))

    @property
    def busy(self) -> bool:
        return super().busy or self.playing

    def update(self, seconds: float) -> None:
        if self._sought is not None:  # once a frame, however many times the mouse has reported
            self.go_to(self._sought)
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
            tr("Replay"),
            self._about
            or tr(
                "{scenario}, seed {seed}. Drag along the timeline to any moment.",
                scenario=scenario_name(setup.scenario),
                seed=setup.seed,
            ),
        )

    def commands(self) -> list[Command]:
        label = tr("Pause") if self.playing else tr("Watch again") if self.playback.caught_up else tr("Play")
        return [
            Command(tr("Branch from here"), self._branch, "b", tip=tr("Try another move, or other dice.")),
            Command(
                tr("Score sheet"),
                lambda: self.app.open(ResultDialog(self.app, self.game, self.stage, names=self._names)),
                "s",
            ),
            *([replace(self._back_to, primary=True)] if self._back_to else []),
            Command(label, self._toggle, "space", primary=True),
        ]

    def offer_commands(self) -> None:
        super().offer_commands()
        if self.app.screen is not self:
            return
        speeds = list(_SPEEDS)
        faster = speeds[(speeds.index(self.speed) + 1) % len(speeds)]
        views = list(_VIEWS)
        viewer = views[(views.index(self.playback.viewer) + 1) % len(views)]
        stepping = (
            self._jump(tr("‹ Turn"), ",", self._turns, -1),
            self._jump(tr("‹ Step"), "left", self._actions, -1),
            self._jump(tr("Step ›"), "right", self._actions, 1),
            self._jump(tr("Turn ›"), ".", self._turns, 1),
        )
        row = self.layout.foot.inflate(-24, 0).move_to(height=26, top=self.layout.foot.top + HEIGHT + 1)
        speed = Command(
            _SPEEDS[self.speed], partial(setattr, self, "speed", faster), "f", tip=tr("Change the speed.")
        )
        tip = tr("See all the secrets, or only what one side knew.")
        view = Command(_VIEWS[self.playback.viewer], partial(self._watch_as, viewer), "v", tip=tip)
        self.app.widgets.row("stepping", row.move_to(width=440), stepping)
        self.app.widgets.row("speed", row.move_to(width=56, left=row.right - 222), [speed])
        self.app.widgets.row("view", row.move_to(width=160, left=row.right - 160), [view])

    def _jump(self, label: str, key: str, stops: list[int], way: int) -> Command:
        count = self.playback.count
        stop = next((stop for stop in stops[::way] if (stop - count) * way > 0), count)
        return Command(label, partial(self.go_to, stop), key, enabled=stop != count)

    def go_to(self, count: int) -> None:
        self.playing, self._sought, self._pause_after = False, None, None
        self.jump_to(count)

    def _watch_as(self, viewer: Side | None) -> None:
        self.playback.watch_as(viewer)
        self.jump_to(self.playback.count)

    def _toggle(self) -> None:
        if self.playback.caught_up:
            self.jump_to(0)
        self.playing = not self.playing

    def _branch(self) -> None:
        self.playing, count = False, self.playback.count
        self.app.open(
            BranchDialog(self.app, self.game, count, later("Branch from here"), later("Back to the replay"))
        )

    def _on_the_line(self) -> tuple[float, float] | None:
        at = self.app.pointed
        return at if self.layout.foot.move_to(height=HEIGHT).collidepoint(at) else None

    def handle(self, event: pygame.Event) -> None:
        at = self._on_the_line()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and at:
            mark, self._scrubbing = self.timeline.mark_at(at), True
            self._sought = mark.moment if mark else self.timeline.count_at(at[0])
        elif self._scrubbing and event.type == pygame.MOUSEMOTION:
            self._sought = self.timeline.count_at(self.app.in_units(event.pos)[0])
        elif self._scrubbing and event.type == pygame.MOUSEBUTTONUP:
            self._scrubbing = False
        else:
            super().handle(event)

    def intercept(self, event: pygame.Event) -> bool:
        """The arrows step, and so must not slide the table at either end."""
        if super().intercept(event):
            return True
        way = {pygame.K_LEFT: -1, pygame.K_PAGEUP: -1, pygame.K_RIGHT: 1, pygame.K_PAGEDOWN: 1}.get(event.key)
        if way:
            self._jump("", "", self._actions, way).run()
        return bool(way)

    def hint(self) -> Hint | None:
        mark = (at := self._on_the_line()) and not self._scrubbing and self.timeline.mark_at(at)
        if not mark or mark.kind == "round":
            return super().hint()
        return Hint(tr("A casualty") if mark.kind == "casualty" else tr("Points scored"), (mark.text,))

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        self.timeline.draw(pen, self.playback.count)
