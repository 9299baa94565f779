"""The events of 7th edition as lines of a log."""

from __future__ import annotations

from math import dist

from engine.core.decisions import inches
from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import opponent
from engine.core.terms import side_name, term
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.psychic import caster_of, psykers_of
from engine.games.operations.names import DAMAGE_NAMES, weapon_name
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.text.language import later, tr, trn

_MISHAPS = {
    "destroyed": later("{unit} had a mishap, and perished."),
    "misplaced": later("{unit} had a mishap; the enemy picks the place."),
    "delayed": later("{unit} had a mishap, and stayed in reserve."),
}
_ROUTS = {
    "swept": later("{unit} fell to a sweeping advance."),
    "off_the_table": later("{unit} fled off the table."),
}


def dice_text(count: int) -> str:
    return trn("{n} die", "{n} dice", count)


def psyker_name(state: Battle, unit: Unit) -> str:
    """The caster goes by its own unit, which may have joined this one, unless that has other psykers too."""
    if not (caster := caster_of(state, unit)):
        return unit.name
    names = {model.name for model in psykers_of(state, unit) if model.home == caster.home}
    return caster.name if len(names) > 1 else state.units[caster.home].name


def damage_text(event: e.VehicleDamaged, unit: str) -> str:
    if event.weapon:
        return tr("{unit} lost a weapon: {weapon}.", unit=unit, weapon=event.weapon)
    return (
        tr("{unit} exploded.", unit=unit)
        if event.result == "explodes"
        else tr("{unit}: {result}.", unit=unit, result=term(DAMAGE_NAMES, event.result))
    )


def seventh_line(state: Battle, event: Event) -> Line | None:
    match event:
        case e.WarpGathered() if event.dice:
            enemy = side_name(opponent(event.side))
            return Line(
                tr(
                    "{side} has {dice} for powers; {enemy} has {denial} to deny.",
                    side=side_name(event.side),
                    dice=dice_text(event.dice),
                    enemy=enemy,
                    denial=event.denial,
                ),
                event.side,
            )
        case e.DenialTried():
            return Line(
                tr(
                    "{side} tries to deny it with {dice}.",
                    side=side_name(event.side),
                    dice=dice_text(event.dice),
                ),
                event.side,
            )
        case e.BlastLanded():
            far, side = dist(event.aim, event.at), state.units[event.unit].side
            if far:
                return Line(
                    trn(
                        "The blast scatters {far}, and touches {n} model",
                        "The blast scatters {far}, and touches {n} models",
                        len(event.models),
                        far=inches(far),
                    ),
                    side,
                    "detail",
                )
            return Line(
                trn(
                    "The blast is on target, and touches {n} model",
                    "The blast is on target, and touches {n} models",
                    len(event.models),
                ),
                side,
                "detail",
            )
        case e.FlameLaid():
            return Line(
                trn("The flame touches {n} model", "The flame touches {n} models", len(event.models)),
                state.units[event.unit].side,
                "detail",
            )
        case e.VehicleDamaged():
            unit = state.units[state.models[event.model].unit]
            return Line(damage_text(event, unit.name), unit.side)
        case e.CrewRecovered():
            unit = state.units[state.models[event.model].unit]
            return Line(tr("{unit} recovered.", unit=unit.name), unit.side)
        case e.InitiativeReached():
            return Line(
                tr("Chargers, Initiative {initiative}:", initiative=event.initiative)
                if event.chargers
                else tr("Initiative {initiative}:", initiative=event.initiative)
            )
        case e.CombatDecided(winner=None):
            return Line(tr("The combat is a draw."))
        case e.CombatDecided():
            return Line(
                tr(
                    "{winner} wins the combat by {margin}.",
                    winner=side_name(str(event.winner)),
                    margin=event.margin,
                ),
                event.winner,
                "news",
            )
    return _of_a_unit(state, event)


def _of_a_unit(state: Battle, event: Event) -> Line | None:
    if (unit := state.units.get(getattr(event, "unit", ""))) is None:
        return None
    match event:
        case e.WarpDrawn():
            text = tr(
                later("{unit} tried {power} with {dice}.")
                if event.target == unit.id
                else later("{unit} tried {power} on {target} with {dice}."),
                unit=psyker_name(state, unit),
                power=event.power,
                target=state.units[event.target].name,
                dice=dice_text(event.dice),
            )
        case e.PowerFailed():
            text = (
                tr("{unit} had the power denied.", unit=psyker_name(state, unit))
                if event.denied
                else tr("{unit} failed.", unit=psyker_name(state, unit))
            )
        case e.UnitBlessed():
            text = tr(
                "{unit} gained {blessing}.", unit=unit.name, blessing=charts_of(state).powers.blessing.name
            )
        case e.HitsTaken():
            text = trn(
                "{unit} took {n} hit: {weapon}.",
                "{unit} took {n} hits: {weapon}.",
                event.count,
                unit=unit.name,
                weapon=weapon_name(event.weapon),
            )
        case e.UnitScattered():
            text = tr("{unit} scattered {far}.", unit=unit.name, far=inches(dist(event.aim, event.at)))
        case e.MishapSuffered():
            text = tr(_MISHAPS[event.result], unit=unit.name)
        case e.UnitBroke():
            text = tr("{unit} broke.", unit=unit.name)
        case e.UnitRegrouped():
            text = tr("{unit} regrouped.", unit=unit.name)
        case e.UnitRouted():
            text = tr(_ROUTS[event.how], unit=unit.name)
        case _:
            return None
    return Line(text, unit.side)
