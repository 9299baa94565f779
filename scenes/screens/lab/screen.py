"""The lab: which bots play the game that was set up, what is varied, and what comes of it."""

from __future__ import annotations

import dataclasses
import webbrowser
from functools import partial
from typing import get_args

from msgspec.structs import replace
from pygame import FRect

from engine.bots.seats import HELPER, LEVELS, level_name
from engine.core.errors import BadInput
from engine.core.options import Option, Value, value_text
from engine.core.players import side_of
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.games.bots import BOTS
from engine.games.option_names import option_name, option_text, value_shown
from engine.games.registry import AnySetup, seats_of
from engine.games.saves import load
from engine.lab.figures import figure_of
from engine.lab.job import Job, Swap, make_job, of_side
from engine.lab.report import replay_file
from engine.lab.running import time_left
from engine.lab.summary import BOTS_ARE_NOT_PEOPLE
from engine.text.words import listed
from scenes.screens.lab.experiment import Experiment
from scenes.screens.lab.findings import ROW, draw_findings, keys_of
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.names import name_of, scenario_name
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.routes import Choices
from scenes.ui.style import BAD, GOLD, MUTED, RAISED, TEXT, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_LEFT, _MOST_COMPARED, _LETTERS_IN_A_ROW = 360, 3, 40
_SWAPS = dict(
    zip(get_args(Swap), (later("Sides and forces"), later("Sides only"), later("Nothing")), strict=True)
)


