"""What the battle and the replay share: the table, its camera, the panels, and animated events."""

from __future__ import annotations

from math import dist
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from engine.core.events import Event
from engine.core.state import Side
from engine.core.words import Gauge
from engine.geometry.shapes import Point
from scenes.app import App, Screen
from scenes.graph.tweens import Tweens, eased
from scenes.panels.hint import Hint, Room
from scenes.panels.log import LogPanel
from scenes.panels.mission import MissionPanel, height_for
from scenes.panels.prompt import Prompt, PromptPanel
from scenes.panels.rail import Item
from scenes.panels.top_bar import Standing, TopBar
from scenes.pen import Pen, to_pixels
from scenes.playback import Playback
from scenes.screens.menu import MenuDialog
from scenes.screens.navigation import open_dropped
from scenes.screens.rules import RulesDialog
from scenes.stage import Focus
from scenes.stages import stage_for
from scenes.style import MUTED
from scenes.tools.ruler import Ruler
from scenes.widgets import Command

_BAR, _RAIL, _COLUMN = 38, 196, 340
_PROMPT, _CARD, _DICE, _STRIP = 186, 166, 68, 56
_SPILL = 96
"""How far the bar's buttons reach over the table."""
_DRAG = 5
"""How far the pointer goes, in layout units, before a press is a drag."""
_REST = 0.09
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}
_ZOOM_KEYS = {"+": 1.4, "=": 1.4, "-": 1 / 1.4}


