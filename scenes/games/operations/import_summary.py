"""What came of a roster: its units, every guess with a way to correct it, and what is not automated."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.core.errors import BadInput
from engine.files.content import blaming
from engine.games.operations.armies import Army
from engine.games.operations.rosters.dealing import AUTOMATED, BY_HAND
from engine.games.operations.rosters.importing import army_of
from engine.games.operations.rosters.notes import Guess
from engine.games.operations.rosters.reading import read_roster
from engine.text.language import Phrase, spoken
from engine.text.words import listed, sentence_case
from scenes.games.operations.builder.ability_list import AbilityList
from scenes.games.operations.save_army import SaveArmyDialog
from scenes.games.operations.team_cards import point_count
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.names import model_count
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_PAGE, _ROW, _OWNER, _FIELD = 10, 43, 230, 190
_ANSWERS = {AUTOMATED: later("automated"), BY_HAND: later("not automated")}
_UNITS, _GUESSES, _BY_HAND = later("Units"), later("Guesses"), later("Not automated")
_PLAYED = later("Automated")


class ImportSummary(Dialog):
    """`done` gets the army, and whether its teams are to be built next."""

    size = (1120, 670)

    def __init__(self, app: App, path: Path, done: Callable[[Army, bool], object]) -> None:
        super().__init__(app)
        self._path, self._done, self._roster = path, done, read_roster(path)
        self._answers: dict[str, str] = {}
        with blaming(path):
            self.imported = army_of(self._roster, {}, path.stem)
        self.title = self.imported.army.name
        self.tab = _UNITS
        self.abilities = AbilityList(app, self.imported.army, self._read_again)
        self.trouble: dict[str, str] = {}
        """What is wrong with a correction, which is then left out."""

    def lay_out(self) -> None:
        inner, imported = self.inner, self.imported
        counts = {
            _UNITS: len(imported.army.units),
            _GUESSES: len(imported.guesses),
            _BY_HAND: self.abilities.count(False),
            _PLAYED: self.abilities.count(True),
        }
        tabs = [
            Command(f"{tr(tab)} ({count})", partial(self._open, tab), primary=tab == self.tab)
            for tab, count in counts.items()
        ]
        self.app.widgets.row("tabs", FRect(inner.left, inner.top - 6, 640, 32), tabs)
        self._scroll = self.scroll(
            "text", FRect(inner.left, inner.top + 62, inner.width - 14, inner.height - 110)
        )
        if self.tab == _GUESSES:
            self._lay_out_guesses()
        self.update(0)

    def update(self, seconds: float) -> None:
        sound = not self.trouble
        self.footer(
            Command(tr("Cancel"), self.app.close),
            Command(tr("Save as an army…"), self._save, enabled=sound),
            Command(tr("Build teams…"), partial(self._finish, True), enabled=sound),
            Command(tr("Use this army"), partial(self._finish, False), primary=True, enabled=sound),
        )

    def _shown(self) -> list[tuple[Guess, FRect]]:
        box = self._scroll.box
        guesses = self.imported.guesses[self.first :][:_PAGE]
        return [
            (guess, FRect(box.left, box.top + _ROW * row, box.width, _ROW))
            for row, guess in enumerate(guesses)
        ]

    def _lay_out_guesses(self) -> None:
        widgets, count = self.app.widgets, len(self.imported.guesses)
        for guess, row in self._shown():
            field = FRect(row.right - _FIELD, row.top + 5, _FIELD, 30)
            if guess.choices:
                widgets.drop_down(
                    field,
                    [(_ANSWERS.get(choice, choice), choice) for choice in guess.choices],
                    guess.value,
                    partial(self._choose, guess),
                )
            else:
                widgets.entry(field, self._answers.get(guess.key, guess.value), partial(self._correct, guess))
        pages = [
            Command(tr("‹ Back"), partial(self.turn_to, self.first - _PAGE), enabled=self.first > 0),
            Command(
                tr("More ›"), partial(self.turn_to, self.first + _PAGE), enabled=self.first + _PAGE < count
            ),
        ]
        widgets.row("pages", FRect(self.inner.left, self.inner.bottom - 36, 180, 36), pages)

    def _open(self, tab: Phrase) -> None:
        self.tab, self._scroll.offset = tab, 0
        self.abilities.list_those(tab == _PLAYED)
        self.app.rebuild()

    def _import(self) -> None:
        sound = {key: answer for key, answer in self._answers.items() if key not in self.trouble}
        self.imported = army_of(self._roster, sound, self._path.stem)
        self.abilities.show(self.imported.army)

    def _read_again(self) -> None:
        """An ability that is built may take a guess away."""
        self._import()
        self.first = 0
        self.app.rebuild()

    def _correct(self, guess: Guess, value: str) -> None:
        self._answers[guess.key] = value
        self.trouble.pop(guess.key, None)
        try:
            self._import()
        except BadInput as fault:
            self.trouble[guess.key] = fault.cause

    def _choose(self, guess: Guess, value: str) -> None:
        self._correct(guess, value)
        self.app.rebuild()

    def _save(self) -> None:
        self.app.open(SaveArmyDialog(self.app, self.imported.army, False, lambda army, path: None))

    def _finish(self, build_teams: bool) -> None:
        self.app.close()
        self._done(self.imported.army, build_teams)

    def paint(self, pen: Pen) -> None:
        army, inner = self.imported.army, self.inner
        races = listed(dict.fromkeys(map(army.faction_of, army.units)))
        about = " · ".join((races, point_count(army.total), tr("{edition}th edition", edition=army.edition)))
        pen.text(about, inner.right, inner.top, 13, MUTED, align="right", most=inner.width - 660)
        note = {
            _UNITS: " ".join(self.imported.warnings)
            or tr("Check the guesses before you play: a roster does not say everything."),
            _GUESSES: tr("A base is a round one's width, like 32, a hull's 75x115, or 120x92 oval."),
            _BY_HAND: tr(
                "Build one, and it is remembered by its name for later rosters. The others stay on the "
                "units' cards, to be played in referee mode (F3)."
            ),
            _PLAYED: tr("The army book's text, and below it what is played."),
        }[self.tab]
        warns = self.tab == _UNITS and self.imported.warnings
        pen.paragraph(
            note, inner.left, inner.top + 31, inner.width, 11.5, GOLD if warns else MUTED, most_lines=2
        )
        if self.tab == _GUESSES:
            self._paint_guesses(pen)
        elif self.tab == _UNITS:
            self._paint_list(pen)
        else:
            self.abilities.draw(pen, self._scroll, self.chips)

    def _paint_guesses(self, pen: Pen) -> None:
        for guess, row in self._shown():
            pen.rule(row.left, row.top, row.width, EDGE)
            pen.text(guess.unit, row.left, row.top + 10, 13, GOLD, most=_OWNER - 10)
            fault, width = self.trouble.get(guess.key), row.width - _OWNER - _FIELD - 12
            text = sentence_case(fault or spoken(guess.about).removeprefix("that "))
            lift = 7 * (len(pen.lines(text, width, 13)) > 1)
            pen.paragraph(
                text, row.left + _OWNER, row.top + 10 - lift, width, 13, BAD if fault else TEXT, most_lines=2
            )
        last = min(self.first + _PAGE, len(self.imported.guesses))
        pen.text(
            tr("{first} to {last}", first=self.first + 1, last=last),
            self.inner.left + 192,
            self.inner.bottom - 27,
            12,
            MUTED,
        )
        if hidden := [key for key in self.trouble if all(guess.key != key for guess, _ in self._shown())]:
            pen.text(
                tr("Mend {guess}.", guess=hidden[0]),
                self.inner.right,
                self.inner.top + 31,
                11.5,
                BAD,
                align="right",
                most=500,
            )

    def _rows(self) -> list[tuple[str, str, str]]:
        army = self.imported.army
        return [
            (
                unit.name,
                f"{model_count(unit.size)}, {point_count(army.cost(unit))}",
                listed(f"{count} × {name}" for name, count in weapons.items()),
            )
            for unit, weapons in zip(army.units, self.imported.weapons, strict=True)
        ]

    def _paint_list(self, pen: Pen) -> None:
        scroll, before = self._scroll, None
        box, y, width = scroll.box, scroll.top, scroll.box.width - 2 * _OWNER
        with scroll.drawing(pen):
            for owner, name, text in self._rows():
                height = 16.1 * max(1, len(pen.lines(text, width, 12))) + 9
                if box.top - height < y < box.bottom:
                    if owner != before:
                        pen.rule(box.left, y, box.width, EDGE)
                        pen.text(owner, box.left, y + 3, 13, GOLD, most=_OWNER - 10)
                    pen.text(name, box.left + _OWNER, y + 3, 13, most=_OWNER - 10)
                    pen.paragraph(text, box.left + 2 * _OWNER, y + 4, width, 12, MUTED)
                y, before = y + height, owner
            scroll.height = y - scroll.top
