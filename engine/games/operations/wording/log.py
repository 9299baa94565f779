"""Events as the lines of a log."""

from __future__ import annotations

from collections import Counter
from typing import Self

from engine.core.decisions import inches
from engine.core.events import LEFT, DiceRolled, Event, GameEnded
from engine.core.lines import Line, RollWords, need_text
from engine.core.players import player_name, side_of
from engine.core.state import Outcome, Side
from engine.core.terms import rule_name, side_name, term
from engine.games.operations import events as e
from engine.games.operations.names import CAUSES, power_name, weapon_name
from engine.games.operations.state import REROLL, Battle
from engine.games.operations.units import Unit
from engine.games.operations.wording.orders import order_name
from engine.games.operations.wording.phrasing import phrasing_of
from engine.games.operations.wording.seventh_log import seventh_line
from engine.games.operations.wording.terms import team_name, team_number, verdict_of
from engine.games.operations.wording.turn_log import turn_line
from engine.rules.ledger import RuleEvent, RulePlayed
from engine.text.language import later, tr, trn
from engine.text.words import listed

_ROLLS = {
    "objectives": RollWords(later("Roll-off for objectives")),
    "deployment": RollWords(later("Roll-off for deployment")),
    "first_card": RollWords(later("Roll-off for the first card")),
    "next_card": RollWords(later("Roll-off for the next card")),
    "reserves": RollWords(later("Reserves"), later("is due"), later("waits")),
    "psychic": RollWords(later("Psychic test")),
    "deny": RollWords(later("Deny"), later("denied"), later("not denied")),
    "explodes": RollWords(later("Wreck"), later("it explodes"), later("no explosion")),
    "morale": RollWords(later("Morale")),
    "hit": RollWords(later("To hit"), later("hit", "so many"), test=False),
    "hit_reroll": RollWords(later("Re-roll hits"), later("hit", "so many"), test=False),
    "wound": RollWords(later("To wound"), later("wound", "so many"), test=False),
    "wound_reroll": RollWords(later("Re-roll wounds"), later("wound", "so many"), test=False),
    "save": RollWords(later("Saves"), later("saved", "so many"), test=False),
    "warp": RollWords(later("Roll for warp dice")),
    "harness": RollWords(later("Psychic test"), later("harnessed", "so many"), test=False),
    "denial": RollWords(later("Deny"), later("denied", "so many"), test=False),
    "scatter": RollWords(later("Scatter die"), later("a hit"), later("an arrow")),
    "scatter_distance": RollWords(later("Scatter")),
    "penetrate": RollWords(later("Armour"), later("glance or better"), test=False),
    "ordnance": RollWords(later("Armour, the higher die"), later("glance or better"), test=False),
    "vehicle_damage": RollWords(later("Damage chart")),
    "sweep": RollWords(later("Sweeping advance")),
    "passengers": RollWords(later("Passengers"), later("get out"), test=False),
    "charge": RollWords(later("Charge"), later("enough if the way is clear"), later("too short")),
    "advance": RollWords(later("Advance")),
    "run": RollWords(later("Run")),
    "damage": RollWords(later("Damage")),
    "shots": RollWords(later("Shots")),
    "attacks": RollWords(later("Attacks")),
    "strength": RollWords(later("Strength")),
    "smite": RollWords(later("Smite")),
    "perils": RollWords(later("Perils")),
    "explosion": RollWords(later("Explosion")),
    "fall_back": RollWords(later("Fall back")),
    "outflank": RollWords(later("Outflank")),
    "mishap": RollWords(later("Mishap")),
    "hits": RollWords(later("Hits")),
    "regroup": RollWords(later("Regroup")),
    "again": RollWords(later("Rolled again")),
    "armour": RollWords(later("Armour"), later("glance or better"), later("no harm")),
    "rending": RollWords(later("Rending")),
    "ignore": RollWords(later("Ignoring wounds"), later("ignored", "so many"), test=False),
    "shrug": RollWords(later("Shrugging it off")),
    "mortal": RollWords(later("Mortal wounds")),
    "mortal_dice": RollWords(later("Mortal wounds"), later("wound", "so many"), test=False),
    "look_out": RollWords(later("Look Out Sir")),
    "gets_hot": RollWords(later("Gets Hot"), later("fired", "so many"), test=False),
    "pinning": RollWords(later("Pinning")),
    "fear": RollWords(later("Fear", "test")),
    "hit_and_run": RollWords(later("Hit and Run")),
}
_ROLL_OFFS = ("objectives", "deployment", "first_card", "next_card")
_PLACINGS = {
    "deploy": later("{unit} deployed."),
    "edge": later("{unit} arrived from the home edge."),
    "flank": later("{unit} outflanked."),
    "deep_strike": later("{unit} arrived by deep strike."),
    "disembark": later("{unit} disembarked."),
    "wreck": later("{unit} bailed out."),
    "rule": later("{unit} arrived."),
}
_MOVES = {
    "move": later("{unit} moved."),
    "charge": later("{unit} charged home."),
    "pile_in": later("{unit} piled in."),
    "consolidate": later("{unit} consolidated."),
    "intervene": later("{unit} intervened."),
    "flee": later("{unit} fell back."),
    "scout": later("{unit} scouted ahead."),
}
_ATTACKS = {
    "shooting": later("{unit} shot at {target}: {count} × {weapon}."),
    "overwatch": later("{unit} fired overwatch at {target}: {count} × {weapon}."),
    "melee": later("{unit} struck {target}: {count} × {weapon}."),
    "psychic": later("{unit} attacked {target}: {count} × {weapon}."),
}
_SCORED = {
    "objectives": later("objectives", "scored"),
    "first_blood": later("first unit destroyed"),
    "warlord": later("enemy warlord"),
    "linebreaker": later("in the enemy's zone"),
}
_LOSSES = {
    (False, False): (later("{model} falls"), later("{model} falls, leaving {left}")),
    (False, True): (later("{models} fall"), later("{models} fall, leaving {left}")),
    (True, False): (later("{unit}: {model} flees"), later("{unit}: {model} flees, leaving {left}")),
    (True, True): (later("{unit}: {models} flee"), later("{unit}: {models} flee, leaving {left}")),
}
"""By whether they flee and whether they are several; then by whether any are left. No attack before a
flight names the unit."""


