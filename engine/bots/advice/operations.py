"""The reasons behind a move in Team Operations, from what the tactician weighs."""

from __future__ import annotations

from engine.bots.advice.words import Advice
from engine.bots.operations.tactician.goals import goal_of
from engine.bots.operations.tactician.worth import blows_harm, charge_chance, fire_harm
from engine.core.decisions import Action, Choose, Decision
from engine.core.players import player_name
from engine.core.words import listed, percent, spaced
from engine.geometry.shapes import Point
from engine.operations import actions as a
from engine.operations.measuring import engaged_with, ring_of, unit_gap
from engine.operations.rules import ORDER_NAMES
from engine.operations.state import Battle, Unit
from engine.operations.wording.terms import team_number

_GOALS = {
    "charge": "It gets into place for a charge.",
    "objective": "It is the best placed to hold that objective.",
    "linebreaker": "Ending the game in the enemy's zone scores.",
    "escort": "It keeps near the troops that it helps, and out of harm's way.",
    "close": "It closes with what it can hurt most.",
    "stay": "It is where it does most.",
}
_STEPS = {
    "objective": "An objective there suits this side.",
    "bid": "The lower bid deploys and plays first.",
    "deploy_team": "Any order will do, as long as passengers find their transports.",
    "deploy": "Fighters and transports go in front, toward the objectives, and gunners behind.",
    "order": "It goes by what each order would gain this turn. An order serves only once.",
    "player": "That player has the most urgent card.",
    "card": "That team gains most by acting now, with overwatch and fields counted.",
    "move": "Every unit that could still move is better where it is.",
    "charge": "No charge that is left gains more than its overwatch and the enemy's blows.",
    "allocate": "The wounded and the cheapest go first, and the unit stays together.",
    "fight": "It hits hardest, and should strike before it is thinned.",
    "strike": "Its blows do the most there.",
}
_USUAL = "It is the usual answer."


def explain(view: Battle, decision: Decision, action: Action) -> Advice:
    why = _STEPS.get(decision.kind, _USUAL)
    if isinstance(action, a.PlaceObjective):
        return Advice(action, "Put the objective here", why, (((action.x, action.y),),))
    if isinstance(action, a.LayOrder):
        teams = listed(team_number(view, team) for team in action.teams)
        return Advice(
            action, f"Lay {ORDER_NAMES[action.order]} on teams {teams}" if teams else "Lay a blank", why
        )
    if isinstance(action, Choose):
        return Advice(action, f"Choose {_named(view, action.option)}", why)
    if (unit := view.units.get(getattr(action, "unit", ""))) is None:
        return Advice(
            action, "Take the losses as shown" if isinstance(action, a.Allocate) else "End this step", why
        )
    if isinstance(action, a.Fire):
        target = view.units[action.target]
        why = (
            f"Of its targets, this is where it does most: about {fire_harm(view, action):.0f} points' worth."
        )
        return Advice(action, f"{unit.name}: shoot {target.name}", why, (_between(view, unit, target),))
    if isinstance(action, a.DeclareCharge):
        target = view.units[action.targets[0]]
        likely = percent(charge_chance(view, unit_gap(view, unit, target)))
        why = (
            f"It arrives {likely} of the time, and its blows are worth about "
            f"{blows_harm(view, unit, target):.0f} points."
        )
        names = listed(view.units[each].name for each in action.targets)
        return Advice(action, f"{unit.name}: charge {names}", why, (_between(view, unit, target),))
    if decision.kind == "move":
        flies = view.models[unit.models[0]].type.min_move
        why = (
            "It is outfought."
            if engaged_with(view, unit)
            else "Its guns do most from there."
            if flies
            else _GOALS[goal_of(view, unit).why]
        )
    verbs = {
        a.MoveUnit: "move as shown",
        a.PlaceUnit: "go here",
        a.Reserve: "stay in reserve",
        a.BreakOff: "break off",
    }
    what = (
        f"get into {view.units[action.transport].name}"
        if isinstance(action, a.Embark)
        else verbs.get(type(action))
    )
    paths = tuple(stride.path for stride in getattr(action, "strides", ()))
    return Advice(action, f"{unit.name}: {what or type(action).__name__.lower()}", why, paths)


def _between(view: Battle, unit: Unit, target: Unit) -> tuple[Point, ...]:
    return ring_of(view, unit).centre, ring_of(view, target).centre


def _named(view: Battle, option: str) -> str:
    if option in view.teams:
        return f"team {team_number(view, option)}"
    return (
        view.units[option].name
        if option in view.units
        else player_name(option)
        if option in view.forces
        else spaced(option)
    )
