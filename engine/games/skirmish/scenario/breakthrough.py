"""Winning by bringing the whole warband into the enemy's zone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.core.state import SIDES, Side
from engine.core.units import Count
from engine.games.skirmish.events import BrokeThrough
from engine.games.skirmish.scenario.parts import Award, Part, Verdict

if TYPE_CHECKING:
    from engine.games.skirmish.state import Battle, Model, Skirmish

_STRAGGLERS = {side: f"{side} straggler" for side in SIDES}


def is_through(state: Battle, model: Model) -> bool:
    zone = state.scenario.zones_by_name[state.zones["blue" if model.side == "red" else "red"]]
    return zone.area.holds(model.shape)


def _all_through(state: Battle, side: Side) -> bool:
    """The straggler that was found last time still is one, unless it has changed."""
    straggler: Model | None = state.kept.get(_STRAGGLERS[side])
    if straggler and state.models[straggler.id] is straggler:
        return False
    if straggler and (straggler := state.models[straggler.id]).on_table and not is_through(state, straggler):
        state.kept[_STRAGGLERS[side]] = straggler
        return False
    straggler = next((model for model in state.on_table(side) if not is_through(state, model)), None)
    state.kept[_STRAGGLERS[side]] = straggler
    return straggler is None


class Breakthrough(Part, frozen=True):
    experience: Count = 1

    def model_moved(self, game: Skirmish, model: Model) -> None:
        if not model.broke_through and is_through(game.state, model):
            game.emit(BrokeThrough(model.id))

    def verdict(self, state: Battle) -> Verdict | None:
        """Both get through at once if a template or the darkness takes the last stragglers of each."""
        red, blue = _all_through(state, "red"), _all_through(state, "blue")
        if not (red or blue):
            return None
        return Verdict(None if red and blue else "red" if red else "blue", "breakthrough")

    def awards(self, state: Battle) -> Iterator[Award]:
        for model in state.models.values():
            if model.broke_through:
                yield Award(model.id, self.experience, "breakthrough")
