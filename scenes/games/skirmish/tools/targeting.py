"""Picking one of your models and then an enemy: charges and shots."""

from __future__ import annotations

from abc import abstractmethod

from engine.core.decisions import Action, Refusal, inches
from engine.core.terms import item_name
from engine.games.skirmish.actions import Charge, Shoot, Wield
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.phases.charges import charge_route, check_charger, declared_routes
from engine.games.skirmish.phases.shooting import check_shooter
from engine.games.skirmish.psychology import fears, is_terrified
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.shots import range_of, shot
from engine.games.skirmish.sight import line_of_sight, sees
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.attacks import odds_of, rolls_of
from engine.geometry.shapes import gap
from engine.text.words import sentence_case
from scenes.games.skirmish.hazards import Risk
from scenes.games.skirmish.models import ghost
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import Shelf
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, MUTED, TEXT, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import tr


def attack_hint(view: Battle, title: str, attack: Attack, *notes: str) -> Hint:
    return Hint(title, (*notes, *rolls_of(attack)), GOLD, tuple(odds_of(view.charts, attack)))


class TargetTool(ModelTool):
    """Drag from a model to an enemy, or click one and then the other."""

    def begin(self) -> None:
        self._target: Model | None = None
        self._legal = False
        if isinstance(self.last, Wield):
            self.take(self.last.model)
        elif len(self.decision.models) == 1:
            self.take(self.decision.models[0])

    @abstractmethod
    def action(self, model: Model, target: Model) -> Action: ...

    @abstractmethod
    def preview(self, model: Model, target: Model) -> Hint: ...

    @abstractmethod
    def why_not(self, model: Model) -> Refusal | None:
        """Why one of the side's models is not among those that can act."""

    def aims_at(self, model: Model, other: Model) -> bool:
        """Whether a click on the other model means it as a target."""
        return other.side != model.side

    def targets(self, model: Model) -> list[Model]:
        return [other for other in self.view.on_table() if self.action(model, other) in self.decision.choices]

    def take(self, item: Item) -> None:
        model = self.view.models[str(item)]
        if self.in_hand and self.aims_at(self.in_hand, model):
            self.attempt(self.action(self.in_hand, model))
        elif model.side != self.decision.side:
            self.desk.tell(
                Hint(tr("First pick one of your own models"), (tr("Those that can act are ringed in gold."),))
            )
        elif model.on_table and model.id not in self.decision.models and (refusal := self.why_not(model)):
            self.desk.tell(self.refused(refusal))
        elif model.on_table:
            self.held = [item]

    def aim(self) -> None:
        model, pointed = self.in_hand, self.pointed_model()
        target = pointed if model and pointed and self.aims_at(model, pointed) else None
        if not (model and target):
            self._target = self.hint = None
        elif target != self._target:
            refusal = self.check(self.action(model, target))
            self._target, self._legal = target, refusal is None
            self.hint = self.refused(refusal) if refusal else self.preview(model, target)

    def press(self) -> bool:
        if model := self.pointed_model():
            self.take(model.id)
        return bool(model and model.side == self.decision.side)

    def release(self, dragged: bool) -> None:
        if dragged and self._target and self._target.id not in self.held:
            self.take(self._target.id)

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)
        if model := self.in_hand:
            for enemy in self.targets(model):
                halo(canvas, enemy.shape, GOOD, 2.5 if enemy == self._target else 1.5)
            if self._target and not self._legal:
                canvas.dashes([model.position, self._target.position], BAD, 2)
                halo(canvas, self._target.shape, BAD)


