"""Events as the lines of a log."""

from __future__ import annotations

from typing import Literal

from engine.core.decisions import inches
from engine.core.events import DiceRolled, Event, GameEnded, PhaseBegan
from engine.core.state import SIDES, Outcome, opponent
from engine.core.words import Line, RollWords, counted, need_text, sentence_case, spaced
from engine.geometry.sweep import length
from engine.skirmish import events as e
from engine.skirmish.state import Battle
from engine.skirmish.wording.endings import verdict_of
from engine.skirmish.wording.magic import charm_text
from engine.skirmish.wording.scenario_log import scenario_line
from engine.skirmish.wording.terms import AWARD_CAUSES

_ROLLS = {
    "terrain": RollWords("Roll-off for terrain"),
    "deployment": RollWords("Roll-off for deployment"),
    "first_turn": RollWords("Roll for the first turn"),
    "rout": RollWords("Rout test"),
    "all_alone": RollWords("All-alone test"),
    "stupidity": RollWords("Stupidity test"),
    "animosity": RollWords("Animosity", "behaves", "squabbles"),
    "fear": RollWords("Fear test"),
    "rally": RollWords("Rally test"),
    "flee": RollWords("Flight"),
    "spot": RollWords("Spotting test"),
    "climb_up": RollWords("Climb up"),
    "climb_down": RollWords("Climb down"),
    "fall": RollWords("Hits from the fall"),
    "strike_order": RollWords("Strike order"),
    "tokens": RollWords("Roll-off for tokens"),
    "dealt_tokens": RollWords("Tokens"),
    "edge": RollWords("Edge for the miss marker"),
    "darkness": RollWords("Darkness"),
    "meteors": RollWords("Meteors", "they strike", "none fall"),
    "template": RollWords("Partly under", "hit", "missed"),
    "weather": RollWords("Weather"),
    "event": RollWords("Event roll"),
    "search": RollWords("Search", "the marker is turned", "no luck yet"),
    "cast": RollWords("Casting", "it works", "it fails"),
    "push": RollWords("Push", test=False),
    "hits": RollWords("Hits", test=False),
    "powder": RollWords("Wet powder", "fires", "misfires", test=False),
    "ward": RollWords("Ward", "warded", "not warded", test=False),
    "hit": RollWords("To hit", "hit", "miss", test=False),
    "parry": RollWords("Parry", "parried", "not parried", test=False),
    "wound": RollWords("To wound", "wound", "no wound", test=False),
    "critical": RollWords("Critical effect", test=False),
    "save": RollWords("Save", "saved", "not saved", test=False),
    "regeneration": RollWords("Regeneration", "healed", "not healed", test=False),
    "injury": RollWords("Injury", test=False),
    "helmet": RollWords("Helmet", "only stunned", "no help", test=False),
}
_ROLL_OFFS = {
    "terrain": "places the first piece",
    "tokens": "places the first token",
    "deployment": "chooses who deploys first",
    "first_turn": "takes the first turn",
}
_MOVES = {
    "referee": "is put {far} away",
    "move": "moves {far}",
    "run": "runs {far}",
    "charge": "charges {far}",
    "failed_charge": "falls short after {far}",
    "intercept": "steps in, {far}",
    "flee": "flees {far}",
    "pushed": "is pushed {far}",
}
_FLAGS = {
    "idle": "does nothing this turn",
    "afraid": "is afraid",
    "lost_target": "cannot make out its target",
    "fell": "falls",
}
_ROUTS = {
    "failed_test": "fails its rout test and flees the field",
    "choice": "chooses to rout",
    "nobody_standing": "has nobody standing to take its rout test, and routs",
    "wiped_out": "has no models left",
}


def roll_words(roll: DiceRolled) -> RollWords:
    return _ROLLS.get(roll.purpose) or RollWords(sentence_case(spaced(roll.purpose)))


def line_for(state: Battle, event: Event) -> Line | None:
    """What to say of an event, if anything, given the state before it."""
    if isinstance(event, DiceRolled):
        return None if event.purpose == "animosity" and event.passed else _roll(state, event)
    return _of_the_sides(state, event) or scenario_line(state, event) or _of_a_model(state, event)


def _roll(state: Battle, roll: DiceRolled) -> Line:
    words, shown = roll_words(roll), " + ".join(map(str, roll.dice))
    if bonus := roll.total - sum(roll.dice):
        shown += f" {'+' if bonus > 0 else '−'} {abs(bonus)}"
    text = shown if shown == str(roll.total) else f"{shown} = {roll.total}"
    if roll.passed is not None:
        text += f" for {need_text(roll)}, {words.passed if roll.passed else words.failed}"
    who = state.models[roll.model].name if roll.model else (roll.side or "").title()
    return Line(f"{words.name}{f', {who}' if words.test and who else ''}: {text}", roll.side, "detail")


