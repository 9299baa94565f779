"""Spending dice from a pool: on a blessing, on a witchfire, and to deny."""

from __future__ import annotations

from functools import partial
from math import ceil

from engine.core.decisions import Action, Choose, Done, Refusal
from engine.games.operations.abilities.deeds import Power
from engine.games.operations.actions import Manifest
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.psychic import (
    DenyDecision,
    PowerDecision,
    witchfire_volleys,
)
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit
from engine.games.operations.wording.seventh_log import psyker_name
from engine.text.words import percent, sentence_case
from scenes.games.operations.marks import WARP
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.aiming import AimTool, volley_hint
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import MOST_ROWS, Shelf, in_rows, picked
from scenes.ui.hint import Hint
from scenes.ui.style import GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn


class DiceTool(UnitTool):
    """Holds a number of dice, from the `counts` that may be used."""

    dice: int
    counts: range

    def _use(self, dice: int) -> None:
        self.dice = dice
        self.aim()

    def counter(self) -> list[Command]:
        return [
            Command(label, partial(self._use, dice), key, enabled=dice in self.counts)
            for label, key, dice in ((tr("Fewer"), "q", self.dice - 1), (tr("More"), "w", self.dice + 1))
        ]


class PowerTool(DiceTool):
    """`power` is the chosen one, and has no name if it is the one that every psyker knows."""

    decision: PowerDecision
    power: str

    @property
    def power_name(self) -> str:
        return self.power or self.decision.power

    def _powers(self) -> list[str]:
        """Those that the psyker in hand can try or, with none in hand, that any can."""
        tries = (choice for choice in self.decision.choices if isinstance(choice, Manifest))
        return list(dict.fromkeys(each.power for each in tries if not self.held or each.unit in self.held))

    def set_power(self, power: str) -> None:
        """The first that can be tried, if this one cannot."""
        self.power = power if power in (powers := self._powers()) else powers[0]
        charge = self.decision.charge_of(self.power)
        self.counts = range(charge, self.view.warp[self.decision.side] + 1)
        self.dice = min(2 * charge + 1, self.counts[-1])

    def pick_power(self, power: str) -> None:
        self.set_power(power)
        self.aim()

    def about(self, power: str) -> str:
        if power:
            return f"{sentence_case(self.decision.own[power].spoken())}."
        chart = charts_of(self.view).powers
        if self.decision.kind == Ask.BLESSING:
            return tr("Until your next psychic phase: {effect}.", effect=chart.blessing.spoken())
        return f"{sentence_case(Power(charge=self.decision.charge, gun=chart.witchfire).spoken())}."

    def shelf(self) -> Shelf:
        buttons = [
            Command(
                picked(power or self.decision.power, power == self.power),
                partial(self.pick_power, power),
                tip=self.about(power),
            )
            for power in self._powers()
        ]
        return Shelf(in_rows(buttons, max(2, ceil(len(buttons) / MOST_ROWS))) if len(buttons) > 1 else ())

    def chances(self) -> str:
        view, power = self.view, self.decision
        works, perils = (
            percent(power.manifests(view, self.dice, self.power)),
            percent(power.perils(view, self.dice)),
        )
        return trn(
            "{dice} of {n} die: it manifests {works}, with perils {perils}.",
            "{dice} of {n} dice: it manifests {works}, with perils {perils}.",
            self.counts[-1],
            dice=self.dice,
            works=works,
            perils=perils,
        )

    def commands(self) -> list[Command]:
        return [*self.counter(), self.for_me(tr("For me")), self.done(tr("End powers"))]


