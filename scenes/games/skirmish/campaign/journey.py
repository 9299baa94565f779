"""The campaign: the next battle's story and armies, and at the end the warband's own story."""

from __future__ import annotations

from functools import partial

from pygame import FRect

from engine.core.state import Side
from engine.games.skirmish.campaign.standings import seat_in
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.wording import outcome_text
from engine.text.language import named
from scenes.games.skirmish.campaign.entrant import draw_story, export_warband
from scenes.games.skirmish.campaign.main_page import MainPage
from scenes.games.skirmish.campaign.rounds import RoundsScreen
from scenes.games.skirmish.campaign.warband_list import WarbandList, side_heading
from scenes.games.skirmish.table import Preview
from scenes.ui.app import App
from scenes.ui.names import named_later, scenario_name, scenario_summary
from scenes.ui.page import section
from scenes.ui.pen import Pen
from scenes.ui.style import FAINT, GOLD, INK, MUTED, PANEL, RAISED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_PILL_FOR_A_NAME = 120
_HERO = 0
"""The entrant whose story it is."""


class JourneyScreen(MainPage):
    def __init__(self, app: App, binder: Binder) -> None:
        super().__init__(app, binder)
        self.title, self._left_after = named_later("campaign", self.record.name), False

    @property
    def _ended(self) -> bool:
        return self.tournament.is_over and not any(self.tournament.unfinished())

    def come_back(self) -> None:
        """Straight on to the steps after a battle that has just ended."""
        super().come_back()
        tables = self.tournament.tables
        for number, side in self.tournament.unfinished():
            if (after := tables[number].sides[side].after) and not after.dice_used and not self._left_after:
                self.after(number, side)
                break

    def after(self, number: int, side: Side) -> None:
        self._left_after = True
        super().after(number, side)

    def play(self, number: int, *, set_up_for_me: bool = False) -> None:
        self._left_after = False
        super().play(number, set_up_for_me=set_up_for_me)

    def lay_out(self) -> None:
        tournament = self.tournament
        self._boxes = self.columns(748, 480) if self._ended else self.columns(400, 408, 408)
        self._map, self._rank = None, next(row for row in tournament.standings() if row.entrant == _HERO)
        if not self._ended:
            self._map = Preview(tournament.setup(tournament.round, 0))
        standings = Command(tr("Standings"), self._show_standings, enabled=not self.queue)
        left = [
            Command(tr("Title screen"), self.app.go.title),
            Command(tr("Rules"), self.open_rules, "f2"),
        ]
        steps = self._next_steps()
        self.footer([*left, standings], steps)

    def _show_standings(self) -> None:
        app, binder = self.app, self.binder
        app.show(RoundsScreen(app, binder, lambda: app.show(JourneyScreen(app, binder))))

    def _next_steps(self) -> list[Command]:
        tournament = self.tournament
        for number, side in tournament.unfinished():
            name = tournament.name_of(tournament.tables[number].sides[side])
            return [
                Command(
                    tr("After the battle: {name}", name=name), partial(self.after, number, side), primary=True
                )
            ]
        for number in (n for n in tournament.open_tables if n not in tournament.bot_tables):
            if self.binder.battle_file(tournament.round, number).exists():
                return [Command(tr("Back to the battle"), partial(self.play, number), primary=True)]
            quick = partial(self.play, number, set_up_for_me=True)
            return [
                Command(tr("Set up for me"), quick),
                Command(tr("To battle"), partial(self.play, number), primary=True),
            ]
        if tournament.open_tables:
            if not self.stalled:
                self.simulate(tournament.bot_tables)
            waiting = tr("Tables still playing: {count}", count=len(tournament.open_tables))
            return [Command(waiting, partial(self.simulate, tournament.bot_tables), enabled=not self.queue)]
        if tournament.is_over:
            return [
                Command(
                    tr("Keep the warband"), partial(export_warband, self.app, tournament, _HERO), primary=True
                )
            ]
        return [Command(tr("On to the next battle"), self.next_round, primary=True)]

    def paint(self, pen: Pen) -> None:
        tournament, scenarios = self.tournament, self.record.scenarios
        width = min(190.0, 780 / len(scenarios))
        for number, scenario in enumerate(scenarios):
            pill = FRect(
                self.area.right - width * (len(scenarios) - number) + 6, self.area.top + 6, width - 6, 28
            )
            now = number == tournament.round and not self._ended
            pen.box(pill, GOLD if now else RAISED, 14)
            ink = INK if now else TEXT if number <= tournament.round else FAINT
            label = scenario_name(scenario) if width >= _PILL_FOR_A_NAME else str(number + 1)
            pen.across(label, pill.inflate(-12, 0), 5, 12.5, ink, bold=now)
        if self._ended:
            self._paint_the_end(pen)
            return
        self._paint_the_story(pen, self._boxes[0])
        seat = seat_in(tournament.tables, _HERO)
        for box, (side, place) in zip(self._boxes[1:], seat[0].sides.items() if seat else (), strict=False):
            self._paint_warband(pen, box, place.entrant, side)

    def _paint_the_story(self, pen: Pen, box: FRect) -> None:
        tournament, seat = self.tournament, seat_in(self.tournament.tables, _HERO)
        pen.box(box, PANEL, 8)
        scroll = self.scroll("tale", FRect(box.left + 16, box.top + 12, box.width - 32, box.height - 24))
        with scroll.drawing(pen):
            x, y, width = scroll.box.left, scroll.top, scroll.box.width
            if seat and seat[0].is_decided:
                y = pen.paragraph(outcome_text(tournament, *seat), x, y, width, 17, GOLD, bold=True) + 8
            if story := self.record.rules.battles[tournament.round].story:
                y = pen.paragraph(named("campaign", story), x, y, width, 14) + 14
            else:
                y = (
                    pen.paragraph(
                        scenario_name(self.record.scenarios[tournament.round]), x, y, width, 17, bold=True
                    )
                    + 14
                )
            if self._map:
                self._map.draw(pen, FRect(x + width / 2 - 110, y, 220, 220))
            y = pen.paragraph(
                scenario_summary(self.record.scenarios[tournament.round]), x, y + 232, width, 12.5, MUTED
            )
            scroll.height = y - scroll.top

    def _paint_warband(self, pen: Pen, box: FRect, entrant: int, side: Side) -> None:
        tournament = self.tournament
        warband = tournament.warband_of(entrant)
        side_heading(pen, box, side, named("force", warband.name), box.width - 44)
        about = tr(
            "{name} · Prestige {prestige}",
            name=self.record.entrants[entrant].name,
            prestige=tournament.force_of(warband).prestige,
        )
        pen.text(about, box.left + 12, box.top + 34, 12, MUTED, most=box.width - 226)
        scroll = self.scroll(side, FRect(box.left + 6, box.top + 56, box.width - 22, box.height - 64))
        WarbandList(tournament.band_of(warband), self.record.charts, side).draw(pen, warband, scroll)

    def _paint_the_end(self, pen: Pen) -> None:
        box, rank = self._boxes[0], self._rank
        section(pen, box, tr("The story of the warband"))
        score = tr(
            "Place {place} of {count}, with {dp} DP and {mp} MP",
            place=rank.place,
            count=len(self.record.entrants),
            dp=rank.dp,
            mp=rank.mp,
        )
        pen.text(score, box.left + 12, box.top + 32, 26, bold=True, most=box.width - 24)
        scroll = self.scroll("story", FRect(box.left + 12, box.top + 78, box.width - 28, box.height - 88))
        draw_story(pen, self.tournament, _HERO, scroll)
        self._paint_warband(pen, self._boxes[1], _HERO, "red")
