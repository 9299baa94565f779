"""Carrying out a click on a sentence or a form: a change at once, or a dialog that asks for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.editing.comparing import can_compare
from engine.editing.edits import Click, Edit, Fold, Menu
from engine.editing.entries import first_entry
from engine.editing.forms import Field
from engine.editing.ready_made import ready_made
from engine.editing.sentences import word_offers
from engine.text.language import named
from scenes.screens.editor.menu_dialog import Item, MenuDialog
from scenes.screens.editor.session import Session
from scenes.screens.editor.type_dialog import TypeDialog
from scenes.ui.app import App
from scenes.ui.widgets import Command
from scenes.ui.words import tr


class Clicks:
    """`compare` opens the lab on one value."""

    def __init__(self, app: App, session: Session, compare: Callable[[Field], object]) -> None:
        self._app, self._session, self.compare = app, session, compare

    def run(self, click: Click) -> None:
        session = self._session
        if isinstance(click, Edit):
            session.edit(click)
        elif isinstance(click, Fold):
            session.fold(click.place)
        elif isinstance(click, Menu):
            items = [
                Item(o.label, o.help, partial(session.edit, o.edit), o.is_current) for o in click.offers()
            ]
            self._app.open(MenuDialog(self._app, click.title, lambda: items))
        elif click.control in ("one", "many"):
            self._choose(click)
        else:
            self.type(click)

    def type(self, field: Field) -> None:
        app, session = self._app, self._session
        compare = partial(self.compare, field) if field.steps else None
        app.open(
            TypeDialog(app, field, session.draft[field.place], partial(session.set, field.place), compare)
        )

    def _choose(self, field: Field) -> None:
        app, session = self._app, self._session

        def items() -> list[Item]:
            picks = field.picks(session.draft[field.place])
            return [
                Item(label, "", partial(session.set, field.place, value), lit) for label, value, lit in picks
            ]

        others = [Command(tr("Type another…"), app.closing(partial(self.type, field)))] * field.free
        if can_compare(field, session.draft[field.place]):
            others.append(Command(tr("Compare in the lab"), app.closing(partial(self.compare, field))))
        text = field.words.help if field.choices else tr("The scenario has none yet. Add one on its page.")
        app.open(MenuDialog(app, field.words.label, items, text, field.control == "many", others))

    def add_entry(self) -> None:
        """To the open page's list."""
        session, page = self._session, self._session.page
        if not hasattr(page.entries, "members"):
            return session.add(first_entry(page, session.layout))
        offers = word_offers(page.entries, session.checker.lexicon(session.draft))
        items = [Item(name, text, partial(session.add, entry)) for name, text, entry in offers]
        return self._app.open(MenuDialog(self._app, page.words.label, lambda: items))

    def add_ready_made(self) -> None:
        session = self._session
        items = [
            Item(named("rule", ready.name), named("rule", ready.about), partial(session.drop_in, ready))
            for ready in ready_made(session.checker.lexicon(session.draft).game)
        ]
        text = tr("Each brings the places, models and endings that it needs. All its numbers can be changed.")
        self._app.open(MenuDialog(self._app, tr("Ready-made rules"), lambda: items, text))
