"""The reasons behind a move in a skirmish, from the terms that the tactician weighs."""

from __future__ import annotations

from engine.bots.hints import Advice
from engine.core.decisions import Action, Choose, Decision, inches
from engine.core.terms import COMPASS, OPTIONS, rule_name, term
from engine.games.skirmish import actions as a
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.tactician import move_scoring
from engine.games.skirmish.bots.tactician.marching import march_of
from engine.games.skirmish.bots.tactician.missions import missions_of
from engine.games.skirmish.bots.tactician.missions.mission import Spot
from engine.games.skirmish.bots.tactician.worth import chances
from engine.games.skirmish.shots import shot
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from engine.geometry.sweep import length
from engine.text.language import later, tr, trn
from engine.text.words import listed, percent

_TERMS = {
    move_scoring.field_of_fire: later("gets a better shot"),
    move_scoring.spell_in_range: later("comes within range for a spell"),
    move_scoring.company: later("has better room among its friends"),
    move_scoring.charges_invited: later("is safer from a charge"),
    move_scoring.shots_invited: later("is safer from shooting"),
}
_STEPS: dict[str, str] = {
    Ask.TERRAIN: later("It spreads the pieces out, with lanes between them."),
    Ask.TOKEN: later("A token there suits this side."),
    Ask.DEPLOY_ORDER: later("It goes by whether one zone has clearly better ground."),
    Ask.ZONE: later("That zone has the best ground."),
    Ask.DEPLOY: later("Fighters stand in front, the leader behind them, and shooters where they can see."),
    Ask.SHARE: later("That hero is the best placed to keep a token."),
    Ask.DISCARD: later("It is the card least likely to be completed."),
    Ask.PASS: later("It is the card least likely to be completed."),
    Ask.ROLE: later("The quicker warband attacks."),
    Ask.PICK: later("That suits this side best."),
    Ask.ROUT: later("It goes by how much is left to fight with, and to play for."),
    Ask.CHARGE: later("No charge that is left gains more than it risks."),
    Ask.INTERCEPT: later("It goes by who would fare best against the charger."),
    Ask.MOVE: later("No other move is better than standing still."),
    Ask.CAST: later("It goes by the chance of casting, times what the spell would do."),
    Ask.SHOOT: later("No shot that is left is worth taking."),
    Ask.STRIKE: later("Its blows do the most there."),
    Ask.REACT: later(
        "A model flees a fight that it would lose and can escape. The others shoot if they can."
    ),
    Ask.PURSUE: later("A model pursues unless it has something better to do."),
    Ask.DISPEL: later("It goes by the chance, and by the spells that may still come."),
    Ask.STANCE: later("That does best against the enemy in front of it."),
    Ask.OFFER: later("That suits this side best."),
}
_ORDERS = {
    "shoot": later("{model} shoots"),
    "flee": later("{model} flees"),
    "intercept": later("{model} intercepts"),
}
_ANSWERS = {"yes": later("Say yes"), "no": later("Say no"), "pursue": later("Pursue")}


