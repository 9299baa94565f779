"""Validating any file of ours."""

from __future__ import annotations

from pathlib import Path

from engine.core.errors import BadInput, unknown
from engine.core.language import later, named, tr, trn
from engine.core.players import HUMAN
from engine.core.state import SIDES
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
            trn(
                "the roster {army}: {n} unit, {total} points",
                "the roster {army}: {n} units, {total} points",
                len(army.units),
                army=army.name,
                total=army.total,
            ),
            *imported.warnings,
        ]
    if is_save(path):
        game = load(path)
        stage = (
            tr("finished")
            if game.outcome
            else tr("in round {round}", round=game.state.round)
            if game.state.round
            else tr("in set-up")
        )
        summary = tr(
            "a saved game of {scenario}, {stage}, with {count} events",
            scenario=named("scenario", game.setup.scenario.name),
            stage=stage,
            count=len(game.events),
        )
        return [summary, *filter(None, [game.notice])]
    kind, data = read_document(path)
    if kind == "charts":
        charts = content.load_charts([path])
        with content.blaming(path):
            check_terrain(content.load_scenario(DEFAULT_SCENARIO), charts)
            _check_choices(charts)
        return [tr("charts: {data}", data=", ".join(data).lower())]
    if kind in ("operation", "edition", "army", "book"):
        return _check_for_operations(path, kind)
    charts = content.load_charts()
    if kind == "scenario":
        setup = make_setup(path)
        with content.blaming(path):
            _check_choices(setup.scenario)
        width, height = setup.scenario.size
        return [
            tr(
                "the scenario {scenario}, on a {width:g}″ × {height:g}″ table",
                scenario=named("scenario", setup.scenario.name),
                width=width,
                height=height,
            ),
            *setup.warnings(),
        ]
    if kind == "warband":
        force = content.load_force(path, charts)
        models = len(force.fighters)
        return [
            trn(
                "the warband {force}: {n} model, {cost} crowns, Prestige {prestige}",
                "the warband {force}: {n} models, {cost} crowns, Prestige {prestige}",
                models,
                force=named("force", force.name),
                cost=force.cost,
                prestige=force.prestige,
            )
        ]
    if kind == "band":
        band = content.load_band(path, charts)
        return [
            tr(
                "the band {band}, with {count} kinds of recruit",
                band=named("force", band.name),
                count=len(band.recruits),
            )
        ]
    if kind == "terrain":
        pieces = content.load_terrain(path).pieces
        for number, piece in enumerate(pieces, 1):
            if piece.kind not in charts.terrain.kinds:
                raise unknown(
                    later("kind of terrain", "unknown"),
                    piece.kind,
                    charts.terrain.kinds,
                    f"pieces[{number}].kind",
                ).in_file(path)
        return [tr("a box of {count} terrain pieces", count=len(pieces))]
    raise BadInput(tr("a save is JSON, as Inchwise writes it"), place="format", file=str(path))


def _check_for_operations(path: Path, kind: str) -> list[str]:
    if kind == "army":
        army, rule = load_army(path), load_operation(DEFAULT_OPERATION)[0].teams
        with content.blaming(path):
            army = ready_for(army, rule)
            notes = check_teams(army, rule)
        size = trn(
            "{n} unit, {total} points, {teams}",
            "{n} units, {total} points, {teams}",
            len(army.units),
            total=army.total,
            teams=trn("{n} team", "{n} teams", len(army.teams)),
        )
        return [tr("the army {army}: {size}", army=army.name, size=size), *notes]
    if kind == "book":
        return [
            trn("a book of {n} type of model", "a book of {n} types of model", len(read_book(path).types))
        ]
    if kind == "edition":
        load_edition(path)
        return [tr("the core rules of an edition")]
    setup = make_operation(path, dict.fromkeys(SIDES, (HUMAN,)), dict.fromkeys(SIDES, ()), 0)
    with content.blaming(path):
        _check_choices(setup.scenario)
    return [
        tr("the scenario {scenario}, of Team Operations", scenario=named("scenario", setup.scenario.name))
    ]


def _check_choices(holder: Holder) -> None:
    """Every value that an option offers must be one that it can take."""
    for option in holder.options:
        for choice in option.choices:
            with_option(holder, option, choice)
