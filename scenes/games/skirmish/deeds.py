"""A skirmish's events as deeds, and each attack in one line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from engine.core.events import LEFT, DiceRolled, Event, PhaseBegan
from engine.core.terms import term
from engine.games.skirmish import events as e
from engine.games.skirmish import magic_events as m
from engine.games.skirmish.names import CAUSES
from engine.games.skirmish.old_names import BoundaryClosed
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Phase
from engine.games.skirmish.wording.log import roll_words
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.table.deeds import Deed
from scenes.ui.words import later, tr

_DONE = {
    "fall": (later("{model} fells {target}."), later("{target} falls ({cause}).")),
    "knock_down": (later("{model} knocks {target} down."), later("{target} is knocked down ({cause}).")),
    "stun": (later("{model} stuns {target}."), later("{target} is stunned ({cause}).")),
    "wound": (later("{model} wounds {target}."), later("{target} is wounded ({cause}).")),
}
"""The worst first: by a model, and by nobody."""
_IN_VAIN = {
    "shoot": later("{model} shoots at {target} in vain."),
    "strike": later("{model} strikes at {target} in vain."),
    "hit": later("{target} is hit, and unharmed."),
}


def deed_of(state: Battle, event: Event) -> Deed | None:
    """Given the state before the event."""
    models = state.models
    match event:
        case PhaseBegan(phase=Phase.START):
            return Deed("turn", event.side)
        case e.ModelMoved():
            model = models[event.model]
            is_short = event.kind == "failed_charge"
            return Deed("move", model.side, event.path, (model.id,), who=spoken(model), falls_short=is_short)
        case e.ModelPlaced() if state.round:
            model = models[event.model]
            return Deed("move", model.side, ((event.x, event.y),), (model.id,), who=spoken(model))
        case e.ChargeDeclared():
            return _between("charge", models[event.model], models[event.target])
        case e.SpellCast():
            return _between("cast", models[event.model], models[event.target])
        case m.SpellFailed():
            return Deed("fizzle", models[event.model].side)
        case e.AttackMade(model=None):
            target = models[event.target]
            return _harm("hit", target)._replace(who=term(CAUSES, event.cause), side=None)
        case e.AttackMade(model=str(attacker)):
            kind = {"melee": "strike", "shooting": "shoot"}.get(event.cause, "hit")
            model, target = models[attacker], models[event.target]
            return _between(kind, model, target)._replace(
                on_a_friend=kind != "hit" and model.side == target.side
            )
        case e.WoundsLost():
            return _harm("wound", models[event.model])
        case e.StatusChanged(status="knocked_down"):
            return _harm("knock_down", models[event.model])
        case e.StatusChanged(status="stunned") if models[event.model].status != "knocked_down":
            return _harm("stun", models[event.model])
        case e.ModelRemoved():
            return _harm("sight" if event.cause == LEFT else "fall", models[event.model])
        case DiceRolled(purpose="strike_order"):
            return Deed("lead_up", event.side)
        case DiceRolled(purpose="cast", passed=bool(works)):
            return Deed("spark" if works else "fizzle", event.side)
        case DiceRolled(model=str(tested)) if roll_words(event).test:
            return Deed("sight", event.side, _places(models[tested]) * (event.passed is False))
        case e.TemplateLaid():
            return Deed("sight", None, _across((event.x, event.y), event.across / 2))
        case m.FlameLaid():
            return Deed("sight", None, (event.tip, event.toward))
        case BoundaryClosed():
            return Deed("sight", None, _across(state.scenario.centre, event.radius))
    return None


def _places(*models: Model) -> tuple[Point, ...]:
    return tuple(model.position for model in models if model.on_table)


def _across(centre: Point, radius: float) -> tuple[Point, ...]:
    return tuple((centre[0] + way, centre[1] + way) for way in (-radius, radius))


def _between(kind: Any, model: Model, target: Model) -> Deed:
    places = model.position, *_places(target)
    return Deed(kind, model.side, places, (model.id,), (target.id,), spoken(model), spoken(target))


def _harm(kind: Any, model: Model) -> Deed:
    return Deed(kind, model.side, _places(model), (), (model.id,), whom=spoken(model))


def summary(attack: Deed, harm: Sequence[Deed]) -> str:
    kinds = {deed.kind for deed in harm}
    worst = next((said[not attack.actors] for kind, said in _DONE.items() if kind in kinds), None)
    text = tr(worst or _IN_VAIN[attack.kind], model=attack.who, target=attack.whom, cause=attack.who)
    return tr("Friend against friend: {attack}", attack=text) if attack.on_a_friend else text
