"""What the battle and the replay share: the table, its camera, the panels, and animated events."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pygame import FRect

from engine.core.events import DiceRolled, Event, GameEnded
from engine.core.lines import Gauge
from engine.core.state import Side
from engine.text.language import spoken
from scenes.play.dialogs.menu import MenuDialog
from scenes.play.dialogs.rules import RulesDialog
from scenes.play.panels.caption import Caption, CaptionPanel
from scenes.play.panels.log import LogPanel
from scenes.play.panels.mission import MissionPanel, height_for
from scenes.play.panels.prompt import Prompt, PromptPanel
from scenes.play.panels.shelf import Shelf, ShelfPanel
from scenes.play.panels.top_bar import Standing, TopBar
from scenes.play.panels.tumble import RESTING, ROLLING, TumblingTray
from scenes.play.stage import Focus, Stage
from scenes.play.table_controls import REST, TableControls
from scenes.ui.app import App
from scenes.ui.hint import Hint, Room
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.sounds import Name
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_BAR, _RAIL, _COLUMN = 38, 196, 340
_PROMPT, _CARD, _DICE, _STRIP = 186, 166, 68, 56
_BANNER, _LEAST_LOG = 72, 44
_SOUNDS: dict[type[Event], Name] = {DiceRolled: "dice", GameEnded: "end"}
_SPILL = 96
"""How far the bar's buttons reach over the table."""


