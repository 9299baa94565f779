"""Changing a warband's list: building a new one, and trading between battles."""

from __future__ import annotations

from typing import Literal

import msgspec
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.conform import explained
from engine.games.skirmish.campaign.rules import Trade
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.recruiting import (
    Band,
    Entry,
    Recruit,
    Warband,
    broken_limits,
    fighters_of,
    numbered,
    prestige,
    recruit_for,
)
from engine.text.language import tr, trn
from engine.text.words import sentence_case

Colours = Literal["standard", "musician"]
_MOST_CROWNS = 10_000


class Draft:
    """A new list may break limits on the way, and `faults` says which. A warband that has fought pays
    for each change at once, gets nothing back for what it gives up, and is refused what would break a limit.

    A change that is refused raises `BadInput` and leaves the list as it was.
    """

    def __init__(
        self, warband: Warband, band: Band, charts: Charts, trade: Trade | None = None, loot: int = 0
    ) -> None:
        """`loot` is what the warband had when the `trade` began."""
        self.band, self.charts, self._trade = band, charts, trade
        self._loot, self._before = loot, list[Warband]()
        self._take(warband)

    def _take(self, warband: Warband) -> None:
        self.warband, self.fighters = warband, fighters_of(warband, self.band, self.charts)

    @property
    def has_fought(self) -> bool:
        return self.warband.crowns is not None

    @property
    def cost(self) -> int:
        return sum(fighter.cost for fighter in self.fighters)

    @property
    def crowns_left(self) -> int:
        crowns = self.warband.crowns
        return self.charts.warband.crowns - self.cost if crowns is None else crowns

    @property
    def prestige(self) -> int:
        return prestige(self.fighters, self.charts)

    @property
    def faults(self) -> list[str]:
        broken = broken_limits(self.warband, self.fighters, self.band, self.charts)
        return [f"{sentence_case(cause)}." for cause in broken]

    def group(self, index: int) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.group == index]

    def recruit(self, index: int) -> Recruit:
        return recruit_for(self.warband.models[index], self.band)

    def may_hire(self, recruit: Recruit) -> bool:
        """Whether the band has room for one more of these, whatever it costs."""
        hired = sum(fighter.type == recruit.type for fighter in self.fighters)
        led = recruit.rank == "leader" and any(fighter.rank == "leader" for fighter in self.fighters)
        return not led and len(self.fighters) < self.band.most_models and hired != recruit.most

    # Changes

    def hire(self, entry: Entry) -> int:
        """Add an entry, and return its place on the list."""
        taken = {other.title for other in self.warband.models}
        if self.has_fought and entry.title in taken:
            entry = replace(entry, name=numbered(entry.title, {*taken, f"{entry.title} 1"}))
        self._change((*self.warband.models, entry))
        return len(self.warband.models) - 1

    def dismiss(self, index: int) -> None:
        self._change(self.warband.models[:index] + self.warband.models[index + 1 :])

    def resize(self, index: int, count: int) -> None:
        entry, recruit = self.warband.models[index], self.recruit(index)
        if count > entry.count and recruit.rank != "henchman":
            raise BadInput(tr("A hero is one model. Hire another from the list."))
        if count > entry.count and self.has_fought and recruit.experience:
            raise BadInput(
                tr("A group with experience takes no new members. Hire them as a group of their own.")
            )
        if count < max(1, entry.standard + entry.musician):
            raise BadInput(tr("Take the standard or the instrument from the group first, or dismiss it."))
        self.edit(index, count=count)

    def buy(self, index: int, item: str) -> None:
        """For each model of the entry. Bought armour, a shield or a helmet replaces the like."""
        worn, protection = self.charts.protection.get(item), self.charts.protection
        entry = self.warband.models[index]
        replaced = [name for name, other in protection.items() if worn and other.kind == worn.kind]
        entry = replace(entry, equipment=(*(held for held in entry.equipment if held not in replaced), item))
        self._change(with_entry(self.warband, index, entry), self.charts.cost(item) * entry.count)

    def discard(self, index: int, item: str) -> None:
        items = list(self.warband.models[index].equipment)
        items.remove(item)
        self.edit(index, equipment=tuple(items))

    def give_colours(self, index: int, role: Colours, given: bool) -> None:
        """Give an entry the standard or the instrument, taking it from whoever has it."""
        models = self.warband.models
        self._change(tuple(replace(entry, **{role: given and n == index}) for n, entry in enumerate(models)))

    def edit(self, index: int, **changes: object) -> None:
        self._change(with_entry(self.warband, index, replace(self.warband.models[index], **changes)))

    def rename(self, name: str, index: int | None = None) -> None:
        """Rename the warband, or one entry. It is no step to undo, or each typed letter would be one."""
        name, models = name.strip(), self.warband.models
        if index is None:
            self._take(_storable(replace(self.warband, name=name or self.band.name)))
        else:
            named = with_entry(self.warband, index, replace(models[index], name=name or None))
            self._take(_storable(replace(self.warband, models=named)))

    def price_of(self, pieces: int) -> int:
        """Only the first piece of each trade fetches the full price."""
        sold = self._loot - self.warband.loot
        return self._trade.price(sold + pieces) - self._trade.price(sold) if self._trade else 0

    def sell(self, pieces: int) -> None:
        if not 0 < pieces <= self.warband.loot or not self._trade:
            raise BadInput(
                trn(
                    "The warband has {n} piece of loot to sell.",
                    "The warband has {n} pieces of loot to sell.",
                    self.warband.loot,
                )
            )
        crowns = min(self.crowns_left + self.price_of(pieces), _MOST_CROWNS)
        self._before.append(self.warband)
        self._take(replace(self.warband, crowns=crowns, loot=self.warband.loot - pieces))

    @property
    def can_undo(self) -> bool:
        return bool(self._before)

    def undo(self) -> None:
        self._take(replace(self._before.pop(), name=self.warband.name))

    def _change(self, models: tuple[Entry, ...], price: int | None = None) -> None:
        warband = _storable(replace(self.warband, models=models))
        try:
            fighters = fighters_of(warband, self.band, self.charts)
        except BadInput as fault:
            raise BadInput(f"{sentence_case(fault.cause)}.") from None
        if self.has_fought:
            for cause in broken_limits(warband, fighters, self.band, self.charts):
                raise BadInput(f"{sentence_case(cause)}.")
            price = max(0, sum(fighter.cost for fighter in fighters) - self.cost) if price is None else price
            if price > self.crowns_left:
                raise BadInput(
                    tr(
                        "That costs {price} crowns, and the warband has {crowns_left}.",
                        price=price,
                        crowns_left=self.crowns_left,
                    )
                )
            warband = replace(warband, crowns=self.crowns_left - price)
        self._before.append(self.warband)
        self._take(warband)


def _storable(warband: Warband) -> Warband:
    """The warband, if a file could hold it. Otherwise it is refused now, and not when it is read back."""
    try:
        return msgspec.convert(msgspec.to_builtins(warband), Warband)
    except msgspec.ValidationError as fault:
        raise BadInput(f"{sentence_case(explained(fault).cause)}.") from None


def one_hero_a_line(warband: Warband, band: Band) -> Warband:
    """Heroes come to differ, so each needs an entry of its own."""
    models: list[Entry] = []
    for entry in warband.models:
        if entry.count == 1 or recruit_for(entry, band).rank == "henchman":
            models.append(entry)
            continue
        for _ in range(entry.count):
            taken = {other.title for other in (*models, *warband.models)}
            models.append(replace(entry, count=1, name=numbered(entry.title, taken)))
    return replace(warband, models=tuple(models))


def with_entry(warband: Warband, index: int, entry: Entry) -> tuple[Entry, ...]:
    """The warband's list with one entry replaced."""
    return (*warband.models[:index], entry, *warband.models[index + 1 :])
