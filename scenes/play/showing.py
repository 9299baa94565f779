"""Events shown one after another, with the camera on them, and moments that are watched again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import pygame
from pygame import FRect

from engine.core.events import DiceRolled, Event, GameEnded
from engine.core.state import Side
from engine.geometry.shapes import Point
from scenes.play.panels.tumble import RESTING, ROLLING, TumblingTray
from scenes.play.stage import Stage
from scenes.play.story import Passage
from scenes.play.table_controls import TableControls
from scenes.table.deeds import HARMS
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.sounds import Name
from scenes.ui.style import side_text

_SOUNDS: dict[type[Event], Name] = {DiceRolled: "dice", GameEnded: "end"}
_AFTER_A_JUMP = 0.3
"""Seconds before the camera follows, so that it keeps still while a timeline is dragged."""
_VERDICT = 2.5
_LEFT_LYING = 1.5
"""Seconds after which a still pointer is taken to be forgotten, once something happens on the table."""


class Recall(NamedTuple):
    """A `passage` is being watched again. The log keeps to what it `listed` at the `present` count of
    events. A player who has the camera gets their `shot` back."""

    passage: Passage
    present: int
    listed: Sequence[Passage]
    shot: tuple[Point, float]


class Showing(TableControls):
    def __init__(self, app: App, stage: Stage[Any]) -> None:
        super().__init__(app, stage)
        self.game, self.playback, self.animator = stage.playback.game, stage.playback, stage.animator
        self.wait = 0.0
        """Seconds until the next event is shown."""
        self.speed = 1.0
        self.recalling: Recall | None = None
        self.director.directs = self.follows
        self.dice_are_news = False
        self._tumble = TumblingTray(FRect())
        self._framed = 0
        """The events up to this count have had their shot."""
        self._catch_up_in: float | None = None

    # What the screens fill in

    @property
    def follows(self) -> bool:
        """Whether the director has the camera to begin with."""
        return self.app.settings.camera == "follows"

    def is_at_the_table(self, side: Side | None) -> bool:
        """Whether a person here is playing that side, and would lose their place if the camera moved."""
        return False

    def listed(self) -> Sequence[Passage]:
        return self.playback.story.passages

    @property
    def tumbles(self) -> bool:
        return not self.app.settings.reduced_motion

    # Time

    @property
    def busy(self) -> bool:
        return self.settling or bool(self.recalling)

    @property
    def settling(self) -> bool:
        return bool(self.animator.tweens or self._tumble.now or self._catch_up_in) or super().settling

    @property
    def _pace(self) -> float:
        return self.app.settings.pace * self.speed

    def play_events(self, seconds: float) -> None:
        if not self.recalling:
            self._play_until(len(self.playback.events), seconds)

    def _play_until(self, end: int, seconds: float) -> None:
        """Show the next events, each after the one before has had its moment."""
        playback, shown = self.playback, self.playback.count
        self.wait -= seconds * self._pace
        while self.wait <= 0 and playback.count < end:
            self._catch_up_in = None
            if playback.count >= self._framed and (flight := self._direct()):
                self.wait = 0.0 if self.app.settings.reduced_motion else flight * min(self._pace, 2)
                continue
            self.wait = self._show(event) if (event := playback.upcoming) else 0.0
            if self.app.settings.reduced_motion:
                self.animator.tweens.finish()
            playback.advance()
            self.table.show(playback.state)
        if playback.count != shown:
            self.table.remember(playback.story.past())

    def _direct(self) -> float:
        """Frame what comes next. Moves that are made together are one shot."""
        playback, state = self.playback, self.playback.state
        self._framed = playback.count + 1
        if not (event := playback.upcoming) or not (deed := playback.telling.deed_of(state, event)):
            return 0.0
        points = list(deed.points)
        while deed.kind == "move" and self._framed < len(playback.events):
            following = playback.telling.deed_of(state, playback.events[self._framed])
            if not following or following.kind != "move" or following.who:
                break
            points += following.points
            self._framed += 1
        if self._pressed_at or not state.round:
            return 0.0
        if self._still > _LEFT_LYING:
            self.park_the_pointer()
        if self.recalling and not self.director.directs:
            return self.director.bring_into_view(points)
        is_calm = deed.kind in ("shoot", "cast", "hit", "sight", *HARMS) or (
            deed.kind != "strike" and self.is_at_the_table(deed.side)
        )
        return self.director.frame(points, close=deed.kind == "strike", calm=is_calm)

    def _show(self, event: Event) -> float:
        playback = self.playback
        wait = self.animator.play(event, playback.events[playback.count + 1 : playback.count + 3])
        self.stage.note(event)
        if noise := _SOUNDS.get(type(event)) or self.stage.sounds.get(type(event)):
            self.app.sound(noise)
        if isinstance(event, DiceRolled) and event.dice:
            self.dice_are_news = True
            if self.tumbles:
                self._tumble.throw(event, playback.kind.roll_words(event).name)
                wait = max(wait, ROLLING + RESTING)
        if isinstance(event, GameEnded):
            self.director.frame([base.centre for base in self.table.bases().values()])
            verdict = playback.kind.verdict_of(playback.game.state)[0]
            return self.animator.proclaim(verdict, side_text(event.winner), _VERDICT)
        if (title := self.stage.headlines.get(type(event))) and (
            line := playback.kind.line_for(playback.state, event)
        ):
            notice = self.app.notice  # an event's victims are told under the event
            earlier = notice.lines[-1:] if notice and notice.title == title else ()
            self.app.tell(Hint(title, (*earlier, line.text)))
            return 0.9
        return wait

    def jump_to(self, count: int) -> None:
        self.animator.tweens.finish()
        self._tumble.stop()
        self.playback.seek(count)
        self.table.show(self.playback.state)
        self.table.remember(self.playback.story.past())
        self.wait, self._framed, self.recalling = 0.0, count, None
        self.catch_up_soon()

    def let_settle(self, seconds: float) -> None:
        self.animator.tweens.update(seconds * self._pace)
        self._tumble.update(seconds * self._pace)
        if self._catch_up_in is not None and not self._pressed_at:
            self._catch_up_in -= seconds
            if self._catch_up_in <= 0:
                self._catch_up_in = None
                self.frame_the_action()
        self.director.update(seconds * (max(1.0, self._pace / 2) - 1))  # a fast game has a quicker camera
        super().let_settle(seconds)
        is_still = not (
            self.table.camera_moves or self.animator.tweens or self._pressed_at or self._catch_up_in
        )
        if is_still and self.director.directs and self.playback.state.round:
            self.table.warm_up()

    # The camera

    def catch_up_soon(self) -> None:
        self._catch_up_in = _AFTER_A_JUMP

    def frame_the_action(self) -> None:
        if not self.playback.state.round:
            self.show_the_whole_table()
            return
        deeds = (deed for passage in reversed(self.playback.story.passages) for deed in passage.deeds)
        latest = next((deed for deed in deeds if deed.points), None)
        points: Sequence[Point] = latest.points if latest else [b.centre for b in self.table.bases().values()]
        self.director.frame(points, close=bool(latest and latest.kind == "strike"))

    def show_the_whole_table(self) -> None:
        if self.director.directs:
            self.director.frame_exactly((), 0)

    def toggle_camera(self) -> None:
        """Between the whole table and the director."""
        if self.director.directs:
            self.show_the_whole_table()
            self.director.directs = False
        else:
            self.director.directs = True
            self.director.refit()
            self.frame_the_action()

    # Watching again

    def click_on_the_log(self, at: tuple[float, float]) -> None:
        if passage := self.log.click(at):
            self.recall(passage)

    def recall(self, passage: Passage) -> None:
        now = self.playback.count, list(self.listed()), self.director.shot
        present, listed, shot = self.recalling[1:] if self.recalling else now
        self.jump_to(passage.start)
        self.recalling, self.wait = Recall(passage, present, listed, shot), 0.3

    def return_to_the_present(self) -> None:
        if self.recalling:
            if not self.director.directs:
                self.director.fly_to(*self.recalling.shot)
            self.jump_to(self.recalling.present)

    def update(self, seconds: float) -> None:
        if recalling := self.recalling:
            self._play_until(recalling.passage.end, seconds)
            if self.playback.count >= recalling.passage.end and self.wait < -0.6 and not self.animator.tweens:
                self.return_to_the_present()
        self.let_settle(seconds)

    def intercept(self, event: pygame.Event) -> bool:
        """Any key ends a moment that is being watched again, and does nothing else."""
        was_recalling = bool(self.recalling)
        self.return_to_the_present()
        return was_recalling

    def handle(self, event: pygame.Event) -> None:
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self.recalling and is_click and not self.log.rect.collidepoint(self.app.pointed):
            self.return_to_the_present()
            return
        if event.type == pygame.MOUSEMOTION and self.wait <= 0 and not self._tumble.now:
            self.dice_are_news = False
        super().handle(event)
