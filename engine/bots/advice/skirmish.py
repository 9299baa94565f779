"""The reasons behind a move in a skirmish, from the terms that the tactician weighs."""

from __future__ import annotations

from engine.bots.advice.words import Advice
from engine.bots.tactician import spots
from engine.bots.tactician.missions import missions_of
from engine.bots.tactician.missions.mission import Spot
from engine.bots.tactician.worth import chances
from engine.core.decisions import Action, Choose, Decision, inches
from engine.core.words import listed, percent, sentence_case, spaced
from engine.geometry.sweep import length
from engine.skirmish import actions as a
from engine.skirmish.attacks import Attack, shot, strike
from engine.skirmish.state import Battle

_PURPOSES = {
    "Hunt": "closes with the enemy",
    "Gate": "takes its place for the gate",
    "BreakThrough": "counts in the race for the far zone",
    "FleeTheDark": "keeps ahead of the darkness",
    "DodgeMeteors": "keeps out from under the meteors",
    "Fetch": "goes for a token",
    "Carry": "brings its token nearer to safety",
    "Escort": "guards a carrier, or hunts the enemy's",
    "SearchTowers": "makes for a tower to search",
    "KeepWatch": "keeps a bearer by a tower, to win if the enemy routs",
    "LastRound": "protects the lead in the last round",
    "DoTasks": "works toward a task",
}
_TERMS = {
    spots.field_of_fire: "gets a better shot",
    spots.spell_in_range: "comes within range for a spell",
    spots.company: "has better room among its friends",
    spots.charges_invited: "is safer from a charge",
    spots.shots_invited: "is safer from shooting",
}
_STEPS = {
    "terrain": "It spreads the pieces out, with lanes between them.",
    "token": "A token there suits this side.",
    "deploy_order": "It goes by whether one zone has clearly better ground.",
    "zone": "That zone has the best ground.",
    "deploy": "Fighters stand in front, the leader behind them, and shooters where they can see.",
    "share": "That hero is the best placed to keep a token.",
    "discard": "It is the card least likely to be completed.",
    "pass": "It is the card least likely to be completed.",
    "rout": "It goes by how much is left to fight with, and to play for.",
    "charge": "No charge that is left gains more than it risks.",
    "intercept": "It goes by who would fare best against the charger.",
    "move": "No other move is better than standing still.",
    "cast": "It goes by the chance of casting, times what the spell would do.",
    "shoot": "No shot that is left is worth taking.",
    "strike": "Its blows do the most there.",
}


def explain(view: Battle, decision: Decision, action: Action) -> Advice:
    why = _STEPS[decision.kind]
    if isinstance(action, a.PlaceTerrain | a.PlaceToken | a.Deploy):
        return Advice(action, "Put it down here", why, (((action.x, action.y),),))
    if isinstance(action, Choose):
        named = view.models.get(action.option) or view.charts.tasks.get(action.option)
        return Advice(action, f"Choose {named.name if named else spaced(action.option)}", why)
    if (model := view.models.get(getattr(action, "model", ""))) is None:
        return Advice(action, "End this step", why)
    if isinstance(action, a.Move):
        what = f"{'Run' if action.run else 'Move'} {model.name} {inches(length(action.path))}"
        return Advice(action, what, _why_there(view, action), (action.path,))
    if isinstance(action, a.Charge | a.Shoot | a.Cast):
        target = view.models[action.target]
        if isinstance(action, a.Cast):
            what = f"{model.name} casts {view.charts.spells[action.spell].name} on {target.name}"
        elif isinstance(action, a.Shoot):
            what, why = (
                f"{model.name} shoots {target.name}",
                _odds(view, shot(view, model, target, action.weapon)),
            )
        else:
            what, why = (
                f"{model.name} charges {target.name}",
                _odds(view, strike(view, model, target, charging=True)),
            )
        return Advice(action, what, why, ((model.position, target.position),))
    what, why = {
        a.Hide: ("hides", "An enemy that sees it could shoot or charge it."),
        a.Wield: (
            f"takes up {getattr(action, 'grip', '')}",
            "That does best against the enemy it is to meet.",
        ),
        a.PickUp: ("picks up the token", "Tokens decide this game."),
        a.Deposit: ("deposits", "A token in the tower cannot be lost."),
    }.get(type(action), ("searches the tower", "The treasure may be there."))
    return Advice(action, f"{model.name} {what}", why, ((model.position,),))


def _odds(view: Battle, attack: Attack) -> str:
    if not view.may_measure:
        return "It looks near enough, and its blows should pay."
    ends = chances(view, attack)
    felled = percent(ends.out + ends.knocked_down + ends.stunned)
    return f"It is the attack worth most: {felled} to fell the target, and {percent(ends.out)} to put it out."


def _why_there(view: Battle, move: a.Move) -> str:
    """The two things that gain most over standing still."""
    model = view.models[move.model]
    missions = missions_of(view, model.side)
    outlook = spots.Outlook(view, model, missions)
    here, there = Spot(model.shape), Spot(model.base_at(move.path[-1]), move.path, move.run)
    gains = {words: term(outlook, there) - term(outlook, here) for term, words in _TERMS.items()}
    for aim in missions:
        gain = (
            aim.spot(model, there.base)
            + aim.arrival(model, there)
            - aim.spot(model, here.base)
            - aim.arrival(model, here)
        )
        if outlook.goal in aim.goals(model):
            gain += spots.progress(outlook, there) - spots.progress(outlook, here)
        gains[_PURPOSES.get(type(aim).__name__, "serves the mission")] = gain
    best = sorted(gains, key=lambda words: -gains[words])
    return sentence_case(f"it {listed([best[0], *[best[1]] * (gains[best[1]] > 0.5)])}.")
