"""The events that release 1.0 named after its scenarios. Saves and scripts know them by those names."""

from __future__ import annotations

from engine.core.events import Event
from engine.core.units import Coordinate, Inches
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import disc
from engine.rules.ledger import ModelTagged

THROUGH = "broke_through"
SPARED = "darkness"
"""What forms and tournaments call a loss to the boundary."""


class BoundaryMarked(Event, frozen=True, tag="darkness_marked"):
    """Its marker goes on a point `radius` from the centre."""

    x: Coordinate
    y: Coordinate
    radius: Inches

    def apply(self, state: Battle) -> None:
        state.light, state.miss_edge = disc(*state.scenario.centre, self.radius), (self.x, self.y)


class BoundaryClosed(Event, frozen=True, tag="darkness_closed"):
    radius: Inches

    def apply(self, state: Battle) -> None:
        if state.light is None:
            raise LookupError("no boundary")
        state.light, state.dark = disc(*state.scenario.centre, self.radius), True
        state.forget()


class BrokeThrough(Event, frozen=True):
    """The tag `broke through` has an event of its own."""

    model: str

    def apply(self, state: Battle) -> None:
        ModelTagged(self.model, THROUGH).apply(state)


def tagged(model: str, tag: str, on: bool) -> Event:
    return BrokeThrough(model) if on and tag == THROUGH else ModelTagged(model, tag, on)