def explain(view: Battle, decision: Decision, action: Action) -> Advice:
    why = tr(_STEPS[decision.kind])
    if isinstance(action, a.PlaceTerrain | a.PlaceToken | a.Deploy):
        return Advice(action, tr("Put it down here"), why, (((action.x, action.y),),))
    if isinstance(action, a.React):
        orders = (tr(_ORDERS[order.how], model=view.models[order.model]) for order in action.orders)
        return Advice(action, listed(orders) or tr("All hold"), why)
    if isinstance(action, a.Dispel):
        return Advice(
            action, trn("Dispel with {n} die", "Dispel with {n} dice", action.dice), tr(_STEPS[Ask.DISPEL])
        )
    if isinstance(action, Choose) and action.option in _ANSWERS:
        return Advice(action, tr(_ANSWERS[action.option]), why)
    if isinstance(action, Choose):
        option = (
            view.models.get(action.option)
            or view.charts.tasks.get(action.option)
            or view.charts.abilities.get(action.option)
        )
        return Advice(
            action, tr("Choose {option}", option=option or term(OPTIONS | COMPASS, action.option)), why
        )
    if (model := view.models.get(getattr(action, "model", ""))) is None:
        return Advice(action, tr("End this step"), why)
    if isinstance(action, a.Move):
        far = inches(length(action.path))
        what = (
            tr("{model} runs {far}", model=model, far=far)
            if action.run
            else tr("{model} moves {far}", model=model, far=far)
        )
        return Advice(action, what, _why_there(view, action), (action.path,))
    if isinstance(action, a.Charge | a.Shoot | a.Cast):
        target = view.models[action.target]
        if isinstance(action, a.Cast):
            spell = view.charts.spells[action.spell]
            what = tr("{model} casts {spell} on {target}", model=model, spell=spell, target=target)
        elif isinstance(action, a.Shoot):
            what = tr("{model} shoots {target}", model=model, target=target)
            why = _odds(view, shot(view, model, target, action.weapon))
        else:
            what = tr("{model} charges {target}", model=model, target=target)
            why = _odds(view, strike(view, model, target, charging=True))
        return Advice(action, what, why, ((model.position, target.position),))
    match action:
        case a.Hide():
            what, why = (
                tr("{model} hides", model=model),
                tr("An enemy that sees it could shoot or charge it."),
            )
        case a.LieInWait():
            what, why = tr("{model} lies in wait", model=model), tr("It can come on behind the enemy.")
        case a.EnterPortal():
            what, why = (
                tr("{model} steps through the portal", model=model),
                tr("That brings it nearer to the enemy."),
            )
        case a.Wield():
            what = tr("{model} takes up {grip}", model=model, grip=action.grip)
            why = tr("That does best against the enemy it is to meet.")
        case a.PickUp():
            what, why = tr("{model} picks up the token", model=model), tr("Tokens decide this game.")
        case a.Deposit():
            what, why = tr("{model} deposits", model=model), tr("A deposited token cannot be lost.")
        case a.Search():
            what, why = tr("{model} searches", model=model), tr("The treasure may be there.")
        case a.Perform():
            what, why = f"{model.spoken()}: {rule_name(action.errand)}", tr("That serves the objective.")
        case _:
            what, why = tr("{model} leaves the table", model=model), tr("That serves the objective.")
    return Advice(action, what, why, ((model.position,),))


def _odds(view: Battle, attack: Attack) -> str:
    if not view.may_measure:
        return tr("It looks near enough, and its blows should pay.")
    ends = chances(view, attack)
    felled = percent(ends.out + ends.knocked_down + ends.stunned)
    return tr(
        "It is the attack worth most: {felled} to fell the target, and {out} to put it out.",
        felled=felled,
        out=percent(ends.out),
    )


def _why_there(view: Battle, move: a.Move) -> str:
    """The two things that gain most over standing still."""
    model = view.models[move.model]
    missions = missions_of(view, model.side)
    outlook = move_scoring.Outlook(view, model, march_of(view, model.side))
    here, there = Spot(model.shape), Spot(model.base_at(move.path[-1]), move.path, move.run)
    gains: dict[str, float] = {
        words: term(outlook, there) - term(outlook, here) for term, words in _TERMS.items()
    }
    for aim in missions:
        gain = aim.spot(model, there.base) + aim.arrival(model, there)
        gain = gain - aim.spot(model, here.base) - aim.arrival(model, here)
        if outlook.goal in aim.goals(model):
            gain += move_scoring.progress(outlook, there) - move_scoring.progress(outlook, here)
        gains[aim.PURPOSE] = gain
    best = sorted(gains, key=lambda words: -gains[words])
    return tr("It {reasons}.", reasons=listed([best[0], *[best[1]] * (gains[best[1]] > 0.5)]))
