"""After a battle: injuries, experience and advances, exploration and trade, one roll at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.games.skirmish.campaign import advances, exploring, finds, injuries, mustering, sale
from engine.games.skirmish.campaign.books import Books
from engine.games.skirmish.campaign.chores import Aftermath, Choice, Chore, ChoreKind
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.old_names import SPARED
from engine.games.skirmish.recruiting import Warband
from engine.text.language import tr

_STEPS: dict[ChoreKind, Callable[[Books, Chore], None]] = {
    **dict.fromkeys(("henchman", "hero", "again"), injuries.roll),
    **dict.fromkeys(("harm", "find"), finds.play),
    "experience": advances.award,
    "advance": advances.roll,
    "muster": mustering.take_stock,
    "explore": exploring.roll,
    "thrift": sale.thrift,
}
_Chooser = tuple[Callable[[Books, Chore], list[Choice]], Callable[[Books, Chore, Choice], None]]
_CHOOSERS: dict[ChoreKind, _Chooser] = {
    **dict.fromkeys(("henchman", "hero", "again"), (injuries.choices, injuries.take)),
    **dict.fromkeys(("harm", "find"), (finds.choices, finds.take)),
    **dict.fromkeys(("pick", "skill"), (advances.choices, advances.take)),
    "explore": (exploring.choices, exploring.take),
    "offer": (sale.choices, sale.take),
}
_UNASKED = ("harm", "muster", "find", "thrift", "offer", "sale")
"""These follow by themselves, unless they take a choice."""


@dataclass
class Sequence(Books):
    """Plays the steps of one warband's aftermath. `rival` gives how much loot the other side of the table
    sells, once that is known."""

    rival: Callable[[], int | None] = lambda: 0

    def begin(self, *, selling: bool = True) -> None:
        """Lay out the steps for the warband as it came to the battle."""
        came, share = self.warband, self.share
        models = tuple(replace(entry, lent=()) for entry in mustering.rested(came).models)
        lasting = tuple(favour for favour in came.favours if favour == "exploration")
        self.now = Aftermath(
            replace(came, models=models, favours=lasting),
            (),
            absent=tuple(index for index, entry in enumerate(came.models) if entry.misses),
            rerolls="injuries" in came.favours,
        )
        hurt = list[Chore]()
        for fallen in share.fallen:
            if fallen.spared or fallen.unhurt:
                self.tell("injuries", SPARED if fallen.spared else "unhurt", fallen.name)
                injuries.recover(self, fallen.entry)
            else:
                hurt += injuries.chore_for(self, fallen.entry, fallen.name, fallen.role, burnt=fallen.burnt)
        sales = [Chore("thrift"), Chore("offer"), Chore("sale")] * bool(selling and self.rules.trade.rows)
        rest = Chore("experience"), Chore("muster"), Chore("explore"), *sales, Chore("trade")
        self.note(chores=(*hurt, *rest), unhurt_heroes=sum(map(self.is_hero, self.now.recovered)))
        injuries.mishaps(self)

    def choices(self) -> list[Choice]:
        """What the next chore leaves to the player."""
        chore = self.now.chore
        return _CHOOSERS[chore.kind][0](self, chore) if chore and chore.kind in _CHOOSERS else []

    @property
    def is_waiting(self) -> bool:
        """For the other side to say what it sells."""
        return self.now.chore == Chore("sale") and bool(self.now.market.offered) and self.rival() is None

    @property
    def needs_a_choice(self) -> bool:
        """Or the other side's."""
        return self.now.chore == Chore("trade") or self.is_waiting or bool(self.choices())

    def step(self) -> None:
        """Do the next chore that takes no choice."""
        assert not self.needs_a_choice
        with self._whole():
            self._do(self.take_chore())

    def choose(self, choice: Choice) -> None:
        if choice not in self.choices():
            raise BadInput(tr("That cannot be chosen now."))
        with self._whole():
            chore = self.take_chore()
            _CHOOSERS[chore.kind][1](self, chore, choice)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        """With all that follows by itself, or not at all."""
        before = self.now
        try:
            yield
            while (chore := self.now.chore) and chore.kind in _UNASKED and not self.needs_a_choice:
                self._do(self.take_chore())
        except BaseException:
            self.now = before
            raise
        self.note(purse=(self.warband.crowns or 0, self.warband.loot))

    def _do(self, chore: Chore) -> None:
        if chore.kind == "sale":
            sale.sell(self, self.rival() or 0)
        elif chore.kind in _STEPS:  # the others are choices with nothing to choose from
            _STEPS[chore.kind](self, chore)

    def draft(self) -> Draft:
        rules = self.rules
        prices = None if rules.trade.rows else rules.trade
        keeps = rules.henchmen.leave_kit
        return Draft(
            self.warband,
            self.band,
            self.charts,
            prices,
            self.now.purse[1],
            self.now.market,
            keeps,
            rules.advances.most_heroes,
        )

    def trade(self, warband: Warband) -> None:
        """End the trade with the list as a `Draft` left it."""
        assert self.now.chore == Chore("trade")
        crowns, loot = self.now.purse
        self.take_chore()
        self.note(warband=warband)
        sold = loot - warband.loot
        if sold:
            self.tell("trade", "sold", amount=sold, subject=str(self.rules.trade.price(sold)))
        spent = crowns + self.rules.trade.price(sold) - (warband.crowns or 0)
        if spent:
            self.tell("trade", "spent", amount=spent, subject=str(sum(e.count for e in warband.models)))
        sale.risk_theft(self)
