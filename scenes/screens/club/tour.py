"""A guided tour on screen. The engine plays its steps in a thread, one ahead of the presenter."""

from __future__ import annotations

from concurrent.futures import Future
from functools import partial

import pygame
from pygame import FRect

from engine.core.errors import BadInput, folded
from engine.core.events import PhaseBegan
from engine.core.state import Side
from engine.games.guide import Spot
from engine.tours.landmarks import spots_of
from engine.tours.performing import Performance, Scene
from scenes.games.registry import stage_for
from scenes.play.layout import Needs
from scenes.play.match import aside
from scenes.play.panels.caption import Caption
from scenes.play.panels.mission import height_for
from scenes.play.panels.prompt import Prompt
from scenes.play.table_screen import TableScreen
from scenes.screens.branching import BranchDialog
from scenes.screens.club.highlights import Highlights, ScoreBoard, frame_panel
from scenes.ui.app import App
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ON = pygame.K_RIGHT, pygame.K_DOWN, pygame.K_PAGEDOWN, pygame.K_RETURN
_BACK = pygame.K_LEFT, pygame.K_UP, pygame.K_PAGEUP, pygame.K_BACKSPACE
_LEAD_IN, _BORDER = 0.5, 4
_LONGEST = 90
"""A step with more events than this is shown faster."""


