"""Beginning a campaign or a tournament: who takes part, with which warbands and options."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.core.errors import BadInput
from engine.core.options import Option, Value
from engine.core.players import HUMAN
from engine.core.threats import few
from engine.files.conform import conform
from engine.files.seating import fresh_seed
from engine.games.option_names import option_name, option_text, value_shown
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.enrolling import Applicant
from engine.games.skirmish.campaign.entrant_list import EntrantList
from engine.games.skirmish.campaign.entrant_names import as_read
from engine.games.skirmish.campaign.state import MOST_ENTRANTS
from engine.games.skirmish.campaign.storage import Binder, free_path
from engine.games.skirmish.recruiting import numbered
from engine.text.language import named, spoken
from scenes.games.skirmish.campaign.battles import BattlesDialog
from scenes.games.skirmish.campaign.builder import BuilderScreen
from scenes.games.skirmish.campaign.columns import ColumnsScreen
from scenes.games.skirmish.campaign.latecomer import warband_choices
from scenes.play.set_up_page import SEATS
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.dialog import QuestionDialog
from scenes.ui.names import named_later
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, FAINT, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_PAGE, _ROW = 10, 42
_FIELD_OF_BOTS = 7


class EnrolmentScreen(Page):
    def __init__(
        self, app: App, back: Callable[[], object], begun: Callable[[Binder], object], *, campaign: bool
    ) -> None:
        super().__init__(app)
        self._back, self._begun = back, begun
        self.title, self._campaign = later("New campaign") if campaign else later("New tournament"), campaign
        self._rules = enrolling.load_campaign()
        self._name, self._seed = named("campaign", self._rules.name), ""
        self._clock, self.fault = False, ""
        self._settings, self._shuffle = dict[str, Value](), fresh_seed()
        self._options: list[tuple[Option, Value]] = []
        self._choose_battles([battle.scenario for battle in self._rules.battles])
        self.applicants = [Applicant(tr("You") if campaign else numbered(tr("Player"), ()), "reikland")]
        self._listed: EntrantList | None = None
        self._given_names = {self.applicants[0].name}
        """Those that nobody typed."""
        self._list_warbands()
        self._against(_FIELD_OF_BOTS if campaign else 0)

    def _list_warbands(self) -> None:
        self._warbands = warband_choices()

    def _choose_battles(self, battles: list[str]) -> None:
        core = {key: value for key, value in self._settings.items() if self._needs_other_forces(key)}
        tables, scenarios, charts = enrolling.terms_of(enrolling.DEFAULT_CAMPAIGN, battles, core)
        self.battles, self._names = battles, [named_later("scenario", each.name) for each in scenarios]
        self._options = enrolling.options_of(tables, scenarios, charts)
        self._options.sort(key=lambda pair: not pair[0].needs_other_forces)
        keys = {option.key for option, _ in self._options}
        self._settings = {key: value for key, value in self._settings.items() if key in keys}

    def _needs_other_forces(self, key: str) -> bool:
        return any(option.key == key and option.needs_other_forces for option, _ in self._options)

    def _set_option(self, key: str, value: Value) -> None:
        self._settings[key] = value
        if self._needs_other_forces(key):  # each core has options of its own
            self._choose_battles(self.battles)

    def _battles_chosen(self, battles: list[str]) -> None:
        if battles != self.battles and self._name == named("campaign", self._rules.name):
            self._name = tr("My campaign") if self._campaign else tr("My tournament")
        self._do(partial(self._choose_battles, battles))

    # The entrants

    def _against(self, bots: int) -> None:
        del self.applicants[1:]
        self._listed = None
        for _ in range(bots or 1):
            self._add(bot=bool(bots))

    def _add(self, *, bot: bool) -> None:
        names, stock = [each.name for each in self.applicants], enrolling.stock_warbands()
        if bot:
            count = sum(each.seat != HUMAN for each in self.applicants)
            warband = enrolling.bots(count + 1, self._shuffle)[-1].warband
            self.applicants.append(enrolling.bots(1, 0, taken=names)[0]._replace(warband=warband))
        else:
            self.applicants.append(
                Applicant(
                    numbered(tr("Player"), {*names, numbered(tr("Player"), ())}),
                    stock[len(names) % len(stock)],
                )
            )
        self._given_names.add(self.applicants[-1].name)
        self.first = (len(self.applicants) - 1) // _PAGE * _PAGE

    def _do(self, change: Callable[[], object]) -> None:
        change()
        self.first, self.fault = min(self.first, max(0, len(self.applicants) - 1) // _PAGE * _PAGE), ""
        self.app.rebuild()

    def turn_to(self, first: int) -> None:
        self._do(partial(setattr, self, "first", first))

    def _set(self, index: int, field: str, value: str) -> None:
        self.applicants[index], self.fault = self.applicants[index]._replace(**{field: value}), ""

    def _browse(self) -> None:
        self.app.browse(tr("Open a list of entrants"), Path.home(), (".csv", ".txt"), self.take_file)

    def take_file(self, path: Path) -> None:
        """A warband becomes the first entrant's, and a spreadsheet replaces the list."""
        if path.suffix.lower() == ".toml" and self.applicants:
            self._set(0, "warband", str(path))
            self.first = 0
            self.app.rebuild()
            return
        listed = EntrantList(path)
        with suppress(BadInput):  # it is shown with the columns, where it may be mended
            if not listed.is_in_doubt:
                self._take(listed)
                return
        self._check(listed)

    def _check(self, listed: EntrantList) -> None:
        self.app.show(
            ColumnsScreen(self.app, listed, partial(self._take, listed), partial(self.app.show, self))
        )

    def _take(self, listed: EntrantList) -> None:
        stock, read = enrolling.stock_warbands(), listed.applicants()
        read = [a._replace(warband=a.warband or stock[n % len(stock)]) for n, a in enumerate(read)]
        self.app.show(self)
        known = {*map(as_read, (*(each.name for each in read), *self._given_names))}
        if not (typed := [each for each in self.applicants if as_read(each.name) not in known]):
            return self._enrol(listed, read, [])
        text = tr("You have typed in {names}, whom the spreadsheet lacks.", names=few(a.name for a in typed))
        answers = (
            Command(tr("Remove them"), partial(self._enrol, listed, read, [])),
            Command(tr("Keep them"), partial(self._enrol, listed, read, typed), primary=True),
        )
        return self.app.open(QuestionDialog(self.app, tr("Keep these entrants?"), text, answers))

    def _enrol(self, listed: EntrantList, read: list[Applicant], kept: list[Applicant]) -> None:
        self.applicants, self._listed, self.first, self.fault = [*read, *kept], listed, 0, ""
        self._given_names |= {each.name for each in read}
        self.app.rebuild()

    def _built(self, warband: str | None) -> None:
        self._list_warbands()
        if warband and self._campaign:
            self._set(0, "warband", warband)
        self.app.show(self)

    def _start(self) -> None:
        try:
            seed = conform(self._seed, int, "seed") if self._seed.strip() else None
            tournament = enrolling.found(
                self._name,
                self.applicants,
                seed,
                campaign=self._campaign,
                clock=self._clock,
                options=self._settings,
                battles=self.battles,
            )
            binder = Binder(tournament, free_path(tournament.record.name))
            binder.save()
        except BadInput as fault:
            self.fault = str(fault)
            return
        self._begun(binder)

    # Layout

    def lay_out(self) -> None:
        app, widgets = self.app, self.app.widgets
        self._people, self._terms = people, terms = self.columns(800, 428)
        for row, index in enumerate(range(len(self.applicants))[self.first :][:_PAGE]):
            self._lay_out_row(index, people.left + 44, people.top + 90 + _ROW * row)
        room = len(self.applicants) < MOST_ENTRANTS
        offers = [
            Command(tr("Add a person"), partial(self._do, partial(self._add, bot=False)), enabled=room),
            Command(tr("Add a bot"), partial(self._do, partial(self._add, bot=True)), enabled=room),
            Command(
                tr("Read a spreadsheet…"),
                self._browse,
                tip=tr("A CSV file with a name, a warband and a seat in each row."),
            ),
        ]
        if self._campaign:
            fields = {
                tr("Against a friend"): 0,
                tr("Against one bot"): 1,
                tr("Against a field of bots"): _FIELD_OF_BOTS,
            }
            offers = [
                Command(name, partial(self._do, partial(self._against, n))) for name, n in fields.items()
            ]
        widgets.row("offers", FRect(people.left + 12, people.top + 38, people.width - 24, 34), offers, 8)
        for more in self.more(tr("More ›"), len(self.applicants), _PAGE):
            widgets.button(FRect(people.right - 112, people.bottom - 44, 100, 32), more)
        if listed := self._listed:
            check = Command(tr("Columns…"), lambda: self._check(copy(listed)))
            widgets.button(FRect(people.left + 12, people.bottom - 44, 110, 32), check)
        field = FRect(terms.left + 110, terms.top + 38, terms.width - 122, 30)
        widgets.entry(field, self._name, partial(setattr, self, "_name"))
        widgets.entry(field.move(0, 38), self._seed, partial(setattr, self, "_seed"))
        battles = Command(
            trn("{n} battle…", "{n} battles…", len(self.battles)),
            lambda: app.open(BattlesDialog(app, self.battles, self._battles_chosen)),
            tip=", ".join(map(spoken, self._names)),
        )
        widgets.button(field.move(0, 76), battles)
        build = Command(tr("Build a warband…"), lambda: app.show(BuilderScreen(app, self._built)))
        self.footer(
            [Command(tr("Back"), self._back), build],
            [Command(tr("Begin"), self._start, primary=True)],
        )

    def _lay_out_row(self, index: int, x: float, y: float) -> None:
        widgets, (name, warband, seat) = self.app.widgets, self.applicants[index]
        own = [(Path(warband).name, warband)] * all(warband != known for _, known in self._warbands)
        widgets.entry(FRect(x, y, 230, 32), name, partial(self._set, index, "name"))
        widgets.drop_down(
            FRect(x + 238, y, 280, 32), [*own, *self._warbands], warband, partial(self._set, index, "warband")
        )
        widgets.drop_down(FRect(x + 526, y, 172, 32), SEATS, seat, partial(self._set, index, "seat"))
        if index or not self._campaign:
            widgets.button(
                FRect(x + 706, y, 38, 32),
                Command("×", partial(self._do, partial(self.applicants.pop, index))),
            )

    def paint(self, pen: Pen) -> None:
        people, terms = self._people, self._terms
        section(pen, people, tr("Entrants: {count}", count=len(self.applicants)))
        for row, index in enumerate(range(len(self.applicants))[self.first :][:_PAGE]):
            pen.text(str(index + 1), people.left + 34, people.top + 97 + _ROW * row, 13, FAINT, align="right")
        pen.paragraph(self.fault, self.area.left + 330, self.area.bottom - 54, 780, 13, BAD, most_lines=3)
        if self._listed:
            account = " ".join(self._listed.account())
            pen.paragraph(account, people.left + 134, people.bottom - 54, 540, 12, MUTED, most_lines=3)
        section(pen, terms, tr("Terms"))
        x = terms.left + 12
        pen.text(tr("Name"), x, terms.top + 44, 13, MUTED)
        pen.text(tr("Seed, if any"), x, terms.top + 82, 13, MUTED, most=94)
        pen.text(tr("Scenarios"), x, terms.top + 120, 13, MUTED, most=94)
        tip = tr("When time is called, nobody gets the objective's points.")
        clock = Chip(
            trn("A battle clock of {n} minute", "A battle clock of {n} minutes", self._rules.clock.minutes),
            self._toggle_clock,
            self._clock,
            tip,
        )
        self.chips.draw(pen, FRect(x, terms.top + 156, terms.width - 24, HEIGHT + 6), clock)
        scroll = self.scroll("options", FRect(x, terms.top + 198, terms.width - 28, terms.height - 206))
        with scroll.drawing(pen):
            y = scroll.top
            for option, usual in self._options:
                pen.text(option_name(option.key), x, y, 13, bold=True)
                y = pen.paragraph(option_text(option), x, y + 19, scroll.box.width, 11.5, MUTED)
                now, choose = (
                    self._settings.get(option.key, usual),
                    partial(self._set_option, option.key),
                )
                chips = (
                    Chip(value_shown(c), partial(choose, c), c == now, of=option.key) for c in option.choices
                )
                y = self.chips.flow(pen, chips, x, y + 4, scroll.box.width) + 8
            scroll.height = y - scroll.top

    def _toggle_clock(self) -> None:
        self._clock = not self._clock
