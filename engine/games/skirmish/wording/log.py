"""Events as the lines of a log."""

from __future__ import annotations

from typing import Literal

from engine.core.decisions import inches
from engine.core.events import LEFT, DiceRolled, Event, GameEnded, PhaseBegan
from engine.core.lines import Line, RollWords, need_text
from engine.core.state import SIDES, Outcome, opponent
from engine.core.terms import item_name, model_name, rule_name, side_name, term, zone_name
from engine.games.skirmish import events as e
from engine.games.skirmish.names import CAUSES, STATUS_NAMES
from engine.games.skirmish.old_names import THROUGH, BrokeThrough
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Phase
from engine.games.skirmish.wording.abilities import ability_name
from engine.games.skirmish.wording.endings import verdict_of
from engine.games.skirmish.wording.magic import charm_text
from engine.games.skirmish.wording.magic_log import magic_line
from engine.games.skirmish.wording.scenario_log import scenario_line, side_line
from engine.games.skirmish.wording.terms import AWARD_CAUSES
from engine.geometry.sweep import length
from engine.rules.ledger import ModelTagged
from engine.text.language import later, tr, trn
from engine.text.words import listed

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
    "roles": RollWords(later("Roll-off for the roles")),
    "edge": RollWords(later("Edge for the boundary")),
    "scatter": RollWords(later("Scatter die"), later("it stays"), later("it drifts")),
    "direction": RollWords(later("Direction on the clock")),
    "artillery": RollWords(later("Artillery die")),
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
    "terror": RollWords(later("Terror test")),
    "bloodthirst": RollWords(later("Bloodthirst test")),
    "keep_token": RollWords(later("Holding on to the token")),
    "ambush": RollWords(later("Calling the ambush")),
    "intercept": RollWords(later("Interception test")),
    "brace": RollWords(later("Standing against a Large charger")),
    "stand_and_shoot": RollWords(later("Test to stand and shoot")),
    "pursuit": RollWords(later("Pursuit")),
    "burning": RollWords(later("Burning")),
    "miscast": RollWords(later("Miscast")),
    "dispel": RollWords(later("Dispel"), later("dispelled"), later("not dispelled")),
    "which_event": RollWords(later("Which event")),
    "rounds": RollWords(later("Rounds that it lasts")),
    "drift": RollWords(later("Drift")),
    "sight": RollWords(later("Sight")),
    "misfire": RollWords(later("Misfire"), test=False),
    "strength": RollWords(later("Strength of the hit"), test=False),
    "catch_fire": RollWords(later("Fire"), later("it burns"), later("it does not burn"), test=False),
    "dodge": RollWords(later("Dodge"), later("dodged"), later("not dodged"), test=False),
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
    "failed_charge": later("{model} does not reach its target, and stops after {far}."),
    "intercept": later("{model} steps in, {far}."),
    "flee": later("{model} flees {far}."),
    "pushed": later("{model} is made to move {far}."),
    "pursuit": later("{model} pursues {far}."),
}
_FLAGS = {
    "afraid": later("{model} is afraid."),
    "lost_target": later("{model} cannot make out its target."),
    "fell": later("{model} falls."),
    "kept_off": later("{model} is kept off by a polearm, and hits only on a double."),
}
_REACTIONS = {
    "shoot": later("{model} stands to shoot at {charger}."),
    "flee": later("{model} will flee from {charger}."),
    "intercept": later("{model} tries to intercept {charger}."),
}
_CONDITIONS = {
    ("burning", True): later("{model} catches fire."),
    ("burning", False): later("{model} is no longer burning."),
    ("blooded", True): later("{model} has tasted blood."),
    ("deserted", True): later("{model} deserts."),
}
_GUNS = {
    "loaded": later("{model} has its {gun} loaded."),
    "burst": later("The {gun} of {model} bursts!"),
}
_ROUTS = {
    "failed_test": later("{side} fails its rout test and flees the field."),
    "choice": later("{side} chooses to rout."),
    "nobody_standing": later("{side} has nobody standing to take its rout test, and routs."),
    "crumbled": later("{side} has nobody left to hold it together, and routs."),
    "wiped_out": later("{side} has no models left."),
}
_HITS = {
    "fall": later("{model} is hit by the fall."),
    "event": later("{model} is hit by the event."),
}
_SPELL_HIT = later("{model} is hit by the spell.")


def roll_words(roll: DiceRolled) -> RollWords:
    return (_ROLLS.get(roll.purpose) or _of_a_rule(roll)).shown()


