"""Validating the files of Team Operations."""

from pathlib import Path

from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.files.content import blaming
from engine.files.options import check_choices
from engine.files.picture_names import picture_warnings
from engine.games.operations.files.abilities import read_abilities
from engine.games.operations.files.armies import load_army, read_book
from engine.games.operations.files.setups import (
    DEFAULT_OPERATION,
    load_edition,
    load_operation,
    make_operation,
)
from engine.games.operations.oddities import oddities
from engine.games.operations.rosters.importing import import_roster
from engine.games.operations.rosters.reading import is_roster
from engine.games.operations.teams import check_teams, ready_for
from engine.rules.doubts import doubts
from engine.text.language import named, tr, trn


def _roster(path: Path) -> list[str]:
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


def _army(path: Path) -> list[str]:
    army, rule = load_army(path), load_operation(DEFAULT_OPERATION)[0].teams
    with blaming(path):
        army = ready_for(army, rule)
        notes = check_teams(army, rule)
    size = trn(
        "{n} unit, {total} points, {teams}",
        "{n} units, {total} points, {teams}",
        len(army.units),
        total=army.total,
        teams=trn("{n} team", "{n} teams", len(army.teams)),
    )
    return [
        tr("the army {army}: {size}", army=army.name, size=size),
        *notes,
        *picture_warnings(army.name, army.photos),
    ]


def _book(path: Path) -> list[str]:
    return [trn("a book of {n} type of model", "a book of {n} types of model", len(read_book(path).types))]


def _abilities(path: Path) -> list[str]:
    return [trn("{n} ability", "{n} abilities", len(read_abilities(path).abilities))]


def _edition(path: Path) -> list[str]:
    load_edition(path)
    return [tr("the core rules of an edition")]


def _operation(path: Path) -> list[str]:
    setup = make_operation(path, dict.fromkeys(SIDES, (HUMAN,)), dict.fromkeys(SIDES, ()), 0)
    with blaming(path):
        check_choices(setup.scenario)
    return [
        tr("the scenario {scenario}, of Team Operations", scenario=named("scenario", setup.scenario.name)),
        *setup.misfits(),
        *oddities(setup.scenario.table),
        *(doubt.text for doubt in doubts(setup.scenario)),
        *picture_warnings(setup.scenario.id, [setup.scenario.mat]),
    ]


SNIFFED = {"roster": is_roster}
CHECKS = {
    "roster": _roster,
    "army": _army,
    "book": _book,
    "abilities": _abilities,
    "edition": _edition,
    "operation": _operation,
}
