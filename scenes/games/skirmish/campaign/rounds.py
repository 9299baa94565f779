"""The organiser's screen: a round's tables, and the standings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.errors import BadInput
from engine.files.outputs import write_output
from engine.games.skirmish.campaign.standings import points_at
from engine.games.skirmish.campaign.state import Table
from engine.games.skirmish.campaign.storage import STANDINGS, Binder, standings_csv
from scenes.games.skirmish.campaign.battle import names_at
from scenes.games.skirmish.campaign.entrant import EntrantScreen
from scenes.games.skirmish.campaign.latecomer import LatecomerDialog
from scenes.games.skirmish.campaign.main_page import MainPage
from scenes.games.skirmish.campaign.projector import BoardScreen
from scenes.games.skirmish.campaign.result_form import FormScreen
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.dialog import QuestionDialog
from scenes.ui.names import named_later, scenario_name
from scenes.ui.page import section
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, GOLD, MUTED, RAISED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_TABLE, _STANDING = 58, 28


class RoundsScreen(MainPage):
    def __init__(self, app: App, binder: Binder, back: Callable[[], object]) -> None:
        super().__init__(app, binder)
        self.title, self.shown = named_later("campaign", self.record.name), self.tournament.round
        self._newest, self._back = self.shown, back

    def lay_out(self) -> None:
        app, tournament, record = self.app, self.tournament, self.record
        if self._newest != tournament.round:
            self.shown = self._newest = tournament.round
        self._tables, self._standings = self.columns(790, 438)
        self._rows, self._saved = tournament.standings(), self.binder.saved_tables(self.shown)
        self._unfinished = set(tournament.unfinished())
        left = [
            Command(tr("Back"), self._back),
            Command(tr("Rules"), self.open_rules, "f2"),
            Command(tr("Export CSV…"), self._ask_to_export),
            Command(tr("Projector"), lambda: app.show(BoardScreen(app, self.binder, self.come_back))),
        ]
        if not (record.campaign or tournament.is_played_out):
            left.append(Command(tr("Late entrant…"), lambda: app.open(LatecomerDialog(app, self.binder))))
        bots = [number for number in tournament.bot_tables if number not in self.queue]
        ready = not (tournament.open_tables or self.queue)
        right = [
            Command(tr("Simulate the bots' tables"), partial(self._simulate, *bots), enabled=bool(bots)),
            Command(tr("Next round"), self._ask_for_the_next, primary=True, enabled=ready),
        ]
        self.footer(left, right[: 1 if tournament.is_last_round else 2] * (not tournament.is_over))

    def _simulate(self, *tables: int) -> None:
        self.simulate(tables)
        self.app.rebuild()

    def _ask_to_simulate(self, number: int) -> None:
        if number not in self._saved:
            self._simulate(number)
            return
        answer = Command(tr("Simulate it"), partial(self._simulate, number), primary=True)
        text = tr("A battle has been begun at this table. The bots would start afresh, and it would be lost.")
        self.app.open(QuestionDialog(self.app, tr("Give up the battle?"), text, [answer]))

    def _show_round(self, round_: int) -> None:
        self.shown = round_
        self.app.rebuild()

    def _ask_for_the_next(self) -> None:
        if not (waiting := len(list(self.tournament.unfinished()))):
            self.next_round()
            return
        text = tr(
            (
                "Warbands that have not been through the steps after the battle: {waiting}. Their dice "
                "will be rolled for them and their skills chosen, and they will keep their loot and crowns."
            ),
            waiting=waiting,
        )
        answer = Command(tr("Roll for them"), self.next_round, primary=True)
        self.app.open(QuestionDialog(self.app, tr("Pair the next round?"), text, [answer]))

    def _ask_to_export(self) -> None:
        text = tr(
            "A Polish or German spreadsheet expects semicolons between the cells, and an English one commas."
        )
        answers = (
            Command(tr("Semicolons"), partial(self._export, ";")),
            Command(tr("Commas"), partial(self._export, ",")),
        )
        self.app.open(QuestionDialog(self.app, tr("Export the standings"), text, answers))

    def _export(self, separator: str) -> None:
        path = self.binder.path.with_name(tr("{name} standings", name=self.binder.path.stem) + ".csv")
        write_output(path, STANDINGS, standings_csv(self.tournament, separator))
        self.app.tell_saved(path)

    def _enter_form(self, number: int) -> None:
        self.app.show(FormScreen(self.app, self.binder, self.shown, number, self.come_back))

    def _watch(self, number: int) -> None:
        game = self.binder.battle(self.shown, number)
        if not (game and game.outcome):
            raise BadInput(tr("There is no finished game of this table to watch."))
        names = names_at(self.tournament, self.tournament.table(self.shown, number))
        self.app.go.replay(game, back=Command(later("Back"), self.come_back), names=names)

    # Drawing

    def paint(self, pen: Pen) -> None:
        box, record = self._tables, self.record
        section(
            pen,
            box,
            tr(
                "Round {number}: {scenario}",
                number=self.shown + 1,
                scenario=scenario_name(record.scenarios[self.shown]),
            ),
        )
        for round_ in range(len(record.scenarios)):
            show = partial(self._show_round, round_) if round_ < len(record.rounds) else None
            rect = FRect(box.right - 12 - 34 * (len(record.scenarios) - round_), box.top + 7, 30, HEIGHT)
            self.chips.draw(pen, rect, Chip(str(round_ + 1), show, round_ == self.shown, of="round"))
        scroll = self.scroll("tables", FRect(box.left + 12, box.top + 40, box.width - 28, box.height - 48))
        with scroll.drawing(pen):
            for number, table in enumerate(record.rounds[self.shown]):
                row = FRect(scroll.box.left, scroll.top + _TABLE * number, scroll.box.width, _TABLE)
                if row.colliderect(scroll.box):
                    self._paint_table(pen, row, number, table)
            scroll.height = _TABLE * len(record.rounds[self.shown])
        self._paint_standings(pen, self._standings)

    def _paint_table(self, pen: Pen, row: FRect, number: int, table: Table) -> None:
        pen.rule(row.left, row.top, row.width, EDGE)
        pen.text(
            "" if table.is_bye else str(number + 1),
            row.left + 14,
            row.top + 16,
            18,
            FAINT,
            bold=True,
            align="centre",
        )
        for line, (side, place) in enumerate(table.sides.items()):
            y, won = row.top + 5 + 25 * line, table.result is not None and table.result.winner == side
            pen.side_mark(side, row.left + 42, y + 11)
            pen.text(
                self.tournament.name_of(place),
                row.left + 56,
                y + 1,
                14,
                GOLD if won else TEXT,
                bold=won,
                most=200,
            )
            if points := points_at(self.record, table, side):
                pen.text(tr("{mp} MP", mp=points.mp), row.left + 320, y + 3, 12, MUTED, align="right")
                pen.text(tr("{dp} DP", dp=points.dp), row.left + 376, y + 1, 14, bold=True, align="right")
            if self.shown == self.tournament.round and (number, side) in self._unfinished:
                chip = Chip(
                    tr("After the battle…"), partial(self.after, number, side), True, of=f"{number} {side}"
                )
                self.chips.draw(pen, FRect(row.left + 390, y, 150, HEIGHT - 2), chip)
        note = (
            tr("Playing…")
            if number in self.queue
            else tr("A bye")
            if table.is_bye
            else tr("Conceded") * bool(table.conceded)
        )
        pen.text(note, row.right - 8, row.top + 19, 13, MUTED, align="right")
        for column, chip in enumerate(reversed([] if note else self._chips_for(number, table))):
            self.chips.draw(
                pen,
                FRect(row.right - 108 * (column + 1) + 4, row.top + 14, 104, 30),
                chip._replace(of=str(number)),
            )

    def _chips_for(self, number: int, table: Table) -> list[Chip]:
        form = partial(self._enter_form, number)
        if table.result:
            watch = [Chip(tr("Watch"), partial(self._watch, number))] * (number in self._saved)
            return [*watch, Chip(tr("Correct…"), form, tip=tr("The standings follow."))]
        return [
            Chip(tr("Go on") if number in self._saved else tr("Play here"), partial(self.play, number)),
            Chip(tr("Simulate"), partial(self._ask_to_simulate, number), tip=tr("Bots play both sides.")),
            Chip(tr("Enter result…"), form, tip=tr("For a game on a real table.")),
        ]

    def _paint_standings(self, pen: Pen, box: FRect) -> None:
        section(pen, box, tr("Final standings") if self.tournament.is_over else tr("Standings"))
        scroll = self.scroll("standings", FRect(box.left + 6, box.top + 40, box.width - 22, box.height - 48))
        rights = [scroll.box.right - offset for offset in (122, 72, 8)]
        for name, right in zip((tr("DP"), tr("MP"), tr("Prestige")), rights, strict=True):
            pen.text(name, right, box.top + 20, 11, MUTED, align="right")
        with scroll.drawing(pen):
            for line, standing in enumerate(self._rows):
                row = FRect(scroll.box.left, scroll.top + _STANDING * line, scroll.box.width, _STANDING)
                if self.chips.area(
                    pen, row, Chip(standing.name, partial(self._open, standing.entrant), of="standings")
                ):
                    pen.box(row, RAISED, 5)
                colour = FAINT if standing.dropped else TEXT
                name = (
                    tr("{standing} (dropped out)", standing=standing.name)
                    if standing.dropped
                    else standing.name
                )
                pen.text(str(standing.place), row.left + 26, row.top + 4, 14, MUTED, align="right")
                pen.text(name, row.left + 38, row.top + 4, 14, colour, most=row.width - 196)
                for value, right in zip((standing.dp, standing.mp, standing.prestige), rights, strict=True):
                    pen.text(
                        str(value), right, row.top + 4, 14, colour, bold=right == rights[0], align="right"
                    )
            scroll.height = _STANDING * len(self._rows)

    def _open(self, entrant: int) -> None:
        self.app.show(EntrantScreen(self.app, self.binder, entrant, self.come_back))
