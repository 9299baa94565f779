"""Changing a warband's list: building a new one, and trading between battles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.terms import item_name, model_name
from engine.files.album import Subject
from engine.files.conform import explained
from engine.games.skirmish.campaign.chores import Market
from engine.games.skirmish.campaign.rules import Trade
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.lores import known_spells
from engine.games.skirmish.photos import with_photos
from engine.games.skirmish.recruiting import (
    MOST_STASHED,
    Band,
    Entry,
    Recruit,
    Warband,
    broken_limits,
    fighters_of,
    has_room_for,
    known_items,
    numbered,
    prestige,
    recruit_for,
    shop_of,
    wares,
)
from engine.text.language import tr, trn
from engine.text.words import sentence_case

Colours = Literal["standard", "musician"]
_MOST_CROWNS = 10_000


class Draft:
    """A new list may break limits on the way, and `faults` says which. A warband that has fought pays
    for each change at once, gets no crowns for what it gives up, and is refused what would break a limit.
    What is in its stash costs nothing.

    A change that is refused raises `BadInput` and leaves the list as it was.
    """

    def __init__(
        self,
        warband: Warband,
        band: Band,
        charts: Charts,
        trade: Trade | None = None,
        loot: int = 0,
        market: Market | None = None,
        keeps_kit: bool | None = None,
        most_heroes: int = 0,
    ) -> None:
        """`loot` is what the warband had when the `trade` began. If it `keeps_kit`, what it gives up is
        stashed. With `most_heroes`, promoted ones among them, it hires no further hero."""
        self.market, self._most_heroes = market or Market(), most_heroes
        self._keeps_kit = charts.core == "warheim" if keeps_kit is None else keeps_kit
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
        return has_room_for(recruit, self.fighters, self.band) and not self._is_a_hero_too_many(recruit)

    def _is_a_hero_too_many(self, recruit: Recruit) -> bool:
        heroes = sum(fighter.is_hero for fighter in self.fighters)
        return recruit.rank == "hero" and 0 < self._most_heroes <= heroes

    @property
    def sells_loot(self) -> bool:
        return self._trade is not None

    def hire_price(self, recruit: Recruit) -> int:
        off = self.market.animal_discount * ("animal" in (*recruit.rules, *self.band.rules))
        return max(min(recruit.cost, 1), recruit.cost - off)

    def item_price(self, item: str) -> int:
        return self.market.price(item, self.charts.cost(item))

    def shop(self, index: int) -> list[str]:
        """What an entry may buy."""
        if self.warband.core == self.charts.core == "warheim":
            return shop_of(self.recruit(index), self.band, self.charts)
        return wares(self.charts)

    def has_a_hand_for(self, index: int, item: str) -> bool:
        """Whether one more of these keeps within the kit limit."""
        weapons, limits = self.charts.weapons, self.charts.warband
        if item not in weapons or not self.warband.core == self.charts.core == "warheim":
            return True
        held = self.group(index)[0].equipment[: -len(limits.everyone_has) or None]
        alike = sum(
            bool(weapons[each].range) == bool(weapons[item].range) for each in held if each in weapons
        )
        return alike < (limits.most_missiles if weapons[item].range else limits.most_melee)

    def may_choose_spells(self, index: int) -> bool:
        """A caster that has earned no experience has yet to fight."""
        return not self.has_fought or self.warband.models[index].experience is None

    def stashed_for(self, index: int) -> list[str]:
        """What it may take from the stash: what it could buy, and a find that nobody in the band can buy, if
        it may have weapons or armour at all."""
        shop, weapons = self.shop(index), self.charts.weapons
        sold = {item for each in self.band.recruits for item in shop_of(each, self.band, self.charts)}
        uses = {item in weapons for item in shop}
        stash = dict.fromkeys(self.warband.stash)
        return [item for item in stash if item in shop or (item not in sold and (item in weapons) in uses)]

    # Changes

    def hire(self, entry: Entry) -> int:
        """Add an entry, and return its place on the list."""
        if self._is_a_hero_too_many(recruit_for(entry, self.band)):
            raise BadInput(
                tr("The warband has no room for another hero: the most is {most}.", most=self._most_heroes)
            )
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
        entry, protection = self.warband.models[index], self.charts.protection
        if self.has_fought and item not in (*self.shop(index), *self.stashed_for(index)):
            cause = tr(
                "{model} may not buy this: {item}", model=model_name(entry.title), item=item_name(item)
            )
            raise BadInput(f"{cause}.")
        place = _place_of(item, self.charts)
        replaced = [name for name in protection if _place_of(name, self.charts) == place]
        self.edit(index, equipment=(*(held for held in entry.equipment if held not in replaced), item))

    def take_one_of(self, index: int, item: str) -> None:
        """Choose what the entry comes with."""
        choice = known_items(self.recruit(index).one_of, self.charts, "")
        self.edit(index, equipment=(*[item] * (item != choice[0]), *self._bought(self.warband.models[index])))

    def toggle_spell(self, index: int, spell: str) -> None:
        """With no room for one more, it replaces the one that was chosen first."""
        if not self.may_choose_spells(index):
            raise BadInput(tr("That cannot be chosen now."))
        known = known_spells(self.charts, self.group(index)[0])
        others = [key for key in known if key != spell]
        most = max(self.charts.warband.starting_spells, 1)
        self.edit(index, spells=tuple((others or known) if spell in known else [*others, spell][-most:]))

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

    def give_photos(self, photo_of: Callable[[Subject], str]) -> None:
        self._before.append(self.warband)
        self._take(with_photos(self.warband, self.fighters, photo_of))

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

    def _bought(self, entry: Entry) -> list[str]:
        """Its equipment, less the choice that its cost includes."""
        choice = known_items(recruit_for(entry, self.band).one_of, self.charts, "")
        items = list(known_items(entry.equipment, self.charts, ""))
        for included in [item for item in items if item in choice][:1]:
            items.remove(included)
        return items

    def _worth(self, warband: Warband) -> tuple[int, Counter[str]]:
        """What its models cost to hire, and all that was bought for them."""
        limits, crowns, items = self.charts.warband, 0, Counter[str]()
        for entry in warband.models:
            crowns += self.hire_price(recruit_for(entry, self.band)) * entry.count
            crowns += limits.standard_cost * entry.standard + limits.musician_cost * entry.musician
            items.update(self._bought(entry) * entry.count)
        return crowns, items

    def _paid_for(self, warband: Warband) -> Warband:
        (before, had), (after, has) = self._worth(self.warband), self._worth(warband)
        stash = Counter(warband.stash) + (had - has if self._keeps_kit else Counter())
        wanted = has - had - stash
        price = max(0, after - before) + sum(map(self.item_price, wanted.elements()))
        if price > self.crowns_left:
            raise BadInput(
                tr(
                    "That costs {price} crowns, and the warband has {crowns_left}.",
                    price=price,
                    crowns_left=self.crowns_left,
                )
            )
        for index, entry in enumerate(warband.models[: len(self.warband.models)]):
            for item in wanted.keys() & set(entry.equipment) if entry != self.warband.models[index] else ():
                if item not in self.shop(index):
                    raise BadInput(tr("The stash has too few of these: {item}.", item=item_name(item)))
        left = tuple((stash - (has - had)).elements())[:MOST_STASHED]
        return replace(warband, crowns=self.crowns_left - price, stash=left)

    def _change(self, models: tuple[Entry, ...]) -> None:
        warband = _storable(replace(self.warband, models=models))
        try:
            fighters = fighters_of(warband, self.band, self.charts)
        except BadInput as fault:
            raise BadInput(f"{sentence_case(fault.cause)}.") from None
        if self.has_fought:
            for cause in broken_limits(warband, fighters, self.band, self.charts):
                raise BadInput(f"{sentence_case(cause)}.")
            warband = self._paid_for(warband)
        self._before.append(self.warband)
        self._take(warband)


def _place_of(item: str, charts: Charts) -> str | None:
    """A model has one piece of protection in each."""
    worn = charts.protection.get(item)
    return None if not worn else "shield" if worn.kind == "buckler" else worn.kind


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