def roll_words(roll: DiceRolled) -> RollWords:
    if roll.purpose not in _ROLLS and (first := _ROLLS.get(roll.purpose.removesuffix(REROLL))):
        return first.shown()._replace(name=tr("{roll}, re-rolled", roll=first.name))
    return (_ROLLS.get(roll.purpose) or RollWords(rule_name(roll.purpose))).shown()


def line_for(state: Battle, event: Event) -> Line | None:
    """What to say of an event, if anything, given the state before it."""
    if isinstance(event, DiceRolled):
        return _roll(state, event)
    if isinstance(event, RulePlayed) and event.model and (line := event.line(state)):
        unit = state.units[state.models[event.model].unit]  # “Boy” would not say which
        return line._replace(text=f"{rule_name(event.rule)}: {unit.name}") if len(unit.models) > 1 else line
    if isinstance(event, RuleEvent):
        return event.line(state)
    if isinstance(event, e.ModelHit):
        model, cause = state.models[event.model], rule_name(event.cause)
        text = trn(
            "{model} takes {n} hit ({cause}).",
            "{model} takes {n} hits ({cause}).",
            event.count,
            model=model,
            cause=cause,
        )
        return Line(text, model.side)
    if isinstance(event, e.ModelRemoved) and event.cause == LEFT:
        model = state.models[event.model]
        return Line(tr("{model} leaves the table.", model=model), model.side, "detail")
    if isinstance(event, e.ModelRemoved | e.WoundsLost):
        return _of_a_model(state, event)
    return (
        seventh_line(state, event)
        or turn_line(event)
        or _of_the_sides(state, event)
        or _of_a_unit(state, event)
    )


