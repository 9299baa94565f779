"""Picking one of your units and then an enemy: shooting and charges."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from math import ceil

from engine.core.decisions import Action, Refusal, inches
from engine.core.dice import chance
from engine.core.terms import notation
from engine.games.operations.actions import DeclareCharge, Fire
from engine.games.operations.editions.odds import odds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.measuring import Hidden, hidden_by, ring_of, unit_gap
from engine.games.operations.phases.asking import check_acting
from engine.games.operations.phases.charges import (
    charge_bonus,
    charge_odds,
    check_charger,
    fires_at_full_skill,
    inches_needed,
    overwatch_of,
    supporters,
)
from engine.games.operations.phases.shooting import check_shooter, is_for_sight
from engine.games.operations.state import Battle
from engine.games.operations.talents import unit_reroll
from engine.games.operations.units import Unit
from engine.games.operations.wording.phrasing import phrasing_of, volley_text
from engine.geometry.shapes import EPS
from engine.text.language import figure
from engine.text.words import listed, percent, signed
from scenes.games.operations.marks import draw_hidden
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.games.operations.tools.using import OptionsTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trc


def volley_hint(view: Battle, title: str, volleys: Sequence[Volley], target: Unit) -> Hint:
    found = odds(view, volleys, target)
    lines = [volley_text(view, volley, target) for volley in volleys]
    lines += [tr("The target is in cover.")] * any(map(phrasing_of(view).meets_cover, volleys))
    figures = (
        (tr("Wounds"), figure(found.wounds, ".1f")),
        (tr("A kill"), percent(1 - found.dead[0])),
        (tr("All"), percent(found.dead[-1])),
        (trc("how many", "Dead"), figure(found.mean_dead, ".1f")),
    )
    return Hint(
        title,
        tuple(lines),
        GOLD,
        figures if len(target.models) > 1 else (figures[0], (tr("Destroyed"), figures[2][1])),
    )


class AimTool(UnitTool):
    """Drag from a unit to an enemy, or click one and then the other."""

    def begin(self) -> None:
        self._target: Unit | None = None
        self._legal = False
        ready, last = list(self.ready()), getattr(self.last, "unit", None)
        if last in ready or len(ready) == 1:
            self.take(last if last in ready else ready[0])

    @abstractmethod
    def action(self, unit: Unit, target: Unit) -> Action: ...

    @abstractmethod
    def preview(self, unit: Unit, target: Unit) -> Hint: ...

    @abstractmethod
    def why_not(self, unit: Unit) -> Refusal: ...

    def hold(self, unit: Unit) -> None:
        self.held, self._target = [unit.id], None
        self._open = [e for e in self.view.enemies(unit) if not self.check(self.action(unit, e))]

    def take(self, item: Item) -> None:
        if (unit := self.view.units.get(str(item))) is None:
            return
        unit = self.view.units[unit.host or unit.id]
        if unit.side != self.decision.side:
            if self.in_hand:
                self.attempt(self.action(self.in_hand, unit))
            else:
                self.desk.tell(
                    Hint(
                        tr("First pick one of your own units"),
                        (tr("Those that can act are ringed in gold."),),
                    )
                )
            return
        # A click on a transport goes on to those of its passengers that can act.
        able = [each for each in (unit, *self.view.passengers(unit)) if each.id in self.ready()]
        if able:
            self.hold(able[(able.index(self.in_hand) + 1) % len(able)] if self.in_hand in able else able[0])
        else:
            self.desk.tell(
                self.refused(check_acting(self.view, self.decision.seat, unit.id) or self.why_not(unit))
            )

    def aim(self) -> None:
        unit, pointed = self.in_hand, self.pointed_unit()
        if not (unit and pointed and pointed.side != unit.side):
            self._target = self.hint = None
        elif pointed is not self._target:
            refusal = self.check(self.action(unit, pointed))
            self._target, self._legal = pointed, refusal is None
            self.hint = self.refused(refusal) if refusal else self.preview(unit, pointed)

    def press(self) -> bool:
        unit = self.take_pointed()
        return bool(unit and unit.side == self.decision.side)

    def release(self, dragged: bool) -> None:
        if dragged and self._target:
            self.take(self._target.id)

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        self.mark_ready(canvas)
        for rider in (view.units[str(item)] for item in self.held or self.ready()):
            if rider.transport:
                ring_unit(canvas, view, view.units[rider.transport], GOLD)
        if unit := self.in_hand:
            for enemy in self._open:
                ring_unit(canvas, view, enemy, GOOD, 3 if enemy is self._target else 2)
            if self._target:
                canvas.arrow(
                    [ring_of(view, each).centre for each in (unit, self._target)],
                    GOOD if self._legal else BAD,
                )


class ShootTool(AimTool, OptionsTool):
    _weapon: str | None = None
    _hidden: Hidden | None = None

    def ready(self) -> Iterable[Item]:
        return dict.fromkeys((*super().ready(), *(option.unit for option in self.every_option)))

    def aim(self) -> None:
        before = self._target
        super().aim()
        unit, target = self.in_hand, self._target
        if not (unit and target):
            self._hidden = None
        elif target is not before:
            refusal = self.check(self.action(unit, target))
            self._hidden = hidden_by(self.view, unit, target) if refusal and is_for_sight(refusal) else None

    def paint(self, canvas: Canvas) -> None:
        if self._hidden and self._target:
            draw_hidden(canvas, self._hidden)
        super().paint(canvas)

    def _guns(self, unit: Unit) -> list[str | None]:
        return [
            None,
            *dict.fromkeys(
                gun.name
                for m in self.view.members(unit)
                for gun in self.view.edition.ready_guns(self.view, unit, m)
            ),
        ]

    def take(self, item: Item) -> None:
        if item in self.view.units and self.view.units[str(item)].side == self.decision.side:
            listed_ = (
                choice for choice in self.decision.choices if isinstance(choice, Fire) and choice.unit == item
            )
            self._weapon = min((choice.weapon for choice in listed_), key=bool, default=None)
        super().take(item)

    def prompt(self) -> Prompt:
        if not (firers := list(super().ready())) or (self.held and self.held[0] not in firers):
            text = tr("{unit} can fire at nothing.", unit=self.in_hand.name) if self.in_hand else ""
            return self.ask(tr("shoot"), f"{text} {tr('An ability below can still be used.')}".strip())
        if unit := self.in_hand:
            what = (
                tr("{unit} will fire {weapon}.", unit=unit.name, weapon=self._weapon)
                if self._weapon
                else tr("{unit} will fire all guns.", unit=unit.name)
            )
            return self.ask(
                tr("shoot"), what + (" " + tr("Point at an enemy for the odds; click one ringed in green."))
            )
        aboard = any(self.view.units[str(item)].transport for item in self.ready())
        note = (" " + tr("Passengers are picked in the list, or by clicking their transport again.")) * aboard
        return self.ask(tr("shoot"), tr("Click a unit ringed in gold, then its target.") + note)

    def commands(self) -> list[Command]:
        swap = []
        if (unit := self.in_hand) and len(guns := self._guns(unit)) > 2:
            following = guns[(guns.index(self._weapon) + 1) % len(guns)]
            tip = tr(
                "Fire one kind of weapon before the others. Next: {weapon}.",
                weapon=following or tr("all guns"),
            )
            swap = [
                Command(phrasing_of(self.view).one_weapon, lambda: self._swap(unit, following), "w", tip=tip)
            ]
        return [*swap, self.for_me(), self.done(tr("End shooting"))]

    def _swap(self, unit: Unit, weapon: str | None) -> None:
        self._weapon = weapon
        self.hold(unit)
        self.aim()

    def action(self, unit: Unit, target: Unit) -> Action:
        return Fire(unit.id, target.id, self._weapon)

    def why_not(self, unit: Unit) -> Refusal:
        return check_shooter(self.view, unit) or Refusal(
            "shooting", later("{unit} can fire at nothing.", unit=unit.name)
        )

    def preview(self, unit: Unit, target: Unit) -> Hint:
        title = tr(
            "Shoot {target} · {far}", target=target.name, far=inches(unit_gap(self.view, unit, target))
        )
        view = self.view
        volleys = view.edition.volleys_at(view, unit, target, self._weapon)
        hint = volley_hint(view, title, volleys, target)
        barred = any(view.edition.bars_charge(view, view.models[v.models[0]], v.weapon) for v in volleys)
        near = barred and unit_gap(view, unit, target) <= view.charts.charging.within
        return hint._replace(lines=(*hint.lines, *[tr("After this it cannot charge.")] * near))


class ChargeTool(AimTool):
    _several = False
    _named: tuple[str, ...] = ()

    def prompt(self) -> Prompt:
        if self._several:
            return self.ask(
                tr("charge several"),
                tr(
                    "Click each enemy to name it, then declare. A charge comes within 1″ only of "
                    "those it names."
                ),
            )
        who = (
            tr("Click an enemy ringed in green for {unit} to charge.", unit=self.in_hand.name)
            if self.in_hand
            else tr("Click a unit ringed in gold, then the enemy to charge.")
        )
        return self.ask(
            tr("charge"),
            who + (" " + tr("An inactive enemy fires overwatch at its full skill."))
            if self.view.by_teams
            else who,
        )

    def commands(self) -> list[Command]:
        if self._several and (unit := self.in_hand):
            declare = Command(
                tr("Declare"),
                self.doing(DeclareCharge(unit.id, self._named)),
                "space",
                primary=True,
                enabled=bool(self._named),
            )
            return [Command(tr("Cancel"), self.cancel), declare]
        several = (
            [Command(tr("Several targets"), self._name_several, "w")]
            if self.in_hand and len(self._open) > 1
            else []
        )
        return [*several, self.for_me(), self.done(tr("End charges"))]

    def _name_several(self) -> None:
        self._several = True

    def cancel(self) -> None:
        self._several, self._named = False, ()
        super().cancel()

    def take(self, item: Item) -> None:
        if self._several and any(enemy.id == item for enemy in self._open):
            self._named = (
                tuple(t for t in self._named if t != item)
                if item in self._named
                else (*self._named, str(item))
            )
        elif not self._several:
            super().take(item)

    def action(self, unit: Unit, target: Unit) -> Action:
        return DeclareCharge(unit.id, (target.id,))

    def why_not(self, unit: Unit) -> Refusal:
        return check_charger(self.view, unit) or Refusal(
            "charging", later("No enemy is within {limit}."), limit=self.view.charts.charging.within
        )

    def preview(self, unit: Unit, target: Unit) -> Hint:
        view, full = self.view, fires_at_full_skill(self.view, target)
        far, bonus = inches_needed(view, unit, target), charge_bonus(view, unit, [target])
        need = ceil(far - EPS) - bonus
        firers = target, *supporters(view, unit, [target.id])
        fire = [volley for firer in firers for volley in overwatch_of(view, firer, unit)]
        weapons, dice = listed(volley.weapon.name for volley in fire), notation(view.charts.charging.dice)
        overwatch = (
            tr("Overwatch at full skill, as it is inactive: {weapons}.", weapons=weapons)
            if full
            else tr("Overwatch on {need}s: {weapons}.", need=view.edition.snap_need(view), weapons=weapons)
        )
        lines = (
            tr("Any roll reaches, if the way is straight and open.")
            if chance(view.charts.charging.dice, need) == 1
            else tr("Needs {need} on {dice}, if the way is straight and open.", need=need, dice=dice),
            *[tr("That counts {bonus} from abilities.", bonus=signed(bonus))] * bool(bonus),
            *[tr("The chance counts its re-roll.")] * bool(unit_reroll(view, unit, "charge")),
            overwatch if fire else tr("No overwatch."),
        )
        cost = odds(view, fire, unit)
        figures = (
            (tr("Lost"), figure(cost.mean_dead, ".1f"))
            if len(unit.models) > 1
            else (tr("Wounds"), figure(cost.wounds, ".1f")),
            (tr("Reaches"), percent(charge_odds(view, unit, target, far))),
        )
        return Hint(
            tr("Charge {target} · {far}", target=target.name, far=inches(unit_gap(view, unit, target))),
            lines,
            GOLD,
            figures,
        )

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for target in self._named:
            ring_unit(canvas, self.view, self.view.units[target], BAD, 2.5)
