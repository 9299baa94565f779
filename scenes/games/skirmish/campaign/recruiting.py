"""The page on which a list is changed: recruits, the warband, and one entry with all that it can buy."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.core.terms import item_name
from engine.games.skirmish.campaign.step_words import spell_about
from engine.games.skirmish.campaign.warband_draft import Colours, Draft
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.lores import known_spells, lore_of
from engine.games.skirmish.recruiting import Entry, Recruit, known_items
from engine.games.skirmish.wording.abilities import ability_name, ability_text, rule_word
from engine.games.skirmish.wording.attacks import weapon_text
from engine.text.language import named
from engine.text.words import listed, sentence_case
from scenes.games.skirmish.campaign.warband_list import WarbandList, draw_heads, draw_profile, entry_name
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip, Slots
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, GOOD, MUTED, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

RANKS = {"leader": later("Leader"), "hero": later("Hero"), "henchman": later("Henchman")}
_COLOURS: dict[Colours, str] = {"standard": later("Standard bearer"), "musician": later("Musician")}
_KIT = 116
"""The height of the box for what a model holds."""


def item_text(charts: Charts, item: str) -> str:
    if item in charts.weapons:
        return sentence_case(weapon_text(charts, item))
    worn = charts.protection[item]
    return {
        "armour": tr("Saves on {save}+.", save=worn.save),
        "shield": tr("Improves the save."),
        "buckler": tr("Parries in close combat."),
        "helmet": tr("May turn a knock-down into a stun."),
    }[worn.kind]


class RecruitingPage(Page):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self.picked = draft, 0
        self._bought, self._stash = Slots(), Slots()

    def changed(self) -> None:
        """The list is no longer as it was."""

    def entry_chips(self) -> list[Chip]:
        return [Chip(tr("Dismiss"), partial(self.change, self.draft.dismiss, self.picked))]

    def change(self, how: Callable[..., object], *arguments: object) -> None:
        how(*arguments)
        self.changed()
        self.pick(self.picked)

    def pick(self, index: int) -> None:
        self.picked = max(0, min(index, len(self.draft.warband.models) - 1))
        self.app.rebuild()

    def hire(self, entry: Entry) -> None:
        self.picked = self.draft.hire(entry)
        self.change(lambda: None)

    @property
    def undo(self) -> Command:
        return Command(
            tr("Undo"), partial(self.change, self.draft.undo), "ctrl+z", enabled=self.draft.can_undo
        )

    def _rename(self, name: str) -> None:
        self.draft.rename(name, self.picked)
        self.changed()

    def lay_out(self) -> None:
        self._recruits, self._list, self._entry = self.columns(350, 480, 386)
        if models := self.draft.warband.models:
            box = self._entry
            field = FRect(box.left + 12, box.top + 36, box.width - 24, 30)
            self.app.widgets.entry(field, entry_name(models[self.picked]), self._rename)

    def paint(self, pen: Pen) -> None:
        self._paint_recruits(pen, self._recruits)
        self._paint_list(pen, self._list)
        if self.draft.warband.models:
            self._paint_entry(pen, self._entry)
        else:
            section(pen, self._entry, tr("Equipment"))
            pen.text(tr("Hire somebody first."), self._entry.left + 12, self._entry.top + 40, 13, FAINT)

    def _paint_recruits(self, pen: Pen, box: FRect) -> None:
        section(pen, box, tr("For hire"))
        scroll = self.scroll("recruits", FRect(box.left + 12, box.top + 36, box.width - 28, box.height - 44))
        draw_heads(pen, scroll.box.right, box.top + 19)
        with scroll.drawing(pen):
            y = scroll.top
            for recruit in self.draft.band.recruits:
                y = self._paint_recruit(pen, recruit, scroll.box, y)
            scroll.height = y - scroll.top

    def _paint_recruit(self, pen: Pen, recruit: Recruit, box: FRect, y: float) -> float:
        draft = self.draft
        pen.rule(box.left, y, box.width, EDGE)
        pen.text(named("model", recruit.type), box.left, y + 5, 13, bold=True, most=box.width - 192)
        draw_profile(pen, recruit.profile, box.right, y + 6)
        limit = [tr("{most} at most", most=recruit.most)] if recruit.most else []
        choice = [listed(map(item_name, recruit.one_of), "or")] * bool(recruit.one_of)
        rules = (rule_word(draft.charts, trait) for trait in recruit.rules)
        about = ", ".join(
            [tr(RANKS[recruit.rank]), *limit, *map(item_name, recruit.equipment), *choice, *rules]
        )
        below = pen.paragraph(about, box.left, y + 26, box.width - 104, 11, MUTED, most_lines=4)
        price = draft.hire_price(recruit)
        can = draft.may_hire(recruit) and (price <= draft.crowns_left or not draft.has_fought)
        hire = Chip(
            tr("Hire, {cost}", cost=price),
            partial(self.hire, Entry(recruit.type)) if can else None,
            of=recruit.type,
        )
        self.chips.draw(pen, FRect(box.right - 96, y + 29, 96, HEIGHT), hire)
        return max(below + 5, y + 62)

    def _paint_list(self, pen: Pen, box: FRect) -> None:
        draft, faults = self.draft, self.draft.faults
        section(pen, box, tr("The warband"))
        foot = 62 + 17 * max(1, sum(len(pen.lines(fault, box.width - 24, 12.5)) for fault in faults))
        scroll = self.scroll(
            "list", FRect(box.left + 6, box.top + 36, box.width - 22, box.height - 40 - foot)
        )
        rows = WarbandList(draft.band, draft.charts)
        rows.draw(pen, draft.warband, scroll, marked=self.picked, pick=(self.chips, self.pick))
        y, left = box.bottom - foot, draft.crowns_left
        pen.rule(box.left + 12, y, box.width - 24, EDGE)
        figures = (
            (str(left).replace("-", "−"), tr("crowns left"), BAD if left < 0 else GOLD),
            (str(draft.cost), tr("crowns' worth"), TEXT),
            (f"{len(draft.fighters)} / {draft.band.most_models}", tr("models"), TEXT),
            (str(draft.prestige), tr("Prestige"), TEXT),
        )
        for place, (figure, name, colour) in enumerate(figures):
            x = box.left + box.width * (place + 0.5) / len(figures)
            pen.text(figure, x, y + 4, 20, colour, bold=True, align="centre")
            pen.text(name, x, y + 31, 11, MUTED, align="centre")
        y += 53
        for text in faults or [tr("It breaks no rule.")]:
            y = pen.paragraph(text, box.left + 12, y, box.width - 24, 12.5, BAD if faults else GOOD)

    def _paint_entry(self, pen: Pen, box: FRect) -> None:
        draft, index, chips = self.draft, self.picked, self.chips
        entry, recruit, fighter = draft.warband.models[index], draft.recruit(index), draft.group(index)[0]
        section(pen, box, f"{tr(RANKS[recruit.rank])}: {named('model', recruit.type)}")
        scroll = self.scroll(
            "entry", FRect(box.left + 12, box.top + 74, box.width - 28, box.height - 78 - _KIT)
        )
        x, y, width = scroll.box.left, scroll.top, scroll.box.width
        with scroll.drawing(pen):
            if recruit.rank == "henchman" or entry.count > 1:
                pen.text(tr("Models in the group"), x, y + 3, 13)
                resize = partial(self.change, draft.resize, index)
                chips.stepper(pen, FRect(x + width - 84, y, 84, HEIGHT), entry.count, resize, "count", 1)
                y += HEIGHT + 8
            colours = [self._colours(entry, role) for role in _COLOURS if recruit.may_carry_colours]
            y = chips.flow(pen, [*colours, *self.entry_chips()], x, y, width)
            rules = [
                Chip(ability_name(draft.charts, trait), None, tip=ability_text(draft.charts, trait))
                for trait in fighter.traits
            ]
            scars = [Chip(named("injury", scar), None) for scar in entry.scars]
            y = chips.flow(pen, [*rules, *scars], x, y, width)
            y = self._paint_chips(pen, tr("Spells"), self._spells(), x, y, width)
            y = self._paint_chips(pen, tr("Comes with one of these"), self._one_of(), x, y, width)
            items = draft.shop(index)
            if stashed := self._stashed():
                pen.text(tr("From the stash, for nothing"), x, y + 4, 12, MUTED, most=width)
                y = chips.grid(pen, stashed, x, y + 24, width)
            heading = (
                trn(
                    "Buy, for {n} model. Prices are for each.",
                    "Buy, for {n} models. Prices are for each.",
                    entry.count,
                )
                if entry.count > 1
                else tr("Buy")
            )
            pen.text(heading if items else tr("It may buy nothing."), x, y + 4, 12, MUTED, most=width)
            half = (len(items) + 1) // 2
            in_columns = [item for row in range(half) for item in items[row::half]]
            scroll.height = (
                chips.grid(pen, list(map(self._for_sale, in_columns)), x, y + 24, width) - scroll.top
            )
        self._paint_kit(pen, FRect(x, box.bottom - _KIT, width, _KIT - 8))

    def _for_sale(self, item: str) -> Chip:
        draft, index = self.draft, self.picked
        buy = partial(draft.buy, index, item) if draft.has_a_hand_for(index, item) else None
        return self._item(item, f"{sentence_case(item_name(item))}, {draft.item_price(item)}", buy)

    def _paint_kit(self, pen: Pen, box: FRect) -> None:
        """What changes with each purchase has a box of its own, so that the shop keeps its place."""
        draft, index, chips = self.draft, self.picked, self.chips
        entry, fighter, held = (
            draft.warband.models[index],
            draft.group(index)[0],
            box.collidepoint(self.app.pointed),
        )
        pen.rule(box.left, box.top, box.width, EDGE)
        pen.text(
            tr("Equipment. Click a bought piece to give it up."),
            box.left,
            box.top + 5,
            12,
            MUTED,
            most=box.width,
        )
        own = [self._item(item, item_name(item), None) for item in fighter.equipment[len(entry.equipment) :]]
        bought = [
            self._item(item, f"{item_name(item)} ×", partial(draft.discard, index, item))._replace(on=True)
            if item
            else None
            for item in self._bought.arrange(entry.equipment, held)
        ]
        scroll = self.scroll("kit", FRect(box.left, box.top + 26, box.width, box.height - 26))
        with scroll.drawing(pen):
            scroll.height = chips.grid(pen, [*own, *bought], box.left, scroll.top, box.width) - scroll.top

    def _paint_chips(
        self, pen: Pen, heading: str, chips: list[Chip], x: float, y: float, width: float
    ) -> float:
        if not chips:
            return y
        pen.text(heading, x, y + 4, 12, MUTED, most=width)
        return self.chips.flow(pen, chips, x, y + 24, width)

    def _spells(self) -> list[Chip]:
        """They are chosen when a caster is new. After that it learns them by advances."""
        draft, index = self.draft, self.picked
        charts, fighter = draft.charts, draft.group(index)[0]
        if not charts.magic.pools:
            return []
        known, is_open = known_spells(charts, fighter), draft.may_choose_spells(index)
        return [
            Chip(
                charts.spells[key].spoken(),
                partial(self.change, draft.toggle_spell, index, key) if is_open else None,
                key in known,
                spell_about(charts, key),
                "spell",
            )
            for key in (dict.fromkeys((*lore_of(charts, fighter), *known)) if is_open else known)
        ]

    def _one_of(self) -> list[Chip]:
        draft, index = self.draft, self.picked
        choice = known_items(draft.recruit(index).one_of, draft.charts, "")
        held = next((item for item in draft.group(index)[0].equipment if item in choice), None)
        chips = (
            self._item(item, item_name(item), partial(draft.take_one_of, index, item)) for item in choice
        )
        return [chip._replace(on=item == held, of="one of") for item, chip in zip(choice, chips, strict=True)]

    def _stashed(self) -> list[Chip | None]:
        draft, index = self.draft, self.picked
        return [
            self._item(
                item,
                f"{item_name(item)} × {draft.warband.stash.count(item)}",
                partial(draft.buy, index, item),
            )
            if item
            else None
            for item in self._stash.arrange(
                draft.stashed_for(index), self._entry.collidepoint(self.app.pointed)
            )
        ]

    def _colours(self, entry: Entry, role: Colours) -> Chip:
        has, price = getattr(entry, role), getattr(self.draft.charts.warband, f"{role}_cost")
        give = partial(self.change, self.draft.give_colours, self.picked, role, not has)
        return Chip(
            _COLOURS[role],
            give,
            has,
            tr("One of the group, for {price} crowns. It counts as a bearer.", price=price),
        )

    def _item(self, item: str, label: str, how: Callable[[], object] | None) -> Chip:
        return Chip(label, partial(self.change, how) if how else None, tip=item_text(self.draft.charts, item))
