"""A model with any profile, rules and base."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import asdict
from pygame import FRect

from engine.core.errors import BadInput
from engine.files.conform import conform
from engine.games.skirmish.campaign.band_draft import rules_on_offer
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.forces import Trait
from engine.games.skirmish.recruiting import Entry, is_custom, recruit_for
from scenes.games.skirmish.campaign.sheet_parts import RANK_CHOICES, draw_steppers, rule_chips
from scenes.ui.app import App
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, MUTED
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class CustomDialog(Dialog):
    """For the entry at `index`, or a new one. What was typed stays when it is refused."""

    title = later("Custom model")
    size = (900, 600)

    def __init__(self, app: App, draft: Draft, index: int | None, done: Callable[[int], object]) -> None:
        super().__init__(app)
        self._draft, self._index, self._done, self.fault = draft, index, done, ""
        plain = next((r for r in draft.band.recruits if r.rank == "henchman"), draft.band.recruits[0])
        new = Entry(tr("Champion"), rank="hero", cost=plain.cost, profile=plain.profile)
        self._entry = entry = new if index is None else draft.warband.models[index]
        recruit = recruit_for(entry, draft.band)
        self._typed = {
            "type": entry.type,
            "rank": recruit.rank,
            "cost": str(recruit.cost),
            "base": entry.base or "",
        }
        self._profile, self._rules = asdict(recruit.profile), set(entry.rules)
        self._innate = {*recruit.rules, *draft.band.rules} - self._rules

    def lay_out(self) -> None:
        widgets, typed = self.app.widgets, self._typed
        self._fields = {
            key: FRect(self.inner.left + 215 * place, self.inner.top + 20, 205, 30)
            for place, key in enumerate(typed)
        }
        for key, field in self._fields.items():
            if key == "rank":
                widgets.drop_down(field, RANK_CHOICES, typed[key], partial(typed.__setitem__, key))
            else:
                widgets.entry(field, typed[key], partial(typed.__setitem__, key))
        self.footer(Command(tr("Cancel"), self.app.close), Command(tr("Done"), self._accept, primary=True))

    def _accept(self) -> None:
        draft = self._draft
        try:
            written: dict[str, Any] = {
                key: text for key, text in self._typed.items() if text.strip() or key != "base"
            }
            entry = conform(written | {"profile": self._profile, "rules": sorted(self._rules)}, Entry)
            changes = {
                key: getattr(entry, key) for key in ("type", "rank", "cost", "base", "profile", "rules")
            }
            if not is_custom(entry, draft.band):  # what is as the band has it stays unsaid
                usual = recruit_for(Entry(entry.type), draft.band)
                changes |= {
                    key: None for key in ("rank", "cost", "profile") if changes[key] == getattr(usual, key)
                }
            if (index := self._index) is None:
                index = draft.hire(Entry(**changes))
            else:
                draft.edit(index, **changes)
        except BadInput as fault:
            self.fault = str(fault)
            return
        self.app.close()
        self._done(index)

    def _toggle(self, trait: Trait) -> None:
        self._rules ^= {trait}

    def paint(self, pen: Pen) -> None:
        inner = self.inner
        names = {
            "type": tr("Kind of model"),
            "rank": tr("Rank"),
            "cost": tr("Cost in crowns"),
            "base": tr("Base in mm: 28, 25x50"),
        }
        for key, field in self._fields.items():
            pen.text(names[key], field.left, field.top - 20, 12, MUTED, most=field.width)
        draw_steppers(pen, self.chips, self._profile, FRect(inner.left, inner.top + 71, inner.width, 0))
        pen.text(tr("Special rules"), inner.left, inner.top + 138, 12, MUTED)
        charts = self._draft.charts
        kinds = rules_on_offer(charts, sorted(self._rules | self._innate))
        rules = [
            chip
            for keys in kinds
            for chip in rule_chips(charts, keys, self._rules, self._toggle, self._innate)
        ]
        scroll = self.scroll(
            "rules", FRect(inner.left, inner.top + 160, inner.width - 14, inner.height - 206)
        )
        with scroll.drawing(pen):
            scroll.height = self.chips.flow(pen, rules, inner.left, scroll.top, scroll.box.width) - scroll.top
        pen.paragraph(self.fault, inner.left, inner.bottom - 40, inner.width - 350, 13, BAD, most_lines=3)
