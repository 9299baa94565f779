"""Reading the charts: the shipped ones of a core, and the user's over them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import asdict, fields, replace

import assets
from engine.core.errors import BadInput, cause_of, folded, pick
from engine.files.conform import conform
from engine.files.content import blaming, read_as, toml_files
from engine.files.documents import Contents
from engine.files.folders import user_folder
from engine.games.skirmish.chart_checks import check_charts
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.version_one import cards_from_version_one
from engine.games.skirmish.forces import USUAL_CORE, Core
from engine.text.language import later, tr

_REMOVE, _REMOVABLE = "remove", ("spells", "events", "tasks")
_Files = Sequence[tuple[Path, Contents]]


def load_charts(extra: Iterable[Path] = (), core: Core | None = None, usual: Core = USUAL_CORE) -> Charts:
    """The shipped charts. Each table in the user's chart files, then in `extra`, replaces its namesake.

    A file is for the core that it names, or for both; one of version 1 is for the classic core. With no
    `core` asked for, it is the classic one if there is such a file, and else the `usual`.
    """
    files = _read([*toml_files(user_folder("charts")), *(extra := list(extra))])
    if core is None:
        named = (core_of(*file) for file in files if file[0] in extra or file[1].version == 1)
        core = next(filter(None, named), usual)
    for path, contents in files:
        if path in extra and (own := core_of(path, contents)) not in (core, None):
            cause = tr(
                "these charts are for the core “{own}”, and the game is set to “{core}”", own=own, core=core
            )
            raise BadInput(cause, file=str(path))
    return _over_the_shipped(files, core)


def charts_with(path: Path, contents: Contents | None, core: Core) -> Charts:
    """As they would be if this file among the user's held these contents, or were gone."""
    files = dict(_read(other for other in toml_files(user_folder("charts")) if other != path))
    files |= {} if contents is None else {path: contents}
    return _over_the_shipped([(each, files[each]) for each in sorted(files)], core)


def _over_the_shipped(files: _Files, core: Core) -> Charts:
    if not (files := [file for file in files if core_of(*file) in (core, None)]):
        return shipped_charts(core)
    charts = _laid_over(asdict(shipped_charts(core)), files)
    with blaming(files[-1][0]):
        check_charts(charts, shipped_charts(core))
    return charts


@cache
def shipped_charts(core: Core) -> Charts:
    folder = assets.ROOT / "charts"
    if core == "classic":
        return _laid_over({}, _read(toml_files(folder)))
    return _laid_over(asdict(shipped_charts("classic")) | {"core": core}, _read(toml_files(folder / core)))


def _read(paths: Iterable[Path]) -> _Files:
    found = []
    for path in paths:
        with blaming(path):
            found.append((path, read_as(path, "charts")))
    return found


def core_named(name: object, place: str) -> Core:
    cores: dict[str, Core] = {core: core for core in get_args(Core)}
    return cores[pick(later("value", "unknown"), str(name), cores, place)]


def core_of(path: Path, contents: Contents) -> Core | None:
    if contents.version == 1:
        return "classic"
    with blaming(path):
        return next(
            (core_named(value, "core") for key, value in contents.items() if folded(key) == "core"), None
        )


def _laid_over(tables: dict[str, Any], files: _Files) -> Charts:
    kinds = {field.name: field.type for field in fields(Charts)}
    options = {option.key: option for option in tables.pop("options", ())}
    for path, contents in files:
        with blaming(path):
            written = {
                pick(later("chart", "unknown"), key, [*kinds, _REMOVE]): data
                for key, data in contents.items()
            }
            written.pop("core", None)
            if contents.version == 1 and "tasks" in written:
                written["tasks"] = cards_from_version_one(written["tasks"])
            for entry in conform(written.pop(_REMOVE, ()), tuple[str, ...], _REMOVE):
                _remove(tables, entry)
            for name, data in written.items():
                table = conform(data, kinds[name], name)
                if name == "options":
                    options |= {option.key: option for option in table}
                elif name == "terrain" and name in tables:  # scenarios count on the shipped kinds
                    tables[name] = replace(table, kinds=tables[name].kinds | table.kinds)
                else:  # equipment, abilities, spells, events and cards are added to, entry by entry
                    tables[name] = tables.get(name, {}) | table if isinstance(table, dict) else table
    try:
        return Charts(**tables, options=tuple(options.values()))
    except ValueError as fault:
        raise BadInput(cause_of(fault), file=str(files[-1][0])) from None


def _remove(tables: dict[str, Any], entry: str) -> None:
    """Empty a list, such as `events`, or take one entry out of it, such as `events.tremor`."""
    name, _, key = entry.partition(".")
    name = pick(later("list", "unknown"), name, _REMOVABLE, _REMOVE)
    gone = [pick(later("entry", "unknown"), key, tables[name], _REMOVE)] if key else tables[name]
    tables[name] = {kept: value for kept, value in tables[name].items() if kept not in gone}
