"""The facts of the other ways of activating, and of a game's first turn and its length."""

from __future__ import annotations

from engine.core.events import Event
from engine.core.state import Side, opponent
from engine.games.operations.order_cards import Stage
from engine.games.operations.state import Battle


class SideDrawn(Event, frozen=True):
    """Chance gives this side the next card. `bag` is how many tokens each side had there before the draw."""

    side: Side
    bag: dict[Side, int] = {}

    def apply(self, state: Battle) -> None:
        state.up, state.gone, state.drawn = self.side, (), True
        if not (state.played or state.stages_done):
            state.lead = self.side
            if state.round == 1:  # the lab asks how the first side fares
                state.first = self.side


class CardPassed(Event, frozen=True):
    """The side keeps its cards, and the enemy must play."""

    side: Side

    def apply(self, state: Battle) -> None:
        state.up, state.gone, state.passed = opponent(self.side), (), True
        if not (state.played or state.stages_done):
            state.lead = state.up


class StageBegan(Event, frozen=True):
    """A phase of a shared turn begins, in which every unit has its card again."""

    stage: Stage

    def apply(self, state: Battle) -> None:
        state.stages_done += state.stage is not None
        state.stage, state.played, state.gone, state.up = self.stage, (), (), state.lead
        state.drawn = state.passed = False


class FirstTurnSeized(Event, frozen=True):
    side: Side

    def apply(self, state: Battle) -> None:
        state.first, state.seized = self.side, True


class TurnAdded(Event, frozen=True):
    """The game lasts until `turn`."""

    turn: int

    def apply(self, state: Battle) -> None:
        state.turns_added = self.turn - state.scenario.mission.turns
