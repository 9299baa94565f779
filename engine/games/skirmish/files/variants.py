"""A warband or the charts, as the lab has changed them, in the shape of their files."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from engine.core.errors import BadInput, folded
from engine.files.content import catalogue, locate
from engine.files.documents import read_document
from engine.files.folders import user_folder
from engine.files.writing import plain
from engine.games.kind import ChartsFile, Variants
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.files.setups import DEFAULT_SCENARIO, load_rules
from engine.games.skirmish.forces import Force
from engine.games.skirmish.setup import Setup
from engine.rules.writing import in_full
from engine.text.language import tr


def _warband(setup: Setup, force: Force, source: str | None) -> dict[str, Any]:
    """A mustered force no longer knows what was bought, so its own list is copied and changed."""
    core = setup.charts.core
    path = locate("warband", source or _listed_as(setup, force.name), variant=core)
    written = read_document(path)[1]
    data: dict[str, Any] = _folded(written) | ({"core": "classic"} if written.version == 1 else {})
    data["models"] = entries = [*map(_folded, data["models"])]
    if (band := locate("band", data["band"], path, "band", core)) not in catalogue("band", core).values():
        data["band"] = str(band.resolve())
    for old, new in zip(load_force(str(path), setup.charts).fighters, force.fighters, strict=False):
        changed = (key for key in ("profile", "experience") if getattr(old, key) != getattr(new, key))
        entries[old.group] |= {key: plain(getattr(new, key)) for key in changed}
    return data


def _listed_as(setup: Setup, name: str) -> str:
    for key in catalogue("warband"):
        with suppress(BadInput):
            if load_force(key, setup.charts).name == name:
                return key
    return name


def _folded(table: Mapping[str, Any]) -> dict[str, Any]:
    return {folded(key): value for key, value in table.items()}


def _charts(setup: Setup) -> ChartsFile:
    """Only the tables and entries that differ."""
    data: dict[str, Any] = {"core": setup.charts.core}
    usual = asdict(load_rules(DEFAULT_SCENARIO, data, ())[1])
    for name, table in asdict(setup.charts).items():
        if table != usual[name] and isinstance(table, dict):
            data[name] = {key: in_full(own) for key, own in table.items() if own != usual[name].get(key)}
        elif table != usual[name]:
            data[name] = plain(table) if isinstance(table, tuple) else in_full(table)
    return ChartsFile("charts", data, _how_to_play)


def _how_to_play(file: Path) -> str:
    return tr(
        "The changed charts are in {file}. Name it with --charts, or move it to {folder} for every new game.",
        file=file,
        folder=user_folder("charts"),
    )


VARIANTS = Variants(_warband, _charts)
