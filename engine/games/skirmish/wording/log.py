"""Events as the lines of a log."""

from __future__ import annotations

from typing import Literal

from engine.core.decisions import inches
from engine.core.events import DiceRolled, Event, GameEnded, PhaseBegan
from engine.core.lines import Line, RollWords, need_text
from engine.core.state import SIDES, Outcome, opponent
from engine.core.terms import item_name, model_name, side_name, term, zone_name
from engine.games.skirmish import events as e
from engine.games.skirmish.names import CAUSES, STATUS_NAMES
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.endings import verdict_of
from engine.games.skirmish.wording.magic import charm_text
from engine.games.skirmish.wording.scenario_log import scenario_line
from engine.games.skirmish.wording.terms import AWARD_CAUSES
from engine.geometry.sweep import length
from engine.text.language import later, tr, trn
from engine.text.words import sentence_case, spaced

_ROLLS = {
    "terrain": RollWords(later("Roll-off for terrain")),
    "deployment": RollWords(later("Roll-off for deployment")),
    "first_turn": RollWords(later("Roll for the first turn")),
    "rout": RollWords(later("Rout test")),
    "all_alone": RollWords(later("All-alone test")),
    "stupidity": RollWords(later("Stupidity test")),
    "animosity": RollWords(later("Animosity"), later("behaves"), later("squabbles")),
    "fear": RollWords(later("Fear test")),
    "rally": RollWords(later("Rally test")),
    "flee": RollWords(later("Flight")),
    "spot": RollWords(later("Spotting test")),
    "climb_up": RollWords(later("Climb up")),
    "climb_down": RollWords(later("Climb down")),
    "fall": RollWords(later("Hits from the fall")),
    "strike_order": RollWords(later("Strike order")),
    "tokens": RollWords(later("Roll-off for tokens")),
    "dealt_tokens": RollWords(later("Tokens")),
    "edge": RollWords(later("Edge for the miss marker")),
    "darkness": RollWords(later("Darkness")),
    "meteors": RollWords(later("Meteors"), later("they strike"), later("none fall")),
    "template": RollWords(later("Partly under"), later("hit"), later("missed")),
    "weather": RollWords(later("Weather")),
    "event": RollWords(later("Event roll")),
    "search": RollWords(later("Search"), later("the marker is turned"), later("no luck yet")),
    "cast": RollWords(later("Casting"), later("it works"), later("it fails")),
    "push": RollWords(later("Push"), test=False),
    "hits": RollWords(later("Hits"), test=False),
    "powder": RollWords(later("Wet powder"), later("fires"), later("misfires"), test=False),
    "ward": RollWords(later("Ward"), later("warded"), later("not warded"), test=False),
    "hit": RollWords(later("To hit"), later("hit"), later("miss"), test=False),
    "parry": RollWords(later("Parry"), later("parried"), later("not parried"), test=False),
    "wound": RollWords(later("To wound"), later("wound"), later("no wound"), test=False),
    "critical": RollWords(later("Critical effect"), test=False),
    "save": RollWords(later("Save"), later("saved"), later("not saved"), test=False),
    "regeneration": RollWords(later("Regeneration"), later("healed"), later("not healed"), test=False),
    "injury": RollWords(later("Injury"), test=False),
    "helmet": RollWords(later("Helmet"), later("only stunned"), later("no help"), test=False),
}
_ROLL_OFFS = {
    "terrain": later("{side} places the first piece."),
    "tokens": later("{side} places the first token."),
    "deployment": later("{side} chooses who deploys first."),
    "first_turn": later("{side} takes the first turn."),
}
_ROLL_OFF = later("{side} wins the roll-off.")
_MOVES = {
    "referee": later("{model} is put {far} away."),
    "move": later("{model} moves {far}."),
    "run": later("{model} runs {far}."),
    "charge": later("{model} charges {far}."),
    "failed_charge": later("{model} falls short after {far}."),
    "intercept": later("{model} steps in, {far}."),
    "flee": later("{model} flees {far}."),
    "pushed": later("{model} is pushed {far}."),
}
_FLAGS = {
    "afraid": later("{model} is afraid."),
    "lost_target": later("{model} cannot make out its target."),
    "fell": later("{model} falls."),
}
_ROUTS = {
    "failed_test": later("{side} fails its rout test and flees the field."),
    "choice": later("{side} chooses to rout."),
    "nobody_standing": later("{side} has nobody standing to take its rout test, and routs."),
    "wiped_out": later("{side} has no models left."),
}
_HITS = {
    "meteor": later("{model} is hit by the meteor."),
    "fall": later("{model} is hit by the fall."),
    "event": later("{model} is hit by the event."),
}
_SPELL_HIT = later("{model} is hit by the spell.")


