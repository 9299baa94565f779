"""Keeping what the lab has changed in a game as new files of the user's: a scenario, forces and charts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.errors import BadInput
from engine.editing.storing import save_variant
from engine.files.content import FOLDERS
from engine.files.folders import user_file
from engine.files.outputs import toml_format, write_output
from engine.files.picture_names import brought_home
from engine.files.pictures import PHOTO_PIXELS
from engine.files.writing import own_file, plain, toml_document
from engine.games.registry import AnySetup, kind_of
from engine.text.language import named, tr


class Saved(NamedTuple):
    """`told` says where it is and how to play with it; or, with no `file`, why there is none."""

    file: Path | None
    told: str


def save_changes(given: Any, changed: Any, sources: Mapping[str, str], changes: str = "") -> list[Saved]:
    """No file is replaced, and no other game is changed. `sources` has the name or the file of a player's
    force, where that is known, and `changes` says in words what the scenario now has."""
    saved = []
    if changed.scenario != given.scenario:
        file = save_variant(given.scenario, changed.scenario, changes)
        saved.append(Saved(file, tr("The variant is among your scenarios: {file}", file=file)))
    for player, force in changed.forces.items():
        if force != given.forces.get(player):
            saved.append(_save_force(changed, force, sources.get(player)))
    if changed.charts != given.charts:
        saved.append(_save_charts(changed))
    return saved


def _names(name: str) -> Iterator[str]:
    return (tr("{name}, variant {number}", name=name[:60], number=number) for number in count(1))


def _write(file: Path, kind: str, data: dict[str, Any]) -> None:
    write_output(file, toml_format(kind), toml_document(kind, data).encode(errors="replace"))


# Forces


def _save_force(setup: Any, force: Any, source: str | None) -> Saved:
    kind = kind_of(setup.scenario)
    format_, shown = kind.forces.format, named("force", force.name)
    files = ((name, own_file(format_, FOLDERS[format_], name)) for name in _names(shown))
    name, file = next((name, file) for name, file in files if not file.exists())
    with suppress(BadInput):
        data = kind.variants.force(setup, force, source)
        at_home = partial(brought_home, force.name, pixels=PHOTO_PIXELS)
        _write(file, format_, _with_photos(data, at_home) | {"name": name})
        if _in_play(kind.playtest.fielded(str(file), setup)) == _in_play(force):
            return Saved(file, tr("“{name}” is among your forces: {file}", name=name, file=file))
    file.unlink(missing_ok=True)
    return Saved(None, tr("A file cannot hold this change to {force}.", force=shown))


def _in_play(force: Any) -> object:
    return _with_photos(plain(force), lambda name: "") | dict.fromkeys(("name", "prestige", "proposed"))


def _with_photos(data: Any, change: Callable[[str], str], is_photo: bool = False) -> Any:
    if isinstance(data, dict):
        return {key: _with_photos(value, change, key == "photo") for key, value in data.items()}
    if isinstance(data, list):
        return [_with_photos(value, change, is_photo) for value in data]
    return change(data) if is_photo else data


# The core rules. In their own folders they would change every game, so they are kept apart.


def _save_charts(setup: AnySetup) -> Saved:
    format_, data, told = kind_of(setup.scenario).variants.charts(setup)
    files = (
        user_file("variants", name.replace(",", ""), ".toml", "variant") for name in _names(tr("Charts"))
    )
    _write(file := next(file for file in files if not file.exists()), format_, data)
    return Saved(file, told(file))
