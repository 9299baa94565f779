"""Saving an army and its teams under a name."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from engine.games.operations.armies import Army
from engine.games.operations.files.army_writing import army_path, save_army
from scenes.play.dialogs.saves import SaveDialog
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD
from scenes.ui.words import later, tr


class SaveArmyDialog(SaveDialog):
    title = later("Save the army and its teams")
    size = (560, 290)

    def __init__(
        self,
        app: App,
        army: Army,
        illegal: bool,
        saved: Callable[[Army, Path], object],
        is_named: bool = False,
    ) -> None:
        """One that the player has not named is offered as “My …”."""
        Dialog.__init__(self, app)
        self._army, self._illegal, self._saved = army, illegal, saved
        self._typed(
            army.name if is_named or army_path(army.name).exists() else tr("My {name}", name=army.name)[:80]
        )

    def _typed(self, name: str) -> None:
        self._name, self._path = name, army_path(name)
        self._taken = self._path.exists()

    def _save(self) -> None:
        army = replace(self._army, name=self._name.strip(), proposed=False)
        save_army(army, self._path, overwrite=self._taken)
        self.app.close()
        self._saved(army, self._path)
        self.app.tell_saved(self._path)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        if self._illegal:
            warning = tr("The split breaks a rule. It is kept as it is, to be mended before a game.")
            pen.text(warning, self.inner.left, self.inner.bottom - 64, 13, BAD, most=self.inner.width)
