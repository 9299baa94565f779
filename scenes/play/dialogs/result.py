"""The score sheet."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.bots.seats import level_name
from engine.core.lines import Entry
from engine.core.players import side_of
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.files.seating import fresh_seed
from engine.games.narration import story_of
from engine.games.registry import AnyGame, force_names, kind_of, seats_of
from engine.text.language import spoken
from engine.text.words import listed, sentence_case
from scenes.play.dialogs.saves import SaveDialog
from scenes.play.printing import print_report
from scenes.play.stage import Stage
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.names import scenario_name
from scenes.ui.pen import LEADING, Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import EDGE, FAINT, MUTED, RAISED, SIDE_COLOURS, TEXT, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_LINE, _NAMES, _REPORT = 21, 176, 164


class ResultDialog(Dialog):
    size = (1100, 660)

    def __init__(
        self,
        app: App,
        game: AnyGame,
        stage: Stage[Any],
        way_back: Command | None = None,
        names: Mapping[str, str] | None = None,
    ) -> None:
        """`names` are those of the players, where they have any."""
        super().__init__(app)
        self._way_back, self._names = way_back, names or {}
        assert game.outcome is not None
        self._game, self._outcome, self._stage = game, game.outcome, stage
        self._kind = kind_of(game.setup.scenario)
        self.reword()
        self.rows: list[tuple[FRect, Side, Entry]] = []
        """Where each line was last drawn."""

    def reword(self) -> None:
        self.title, self._how = self._kind.verdict_of(self._game.state)
        self._sheets = {side: self._kind.sheet(self._game, side) for side in SIDES}

    def lay_out(self) -> None:
        inner, width = self.inner, self.inner.width / 2 - 8
        self._boxes = {
            side: FRect(inner.left + n * (width + 16), inner.top + 34, width, inner.height - 84)
            for n, side in enumerate(SIDES)
        }
        for side, box in self._boxes.items():
            self.fresh_scroll(side, FRect(box.left + 10, box.top + 60, box.width - 26, box.height - 68))
        app, game = self.app, self._game
        report = Command(tr("Battle report"), partial(print_report, app, game, self._names))
        app.widgets.button(FRect(inner.right - _REPORT, inner.top - 14, _REPORT, 30), report)
        self.footer(*self.commands())

    def commands(self) -> tuple[Command, ...]:
        app, game = self.app, self._game
        again = replace(game.setup, seed=fresh_seed())
        return (
            Command(tr("See the table"), app.close),
            Command(tr("Watch it again"), lambda: app.go.game(game)),
            Command(tr("Save as…"), lambda: app.open(SaveDialog(app, game))),
            self._way_back or Command(tr("Title screen"), app.go.title),
            Command(
                tr("Rematch"),
                lambda: app.go.start(again, set_up_for_me=False, back=self._way_back),
                primary=True,
            ),
        )

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            for row, side, entry in self.rows:
                if entry.events and row.collidepoint(self.app.pointed):
                    return self.app.open(TraceDialog(self.app, self._game, side, entry))
        return super().handle(event)

    def paint(self, pen: Pen) -> None:
        setup, inner = self._game.setup, self.inner
        length = self._stage.length(self._game.state.round)
        about = " · ".join((scenario_name(setup.scenario), length, tr("seed {seed}", seed=setup.seed)))
        pen.text(about, inner.right, self.box.top + 24, 13, MUTED, align="right", most=600)
        pen.paragraph(self._how, inner.left, inner.top - 12, inner.width - _REPORT - 12, 14, most_lines=2)
        pen.paragraph(
            tr("Click a line to see where it comes from."), inner.left, inner.bottom - 34, 200, 12, MUTED
        )
        self.rows = []
        for side, box in self._boxes.items():
            self._paint_side(pen, side, box)
            with self._scrolls[side].drawing(pen):
                self._paint_entries(pen, side, self._scrolls[side])

    def _who_played(self, players: Sequence[str]) -> str:
        seats = seats_of(self._game.setup)
        return listed(self._names.get(player) or level_name(seats[player]) for player in players)

    def _paint_side(self, pen: Pen, side: Side, box: FRect) -> None:
        setup, outcome = self._game.setup, self._outcome
        players, won = (
            [player for player in seats_of(setup) if side_of(player) == side],
            side == outcome.winner,
        )
        pen.box(box, RAISED, 8, SIDE_COLOURS[side] if won else EDGE)
        left, right = box.left + 16, box.right - 20
        lost = tr("loses") if outcome.winner else self._stage.without_a_winner(outcome.reason)
        result = tr("wins") if won else lost
        pen.side_mark(side, left + 7, box.top + 26, 7)
        forces = listed(dict.fromkeys(force_names(setup)[player] for player in players))
        pen.text(forces, left + 24, box.top + 13, 18, side_text(side), bold=True, most=box.width - 190)
        pen.text(
            f"{side_name(side)}, {self._who_played(players)}: {result}",
            left + 24,
            box.top + 37,
            12,
            MUTED,
            most=330,
        )
        pen.figure(f"{self._outcome.score[side]['total']} {spoken(self._kind.unit)}", right, box.top + 12, 26)

    def _paint_entries(self, pen: Pen, side: Side, scroll: Scroll) -> None:
        left, right, y = scroll.box.left + 6, scroll.box.right - 4, scroll.top
        width, pointer = right - left - _NAMES - 34, self.app.pointed
        for heading, entries in self._sheets[side].items():
            if entries:
                pen.heading(heading, left, y + 3, 12)
                pen.rule(left, y + _LINE, right - left, EDGE)
                y += _LINE + 3
            for entry in entries:
                size = 13 if pen.measure(entry.name, 13) <= _NAMES - 6 else 12
                lines = max(
                    len(pen.lines(entry.why, width, 12)), len(pen.lines(entry.name, _NAMES - 6, size))
                )
                height = _LINE + (lines - 1) * 12 * LEADING
                row = FRect(scroll.box.left, y, scroll.box.width, height)
                self.rows.append((row.clip(scroll.box), side, entry))
                if entry.events and self.rows[-1][0].collidepoint(pointer):
                    pen.box(row, EDGE, 4)
                pen.paragraph(entry.name, left, y + 14 - size, _NAMES - 6, size)
                pen.paragraph(entry.why, left + _NAMES, y + 2, width, 12, MUTED)
                if entry.points is not None:
                    pen.figure(str(entry.points), right, y + 1, 13, TEXT if entry.points else FAINT)
                y += height
        scroll.height = y - scroll.top


class TraceDialog(Dialog):
    """The events behind one line of the sheet. Each leads to its moment in the replay."""

    _PAGE, _ROW = 9, 42

    def __init__(self, app: App, game: AnyGame, side: Side, entry: Entry) -> None:
        super().__init__(app)
        self._game, self.story = game, story_of(game, entry)
        self.title = f"{side_name(side)}: {entry.name}" + (
            f", {entry.points}" if entry.points is not None else ""
        )
        self.size = 900, 140 + self._ROW * min(len(self.story), self._PAGE)

    def lay_out(self) -> None:
        for row, (number, _, _) in enumerate(self.story[self.first :][: self._PAGE]):
            command = Command(tr("Watch"), partial(self.app.go.replay, self._game, number))
            self.app.widgets.button(
                FRect(self.inner.right - 80, self.inner.top + self._ROW * row, 80, 30), command
            )
        more = self.more(tr("More ›"), len(self.story), self._PAGE)
        self.footer(*more, Command(tr("Back"), self.app.close, primary=True))

    def paint(self, pen: Pen) -> None:
        for row, (_, round_, line) in enumerate(self.story[self.first :][: self._PAGE]):
            x, y = self.inner.left, self.inner.top + self._ROW * row + 4
            pen.text(
                f"{sentence_case(kind_of(self._game.setup.scenario).round)} {round_}"
                if round_
                else tr("Set-up"),
                x,
                y,
                13,
                MUTED,
                most=90,
            )
            pen.paragraph(line.text, x + 96, y, self.inner.width - 190, 13, most_lines=2)
