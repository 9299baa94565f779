"""An imported army's abilities, each with a way to build it, change it or forget it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.armies import Army
from engine.games.operations.building.named_abilities import (
    Listed,
    Parts,
    abilities_in,
    finished,
    reading,
    text_of,
)
from engine.games.operations.files.abilities import remember
from engine.text.words import listed
from scenes.games.operations.builder.ability_dialog import AbilityDialog
from scenes.games.operations.builder.forgetting import forget
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip, Chips
from scenes.ui.pen import LEADING, Pen
from scenes.ui.scroll import Scroll
from scenes.ui.style import EDGE, GOLD, GOOD, MUTED
from scenes.ui.words import later, tr

_NAMES, _BUTTONS, _MOST_OWNERS = 230, 124, 3


class AbilityList:
    """`read_again` imports the roster with what is remembered now."""

    def __init__(self, app: App, army: Army, read_again: Callable[[], object]) -> None:
        self._app, self._read_again = app, read_again
        self._rows: dict[str, Listed] = {}
        self.show(army)

    def show(self, army: Army) -> None:
        self._army, self.abilities = army, abilities_in(army)

    def count(self, automated: bool) -> int:
        return sum(each.is_automated == automated for each in self.abilities.values())

    def list_those(self, automated: bool) -> None:
        """The rows stay as they are while the player works through them. The player's own come first."""
        rows = ((key, each) for key, each in self.abilities.items() if each.is_automated == automated)
        self._rows = dict(sorted(rows, key=lambda row: not row[1].is_own))

    def _remember(self, name: str, parts: Parts) -> None:
        remember(name, parts, self._army.edition)
        self._read_again()

    def _build(self, ability: Listed) -> None:
        ways = [(later("Remember it"), partial(self._remember, ability.name))]
        self._app.open(AbilityDialog(self._app, self._army, ability.name, ability.parts, ways, is_named=True))

    def _chips(self, ability: Listed) -> list[Chip]:
        name = ability.name
        build = Chip(
            tr("Change…") if ability.is_automated else tr("Build…"), partial(self._build, ability), of=name
        )
        if ability.is_own:
            return [
                build,
                Chip(
                    tr("Forget"),
                    partial(forget, self._app, name, self._army.edition, self._read_again),
                    of=name,
                ),
            ]
        idle = partial(self._remember, name, finished((Ability(name, idle=True),), text_of(ability.parts)))
        is_untouched = not any(part.do or part.is_automated for part in ability.parts)
        return [build, *[Chip(tr("No effect in battle"), idle, of=name)] * is_untouched]

    def draw(self, pen: Pen, scroll: Scroll, chips: Chips) -> None:
        box, y = scroll.box, scroll.top
        width = box.width - _NAMES - _BUTTONS - 12
        with scroll.drawing(pen):
            for key, first in self._rows.items():
                text = text_of(first.parts)
                room = max(2, len(pen.lines(_verdict(first), width, 12)))
                height = max(64, 12 * LEADING * (len(pen.lines(text, width, 12)) + room) + 14)
                if box.top - height < y < box.bottom:
                    row, ability = FRect(box.left, y, box.width, height), self.abilities.get(key, first)
                    self._draw_row(pen, row, ability, text, width, room)
                    for n, chip in enumerate(self._chips(ability)):
                        chips.draw(pen, FRect(row.right - _BUTTONS, y + 6 + 28 * n, _BUTTONS, HEIGHT), chip)
                y += height
            scroll.height = y - scroll.top

    @staticmethod
    def _draw_row(pen: Pen, row: FRect, ability: Listed, text: str, width: float, room: int) -> None:
        more = len(ability.owners) - _MOST_OWNERS
        owners = f"{', '.join(ability.owners[:_MOST_OWNERS])} +{more}" if more > 0 else listed(ability.owners)
        pen.rule(row.left, row.top, row.width, EDGE)
        pen.text(ability.name, row.left, row.top + 5, 13, GOLD, most=_NAMES - 10)
        pen.paragraph(owners, row.left, row.top + 25, _NAMES - 10, 11.5, MUTED, most_lines=2)
        y = pen.paragraph(text, row.left + _NAMES, row.top + 6, width, 12, MUTED) if text else row.top + 4
        colour = GOOD if ability.is_automated else GOLD
        pen.paragraph(_verdict(ability), row.left + _NAMES, y + 2, width, 12, colour, most_lines=room)


def _verdict(ability: Listed) -> str:
    said = reading(ability.parts)
    if ability.is_automated:
        return tr("Automated by you: {reading}", reading=said) if ability.is_own else said
    return tr("Only this is played: {reading}", reading=said) * any(part.do for part in ability.parts)
