"""Abilities by name: those that are shipped, and those that a player has built and kept."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import folded, unknown
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, read_as
from engine.files.folders import user_folder
from engine.files.outputs import toml_format, write_output
from engine.files.writing import toml_document
from engine.games.operations.abilities.ability import Abilities, Ability
from engine.games.operations.armies import Edition
from engine.games.operations.playable import check_ability
from engine.rules.writing import in_short
from engine.text.language import later

Library = dict[str, tuple[Ability, ...]]
"""By the folded name. A field and a plain ability may share one."""


class AbilityFile(Struct):
    edition: Edition = 8
    abilities: Abilities = ()


def read_abilities(path: Path) -> AbilityFile:
    with blaming(path):
        found = conform(read_as(path, "abilities"), AbilityFile)
        for ability in found.abilities:
            check_ability(ability, found.edition)
        return found


@lru_cache(maxsize=32)
def _as_of(path: Path, changed: tuple[int, int]) -> AbilityFile:
    return read_abilities(path)


def _by_name(path: Path, edition: int) -> Library:
    found: Library = {}
    held = _as_of(path, (path.stat().st_mtime_ns, path.stat().st_size))
    for ability in held.abilities if held.edition == edition else ():
        found[folded(ability.name)] = (*found.get(folded(ability.name), ()), ability)
    return found


def library(edition: int) -> Library:
    """A user's files take the place of shipped namesakes. What was built for a roster does not, as it would
    change the shipped armies unasked."""
    paths = (path for path in catalogue("abilities").values() if path != _own_path(edition))
    return remembered(edition) | {
        name: each for path in paths for name, each in _by_name(path, edition).items()
    }


def _own_path(edition: int) -> Path:
    return user_folder("abilities") / f"mine-{edition}.toml"


def remembered(edition: int) -> Library:
    """Those that the player has built."""
    return _by_name(path, edition) if (path := _own_path(edition)).exists() else {}


def remember(name: str, abilities: tuple[Ability, ...], edition: int) -> None:
    """For every later roster that has an ability of this name. With no `abilities` it is forgotten."""
    for ability in abilities:
        check_ability(ability, edition)
    kept = remembered(edition) | {folded(name): tuple(replace(ability, name=name) for ability in abilities)}
    data = {
        "edition": edition,
        "abilities": [in_short(ability) for each in kept.values() for ability in each],
    }
    write_output(_own_path(edition), toml_format("abilities"), toml_document("abilities", data).encode())


def _looked_up(listed: Any, known: Library, place: str) -> Iterator[Any]:
    for each in listed if isinstance(listed, list | tuple) else [listed]:
        if not isinstance(each, str):
            yield each
        elif found := known.get(folded(each)):
            yield from found
        else:
            names = (ability.name for alike in known.values() for ability in alike)
            raise unknown(later("ability", "unknown"), each, names, place)


def fill_in_names(data: dict[str, Any], edition: int) -> None:
    """In an army or a book whose own keys are folded, an ability may be just its name."""
    holders = [("", data, "rules")]
    for table in ("types", "weapons", "units"):
        entries = data.get(table)
        named = (
            entries.items()
            if isinstance(entries, dict)
            else enumerate(entries if isinstance(entries, list) else (), 1)
        )
        holders += [
            (f"{table}.{key}.", entry, "abilities") for key, entry in named if isinstance(entry, dict)
        ]
    known = library(edition)
    for place, holder, wanted in holders:
        for key in [key for key in holder if folded(key) == wanted]:
            holder[key] = list(_looked_up(holder[key], known, place + wanted))
