"""Keeping what the lab has changed in a game as new files of the user's: a scenario, forces and charts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from engine.core.errors import BadInput, folded
from engine.editing.storing import save_variant
from engine.files.content import FOLDERS, catalogue, locate
from engine.files.documents import read_document
from engine.files.folders import user_file, user_folder
from engine.files.outputs import toml_format, write_output
from engine.files.picture_names import brought_home
from engine.files.pictures import PHOTO_PIXELS
from engine.files.writing import own_file, plain, toml_document
from engine.games.registry import AnySetup, kind_of
from engine.rules.writing import in_full
from engine.text.language import named, tr


class Saved(NamedTuple):
    """`told` says where it is and how to play with it; or, with no `file`, why there is none."""

    file: Path | None
    told: str


def save_changes(given: Any, changed: Any, sources: Mapping[str, str]) -> list[Saved]:
    """No file is replaced, and no other game is changed. `sources` has the name or the file of a player's
    force, where that is known."""
    saved = []
    if changed.scenario != given.scenario:
        file = save_variant(given.scenario, changed.scenario)
        saved.append(Saved(file, tr("The variant is among your scenarios: {file}", file=file)))
    for player, force in changed.forces.items():
        if force != given.forces.get(player):
            saved.append(_save_force(changed, force, sources.get(player)))
    if changed.charts != given.charts:
        saved.append(_save_charts(changed) if hasattr(changed.charts, "core") else _save_edition(changed))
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
        data = _warband(setup, force, source) if format_ == "warband" else _army(force)
        at_home = partial(brought_home, force.name, pixels=PHOTO_PIXELS)
        _write(file, format_, _with_photos(data, at_home) | {"name": name})
        if _in_play(kind.playtest.fielded(str(file), setup)) == _in_play(force):
            return Saved(file, tr("“{name}” is among your forces: {file}", name=name, file=file))
    file.unlink(missing_ok=True)
    return Saved(None, tr("A file cannot hold this change to {force}.", force=shown))


def _in_play(force: Any) -> object:
    return _with_photos(plain(force), lambda name: "") | dict.fromkeys(("name", "prestige", "proposed"))


def _army(army: Any) -> dict[str, Any]:
    return {"name": army.name, "edition": army.edition, **plain(replace(army, proposed=False))}


def _warband(setup: Any, force: Any, source: str | None) -> dict[str, Any]:
    """A mustered force no longer knows what was bought, so its own list is copied and changed."""
    fielded, core = kind_of(setup.scenario).playtest.fielded, setup.charts.core
    path = locate("warband", source or _listed_as(setup, force.name), variant=core)
    written = read_document(path)[1]
    data: dict[str, Any] = _folded(written) | ({"core": "classic"} if written.version == 1 else {})
    data["models"] = entries = [*map(_folded, data["models"])]
    if (band := locate("band", data["band"], path, "band", core)) not in catalogue("band", core).values():
        data["band"] = str(band.resolve())
    for old, new in zip(fielded(str(path), setup).fighters, force.fighters, strict=False):
        changed = (key for key in ("profile", "experience") if getattr(old, key) != getattr(new, key))
        entries[old.group] |= {key: plain(getattr(new, key)) for key in changed}
    return data


def _listed_as(setup: AnySetup, name: str) -> str:
    kind = kind_of(setup.scenario)
    for key in catalogue(kind.forces.format):
        with suppress(BadInput):
            if kind.playtest.fielded(key, setup).name == name:
                return key
    return name


def _folded(table: Mapping[str, Any]) -> dict[str, Any]:
    return {folded(key): value for key, value in table.items()}


def _with_photos(data: Any, change: Callable[[str], str], is_photo: bool = False) -> Any:
    if isinstance(data, dict):
        return {key: _with_photos(value, change, key == "photo") for key, value in data.items()}
    if isinstance(data, list):
        return [_with_photos(value, change, is_photo) for value in data]
    return change(data) if is_photo else data


# The core rules. In their own folders they would change every game, so they are kept apart.


def _free_file(name: str) -> Path:
    files = (user_file("variants", each.replace(",", ""), ".toml", "variant") for each in _names(name))
    return next(file for file in files if not file.exists())


def _save_charts(setup: Any) -> Saved:
    """Only the tables and entries that differ."""
    kind, data = kind_of(setup.scenario), {"core": setup.charts.core}
    usual = asdict(kind.load_rules(kind.usual_scenario, data, ())[1])
    for name, table in asdict(setup.charts).items():
        if table != usual[name] and isinstance(table, dict):
            data[name] = {key: in_full(own) for key, own in table.items() if own != usual[name].get(key)}
        elif table != usual[name]:
            data[name] = plain(table) if isinstance(table, tuple) else in_full(table)
    _write(file := _free_file(tr("Charts")), "charts", data)
    told = tr(
        "The changed charts are in {file}. Name it with --charts, or move it to {folder} for every new game.",
        file=file,
        folder=user_folder("charts"),
    )
    return Saved(file, told)


def _save_edition(setup: Any) -> Saved:
    edition = setup.scenario.edition
    _write(file := _free_file(tr("Charts")), "edition", {"edition": edition} | in_full(setup.charts))
    told = tr(
        "The changed core rules are in {file}. To play every new game by them, move it to {place}.",
        file=file,
        place=user_folder("editions") / f"{edition}.toml",
    )
    return Saved(file, told)
