"""All that is known of a unit: its weapons, its abilities, and which of those are not automated."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pygame import FRect

from engine.core.terms import term
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.names import BLESSINGS, weapon_name
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.games.operations.wording.phrasing import phrasing_of
from engine.games.operations.wording.terms import blessing_text
from engine.text.words import sentence_case
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, GOOD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_NAMES, _MARKS = 200, 150
_STANDINGS = {
    "played": (later("automated"), GOOD),
    "core": (later("played by the core rules"), GOOD),
    "by_hand": (later("not automated"), GOLD),
    "idle": (later("no effect in battle"), MUTED),
}


class Entry(NamedTuple):
    name: str
    text: str
    standing: Literal["played", "core", "by_hand", "idle"] = "played"


def _entry(ability: Ability) -> Entry:
    if ability.do:
        return Entry(ability.name, f"{sentence_case(ability.spoken())}.")
    return Entry(
        ability.name, ability.text, "idle" if ability.idle else "core" if ability.core else "by_hand"
    )


def entries_of(state: Battle, unit: Unit) -> Iterator[Entry]:
    """What it has for a time comes first."""
    models = [model for model in state.models.values() if unit.id in (model.unit, model.home)]
    for blessing in state.units[unit.host or unit.id].blessings:
        if not blessing.models or any(model.id in blessing.models for model in models):
            yield Entry(term(BLESSINGS, blessing.name), blessing_text(blessing))
    for weapon in dict.fromkeys(weapon for model in models for weapon in model.weapons):
        name = weapon_name(weapon.name)
        yield Entry(name, phrasing_of(state).weapon(weapon))
        for ability in weapon.abilities:
            yield _entry(ability)._replace(name=f"{name}: {ability.name}")
        if weapon.text:
            yield Entry(name, weapon.text, "by_hand")
    for name in (name for model in models for name in model.wrecked):
        yield Entry(name, tr("Destroyed."))
    abilities = dict.fromkeys(ability for model in models for ability in model.talents.abilities)
    yield from sorted(map(_entry, abilities), key=lambda entry: list(_STANDINGS).index(entry.standing))


def count_by_hand(state: Battle, unit: Unit) -> int:
    return sum(entry.standing == "by_hand" for entry in entries_of(state, unit))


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
            for name, text, standing in self.entries:
                below = pen.paragraph(name, box.left, y, _NAMES - 10, 13, GOLD)
                mark, colour = _STANDINGS[standing]
                pen.text(mark, box.right, y + 1, 11.5, colour, align="right", most=_MARKS - 6)
                y = (
                    max(below, pen.paragraph(text, box.left + _NAMES, y, box.width - _NAMES - _MARKS, 12.5))
                    + 8
                )
            scroll.height = y - scroll.top
        if any(entry.standing == "by_hand" for entry in self.entries):
            pen.text(
                tr("To play what is not automated, use referee mode (F3)."),
                box.left,
                self.inner.bottom - 27,
                12,
                MUTED,
            )
