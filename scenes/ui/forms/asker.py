"""Carrying out a click on a sentence or a form: a change at once, or a dialog that asks for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from engine.drafts.draft import Place, Worksheet
from engine.editing.edits import Click, Edit, Fold, Menu
from engine.editing.forms import Field
from scenes.ui.app import App
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.forms.type_dialog import TypeDialog
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class Edited(Protocol):
    """Whatever the clicks change."""

    @property
    def draft(self) -> Worksheet: ...
    def set(self, place: Place, value: object) -> None: ...
    def edit(self, edit: Edit) -> None: ...
    def fold(self, place: Place) -> None: ...


class Asker:
    def __init__(self, app: App, edited: Edited) -> None:
        self._app, self._edited = app, edited

    def comparison(self, field: Field) -> Callable[[], object] | None:
        """What opens the lab on this value, if it can be."""
        return None

    def run(self, click: Click) -> None:
        edited = self._edited
        if isinstance(click, Edit):
            edited.edit(click)
        elif isinstance(click, Fold):
            edited.fold(click.place)
        elif isinstance(click, Menu):
            items = [
                Item(o.label, o.help, partial(edited.edit, o.edit), o.is_current) for o in click.offers()
            ]
            self._app.open(MenuDialog(self._app, click.title, lambda: items))
        elif click.control in ("one", "many"):
            self._choose(click)
        else:
            self.type(click)

    def type(self, field: Field) -> None:
        app, edited = self._app, self._edited
        value, change = edited.draft[field.place], partial(edited.set, field.place)
        if field.control == "many":
            app.open(TypeDialog(app, field.one_more(), "", lambda new: change(with_one_more(value, new))))
        else:
            app.open(TypeDialog(app, field, value, change, self.comparison(field) if field.steps else None))

    def _choose(self, field: Field) -> None:
        app, edited = self._app, self._edited

        def items() -> list[Item]:
            picks = field.picks(edited.draft[field.place])
            return [
                Item(label, "", partial(edited.set, field.place, value), lit) for label, value, lit in picks
            ]

        others = [Command(tr("Type another…"), app.closing(partial(self.type, field)))] * field.free
        if compare := self.comparison(field):
            others.append(Command(tr("Compare in the lab"), app.closing(compare)))
        is_empty = not (field.choices or field.free)
        text = tr("The scenario has none yet. Add one on its page.") if is_empty else field.words.help
        app.open(MenuDialog(app, field.words.label, items, text, field.control == "many", others))


def with_one_more(values: list[Any], new: Any) -> list[Any]:
    return [*values, new] if new and new not in values else values
