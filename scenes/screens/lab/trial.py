"""An edited scenario and its original, offered to the lab as a set-up page offers an option."""

from __future__ import annotations

from engine.core.options import Option, Value
from engine.games.registry import AnySetup
from scenes.ui.app import Screen
from scenes.ui.names import named_later
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class Trial:
    seed = None

    def __init__(self, editor: Screen, original: AnySetup, edited: AnySetup) -> None:
        self.editor, self._edited = editor, edited
        self.settings: dict[str, Value] = {}
        self._setups: dict[Value, AnySetup] = {later("Original"): original, later("Edited"): edited}
        text = later("The original is “{name}”.", name=named_later("scenario", original.scenario.name))
        self.option = Option("scenario", text, tuple(self._setups), "name")

    def chosen(self) -> AnySetup:
        return self._edited

    def offered(self) -> list[tuple[Option, Value]]:
        return [(self.option, self.option.choices[0])]

    def chosen_with(self, option: Option, value: Value) -> AnySetup:
        return self._setups[value]

    def changes(self) -> list[tuple[Option, Value, Value]]:
        original, edited = self._setups
        return [(self.option, original, edited)]

    def way_back(self) -> Command:
        return Command(tr("Back to the editor"), lambda: self.editor.app.show(self.editor))
