"""Reading a finished game's events for what the lab reports. No rule is run, and none is touched."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from math import ceil, dist, floor
from typing import get_args

from engine.core.events import LEFT
from engine.core.figures import Part
from engine.core.state import SIDES, Side
from engine.games.registry import AnyGame, AnyMoved, AnyPlaced, AnyRemoved, kind_of
from engine.geometry.shapes import Point
from engine.lab.job import Seating
from engine.lab.records import Record

_TRACED = {*get_args(AnyMoved), *get_args(AnyPlaced), *get_args(AnyRemoved)}


def measure(game: AnyGame, seating: Seating, record: Record, trades: bool) -> None:
    outcome, state = game.outcome, game.state
    assert outcome is not None
    record.winner = seating.entrant(outcome.winner) if outcome.winner else None
    record.first, record.reason, record.rounds = seating.entrant(state.first), outcome.reason, state.round
    record.score = {side: outcome.score[seating.entrant(side)]["total"] for side in SIDES}
    _trace(game, record)
    record.figures = _results(record, seating, trades)
    own, record.tasks = kind_of(state.scenario).measure(game)
    record.figures |= {_of_entrant(key, seating): part for key, part in own.items()}


def _of_entrant(key: str, seating: Seating) -> str:
    """A game's figure for one side of the table begins with its colour."""
    colour, _, rest = key.partition("_")
    return next((f"{seating.entrant(side)}_{rest}" for side in SIDES if side == colour), key)


def _results(record: Record, seating: Seating, trades: bool) -> dict[str, Part]:
    winner = record.winner

    def of_decided(entrant: Side | None) -> Part:
        return winner is not None and winner == entrant, winner is not None

    found: dict[str, Part] = {
        "red_wins": (winner == "red", 1),
        "blue_wins": (winner == "blue", 1),
        "nobody_wins": (winner is None, 1),
        "first_wins": of_decided(record.first),
        "red_table_wins": of_decided(seating.entrant("red")),
        **({"red_force_wins": of_decided(seating.force("red"))} if trades else {}),
        "rounds": (record.rounds, 1),
        "red_score": (record.score["red"], 1),
        "blue_score": (record.score["blue"], 1),
        "lead": (record.margin, 1),
        "spread": (abs(record.margin), 1),
    }
    return {key: (float(top), float(bottom)) for key, (top, bottom) in found.items()}


def _trace(game: AnyGame, record: Record) -> None:
    places, paths, deaths, losses = dict[str, Point](), list[Sequence[Point]](), list[Point](), Counter[str]()
    for event in compress(game.events, map(_TRACED.__contains__, map(type, game.events))):
        if isinstance(event, AnyMoved):
            paths.append(event.path)
            places[event.model] = event.path[-1]
        elif isinstance(event, AnyPlaced):
            places[event.model] = event.x, event.y
        elif isinstance(event, AnyRemoved) and event.cause != LEFT:
            losses[event.cause] += 1
            deaths += [places[event.model]] if event.model in places else []
    columns, rows = map(ceil, game.state.board.size)
    passed, squares = Counter(_squares_along(paths, columns)), columns * rows
    fell = Counter(min(int(y), rows - 1) * columns + min(int(x), columns - 1) for x, y in deaths)
    record.moves = {square: count for square, count in passed.items() if 0 <= square < squares}
    record.deaths, record.losses = dict(fell), dict(losses)


def _squares_along(paths: list[Sequence[Point]], columns: int) -> list[int]:
    """The square inch under each inch of the paths, numbered row by row."""
    squares = []
    for path in paths:
        along, start = 0.5, path[0]
        for end in path[1:]:
            if along < (size := dist(start, end)):
                x, y = start
                dx, dy = (end[0] - x) / size, (end[1] - y) / size
                while along < size:
                    squares.append(floor(y + dy * along) * columns + floor(x + dx * along))
                    along += 1.0
            along, start = along - size, end
    return squares
