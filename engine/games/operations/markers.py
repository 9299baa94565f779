"""Markers that have a value, and markers that models carry."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.lines import Line
from engine.core.terms import rule_name
from engine.core.units import Count
from engine.games.operations.state import Battle, Operations
from engine.rules.ledger import Disc, RuleEvent, View
from engine.text.language import tr
from engine.text.words import listed


class MarkersTurned(RuleEvent, frozen=True):
    """`values` go by the markers' numbers."""

    place: str
    values: tuple[Count, ...]

    def apply(self, state: View) -> None:
        state.ledger = replace(state.ledger, values=state.ledger.values | {self.place: self.values})

    def line(self, state: View) -> Line:
        values = listed(self.values)
        return Line(
            tr("“{place}” are turned up: {values}.", place=rule_name(self.place), values=values), None, "news"
        )


class MarkerCarried(RuleEvent, frozen=True):
    """The marker numbered `spot` is with this `model`, or with none lies on the ground.

    `discs` are where all of the place's markers now are.
    """

    place: str
    spot: Count
    model: str | None
    discs: tuple[Disc, ...]

    def apply(self, state: View) -> None:
        assert isinstance(state, Battle)
        state.ledger = replace(state.ledger, discs=state.ledger.discs | {self.place: self.discs})
        others = {key: model for key, model in state.carried.items() if key != (self.place, self.spot)}
        state.carried = others | (
            {(self.place, self.spot): state.models[self.model].id} if self.model else {}
        )

    def line(self, state: View) -> Line | None:
        assert isinstance(state, Battle)
        before = state.carried.get((self.place, self.spot))
        if before == self.model:
            return None
        model, place = state.models[self.model or before or ""], rule_name(self.place)
        if self.model:
            return Line(tr("{model} picks up “{place}”.", model=model, place=place), model.side, "news")
        return Line(tr("{model} drops “{place}”.", model=model, place=place), model.side, "news")


def follow_carriers(game: Operations) -> None:
    """A marker goes where its carrier does, and stays where that last stood on the table."""
    state = game.state
    for (place, spot), name in state.carried.items():
        model, discs = state.models[name], state.ledger.discs.get(place, ())
        if spot >= len(discs):  # a rule has taken it off the table
            game.emit(MarkerCarried(place, spot, None, discs))
        elif not model.on_table or discs[spot][:2] != model.position:
            moved = (*discs[:spot], (*model.position, discs[spot][2]), *discs[spot + 1 :])
            game.emit(MarkerCarried(place, spot, name if model.on_table else None, moved))