def _of_a_rule(roll: DiceRolled) -> RollWords:
    name = rule_name(roll.purpose)
    return RollWords(name) if roll.model else RollWords(name, later("it happens"), later("nothing happens"))


def line_for(state: Battle, event: Event) -> Line | None:
    """What to say of an event, if anything, given the state before it."""
    if isinstance(event, DiceRolled):
        return None if event.purpose == "animosity" and event.passed else _roll(state, event)
    line = _of_the_sides(state, event) or scenario_line(state, event) or magic_line(state, event)
    return line or _of_a_model(state, event)


def _roll(state: Battle, roll: DiceRolled) -> Line:
    words, shown = roll_words(roll), " + ".join(map(str, roll.dice))
    if roll.purpose == "which_event":
        return Line(f"{words.name}: {''.join(map(str, roll.dice))}", roll.side, "detail")
    if bonus := roll.total - sum(roll.dice):
        shown += f" {'+' if bonus > 0 else '−'} {abs(bonus)}"
    text = shown if shown == str(roll.total) else f"{shown} = {roll.total}"
    if roll.passed is not None:
        result = words.passed if roll.passed else words.failed
        text = tr("{roll} for {need}, {result}", roll=text, need=need_text(roll), result=result)
    who = state.models[roll.model].spoken() if roll.model else side_name(roll.side) if roll.side else ""
    return Line(f"{words.name}{f', {who}' if words.test and who else ''}: {text}", roll.side, "detail")