def roll_words(roll: DiceRolled) -> RollWords:
    return (_ROLLS.get(roll.purpose) or RollWords(sentence_case(spaced(roll.purpose)))).shown()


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
        text = tr(
            "{roll} for {need}, {result}",
            roll=text,
            need=need_text(roll),
            result=(words.passed if roll.passed else words.failed),
        )
    who = state.models[roll.model].spoken() if roll.model else side_name(roll.side) if roll.side else ""
    return Line(f"{words.name}{f', {who}' if words.test and who else ''}: {text}", roll.side, "detail")


def _of_the_sides(state: Battle, event: Event) -> Line | None:
    match event:
        case PhaseBegan(phase="start"):
            return Line(
                tr("Round {round}: {side}'s turn", round=event.round, side=side_name(event.side)),
                event.side,
                "heading",
            )
        case PhaseBegan(phase="round") if state.scenario.darkness or state.scenario.meteors:
            return Line(tr("Round {round} begins", round=event.round), None, "heading")
        case e.RollOffWon():
            return Line(tr(_ROLL_OFFS.get(event.purpose, _ROLL_OFF), side=side_name(event.side)), event.side)
        case e.TerrainPlaced(side=side) if side:
            return Line(tr("{side} places the {piece}.", side=side_name(side), piece=event.piece), side)
        case e.ZoneChosen():
            return Line(
                tr(
                    "{side} deploys first, in the {zone} zone.",
                    side=side_name(event.side),
                    zone=zone_name(event.zone),
                ),
                event.side,
            )
        case e.SideRouted():
            return Line(tr(_ROUTS[event.cause], side=side_name(event.side)), event.side, "news")
        case GameEnded():
            headline, how = verdict_of(state, Outcome(event.winner, event.reason, event.score))
            points = ", ".join(
                tr("{side} {points} MP", side=side_name(side), points=event.score[side]["total"])
                for side in SIDES
            )
            return Line(f"{headline}. {how} {points}.", event.winner, "heading")
    return None


