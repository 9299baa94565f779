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
from engine.core.decisions import SECRET, Action, Choose, Done
from engine.core.errors import BadInput
from engine.core.events import ActionTaken, Event, GameEnded, PhaseBegan
from engine.core.state import SIDES
from engine.files.conform import explained
from engine.files.content import blaming, load_charts
from engine.files.disk import MEGABYTE, check_writable, read_text, write_atomically
from engine.files.documents import VERSIONS, take_header
from engine.skirmish import actions, events
from engine.skirmish.scenario import events as scenario_events
from engine.skirmish.setup import Setup
from engine.skirmish.turn import PHASES, SkirmishGame, SkirmishRules

LARGEST_SAVE = 20 * MEGABYTE
SUFFIX = ".inchwise"

_LATER_TABLES, _LATER_LISTS = ("template", "magic", "weather", "event_roll"), ("spells", "events", "tasks")
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError, StopIteration)


def save(game: SkirmishGame, path: str | Path) -> None:
    """Write the game. A failure raises `BadInput` and leaves any older file as it was."""
    write_atomically(Path(path), encode(game.setup, game.events))


def encode(setup: Setup, played: Sequence[Event]) -> bytes:
    lines = b",\n".join(msgspec.json.encode(event, enc_hook=_plain_number) for event in played)
    head = b'{"format": "save", "version": %d,\n"setup": %s,\n' % (
        VERSIONS["save"],
        msgspec.json.encode(setup),
    )
    return b'%s"events": [\n%s\n]}\n' % (head, lines)


def load(path: str | Path) -> SkirmishGame:
    """Open a saved game, ready to play on. See `notice` on the game for whether it resumed earlier."""
    setup, played = read_save(Path(path))
    try:
        return SkirmishGame(setup, played)
    except _DAMAGE:
        raise BadInput(
            "the events do not lead to a position that can be played", place="events", file=str(path)
        ) from None


def check_replaceable(path: Path) -> None:
    """Refuse a file that cannot be written, or that holds something other than a save."""
    check_writable(path)
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not re.search(rb'"format":\s*"save"', file.read(200).replace(b"\0", b"")):
                raise BadInput("this file is not a saved game, and saving would replace it", file=str(path))


def is_save(path: Path) -> bool:
    """Saves are JSON, and every other format of ours is TOML."""
    return read_text(path, LARGEST_SAVE).lstrip().startswith("{")


def read_save(path: Path) -> tuple[Setup, list[Event]]:
    """The set-up and the events. Runs no rule."""
    with blaming(path):
        kind, data = take_header(_parse(read_text(path, LARGEST_SAVE)))
        if kind != "save":
            raise BadInput(f"this is a {kind} file, not a saved game", place="format")
        _add_later_charts(data)
        setup: Setup = _converted(data, "setup", Setup)
        played: list[Event] = _converted(data, "events", _event_list())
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
        fields = msgspec.to_builtins(event, enc_hook=_plain_number)
        yield {"type": fields["type"], "round": round_, **fields}


def _plain_number(value: Any) -> Any:
    """A bot's actions may hold numpy's numbers and arrays."""
    return value.tolist()


def _parse(text: str) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise BadInput("this is not a saved game" if text.strip() else "the file is empty")
    try:
        data: dict[str, Any] = msgspec.json.decode(text)
    except RecursionError:
        raise BadInput("lists and tables are nested far deeper than in any save") from None
    except msgspec.MsgspecError as fault:
        byte = re.search(r" \(byte (\d+)\)", str(fault))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        cause = (
            "the file is cut short"
            if "truncated" in str(fault)
            else str(fault).replace(byte[0] if byte else "", "")
        )
        raise BadInput(cause, place=f"line {line}") from None
    return data


def _add_later_charts(data: dict[str, Any]) -> None:
    """A game that was saved before there was magic, weather or a deck goes on without them."""
    setup = data.get("setup")
    charts = setup.get("charts") if isinstance(setup, dict) else None
    if isinstance(charts, dict) and charts.keys().isdisjoint((*_LATER_TABLES, *_LATER_LISTS)):
        shipped = msgspec.to_builtins(load_charts())
        charts |= {name: shipped[name] for name in _LATER_TABLES} | {name: {} for name in _LATER_LISTS}


def _converted(data: dict[str, Any], key: str, kind: Any) -> Any:
    if key not in data:
        raise BadInput(f"{key} is missing")
    try:
        return msgspec.convert(data[key], kind)
    except msgspec.ValidationError as fault:
        raise explained(fault, key) from None


def _defined(module: object, base: type) -> list[type]:
    found = (kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base))
    return [kind for kind in found if kind not in (base, ActionTaken)]


@cache
def _event_list() -> Any:
    taken: Any = ActionTaken
    action = reduce(or_, [Done, Choose, *_defined(actions, Action)])
    event = reduce(
        or_,
        [
            taken[action],
            *_defined(core_events, Event),
            *_defined(events, Event),
            *_defined(scenario_events, Event),
        ],
    )
    return list[event]  # type: ignore[valid-type]


def _check_events(setup: Setup, played: list[Event]) -> None:
    """Fold them once, so that a damaged file is refused here and not halfway through a replay."""
    state = SkirmishRules(setup).empty_table()
    for number, event in enumerate(played, 1):
        place = f"events[{number}]"
        if isinstance(event, PhaseBegan) and event.phase not in PHASES:
            raise BadInput(f"there is no phase “{event.phase}”", place=place)
        if isinstance(event, GameEnded) and not all("total" in event.score.get(side, ()) for side in SIDES):
            raise BadInput("the score needs a total for both sides", place=place)
        for name in (getattr(event, field, None) for field in ("model", "target", "by")):
            if name is not None and name not in state.models:
                raise BadInput(f"there is no model “{name}”", place=place)
        try:
            event.apply(state)
        except _DAMAGE:
            raise BadInput("this event does not fit the game before it", place=place) from None
        if "?" in state.markers or any(task.card == SECRET for task in state.tasks):
            raise BadInput("a secret is blanked out, and a save needs them all", place=place)
        if state.zones and setup.scenario.searching and not state.markers:
            raise BadInput("the towers have not been dealt their markers", place=place)
