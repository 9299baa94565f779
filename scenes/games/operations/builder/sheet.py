"""What the builder's pages are drawn with: titles, rows of buttons, and a list of abilities."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct
from pygame import FRect

from engine.drafts.draft import Changes
from engine.drafts.labels import Offers
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.armies import Army
from engine.games.operations.building.named_abilities import Parts, by_name, reading, text_of, with_parts
from engine.games.operations.building.revising import free_name
from engine.games.operations.files.abilities import library, remember, remembered
from scenes.games.operations.builder.ability_dialog import AbilityDialog, Keeping
from scenes.games.operations.builder.forgetting import pick_one_to_forget
from scenes.games.operations.builder.work import Work
from scenes.ui.app import App
from scenes.ui.forms.cells import Cells
from scenes.ui.forms.controls import ROW, Controls, Run
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, GOLD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import tr

Revise = Callable[[Army, Changes], Army]
_ABILITY = 170


class Sheet:
    """One frame of a page. `y` goes down as it is drawn."""

    def __init__(self, app: App, work: Work, controls: Controls, pen: Pen) -> None:
        self.app, self.work, self.controls, self.pen = app, work, controls, pen
        self.box, self.y = controls.scroll.box, controls.scroll.top

    def cells(
        self, struct: Struct, revise: Revise, offers: Offers | None = None, name: object = None
    ) -> Cells:
        work = self.work
        return Cells(self.app, self.controls, struct, lambda c: work.take(revise(work.army, c)), offers, name)

    def title(self, name: str, beside: str = "") -> None:
        width = self.pen.text(beside, self.box.right, self.y + 5, 13, MUTED, align="right", most=240)
        self.pen.heading(name, self.box.left, self.y, 18, most=self.box.width - width - 12)
        self.y += 32

    def note(self, text: str) -> None:
        self.y = self.pen.paragraph(text, self.box.left, self.y, self.box.width, 12, MUTED) + 8

    def buttons(self, ways: Iterable[tuple[str, Run]], lit: str = "") -> None:
        pills = [(label, label, run, label == lit) for label, run in ways]
        self.y = self.controls.pills(self.pen, self.y, pills) + 10

    def section(self, name: str, ways: Sequence[tuple[str, Run]] = ()) -> None:
        """Its buttons stand above the list that they add to, so that they stay where they are."""
        pen, right = self.pen, self.box.right
        pen.rule(self.box.left, self.y, self.box.width, EDGE)
        for label, run in ways[::-1]:
            width = pen.measure(label, 12.5) + 20
            self.controls.button(pen, FRect(right - width, self.y + 8, width, ROW), label, label, run)
            right -= width + 4
        pen.text(name, self.box.left, self.y + 11, 14, bold=True, most=right - self.box.left)
        self.y += ROW + 16

    def abilities(self, held: Sequence[Ability], revise: Revise, key: str = "abilities") -> None:
        pen, box, work = self.pen, self.box, self.work

        def put(name: str, parts: Parts) -> None:
            work.take(revise(work.army, {(key,): with_parts(held, name, parts)}))

        named = by_name(held)
        new = partial(self._build, free_name(tr("New ability"), named), (), put)
        self.section(
            tr("Abilities"),
            [(tr("+ From the library…"), partial(self._pick, put)), (tr("+ Build one…"), new)],
        )
        for name, parts in named.items():
            build, y = partial(self._build, name, parts, put), self.y
            self.controls.button(pen, FRect(box.left, y, _ABILITY, ROW), name, ("ability", name), build)
            cross = FRect(box.right - ROW, y, ROW, ROW)
            self.controls.button(
                pen, cross, "×", ("ability", name, "×"), self.controls.removing(partial(put, name, ()))
            )
            is_played = all(part.is_automated for part in parts)
            said = reading(parts) if is_played else f"{tr('Not automated')}: {text_of(parts)}"
            left, colour = box.left + _ABILITY + 8, MUTED if is_played else GOLD
            below = pen.paragraph(said, left, y + 4, cross.left - left - 6, 12, colour, most_lines=4)
            self.y = max(y + ROW, below) + 5

    def _pick(self, put: Callable[[str, Parts], None]) -> None:
        app, edition = self.app, self.work.army.edition
        known = sorted(library(edition).values(), key=lambda parts: parts[0].name.casefold())
        items = [Item(parts[0].name, reading(parts), partial(put, parts[0].name, parts)) for parts in known]
        forgetting = Command(
            tr("Forget one of yours…"), app.closing(partial(pick_one_to_forget, app, edition))
        )
        app.open(
            MenuDialog(app, tr("Abilities"), lambda: items, others=[forgetting] * bool(remembered(edition)))
        )

    def _build(self, name: str, parts: Parts, put: Callable[[str, Parts], None]) -> None:
        army = self.work.army

        def for_good(built: Parts) -> None:
            put(name, built)
            remember(built[0].name, built, army.edition)

        ways: list[Keeping] = [(tr("Use and remember it"), for_good), (tr("Use it"), partial(put, name))]
        self.app.open(AbilityDialog(self.app, army, name, parts, ways))
