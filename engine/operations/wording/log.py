"""Events as the lines of a log."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.events import DiceRolled, Event, GameEnded
from engine.core.players import player_name, side_of
from engine.core.state import Outcome
from engine.core.words import Line, RollWords, counted, listed, need_text, sentence_case, spaced
from engine.operations import events as e
from engine.operations.rules import ORDER_NAMES
from engine.operations.state import Battle
from engine.operations.wording.phrasing import phrasing_of
from engine.operations.wording.seventh_log import seventh_line
from engine.operations.wording.terms import SCORE_NAMES, team_name, team_number, verdict_of

_ROLLS = {
    "objectives": RollWords("Roll-off for objectives"),
    "deployment": RollWords("Roll-off for deployment"),
    "first_card": RollWords("Roll-off for the first card"),
    "reserves": RollWords("Reserves", "arrives", "waits"),
    "psychic": RollWords("Psychic test"),
    "deny": RollWords("Deny", "denied", "not denied"),
    "explodes": RollWords("Wreck", "it explodes", "no explosion"),
    "morale": RollWords("Morale"),
    "hit": RollWords("To hit", "hit", test=False),
    "hit_reroll": RollWords("Re-roll hits", "hit", test=False),
    "wound": RollWords("To wound", "wound", test=False),
    "wound_reroll": RollWords("Re-roll wounds", "wound", test=False),
    "save": RollWords("Saves", "saved", test=False),
    "warp": RollWords("Warp dice"),
    "harness": RollWords("Psychic test", "harnessed", test=False),
    "denial": RollWords("Deny", "denied", test=False),
    "scatter": RollWords("Scatter die", "a hit", "an arrow"),
    "scatter_distance": RollWords("Scatter"),
    "penetrate": RollWords("Armour", "glance or better", test=False),
    "ordnance": RollWords("Armour, the higher die", "glance or better", test=False),
    "vehicle_damage": RollWords("Damage chart"),
    "sweep": RollWords("Sweeping advance"),
    "passengers": RollWords("Passengers", "get out", test=False),
}
_PLACINGS = {
    "deploy": "deploys",
    "edge": "arrives from its own edge",
    "flank": "outflanks",
    "deep_strike": "deep strikes",
    "disembark": "disembarks",
    "wreck": "bails out",
}
_MOVES = {
    "move": "moves",
    "charge": "charges home",
    "pile_in": "piles in",
    "consolidate": "consolidates",
    "intervene": "intervenes",
    "flee": "falls back",
}
_ATTACKS = {
    "shooting": "shoots at",
    "overwatch": "fires overwatch at",
    "melee": "strikes",
    "psychic": "attacks",
}


def roll_words(roll: DiceRolled) -> RollWords:
    return _ROLLS.get(roll.purpose) or RollWords(sentence_case(spaced(roll.purpose)))


def line_for(state: Battle, event: Event) -> Line | None:
    """What to say of an event, if anything, given the state before it."""
    if isinstance(event, DiceRolled):
        return _roll(state, event)
    if isinstance(event, e.ModelRemoved | e.WoundsLost):
        return _of_a_model(state, event)
    return seventh_line(state, event) or _of_the_sides(state, event) or _of_a_unit(state, event)


def _roll(state: Battle, roll: DiceRolled) -> Line:
    words = roll_words(roll)
    if roll.each:
        return Line(
            f"{words.name}, {need_text(roll)}: {roll.total} of {len(roll.dice)} {words.passed}",
            roll.side,
            "detail",
        )
    shown = " + ".join(map(str, (*roll.dice, *filter(None, [roll.total - sum(roll.dice)])))).replace(
        "+ -", "− "
    )
    text = shown if shown == str(roll.total) else f"{shown} = {roll.total}"
    if roll.passed is not None:
        text += f" for {need_text(roll)}, {words.passed if roll.passed else words.failed}"
    who = state.units[state.models[roll.model].unit].name if roll.model else ""
    who = who or (roll.side or "").title() * words.name.startswith("Roll-off")
    return Line(f"{words.name}{f', {who}' if who else ''}: {text}", roll.side, "detail")


def _of_a_model(state: Battle, event: e.ModelRemoved | e.WoundsLost) -> Line:
    model = state.models[event.model]
    if isinstance(event, e.WoundsLost):
        return Line(
            f"{model.name} loses {counted(event.count, 'wound')}, {event.left} left", model.side, "detail"
        )
    left = len(state.units[model.unit].models) - 1
    fate = "flees" if event.cause == "morale" else "falls"
    return Line(f"{model.name} {fate}" + f", leaving {left}" * bool(left), model.side, "detail")


def _of_the_sides(state: Battle, event: Event) -> Line | None:
    match event:
        case e.ObjectivePlaced():
            return Line(f"{event.side.title()} places an objective.", event.side)
        case e.BidMade():
            return Line(f"{event.side.title()} makes a secret bid.", event.side)
        case e.BidsOpened():
            return Line(
                f"The bids: {listed(f'{side.title()} {n} minutes' for side, n in event.bids.items())}."
            )
        case e.DeploymentBegan():
            return Line(f"{event.side.title()} deploys first.", event.side)
        case e.TurnBegan():
            return Line(f"Turn {state.round}: {event.side.title()} goes first", event.side, "heading")
        case e.ArmyActivated():
            return Line(f"{event.side.title()}'s army acts", event.side, "heading")
        case e.OrderLaid():
            known = ORDER_NAMES.get(event.order) or {"blank": "a blank"}.get(event.order, "a card")
            return Line(f"{player_name(event.player)} lays {known} face down.", side_of(event.player))
        case e.OrderRevealed():
            teams = listed(team_number(state, team) for team in event.teams)
            text = f"{player_name(event.player)} reveals {ORDER_NAMES[event.order]} on teams {teams}."
            return Line(text, side_of(event.player), "news")
        case e.TeamActivated():
            return Line(f"Card: {team_name(state, event.team)}", event.side, "heading")
        case e.PointsScored():
            what = (
                f"objective {event.subject}"
                if event.line == "objectives"
                else SCORE_NAMES[event.line].lower()
            )
            what += f" ({state.units[event.subject].name})" if event.subject in state.units else ""
            return Line(f"{event.side.title()} scores {event.points}: {what}.", event.side, "news")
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
    match event:
        case e.UnitPlaced():
            text = _PLACINGS[event.how]
        case e.UnitReserved():
            text = "goes into reserve"
        case e.UnitEmbarked():
            text = f"embarks in {state.units[event.transport].name}"
        case e.UnitMoved(kind="advance"):
            text = f"{phrasing_of(state).advance.lower()}s"
        case e.UnitMoved(kind="fall_back"):
            text = phrasing_of(state).falling_back.replace(" ", "s ")
        case e.UnitMoved():
            text = _MOVES[event.kind]
        case e.UnitAdvanced():
            text = f"may go {inches(event.inches)} farther"
        case e.HoveringChanged():
            text = "hovers" if event.hovering else "flies on"
        case e.AttackMade():
            text = (
                f"{_ATTACKS[event.cause]} {state.units[event.target].name}: {len(event.models)} × "
                f"{event.weapon}"
            )
        case e.PowerTried():
            text = f"tries {event.power.title()} on {state.units[event.target].name}"
        case e.MortalWounds():
            text = f"takes {counted(event.count, 'mortal wound')} ({event.cause})"
        case e.ChargeDeclared():
            text = f"declares a charge on {listed(state.units[target].name for target in event.targets)}"
        case e.ChargeFailed():
            text = "does not make its charge"
        case e.UnitDestroyed():
            return Line(f"{unit.name} is destroyed.", unit.side, "news")
        case _:
            return None
    return Line(f"{unit.name} {text}.", unit.side)
