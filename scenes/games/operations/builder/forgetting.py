"""Forgetting an ability that the player has built."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.core.errors import folded
from engine.games.operations.building.named_abilities import reading
from engine.games.operations.files.abilities import remember, remembered
from scenes.ui.app import App
from scenes.ui.dialog import QuestionDialog
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.widgets import Command
from scenes.ui.words import tr


def forget(app: App, name: str, edition: int, then: Callable[[], object] = lambda: None) -> None:
    """It asks first, unless the ability was only marked as having no effect."""

    def do_it() -> None:
        remember(name, (), edition)
        then()

    if any(part.do for part in remembered(edition).get(folded(name), ())):
        text = tr("What you have built for it is lost. Saved armies keep their copies.")
        app.open(QuestionDialog(app, name, text, [Command(tr("Forget"), do_it)]))
    else:
        do_it()


def pick_one_to_forget(app: App, edition: int) -> None:
    items = [
        Item(parts[0].name, reading(parts), partial(forget, app, parts[0].name, edition))
        for parts in remembered(edition).values()
    ]
    app.open(MenuDialog(app, tr("Forget"), lambda: items))
