"""What the battle, the replay and the tours share: the table, and the panels round it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from engine.core.lines import Gauge
from engine.core.state import Side
from engine.files.pictures import is_picture
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.play.dialogs.menu import MenuDialog
from scenes.play.dialogs.rules import RulesDialog
from scenes.play.layout import LONG_CARD, OPEN_RAIL, SHORT_CARD, SLIM_RAIL, Needs, lay_out
from scenes.play.panels.caption import Caption, CaptionPanel
from scenes.play.panels.log import LogPanel
from scenes.play.panels.mission import MissionPanel, height_for
from scenes.play.panels.overview import Overview
from scenes.play.panels.prompt import Prompt, PromptPanel
from scenes.play.panels.shelf import Shelf, ShelfPanel
from scenes.play.panels.top_bar import Standing, TopBar
from scenes.play.panels.tumble import TumblingTray
from scenes.play.picturing import tell_of_missing
from scenes.play.showing import Showing
from scenes.play.stage import Focus, Stage
from scenes.play.story import Passage
from scenes.play.table_controls import REST
from scenes.play.table_pictures import open_pictures, targets_of
from scenes.table.table import Naming
from scenes.ui.app import App
from scenes.ui.hint import Hint, Room
from scenes.ui.names import scenario_name
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_LEAST_LOG, _BUTTON, _PRESENTERS_LABELS = 44, 62, 1.2
_NEXT_NAMING: dict[Naming, tuple[Naming, str]] = {
    "few": ("names", later("Name every model.")),
    "names": ("numbers", later("Only short numbers, which leave more of the table free.")),
    "numbers": ("few", later("Name only squads, those who fight and those who have just fallen.")),
}


class TableScreen(Showing):
    autosaved = False

    def __init__(self, app: App, stage: Stage[Any]) -> None:
        super().__init__(app, stage)
        self.log = LogPanel(FRect())
        self.unfolded: bool | None = None
        """Whether the list of forces is open, and a presenter has the panels, once the player has said."""
        self._gauged: tuple[int, tuple[Gauge, ...]] = -1, ()
        self._stood: tuple[object, Standing] = None, Standing("", None, (), "", (), "")
        self._cleared: object = None
        self._crowd: list[Point] = []
        self._recapped: tuple[object, list[Passage]] = None, []
        tell_of_missing(app, lambda: targets_of(stage))
        self.table.show(stage.state)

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
        if self._stood[0] != (key := (self.playback.revision, self.playback.caught_up, self.deciding)):
            self._stood = key, self.stage.standing(self.deciding)
        return self._stood[1]

    @property
    def is_played(self) -> bool:
        """Whether people play here, who need their lists and cards even in front of a room."""
        return False

    @property
    def is_unfolded(self) -> bool:
        """By itself it is only for people who are setting up, as they pick from the list."""
        return self.is_played and not self.playback.state.round if self.unfolded is None else self.unfolded

    def needs(self) -> Needs:
        is_bare = self.app.settings.presenter and not self.is_unfolded
        has_lists = self.is_played or not is_bare
        rail = OPEN_RAIL if self.is_unfolded else SLIM_RAIL * has_lists
        return Needs(
            is_bare, rail, self.stage.has_cards and has_lists, height_for(len(self._gauges())) * (not is_bare)
        )

    def caption(self) -> Caption:
        """What is wanted, or else what has just happened."""
        title, text, _ = self.shown_prompt()
        lines = (passage.line for passage in reversed(self.playback.story.passages))
        latest = next((line for line in lines if line.weight != "detail"), None)
        return Caption(title, latest.text if latest and not (self.is_asking or self.ruler) else text)

    @property
    def is_asking(self) -> bool:
        """Whether a person is to answer now."""
        return False

    def listed(self) -> Sequence[Passage]:
        if self.recalling:
            return self.recalling.listed
        return self.recap() if self.log.is_recap else self.playback.story.passages

    def recap(self) -> list[Passage]:
        side = self.deciding if self.is_asking else None
        if self._recapped[0] != (key := (self.playback.revision, side)):
            self._recapped = key, self.playback.story.recap(side)
        return self._recapped[1]

    # Layout

    def build(self) -> None:
        app, table, self._needs = self.app, self.table, self.needs()
        self.layout = layout = lay_out(app.bounds, table.camera.table, self._needs)
        table.unit, table.type_zoom = app.scale, _PRESENTERS_LABELS if app.settings.presenter else 1.0
        before = table.camera.viewport
        table.naming, table.camera.viewport = app.settings.names, to_pixels(layout.table, app.scale)
        if self.is_asking and table.camera.viewport != before:
            self.catch_up_soon()
        table.refresh()
        self.director.refit()
        self._pose = table.camera.pose
        self._buttons = FRect(0, 0, _BUTTON * (6 + len(self.bar_commands())), 24)
        self._buttons.midright = layout.bar.right - 4, layout.bar.centery - 1
        self.top_bar = TopBar(layout.bar, SLIM_RAIL + 6, self._buttons.left)
        self.mission, self.prompt_panel = MissionPanel(layout.mission), PromptPanel(layout.prompt)
        self.overview, self._caption = Overview(layout.overview, table), CaptionPanel(layout.caption)
        self.stage.build(layout.rail, layout.card, layout.dice, layout.strip)
        self._tumble, self.log.rect = TumblingTray(layout.dice), layout.log
        self.log.zoom = app.type_zoom
        self.log.forget()
        shelf = layout.offers if self._needs.bare else layout.card
        self._shelf_panel, self._shelved = ShelfPanel(shelf.move_to(height=0)), (0, "")
        self._pressed_at = None
        if not app.settings.presenter:
            self.chalk.wipe()
        self.offer_commands()

    def under_a_panel(self, at: tuple[float, float]) -> bool:
        over = self._shelf_panel.rect, self.layout.offers, self.layout.mission
        return super().under_a_panel(at) or any(rect.collidepoint(at) for rect in over)

    def _fold(self) -> None:
        self.unfolded = not self.is_unfolded

    def _name_otherwise(self) -> None:
        self.app.change_settings(replace(self.app.settings, names=_NEXT_NAMING[self.table.naming][0]))

    def reword(self) -> None:
        self.return_to_the_present()
        self.playback.reword()
        self.jump_to(self.playback.count)

    def offer_commands(self) -> None:
        """Bring the buttons up to date."""
        if self.app.screen is not self:
            return
        commands = [
            *self.bar_commands(),
            Command(
                tr("Ruler"),
                self.toggle_ruler,
                "m",
                enabled=self.stage.may_measure,
                tip=tr("Measure anything."),
            ),
            Command(tr("Names"), self._name_otherwise, "n", tip=_NEXT_NAMING[self.table.naming][1]),
            Command(tr("Table"), self.toggle_camera, "z", tip=tr("See the whole table, and keep the camera."))
            if self.director.directs
            else Command(tr("Follow"), self.toggle_camera, "z", tip=tr("Let the camera follow the action.")),
            Command(
                tr("Rules"), self.open_rules, "f2", tip=tr("How to win, and every rule as it is played.")
            ),
            Command(tr("Help"), lambda: self.app.open(self.stage.help(self.app)), "f1"),
            Command(tr("Menu"), self.open_menu, "f10", tip=tr("Save, load, settings, leave.")),
        ]
        widgets, table = self.app.widgets, self.layout.table
        widgets.row("bar", self._buttons, commands, 3)
        tip = (
            tr("Open or fold the panels.")
            if self.app.settings.presenter
            else tr("Open or fold the list of forces.")
        )
        fold = Command("«" if self.is_unfolded else "»", self._fold, "tab", tip=tip)
        widgets.row("fold", self._buttons.move_to(width=SLIM_RAIL - 6, left=3), [fold])
        for row, command in enumerate(self.chalk.commands() if self.app.settings.presenter else []):
            widgets.row(command.key, FRect(table.left + 6, table.centery - 39 + 27 * row, 66, 24), [command])
        if self.recalling:
            offered = [Command(tr("Back to the game"), self.return_to_the_present, "space", primary=True)]
        elif self.ruler:
            offered = [Command(tr("Put the ruler away"), self.toggle_ruler, "space", primary=True)]
        else:
            offered = self.commands()
        self.prompt_panel.offer(widgets, offered, self.aside_command(), self._needs.bare)
        self._offer_shelf(Shelf() if self.ruler else self.shelf())

    def _offer_shelf(self, shelf: Shelf) -> None:
        """It pushes the card and the dice down, and takes its room from the log. A presenter's rises over
        the table."""
        panel, layout, is_bare = self._shelf_panel, self.layout, self._needs.bare
        most = layout.table.height / 2 if is_bare else panel.rect.height + layout.log.height - _LEAST_LOG
        if growth := min(panel.height_for(shelf, self.app.scale), most) - panel.rect.height:
            panel.rect.height += growth
            if is_bare:
                panel.rect.top -= growth
            else:
                for rect in (layout.card, layout.dice, layout.log):
                    rect.top += growth
                layout.log.height -= growth
            self.app.redraw()
        self._shelved = len(shelf.rows), shelf.text
        panel.offer(self.app.widgets, shelf)

    def open_menu(self) -> None:
        pictures = Command(later("Pictures…"), self.app.closing(lambda: open_pictures(self.app, self.stage)))
        self.app.open(
            MenuDialog(self.app, self.game, [*self.menu_commands(), pictures], autosaved=self.autosaved)
        )

    def open_rules(self) -> None:
        self.app.open(RulesDialog(self.app, self.game.setup))

    def take_file(self, path: Path) -> None:
        if is_picture(path):
            open_pictures(self.app, self.stage, path)
        else:
            self.app.go.open_dropped(path)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.ruler and not self.stage.may_measure:
            self.toggle_ruler()
        if self.needs() != self._needs and not (self._pressed_at or self.recalling):
            self.app.rebuild()
        self._clear_the_overview()
        self.offer_commands()

    def _clear_the_overview(self) -> None:
        """It makes way for the models, and for what is dragged to where it lies."""
        is_pointed_at = self.overview.covers(self.app.pointed)
        key = self.table.camera.pose, self.playback.revision
        is_due = self._cleared != key and not (self.table.camera_moves or self._pressed_at or is_pointed_at)
        if is_due or (is_pointed_at and self.is_dragging):
            self._cleared = key
            taken = self._shelf_panel.rect, *[self.overview.rect] * is_pointed_at
            corners = [corner for corner in self.layout.corners if corner.collidelist(taken) < 0]
            if self.overview.make_way([self.overview.rect] * (not is_pointed_at) + corners, self.app.scale):
                self.app.redraw()
                self.pointer_moved()

    # Drawing

    def _gauges(self) -> tuple[Gauge, ...]:
        if self._gauged[0] != self.playback.revision:
            self._gauged = self.playback.revision, self.stage.gauges()
        return self._gauged[1]

    def _panel_hint(self, at: tuple[float, float]) -> Hint | None:
        if self.mission.rect.collidepoint(at):
            gauge = self.mission.gauge_at(at[1], self._gauges())
            return Hint(gauge.name, (gauge.about,)) if gauge else self.how_to_win()
        if self.overview.covers(at):
            return None if self._steering else Hint(tr("Click or drag to look there."), colour=MUTED)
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

    def previewed(self) -> list[Point]:
        """What a tool has drawn on the table for the player to judge."""
        return []

    def hinted_at(self, point: Point) -> list[Point]:
        """What the hint at the pointer is about, and so should not hide."""
        return [*self.previewed(), *self.stage.squad_at(point)]

    def _in_units(self, points: Iterable[Point]) -> list[Point]:
        pixels = map(self.table.camera.to_screen, points)
        return [(x / self.app.scale, y / self.app.scale) for x, y in pixels]

    def room_for_hint(self) -> Room:
        held, point = self._in_units(self.stage.places(self.marked()[1])), self.on_table
        spots = self._in_units(self.hinted_at(point) if point else ())
        return Room(self.layout.table.union(self.layout.rail), held[0] if held else None, spots)

    def room_for_notice(self) -> Room:
        """It makes way for the models once the camera is still, so that it does not jump about."""
        if not self.table.camera_moves:
            self._crowd = self._in_units(base.centre for base in self.table.bases().values())
        overview = [self.overview.rect.center] * self.overview.is_shown
        return Room(self.layout.table, None, [*self._crowd, *overview])

    def shown_prompt(self) -> Prompt:
        """The chalk and the ruler take the pointer from the game, so they say so."""
        if self.recalling:
            return Prompt(
                tr("Looking back"), self.recalling.passage.line.text, self.recalling.passage.line.side
            )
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
        stage, item, point = self.stage, self.stage.item_at(self.app.pointed), self.on_table
        if is_long := self._card_is_read(item is not None or bool(point and self.table.model_at(point))):
            stage.dice_tray.forget()
            self._tumble.forget()
        self.layout.card.height = 0 if self._needs.bare else LONG_CARD if is_long else SHORT_CARD
        self.table.kept_clear = [to_pixels(self.overview.rect, pen.scale)] * self.overview.is_shown
        pressed, resting = bool(self._pressed_at), self._still > REST
        stage.draw(pen, Focus(*self.marked(), point, item, pressed, resting, self.keeps_secrets))
        self.overview.show(pen, self.playback.state.board, self.playback.revision)
        self.top_bar.draw(pen, self.standing())
        self.prompt_panel.draw(
            pen, None if self._needs.bare else (self.shown_prompt(), self.prompt_panel.rows)
        )
        self._shelf_panel.draw(pen, self._shelved)
        self.mission.draw(pen, self._gauges())
        if not is_long:
            self._draw_dice(pen)
        if self._caption.rect.height:
            self._caption.draw(pen, self.caption())
        self.log.show(pen, self.listed(), self.app.pointed)

    def _card_is_read(self, points_at_a_model: bool) -> bool:
        """Then it opens over the dice, unless those have only just fallen."""
        is_wanted = points_at_a_model or self.layout.card.collidepoint(self.app.pointed)
        return is_wanted and not (self.dice_are_news or self._needs.bare)

    def _draw_dice(self, pen: Pen) -> None:
        if throw := self._tumble.now:
            self._tumble.draw(pen, throw)
            self.stage.dice_tray.forget()
        else:
            self.stage.dice_tray.draw(pen, self.playback.dice)
            self._tumble.forget()
