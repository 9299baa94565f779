"""An effect that moves models without a path."""

from __future__ import annotations

from engine.core.game import Flow
from engine.games.skirmish.casualties import place
from engine.games.skirmish.contact import free_spot
from engine.games.skirmish.events import ModelMoved, ModelPlaced
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.moments import befalls
from engine.rules.now import Now
from engine.rules.values import PlaceName
from engine.rules.words.harm import OnModels
from engine.text.language import later


class Teleport(OnModels, frozen=True):
    """Takes models, even out of a fight, to the free ground nearest to a place. If the place has several
    spots, each model goes to a random one."""

    to: PlaceName = "the centre"

    NAME, GAME = later("Take models to a place at once"), "skirmish"
    EXAMPLE = {"to": "own zone"}
    SAYS = later("{who} vanishes, and appears at {to}")
    RULING = later("A model that appears in a place has entered it, but does not vanish again for that.")

    def play_on(self, now: Now, model: str) -> Flow:
        if now.before and now.models[0].id == model and _has_just_appeared(now, model):
            return  # two portals would toss it to and fro
        state, spots = battle(now), (yield from now.settled(self.to))
        traveller = state.models[model]
        for spot in now.playing.draw(spots, 1) if len(spots) > 1 else spots:
            if landing := free_spot(state, traveller, spot.centre):
                place(now.playing, traveller, landing, traveller.facing)
                befalls(now.playing, "entered", model, before=traveller.shape)


def _has_just_appeared(now: Now, model: str) -> bool:
    steps = (event for event in reversed(now.playing.events) if isinstance(event, ModelMoved | ModelPlaced))
    return next((type(step) for step in steps if step.model == model), None) is ModelPlaced
