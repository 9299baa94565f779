"""The band editor's tabs, for the whole band and for one recruit."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

from pygame import FRect

from engine.core.terms import item_name, term
from engine.games.skirmish.campaign.band_draft import BandDraft, lores_for, rules_on_offer
from engine.games.skirmish.names import LORE_NAMES
from engine.games.skirmish.recruiting import wares
from engine.text.words import sentence_case
from scenes.games.skirmish.campaign.recruiting import item_text
from scenes.games.skirmish.campaign.sheet_parts import draw_steppers, rule_chips
from scenes.ui.chips import Chip, Chips
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.words import later, tr

BAND_TABS = {"profile": later("Maxima and trade"), "rules": later("Special rules")}
RECRUIT_TABS = {
    "profile": later("Profile", "tab"),
    "kit": later("Equipment"),
    "rules": later("Special rules"),
    "shop": later("May buy"),
}
_MOST_ITEMS = 20


def _toggle(items: list[str], item: str) -> None:
    items[:] = [other for other in items if other != item] if item in items else [*items, item]


class Tabs:
    """Draws one tab for what is `typed`, from the top of the `box` down."""

    def __init__(self, pen: Pen, chips: Chips, draft: BandDraft, typed: dict[str, Any], box: FRect) -> None:
        self._pen, self._chips, self._draft, self._typed, self._box = pen, chips, draft, typed, box
        self._charts, self._y, self._is_band = draft.charts, box.top, typed is draft.fields

    def draw(self, tab: str) -> float:
        """Returns the y below it."""
        first = self._band if self._is_band else self._profile
        {"profile": first, "kit": self._kit, "rules": self._rules, "shop": self._shop}[tab]()
        return self._y

    def _heading(self, text: str) -> None:
        self._y = self._pen.paragraph(text, self._box.left, self._y + 8, self._box.width, 12.5, MUTED) + 6

    def _flow(self, chips: Iterable[Chip]) -> None:
        self._y = self._chips.flow(self._pen, chips, self._box.left, self._y, self._box.width) + 4

    def _steppers(self, key: str, of: str = "") -> None:
        self._y = draw_steppers(
            self._pen, self._chips, self._typed[key], self._box.move_to(top=self._y), of=of
        )

    def _switch(self, key: str, label: str, tip: str = "") -> Chip:
        return Chip(label, partial(self._typed.__setitem__, key, not self._typed[key]), self._typed[key], tip)

    def _band(self) -> None:
        self._heading(tr("No advance raises a characteristic above these."))
        self._steppers("maximum", "most ")
        self._heading(tr("Between battles"))
        thrift = tr("It sells loot one row worse, and all of it unless its leader passes a Leadership test.")
        self._flow(
            [
                self._switch(
                    "pays_levy", tr("Pays the levy"), tr("Its equipment costs some dice of crowns more.")
                ),
                self._switch("spendthrift", tr("Spendthrift"), thrift),
            ]
        )

    def _profile(self) -> None:
        typed = self._typed
        self._y += 8
        self._steppers("profile")
        self._y += 6
        maximum = None if typed["maximum"] else dict(self._draft.fields["maximum"])
        own = Chip(tr("Has maxima of its own"), partial(typed.__setitem__, "maximum", maximum), not maximum)
        self._flow([self._switch("may_carry_colours", tr("May be the standard bearer or musician")), own])
        if typed["maximum"]:
            self._heading(tr("No advance raises a characteristic above these."))
            self._steppers("maximum", "most ")

    def _item(self, item: str, label: str, run: Any, of: str, on: bool = False) -> Chip:
        return Chip(sentence_case(label), run, on, item_text(self._charts, item), of)

    def _toggles(self, key: str) -> None:
        chosen = self._typed[key]
        self._flow(
            self._item(item, item_name(item), partial(_toggle, chosen, item), key, item in chosen)
            for item in wares(self._charts)
        )

    def _kit(self) -> None:
        kit = self._typed["equipment"]
        self._heading(tr("Its cost includes these, besides a dagger. Click one to take it away."))
        self._flow(
            self._item(item, f"{item_name(item)} ×", partial(kit.remove, item), "kit", True) for item in kit
        )
        self._heading(tr("Click to add one."))
        self._flow(
            self._item(
                item, item_name(item), partial(kit.append, item) if len(kit) < _MOST_ITEMS else None, "add"
            )
            for item in wares(self._charts)
        )
        self._heading(tr("Its cost also includes any one of these, as the player chooses."))
        self._toggles("one_of")

    def _rules(self) -> None:
        rules, innate = self._typed["rules"], [] if self._is_band else self._draft.fields["rules"]
        magic, special, skills = (
            rule_chips(self._charts, keys, rules, partial(_toggle, rules), innate)
            for keys in rules_on_offer(self._charts, (*rules, *innate))
        )
        now, choose = "" if self._is_band else self._draft.lore(self._typed), self._typed.__setitem__
        lores = [
            Chip(sentence_case(term(LORE_NAMES, lore)), partial(choose, "lore", lore), lore == now, of="lore")
            for lore in (lores_for(self._charts, [*rules, *innate]) if now else ())
        ]
        self._heading(tr("Magic, and the lore that it learns from") if lores else tr("Magic"))
        self._flow([*magic, *lores])
        self._heading(
            tr("Every model of the band has these.") if self._is_band else tr("Point at a rule to read it.")
        )
        self._flow(special)
        if skills:
            self._heading(tr("Skills"))
            self._flow(skills)

    def _shop(self) -> None:
        choose = partial(self._typed.__setitem__, "shop")
        self._heading(tr("What it may buy."))
        self._toggles("shop")
        self._flow(
            [
                Chip(tr("Everything"), partial(choose, wares(self._charts))),
                Chip(tr("Nothing"), partial(choose, [])),
            ]
        )
