"""Reading scenarios, bands, warbands and charts."""

from __future__ import annotations

from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import BadInput, folded, pick
from engine.core.terrain import MOST_PIECES
from engine.files.conform import conform
from engine.files.content import blaming, boxes, load_as, load_terrain, locate, read_as
from engine.files.picture_names import note_beside
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.version_one import scenario_from_version_one
from engine.games.skirmish.forces import Force
from engine.games.skirmish.recruiting import Band, Warband, known_items, muster, parse_base
from engine.games.skirmish.scenario.definition import Scenario
from engine.text.language import later, named, tr, trn


def load_scenario(name: str | Path) -> Scenario:
    """A scenario with its box of terrain unpacked into it."""
    path = locate("scenario", name)
    with blaming(path):
        data = read_as(path, "scenario")
        named = {} if any(folded(key) == "id" for key in data) else {"id": path.stem[:80]}
        scenario = conform(
            scenario_from_version_one(named | data) if data.version == 1 else named | data, Scenario
        )
        note_beside(path, scenario.id, [scenario.mat])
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
    path = locate("band", name, beside, "band", charts.core)
    band = load_as(path, "band", Band)
    with blaming(path):
        charts.check_rules(band.rules, "rules")
        for key, items in band.shops.items():
            known_items(items, charts, f"shops.{key}")
        for number, recruit in enumerate(band.recruits, 1):
            known_items(recruit.equipment, charts, f"recruits[{number}].equipment")
            known_items(recruit.one_of, charts, f"recruits[{number}].one_of")
            charts.check_rules(recruit.rules, f"recruits[{number}].rules")
            if recruit.shop:
                pick(later("shop", "unknown"), recruit.shop, band.shops, f"recruits[{number}].shop")
            if recruit.lore and charts.magic.pools:
                lores = dict.fromkeys(spell.lore for spell in charts.spells.values() if spell.lore)
                pick(later("lore", "unknown"), recruit.lore, lores, f"recruits[{number}].lore")
            if recruit.base:
                parse_base(recruit.base, f"recruits[{number}].base")
    return band


def read_warband(path: Path) -> Warband:
    """One of version 1 was made for the classic core, and a later one says so if it was."""
    with blaming(path):
        data = read_as(path, "warband")
        is_said = data.version == 1 or any(folded(key) == "core" for key in data)
        warband = conform(data if is_said else data | {"core": "warheim"}, Warband)
    note_beside(path, warband.name, (name for entry in warband.models for name in entry.photo))
    return warband


def load_force(name: str | Path, charts: Charts) -> Force:
    warband = read_warband(path := locate("warband", name, variant=charts.core))
    with blaming(path):
        return muster(warband, load_band(warband.band, charts, path), charts)


def boxed(scenario: Scenario) -> Scenario:
    """Loading unpacks a box into the loose pieces. This packs it again, if it is still whole."""
    terrain = scenario.terrain
    for name, pieces in boxes():
        if pieces and terrain.box is None and terrain.loose[: len(pieces)] == pieces:
            return replace(scenario, terrain=replace(terrain, box=name, loose=terrain.loose[len(pieces) :]))
    return scenario


def describe(path: Path) -> dict[str, object]:
    found = load_force(path, load_charts(core=read_warband(path).core))
    models = len(found.fighters)
    summary = trn(
        "{name}: {n} model, {cost} crowns",
        "{name}: {n} models, {cost} crowns",
        models,
        name=named("force", found.name),
        cost=found.cost,
    )
    return {"name": found.name, "summary": summary, "models": models, "cost": found.cost}