class ChargeTool(TargetTool):
    def begin(self) -> None:
        self.ground.add(Risk(self.view))
        super().begin()

    def prompt(self) -> Prompt:
        text = tr("Click a model ringed in gold, then the enemy to charge.")
        if model := self.in_hand:
            text = tr("Click an enemy ringed in green for {model} to charge.", model=model)
        if self.view.stirring is not None:
            return self.ask(tr("an extra charge"), text + " " + tr("Those that do not charge may then move."))
        if not self.view.may_measure:
            return self.ask(
                tr("declare charges"), text + (" " + tr("No measuring: a charge may fall short."))
            )
        return self.ask(
            tr("declare charges"), text + (" " + tr("Charges move once all are declared, and strike first."))
        )

    def shelf(self) -> Shelf:
        view, model = self.view, self.in_hand
        if view.may_measure or not model:
            return Shelf()
        text = tr(
            "{model} charges up to {far}. A green ring does not mean that the enemy is that near: judge it "
            "by eye. A charge that falls short goes {short}, and the model cannot shoot.",
            model=model,
            far=inches(charge_allowance(view, model)),
            short=inches(model.profile.move * view.charts.failed_charge.times_move),
        )
        return Shelf(text=text)

    def commands(self) -> list[Command]:
        label = tr("Make the charges") if self.view.charges else tr("No charges")
        return [*self.wielding(self.in_hand), self.for_me(), self.done(label)]

    def action(self, model: Model, target: Model) -> Action:
        return Charge(model.id, target.id)

    def why_not(self, model: Model) -> Refusal | None:
        return check_charger(self.view, model)

    def preview(self, model: Model, target: Model) -> Hint:
        view, title = self.view, tr("Charge {target}", target=target)
        notes = [tr("Out of sight: needs an Initiative test.")] * (not sees(view, model, target))
        if is_terrified(view, model, target):
            notes.append(tr("Terrifying: needs a Leadership test, or the charger flees."))
        elif fears(view, model, target):
            notes.append(tr("Fearsome: needs a Leadership test."))
        if not view.may_measure:
            return Hint(title, tuple(notes))
        if not (way := charge_route(view, model, target)):
            return Hint(title, (tr("It would fall short."), *notes), BAD)
        title += " · " + tr(
            "{far} of {limit}", far=inches(way.route.cost), limit=inches(charge_allowance(view, model))
        )
        return attack_hint(view, title, strike(view, model, target, charging=True), *notes)

    def paint(self, canvas: Canvas) -> None:
        view, model = self.view, self.in_hand
        routes = declared_routes(view) if view.may_measure else {}
        for charger, target in view.charges:
            way, line = routes.get(charger), (view.models[charger].position, view.models[target].position)
            canvas.arrow(way.route.path if way else line, side_text(self.decision.side))
        if model and self._target and self._legal:
            if view.may_measure and (way := charge_route(view, model, self._target)):
                canvas.trail(way.route.path, GOOD)
                ghost(canvas, model, way.route.path[-1], way.facing, GOOD)
            else:
                canvas.dashes([model.position, self._target.position], GOOD, 2)
        super().paint(canvas)


class ShootTool(TargetTool):
    def begin(self) -> None:
        self._chosen: dict[str, str] = {}
        super().begin()

    def weapon(self, model: Model) -> str:
        usable = (c.weapon for c in self.decision.choices if isinstance(c, Shoot) and c.model == model.id)
        return (
            self._chosen.get(model.id)
            or next(usable, None)
            or next(iter(model.kit.missiles), tr("missile weapon"))
        )

    def prompt(self) -> Prompt:
        if model := self.in_hand:
            text = tr(
                (
                    "{model} aims with the {weapon}. Point at an enemy for the odds; click one ringed "
                    "in green to shoot."
                ),
                model=model,
                weapon=item_name(self.weapon(model)),
            )
            return self.ask(tr("shoot"), text)
        return self.ask(tr("shoot"), tr("Click a model ringed in gold, then its target."))

    def commands(self) -> list[Command]:
        swap = []
        if (model := self.in_hand) and len(weapons := model.kit.missiles) > 1:
            other = weapons[(weapons.index(self.weapon(model)) + 1) % len(weapons)]
            swap = [Command(sentence_case(item_name(other)), lambda: self._swap(model, other), "w")]
        return [*swap, self.for_me(), self.done(tr("End shooting"))]

    def _swap(self, model: Model, weapon: str) -> None:
        self._chosen[model.id], self._target = weapon, None
        self.aim()

    def action(self, model: Model, target: Model) -> Action:
        return Shoot(model.id, target.id, self.weapon(model))

    def why_not(self, model: Model) -> Refusal | None:
        return check_shooter(self.view, model, self.weapon(model))

    def preview(self, model: Model, target: Model) -> Hint:
        title = tr("Shoot {target} · {far}", target=target, far=inches(gap(model.shape, target.shape)))
        return attack_hint(self.view, title, shot(self.view, model, target, self.weapon(model)))

    def paint(self, canvas: Canvas) -> None:
        if (model := self.in_hand) and model.kit.missiles:
            reach = range_of(self.view, model, self.weapon(model))
            for far, name in ((reach / 2, tr("half range")), (reach, tr("range"))):
                canvas.ring(model.position, model.shape.reach + far, MUTED)
                for way in (-1, 1):
                    at = model.position[0], model.position[1] + way * (model.shape.reach + far)
                    canvas.label(f"{name} {inches(far)}", at, MUTED)
            for enemy in self.targets(model):
                if line := line_of_sight(self.view, model, enemy):
                    if enemy == self._target:
                        canvas.arrow(line, GOOD)
                    else:
                        canvas.dashes(line, TEXT, 1)
        super().paint(canvas)