class TableScreen(TableControls):
    autosaved = False

    def __init__(self, app: App, stage: Stage[Any]) -> None:
        super().__init__(app, stage)
        self.game, self.playback, self.animator = stage.playback.game, stage.playback, stage.animator
        self.wait = 0.0
        """Seconds until the next event is shown."""
        self.speed = 1.0
        self._tumble = TumblingTray(FRect())
        self._gauged: tuple[int, tuple[Gauge, ...]] = -1, ()

    # What the battle and the replay fill in

    def prompt(self) -> Prompt:
        return Prompt("")

    def commands(self) -> list[Command]:
        return []

    def shelf(self) -> Shelf:
        return Shelf()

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

    @property
    def foot_height(self) -> float:
        """Of the band under the table."""
        return _BANNER if self.app.settings.presenter else 0

    @property
    def below_log(self) -> float:
        """The height that is kept free under the log."""
        return 0

    def draw_foot(self, pen: Pen) -> None:
        latest = next((line for line in reversed(self.playback.lines) if line.weight != "detail"), None)
        self._banner.draw(pen, Caption(self.prompt().title, latest.text if latest else ""))

    # Layout

    def build(self) -> None:
        bounds = self.app.bounds
        height, column = bounds.height - _BAR, bounds.right - _COLUMN
        self.table.unit = self.app.scale
        camera = self.table.camera
        strip, mission = _STRIP * self.stage.has_cards, height_for(len(self._gauges()))
        self.foot = FRect(_RAIL, bounds.bottom - self.foot_height, column - _RAIL, self.foot_height)
        self.strip = FRect(_RAIL, self.foot.top - strip, column - _RAIL, strip)
        camera.viewport = to_pixels(FRect(_RAIL, _BAR, column - _RAIL, self.strip.top - _BAR), self.app.scale)
        camera.look(camera.centre, camera.zoom)
        self.top_bar = TopBar(FRect(0, 0, bounds.width, _BAR), _RAIL, column - _SPILL)
        self.mission = MissionPanel(FRect(0, bounds.bottom - mission, _RAIL, mission))
        self.prompt_panel = PromptPanel(FRect(column, _BAR, _COLUMN, _PROMPT))
        card = FRect(column, self.prompt_panel.rect.bottom, _COLUMN, _CARD)
        dice = FRect(column, card.bottom, _COLUMN, _DICE)
        rail = FRect(0, _BAR, _RAIL, height - mission)
        self.stage.build(rail, card, dice, self.strip)
        self._tumble, self._banner = TumblingTray(dice), CaptionPanel(self.foot)
        top = dice.bottom
        self.log = LogPanel(FRect(column, top, _COLUMN, bounds.bottom - top - self.below_log))
        self._shelf_panel = ShelfPanel(FRect(card.topleft, (_COLUMN, 0)))
        self._below_shelf, self._shelved = (card, dice), (0, "")
        self.log.zoom = self.app.type_zoom
        self._pressed_at = None
        if not self.app.settings.presenter:
            self.chalk.wipe()
        self.offer_commands()

    def reword(self) -> None:
        self.playback.reword()
        self.jump_to(self.playback.count)

    def offer_commands(self) -> None:
        """Bring the buttons up to date."""
        if self.app.screen is not self:
            return
        close = self.table.camera.zoom > 1
        commands = [
            *self.bar_commands(),
            Command(
                tr("Ruler"),
                self.toggle_ruler,
                "m",
                enabled=self.stage.may_measure,
                tip=tr("Measure anything."),
            ),
            Command(
                tr("Table") if close else tr("Zoom"),
                self.toggle_zoom,
                "z",
                tip=tr("The whole table, or the action close up."),
            ),
            Command(
                tr("Rules"), self.open_rules, "f2", tip=tr("How to win, and every rule as it is played.")
            ),
            Command(tr("Help"), lambda: self.app.open(self.stage.help(self.app)), "f1"),
            Command(tr("Menu"), self.open_menu, "f10", tip=tr("Save, load, settings, leave.")),
        ]
        self.app.widgets.row(
            "bar", FRect(self.app.bounds.right - _COLUMN - _SPILL, 5, _COLUMN + _SPILL - 8, 26), commands, 4
        )
        chalks = self.chalk.commands() if self.app.settings.presenter else []
        for row, command in enumerate(chalks):
            self.app.widgets.row(command.key, FRect(_RAIL + 6, _BAR + 6 + 32 * row, 84, 28), [command])
        ruling = [Command(tr("Put the ruler away"), self.toggle_ruler, "space", primary=True)]
        self.prompt_panel.offer(
            self.app.widgets, ruling if self.ruler else self.commands(), self.aside_command()
        )
        self._offer_shelf(Shelf() if self.ruler else self.shelf())

    def _offer_shelf(self, shelf: Shelf) -> None:
        """It pushes the card and the dice down, and takes its room from the log."""
        panel, log = self._shelf_panel, self.log
        most = panel.rect.height + log.rect.height - _LEAST_LOG
        if growth := min(panel.height_for(shelf, self.app.scale), most) - panel.rect.height:
            for rect in (*self._below_shelf, log.rect):
                rect.top += growth
            panel.rect.height += growth
            log.rect.height -= growth
            self.app.redraw()
        self._shelved = len(shelf.rows), shelf.text
        panel.offer(self.app.widgets, shelf)

    def open_menu(self) -> None:
        self.app.open(MenuDialog(self.app, self.game, self.menu_commands(), autosaved=self.autosaved))

    def open_rules(self) -> None:
        self.app.open(RulesDialog(self.app, self.game.setup))

    def take_file(self, path: Path) -> None:
        self.app.go.open_dropped(path)

    # Time

    @property
    def busy(self) -> bool:
        return self.settling

    @property
    def settling(self) -> bool:
        return bool(self.animator.tweens or self._tumble.now) or super().settling

    def play_events(self, seconds: float) -> None:
        """Show the next events, each after the one before has had its moment."""
        self.wait -= seconds * self.app.settings.pace * self.speed
        while self.wait <= 0 and not self.playback.caught_up:
            self.wait = self._show(event) if (event := self.playback.upcoming) else 0.0
            if self.app.settings.reduced_motion:
                self.animator.tweens.finish()
            self.playback.advance()
            self.table.show(self.playback.state)

    @property
    def tumbles(self) -> bool:
        return not self.app.settings.reduced_motion

    def _show(self, event: Event) -> float:
        playback = self.playback
        wait = self.animator.play(event, playback.events[playback.count + 1 : playback.count + 3])
        self.stage.note(event)
        if noise := _SOUNDS.get(type(event)) or self.stage.sounds.get(type(event)):
            self.app.sound(noise)
        if isinstance(event, DiceRolled) and event.dice and self.tumbles:
            self._tumble.throw(event, playback.kind.roll_words(event).name)
            wait = max(wait, ROLLING + RESTING)
        if (title := self.stage.headlines.get(type(event))) and (
            line := playback.kind.line_for(playback.state, event)
        ):
            self.app.tell(Hint(title, (line.text,)))
            return 0.9
        return wait

    def jump_to(self, count: int) -> None:
        self.animator.tweens.finish()
        self._tumble.stop()
        self.playback.seek(count)
        ground = self.table.ground.look()
        self.table.show(self.playback.state)
        if self.table.ground.look() != ground:  # a rough picture first, as the fine one is slow
            self._camera_moved()
        self.wait = 0.0

    def let_settle(self, seconds: float) -> None:
        paced = seconds * self.app.settings.pace * self.speed
        self.animator.tweens.update(paced)
        self._tumble.update(paced)
        super().let_settle(seconds)

    def update(self, seconds: float) -> None:
        self.let_settle(seconds)
        if self.ruler and not self.stage.may_measure:
            self.toggle_ruler()
        self.offer_commands()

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
        return Hint(
            tr("{scenario}: how to win", scenario=scenario_name(self.game.setup.scenario)),
            tuple(self.stage.ways_to_win()),
        )

    def hint(self) -> Hint | None:
        if not (point := self.on_table):
            return self._panel_hint(self.app.pointed)
        if self.ruler or self._pressed_at:
            return None
        if hint := self.stage.table_hint(point):
            return hint
        if self._still > 0.5 and (feature := self.table.feature_at(point)):
            return Hint(spoken(feature.piece), tuple(self.stage.terrain_rules(feature)), MUTED)
        return None

    def room_for_hint(self) -> Room:
        held = [self.table.camera.to_screen(place) for place in self.stage.places(self.marked()[1])]
        bounds = FRect(0, _BAR, self.prompt_panel.rect.left, self.app.bounds.height - _BAR)
        return Room(bounds, (held[0][0] / self.app.scale, held[0][1] / self.app.scale) if held else None)

    def shown_prompt(self) -> Prompt:
        """The chalk and the ruler take the pointer from the game, so they say so."""
        if self.chalk.figure:
            return Prompt(
                tr("Drawing"),
                tr("Drag on the table to draw. To stop, right-click or press the same button again."),
            )
        if self.ruler:
            text = tr("Drag on the table, or click twice. An end on a model measures from its base's edge.")
            return Prompt(tr("Ruler"), text)
        return self.prompt()

    def draw(self, pen: Pen) -> None:
        stage, item = self.stage, self.stage.item_at(self.app.pointed)
        pressed, resting = bool(self._pressed_at), self._still > REST
        stage.draw(pen, Focus(*self.marked(), self.on_table, item, pressed, resting, self.keeps_secrets))
        self.top_bar.draw(pen, self.standing())
        self.prompt_panel.draw(pen, self.shown_prompt())
        if self._shelf_panel.rect.height >= 1:
            self._shelf_panel.draw(pen, self._shelved)
        self.mission.draw(pen, (scenario_name(self.game.setup.scenario), self._gauges()))
        if throw := self._tumble.now:
            self._tumble.draw(pen, throw)
            stage.dice_tray.forget()
        else:
            stage.dice_tray.draw(pen, self.playback.dice)
            self._tumble.forget()
        if self.foot.height:
            self.draw_foot(pen)
        self.log.show(pen, self.playback.lines)
