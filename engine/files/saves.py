"""A save is the set-up plus the events, as JSON with one event a line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec

from engine.core import events as core_events
from engine.core import referee
from engine.core.decisions import Action, Choose, Done
from engine.core.errors import BadInput, pick
from engine.core.events import ActionTaken, Event, GameEnded, PhaseBegan
from engine.core.language import later, tr
from engine.core.state import SIDES
from engine.core.storable import plain_number
from engine.files.conform import explained
from engine.files.content import blaming, load_charts
from engine.files.disk import MEGABYTE, read_text
from engine.files.documents import FORMAT_NAMES, VERSIONS, take_header
from engine.files.games import KINDS, SKIRMISH, AnyGame, AnySetup, game_of, kind_of, seats_of
from engine.files.outputs import json_format, write_output

LARGEST_SAVE = 20 * MEGABYTE
SUFFIX = ".inchwise"
SAVE = json_format("save")

_LATER_TABLES, _LATER_LISTS = ("template", "magic", "weather", "event_roll"), ("spells", "events", "tasks")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError, StopIteration)


def save(game: AnyGame, path: str | Path) -> None:
    """Write the game. A failure raises `BadInput` and leaves any older file as it was."""
    write_output(Path(path), SAVE, encode(game.setup, game.events))


def encode(setup: AnySetup, played: Sequence[Event]) -> bytes:
    lines = b",\n".join(msgspec.json.encode(event, enc_hook=plain_number) for event in played)
    head = b'{"format": "save", "version": %d, "game": "%s",\n"setup": %s,\n' % (
        VERSIONS["save"],
        kind_of(setup.scenario).name.encode(),
        msgspec.json.encode(setup),
    )
    return b'%s"events": [\n%s\n]}\n' % (head, lines)


def load(path: str | Path) -> AnyGame:
    """Open a saved game, ready to play on. See `notice` on the game for whether it resumed earlier."""
    setup, played = read_save(Path(path))
    try:
        return game_of(setup, played)
    except _DAMAGE:
        raise BadInput(
            tr("the events do not lead to a position that can be played"), place="events", file=str(path)
        ) from None


def is_save(path: Path) -> bool:
    """Saves are JSON, and every other format of ours is TOML."""
    return read_text(path, LARGEST_SAVE).lstrip().startswith("{")


def read_save(path: Path) -> tuple[AnySetup, list[Event]]:
    """The set-up and the events. Runs no rule."""
    with blaming(path):
        kind, data = take_header(parse_json(read_text(path, LARGEST_SAVE)))
        if kind != "save":
            raise BadInput(
                tr("this is a {kind} file, not a saved game", kind=FORMAT_NAMES[kind]), place="format"
            )
        game = KINDS[pick(later("game", "unknown"), str(data.get("game", SKIRMISH.name)), KINDS, "game")]
        if game is SKIRMISH:
            _add_later_charts(data)
        else:
            _name_the_edition(data)
        setup: AnySetup = _converted(data, "setup", game.setup)
        played: list[Event] = _converted(data, "events", _event_list(game.name))
        setup.check()
        _check_events(setup, played)
        return setup, played


def for_onlookers(played: list[Event]) -> list[Event]:
    """The events without their secrets, unless the game is over."""
    if played and isinstance(played[-1], GameEnded):
        return played
    return [seen for event in played if (seen := event.seen_by(None))]


def log_lines(played: Sequence[Event]) -> Iterator[dict[str, Any]]:
    """Each event as plain data, with its round."""
    round_ = 0
    for event in played:
        round_ = event.round if isinstance(event, PhaseBegan) else round_
        fields = msgspec.to_builtins(event, enc_hook=plain_number)
        yield {"type": fields["type"], "round": round_, **fields}


_SAVED_GAME = later("saved game")


def parse_json(text: str, what: str = _SAVED_GAME) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise BadInput(tr("this is not a {what}", what=what) if text.strip() else tr("the file is empty"))
    try:
        data: dict[str, Any] = msgspec.json.decode(text)
    except RecursionError:
        raise BadInput(tr("lists and tables are nested far deeper than in any save")) from None
    except msgspec.MsgspecError as fault:
        byte = re.search(r" \(byte (\d+)\)", str(fault))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        cause = (
            tr("the file is cut short")
            if "truncated" in str(fault)
            else str(fault).replace(byte[0] if byte else "", "")
        )
        raise BadInput(cause, place=tr("line {line}", line=line)) from None
    return data


def _add_later_charts(data: dict[str, Any]) -> None:
    """A game that was saved before there was magic, weather or a deck goes on without them."""
    setup = data.get("setup")
    charts = setup.get("charts") if isinstance(setup, dict) else None
    if isinstance(charts, dict) and charts.keys().isdisjoint((*_LATER_TABLES, *_LATER_LISTS)):
        shipped = msgspec.to_builtins(load_charts())
        charts |= {name: shipped[name] for name in _LATER_TABLES} | {name: {} for name in _LATER_LISTS}


def _name_the_edition(data: dict[str, Any]) -> None:
    """Core rules that do not say are those of 8th edition."""
    setup = data.get("setup")
    if isinstance(setup, dict) and isinstance(charts := setup.get("charts"), dict):
        charts.setdefault("edition", 8)


def _converted(data: dict[str, Any], key: str, kind: Any) -> Any:
    if key not in data:
        raise BadInput(tr("{key} is missing", key=key))
    try:
        return msgspec.convert(data[key], kind)
    except msgspec.ValidationError as fault:
        raise explained(fault, key) from None


def _defined(module: object, base: type) -> list[type]:
    found = (kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base))
    return [kind for kind in found if kind not in (base, ActionTaken, referee.Ruling)]


def action_types(name: str) -> list[type]:
    modules = referee, *KINDS[name].modules
    return [Done, Choose, *(kind for module in modules for kind in _defined(module, Action))]


def event_types(name: str) -> list[type]:
    """All but `ActionTaken`."""
    return [kind for module in (core_events, *KINDS[name].modules) for kind in _defined(module, Event)]


@cache
def _event_list(name: str) -> Any:
    taken: Any = ActionTaken
    return list[reduce(or_, event_types(name), taken[reduce(or_, action_types(name))])]  # type: ignore[misc]


def _check_events(setup: AnySetup, played: list[Event]) -> None:
    """Fold them once, so that a damaged file is refused here and not halfway through a replay."""
    game = kind_of(setup.scenario)
    rules = game.rules(setup)
    state = rules.empty_table()
    for number, event in enumerate(played, 1):
        place = f"events[{number}]"
        if isinstance(event, PhaseBegan) and event.phase not in rules.phases:
            raise BadInput(tr("there is no phase “{phase}”", phase=event.phase), place=place)
        if isinstance(event, GameEnded) and not all("total" in event.score.get(side, ()) for side in SIDES):
            raise BadInput(tr("the score needs a total for both sides"), place=place)
        if isinstance(event, ActionTaken) and event.seat not in seats_of(setup):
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