class LabScreen(Page):
    """The scenario, the forces, the options and the seed are those of the set-up `page`."""

    title = later("Playtest lab")

    def __init__(self, app: App, page: Choices) -> None:
        super().__init__(app)
        self._page, self._setup = page, page.chosen()
        given = seats_of(self._setup)
        self._bots: dict[Side, str] = {side: given[side] if given[side] in BOTS else HELPER for side in SIDES}
        self._option: Option | None = None
        self._values: list[Value] = []
        self._games, self._variant = "200", 0
        self._swap: Swap = "all"
        self.experiment: Experiment | None = None
        self._was_running, self._note_top = False, 346
        if changes := page.changes():  # the usual value first, so that a difference is what the change does
            self._option, *self._values = changes[0]

    # The choices

    def _seated(self, setup: AnySetup) -> AnySetup:
        seats = {player: self._bots[side_of(player)] for player in setup.seats}
        return replace(setup, seats=seats)

    def job(self) -> Job:
        if not self._games.strip().isdecimal():
            raise BadInput(tr("“{games}” is not a whole number", games=self._games), place="games")
        option, setups = self._option, [("", self._setup)]
        if option:
            if len(self._values) < 2:
                raise BadInput(tr("pick two or more values to compare"), place=option.key)
            setups = [(value_text(value), self._page.chosen_with(option, value)) for value in self._values]
        seed = 1 if self._page.seed is None else self._page.seed
        seated = [(label, self._seated(setup)) for label, setup in setups]
        return make_job(seated, int(self._games), seed, self._swap, option.key if option else "")

    def _vary(self, option: Option | None) -> None:
        now = dict(self._page.offered())
        self._option = option
        self._values = list(dict.fromkeys((now[option], *option.choices)))[:2] if option else []
        self.app.rebuild()

    def _toggle(self, value: Value) -> None:
        others = [other for other in self._values if other != value]
        self._values = others if value in self._values else [*others, value][:_MOST_COMPARED]
        self.app.rebuild()

    def _start(self) -> None:
        self.experiment, self._variant, self._was_running = Experiment(self.job()), 0, True
        self.app.rebuild()

    def _watch(self, number: int) -> None:
        experiment = self.experiment
        assert experiment and experiment.run
        game = load(replay_file(experiment.run, experiment.report, self._variant, number))
        self.app.go.replay(game, back=Command(later("Back to the lab"), lambda: self.app.show(self)))

    def _open_report(self) -> None:
        assert self.experiment
        opened = webbrowser.open(self.experiment.report.as_uri())
        self.app.tell(
            Hint(
                tr("The report is in your browser") if opened else tr("No browser was found"),
                (str(self.experiment.report),),
            )
        )

    def close_down(self) -> None:
        if self.experiment and self.experiment.running:
            self.experiment.abandon()

    # Layout

    @property
    def busy(self) -> bool:
        return self._was_running

    def lay_out(self) -> None:
        area = self.area
        self._choices = FRect(area.left, area.top + 46, _LEFT, 560)
        box = self._results = FRect(area.left + _LEFT + 12, area.top + 46, area.width - _LEFT - 12, 560)
        self._scroll = self.fresh_scroll(
            "text", FRect(box.left + 12, box.top + 84, box.width - 34, box.height - 134)
        )
        if not self._was_running:
            self._lay_out_choices()
        self._lay_out_replays()
        self.update(0)

    def _field(self, top: float) -> FRect:
        return FRect(self._choices.right - 224, self._choices.top + top, 212, 28)

    def _lay_out_choices(self) -> None:
        widgets, box = self.app.widgets, self._choices
        for row, side in enumerate(SIDES):
            bots = [(level_name(name), name) for name in LEVELS]
            widgets.drop_down(
                self._field(64 + 58 * row), bots, self._bots[side], partial(self._bots.__setitem__, side)
            )
        swaps = [(label, swap) for swap, label in _SWAPS.items()]
        widgets.drop_down(self._field(184), swaps, self._swap, partial(setattr, self, "_swap"))
        widgets.entry(self._field(224), self._games, partial(setattr, self, "_games"))
        options: list[tuple[str, Option | None]] = [(tr("Nothing"), None)]
        options += [(option_name(option.key), option) for option, _ in self._page.offered()]
        widgets.drop_down(self._field(264), options, self._option, self._vary)
        if option := self._option:
            values = dict.fromkeys((*option.choices, dict(self._page.offered())[option]))
            toggles = [
                Command(value_shown(v), partial(self._toggle, v), primary=v in self._values) for v in values
            ]
            is_long = sum(len(toggle.label) + 2 for toggle in toggles) > _LETTERS_IN_A_ROW
            across = (len(toggles) + 1) // 2 if is_long else len(toggles)
            self._note_top = 346 + 34 * is_long
            for row in range(1 + is_long):
                line = FRect(box.left + 12, box.top + 306 + 34 * row, box.width - 24, 30)
                widgets.row(f"values {row}", line, toggles[row * across :][:across], 4)

    def _lay_out_replays(self) -> None:
        experiment, box, widgets = self.experiment, self._results, self.app.widgets
        if not (experiment and experiment.run and experiment.stage == "reported"):
            return

        def pick(variant: int) -> None:
            self._variant = variant
            self.app.rebuild()

        labels = [variant.label for variant in experiment.job.variants]
        if len(labels) > 1:
            following = Command(
                tr("of {variant} ›", variant=value_shown(labels[self._variant])),
                partial(pick, (self._variant + 1) % len(labels)),
            )
            widgets.button(FRect(box.right - 182, box.bottom - 40, 170, 30), following)
        examples = experiment.run.results.tallies[self._variant].examples()
        games = [Command(name, partial(self._watch, number)) for name, number in examples.items()]
        widgets.row("games", FRect(box.left + 70, box.bottom - 40, 118 * len(games), 30), games)

    def update(self, seconds: float) -> None:
        experiment, area, row = self.experiment, self.area, self.app.widgets.row
        if self._was_running and experiment and not experiment.running:
            self._was_running = False
            self.app.rebuild()
        idle = not self._was_running
        title = Command(tr("Title screen"), self.app.go.title)
        ways = [dataclasses.replace(way, enabled=idle) for way in (title, self._page.way_back())]
        row("ways", FRect(area.left, area.bottom - 52, _LEFT, 42), ways, 10)
        reported = bool(idle and experiment and experiment.stage == "reported")
        row(
            "report",
            FRect(area.right - 390, area.bottom - 52, 190, 42),
            [Command(tr("Open the report"), self._open_report, enabled=reported)],
        )
        main = Command(
            tr("Play the games"), self._start, primary=True, tip=tr("A run that was stopped goes on.")
        )
        if experiment and not idle:
            main = Command(
                tr("Stop"),
                experiment.stop,
                primary=True,
                enabled=experiment.stage == "playing",
                tip=tr("The finished games are kept."),
            )
        row("main", FRect(area.right - 190, area.bottom - 52, 190, 42), [main])

    # Drawing

    def hint(self) -> Hint | None:
        at, keys = (
            self.app.pointed,
            keys_of(self.experiment.snapshot) if self.experiment else [],
        )
        if self._scroll.box.collidepoint(at) and (row := int((at[1] - self._scroll.top) // ROW)) < len(keys):
            return Hint(figure_of(keys[row]).name, (figure_of(keys[row]).about,))
        return None

    def paint(self, pen: Pen) -> None:
        self._draw_choices(pen)
        section(pen, self._results, tr("Findings"))
        if self.experiment:
            self._draw_progress(pen, self.experiment)
            draw_findings(pen, self._scroll, self.experiment.job, self.experiment.snapshot)
        else:
            text = tr(
                "Bots play the game many times over, and the figures fill in here. Pick an option "
                "under Compare to see what it changes."
            )
            pen.paragraph(text, self._results.left + 12, self._results.top + 40, 600, 14, MUTED)

    def _draw_choices(self, pen: Pen) -> None:
        box, setup = self._choices, self._setup
        section(pen, box, scenario_name(setup.scenario))
        left, width = box.left + 12, box.width - 24
        changed = [f"{option_name(key)} = {value_shown(value)}" for key, value in self._page.settings.items()]
        pen.text(
            ", ".join(changed) or tr("With the usual options"), left, box.top + 32, 12, MUTED, most=width
        )
        rows = {
            tr("Swap"): (184, _SWAPS[self._swap]),
            tr("Games"): (224, self._games),
            tr("Compare"): (264, option_name(self._option.key) if self._option else tr("Nothing")),
        }
        for row, side in enumerate(SIDES):
            top = 64 + 58 * row
            rows[side_name(side)] = top, level_name(self._bots[side])
            pen.text(
                listed(name_of(force) for force in of_side(setup.forces, side)),
                left,
                box.top + top + 30,
                12,
                side_text(side),
                most=width,
            )
        for name, (top, value) in rows.items():
            pen.text(name, left, box.top + top + 4, 14, most=box.width - 242)
            if self._was_running:  # the fields are put away
                pen.text(value, self._field(top).left + 8, box.top + top + 5, 13, MUTED, most=176)
        if self._option:
            note = option_text(self._option)
            if self._values:
                note += " " + tr("Each is compared with {value}.", value=value_shown(self._values[0]))
            pen.paragraph(note, left, box.top + self._note_top, width, 12, TEXT, most_lines=6)
        pen.paragraph(BOTS_ARE_NOT_PEOPLE, left, box.bottom - 98, width, 11.5, MUTED, most_lines=6)

    def _draw_progress(self, pen: Pen, experiment: Experiment) -> None:
        box, (games, errors, *_) = self._results, experiment.snapshot
        track = FRect(box.left + 12, box.top + 36, box.width - 24, 10)
        pen.box(track, RAISED, 5)
        pen.box(FRect(track.topleft, (track.width * games / experiment.job.games, 10)), GOLD, 5)
        playing = time_left(experiment.run) if experiment.run else tr("starting")
        ended = tr("finished") if games == experiment.job.games else tr("stopped")
        stage = (
            {"playing": playing, "reporting": tr("writing the report")}.get(experiment.stage, ended)
            if self._was_running
            else ended
        )
        pen.text(
            trn(
                "{played} of {n} game, {stage}",
                "{played} of {n} games, {stage}",
                experiment.job.games,
                played=games,
                stage=stage,
            ),
            track.right,
            box.top + 9,
            13,
            MUTED,
            align="right",
        )
        if trouble := experiment.trouble or trn(
            "{n} game ended in an error; the report has the details.",
            "{n} games ended in an error; the report has the details.",
            errors,
        ) * bool(errors):
            pen.paragraph(trouble, box.left, self.area.bottom - 56, 460, 12.5, BAD, most_lines=3)
        if experiment.stage == "reported":
            pen.text(tr("Watch"), box.left + 12, box.bottom - 34, 13, MUTED, most=54)
