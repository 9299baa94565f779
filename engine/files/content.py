"""Scenarios, warbands, bands, terrain and charts: shipped, in the user's folder, or anywhere by path."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

import assets
from engine.core.errors import BadInput, cause_of, folded, pick
from engine.core.language import later, tr
from engine.core.locales import ENGLISH, language
from engine.core.options import Option
from engine.core.terms import term
from engine.files.conform import conform
from engine.files.documents import FORMAT_NAMES, read_document
from engine.files.folders import user_folder
from engine.files.foreign import foreign
from engine.skirmish.charts import Charts
from engine.skirmish.forces import Force
from engine.skirmish.recruiting import Band, Warband, known_items, muster, parse_base
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.parts import MOST_PIECES, Pieces

T = TypeVar("T")

_FOLDERS = {
    "scenario": "scenarios",
    "warband": "warbands",
    "band": "bands",
    "terrain": "terrain",
    "army": "armies",
    "book": "books",
    "edition": "editions",
    "campaign": "campaigns",
    "tour": "tours",
}
_REMOVE, _REMOVABLE = "remove", ("spells", "events", "tasks")


class TerrainBox(Struct):
    pieces: Pieces


@contextmanager
def blaming(path: object) -> Iterator[None]:
    """Name this file in any fault that names none."""
    try:
        yield
    except BadInput as fault:
        raise fault.in_file(path) from None


def _toml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() == ".toml")


def catalogue(kind: str) -> dict[str, Path]:
    """The files of a kind by name. The user's own come after the shipped ones and replace namesakes."""
    folders = assets.ROOT / _FOLDERS[kind], user_folder(_FOLDERS[kind])
    return {path.stem: path for folder in folders for path in _toml_files(folder)}


def locate(kind: str, name: str | Path, beside: Path | None = None, place: str = "") -> Path:
    """The file that a name or a path stands for. A relative path is taken from the file `beside`."""
    known, text = catalogue(kind), str(name)
    if isinstance(name, Path) or (text not in known and any(sign in text for sign in "/\\.")):
        return (beside.parent if beside else Path()) / name
    return known[pick(FORMAT_NAMES[kind], text, known, place)]


def _a(kind: str) -> str:
    return (
        f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}" if language() == ENGLISH else term(FORMAT_NAMES, kind)
    )


@contextmanager
def wanting(path: Path, kind: str) -> Iterator[None]:
    """Where a file fails for being something else altogether, say what it is and not where reading broke."""
    try:
        yield
    except BadInput:
        if not (found := foreign(path)) or (found.is_for_rosters and kind == "army"):
            raise
        if kind == "army":
            cause = tr(
                "this is {what}; an army file (.toml) or a roster (.ros, .rosz, .json) is wanted here",
                what=found.what,
            )
        else:
            cause = tr(
                "this is {what}; {wanted} file (.toml) is wanted here", what=found.what, wanted=_a(kind)
            )
        if found.is_for_rosters and kind == "warband":
            cause += ". " + tr("Rosters are read for Warhammer 40,000 only, in the scenario team-operations")
        raise BadInput(cause, file=str(path)) from None


def read_as(path: Path, kind: str) -> dict[str, Any]:
    with wanting(path, kind):
        found, data = read_document(path)
    if found != kind:
        raise BadInput(
            tr("this is {found} file, and {wanted} is wanted here", found=_a(found), wanted=_a(kind)),
            place="format",
            file=str(path),
        )
    return data


def load_as(path: Path, kind: str, struct: type[T]) -> T:
    with blaming(path):
        return conform(read_as(path, kind), struct)


def load_terrain(name: str | Path, beside: Path | None = None) -> TerrainBox:
    return load_as(locate("terrain", name, beside, "terrain.box"), "terrain", TerrainBox)


def load_scenario(name: str | Path) -> Scenario:
    """A scenario with its box of terrain unpacked into it."""
    path = locate("scenario", name)
    with blaming(path):
        data = read_as(path, "scenario")
        named = {} if any(folded(key) == "id" for key in data) else {"id": path.stem[:80]}
        scenario = conform(named | data, Scenario)
        terrain = scenario.terrain
        if terrain.box is None:
            return scenario
        loose = (*load_terrain(terrain.box, path).pieces, *terrain.loose)
        if len(loose) > MOST_PIECES:
            raise BadInput(
                tr(
                    "with the box there are {count} pieces; the limit is {most_pieces}",
                    count=len(loose),
                    most_pieces=MOST_PIECES,
                ),
                place="terrain",
            )
        return replace(scenario, terrain=replace(terrain, box=None, loose=loose))


def load_band(name: str | Path, charts: Charts, beside: Path | None = None) -> Band:
    path = locate("band", name, beside, "band")
    band = load_as(path, "band", Band)
    with blaming(path):
        for number, recruit in enumerate(band.recruits, 1):
            known_items(recruit.equipment, charts, f"recruits[{number}].equipment")
            if recruit.base:
                parse_base(recruit.base, f"recruits[{number}].base")
    return band


def load_force(name: str | Path, charts: Charts) -> Force:
    path = locate("warband", name)
    warband = load_as(path, "warband", Warband)
    with blaming(path):
        return muster(warband, load_band(warband.band, charts, path), charts)


def load_charts(extra: Iterable[Path] = ()) -> Charts:
    """The shipped charts. Each table in the user's chart files, then in `extra`, replaces its namesake."""
    kinds = {field.name: field.type for field in fields(Charts)}
    tables: dict[str, Any] = {}
    options: dict[str, Option] = {}
    paths = [*_toml_files(assets.ROOT / "charts"), *_toml_files(user_folder("charts")), *extra]
    for path in paths:
        with blaming(path):
            written = {
                pick(later("chart", "unknown"), key, [*kinds, _REMOVE]): data
                for key, data in read_as(path, "charts").items()
            }
            for entry in conform(written.pop(_REMOVE, ()), tuple[str, ...], _REMOVE):
                _remove(tables, entry)
            for name, data in written.items():
                table = conform(data, kinds[name], name)
                if name == "options":
                    options |= {option.key: option for option in table}
                else:  # equipment, spells, events and cards are added to, entry by entry
                    tables[name] = tables.get(name, {}) | table if isinstance(table, dict) else table
    try:
        return Charts(**tables, options=tuple(options.values()))
    except ValueError as fault:
        raise BadInput(cause_of(fault), file=str(paths[-1])) from None


def _remove(tables: dict[str, Any], entry: str) -> None:
    """Empty a list, such as `events`, or take one entry out of it, such as `events.tremor`."""
    name, _, key = entry.partition(".")
    name = pick(later("list", "unknown"), name, _REMOVABLE, _REMOVE)
    gone = [pick(later("entry", "unknown"), key, tables[name], _REMOVE)] if key else tables[name]
    tables[name] = {kept: value for kept, value in tables[name].items() if kept not in gone}
