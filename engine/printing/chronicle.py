"""A game cut into rounds: how the table stood after each, and what happened in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.events import Event, GameEnded, PhaseBegan
from engine.core.language import tr
from engine.core.referee import referee_line
from engine.core.state import Side
from engine.core.words import Line
from engine.files.games import OPERATIONS, AnySetup, kind_of
from engine.files.saves import for_onlookers
from engine.geometry.shapes import Point
from engine.operations import events as operations
from engine.skirmish import events as skirmish

_NOTABLE = (skirmish.ChargeDeclared, skirmish.SpellCast, operations.OrderLaid)
_ROUTINE = (skirmish.ModelPlaced, skirmish.TerrainPlaced, operations.ModelPlaced)

_BETWEEN_CARDS = ("turn", "orders", "card", "army")


@dataclass
class Round:
    """`state` is what an onlooker knew at its end. `fallen` are models, as they last stood."""

    number: int
    state: Any = None
    lines: list[Line] = field(default_factory=list)
    trails: list[tuple[Side, Sequence[Point]]] = field(default_factory=list)
    fallen: list[Any] = field(default_factory=list)


def rounds_of(setup: AnySetup, events: Sequence[Event]) -> Iterator[Round]:
    """Set-up is round 0. An unfinished game's secrets are gone before anything here sees them."""
    kind = kind_of(setup.scenario)
    state, now, heading = kind.rules(setup).empty_table(), Round(0), None
    for event in for_onlookers(list(events)):
        if isinstance(event, PhaseBegan) and event.round > now.number:
            now.state = state.view(None)
            yield now
            now, heading = Round(event.round), None
        line = kind.line_for(state, event)
        if kind is OPERATIONS and _ends_the_turn(state, event) and _turns_end() not in now.lines:
            heading = _turns_end()
        elif line and isinstance(event, operations.OrderRevealed):  # it comes before the card that it binds
            now.lines.append(line._replace(weight="heading"))
            line = heading = None
        if line and line.weight == "heading" and not isinstance(event, GameEnded):
            heading = line  # it is printed only if something comes of it
        elif line and _is_notable(state, event, line):
            if isinstance(event, skirmish.ModelRemoved) and event.by:
                victim, victor = state.models[event.model], state.models[event.by]
                line = line._replace(
                    text=tr("{victim} is put out of action by {victor}.", victim=victim, victor=victor)
                )
            now.lines += [heading, line] if heading else [line]
            heading = None
        if isinstance(event, skirmish.ModelMoved | operations.ModelMoved):
            now.trails.append((state.models[event.model].side, event.path))
        elif isinstance(event, skirmish.ModelRemoved | operations.ModelRemoved):
            now.fallen.append(state.models[event.model])
        event.apply(state)
    now.state = state.view(None)
    yield now


def _ends_the_turn(state: Any, event: Event) -> bool:
    """Fights and scoring follow the last card, and are not that team's doing."""
    begun = isinstance(event, PhaseBegan) and event.round > 0 and event.phase not in _BETWEEN_CARDS
    return begun and not state.acting


def _is_notable(state: Any, event: Event, line: Line) -> bool:
    if line.weight != "plain":
        return line.weight != "detail"
    if not state.round:
        return not isinstance(event, _ROUTINE)
    charge = isinstance(event, operations.UnitMoved) and event.kind == "charge"
    return charge or isinstance(event, _NOTABLE) or bool(referee_line(state, event))


def _turns_end() -> Line:
    return Line(tr("The end of the turn"), None, "heading")
