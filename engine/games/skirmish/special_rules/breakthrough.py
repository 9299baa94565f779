"""Winning by bringing the whole warband into the enemy's zone."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.state import opponent
from engine.games.skirmish.caches import every_model
from engine.games.skirmish.events import BrokeThrough
from engine.games.skirmish.scenario.parts import Award, Verdict
from engine.games.skirmish.state import Battle, Model, Skirmish


def is_through(state: Battle, model: Model) -> bool:
    return state.zone(opponent(model.side)).area.holds(model.shape)


def after_move(game: Skirmish, model: Model) -> None:
    if game.state.scenario.breakthrough and not model.broke_through and is_through(game.state, model):
        game.emit(BrokeThrough(model.id))


def verdict(state: Battle) -> Verdict | None:
    """Both sides get through at once if a template or the darkness takes the last stragglers of each."""
    if not state.scenario.breakthrough:
        return None
    red, blue = every_model(state, "red", is_through), every_model(state, "blue", is_through)
    return (
        Verdict(None if red and blue else "red" if red else "blue", "breakthrough") if red or blue else None
    )


def awards(state: Battle) -> Iterator[Award]:
    for model in state.models.values():
        if (rule := state.scenario.breakthrough) and model.broke_through:
            yield Award(model.id, rule.experience, "breakthrough")
