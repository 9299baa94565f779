"""A save is the set-up plus the events, as JSON with one event a line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import or_
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from engine.core import events as core_events
from engine.core import referee
from engine.core.decisions import Action, Choose, Done
from engine.core.errors import BadInput, pick
from engine.core.events import ActionTaken, Event, GameEnded, PhaseBegan
from engine.core.families import member_from
from engine.core.game import Game
from engine.core.setup import Setup
from engine.core.state import SIDES
from engine.core.storable import plain_number
from engine.files.conform import explained
from engine.files.content import blaming
from engine.files.disk import read_text
from engine.files.documents import FORMAT_NAMES, VERSIONS, take_header
from engine.files.json_documents import LARGEST_SAVE, parse_json
from engine.files.outputs import json_format
from engine.files.picture_names import note_save
from engine.games.kind import Kind
from engine.text.language import later, tr

SUFFIX = ".inchwise"
SAVE = json_format("save")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError, StopIteration)


def encode(game: Kind, setup: Setup, played: Sequence[Event]) -> bytes:
    lines = b",\n".join(msgspec.json.encode(event, enc_hook=plain_number) for event in played)
    head = b'{"format": "save", "version": %d, "game": "%s",\n"setup": %s,\n' % (
        VERSIONS["save"],
        game.name.encode(),
        msgspec.json.encode(setup),
    )
    return b'%s"events": [\n%s\n]}\n' % (head, lines)


def load(path: str | Path, games: Mapping[str, Kind]) -> Game[Any]:
    game, setup, played = read(Path(path), games)
    try:
        return game.game(setup, played, None)
    except _DAMAGE:
        raise BadInput(
            tr("the events do not lead to a position that can be played"), place="events", file=str(path)
        ) from None


def read(path: Path, games: Mapping[str, Kind]) -> tuple[Kind, Setup, list[Event]]:
    """A save that names no game is of the first. Runs no rule."""
    with blaming(path):
        kind, data = take_header(parse_json(read_text(path, LARGEST_SAVE)))
        if kind != "save":
            raise BadInput(
                tr("this is a {kind} file, not a saved game", kind=FORMAT_NAMES[kind]), place="format"
            )
        game = games[pick(later("game", "unknown"), str(data.get("game", next(iter(games)))), games, "game")]
        game.update_save(data)
        setup: Setup = _converted(data, "setup", game.setup)
        played: list[Event] = _converted(data, "events", _event_list(game.modules))
        setup.check()
        note_save(path)
        _check_events(game, setup, played)
        return game, setup, played


def _converted(data: dict[str, Any], key: str, kind: Any) -> Any:
    if key not in data:
        raise BadInput(tr("{key} is missing", key=key))
    try:
        return msgspec.convert(data[key], kind, dec_hook=member_from)
    except msgspec.ValidationError as fault:
        raise explained(fault, key) from None


def _defined(module: object, base: type) -> list[type]:
    found = (kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base))
    bases = base, ActionTaken, referee.Ruling
    return [kind for kind in found if kind not in bases and "ABSTRACT" not in vars(kind)]


def action_types(modules: tuple[ModuleType, ...]) -> list[type]:
    return [Done, Choose, *(kind for module in (referee, *modules) for kind in _defined(module, Action))]


def event_types(modules: tuple[ModuleType, ...]) -> list[type]:
    """All but `ActionTaken`."""
    return [kind for module in (core_events, *modules) for kind in _defined(module, Event)]


@cache
def _event_list(modules: tuple[ModuleType, ...]) -> Any:
    taken: Any = ActionTaken
    return list[reduce(or_, event_types(modules), taken[reduce(or_, action_types(modules))])]  # type: ignore[misc]


def _check_events(game: Kind, setup: Setup, played: list[Event]) -> None:
    """Fold them once, so that a damaged file is refused here and not halfway through a replay."""
    rules = game.rules(setup)
    state = rules.empty_table()
    for number, event in enumerate(played, 1):
        place = f"events[{number}]"
        if isinstance(event, PhaseBegan) and event.phase not in rules.phases:
            raise BadInput(tr("there is no phase “{phase}”", phase=event.phase), place=place)
        if isinstance(event, GameEnded) and not all("total" in event.score.get(side, ()) for side in SIDES):
            raise BadInput(tr("the score needs a total for both sides"), place=place)
        if isinstance(event, ActionTaken) and event.seat not in setup.seats:
            raise BadInput(tr("there is no player “{seat}”", seat=event.seat), place=place)
        for name in (getattr(event, field, None) for field in ("model", "unit", "target", "by")):
            if name is not None and not state.knows(name):
                raise BadInput(tr("there is no model “{name}”", name=name), place=place)
        try:
            game.line_for(state, event)
            event.apply(state)
        except _DAMAGE:
            raise BadInput(tr("this event does not fit the game before it"), place=place) from None
        if fault := state.unplayable():
            raise BadInput(fault, place=place)
