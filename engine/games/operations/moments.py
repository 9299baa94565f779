"""Telling the scenario's rules that their moment has come. Where it has none, that costs one look.

What befalls single models is read from the events once the move, the volley or the step is over, so that
no rule takes a unit away in the middle of its own dice.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Protocol, cast

from msgspec.structs import replace

from engine.core.events import LEFT, Event
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations import events as e
from engine.games.operations.eyes import EYES
from engine.games.operations.state import Battle, Operations
from engine.games.operations.units import Model
from engine.geometry.shapes import Shape
from engine.geometry.sweep import Path
from engine.rules.now import Hands, Now
from engine.rules.playing import play, react
from engine.rules.word import Effect

_READ_LATER = frozenset(("moved", "entered", "charged", "fell", "left", "destroyed"))


class _Rules(Protocol):
    hands: Hands
    heard: int
    """How many of the game's events the rules have had their say on."""


def now_in(game: Operations, side: Side | None = None) -> Now:
    return Now(EYES, game.state, side, game, cast(_Rules, game.rules).hands)


def at(game: Operations, moment: str, side: Side | None = None, phase: str = "") -> Flow:
    if moment in (book := game.state.scenario.book).moments:
        yield from play(book, moment, replace(now_in(game, side), subject=phase))


def _only_counts(state: Battle) -> bool:
    """Whether the rules for a destroyed unit leave the table alone, and so need not wait."""
    book = state.scenario.book
    if "only_counts" not in book.kept:
        words = (word for rule in book.rules_at.get("destroyed", ()) for word in rule.walk())
        harmless = all(word.AFTER_THE_END for word in words if isinstance(word, Effect))
        book.kept["only_counts"] = harmless and not {"counted", "destroyed"} & set(book.endings_at)
        book.kept["only_counts"] &= "counted" not in book.rules_at
    return bool(book.kept["only_counts"])


def unit_destroyed(game: Operations, unit: str) -> None:
    if _only_counts(game.state):
        _destroyed(game, unit)


def _destroyed(game: Operations, unit: str, carriers: Collection[str] = ()) -> None:
    _befalls(game, "destroyed", EYES.group(game.state, game.state.models[f"{unit}.1"]), carriers=carriers)


def _befalls(
    game: Operations,
    moment: str,
    models: Sequence[Model],
    other: str | None = None,
    before: Shape | None = None,
    carriers: Collection[str] = (),
    path: Path = (),
) -> None:
    if moment in (book := game.state.scenario.book).moments:
        second = game.state.models[other] if other else None
        now = replace(now_in(game, models[0].side), models=tuple(models), other=second, before=before)
        laden = {*carriers, *game.state.carried.values()}
        react(book, moment, replace(now, path=path, dropped=any(model.id in laden for model in models)))


def catch_up(game: Operations, carriers: Collection[str] = ()) -> None:
    """Play the rules for what has befallen models since the last time, and for what those rules bring.
    The `carriers` may have dropped their markers since."""
    rules, book = cast(_Rules, game.rules), game.state.scenario.book
    if _READ_LATER & book.moments <= ({"destroyed"} if _only_counts(game.state) else set()):
        return
    while rules.heard < len(game.events):
        rules.heard += 1
        _hear(game, game.events[rules.heard - 1], carriers)


def _hear(game: Operations, event: Event, carriers: Collection[str]) -> None:
    state = game.state
    match event:
        case e.ModelMoved():
            before = state.models[event.model].base_at(event.path[0])
            for moment in ("entered", "moved"):
                if (model := state.models[event.model]).on_table:
                    _befalls(game, moment, [model], before=before, path=event.path)
        case e.ModelPlaced() if state.round and state.models[event.model].on_table:
            _befalls(game, "entered", [state.models[event.model]])
        case e.UnitMoved(kind="charge"):
            for name in state.units[event.unit].models:
                if state.models[name].on_table:
                    _befalls(game, "charged", [state.models[name]])
        case e.ModelRemoved():
            moment = "left" if event.cause == LEFT else "fell"
            _befalls(game, moment, [state.models[event.model]], event.by, carriers=carriers)
        case e.UnitDestroyed() if not _only_counts(state):
            _destroyed(game, event.unit, carriers)