def _of_the_sides(state: Battle, event: Event) -> Line | None:
    match event:
        case PhaseBegan(phase=Phase.START):
            return side_line(later("Round {round}: {side}'s turn"), event.side, "heading", round=event.round)
        case PhaseBegan(phase=Phase.ROUND) if "round_start" in state.scenario.book.moments:
            return Line(tr("Round {round} begins", round=event.round), None, "heading")
        case e.RollOffWon():
            return side_line(_ROLL_OFFS.get(event.purpose, _ROLL_OFF), event.side)
        case e.TerrainPlaced(side=side) if side:
            return side_line(later("{side} places the {piece}."), side, piece=event.piece)
        case e.ZoneChosen(zone=zone):
            return side_line(
                later("{side} deploys first, in the {zone} zone."), event.side, zone=zone_name(zone)
            )
        case e.TurnCutShort():
            return side_line(later("{side}'s turn is over."), event.side, "news")
        case e.ExtraMoveBegan():
            names = listed(state.models[model].spoken() for model in event.models)
            return Line(tr("An extra move for: {models}.", models=names), state.side)
        case e.SideRouted():
            return side_line(_ROUTS[event.cause], event.side, "news")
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
        said = _SPELL_HIT if event.model else _HITS.get(event.cause, later("{model} is hit ({cause})."))
        return Line(tr(said, model=target, cause=term(CAUSES, event.cause)), target.side)
    if not isinstance(subject := getattr(event, "model", None), str):
        return None
    models, model = state.models, state.models[subject]

    def says(text: str, weight: Literal["news", "plain", "detail"] = "plain", **values: object) -> Line:
        return Line(tr(text, model=model, **values), model.side, weight)

    match event:
        case e.ModelPlaced() if state.round and not model.on_table:
            return says(later("{model} comes on the table."), "news")
        case e.ModelAway(why="reserve"):
            return says(later("{model} is held in reserve."))
        case e.ModelAway(why="ambush"):
            return says(later("{model} lies in wait."))
        case e.ReactionDeclared():
            return says(_REACTIONS[event.how], charger=models[event.charger])
        case e.ConditionChanged() if (event.condition, event.on) in _CONDITIONS:
            return says(_CONDITIONS[event.condition, event.on], "news")
        case e.GunChanged() if event.now in _GUNS:
            return says(_GUNS[event.now], gun=item_name(event.gun))
        case e.StanceTaken() if event.stance:
            return says(later("{model}: {stance}."), stance=ability_name(state.charts, event.stance))
        case e.ModelCharmed() if event.charm.terms and event.charm.terms.until:
            return says(later("{model} is affected ({charm})."), charm=event.charm)
        case e.ModelPlaced():
            return says(
                later("{model} takes another place.") if model.on_table else later("{model} deploys.")
            )
        case e.ModelMoved(kind="charge") if inches(length(event.path)) == inches(0):
            return says(later("{model} is in contact already."))
        case e.ModelMoved(kind="failed_charge") if inches(length(event.path)) == inches(0):
            return says(later("{model} cannot get to its target, and stays where it is."))
        case e.ModelMoved():
            return says(_MOVES[event.kind], far=inches(length(event.path)))
        case e.ChargeDeclared(frenzy=True):
            return says(later("{model} is frenzied and must charge {target}."), target=models[event.target])
        case e.ChargeDeclared():
            return says(later("{model} declares a charge on {target}."), target=models[event.target])
        case e.ChargeIntercepted():
            return Line(
                tr("{by} intercepts {model}.", by=models[event.by], model=model), opponent(model.side)
            )
        case e.AttackMade():
            target, weapons = models[event.target], ", ".join(map(item_name, event.weapons))
            if event.cause == "shooting":
                return says(later("{model} shoots at {target} ({weapons})."), target=target, weapons=weapons)
            return says(later("{model} strikes {target} ({weapons})."), target=target, weapons=weapons)
        case e.CriticalHit():
            wounds, bonus = state.charts.critical.wounds, event.injury_bonus
            effects = [trn("A critical hit: {n} wound", "A critical hit: {n} wounds", wounds)]
            effects += [tr("no save")] * event.no_save
            effects += [tr("+{injury_bonus} to injury", injury_bonus=bonus)] * (bonus > 0)
            return Line(", ".join(effects), model.side, "detail")
        case e.InjuryRolled():
            return says(later("which means {result}"), "detail", result=STATUS_NAMES[event.result])
        case e.WoundsLost(count=count) if not model.wounds:
            text = trn("{model} takes {n} more wound.", "{model} takes {n} more wounds.", count, model=model)
            return Line(text, model.side, "detail")
        case e.WoundsLost():
            text = trn(
                "{model} loses {n} wound, {left} left.",
                "{model} loses {n} wounds, {left} left.",
                event.count,
                model=model,
                left=event.left,
            )
            return Line(text, model.side, "detail")
        case e.StatusChanged(status="standing"):
            return says(later("{model} stands up."))
        case e.StatusChanged(status="stunned") if model.status == "knocked_down":
            return says(later("{model} comes round, and is now stunned."))
        case e.StatusChanged():
            return says(later("{model} is {status}."), "news", status=STATUS_NAMES[event.status])
        case e.SpellCast():
            spell, target = state.charts.spells[event.spell], models[event.target]
            if target is model:
                return says(later("{model} casts {spell} on itself."), spell=spell)
            return says(later("{model} casts {spell} on {target}."), spell=spell, target=target)
        case e.ModelCharmed() if state.phase == Phase.MAGIC and not event.charm.terms:
            return says(
                later("{model} is under {spell}: {charm}."), spell=event.charm, charm=charm_text(event.charm)
            )
        case e.WoundsHealed(count=count):
            text = trn("{model} regains {n} wound.", "{model} regains {n} wounds.", count, model=model)
            return Line(text, model.side)
        case e.ModelRemoved() if event.cause == LEFT:
            return says(later("{model} leaves the table."), "news")
        case e.ModelRemoved() if event.by:
            return says(later("{model} is out of action."), "news")
        case e.ModelRemoved():
            return says(later("{model} is out of action ({cause})."), "news", cause=term(CAUSES, event.cause))
        case e.ModelFlagged(flag="idle"):
            cause = term(CAUSES, event.cause or "event")
            return says(later("{model} does nothing this turn ({cause})."), cause=cause)
        case e.ModelFlagged() if event.flag in _FLAGS:
            return says(_FLAGS[event.flag])
        case e.ModelFlagged(flag="held", cause="fear"):
            return says(later("{model} dares not charge."))
        case e.FleeingChanged():
            return says(
                later("{model} turns to flee.") if event.fleeing else later("{model} rallies."), "news"
            )
        case e.HidingChanged():
            return says(later("{model} hides.") if event.hidden else later("{model} is no longer hidden."))
        case e.GripChanged():
            return says(later("{model} readies {grip}."), grip=event.grip)
        case BrokeThrough():
            return ModelTagged(model.id, THROUGH).line(state)._replace(weight="news")
        case e.ExperienceAwarded():
            cause, group = term(AWARD_CAUSES, event.cause), model_name(model.fighter.type)
            who = model.spoken() if model.fighter.is_hero else tr("{type} group", type=group)
            template = later("{who}: +{points} experience, {cause}")
            return says(template, "detail", who=who, points=event.points, cause=cause)
    return None


def in_full(state: Battle, event: Event, line: Line) -> Line:
    """A line that is read away from its log, which would say who struck the blow."""
    if not (isinstance(event, e.ModelRemoved) and event.by):
        return line
    by, cause = state.models[event.by], term(CAUSES, event.cause)
    return line._replace(text=tr("{line} By {by} ({cause}).", line=line.text, by=by, cause=cause))