class BlessingTool(PowerTool):
    """A psyker is always in hand, as it may bless another psyker or itself."""

    def begin(self) -> None:
        self.held = [self.decision.units[0]]
        self.set_power("")

    def cancel(self) -> None:
        """Take up the next psyker."""
        psykers = self.decision.units
        self.held = [psykers[(psykers.index(str(self.held[0])) + 1) % len(psykers)]]
        self.pick_power(self.power)

    def _on(self, target: str) -> Manifest:
        return Manifest(str(self.held[0]), target, self.dice, self.power)

    def prompt(self) -> Prompt:
        name = psyker_name(self.view, self.view.units[str(self.held[0])])
        return self.ask(
            self.power_name, tr("Click a unit ringed in green for {name}.", name=name) + f" {self.chances()}"
        )

    def commands(self) -> list[Command]:
        return [Command(tr("Next psyker"), self.cancel, "n")] * (
            len(self.decision.units) > 1
        ) + super().commands()

    def aim(self) -> None:
        self.hint = None
        if unit := self.pointed_unit():
            blessing = Hint(f"{self.power_name}: {unit.name}", (self.about(self.power), self.chances()), WARP)
            self.hint = self.objection(self._on(unit.id)) or blessing

    def press(self) -> bool:
        return bool(self.take_pointed())

    def take(self, item: Item) -> None:
        if unit := self.view.units.get(str(item)):
            self.attempt(self._on(unit.host or unit.id))

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)
        for unit in self.view.on_table():
            if self._on(unit.id) in self.decision.choices:
                ring_unit(canvas, self.view, unit, GOOD, 1.5)


class WitchfireTool(PowerTool, AimTool):
    def begin(self) -> None:
        self.set_power("")
        super().begin()

    def hold(self, unit: Unit) -> None:
        self.held = [unit.id]
        if self.power not in self._powers():
            self.set_power("")
        super().hold(unit)

    def pick_power(self, power: str) -> None:
        self.set_power(power)
        if unit := self.in_hand:
            self.hold(unit)
        self.aim()

    def prompt(self) -> Prompt:
        who = (
            tr("Click an enemy ringed in green for {unit}.", unit=psyker_name(self.view, self.in_hand))
            if self.in_hand
            else tr("Click a psyker, then its target.")
        )
        return self.ask(self.power_name, f"{who} {self.chances()}")

    def action(self, unit: Unit, target: Unit) -> Action:
        return Manifest(unit.id, target.id, self.dice, self.power)

    def why_not(self, unit: Unit) -> Refusal:
        return Refusal(
            "psychic", later("{unit} cannot try {power} now.", unit=unit.name, power=self.power_name)
        )

    def preview(self, unit: Unit, target: Unit) -> Hint:
        title = tr("{power} on {target}, if it manifests", power=self.power_name, target=target.name)
        volleys = witchfire_volleys(self.view, unit, target, self.decision.own.get(self.power))
        return volley_hint(self.view, title, volleys, target)


class DenyTool(DiceTool):
    decision: DenyDecision

    def begin(self) -> None:
        self.dice = self.view.denial[self.decision.side]
        self.counts = range(self.decision.charges, self.dice + 1)

    def prompt(self) -> Prompt:
        view, deny = self.view, self.decision
        text = tr(
            "{unit} harnessed {charges}, and you need as many {need}s.",
            unit=psyker_name(view, view.units[deny.units[0]]),
            charges=deny.charges,
            need=charts_of(view).psychic.deny_on,
        )
        chance = percent(deny.denies(view, self.dice))
        text += " " + trn(
            "With {dice} of your {n} die, the chance is {chance}.",
            "With {dice} of your {n} dice, the chance is {chance}.",
            self.counts[-1],
            dice=self.dice,
            chance=chance,
        )
        return self.ask(tr("deny {power}?", power=deny.power), text)

    def commands(self) -> list[Command]:
        deny = Command(tr("Deny"), lambda: self.attempt(Choose(str(self.dice))), "space", primary=True)
        return [*self.counter(), Command(tr("Let it pass"), self.doing(Done())), deny]

    def paint(self, canvas: Canvas) -> None:
        ring_unit(canvas, self.view, self.view.units[self.decision.units[0]], WARP, 2)
