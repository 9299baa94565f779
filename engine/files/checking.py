"""Validating any file of ours."""

from __future__ import annotations

from pathlib import Path

from engine.core.errors import BadInput, unknown
from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.core.words import counted
from engine.files import content
from engine.files.armies import load_army, read_book
from engine.files.documents import read_document
from engine.files.operations import DEFAULT_OPERATION, load_edition, load_operation, make_operation
from engine.files.options import Holder, with_option
from engine.files.rosters.importing import import_roster
from engine.files.rosters.reading import is_roster
from engine.files.saves import is_save, load
from engine.files.setups import DEFAULT_SCENARIO, make_setup
from engine.operations.teams import check_teams, ready_for
from engine.skirmish.scenario.playable import check_terrain


def check_file(path: Path) -> list[str]:
    """What the file holds, then any warnings. Raises `BadInput` if it cannot be used."""
    if is_roster(path):
        imported = import_roster(path)
        army = imported.army
        return [
            f"the roster {army.name}: {counted(len(army.units), 'unit')}, {army.total} points",
            *imported.warnings,
        ]
    if is_save(path):
        game = load(path)
        stage = (
            "finished"
            if game.outcome
            else f"in round {game.state.round}"
            if game.state.round
            else "in set-up"
        )
        summary = f"a saved game of {game.setup.scenario.name}, {stage}, with {len(game.events)} events"
        return [summary, *filter(None, [game.notice])]
    kind, data = read_document(path)
    if kind == "charts":
        charts = content.load_charts([path])
        with content.blaming(path):
            check_terrain(content.load_scenario(DEFAULT_SCENARIO), charts)
            _check_choices(charts)
        return [f"charts: {', '.join(data).lower()}"]
    if kind in ("operation", "edition", "army", "book"):
        return _check_for_operations(path, kind)
    charts = content.load_charts()
    if kind == "scenario":
        setup = make_setup(path)
        with content.blaming(path):
            _check_choices(setup.scenario)
        width, height = setup.scenario.size
        return [f"the scenario {setup.scenario.name}, on a {width:g}″ × {height:g}″ table", *setup.warnings()]
    if kind == "warband":
        force = content.load_force(path, charts)
        size = f"{len(force.fighters)} models, {force.cost} crowns"
        return [f"the warband {force.name}: {size}, Prestige {force.prestige}"]
    if kind == "band":
        band = content.load_band(path, charts)
        return [f"the band {band.name}, with {len(band.recruits)} kinds of recruit"]
    if kind == "terrain":
        pieces = content.load_terrain(path).pieces
        for number, piece in enumerate(pieces, 1):
            if piece.kind not in charts.terrain.kinds:
                raise unknown(
                    "kind of terrain", piece.kind, charts.terrain.kinds, f"pieces[{number}].kind"
                ).in_file(path)
        return [f"a box of {len(pieces)} terrain pieces"]
    raise BadInput("a save is JSON, as Inchwise writes it", place="format", file=str(path))


def _check_for_operations(path: Path, kind: str) -> list[str]:
    if kind == "army":
        army, rule = load_army(path), load_operation(DEFAULT_OPERATION)[0].teams
        with content.blaming(path):
            army = ready_for(army, rule)
            notes = check_teams(army, rule)
        size = f"{counted(len(army.units), 'unit')}, {army.total} points, {counted(len(army.teams), 'team')}"
        return [f"the army {army.name}: {size}", *notes]
    if kind == "book":
        return [f"a book of {counted(len(read_book(path).types), 'type')} of model"]
    if kind == "edition":
        load_edition(path)
        return ["the core rules of an edition"]
    setup = make_operation(path, dict.fromkeys(SIDES, (HUMAN,)), dict.fromkeys(SIDES, ()), 0)
    with content.blaming(path):
        _check_choices(setup.scenario)
    return [f"the scenario {setup.scenario.name}, of Team Operations"]


def _check_choices(holder: Holder) -> None:
    """Every value that an option offers must be one that it can take."""
    for option in holder.options:
        for choice in option.choices:
            with_option(holder, option, choice)
