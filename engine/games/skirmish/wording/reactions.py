"""What an answer to a charge involves, in words."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import Refusal
from engine.core.terms import item_name, notation
from engine.games.skirmish.actions import Reaction
from engine.games.skirmish.chances import escape_chance
from engine.games.skirmish.fleeing import flight_dice
from engine.games.skirmish.phases.interceptions import is_bodyguard
from engine.games.skirmish.phases.reactions import ReactDecision, why_not
from engine.games.skirmish.psychology import fears, is_terrified
from engine.games.skirmish.rolls import characteristic_chance
from engine.games.skirmish.routes import Approach
from engine.games.skirmish.state import Battle, Model
from engine.text.language import tr
from engine.text.words import percent


def order_name(order: Reaction | None) -> str:
    """A model with no order holds."""
    if order is None:
        return tr("Holds its ground")
    if order.how == "shoot":
        return tr("Shoots: {weapon}", weapon=item_name(order.weapon))
    return tr("Flees") if order.how == "flee" else tr("Intercepts")


def order_terms(state: Battle, order: Reaction, way: Approach | None) -> Iterator[str]:
    """The tests that it takes. `way` is the charger's, if it reaches."""
    model, charger = state.models[order.model], state.models[order.charger]
    nimble = percent(characteristic_chance(state, model.profile.initiative))
    if order.how == "flee":
        yield tr("It flees {dice}″, and must then rally.", dice=notation(flight_dice(state, model).text))
        if way:
            escapes = percent(escape_chance(state, model, charger, way))
            yield tr("Over open ground it gets away: {chance}. If caught, it takes a hit.", chance=escapes)
    elif order.how == "shoot":
        if "point_blank" not in state.charts.arm(order.weapon).keys:
            yield tr("First an Initiative test: {chance}.", chance=nimble)
    elif is_bodyguard(model, state.models[dict(state.charges)[charger.id]]):
        yield tr("It steps in without a test, unless a friend does.")
    else:
        if state.charts.interception.test:
            yield tr("First an Initiative test: {chance}.", chance=nimble)
        if state.charts.interception.test and charger.has("large") and not model.has("large"):
            braced = percent(characteristic_chance(state, model.profile.strength))
            yield tr("Then a Strength test, or it is hit and thrown aside: {chance}.", chance=braced)


def nerve_terms(state: Battle, model: Model, charger: Model) -> Iterator[str]:
    if is_terrified(state, model, charger):
        yield tr("Terror: it flees unless it passes a Leadership test.")
    elif fears(state, model, charger):
        yield tr("Fear: it must pass a Leadership test, or it loses its shot and fights badly.")


def refused_orders(state: Battle, decision: ReactDecision, model: Model) -> list[Refusal]:
    """Why a model that is charged cannot shoot or flee."""
    wishes = [
        Reaction(model.id, "shoot" if weapon else "flee", charger, weapon)
        for charger, target in state.charges
        if target == model.id
        for weapon in (*model.kit.missiles, "")
    ]
    return [why_not(state, wish) for wish in wishes if wish not in decision.options]
