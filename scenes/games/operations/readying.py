"""Telling units what to do when the moment comes."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from pygame import FRect

from engine.core.game import Game
from engine.core.referee import Ruling
from engine.games.operations.actions import Ready
from engine.games.operations.names import STANCES
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.games.operations.wording.stances import stance_text
from engine.games.operations.wording.terms import team_number
from scenes.table.labels import pennant_image
from scenes.ui.app import App
from scenes.ui.chips import Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _NAMES, _CHIP = 29, 230, 164


def able_units(state: Battle, people: Collection[str]) -> list[Unit]:
    """Those of these players that can be made ready for anything."""
    units = (unit for unit in state.units_of(state.teams) if unit.player in people and unit.models)
    return [unit for unit in units if state.edition.stances(state, unit)]


class ReadyDialog(Dialog):
    title = later("Make units ready")
    size = (800, 560)

    def __init__(
        self, app: App, game: Game[Any], people: Collection[str], rule: Callable[[Ruling], None]
    ) -> None:
        super().__init__(app)
        self._game, self._people, self._rule = game, people, rule

    def lay_out(self) -> None:
        inner = self.inner
        self._scroll = self.scroll(
            "units", FRect(inner.left, inner.top + 28, inner.width - 14, inner.height - 76)
        )
        self.footer(Command(tr("Back"), self.app.close, "space", primary=True))

    def paint(self, pen: Pen) -> None:
        state, scroll, left = self._game.state, self._scroll, self.inner.left
        note = tr("A ready unit does it once, when the moment comes. Nothing is spent until then.")
        pen.text(note, left, self.inner.top - 4, 13, MUTED, most=self.inner.width)
        with scroll.drawing(pen):
            for row, unit in enumerate(able_units(state, self._people)):
                y, team = scroll.top + _ROW * row, unit.team
                pennant = pennant_image(team_number(state, team), state.teams[team].side, False, pen.px(15))
                pen.picture(pennant, left + 10, y + 12)
                pen.text(unit.name, left + 26, y + 3, 13, side_text(unit.side), most=_NAMES - 32)
                for column, stance in enumerate(state.edition.stances(state, unit)):
                    is_on = stance in unit.ready
                    toggle = partial(self._rule, Ready(unit.id, stance, not is_on))
                    chip = Chip(STANCES[stance], toggle, is_on, stance_text(state, stance), unit.id)
                    self.chips.draw(pen, FRect(left + _NAMES + (_CHIP + 4) * column, y, _CHIP, 24), chip)
                scroll.height = _ROW * (row + 1)
