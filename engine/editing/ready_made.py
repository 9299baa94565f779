"""Rules that are ready to be dropped into a draft. They are data, in the words of any scenario."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

import assets
from engine.core.terrain import Piece
from engine.drafts.draft import Changes, Data, Draft, Place, changed
from engine.drafts.layout import Layout
from engine.editing.entries import free_name, keeping_options, making_room, names_of, place_for_new
from engine.editing.forms import pages_of
from engine.editing.structure import completed, fresh
from engine.files.conform import conform


class ReadyMade(Struct, frozen=True, forbid_unknown_fields=True):
    """`adds` has entries for the scenario's lists, and `piece` goes on the table's centre. `sets` has values
    for its tables, and `suggests` values for those that are still at 0. Either switches a table on."""

    name: str
    about: str
    games: tuple[str, ...]
    adds: dict[str, list[Data]]
    piece: Data | None = None
    sets: dict[str, Data] = {}
    suggests: dict[str, Data] = {}


@cache
def _all() -> list[ReadyMade]:
    text = (assets.ROOT / "ready_made" / "rules.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text)["ready"], list[ReadyMade])


def ready_made(game: str) -> list[ReadyMade]:
    return [ready for ready in _all() if game in ready.games]


def dropped_in(draft: Draft, layout: Layout, ready: ReadyMade) -> Changes:
    """A name that the draft has already gets a number, here and wherever the new entries use it."""
    names = {
        e["name"]: free_name(e["name"], names_of(draft, key)) for key in ready.adds for e in ready.adds[key]
    }
    changes: dict[Place, Any] = {}
    follow = making_room(("endings",), 0, 0)
    if ready.piece:
        name = ready.piece["name"]
        names[name] = free_name(name, (piece["name"] for piece in draft[layout.pieces_at]))
        changes |= layout.added(conform(_respelt(ready.piece, names), Piece), layout.centre)[0]
    for page in pages_of(type(draft.original)):
        key, table = page.key, changed(draft.data, changes).get(page.key)
        if key in ready.adds:
            new, old = completed(_respelt(ready.adds[key], names), page.type, key), draft[key,]
            at = place_for_new(draft, (key,))
            if key == "endings":  # it may have that one already
                new = [entry for entry in new if _unnamed(entry) not in map(_unnamed, old)]
                follow = making_room((key,), at, len(new))
            changes[key,] = [*old[:at], *new, *old[at:]]
        elif key in ready.sets or key in ready.suggests:
            table = table or fresh(page.type)
            unset = {name: value for name, value in ready.suggests.get(key, {}).items() if not table[name]}
            changes[key,] = completed(
                table | unset | _respelt(ready.sets.get(key, {}), names), page.type, key
            )
    return keeping_options(draft, changes, follow)


def _unnamed(entry: Data) -> Data:
    return entry | {"name": "", "mark": ""}


def _respelt(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _respelt(item, names) for key, item in value.items()}
    return [_respelt(item, names) for item in value] if isinstance(value, list) else names.get(value, value)
