"""The events of 7th edition as lines of a log."""

from __future__ import annotations

from math import dist

from engine.core.decisions import inches
from engine.core.events import Event
from engine.core.state import opponent
from engine.core.words import Line, counted
from engine.operations.editions.seventh import events as e
from engine.operations.editions.seventh.charts import charts_of
from engine.operations.state import Battle

_MISHAPS = {"destroyed": "is lost", "misplaced": "is placed by the enemy", "delayed": "stays in reserve"}
_ROUTS = {"swept": "is swept away", "off_the_table": "flees off the table"}


def dice_text(count: int) -> str:
    return f"{count} {'die' if count == 1 else 'dice'}"


def damage_text(event: e.VehicleDamaged) -> str:
    if event.weapon:
        return f"loses its {event.weapon}"
    return "explodes" if event.result == "explodes" else f"is {event.result}"


def seventh_line(state: Battle, event: Event) -> Line | None:
    match event:
        case e.WarpGathered() if event.dice:
            enemy = opponent(event.side).title()
            return Line(
                f"{event.side.title()} has {dice_text(event.dice)} for powers; "
                f"{enemy} has {event.denial} to deny.",
                event.side,
            )
        case e.DenialTried():
            return Line(f"{event.side.title()} tries to deny it with {dice_text(event.dice)}.", event.side)
        case e.BlastLanded():
            way = f"scatters {inches(far)}" if (far := dist(event.aim, event.at)) else "is on target"
            return Line(
                f"The blast {way}, and touches {counted(len(event.models), 'model')}",
                state.units[event.unit].side,
                "detail",
            )
        case e.FlameLaid():
            return Line(
                f"The flame touches {counted(len(event.models), 'model')}",
                state.units[event.unit].side,
                "detail",
            )
        case e.VehicleDamaged():
            return _of_a_vehicle(state, event.model, damage_text(event))
        case e.CrewRecovered():
            return _of_a_vehicle(state, event.model, "recovers")
        case e.InitiativeReached():
            return Line(f"{'Chargers, ' * event.chargers}Initiative {event.initiative}:")
        case e.CombatDecided(winner=None):
            return Line("The combat is a draw.")
        case e.CombatDecided():
            return Line(
                f"{str(event.winner).title()} wins the combat by {event.margin}.", event.winner, "news"
            )
    return _of_a_unit(state, event)


def _of_a_vehicle(state: Battle, model: str, text: str) -> Line:
    unit = state.units[state.models[model].unit]
    return Line(f"{unit.name} {text}.", unit.side)


def _of_a_unit(state: Battle, event: Event) -> Line | None:
    match event:
        case e.WarpDrawn():
            text = f"tries {event.power} on {state.units[event.target].name} with {dice_text(event.dice)}"
        case e.PowerFailed():
            text = "is denied" if event.denied else "fails"
        case e.UnitBlessed():
            text = f"has {charts_of(state).powers.blessing.name}"
        case e.HitsTaken():
            text = f"takes {counted(event.count, 'hit')}: {event.weapon}"
        case e.UnitScattered():
            text = f"scatters {inches(dist(event.aim, event.at))}"
        case e.MishapSuffered():
            text = f"has a mishap, and {_MISHAPS[event.result]}"
        case e.UnitBroke():
            text = "breaks"
        case e.UnitRegrouped():
            text = "regroups"
        case e.UnitRouted():
            text = _ROUTS[event.how]
        case _:
            return None
    unit = state.units[event.unit]
    return Line(f"{unit.name} {text}.", unit.side)
