"""All that is known of a unit: its weapons, its abilities, and which of those are not automated."""

from __future__ import annotations

from collections.abc import Iterator

from pygame import FRect

from engine.games.operations.names import weapon_name
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.games.operations.wording.phrasing import phrasing_of
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, GOOD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_NAMES, _MARKS = 200, 124


def entries_of(state: Battle, unit: Unit) -> Iterator[tuple[str, str, bool]]:
    """A name, a text, and whether the engine plays it."""
    models = [model for model in state.models.values() if unit.id in (model.unit, model.home)]
    for weapon in dict.fromkeys(weapon for model in models for weapon in model.weapons):
        yield weapon_name(weapon.name), phrasing_of(state).weapon(weapon), True
        for ability in weapon.abilities:
            yield f"{weapon_name(weapon.name)}: {ability.name}", f"{sentence_case(ability.spoken())}.", True
        if weapon.text:
            yield weapon_name(weapon.name), weapon.text, False
    for name in (name for model in models for name in model.wrecked):
        yield name, tr("Destroyed."), True
    abilities = dict.fromkeys(ability for model in models for ability in model.talents.abilities)
    given = (blessing.ability for blessing in unit.blessings)
    for ability in sorted((*given, *abilities), key=lambda each: not each.is_automated):
        played = ability.is_automated
        yield ability.name, f"{sentence_case(ability.spoken())}." if played else ability.text, played


class UnitSheetDialog(Dialog):
    size = (940, 620)

    def __init__(self, app: App, state: Battle, unit: Unit) -> None:
        super().__init__(app)
        self.title, self._state, self._unit = unit.name, state, unit

    def lay_out(self) -> None:
        self.entries = list(entries_of(self._state, self._unit))
        self._scroll = self.fresh_scroll(
            "text", FRect(self.inner.topleft, (self.inner.width - 14, self.inner.height - 48))
        )
        self.footer(Command(tr("Back"), self.app.close, primary=True))

    def paint(self, pen: Pen) -> None:
        scroll = self._scroll
        box, y = scroll.box, scroll.top
        with scroll.drawing(pen):
            for name, text, played in self.entries:
                below = pen.paragraph(name, box.left, y, _NAMES - 10, 13, GOLD)
                mark = tr("automated") if played else tr("not automated")
                pen.text(mark, box.right, y + 1, 11.5, GOOD if played else MUTED, align="right")
                y = (
                    max(below, pen.paragraph(text, box.left + _NAMES, y, box.width - _NAMES - _MARKS, 12.5))
                    + 8
                )
            scroll.height = y - scroll.top
        if not all(played for _, _, played in self.entries):
            pen.text(
                tr("To play what is not automated, use referee mode (F3)."),
                box.left,
                self.inner.bottom - 27,
                12,
                MUTED,
            )
