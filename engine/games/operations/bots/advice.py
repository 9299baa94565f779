"""The reasons behind a move in Team Operations, from what the tactician weighs."""

from __future__ import annotations

from engine.bots.hints import Advice
from engine.core.decisions import Action, Choose, Decision, Done
from engine.core.players import player_name
from engine.core.terms import OPTIONS, term
from engine.games.operations import actions as a
from engine.games.operations.bots.tactician.goals import goal_of
from engine.games.operations.bots.tactician.worth import blows_harm, charge_chance, fire_harm
from engine.games.operations.measuring import engaged_with, ring_of, unit_gap
from engine.games.operations.names import STANCES
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit
from engine.games.operations.wording.orders import order_name
from engine.games.operations.wording.terms import team_number
from engine.geometry.shapes import Point
from engine.text.language import later, tr, trc
from engine.text.words import listed, percent

_GOALS = {
    "charge": later("It gets into place for a charge."),
    "objective": later("It is the best placed to hold that objective."),
    "last_dash": later("Ending the game there scores."),
    "carry": later("It takes what it carries to safety."),
    "escort": later("It keeps near the troops that it helps, and out of harm's way."),
    "post": later("From there its guns bear, with what cover there is."),
    "close": later("It closes with what it can hurt most."),
    "stay": later("It is where it does most."),
}
_STEPS: dict[str, str] = {
    Ask.OBJECTIVE: later("An objective there suits this side."),
    Ask.BID: later("The lower bid deploys and plays first."),
    Ask.DEPLOY_TEAM: later("Any order will do, as long as passengers find their transports."),
    Ask.DEPLOY: later("Fighters and transports go in front, toward the objectives, and gunners behind."),
    Ask.ORDER: later("It goes by what each order would gain this turn. An order serves only once."),
    Ask.PLAYER: later("That player has the most urgent card."),
    Ask.CARD: later("That team gains most by acting now, with overwatch and fields counted."),
    Ask.MOVE: later("Every unit that could still move is better where it is."),
    Ask.CHARGE: later("No charge that is left gains more than its overwatch and the enemy's blows."),
    Ask.ALLOCATE: later("The wounded and the cheapest go first, and the unit stays together."),
    Ask.FIGHT: later("It hits hardest, and should strike before it is thinned."),
    Ask.STRIKE: later("Its blows do the most there."),
}
_USUAL = later("It is the usual answer.")


def explain(view: Battle, decision: Decision, action: Action) -> Advice:
    why = tr(_STEPS.get(decision.kind, _USUAL))
    if isinstance(action, a.PlaceObjective):
        return Advice(action, tr("Put the objective here"), why, (((action.x, action.y),),))
    if isinstance(action, a.LayOrder):
        teams = listed(team_number(view, team) for team in action.teams)
        return Advice(
            action,
            tr("Lay {order} on teams {teams}", order=order_name(view.scenario, action.order), teams=teams)
            if teams
            else tr("Lay a blank"),
            why,
        )
    if isinstance(action, Done) and decision.kind == Ask.CARD:
        return Advice(
            action, trc("card", "Pass"), tr("No card would gain anything yet, so the enemy may go first.")
        )
    if isinstance(action, Choose):
        return Advice(action, tr("Choose {option}", option=_named(view, action.option)), why)
    if isinstance(action, a.UseAbility):
        user, target = view.units[view.models[action.model].unit], view.units[action.target]
        what = tr(
            "{unit}: use {ability} on {target}", unit=user.name, ability=action.name, target=target.name
        )
        return Advice(action, what, tr("It does most for this side there."), (_between(view, user, target),))
    if isinstance(action, a.Ready):
        template = (
            later("{unit}: be ready for “{stance}”") if action.on else later("{unit}: call off “{stance}”")
        )
        what = tr(template, unit=view.units[action.unit].name, stance=STANCES[action.stance])
        return Advice(action, what, tr("It goes by what that would gain and cost."))
    if isinstance(action, a.Join):
        what = tr("{unit}: join {host}", unit=view.units[action.unit].name, host=view.units[action.host].name)
        return Advice(action, what, tr("A character is safer in a squad that keeps its pace."))
    if (unit := view.units.get(getattr(action, "unit", ""))) is None:
        return Advice(
            action,
            tr("Take the losses as shown") if isinstance(action, a.Allocate) else tr("End this step"),
            why,
        )
    if isinstance(action, a.Fire):
        target = view.units[action.target]
        why = tr(
            "Of its targets, this is where it does most: about {points:.0f} points' worth.",
            points=fire_harm(view, action),
        )
        return Advice(
            action,
            tr("{unit}: shoot {target}", unit=unit.name, target=target.name),
            why,
            (_between(view, unit, target),),
        )
    if isinstance(action, a.DeclareCharge):
        target = view.units[action.targets[0]]
        likely = percent(charge_chance(view, unit, target, unit_gap(view, unit, target)))
        why = tr(
            "It arrives {likely} of the time, and its blows are worth about {points:.0f} points.",
            likely=likely,
            points=blows_harm(view, unit, target),
        )
        names = listed(view.units[each].name for each in action.targets)
        return Advice(
            action,
            tr("{unit}: charge {names}", unit=unit.name, names=names),
            why,
            (_between(view, unit, target),),
        )
    if decision.kind == Ask.MOVE:
        flies, goal = view.models[unit.models[0]].type.min_move, goal_of(view, unit).why
        why = (
            tr("It is outfought.")
            if engaged_with(view, unit)
            else tr("Its guns do most from there.")
            if flies
            else tr("It takes its passengers to where they are wanted.")
            if view.passengers(unit) and goal == "close"
            else tr(_GOALS[goal])
        )
    verbs = {
        a.MoveUnit: tr("move as shown"),
        a.PlaceUnit: tr("go here"),
        a.Reserve: tr("stay in reserve"),
        a.BreakOff: tr("break off"),
        a.Advance: trc("hint", "advance"),
        a.Manifest: trc("hint", "manifest"),
        a.Aim: trc("hint", "aim"),
    }
    what = (
        tr("get into {transport}", transport=view.units[action.transport].name)
        if isinstance(action, a.Embark)
        else verbs.get(type(action), tr("go on"))
    )
    paths = tuple(stride.path for stride in getattr(action, "strides", ()))
    return Advice(action, f"{unit.name}: {what}", why, paths)


def _between(view: Battle, unit: Unit, target: Unit) -> tuple[Point, ...]:
    return ring_of(view, unit).centre, ring_of(view, target).centre


def _named(view: Battle, option: str) -> str:
    if option in view.models:
        return view.models[option].name
    if option in view.teams:
        return tr("team {team}", team=team_number(view, option))
    return (
        view.units[option].name
        if option in view.units
        else player_name(option)
        if option in view.forces
        else term(OPTIONS, option)
    )
