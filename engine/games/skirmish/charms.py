"""Keeping the modifiers of a scenario's rules on the models that they apply to."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import Refusal, refuse
from engine.games.skirmish.charm import Barred, Charm, Until
from engine.games.skirmish.events import CharmEnded, ModelCharmed
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.rules.now import Now
from engine.rules.who import Who
from engine.text.language import later

BARRED: dict[str, str] = {
    "move": later("move", "barred"),
    "run": later("run", "barred"),
    "charge": later("charge", "barred"),
    "shoot": later("shoot", "barred"),
    "cast": later("cast spells", "barred"),
    "hide": later("hide", "barred"),
}


class Charming:
    """An effect that lays a charm on `who`."""

    __slots__ = ()
    who: Who

    def charm(self, now: Now, name: str, lasting: bool) -> Charm:
        raise NotImplementedError


def _due(state: Battle) -> Iterator[tuple[str, Charm]]:
    for rule in state.scenario.book.lasting:
        effects = [*rule.do, *rule.otherwise]
        for moment in rule.moments(seen(state)):
            for effect, now in rule.sustained(moment):
                assert isinstance(effect, Charming)
                name = f"{rule.key[:75]}#{effects.index(effect)}"
                found = (model for model in effect.who.find(now) if model.on_table)
                yield from ((model.id, effect.charm(now.for_side(model.side), name, True)) for model in found)


def sustain(game: Skirmish) -> None:
    """Lay and lift the charms of the rules that hold at any time."""
    due = {(model, charm.name): charm for model, charm in _due(game.state)}
    for model in game.state.on_table():
        for charm in model.charms:
            if charm.terms and charm.terms.until is None and not due.pop((model.id, charm.name), None):
                game.emit(CharmEnded(model.id, charm.name))
    for (name, _), charm in due.items():
        game.emit(ModelCharmed(name, charm))


def end_charms(game: Skirmish, until: Until, models: list[Model] | None = None) -> None:
    for model in game.state.models.values() if models is None else models:
        for charm in model.charms:
            if charm.terms and charm.terms.until == until:
                game.emit(CharmEnded(model.id, charm.name))


def check_barred(model: Model, *actions: Barred) -> Refusal | None:
    for action, charm in model.barred:
        if action in actions:
            rule = charm.name.partition("#")[0]
            return refuse(
                rule, "{model} may not {action} ({charm}).", model=model, action=BARRED[action], charm=charm
            )
    return None
