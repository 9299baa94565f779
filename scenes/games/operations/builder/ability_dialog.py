"""Building an ability from traits, with its sentence in view."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.drafts.draft import Place
from engine.editing.edits import Edit, Line
from engine.editing.entries import removed
from engine.editing.forms import typed_field
from engine.editing.labels import words_for
from engine.editing.loose_words import LooseWords
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.armies import Army
from engine.games.operations.building import named_abilities
from engine.games.operations.building.named_abilities import Parts
from engine.games.operations.eyes import EYES
from engine.games.operations.files.abilities import AbilityFile
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.dialog import Dialog, QuestionDialog
from scenes.ui.forms.asker import Asker
from scenes.ui.forms.controls import Controls, Run
from scenes.ui.forms.sentence_view import SentenceView
from scenes.ui.forms.type_dialog import TypeDialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOOD, MUTED, NIGHT
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_TEXT, _READING, _FIRST_RANGE = 290, 84, 6
_PARTS = ("abilities",)
_NO_FIELD = {"range": 0, "reach": "unit", "on": "friends", "only": (), "aboard": False}
Keeping = tuple[str, Callable[[Parts], object]]
"""The label of a button that ends the work, and who gets the ability then."""


class AbilityDialog(Dialog):
    """A roster's ability is known by its name, so that cannot be changed if it `is_named`."""

    size = (1180, 670)

    def __init__(
        self, app: App, army: Army, name: str, parts: Parts, ways: Sequence[Keeping], is_named: bool = False
    ) -> None:
        super().__init__(app)
        self.title, self._text = name, named_abilities.text_of(parts)
        self._ways, self._is_named, self._edition = ways, is_named, army.edition
        begun = AbilityFile(army.edition, named_abilities.to_begin_with(name, parts))
        self.words = LooseWords(begun, EYES, named_abilities.names_at_hand(army))
        self.controls, self._asker = Controls(FRect()), Asker(app, self.words)
        self._view = SentenceView(self.controls, self._asker.run, 14)

    @property
    def parts(self) -> Parts:
        return self.words.whole.abilities

    @property
    def fault(self) -> str:
        return next(named_abilities.faults(self.parts, self._edition), "")

    # The work

    def _rename(self) -> None:
        def rename(name: str) -> None:
            self.words.change({(*_PARTS, n, "name"): name for n in range(len(self.parts))})

        field = typed_field((), words_for("Ability", "name"), self.parts[0].blanks["name"].type)
        self.app.open(TypeDialog(self.app, field, self.parts[0].name, rename))

    def _set_field(self, place: Place, is_field: bool) -> None:
        values = {"range": self.words.draft[place]["range"] or _FIRST_RANGE} if is_field else _NO_FIELD
        self.words.change({(*place, key): value for key, value in values.items()})

    def _set_idle(self, idle: bool) -> None:
        self.words.edit(Edit(lambda: {_PARTS: [Ability(self.parts[0].name, idle=idle)]}))

    def _finish(self, keep: Callable[[Parts], object]) -> None:
        keep(named_abilities.finished(self.parts, self._text))  # a refusal leaves the work open
        self.app.close()

    def _cancel(self) -> None:
        if self.words.draft.can_undo:
            drop = Command(tr("Discard"), self.app.close)
            self.app.open(QuestionDialog(self.app, self.title, tr("The changes will be lost."), [drop]))
        else:
            self.app.close()

    # Input

    def lay_out(self) -> None:
        inner, left = self.inner, self.inner.left + (_TEXT + 24) * bool(self._text)
        height = inner.height - _READING - 56
        self.controls.scroll.box = FRect(left, inner.top, inner.right - left - 14, height)
        self._text_box = self.scroll("text", FRect(inner.left, inner.top, _TEXT - 10, height))
        self.update(0)

    def update(self, seconds: float) -> None:
        self.title, is_sound = self.parts[0].name, not self.fault
        undo = Command(tr("Undo"), self.words.undo, "ctrl+z", enabled=self.words.draft.can_undo)
        self.app.widgets.row("undo", FRect(self.inner.left, self.inner.bottom - 36, 110, 36), [undo])
        ways = (
            Command(label, partial(self._finish, keep), primary=n == len(self._ways), enabled=is_sound)
            for n, (label, keep) in enumerate(self._ways, 1)
        )
        self.footer(Command(tr("Cancel"), self._cancel), *ways)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._cancel()
        else:
            super().handle(event)
            self.controls.handle(event, self.app.pointed)

    # Drawing

    def paint(self, pen: Pen) -> None:
        inner, scroll, text = self.inner, self.controls.scroll, self._text_box
        with text.drawing(pen):
            text.height = (
                pen.paragraph(self._text, text.box.left, text.top, text.box.width, 13, MUTED) - text.top
            )
        with self.controls.drawing(pen, self.app.pointed):
            scroll.height = self._draw_parts(pen, scroll.top) - scroll.top
        card, fault = FRect(inner.left, scroll.box.bottom + 8, inner.width, _READING), self.fault
        pen.box(card, NIGHT, 6, EDGE)
        pen.text(
            tr("Still to mend") if fault else tr("As it is played"), card.left + 12, card.top + 7, 11.5, MUTED
        )
        said = f"{sentence_case(fault)}." if fault else named_abilities.reading(self.parts)
        pen.paragraph(
            said, card.left + 12, card.top + 25, card.width - 24, 13, BAD if fault else GOOD, most_lines=3
        )

    def _pills(self, pen: Pen, y: float, place: Place, pills: Sequence[tuple[str, Run, bool]]) -> float:
        return (
            self.controls.pills(pen, y, [(label, (label, place), run, lit) for label, run, lit in pills]) + 10
        )

    def _draw_parts(self, pen: Pen, y: float) -> float:
        parts, box = self.parts, self.controls.scroll.box
        idle, another = parts[0].idle, partial(self.words.set, _PARTS, [*parts, Ability(parts[0].name)])
        ways: list[tuple[str, Run, bool]] = [(tr("Rename"), self._rename, False)] * (not self._is_named)
        ways += [(tr("No effect in battle"), partial(self._set_idle, not idle), idle)]
        ways += [(tr("+ A part with another range"), another, False)] * (not idle)
        y = self._pills(pen, y, (), ways)
        for index, part in enumerate(() if idle else parts):
            place = (*_PARTS, index)
            remove = partial(self.words.edit, Edit(partial(removed, self.words.draft, place)))
            ways = [
                (tr("For its bearer"), partial(self._set_field, place, False), not part.range),
                (tr("A field around it"), partial(self._set_field, place, True), bool(part.range)),
            ]
            share = partial(self.words.set, (*place, "shared"), not part.shared)
            ways += [(tr("Shared on joining"), share, part.shared)] * (self._edition == 7 and not part.range)
            ways += [(tr("Remove this part"), remove, False)] * (len(parts) > 1)
            pen.rule(box.left, y, box.width, EDGE)
            y = self._view.draw(pen, self._pills(pen, y + 10, place, ways), self._lines(place, part)) + 10
        return y

    def _lines(self, place: Place, part: Ability) -> Iterator[Line]:
        sentences, not_of_a_field = (
            self.words.sentences,
            [(*place, key) for key in ("idle", "core", "shared")],
        )
        if part.range or part.only or part.aboard or part.on == "enemies":
            for line in sentences.own_sentence(place, Ability, tr("Field")):
                yield line._replace(spans=[span for span in line.spans if span.place not in not_of_a_field])
        yield from sentences.listing(place, Ability, "do", tr("Traits"), tr("a trait"))
