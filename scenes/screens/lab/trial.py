"""Versions of a scenario from the editor, offered to the lab as a set-up page offers an option."""

from __future__ import annotations

from collections.abc import Mapping

from engine.core.options import Option, Value
from engine.games.registry import AnySetup
from scenes.ui.app import Screen
from scenes.ui.names import named_later
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class Trial:
    """The first two `setups` are compared to begin with. `edited` is the value of the editor's own, if that
    is not the first."""

    seed = None

    def __init__(
        self, editor: Screen, option: Option, setups: Mapping[Value, AnySetup], edited: Value | None = None
    ) -> None:
        self.editor, self.option, self._setups = editor, option, setups
        self._edited = setups[next(iter(setups)) if edited is None else edited]

    def chosen(self) -> AnySetup:
        return self._edited

    def offered(self) -> list[tuple[Option, Value]]:
        return [(self.option, next(iter(self._setups)))]

    def chosen_with(self, option: Option, value: Value) -> AnySetup:
        return self._setups[value]

    def changes(self) -> list[tuple[Option, Value, Value]]:
        first, second, *_ = self._setups
        return [(self.option, first, second)]

    def caption(self) -> str:
        return tr("From the editor")

    def way_back(self) -> Command:
        return Command(tr("Back to the editor"), lambda: self.editor.app.show(self.editor))


def against_original(editor: Screen, original: AnySetup, edited: AnySetup) -> Trial:
    setups: dict[Value, AnySetup] = {later("Original"): original, later("Edited"): edited}
    text = later("The original is “{name}”.", name=named_later("scenario", original.scenario.name))
    return Trial(editor, Option("scenario", text, tuple(setups), "name"), setups, later("Edited"))
