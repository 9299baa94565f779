"""Adding to a draft's lists, and moving, removing and renaming what is in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, cast

from msgspec.structs import fields

from engine.core.errors import folded
from engine.core.paths import leaves, meanings
from engine.core.terms import rule_name
from engine.drafts.draft import Changes, Data, Draft, Place, Worksheet, changed
from engine.drafts.layout import Layout, struct_or_none
from engine.editing.forms import Page
from engine.editing.structure import completed, fresh, names_in, type_of, word_from
from engine.rules.book import Entry
from engine.rules.readings import sentence_of
from engine.rules.values import place_key, place_name
from engine.text.language import named
from engine.text.words import sentence_case

_NAMED_IN = {"places": ("place",), "models": ("model", "keyword")}
"""The kinds of blank that can name an entry of each list."""


def title_of(key: str, name: str) -> str:
    """An entry's name in the player's language."""
    if key == "models":
        return named("model", name)
    if key == "order_cards":
        return named("rule", name)
    return sentence_case(place_name(name)) if key == "places" else rule_name(name)


def reading_of(draft: Draft, page: Page, entry: Place) -> str:
    """As the rulebook will have it."""
    return sentence_of(cast(Entry, word_from(draft[entry], page.entries)))


def free_name(name: str, taken: Iterable[str]) -> str:
    """With a number, if it needs one to differ."""
    keys = set(map(place_key, taken))
    stem = re.sub(r" \d+$", "", name)[:75]
    names = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if place_key(each) not in keys)


def names_of(draft: Worksheet, key: str) -> list[str]:
    return [entry["name"] for entry in draft.data.get(key, ())]


def first_entry(page: Page, layout: Layout) -> Data:
    """For a list whose entries are all of one kind."""
    kind = type_of(page.entries)
    entry: Data = completed(fresh(kind) | layout.first_values(page.key), kind)
    return entry


def added(draft: Worksheet, place: Place, item: object) -> Changes:
    """An entry of the scenario's own lists gets a name that no other has."""
    if len(place) == 1 and isinstance(item, dict):
        item = item | {"name": free_name(item["name"], names_of(draft, str(place[0])))}
    at, old = place_for_new(draft, place), draft[place]
    return keeping_options(draft, {place: [*old[:at], item, *old[at:]]}, making_room(place, at, 1))


def place_for_new(draft: Worksheet, place: Place) -> int:
    """The end of a list. Endings go before a draw that has no condition, which would forestall them."""
    endings = draft[place] if place == ("endings",) else ()
    draws = (n for n, ending in enumerate(endings) if ending["winner"] == "draw" and not ending["if"])
    return next(draws, len(draft[place]))


def making_room(place: Place, at: int, count: int) -> Callable[[Place], Place]:
    """Where a value goes when so many entries are put into a list."""
    depth = len(place)

    def follow(keys: Place) -> Place:
        is_behind = keys[:depth] == place and int(keys[depth]) >= at
        return (*place, int(keys[depth]) + count, *keys[depth + 1 :]) if is_behind else keys

    return follow


def removed(draft: Worksheet, place: Place) -> Changes:
    return _reordered(draft, place[:-1], [n for n in range(len(draft[place[:-1]])) if n != place[-1]])


def moved(draft: Worksheet, place: Place, by: int) -> Changes:
    order = [n for n in range(len(draft[place[:-1]])) if n != place[-1]]
    order.insert(max(0, int(place[-1]) + by), int(place[-1]))
    return _reordered(draft, place[:-1], order)


def _reordered(draft: Worksheet, place: Place, order: Sequence[int]) -> Changes:
    depth = len(place)

    def follow(keys: Place) -> Place | None:
        if keys[:depth] != place:
            return keys
        return (*place, order.index(int(keys[depth])), *keys[depth + 1 :]) if keys[depth] in order else None

    return keeping_options(draft, {place: [draft[place][n] for n in order]}, follow)


def renamed(draft: Draft, place: Place, name: str) -> Changes:
    """Whatever names the entry follows it."""
    key, old = str(place[0]), draft[place]["name"]
    name = free_name(name, (other for n, other in enumerate(names_of(draft, key)) if n != place[1]))
    same = place_key if key == "places" else folded
    changes: dict[Place, Any] = {(*place, "name"): name}
    for at, blank, used in names_in(draft.data, type(draft.original)):
        if blank.offers in _NAMED_IN.get(key, ()) and same(used) == same(old):
            changes[at] = name
    return keeping_options(
        draft, changes, respell=lambda text: name if key in _NAMED_IN and same(text) == same(old) else text
    )


def piece_renamed(draft: Draft, place: Place, name: str) -> Changes:
    """The places that name a piece of terrain follow it, unless another piece keeps the name."""
    old, terrain = place_key(draft[place]["name"]), draft[place[: place.index("terrain") + 1]]
    pieces = (*terrain.get("fixed", ()), *terrain.get("loose", ())) if isinstance(terrain, dict) else terrain
    others = [piece["name"] for piece in pieces if place_key(piece["name"]) != old]
    entries = enumerate(draft.data["places"]) if len(others) + 1 == len(pieces) else ()
    if named := [
        ("places", n, "named") for n, entry in entries if place_key(entry.get("named") or "") == old
    ]:
        name = free_name(name, others)  # or they would take in its namesake too
    return keeping_options(draft, dict.fromkeys([(*place, "name"), *named], name))


def keeping_options(
    draft: Worksheet,
    changes: Changes,
    follow: Callable[[Place], Place | None] = lambda keys: keys,
    respell: Callable[[str], str] = str,
) -> Changes:
    """An option finds its value by names and by numbers in lists, which the changes may alter. `follow` tells
    where a value goes, and `respell` what a name among the choices becomes."""
    if not (isinstance(draft, Draft) and draft.data["options"]):
        return changes
    before, after = (
        _loosely(data, type(draft.original)) for data in (draft.data, changed(draft.data, changes))
    )

    def repathed(path: str) -> str:
        """Raises `LookupError` if its value is gone."""
        if len(found := meanings(before, path)) != 1:
            return path
        keys = follow(found[0].keys)
        if [leaf.keys for leaf in meanings(after, path)] == [keys]:
            return path
        return {leaf.keys: leaf.path for leaf in leaves(after)}[keys or ()]

    def resettled(meant: str) -> str:
        pairs = (setting.partition("=") for setting in meant.split(";") if setting.strip())
        return "; ".join(f"{repathed(path.strip())}={respell(text.strip())}" for path, _, text in pairs)

    options = []
    for option in draft.data["options"]:
        with suppress(LookupError):
            if option["means"]:
                options.append(option | {"means": [*map(resettled, option["means"])]})
            else:
                choices = [respell(each) if isinstance(each, str) else each for each in option["choices"]]
                options.append(option | {"sets": repathed(option["sets"]), "choices": choices})
    return {**changes, ("options",): options}


def _loosely(data: Data, kind: type) -> Data:
    """Each table as a struct where it can be, so that paths work in a draft that cannot be played."""
    tables = ((field.encode_name, field.type) for field in fields(kind) if field.name != "options")
    return {key: struct_or_none(data[key], type_) or data[key] for key, type_ in tables}
