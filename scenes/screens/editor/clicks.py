"""The clicks that only a scenario has: new entries, ready-made rules, and the way to the lab."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.editing.comparing import can_compare
from engine.editing.entries import first_entry
from engine.editing.forms import Field
from engine.editing.ready_made import ready_made
from engine.editing.sentences import word_offers
from engine.text.language import named
from scenes.screens.editor.session import Session
from scenes.ui.app import App
from scenes.ui.forms.asker import Asker
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.words import tr


class Clicks(Asker):
    """`compare` opens the lab on one value."""

    def __init__(self, app: App, session: Session, compare: Callable[[Field], object]) -> None:
        super().__init__(app, session)
        self._session, self.compare = session, compare

    def comparison(self, field: Field) -> Callable[[], object] | None:
        is_varied = field.steps or can_compare(field, self._session.draft[field.place])
        return partial(self.compare, field) if is_varied else None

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
