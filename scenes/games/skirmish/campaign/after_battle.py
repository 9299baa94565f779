"""After a battle, roll by roll; and the trade that ends it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from engine.core.errors import BadInput
from engine.core.state import Side, opponent
from engine.games.skirmish.campaign import bot_spending
from engine.games.skirmish.campaign.bot_choices import best
from engine.games.skirmish.campaign.chores import STAGE_OF, Choice
from engine.games.skirmish.campaign.step_words import STAGES, choice_text, chore_text, happening_text
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.campaign.wording import outcome_text
from scenes.games.skirmish.campaign.recruiting import RecruitingPage
from scenes.games.skirmish.campaign.warband_list import WarbandList, purse_text
from scenes.play.panels.dice import draw_die
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.hint import Hint
from scenes.ui.names import named_later
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, FAINT, GOLD, INK, MUTED, NIGHT, PANEL, RAISED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_DIE, _PROMPT, _MOST_PROMPT = 26, 112, 250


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
        self._scrolls.pop("choices", None)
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

    def _choose(self, choice: Choice) -> None:
        self._told = len(self.sequence.now.story)
        self.sequence.choose(choice)
        self.keep()

    def _choose_for_me(self) -> None:
        self._choose(best(self.sequence, others=self.sequence.rival() or 0))

    def _hurry(self) -> None:
        """The other side's steps are taken up to its sale."""
        with self._binder.changing() as tournament:
            if self._as_stored() == self._seen and self.sequence.is_waiting:
                tournament.hurry(self._number, opponent(self._side))
        if self.sequence.is_waiting:
            self.store()
        else:
            self._step()

    def _trade(self) -> None:
        self.app.show(TradeScreen(self.app, self))

    def finish(self) -> None:
        self.sequence.trade(self.sequence.now.warband)
        self.store()
        self._back()
        for event in self.sequence.now.story[-1:]:
            if event.kind in ("stolen", "not_stolen"):
                self.app.tell(Hint(tr("Thieves"), (happening_text(event, self.sequence.charts),)))

    def lay_out(self) -> None:
        self._story, self._warband = self.columns(748, 480)
        tournament = self._binder.tournament
        self._outcome = outcome_text(tournament, tournament.tables[self._number], self._side)
        chore, sequence, commands = self.sequence.now.chore, self.sequence, list[Command]()
        self._choices = [self._chip(choice) for choice in sequence.choices()]
        if chore and chore.kind == "trade" and self._is_the_end:
            commands = [Command(tr("Finish"), self.finish, "space", primary=True)]
        elif chore and sequence.is_waiting:
            tip = tr("Their choices are made for them, and they keep what loot they may.")
            commands = [Command(chore_text(sequence, chore)[1], self._hurry, tip=tip)]
        elif chore and not self._choices:
            go = self._trade if chore.kind == "trade" else self._step
            commands = [Command(chore_text(sequence, chore)[1], go, "space", primary=True)]
        box = self._story
        self.app.widgets.row("next", FRect(box.right - 244, box.bottom - 58, 220, 38), commands)
        bot = [Command(tr("Choose for me"), self._choose_for_me, tip=tr("As a bot would."))] * bool(
            self._choices
        )
        rest = Command(
            tr("Roll the rest"),
            self._roll_on,
            enabled=not sequence.needs_a_choice,
            tip=tr("Up to the next choice."),
        )
        self.footer([Command(tr("Leave for now"), self._back)], [*bot, rest])

    def _chip(self, choice: Choice) -> Chip:
        label, tip = choice_text(self.sequence, choice)
        return Chip(label, partial(self._choose, choice), tip=tip, of="choice")

    def _prompt_height(self, pen: Pen, width: float) -> float:
        """It grows with the choices, which scroll if they are very many."""
        rows, x = 1, 0.0
        for wide in (min(pen.measure(chip.label, 12) + 18, width) for chip in self._choices):
            rows, x = (rows + 1, wide + 4) if x + wide > width else (rows, x + wide + 4)
        return max(_PROMPT, min(_MOST_PROMPT, 54 + rows * (HEIGHT + 4)))

    def paint(self, pen: Pen) -> None:
        now, sequence, box = self.sequence.now, self.sequence, self._story
        pen.text(self._outcome, self.area.right, self.area.top + 12, 15, MUTED, align="right", most=580)
        pen.box(box, PANEL, 8)
        stage, width = STAGE_OF[now.chore.kind] if now.chore else None, (box.width - 24) / len(STAGES)
        for place, (key, name) in enumerate(STAGES.items()):
            pill = FRect(box.left + 12 + width * place, box.top + 10, width - 6, 28)
            pen.box(pill, GOLD if key == stage else RAISED, 14)
            pen.across(name, pill.inflate(-12, 0), 5, 13, INK if key == stage else MUTED, bold=True)
        height = self._prompt_height(pen, box.width - 52)
        self._paint_story(pen, FRect(box.left + 16, box.top + 50, box.width - 36, box.height - 70 - height))
        prompt = FRect(box.left + 12, box.bottom - height - 10, box.width - 24, height)
        pen.box(prompt, NIGHT if self._choices else RAISED, 8, GOLD if self._choices else EDGE)
        if now.chore:
            last = now.chore.kind == "trade" and self._is_the_end
            text = tr("That was the last battle.") if last else chore_text(sequence, now.chore)[0]
            y = (
                pen.paragraph(text, prompt.left + 12, prompt.top + 12, prompt.width - 24, 16, most_lines=2)
                + 10
            )
            room = self.scroll("choices", FRect(prompt.left + 12, y, box.width - 52, prompt.bottom - y - 4))
            with room.drawing(pen):
                room.height = (
                    self.chips.flow(pen, self._choices, room.box.left, room.top, room.box.width) - room.top
                )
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
        texts = [happening_text(event, self.sequence.charts) for event in story]
        rooms = [box.width - min(len(event.dice), 7) * (_DIE + 4) - 8 for event in story]
        heights = [
            max(7 + 19 * len(pen.lines(text, room, 14)), (_DIE + 4) * -(-len(event.dice) // 7) + 2)
            for event, text, room in zip(story, texts, rooms, strict=True)
        ]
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
                colour = TEXT if number >= self._told else MUTED
                pen.paragraph(texts[number], box.left, y + 5, rooms[number], 14, colour)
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
            "sales",
            FRect(self._entry.left, self.area.top + 4, self._entry.width, 32),
            sales * draft.sells_loot,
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