def _roll(state: Battle, roll: DiceRolled) -> Line:
    words = roll_words(roll)
    if roll.each:
        return Line(
            tr(
                "{roll}, {need}: {total} of {count} {passed}",
                roll=words.name,
                need=need_text(roll),
                total=roll.total,
                count=len(roll.dice),
                passed=words.passed,
            ),
            roll.side,
            "detail",
        )
    shown = " + ".join(map(str, (*roll.dice, *filter(None, [roll.total - sum(roll.dice)])))).replace(
        "+ -", "− "
    )
    text = shown if shown == str(roll.total) else f"{shown} = {roll.total}"
    if roll.passed is not None:
        text = tr(
            "{roll} for {need}, {result}",
            roll=text,
            need=need_text(roll),
            result=(words.passed if roll.passed else words.failed),
        )
    who = state.units[state.models[roll.model].unit].name if roll.model else ""
    is_a_sides = roll.purpose in (*_ROLL_OFFS, "warp") or roll.purpose.removesuffix(REROLL) not in _ROLLS
    who = who or (side_name(roll.side) if roll.side and is_a_sides else "")
    return Line(f"{words.name}{f', {who}' if who else ''}: {text}", roll.side, "detail")


def _of_a_model(state: Battle, event: e.ModelRemoved | e.WoundsLost) -> Line:
    model = state.models[event.model]
    if isinstance(event, e.WoundsLost):
        values = {"model": model.name, "left": event.left}
        return Line(
            trn(
                "{model} loses {n} hull point, {left} left",
                "{model} loses {n} hull points, {left} left",
                event.count,
                **values,
            )
            if model.type.armour
            else trn(
                "{model} loses {n} wound, {left} left",
                "{model} loses {n} wounds, {left} left",
                event.count,
                **values,
            ),
            model.side,
            "detail",
        )
    left = len(state.units[model.unit].models) - 1
    if "vehicle" in model.type.keywords and event.cause != "morale":
        return Line(tr("{model} is wrecked", model=model.name), model.side, "detail")
    return _Losses(state.units[model.unit], model.side, event.cause == "morale", (model.name,), left)


class _Losses(Line):
    """The models that one unit loses in a row share a line, or a volley would push itself out of the log."""

    unit: Unit
    fled: bool
    names: tuple[str, ...]
    left: int

    def __new__(cls, unit: Unit, side: Side | None, fled: bool, names: tuple[str, ...], left: int) -> Self:
        models = listed(name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items())
        template = _LOSSES[fled, len(names) > 1][bool(left)]
        text = tr(template, unit=unit.name, model=models, models=models, left=left)
        line = super().__new__(cls, text, side, "detail")
        line.unit, line.fled, line.names, line.left = unit, fled, names, left
        return line

    def joined(self, following: Line) -> Line | None:
        if isinstance(following, _Losses) and (following.unit.id, following.fled) == (
            self.unit.id,
            self.fled,
        ):
            return _Losses(self.unit, self.side, self.fled, self.names + following.names, following.left)
        return None


def _of_the_sides(state: Battle, event: Event) -> Line | None:
    match event:
        case e.ObjectivePlaced():
            return Line(tr("{side} places an objective.", side=side_name(event.side)), event.side)
        case e.WoundsHealed() if event.count:
            model = state.models[event.model]
            text = trn("{model} regains {n} wound.", "{model} regains {n} wounds.", event.count, model=model)
            return Line(text, model.side, "detail")
        case e.BidMade():
            return Line(tr("{side} makes a secret bid.", side=side_name(event.side)), event.side)
        case e.BidsOpened():
            bids = listed(
                trn("{side} {n} minute", "{side} {n} minutes", minutes, side=side_name(side))
                for side, minutes in event.bids.items()
            )
            return Line(tr("The bids: {bids}.", bids=bids))
        case e.DeploymentBegan():
            return Line(tr("{side} deploys first.", side=side_name(event.side)), event.side)
        case e.TurnBegan() if state.scenario.turn.order != "in_turn":
            return Line(tr("Turn {number}", number=state.round), None, "heading")
        case e.TurnBegan():
            return Line(
                tr("Turn {round}: {side} goes first", round=state.round, side=side_name(event.side)),
                event.side,
                "heading",
            )
        case e.ArmyActivated():
            return Line(tr("{side}'s army acts", side=side_name(event.side)), event.side, "heading")
        case e.OrderLaid():
            known = order_name(state.scenario, event.order) or {"blank": tr("a blank")}.get(
                event.order, tr("a card")
            )
            return Line(
                tr("{player} lays {card} face down.", player=player_name(event.player), card=known),
                side_of(event.player),
            )
        case e.OrderRevealed():
            teams = listed(team_number(state, team) for team in event.teams)
            text = tr(
                "{player} reveals {order} on teams {teams}.",
                player=player_name(event.player),
                order=order_name(state.scenario, event.order),
                teams=teams,
            )
            return Line(text, side_of(event.player), "news")
        case e.TeamActivated():
            return Line(tr("Card: {team}", team=team_name(state, event.team)), event.side, "heading")
        case e.PointsScored():
            what = (
                tr("objective {subject}", subject=event.subject)
                if event.line == "objectives" and event.subject
                else tr(_SCORED[event.line])
            )
            what += f" ({state.units[event.subject].name})" if event.subject in state.units else ""
            return Line(
                tr(
                    "{side} scores {points}: {what}.",
                    side=side_name(event.side),
                    points=event.points,
                    what=what,
                ),
                event.side,
                "news",
            )
        case GameEnded():
            return Line(
                ". ".join(verdict_of(state, Outcome(event.winner, event.reason, event.score))),
                event.winner,
                "heading",
            )
    return None


