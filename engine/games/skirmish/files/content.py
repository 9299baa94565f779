"""Reading scenarios, bands, warbands and charts."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import fields, replace

import assets
from engine.core.errors import BadInput, cause_of, folded, pick
from engine.core.options import Option
from engine.core.terrain import MOST_PIECES
from engine.files.conform import conform
from engine.files.content import blaming, boxes, load_as, load_terrain, locate, read_as, toml_files
from engine.files.folders import user_folder
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.version_one import cards_from_version_one, scenario_from_version_one
from engine.games.skirmish.forces import Force
from engine.games.skirmish.recruiting import Band, Warband, known_items, muster, parse_base
from engine.games.skirmish.scenario.definition import Scenario
from engine.text.language import later, named, tr, trn

_REMOVE, _REMOVABLE = "remove", ("spells", "events", "tasks")


def load_scenario(name: str | Path) -> Scenario:
    """A scenario with its box of terrain unpacked into it."""
    path = locate("scenario", name)
    with blaming(path):
        data = read_as(path, "scenario")
        named = {} if any(folded(key) == "id" for key in data) else {"id": path.stem[:80]}
        scenario = conform(
            scenario_from_version_one(named | data) if data.version == 1 else named | data, Scenario
        )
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
    paths = [*toml_files(assets.ROOT / "charts"), *toml_files(user_folder("charts")), *extra]
    for path in paths:
        with blaming(path):
            contents = read_as(path, "charts")
            written = {
                pick(later("chart", "unknown"), key, [*kinds, _REMOVE]): data
                for key, data in contents.items()
            }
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


def boxed(scenario: Scenario) -> Scenario:
    """Loading unpacks a box into the loose pieces. This packs it again, if it is still whole."""
    terrain = scenario.terrain
    for name, pieces in boxes():
        if pieces and terrain.box is None and terrain.loose[: len(pieces)] == pieces:
            return replace(scenario, terrain=replace(terrain, box=name, loose=terrain.loose[len(pieces) :]))
    return scenario


def describe(path: Path) -> dict[str, object]:
    found = load_force(path, load_charts())
    models = len(found.fighters)
    summary = trn(
        "{name}: {n} model, {cost} crowns",
        "{name}: {n} models, {cost} crowns",
        models,
        name=named("force", found.name),
        cost=found.cost,
    )
    return {"name": found.name, "summary": summary, "models": models, "cost": found.cost}
