"""Spending dice from a pool: on a blessing, on a witchfire, and to deny."""

from __future__ import annotations

from functools import partial

from engine.core.decisions import Action, Choose, Done, Refusal
from engine.games.operations.actions import Manifest
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.psychic import DenyDecision, PowerDecision, witchfire_volleys
from engine.games.operations.units import Unit
from engine.text.words import percent
from scenes.games.operations.marks import WARP
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.aiming import AimTool, volley_hint
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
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
    decision: PowerDecision

    def count_dice(self) -> None:
        self.counts = range(self.decision.charge, self.view.warp[self.decision.side] + 1)
        self.dice = min(2 * self.decision.charge + 1, self.counts[-1])

    def chances(self) -> str:
        view, power = self.view, self.decision
        works, perils = percent(power.manifests(view, self.dice)), percent(power.perils(view, self.dice))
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
        self.count_dice()
        self.held = [self.decision.units[0]]

    def cancel(self) -> None:
        """Take up the next psyker."""
        psykers = self.decision.units
        self.held = [psykers[(psykers.index(str(self.held[0])) + 1) % len(psykers)]]
        self.aim()

    def _on(self, target: str) -> Manifest:
        return Manifest(str(self.held[0]), target, self.dice)

    def prompt(self) -> Prompt:
        name = self.view.units[str(self.held[0])].name
        return self.ask(
            self.decision.power, tr("Click a friend for {name} to bless.", name=name) + f" {self.chances()}"
        )

    def commands(self) -> list[Command]:
        return [Command(tr("Next psyker"), self.cancel, "n")] * (
            len(self.decision.units) > 1
        ) + super().commands()

    def aim(self) -> None:
        self.hint = None
        if unit := self.pointed_unit():
            gift = tr(
                "Until your next psychic phase: {effect}.",
                effect=charts_of(self.view).powers.blessing.spoken(),
            )
            blessing = Hint(tr("Bless {unit}", unit=unit.name), (gift, self.chances()), WARP)
            self.hint = self.objection(self._on(unit.id)) or blessing

    def press(self) -> bool:
        return bool(self.take_pointed())

    def take(self, item: Item) -> None:
        if item in self.view.units:
            self.attempt(self._on(str(item)))

    def paint(self, canvas: Canvas) -> None:
        for friend in self.view.on_table(self.decision.side):
            if self._on(friend.id) in self.decision.choices:
                ring_unit(canvas, self.view, friend, GOOD)
        self.mark_ready(canvas)


class WitchfireTool(PowerTool, AimTool):
    def begin(self) -> None:
        self.count_dice()
        super().begin()

    def prompt(self) -> Prompt:
        who = (
            tr("Click an enemy ringed in green for {unit}.", unit=self.in_hand.name)
            if self.in_hand
            else tr("Click a psyker, then its target.")
        )
        return self.ask(self.decision.power, f"{who} {self.chances()}")

    def action(self, unit: Unit, target: Unit) -> Action:
        return Manifest(unit.id, target.id, self.dice)

    def why_not(self, unit: Unit) -> Refusal:
        return Refusal(
            "psychic", later("{unit} cannot try {power} now.", unit=unit.name, power=self.decision.power)
        )

    def preview(self, unit: Unit, target: Unit) -> Hint:
        title = tr("{power} on {target}, if it manifests", power=self.decision.power, target=target.name)
        return volley_hint(self.view, title, witchfire_volleys(self.view, unit, target), target)


class DenyTool(DiceTool):
    decision: DenyDecision

    def begin(self) -> None:
        self.dice = self.view.denial[self.decision.side]
        self.counts = range(self.decision.charges, self.dice + 1)

    def prompt(self) -> Prompt:
        view, deny = self.view, self.decision
        text = tr(
            "{unit} has harnessed {charges}, and you need as many {need}s.",
            unit=view.units[deny.units[0]].name,
            charges=deny.charges,
            need=charts_of(view).psychic.deny_on,
        )
        chance = percent(deny.denies(view, self.dice))
        text += " " + trn(
            "{dice} of {n} die deny it {chance}.",
            "{dice} of {n} dice deny it {chance}.",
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
