"""After a battle, roll by roll; and the trade that ends it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from engine.core.errors import BadInput
from engine.core.state import Side
from engine.core.terms import term
from engine.games.skirmish.campaign import bot_spending
from engine.games.skirmish.campaign.aftermath import STAGE_OF
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.wording import STAGES, TRAITS, chore_text, happening_text, outcome_text
from engine.games.skirmish.forces import Trait
from engine.games.skirmish.names import TRAIT_NAMES
from engine.text.words import sentence_case
from scenes.games.skirmish.campaign.recruiting import RecruitingPage
from scenes.games.skirmish.campaign.warband_list import WarbandList, purse_text
from scenes.play.panels.dice import draw_die
from scenes.ui.app import App
from scenes.ui.names import named_later
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, GOLD, INK, MUTED, PANEL, RAISED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_DIE, _PROMPT = 26, 112


class AfterScreen(Page):
    def __init__(self, app: App, binder: Binder, number: int, side: Side, back: Callable[[], object]) -> None:
        super().__init__(app)
        tournament = binder.tournament
        self._binder, self._number, self._side, self._back = binder, number, side, back
        self.sequence = tournament.sequence(number, side)
        self.title = named_later("force", self.sequence.now.warband.name)
        self._told = len(self.sequence.now.story)
        self._following, self._round = True, tournament.round
        self._seen = self._as_stored()
        self._is_the_end = not tournament.allows_trade

    def store(self) -> None:
        with self._binder.changing() as tournament:
            if self._as_stored() != self._seen:
                self._back()
                raise BadInput(tr("The steps after this battle were changed elsewhere meanwhile."))
            tournament.keep(self._number, self._side, self.sequence)
            self._seen = self._as_stored()

    def _as_stored(self) -> tuple[object, ...]:
        tournament = self._binder.tournament
        table = tournament.table(self._round, self._number)
        return tournament.round, table.result, table.sides[self._side].after

    def keep(self) -> None:
        self._following = True
        self.app.rebuild()
        self.store()

    def _step(self) -> None:
        self._told = len(self.sequence.now.story)
        self.sequence.step()
        self.keep()

    def _roll_on(self) -> None:
        self._told = len(self.sequence.now.story)
        while not self.sequence.needs_a_choice:
            self.sequence.step()
        self.keep()

    def _learn(self, skill: Trait) -> None:
        self.sequence.learn(skill)
        self.keep()

    def _trade(self) -> None:
        self.app.show(TradeScreen(self.app, self))

    def finish(self) -> None:
        self.sequence.trade(self.sequence.now.warband)
        self.store()
        self._back()

    def lay_out(self) -> None:
        self._story, self._warband = self.columns(748, 480)
        tournament = self._binder.tournament
        self._outcome = outcome_text(tournament, tournament.tables[self._number], self._side)
        chore, sequence, commands = self.sequence.now.chore, self.sequence, list[Command]()
        if chore and chore.kind == "skill":
            commands = [
                Command(
                    sentence_case(term(TRAIT_NAMES, skill)), partial(self._learn, skill), tip=TRAITS[skill]
                )
                for skill in sequence.skills_for(chore.entry)
            ]
        elif chore and chore.kind == "trade" and self._is_the_end:
            commands = [Command(tr("Finish"), self.finish, "space", primary=True)]
        elif chore:
            go = self._trade if chore.kind == "trade" else self._step
            commands = [Command(chore_text(chore, sequence.rules)[1], go, "space", primary=True)]
        box = self._story
        width = box.width - 48 if len(commands) > 1 else 220
        self.app.widgets.row("next", FRect(box.right - 24 - width, box.bottom - 58, width, 38), commands)
        rest = Command(
            tr("Roll the rest"),
            self._roll_on,
            enabled=not sequence.needs_a_choice,
            tip=tr("Up to the next choice."),
        )
        self.footer([Command(tr("Leave for now"), self._back)], [rest])

    def paint(self, pen: Pen) -> None:
        now, sequence, box = self.sequence.now, self.sequence, self._story
        pen.text(self._outcome, self.area.right, self.area.top + 12, 15, MUTED, align="right", most=580)
        pen.box(box, PANEL, 8)
        stage, width = STAGE_OF[now.chore.kind] if now.chore else None, (box.width - 24) / len(STAGES)
        for place, (key, name) in enumerate(STAGES.items()):
            pill = FRect(box.left + 12 + width * place, box.top + 10, width - 6, 28)
            pen.box(pill, GOLD if key == stage else RAISED, 14)
            pen.across(name, pill.inflate(-12, 0), 5, 13, INK if key == stage else MUTED, bold=True)
        self._paint_story(pen, FRect(box.left + 16, box.top + 50, box.width - 36, box.height - 70 - _PROMPT))
        prompt = FRect(box.left + 12, box.bottom - _PROMPT - 10, box.width - 24, _PROMPT)
        pen.box(prompt, RAISED, 8, EDGE)
        if now.chore:
            last = now.chore.kind == "trade" and self._is_the_end
            text = tr("That was the last battle.") if last else chore_text(now.chore, sequence.rules)[0]
            pen.paragraph(text, prompt.left + 12, prompt.top + 12, prompt.width - 24, 16, most_lines=2)
        side = self._warband
        section(pen, side, purse_text(now.warband))
        scroll = self.scroll(
            "warband", FRect(side.left + 6, side.top + 36, side.width - 22, side.height - 44)
        )
        marked = now.chore.entry if now.chore and now.chore.who else None
        WarbandList(sequence.band, sequence.charts, self._side).draw(
            pen, now.warband, scroll, marked=marked, dead=now.dead
        )

    def _paint_story(self, pen: Pen, box: FRect) -> None:
        scroll, story = self.scroll("story", box), self.sequence.now.story
        heights = [max(26, (_DIE + 4) * -(-len(event.dice) // 7) + 2) for event in story]
        scroll.height = sum(heights)
        if self._following:
            scroll.offset, self._following = max(0.0, scroll.height - box.height), False
        if not story:
            pen.text(tr("The dice will fall here."), box.centerx, box.centery - 10, 14, FAINT, align="centre")
        with scroll.drawing(pen):
            y = scroll.top
            for number, (event, height) in enumerate(zip(story, heights, strict=True)):
                for place, face in enumerate(event.dice):
                    row, column = divmod(place, 7)
                    x = box.right - (min(len(event.dice), 7) - column - 0.5) * (_DIE + 4)
                    draw_die(
                        pen, self._side, face, x, y + (row + 0.5) * (_DIE + 4), _DIE, number < self._told
                    )
                room = box.width - min(len(event.dice), 7) * (_DIE + 4) - 8
                colour = TEXT if number >= self._told else MUTED
                pen.text(happening_text(event), box.left, y + 5, 14, colour, most=room)
                y += height


class TradeScreen(RecruitingPage):
    """Each change is kept at once, so the trade can be left half done."""

    title = later("Trade")

    def __init__(self, app: App, after: AfterScreen) -> None:
        super().__init__(app, after.sequence.draft())
        self._after = after

    def changed(self) -> None:
        sequence = self._after.sequence
        sequence.now = replace(sequence.now, warband=self.draft.warband)
        self._after.store()

    def lay_out(self) -> None:
        super().lay_out()
        draft, loot = self.draft, self.draft.warband.loot
        sales = [
            Command(
                tr("Sell 1 for {price}", price=draft.price_of(1)),
                partial(self.change, draft.sell, 1),
                enabled=loot > 0,
            ),
            Command(
                tr("Sell all for {price}", price=draft.price_of(loot)),
                partial(self.change, draft.sell, loot),
                enabled=loot > 0,
            ),
        ]
        self.app.widgets.row(
            "sales", FRect(self._entry.left, self.area.top + 4, self._entry.width, 32), sales
        )
        bot = Command(
            tr("Spend it for me"), partial(self.change, bot_spending.shop, draft), tip=tr("As a bot would.")
        )
        back = Command(tr("Back"), partial(self.app.show, self._after))
        self.footer([back, self.undo], [bot, Command(tr("Done"), self._after.finish, primary=True)])

    def paint(self, pen: Pen) -> None:
        text = tr("Pieces of loot: {loot}", loot=self.draft.warband.loot)
        pen.figure(text, self._list.right, self.area.top + 9, 16)
        super().paint(pen)