class TableScreen(Screen):
    def __init__(self, app: App, playback: Playback[Any]) -> None:
        super().__init__(app)
        self.game, self.playback = playback.game, playback
        self.stage = stage_for(playback)
        self.table, self.animator = self.stage.table, self.stage.animator
        self.ruler: Ruler | None = None
        self.wait = 0.0
        """Seconds until the next event is shown."""
        self._flight = Tweens()
        self._pressed_at: tuple[int, int] | None = None
        self._dragged = self._panning = False
        self._still = self._camera_still = 0.0
        self._gauged: tuple[int, tuple[Gauge, ...]] = -1, ()

    # What the battle and the replay fill in

    def prompt(self) -> Prompt:
        return Prompt("")

    def commands(self) -> list[Command]:
        return []

    def aside_command(self) -> Command | None:
        """For the corner of the prompt."""
        return None

    def menu_commands(self) -> list[Command]:
        return []

    def bar_commands(self) -> list[Command]:
        return []

    @property
    def deciding(self) -> Side | None:
        return None

    def standing(self) -> Standing:
        return self.stage.standing(self.deciding)

    def marked(self) -> tuple[set[Item], set[Item]]:
        """What can act, and what is in hand."""
        return set(), set()

    def pointer_moved(self) -> None: ...

    def pointer_rested(self) -> None: ...

    def press(self, item: Item | None) -> bool:
        """A press on the table, or on an item of the roster. If it is not taken, a drag moves the camera."""
        return False

    def release(self, dragged: bool) -> None: ...

    def turn(self, notches: float) -> bool:
        return False

    def cancel(self) -> bool:
        return False

    @property
    def keeps_secrets(self) -> bool:
        """Whether enemies share the screen, so that a click on a face-down card shows it."""
        return False

    def show_hand(self, side: Side) -> None: ...

    # Layout

    def build(self) -> None:
        bounds = self.app.bounds
        height, column = bounds.height - _BAR, bounds.right - _COLUMN
        self.table.unit = self.app.scale
        camera = self.table.camera
        strip, mission = _STRIP * self.stage.has_cards, height_for(len(self._gauges()))
        camera.viewport = to_pixels(FRect(_RAIL, _BAR, column - _RAIL, height - strip), self.app.scale)
        camera.look(camera.centre, camera.zoom)
        self.top_bar = TopBar(FRect(0, 0, bounds.width, _BAR), _RAIL, column - _SPILL)
        self.mission = MissionPanel(FRect(0, bounds.bottom - mission, _RAIL, mission))
        self.prompt_panel = PromptPanel(FRect(column, _BAR, _COLUMN, _PROMPT))
        card = FRect(column, self.prompt_panel.rect.bottom, _COLUMN, _CARD)
        dice = FRect(column, card.bottom, _COLUMN, _DICE)
        rail = FRect(0, _BAR, _RAIL, height - mission)
        self.stage.build(rail, card, dice, FRect(_RAIL, bounds.bottom - strip, column - _RAIL, strip))
        top = dice.bottom
        self.log = LogPanel(FRect(column, top, _COLUMN, bounds.bottom - top))
        self._pressed_at = None
        self.offer_commands()

    def offer_commands(self) -> None:
        """Bring the buttons up to date."""
        if self.app.screen is not self:
            return
        close = self.table.camera.zoom > 1
        commands = [
            *self.bar_commands(),
            Command(
                "Ruler",
                self.toggle_ruler,
                "m",
                enabled=self.stage.may_measure,
                tip="Measure anything.",
            ),
            Command(
                "Table" if close else "Zoom",
                self.toggle_zoom,
                "z",
                tip="The whole table, or the action close up.",
            ),
            Command("Rules", self.open_rules, "f2", tip="How to win, and every rule as it is played."),
            Command("Help", lambda: self.app.open(self.stage.help(self.app)), "f1"),
            Command("Menu", self.open_menu, tip="Save, load, settings, leave."),
        ]
        self.app.widgets.row(
            "bar", FRect(self.app.bounds.right - _COLUMN - _SPILL, 5, _COLUMN + _SPILL - 8, 26), commands, 4
        )
        ruling = [Command("Put the ruler away", self.toggle_ruler, primary=True)]
        self.prompt_panel.offer(
            self.app.widgets, ruling if self.ruler else self.commands(), self.aside_command()
        )

    def open_menu(self) -> None:
        self.app.open(MenuDialog(self.app, self.game, self.menu_commands()))

    def open_rules(self) -> None:
        self.app.open(RulesDialog(self.app, self.game.setup))

    def take_file(self, path: Path) -> None:
        open_dropped(self.app, path)

    def toggle_ruler(self) -> None:
        if self.ruler:
            self.ruler.remove()
        self.ruler = None if self.ruler else self.table.add(Ruler(self.table))
        self.pointer_moved()

    def toggle_zoom(self) -> None:
        camera, points = self.table.camera, self.stage.action(self.marked()[0])
        centre, zoom = camera.framing(points or [camera.centre], 8)
        goal, closer = (camera.centre, 1.0) if camera.zoom > 1 else (centre, max(zoom, 1.6))
        (x, y), before = camera.centre, camera.zoom

        def step(share: float) -> None:
            part = eased(share)
            camera.look(
                (x + (goal[0] - x) * part, y + (goal[1] - y) * part), before * (1 - part) + closer * part
            )
            self._camera_moved()

        self._flight.start(0.25, step)

    # Time

    @property
    def busy(self) -> bool:
        return bool(self.animator.tweens or self._flight) or self._still < 1 or not self.table.ground.fine

    def play_events(self, seconds: float) -> None:
        """Show the next events, each after the one before has had its moment."""
        self.wait -= seconds * self.app.settings.pace
        while self.wait <= 0 and not self.playback.caught_up:
            self.wait = self._show(event) if (event := self.playback.upcoming) else 0.0
            self.playback.advance()
            self.table.show(self.playback.state)

    def _show(self, event: Event) -> float:
        playback = self.playback
        wait = self.animator.play(event, self.game.events[playback.count + 1 : playback.count + 3])
        self.stage.note(event)
        if (title := self.stage.headlines.get(type(event))) and (
            line := playback.kind.line_for(playback.state, event)
        ):
            self.app.tell(Hint(title, (line.text,)))
            return 0.9
        return wait

    def jump_to(self, count: int) -> None:
        self.animator.tweens.finish()
        self.playback.seek(count)
        self.table.show(self.playback.state)
        self.wait = 0.0

    def update(self, seconds: float) -> None:
        self.animator.tweens.update(seconds * self.app.settings.pace)
        self._flight.update(seconds)
        if self._still < _REST <= self._still + seconds:
            self.pointer_rested()
        self._still += seconds
        self._camera_still += seconds
        self.table.ground.fine = self._camera_still > 0.15
        if self.ruler and not self.stage.may_measure:
            self.toggle_ruler()
        self.offer_commands()

    # The pointer

    @property
    def on_table(self) -> Point | None:
        """The pointer in inches, if it is over the table."""
        camera = self.table.camera
        return camera.to_table(self.app.pointer) if camera.viewport.collidepoint(self.app.pointer) else None

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._motion(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._button_down(event)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT and self._pressed_at:
            self._button_up(event)
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel(event)
        elif event.type == pygame.MULTIGESTURE and self.on_table:
            self._zoom(1 + 4 * event.pinched)
        elif event.type == pygame.KEYDOWN:
            self._key(event)

    def _motion(self, event: pygame.Event) -> None:
        if self._pressed_at:
            self._dragged |= dist(self._pressed_at, event.pos) > _DRAG * self.app.scale
            if self._panning and self._dragged:
                self.table.camera.pan(*event.rel)
                self._camera_moved()
        self._moved()

    def _moved(self) -> None:
        self._still = 0.0
        if self.ruler and (point := self.on_table):
            self.ruler.follow(point)
        self.pointer_moved()

    def _camera_moved(self) -> None:
        self._camera_still, self.table.ground.fine = 0.0, False
        self._moved()

    def _button_down(self, event: pygame.Event) -> None:
        point, item = self.on_table, self.stage.item_at(self.app.in_units(event.pos))
        if point is None and item is None:
            self._click_beside_the_table(self.app.in_units(event.pos))
            return
        self._moved()
        self._pressed_at, self._dragged = event.pos, False
        if event.button != pygame.BUTTON_LEFT or pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._panning = True
        elif self.ruler:
            self._panning = False
            if point:
                self.ruler.press(point)
        else:
            self._panning = not self.press(item)

    def _click_beside_the_table(self, at: tuple[float, float]) -> None:
        if (side := self.stage.face_down_at(at)) and self.keeps_secrets:
            self.show_hand(side)
        elif details := self.stage.details_at(self.app, at):
            self.app.open(details)
        elif self.mission.rect.collidepoint(at):
            self.open_rules()

    def _button_up(self, event: pygame.Event) -> None:
        self._pressed_at = None
        if event.button == pygame.BUTTON_RIGHT and not self._dragged:
            self._back()
        elif self.ruler and not self._panning:
            self.ruler.release(self._dragged)
        elif not self._panning:
            self.release(self._dragged)

    def _back(self) -> bool:
        if self.ruler:
            self.toggle_ruler()
            return True
        return self.cancel()

    def _wheel(self, event: pygame.Event) -> None:
        at, across, up = self.app.in_units(self.app.pointer), event.precise_x, event.precise_y
        if self.log.rect.collidepoint(at):
            self.log.scroll(2 * event.y)
        elif self.stage.roster.rect.collidepoint(at):
            self.stage.roster.scroll(up)
        elif not self.on_table or (
            pygame.key.get_mods() & pygame.KMOD_SHIFT and self.turn(event.y or event.x)
        ):
            return
        elif abs(across) > abs(up):
            self.table.camera.pan(-30 * across, 0)
            self._camera_moved()
        else:
            self._zoom(1.18 ** max(-5, min(up, 5)))

    def _zoom(self, factor: float) -> None:
        camera = self.table.camera
        camera.zoom_at(self.app.pointer if self.on_table else camera.viewport.center, factor)
        self._camera_moved()

    def _key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_ESCAPE and not self._back():
            self.open_menu()
        elif event.key in _ARROWS:
            self.table.camera.pan(*(way * 120 * self.app.scale for way in _ARROWS[event.key]))
            self._camera_moved()
        elif event.unicode in _ZOOM_KEYS:
            self._zoom(_ZOOM_KEYS[event.unicode])
        elif event.unicode == "?":
            self.app.open(self.stage.help(self.app))

    # Drawing

    def _gauges(self) -> tuple[Gauge, ...]:
        if self._gauged[0] != self.playback.revision:
            self._gauged = self.playback.revision, self.stage.gauges()
        return self._gauged[1]

    def _panel_hint(self, at: tuple[float, float]) -> Hint | None:
        if self.mission.rect.collidepoint(at):
            gauge = self.mission.gauge_at(at[1], self._gauges())
            return Hint(gauge.name, (gauge.about,)) if gauge else self.how_to_win()
        return self.stage.panel_hint(at, self.keeps_secrets)

    def how_to_win(self) -> Hint:
        return Hint(f"{self.game.setup.scenario.name}: how to win", tuple(self.stage.ways_to_win()))

    def hint(self) -> Hint | None:
        if not (point := self.on_table):
            return self._panel_hint(self.app.in_units(self.app.pointer))
        if self.ruler or self._pressed_at:
            return None
        if hint := self.stage.table_hint(point):
            return hint
        if self._still > 0.5 and (feature := self.table.feature_at(point)):
            return Hint(feature.piece.name, tuple(self.stage.terrain_rules(feature)), MUTED)
        return None

    def room_for_hint(self) -> Room:
        held = [self.table.camera.to_screen(place) for place in self.stage.places(self.marked()[1])]
        bounds = FRect(0, _BAR, self.prompt_panel.rect.left, self.app.bounds.height - _BAR)
        return Room(bounds, (held[0][0] / self.app.scale, held[0][1] / self.app.scale) if held else None)

    def draw(self, pen: Pen) -> None:
        stage, item = self.stage, self.stage.item_at(self.app.in_units(self.app.pointer))
        pressed, resting = bool(self._pressed_at), self._still > _REST
        stage.draw(pen, Focus(*self.marked(), self.on_table, item, pressed, resting, self.keeps_secrets))
        self.top_bar.draw(pen, self.standing())
        ruling = Prompt(
            "Ruler", "Drag on the table, or click twice. An end on a model measures from its base's edge."
        )
        self.prompt_panel.draw(pen, ruling if self.ruler else self.prompt())
        self.mission.draw(pen, (self.game.setup.scenario.name, self._gauges()))
        stage.dice_tray.draw(pen, self.playback.dice)
        self.log.show(pen, self.playback.lines)
