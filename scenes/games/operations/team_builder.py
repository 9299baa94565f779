"""Moving an army's units between its teams, with the points and the broken rules in view."""

from __future__ import annotations

from collections.abc import Callable
from math import dist
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.core.state import Side
from engine.games.operations.armies import Army, UnitSheet
from engine.games.operations.rules import Teams
from engine.games.operations.teams import (
    assign,
    join_unit,
    propose_teams,
    split_unit,
    team_count,
    team_faults,
)
from engine.text.words import sentence_case
from scenes.games.operations.save_army import SaveArmyDialog
from scenes.games.operations.team_cards import (
    HEAD,
    ROW,
    chip_boxes,
    cut_button,
    draw_card,
    draw_chips,
    draw_unit,
    unit_count,
)
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint, Room
from scenes.ui.page import section
from scenes.ui.pen import Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import BAD, EDGE, GOLD, GOOD, MUTED, NIGHT, PANEL, mix
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_COLUMNS, _GAP, _SIDEBAR = 4, 8, 250
_DRAG = 6
"""How far the pointer goes with the button down before a click becomes a drag."""
_RACES = {
    "faction": later("A team holds units of one army book."),
    "alliance": later("A team holds units of one alliance."),
    "off": later("A team may mix races."),
}


class TeamBuilder(Screen):
    """`done` gets the army, legal or not, or None if it is to stay as it was. `saved` hears of each file."""

    def __init__(
        self,
        app: App,
        army: Army,
        rule: Teams,
        side: Side,
        done: Callable[[Army | None], object],
        saved: Callable[[str, Path], object],
    ) -> None:
        super().__init__(app)
        self._rule, self._side, self._done, self._saved = rule, side, done, saved
        self._count = team_count(army, rule)
        self._history: list[Army] = []
        self._pressed: tuple[float, float] | None = None
        self._board, self._verdict = Scroll(FRect()), Scroll(FRect())
        # Teams are made for a size, and a saved army has to remember which.
        self._show(replace(army, points=rule.points or army.points))

    # The work

    def _show(self, army: Army) -> None:
        self.army, self.faults = army, team_faults(army, self._rule)
        self.held: UnitSheet | None = None
        self.teams = [*sorted({*range(1, self._count.teams + 1), *army.teams}), 0]
        self._heights: list[float] = []

    def reword(self) -> None:
        self._count = team_count(self.army, self._rule)
        self._show(self.army)

    def _change(self, army: Army) -> None:
        self._history.append(self.army)
        self._show(army)

    def _change_in_place(self, army: Army) -> None:
        """No card shrinks or goes, or the others would slide under the pointer."""
        teams, heights = self.teams, self._heights
        self._change(army)
        self.teams, self._heights = teams, heights

    def _put_down(self, team: int | None) -> None:
        if self.held and team not in (None, self.held.team):
            self._change_in_place(assign(self.army, {self.held.name: team or 0}))
        self.held = None

    def _save(self) -> None:
        def saved(army: Army, path: Path) -> None:
            self._change(army)
            self._saved(army.name, path)

        self.held = None
        self.app.open(SaveArmyDialog(self.app, self.army, bool(self.faults), saved))

    # Where things are

    def build(self) -> None:
        area = self._area = self.app.bounds.inflate(-40, -40)
        self._strip = FRect(area.left, area.top + 46, area.width - _SIDEBAR - 18, 32)
        self._board.box = FRect(area.left, area.top + 86, self._strip.width, area.height - 148)
        self._sidebar = FRect(area.right - _SIDEBAR, self._strip.top, _SIDEBAR, area.height - 108)
        self._verdict.box = FRect(
            self._sidebar.left + 12, self._sidebar.top + 34, _SIDEBAR - 28, area.height - 150
        )
        self._heights = []
        self.update(0)

    def update(self, seconds: float) -> None:
        board, area, row = self._board, self._area, self.app.widgets.row
        board.height = max(card.bottom for card in self.cards().values()) - board.top
        for scroll in board, self._verdict:
            scroll.offset = max(0, min(scroll.offset, scroll.height - scroll.box.height))
        work = (
            Command(tr("Cancel"), lambda: self._done(None), tip=tr("Go back to the teams as they were.")),
            Command(
                tr("Undo"), lambda: self._show(self._history.pop()), "ctrl+z", enabled=bool(self._history)
            ),
            Command(
                tr("Propose"),
                lambda: self._change(propose_teams(self.army, self._rule)),
                tip=tr("A legal, even split that keeps passengers with their transports where it can."),
            ),
            Command(
                tr("Save…"), self._save, "ctrl+s", tip=tr("Keep the army and its teams for other games.")
            ),
        )
        row("work", FRect(area.left, area.bottom - 52, 470, 42), work, 10)
        done = Command(tr("Done"), lambda: self._done(self.army if self._history else None), primary=True)
        row("done", FRect(area.right - _SIDEBAR, area.bottom - 52, _SIDEBAR, 42), [done])

    def _units_in(self, team: int) -> list[UnitSheet]:
        return [unit for unit in self.army.units if unit.team == team]

    def cards(self) -> dict[int, FRect]:
        """Each team's card, as scrolled. They fill the board if they can."""
        box, columns = self._board.box, min(_COLUMNS, len(self.teams))
        lines = [self.teams[first : first + columns] for first in range(0, len(self.teams), columns)]
        heights = [HEAD + ROW * max(1, *(len(self._units_in(team)) for team in line)) + 4 for line in lines]
        spare = max(0, box.height - sum(heights) - _GAP * (len(lines) - 1) - 0.5) / len(lines)
        least = self._heights or [height + spare for height in heights]
        self._heights = [max(pair) for pair in zip(heights, least, strict=True)]
        step, y, cards = (box.width + _GAP) / columns, self._board.top, {}
        for line, height in zip(lines, self._heights, strict=True):
            for column, team in enumerate(line):
                cards[team] = FRect(box.left + step * column, y, step - _GAP, height)
            y += height + _GAP
        return cards

    def rows(self) -> list[tuple[UnitSheet, FRect]]:
        return [
            (unit, FRect(card.left + 6, card.top + HEAD + ROW * place, card.width - 12, ROW - 4))
            for team, card in self.cards().items()
            for place, unit in enumerate(self._units_in(team))
        ]

    def chips(self) -> dict[int, FRect]:
        return chip_boxes(self._strip, self.teams)

    def _team_under(self) -> int | None:
        boxes = self.cards() if self._board.box.collidepoint(self.app.pointed) else self.chips()
        return next((team for team, box in boxes.items() if box.collidepoint(self.app.pointed)), None)

    def _row_under(self) -> tuple[UnitSheet, FRect] | None:
        rows = self.rows() if self._board.box.collidepoint(self.app.pointed) else []
        return next((pair for pair in rows if pair[1].collidepoint(self.app.pointed)), None)

    # Gestures

    def handle(self, event: pygame.Event) -> None:
        self._board.handle(event, self.app.pointed)
        if event.type != pygame.KEYDOWN:
            self._verdict.handle(event, self.app.pointed)
        button = getattr(event, "button", None)
        if event.type == pygame.MOUSEBUTTONDOWN and button == pygame.BUTTON_LEFT:
            self._press()
        elif event.type == pygame.MOUSEBUTTONUP and button == pygame.BUTTON_LEFT:
            if self._pressed and dist(self._pressed, self.app.pointed) > _DRAG:
                self._put_down(self._team_under())
            self._pressed = None
        elif button == pygame.BUTTON_RIGHT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            self.held = None

    def _press(self) -> None:
        team, self._pressed = self._team_under(), None
        if self.held:
            if team is not None:  # a press elsewhere may be on the scroll bar, on the way to a team
                self._put_down(team)
        elif under := self._row_under():
            unit, row = under
            if (button := cut_button(row, unit)) and button.collidepoint(self.app.pointed):
                self._change_in_place((join_unit if unit.part_of else split_unit)(self.army, unit.name))
            else:
                self.held, self._pressed = unit, self.app.pointed
        elif team is not None and self._strip.collidepoint(self.app.pointed):
            self._board.offset = self.cards()[team].top - self._board.top

    def hint(self) -> Hint | None:
        if self.app.screen is not self or self.held or not (under := self._row_under()):
            return None
        army, unit = self.army, under[0]
        lines = [
            tr(
                "{count} × {model}, {cost} each:",
                count=member.count,
                model=army.types[member.type].name,
                cost=army.model_cost(member),
            )
            + " "
            + (", ".join(army.weapons[key].name for key in army.arms(member)) or tr("unarmed"))
            for member in unit.models
        ]
        lines += [tr("Would ride in {rides}, which may be in any team.", rides=unit.rides)] * bool(unit.rides)
        lines += [tr("Detachment: {detachment}", detachment=unit.detachment)] * bool(unit.detachment)
        return Hint(unit.name, tuple(lines))

    def room_for_hint(self) -> Room:
        """In the sidebar's corner, where it hides no unit that is about to be picked up."""
        return Room(FRect(0, 0, 312, 130).move_to(bottomright=self._sidebar.bottomright))

    # Drawing

    def draw(self, pen: Pen) -> None:
        area, army, held = self._area, self.army, self.held
        pen.surface.fill(NIGHT)
        size = (
            tr("{total} of {size} points", total=army.total, size=army.size)
            + f" · {unit_count(len(army.units))}"
        )
        width = pen.text(size, area.right, area.top + 10, 14, MUTED, align="right")
        pen.heading(
            tr("Teams: {army}", army=army.name), area.left, area.top, 26, most=area.width - width - 20
        )
        target = self._team_under() if held else None
        draw_chips(pen, self._strip, army, self.faults, self.teams, target)
        with self._board.drawing(pen):
            self._draw_board(pen, target)
        self._draw_verdict(pen)
        advice = (
            tr("Put {held} on a team's card or on its chip above. Esc lets go.", held=held.name)
            if held
            else tr("Drag a unit to another team, or click it and then the team.")
        )
        pen.paragraph(
            advice, area.left + 490, area.bottom - 41, area.width - 510 - _SIDEBAR, 13, MUTED, most_lines=2
        )
        if held:
            ghost = FRect(0, 0, 226, ROW - 4).move_to(midleft=self.app.pointed).move(-18, 0)
            draw_unit(pen, ghost, army, held, self._side, GOLD)

    def _draw_board(self, pen: Pen, target: int | None) -> None:
        for team, card in self.cards().items():
            draw_card(pen, card, self.army, team, self._rule, self.faults, team == target)
        blamed, under = {name for fault in self.faults for name in fault.units}, self._row_under()
        for unit, row in self.rows():
            if unit is self.held:
                pen.box(row, mix(PANEL, NIGHT, 0.5), 6, EDGE)
            elif row.colliderect(self._board.box):
                lit = not self.held and under == (unit, row)
                draw_unit(
                    pen,
                    row,
                    self.army,
                    unit,
                    self._side,
                    GOLD if lit else BAD if unit.name in blamed else None,
                )

    def _draw_verdict(self, pen: Pen) -> None:
        scroll, (count, why) = self._verdict, self._count
        section(
            pen,
            self._sidebar,
            trn("{n} broken rule", "{n} broken rules", len(self.faults)) if self.faults else tr("The split"),
        )
        number = (
            f"{sentence_case(why)}."
            if why
            else trn(
                "{points} points make {n} team.",
                "{points} points make {n} teams.",
                count,
                points=self.army.size,
            )
        )
        rules = (
            *[number] * bool(count),
            tr("A team has more than {more_than} points.", more_than=self._rule.more_than),
            _RACES[self._rule.race],
            tr("Detachments mix freely, and a transport goes into any team."),
        )
        verdict = [(fault.sentence, BAD) for fault in self.faults] or [(tr("Every team is legal."), GOOD)]
        y = scroll.top
        with scroll.drawing(pen):
            for text, colour in (*verdict, *((text, MUTED) for text in rules)):
                pen.dot(scroll.box.left + 4, y + 9, 3, colour)
                y = pen.paragraph(text, scroll.box.left + 14, y, scroll.box.width - 14, 13, colour) + 9
            scroll.height = y - scroll.top