class TourScreen(TableScreen):
    def __init__(self, app: App, performance: Performance) -> None:
        super().__init__(app, stage_for(performance.opening.setup).of(performance.opening, all_seeing=True))
        self.playback.show_only([])
        self._performance, self._worded = performance, performance.tour.steps
        self._steps, self._rest = performance.tour.steps, performance.scenes()
        self.scenes: list[Scene] = []
        self.number = -1
        self._wanted: int | None = 0
        self._coming: Future[Scene | None] | None = aside(partial(next, self._rest, None))
        self._score: ScoreBoard | None = None
        self._spotted: tuple[object, list[Spot]] = None, []
        self.table.add(Highlights(self._spots))

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.number] if self.number >= 0 else None

    def needs(self) -> Needs:
        """A presenter gets a panel for as long as the step points at it."""
        usual, shown = super().needs(), self._shown
        return usual._replace(
            caption=116 if self.app.settings.presenter else 96,
            cards=usual.cards or (self.stage.has_cards and "cards" in shown),
            mission=height_for(len(self._gauges())) if "mission" in shown else usual.mission,
        )

    @property
    def _shown(self) -> set[str]:
        return set(map(folded, self.scene.step.show)) if self.scene else set()

    def frame_the_action(self) -> None:
        """The step says where to look, or else it is the whole table."""
        if not self.scene:
            return
        spots = spots_of(self.game.state_after(self.scene.end), self.scene.step.look)
        points = [
            (x + way * radius, y + way * radius) for ring, radius in spots for x, y in ring for way in (-1, 1)
        ]
        self.director.frame_exactly(points, _BORDER)

    def is_at_the_table(self, side: Side | None) -> bool:
        return True

    def reword(self) -> None:
        super().reword()
        self._worded = self._performance.worded_again().steps

    def build(self) -> None:
        super().build()
        self._score = None

    # Stepping

    def go_to(self, number: int) -> None:
        if number >= 0 and (number < len(self.scenes) or self._coming):
            self._wanted = number

    def _collect(self) -> None:
        if self._coming and self._coming.done():
            coming, self._coming = self._coming, None
            try:
                scene = coming.result()
            except BadInput as fault:
                self.app.complain(fault)
                return
            if scene:
                self.scenes.append(scene)
                self._coming = aside(partial(next, self._rest, None))

    def _begin(self, number: int) -> None:
        self.number, self._score = number, None
        step, self.game, start, end = self.scenes[number]
        self.animator.tweens.finish()
        self.playback.follow(self.game, end)
        self.jump_to(max(start, self._last_stretch(start, end)) if step.quick else start)
        self.speed = max(1.0, (end - self.playback.count) / _LONGEST)
        self.app.tell(None)
        self.app.redraw()
        self.chalk.wipe()
        self.director.directs, self._catch_up_in, self.wait = True, None, _LEAD_IN
        if self.needs() != self._needs:
            self.app.rebuild()
        self.frame_the_action()

    def _last_stretch(self, start: int, end: int) -> int:
        """Where the last phase of a step begins."""
        starts = (n for n in range(end - 1, start, -1) if isinstance(self.game.events[n], PhaseBegan))
        return next(starts, start)

    def update(self, seconds: float) -> None:
        self._collect()
        if self._wanted is not None and (self._wanted < len(self.scenes) or not self._coming):
            wanted, self._wanted = self._wanted, None
            if wanted < len(self.scenes):
                self._begin(wanted)
        shown = self.playback.count
        self.play_events(seconds)
        if self.playback.count != shown and self.playback.caught_up and self.director.directs:
            self._catch_up_in = self.wait + _LEAD_IN  # back to what the step is about
        super().update(seconds)

    @property
    def busy(self) -> bool:
        return super().busy or not self.playback.caught_up or self._coming is not None

    def intercept(self, event: pygame.Event) -> bool:
        if super().intercept(event):
            return True
        if event.key not in (*_ON, *_BACK):
            return False
        self.go_to(self.number + (1 if event.key in _ON else -1))
        return True

    def commands(self) -> list[Command]:
        number, last = self.number, not self._coming and self.number == len(self.scenes) - 1
        onward = (
            Command(tr("Title screen"), self.app.go.title, "home", True)
            if last
            else Command(tr("Next ›"), partial(self.go_to, number + 1), "space", True)
        )
        return [
            Command(tr("‹ Back"), partial(self.go_to, number - 1), "left", enabled=number > 0),
            Command(tr("Once more"), partial(self.go_to, number), "r", enabled=number >= 0),
            Command(
                tr("Take over"),
                self._take_over,
                "t",
                enabled=number >= 0,
                tip=tr("Play on from here yourself."),
            ),
            onward,
        ]

    def _take_over(self) -> None:
        count = len(self.game.events)
        self.app.open(BranchDialog(self.app, self.game, count, later("Take over"), later("Back to the tour")))

    # What is shown

    def prompt(self) -> Prompt:
        state = self.playback.state
        if self._wanted is not None:
            return Prompt(tr("One moment"), tr("The next step is being played."))
        if state.outcome:
            return Prompt(*self.playback.kind.verdict_of(state), state.outcome.winner)
        return Prompt(
            scenario_name(self.game.setup.scenario),
            tr("Step through the tour with the arrow keys or a clicker."),
        )

    def _spots(self) -> list[Spot]:
        if self.scene and (key := (self.number, self.playback.revision)) != self._spotted[0]:
            self._spotted = key, spots_of(self.playback.state, self.scene.step.show)
        return [] if self.wait > 0 and self.animator.tweens else self._spotted[1]

    def caption(self) -> Caption:
        step = self.scene.step if self.scene else self._steps[0]
        place = next(n for n, each in enumerate(self._steps) if each is step)
        step = self._worded[place]
        return Caption(step.title, step.caption, place, len(self._steps))

    def draw(self, pen: Pen) -> None:
        shown = self._shown
        if "score" in shown and self.playback.state.outcome:
            pen.spoilt = [pen.surface.get_rect()]  # the board lies over the table's own patches
            table = FRect(*(side / pen.scale for side in self.table.camera.viewport))
            self._score = self._score or ScoreBoard(table, self.game)
        super().draw(pen)
        panels = {"cards": self.layout.strip, "dice": self.stage.dice_tray.rect, "mission": self.mission.rect}
        for name in shown & panels.keys():
            if panels[name].height:
                frame_panel(pen, panels[name])
        if self._score:
            self._score.draw(pen, None)
