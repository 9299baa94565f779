"""What `inchwise roster` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.armies import Army
from engine.games.operations.rosters.importing import Imported
from engine.games.operations.rules import Teams
from engine.games.operations.teams import check_teams, propose_teams
from engine.text.language import tr, trn
from engine.text.words import listed


def with_teams(imported: Imported, rule: Teams) -> Imported:
    """Squads stay whole, so that the units are those of the file. With no legal split there are no teams."""
    army = imported.army
    whole = replace(
        army, units=tuple(replace(unit, splits=1) for unit in army.units), points=rule.points or army.points
    )
    try:
        proposed = whole if whole.teams and not rule.points else propose_teams(whole, rule)
        notes = check_teams(proposed, rule)
    except BadInput as fault:
        proposed, notes = whole, [tr("There are no teams: {cause}", cause=fault.cause)]
    units = tuple(replace(unit, team=proposed.unit(unit.name).team) for unit in army.units)
    return imported._replace(army=replace(whole, units=units), warnings=(*imported.warnings, *notes))


def as_imported(army: Army) -> Imported:
    """One of our own army files, which has nothing guessed."""
    weapons = (
        Counter(army.weapons[key].name for model in army.each_model(unit) for key in army.arms(model))
        for unit in army.units
    )
    return Imported(army, (), (), tuple(weapons))


def _as_json(abilities: Sequence[Ability]) -> list[dict[str, Any]]:
    """Each name once. One that has no effect in battle leaves nothing unplayed, and says so."""
    parts = {ability.name: [each for each in abilities if each.name == ability.name] for ability in abilities}
    return [
        {
            "name": name,
            "automated": all(p.is_automated for p in own),
            "in_battle": not all(p.idle for p in own),
        }
        for name, own in parts.items()
    ]


def as_json(imported: Imported) -> dict[str, Any]:
    army = imported.army
    return {
        "name": army.name,
        "points": army.total,
        "edition": army.edition,
        "units": [
            {
                "name": unit.name,
                "points": army.cost(unit),
                "models": unit.size,
                "weapons": dict(weapons),
                "abilities": _as_json(army.abilities_of(unit)),
            }
            for unit, weapons in zip(army.units, imported.weapons, strict=True)
        ],
        "teams": [
            {"points": sum(map(army.cost, units)), "units": [army.units.index(unit) for unit in units]}
            for units in army.teams.values()
        ],
        "rules": _as_json(army.rules),
        "warnings": imported.remarks(),
    }


def as_text(imported: Imported) -> Iterator[str]:
    army = imported.army
    yield trn(
        "{army}: {total} points, {n} unit, {edition}th edition",
        "{army}: {total} points, {n} units, {edition}th edition",
        len(army.units),
        army=army.name,
        total=army.total,
        edition=army.edition,
    )
    for number, units in (army.teams or {0: list(army.units)}).items():
        points = sum(map(army.cost, units))
        yield (
            ("\n" + tr("Team {number}, {points} points", number=number, points=points))
            if number
            else ("\n" + tr("Units, {points} points", points=points))
        )
        for unit in units:
            weapons = listed(
                f"{count} × {name}" for name, count in imported.weapons[army.units.index(unit)].items()
            )
            yield (
                f"  {army.cost(unit):>4}  {unit.name}: "
                + trn("{n} model", "{n} models", unit.size)
                + f"; {weapons}" * bool(weapons)
            )
    if remarks := imported.remarks():
        yield ("\n" + tr("To check"))
        yield from (f"  {remark}" for remark in remarks)