def _of_a_model(state: Battle, event: Event) -> Line | None:
    if isinstance(event, e.AttackMade) and event.cause not in ("melee", "shooting"):
        target = state.models[event.target]
        return Line(
            tr(_SPELL_HIT if event.model else _HITS.get(event.cause, _SPELL_HIT), model=target), target.side
        )
    if not isinstance(subject := getattr(event, "model", None), str):
        return None
    model = state.models[subject]

    def says(text: str, weight: Literal["news", "plain", "detail"] = "plain") -> Line:
        return Line(text, model.side, weight)

    match event:
        case e.ModelPlaced():
            return says(
                tr("{model} takes another place.", model=model)
                if model.on_table
                else tr("{model} deploys.", model=model)
            )
        case e.ModelMoved():
            return says(tr(_MOVES[event.kind], model=model, far=inches(length(event.path))))
        case e.ChargeDeclared():
            target = state.models[event.target]
            return says(
                tr("{model} is frenzied and must charge {target}.", model=model, target=target)
                if event.frenzy
                else tr("{model} declares a charge on {target}.", model=model, target=target)
            )
        case e.ChargeIntercepted():
            return Line(
                tr("{by} intercepts {model}.", by=state.models[event.by], model=model), opponent(model.side)
            )
        case e.AttackMade():
            target, weapons = state.models[event.target], ", ".join(map(item_name, event.weapons))
            return says(
                tr("{model} shoots at {target} ({weapons}).", model=model, target=target, weapons=weapons)
                if event.cause == "shooting"
                else tr("{model} strikes {target} ({weapons}).", model=model, target=target, weapons=weapons)
            )
        case e.CriticalHit():
            effects = [
                trn("A critical hit: {n} wound", "A critical hit: {n} wounds", state.charts.critical.wounds)
            ]
            effects += [tr("no save")] * event.no_save + [
                tr("+{injury_bonus} to injury", injury_bonus=event.injury_bonus)
            ] * (event.injury_bonus > 0)
            return says(", ".join(effects), "detail")
        case e.InjuryRolled():
            return says(tr("which means {result}", result=STATUS_NAMES[event.result]), "detail")
        case e.WoundsLost() if not model.wounds:
            return says(
                trn(
                    "{model} takes {n} more wound.",
                    "{model} takes {n} more wounds.",
                    event.count,
                    model=model,
                ),
                "detail",
            )
        case e.WoundsLost():
            return says(
                trn(
                    "{model} loses {n} wound, {left} left.",
                    "{model} loses {n} wounds, {left} left.",
                    event.count,
                    model=model,
                    left=event.left,
                ),
                "detail",
            )
        case e.StatusChanged(status="standing"):
            return says(tr("{model} stands up.", model=model))
        case e.StatusChanged(status="stunned") if model.status == "knocked_down":
            return says(tr("{model} comes round, and is now stunned.", model=model))
        case e.StatusChanged():
            return says(tr("{model} is {status}.", model=model, status=STATUS_NAMES[event.status]), "news")
        case e.SpellCast():
            spell, target = state.charts.spells[event.spell], state.models[event.target]
            return says(
                tr("{model} casts {spell} on itself.", model=model, spell=spell)
                if target is model
                else tr("{model} casts {spell} on {target}.", model=model, spell=spell, target=target)
            )
        case e.ModelCharmed() if state.phase == "magic":
            return says(tr("{model} has {charm}.", model=model, charm=charm_text(event.charm)))
        case e.WoundsHealed():
            return says(
                trn("{model} regains {n} wound.", "{model} regains {n} wounds.", event.count, model=model)
            )
        case e.ModelRemoved(cause="darkness"):
            return says(tr("{model} is taken by the darkness.", model=model), "news")
        case e.ModelRemoved() if event.by:
            return says(tr("{model} is out of action.", model=model), "news")
        case e.ModelRemoved():
            return says(
                tr("{model} is out of action ({cause}).", model=model, cause=term(CAUSES, event.cause)),
                "news",
            )
        case e.ModelFlagged(flag="idle"):
            return says(
                tr(
                    "{model} does nothing this turn ({cause}).",
                    model=model,
                    cause=term(CAUSES, event.cause or "event"),
                )
            )
        case e.ModelFlagged() if event.flag in _FLAGS:
            return says(tr(_FLAGS[event.flag], model=model))
        case e.ModelFlagged(flag="held", cause="fear"):
            return says(tr("{model} dares not charge.", model=model))
        case e.FleeingChanged():
            return says(
                tr("{model} turns to flee.", model=model)
                if event.fleeing
                else tr("{model} rallies.", model=model),
                "news",
            )
        case e.HidingChanged():
            return says(
                tr("{model} hides.", model=model)
                if event.hidden
                else tr("{model} is no longer hidden.", model=model)
            )
        case e.GripChanged():
            return says(tr("{model} readies {grip}.", model=model, grip=event.grip))
        case e.BrokeThrough():
            return says(tr("{model} breaks through to the enemy's zone.", model=model), "news")
        case e.ExperienceAwarded():
            cause = term(AWARD_CAUSES, event.cause)
            who = (
                model.spoken()
                if model.fighter.is_hero
                else tr("{type} group", type=model_name(model.fighter.type))
            )
            return Line(
                tr("{who}: +{points} experience, {cause}", who=who, points=event.points, cause=cause),
                model.side,
                "detail",
            )
    return None


def in_full(state: Battle, event: Event, line: Line) -> Line:
    """A line that is read away from its log, which would say who struck the blow."""
    if not (isinstance(event, e.ModelRemoved) and event.by):
        return line
    by, cause = state.models[event.by], term(CAUSES, event.cause)
    return line._replace(text=tr("{line} By {by} ({cause}).", line=line.text, by=by, cause=cause))
