"""Answering all of a turn's charges at once."""

from __future__ import annotations

from engine.games.skirmish.actions import React, Reaction
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.phases.charges import declared_routes
from engine.games.skirmish.phases.reactions import ReactDecision, why_not
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Model
from engine.games.skirmish.wording.reactions import nerve_terms, order_name, order_terms, refused_orders
from engine.geometry.shapes import direction
from engine.geometry.sweep import closest_pass, cut
from engine.text.language import spoken
from scenes.games.skirmish.hazards import Risk
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.games.skirmish.tools.targeting import attack_hint
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import Shelf
from scenes.table.marks import halo
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, MUTED, TEXT, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_FLIGHT = 3.0
"""The inches of the arrow that shows which way a model would flee."""


class ReactTool(ModelTool):
    """It opens on the bot's advice. A click gives a model its next order."""

    decision: ReactDecision

    def begin(self) -> None:
        self._ways, self._targets = declared_routes(self.view), dict(self.view.charges)
        self.ground.add(Risk(self.view))
        advice = self.advice()
        self._given = advice.orders if isinstance(advice, React) else ()
        self._pointed: str | None = None

    @property
    def orders(self) -> dict[str, Reaction]:
        return {order.model: order for order in self.decision.carried_out(self._given)}

    def prompt(self) -> Prompt:
        text = tr(
            "Good answers to the charges are shown. Click a model ringed in gold to change its order, "
            "or point at it for the odds."
        )
        return self.ask(tr("react to the charges"), text)

    def commands(self) -> list[Command]:
        return [
            Command(tr("All hold"), self.doing(React()), "h"),
            *self.always(),
            Command(tr("Confirm the orders"), self.doing(React(self._given)), "space", primary=True),
        ]

    def shelf(self) -> Shelf:
        models, orders, lines = self.view.models, self.orders, []
        for charger, target in self.view.charges:
            pair = {"charger": models[charger], "target": models[target]}
            if self._ways[charger]:
                lines.append(tr("{charger} charges {target}.", **pair))
            else:
                lines.append(tr("{charger} cannot reach {target}.", **pair))
            answers = (order for order in orders.values() if order.charger == charger)
            lines += [f"• {spoken(models[order.model])} – {order_name(order)}" for order in answers]
        return Shelf(text="\n".join(lines))

    # Changing an order

    def _following(self, model: str) -> Reaction | None:
        options = [None, *(order for order in self.decision.options if order.model == model)]
        return options[(options.index(self.orders.get(model)) + 1) % len(options)]

    def take(self, item: Item) -> None:
        model = self.view.models[str(item)]
        if model.side != self.decision.side or not model.on_table:
            return
        if model.id not in self.decision.models:
            refusals = refused_orders(self.view, self.decision, model)
            self.desk.tell(self.refused(next(iter(refusals), why_not(self.view, _stepping_in(model)))))
            return
        order = self._following(model.id)
        kept = [other for other in self._given if other.model != model.id]
        if order and order.how == "intercept":
            kept = [other for other in kept if (other.how, other.charger) != (order.how, order.charger)]
        self._given, self._pointed = (*kept, *filter(None, [order])), None
        self.aim()

    def press(self) -> bool:
        if model := self.pointed_model():
            self.take(model.id)
        return bool(model)

    # The odds

    def aim(self) -> None:
        model = self.pointed_model()
        is_involved = model and (model.id in self.decision.models or model.id in self._targets.values())
        if not (model and is_involved):
            self._pointed = self.hint = None
        elif model.id != self._pointed:
            self._pointed, self.hint = model.id, self._about(model)

    def _about(self, model: Model) -> Hint:
        view, order = self.view, self.orders.get(model.id)
        title = f"{spoken(model)} – {order_name(order)}"
        coming = [name for name, target in view.charges if target == model.id and self._ways[name]]
        name = order.charger if order else next(iter(coming), None)
        notes = list(order_terms(view, order, self._ways[order.charger])) if order else []
        notes += dict.fromkeys(map(str, refused_orders(view, self.decision, model)))
        if model.id in self.decision.models:
            notes.append(tr("A click changes it to: {order}.", order=order_name(self._following(model.id))))
        if name is None or (order and order.how == "flee"):
            return Hint(title, tuple(notes))
        charger = view.models[name]
        notes = [*(nerve_terms(view, model, charger) if self._ways[name] else ()), *notes]
        if order and order.how == "shoot":
            notes.append(tr("Its shot at {target}:", target=charger))
            return attack_hint(view, title, shot(view, model, charger, order.weapon), *notes)
        notes.append(tr("If {charger} strikes it:", charger=charger))
        return attack_hint(view, title, strike(view, charger, model, charging=True), *notes)

    # Drawing

    def paint(self, canvas: Canvas) -> None:
        models, orders = self.view.models, self.orders
        for charger, target in self.view.charges:
            if way := self._ways[charger]:
                canvas.arrow(way.route.path, BAD)
            else:
                canvas.dashes([models[charger].position, models[target].position], MUTED, 1.5)
            if target not in self.decision.models:
                halo(canvas, models[target].shape, BAD, 1.5)
        for given in orders.values():
            self._paint_order(canvas, given)
        self.mark_ready(canvas)
        for name in dict.fromkeys((*self._targets.values(), *orders)):
            (x, y), order = models[name].position, orders.get(name)
            # On the side where no arrow is: away from the charger, or from the friend that it shields.
            charger = order.charger if order else next(c for c, t in self.view.charges if t == name)
            is_shield = order and order.how == "intercept"
            up = 1 if y >= models[self._targets[charger] if is_shield else charger].position[1] else -1
            at = x, y + up * models[name].shape.reach
            canvas.label(order_name(order), at, GOLD if order else TEXT, 12 * up)

    def _paint_order(self, canvas: Canvas, order: Reaction) -> None:
        model, charger = self.view.models[order.model], self.view.models[order.charger]
        (x, y), way = model.position, self._ways[order.charger]
        if order.how == "flee":
            dx, dy = direction(charger.position, model.position)
            canvas.arrow([(x, y), (x + _FLIGHT * dx, y + _FLIGHT * dy)], WHITE)
        elif order.how == "shoot":
            halo(canvas, charger.shape, GOOD, 1.5)
        elif way:
            _, along = closest_pass(charger.shape, way.route.path, model.shape)
            canvas.arrow([(x, y), cut(way.route.path, along)[-1]], GOOD)


def _stepping_in(model: Model) -> Reaction:
    return Reaction(model.id, "intercept", "")
