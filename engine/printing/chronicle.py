"""A game cut into rounds: how the table stood after each, and what happened in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.events import Event, GameEnded, PhaseBegan
from engine.core.lines import Line
from engine.core.referee_lines import referee_line
from engine.core.state import Side
from engine.games.registry import AnyModel, AnyMoved, AnyRemoved, AnySetup, AnyState, kind_of
from engine.games.saves import for_onlookers
from engine.geometry.shapes import Point
from engine.paper.printer import Printer


@dataclass
class Round:
    """`state` is what an onlooker knew at its end. `fallen` are models, as they last stood."""

    number: int
    state: Any = None
    lines: list[Line] = field(default_factory=list)
    trails: list[tuple[Side, Sequence[Point]]] = field(default_factory=list)
    fallen: list[AnyModel] = field(default_factory=list)


def rounds_of(setup: AnySetup, events: Sequence[Event]) -> Iterator[Round]:
    """Set-up is round 0. An unfinished game's secrets are gone before anything here sees them."""
    kind = kind_of(setup.scenario)
    printer = kind.printer()
    state, now, heading = kind.rules(setup).empty_table(), Round(0), None
    for event in for_onlookers(list(events)):
        if isinstance(event, PhaseBegan) and event.round > now.number:
            now.state = state.view(None)
            yield now
            now, heading = Round(event.round), None
        line = kind.line_for(state, event)
        if (above := printer.heading_before(state, event)) and above not in now.lines:
            heading = above
        elif line and printer.stands_alone(event):
            now.lines.append(line._replace(weight="heading"))
            line = heading = None
        if line and line.weight == "heading" and not isinstance(event, GameEnded):
            heading = line  # it is printed only if something comes of it
        elif line and _is_notable(printer, state, event, line):
            line = printer.retold(state, event, line)
            now.lines += [heading, line] if heading else [line]
            heading = None
        if isinstance(event, AnyMoved):
            now.trails.append((state.models[event.model].side, event.path))
        elif isinstance(event, AnyRemoved):
            now.fallen.append(state.models[event.model])
        event.apply(state)
    now.state = state.view(None)
    yield now


def _is_notable(printer: Printer, state: AnyState, event: Event, line: Line) -> bool:
    if line.weight != "plain":
        return line.weight != "detail"
    return printer.is_notable(state, event) or bool(referee_line(state, event))