def _of_a_unit(state: Battle, event: Event) -> Line | None:
    if (unit := state.units.get(getattr(event, "unit", ""))) is None:
        return None
    name = unit.name
    match event:
        case e.UnitPlaced():
            text = tr(_PLACINGS[event.how], unit=name)
        case e.UnitReserved() if state.round and unit.where == "reserve":
            text = tr("{unit} found no room, and stayed in reserve.", unit=name)
        case e.UnitReserved() | e.UnitHeld():
            text = tr("{unit} went into reserve.", unit=unit.name)
        case e.UnitReleased():
            text = tr("{unit} came out of reserve, to deploy with the team.", unit=name)
        case e.UnitLeft():
            return Line(tr("{unit} left the table.", unit=name), unit.side, "news")
        case e.UnitEmbarked():
            text = tr(
                "{unit} embarked in {transport}.", unit=unit.name, transport=state.units[event.transport].name
            )
        case e.UnitMoved(kind="advance"):
            text = tr(phrasing_of(state).advanced, unit=name)
        case e.UnitMoved(kind="fall_back"):
            text = tr(phrasing_of(state).fell_back, unit=name)
        case e.UnitMoved():
            text = tr(_MOVES[event.kind], unit=name)
        case e.UnitAdvanced():
            text = tr("{unit} may go {far} farther.", unit=unit.name, far=inches(event.inches))
        case e.HoveringChanged():
            text = (
                tr("{unit} began to hover.", unit=unit.name)
                if event.hovering
                else tr("{unit} flew on.", unit=unit.name)
            )
        case e.AttackMade():
            target, weapon = state.units[event.target].name, weapon_name(event.weapon)
            text = tr(_ATTACKS[event.cause], unit=name, target=target, count=len(event.models), weapon=weapon)
        case e.PowerTried():
            text = tr(
                "{unit} tried {power} on {target}.",
                unit=unit.name,
                power=power_name(event.power),
                target=state.units[event.target].name,
            )
        case e.MortalWounds():
            text = trn(
                "{unit} took {n} mortal wound ({cause}).",
                "{unit} took {n} mortal wounds ({cause}).",
                event.count,
                unit=unit.name,
                cause=term(CAUSES, event.cause),
            )
        case e.ChargeDeclared():
            text = tr(
                "{unit} declared a charge on {targets}.",
                unit=unit.name,
                targets=listed(state.units[target].name for target in event.targets),
            )
        case e.UnitFlagged(flag="steadied"):
            return Line(tr("{unit} stood firm after all.", unit=name), unit.side, "news")
        case e.ChargeFailed():
            text = tr("{unit} did not make the charge.", unit=unit.name)
        case e.UnitDestroyed():
            return Line(tr("{unit}: destroyed.", unit=unit.name), unit.side, "news")
        case _:
            return None
    return Line(text, unit.side)