def _of_the_sides(state: Battle, event: Event) -> Line | None:
    match event:
        case PhaseBegan(phase="start"):
            return Line(f"Round {event.round}: {event.side.title()}'s turn", event.side, "heading")
        case PhaseBegan(phase="round") if state.scenario.darkness or state.scenario.meteors:
            return Line(f"Round {event.round} begins", None, "heading")
        case e.RollOffWon():
            prize = _ROLL_OFFS.get(event.purpose, "wins the roll-off")
            return Line(f"{event.side.title()} {prize}.", event.side)
        case e.TerrainPlaced(side=side) if side:
            return Line(f"{side.title()} places the {event.piece.name}.", side)
        case e.ZoneChosen():
            return Line(f"{event.side.title()} deploys first, in the {event.zone} zone.", event.side)
        case e.SideRouted():
            return Line(f"{event.side.title()} {_ROUTS[event.cause]}.", event.side, "news")
        case GameEnded():
            headline, how = verdict_of(state, Outcome(event.winner, event.reason, event.score))
            points = ", ".join(f"{side.title()} {event.score[side]['total']} MP" for side in SIDES)
            return Line(f"{headline}. {how} {points}.", event.winner, "heading")
    return None


def _of_a_model(state: Battle, event: Event) -> Line | None:
    if isinstance(event, e.AttackMade) and event.cause not in ("melee", "shooting"):
        target = state.models[event.target]
        return Line(
            f"{target.name} is hit by the {'spell' if event.model else spaced(event.cause)}.", target.side
        )
    if not isinstance(subject := getattr(event, "model", None), str):
        return None
    model = state.models[subject]

    def says(text: str, weight: Literal["news", "plain", "detail"] = "plain") -> Line:
        return Line(f"{model.name} {text}.", model.side, weight)

    match event:
        case e.ModelPlaced():
            return says("takes another place" if model.on_table else "deploys")
        case e.ModelMoved():
            return says(_MOVES[event.kind].format(far=inches(length(event.path))))
        case e.ChargeDeclared():
            verb = "is frenzied and must charge" if event.frenzy else "declares a charge on"
            return says(f"{verb} {state.models[event.target].name}")
        case e.ChargeIntercepted():
            return Line(f"{state.models[event.by].name} intercepts {model.name}.", opponent(model.side))
        case e.AttackMade():
            verb = "shoots at" if event.cause == "shooting" else "strikes"
            return says(f"{verb} {state.models[event.target].name} ({spaced(', '.join(event.weapons))})")
        case e.CriticalHit():
            extras = ", no save" * event.no_save + f", +{event.injury_bonus} to injury" * (
                event.injury_bonus > 0
            )
            return Line(
                f"A critical hit: {counted(state.charts.critical.wounds, 'wound')}{extras}",
                model.side,
                "detail",
            )
        case e.InjuryRolled():
            return Line(
                f"which means {'out of action' if event.result == 'out' else spaced(event.result)}",
                model.side,
                "detail",
            )
        case e.WoundsLost() if not model.wounds:
            return says(f"takes {counted(event.count, 'more wound')}", "detail")
        case e.WoundsLost():
            return says(f"loses {counted(event.count, 'wound')}, {event.left} left", "detail")
        case e.StatusChanged(status="standing"):
            return says("stands up")
        case e.StatusChanged(status="stunned") if model.status == "knocked_down":
            return says("comes round, and is now stunned")
        case e.StatusChanged():
            return says(f"is {spaced(event.status)}", "news")
        case e.SpellCast():
            on = "itself" if event.target == event.model else state.models[event.target].name
            return says(f"casts {state.charts.spells[event.spell].name} on {on}")
        case e.ModelCharmed() if state.phase == "magic":
            return says(f"has {charm_text(event.charm)}")
        case e.WoundsHealed():
            return says(f"regains {counted(event.count, 'wound')}")
        case e.ModelRemoved(cause="darkness"):
            return says("is taken by the darkness", "news")
        case e.ModelRemoved():
            return says("is out of action" + ("" if event.by else f" ({spaced(event.cause)})"), "news")
        case e.ModelFlagged() if event.flag in _FLAGS:
            return says(_FLAGS[event.flag] + (f" ({event.cause})" if event.cause else ""))
        case e.ModelFlagged(flag="held", cause="fear"):
            return says("dares not charge")
        case e.FleeingChanged():
            return says("turns to flee" if event.fleeing else "rallies", "news")
        case e.HidingChanged():
            return says("hides" if event.hidden else "is no longer hidden")
        case e.GripChanged():
            return says(f"readies {event.grip}")
        case e.BrokeThrough():
            return says("breaks through to the enemy's zone", "news")
        case e.ExperienceAwarded():
            cause = AWARD_CAUSES.get(event.cause, spaced(event.cause))
            who = model.name if model.fighter.is_hero else f"{model.fighter.type} group"
            return Line(f"{who}: +{event.points} experience, {cause}", model.side, "detail")
    return None
