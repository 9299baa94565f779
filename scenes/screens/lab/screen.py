"""The lab: what is asked of the game that was set up, who plays it, and what comes of it."""

from __future__ import annotations

import dataclasses
import webbrowser
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import cast

from pygame import FRect

from engine.editing.variants import save_changes
from engine.games.option_names import value_shown
from engine.games.saves import load
from engine.lab.balance.search import Balance
from engine.lab.balance.summary import scenario_changes, why_not_to_save
from engine.lab.examples import games_to_watch
from engine.lab.job import Job
from engine.lab.report import replay_file
from engine.lab.running import Run, time_left
from engine.lab.summary import BOTS_ARE_NOT_PEOPLE
from engine.lab.tally import Results
from scenes.screens.lab.experiment import Experiment
from scenes.screens.lab.findings import Findings
from scenes.screens.lab.questions import Balancing, Comparing, Players, Question, Reviewing
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.names import scenario_name
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.routes import Choices
from scenes.ui.style import BAD, GOLD, MUTED, RAISED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_LEFT, _FIELD, _STEP, _LETTERS_IN_A_ROW = 360, 244, 34, 40


class LabScreen(Page):
    """The scenario, the options and the seed are those of the set-up `page`. Each question keeps its last
    experiment."""

    title = later("Playtest lab")

    def __init__(self, app: App, page: Choices) -> None:
        super().__init__(app)
        self._page, self._players = page, Players(page)
        self._comparing = Comparing(self._players, app.rebuild)
        self._questions = (
            self._comparing,
            *(kind(self._players, app.rebuild) for kind in (Reviewing, Balancing)),
        )
        self._question: Question = self._comparing
        self._experiments: dict[Question, Experiment] = {}
        self._saved = False
        self._was_running, self._variant = False, 0

    def after(self, last: LabScreen) -> LabScreen:
        """The lab to show when its page leads here again: the `last` with its findings, if the game is the
        same, or else this one with its choices."""
        if last._page is not self._page:
            return self
        if self._players.plays_the_game_of(last._players):
            last._players.find_forces()
            return last
        self._players.take_over(last._players)
        for question, earlier in zip(self._questions, last._questions, strict=True):
            question.take_over(earlier)
        self._question = self._questions[last._questions.index(last._question)]
        return self

    @property
    def experiment(self) -> Experiment | None:
        return self._experiments.get(self._question)

    def job(self) -> Job:
        return self._comparing.job()

    # What can be done

    def _ask(self, question: Question) -> None:
        self._question = question
        self.app.rebuild()

    def _start(self) -> None:
        minutes = self._question.minutes()
        self._experiments[self._question] = Experiment(self._question.study(), minutes)
        self._variant, self._saved, self._was_running = 0, False, True
        self.app.rebuild()

    def _watch(self, file: Path, about: str = "") -> None:
        back = Command(later("Back to the lab"), lambda: self.app.show(self))
        self.app.go.replay(load(file), back=back, about=about)

    def _open_report(self) -> None:
        assert self.experiment
        webbrowser.open(self.experiment.report.as_uri())  # its answer does not tell whether one opened
        self.app.tell(Hint(tr("The report is in this file"), (str(self.experiment.report),)))

    def _save_variant(self, balance: Balance) -> None:
        saved = save_changes(balance.given, balance.setups[balance.best or 0], {}, scenario_changes(balance))
        self._saved = any(each.file for each in saved)
        self._players.find_forces()
        self.app.rebuild()
        title = tr("The variant is saved") if self._saved else tr("Nothing was saved")
        self.app.tell(Hint(title, tuple(each.told for each in saved)))

    def close_down(self) -> None:
        if self.experiment and self.experiment.running:
            self.experiment.abandon()

    def reword(self) -> None:
        for experiment in self._experiments.values():
            if not experiment.running:
                experiment.refresh()

    # Layout

    @property
    def busy(self) -> bool:
        return self._was_running

    def lay_out(self) -> None:
        area, experiment = self.area, self.experiment
        self._choices = FRect(area.left, area.top + 46, _LEFT, 570)
        box = self._results = FRect(area.left + _LEFT + 12, area.top + 46, area.width - _LEFT - 12, 570)
        tabs = [
            Command(
                each.tab,
                partial(self._ask, each),
                primary=each is self._question,
                enabled=not self._was_running,
            )
            for each in self._questions
        ]
        self.app.widgets.row("tabs", FRect(box.left, area.top + 2, 480, 34), tabs)
        below = 48 if self._question is self._comparing else 10
        room = FRect(box.left + 12, box.top + 58, box.width - 34, box.height - 58 - below)
        replays = experiment.replays if experiment and not self._was_running else {}
        self._findings = Findings(
            self.scroll(self._question.tab, room),
            self.chips,
            (lambda found: self._watch(replays[found.game], f"{found.title}. {found.watch}"))
            if replays
            else None,
        )
        self._fields = list(self._question.fields())
        self._note_top = self._field(len(self._fields)).top
        if not self._was_running:
            self._lay_out_choices()
        if experiment and experiment.stage == "reported" and isinstance(experiment.study, Results):
            self._lay_out_replays(cast(Run[Results], experiment.run), experiment.report)
        self.update(0)

    def _field(self, row: int) -> FRect:
        return FRect(self._choices.right - 12 - _FIELD, self._choices.top + 58 + _STEP * row, _FIELD, 28)

    def _lay_out_choices(self) -> None:
        widgets, box = self.app.widgets, self._choices
        for row, field in enumerate(self._fields):
            if field.choices:
                widgets.drop_down(self._field(row), field.choices, field.value, field.changed)
            else:
                widgets.entry(self._field(row), field.value, field.changed)
        if toggles := self._question.toggles():
            is_long = sum(len(toggle.label) + 2 for toggle in toggles) > _LETTERS_IN_A_ROW
            across = (len(toggles) + 1) // 2 if is_long else len(toggles)
            for row in range(1 + is_long):
                line = FRect(box.left + 12, self._note_top, box.width - 24, 30)
                widgets.row(f"values {row}", line, toggles[row * across :][:across], 4)
                self._note_top += _STEP

    def _lay_out_replays(self, run: Run[Results], report: Path) -> None:
        box, widgets = self._results, self.app.widgets

        def pick(variant: int) -> None:
            self._variant = variant
            self.app.rebuild()

        labels = [variant.label for variant in run.job.variants]
        if len(labels) > 1:
            following = Command(
                tr("Value: {variant} ›", variant=value_shown(labels[self._variant])),
                partial(pick, (self._variant + 1) % len(labels)),
                tip=tr("The games to watch were played with this value. Click for the next one."),
            )
            widgets.button(FRect(box.right - 182, box.bottom - 40, 170, 30), following)
        games = [
            Command(
                title,
                partial(self._watch, replay_file(run, report, self._variant, number), f"{title}. {seating}"),
                tip=seating,
            )
            for title, number, seating in games_to_watch(run.results, self._variant)
        ]
        room = box.width - 82 - 176 * (len(labels) > 1)
        widgets.row("games", FRect(box.left + 70, box.bottom - 40, min(room, 160 * len(games)), 30), games)

    def update(self, seconds: float) -> None:
        experiment, area, row = self.experiment, self.area, self.app.widgets.row
        if self._was_running and experiment and not experiment.running:
            self._was_running = False
            self.app.rebuild()
        idle = not self._was_running
        title = Command(tr("Title screen"), self.app.go.title)
        ways = [dataclasses.replace(way, enabled=idle) for way in (title, self._page.way_back())]
        row("ways", FRect(area.left, area.bottom - 52, _LEFT, 42), ways, 10)
        keeping = list(self._keeping())
        width = 200 * len(keeping) - 10
        row("keep", FRect(area.right - 200 - width, area.bottom - 52, width, 42), keeping, 10)
        main = Command(
            self._question.start, self._start, primary=True, tip=tr("A run that was stopped goes on.")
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

    @property
    def _is_balancing(self) -> bool:
        return isinstance(self._question, Balancing)

    def _keeping(self) -> Iterator[Command]:
        ended = None if self._was_running else self.experiment
        if ended and isinstance(balance := ended.study, Balance):
            cause, save = why_not_to_save(balance), partial(self._save_variant, balance)
            yield Command(tr("Save as a variant"), save, enabled=not (cause or self._saved), tip=cause)
        elif self._is_balancing:
            yield Command(tr("Save as a variant"), lambda: None, enabled=False)
        is_written = bool(ended and ended.stage == "reported")
        yield Command(tr("Open the report"), self._open_report, enabled=is_written)

    # Drawing

    def hint(self) -> Hint | None:
        for row, field in enumerate(self._fields):
            label = self._field(row).move_to(left=self._choices.left, width=_LEFT - _FIELD - 12)
            if field.tip and label.collidepoint(self.app.pointed):
                return Hint(field.label, (tr(field.tip),))
        return super().hint() or self._findings.hint(self.app.pointed)

    def paint(self, pen: Pen) -> None:
        self._draw_choices(pen)
        section(pen, self._results, tr("Findings"))
        if experiment := self.experiment:
            self._draw_progress(pen, experiment)
            self._findings.draw(pen, experiment.job, experiment.snapshot)
        else:
            pen.paragraph(
                self._question.about, self._results.left + 12, self._results.top + 40, 600, 14, MUTED
            )

    def _draw_choices(self, pen: Pen) -> None:
        box = self._choices
        section(pen, box, scenario_name(self._players.given.scenario))
        left, width = box.left + 12, box.width - 24
        pen.text(self._page.caption(), left, box.top + 32, 12, MUTED, most=width)
        for row, field in enumerate(self._fields):
            place = self._field(row)
            pen.text(field.label, left, place.top + 4, 14, most=width - _FIELD - 4)
            if self._was_running:  # the fields are put away
                pen.text(field.shown, place.left + 8, place.top + 5, 13, MUTED, most=_FIELD - 8)
        pen.paragraph(self._question.note(), left, self._note_top + 2, width, 12, TEXT, most_lines=6)
        pen.paragraph(BOTS_ARE_NOT_PEOPLE, left, box.bottom - 98, width, 11.5, MUTED, most_lines=6)

    def _draw_progress(self, pen: Pen, experiment: Experiment) -> None:
        box, run, (games, errors, *_) = self._results, experiment.run, experiment.snapshot
        stage = tr("stopped") if experiment.trouble else tr("finished")
        if experiment.study.interrupted and not experiment.trouble:
            stage = tr("stopped; “{start}” goes on from here", start=self._question.start)
        share = games / experiment.job.games
        if self._was_running:
            playing = time_left(run) if run else tr("starting")
            stage = playing if experiment.stage == "playing" else tr("writing the report")
        if run and run.is_timed:
            share = run.share_done if self._was_running else experiment.share_played
        track = FRect(box.left + 12, box.top + 36, box.width - 24, 10)
        pen.box(track, RAISED, 5)
        pen.box(FRect(track.topleft, (track.width * share, 10)), GOLD, 5)
        told = (
            trn(
                "{played} of {n} game, {stage}",
                "{played} of {n} games, {stage}",
                experiment.job.games,
                played=games,
                stage=stage,
            )
            if experiment.job.purpose == "figures"
            else trn("{n} game, {stage}", "{n} games, {stage}", games, stage=stage)
        )
        pen.text(told, track.right, box.top + 9, 13, MUTED, align="right")
        if trouble := experiment.trouble or trn(
            "{n} game ended in an error; the report has the details.",
            "{n} games ended in an error; the report has the details.",
            errors,
        ) * bool(errors):
            pen.paragraph(
                trouble,
                box.left,
                self.area.bottom - 56,
                260 if self._is_balancing else 460,
                12.5,
                BAD,
                most_lines=3,
            )
        if experiment.stage == "reported" and self._question is self._comparing:
            pen.text(tr("Watch"), box.left + 12, box.bottom - 34, 13, MUTED, most=54)
