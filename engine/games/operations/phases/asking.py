"""The decisions that several steps share, and the checks on who is being named."""

from __future__ import annotations

from collections.abc import Generator, Iterable

from engine.core.decisions import Action, Choose, Decision, Done, Refusal, refuse
from engine.core.state import SIDES, Side
from engine.games.operations.abilities.permissions import Ban, MayNot
from engine.games.operations.actions import MoveUnit, PlaceUnit, UseAbility
from engine.games.operations.events import RollOffWon
from engine.games.operations.formations.closing import close_in
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing, Manoeuvre, check_landing, check_move, move
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask
from engine.games.operations.talents import barred_by
from engine.games.operations.units import Unit
from engine.geometry.shapes import Point

ROUTINE = frozenset(
    (
        Ask.ALLOCATE,
        Ask.WRECK,
        Ask.CHARGE_MOVE,
        Ask.INTERVENE,
        Ask.FIGHT,
        Ask.PILE_IN,
        Ask.STRIKE,
        Ask.CONSOLIDATE,
        Ask.CHALLENGE,
        Ask.ANSWER,
    )
)
"""The kinds of decision that a player may leave to the bot for good."""
Asks = Generator[Decision, Action, bool]


class UnitsDecision(Decision, frozen=True, kw_only=True):
    """`units` are those that can still act, or that the question is about. `uses` are the abilities that
    can be used now, which are legal answers beside the choices."""

    units: tuple[str, ...] = ()
    uses: tuple[UseAbility, ...] = ()

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if not isinstance(action, UseAbility):
            return super().check(state, action)
        template = "“{ability}” cannot be used now, or not on that unit."
        return None if action in self.uses else refuse("abilities", template, ability=action.name)


class PickDecision(UnitsDecision, frozen=True, kw_only=True):
    """Choose one of `models` for a `rule` or, with no models, a table edge."""

    kind: Ask = Ask.PICK
    rule: str


class ManoeuvreDecision(UnitsDecision, frozen=True, kw_only=True):
    """One unit makes a move of `manoeuvre.kind`. The first choice is a good one; `Done` stays put."""

    manoeuvre: Manoeuvre

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, MoveUnit) and action.unit == self.manoeuvre.unit and action not in self.choices:
            return check_move(state, self.manoeuvre, action.strides)
        return super().check(state, action)


class LandingDecision(UnitsDecision, frozen=True, kw_only=True):
    """One unit arrives from reserve, or gets out of a wreck."""

    landing: Landing

    def check(self, state: Battle, action: Action) -> Refusal | None:
        if isinstance(action, PlaceUnit) and action.unit == self.landing.unit and action not in self.choices:
            return check_landing(state, self.landing, action.strides)
        return super().check(state, action)


def acting_units(state: Battle, player: str) -> list[Unit]:
    return [unit for unit in state.units_of(state.acting) if unit.player == player]


def acting_players(state: Battle) -> list[str]:
    return list(dict.fromkeys(state.teams[team].player for team in state.acting))


def check_acting(state: Battle, player: str, unit: str) -> Refusal | None:
    if unit not in state.units:
        return refuse("turn", "There is no unit “{unit}”.", unit=unit)
    found = state.units[unit]
    if found.where == "destroyed":
        return refuse("turn", "{unit}: destroyed.", unit=found.name)
    if found.where == "left":
        return refuse("turn", "{unit} left the table.", unit=found.name)
    if found.host:
        return refuse("turn", "{unit} joined {host}.", unit=found.name, host=state.units[found.host].name)
    if found.player != player or found.team not in state.acting:
        return refuse("turn", "{unit}: not in the team that is acting now.", unit=found.name)
    return None


def check_ban(state: Battle, unit: Unit, what: Ban) -> Refusal | None:
    if not (ability := barred_by(state, unit, what)):
        return None
    template = "{unit} may not {deed}: “{ability}”."
    return refuse("abilities", template, unit=unit.name, deed=MayNot.NAMES["what"][what], ability=ability)


def check_enemy(state: Battle, unit: Unit, target: str) -> Refusal | None:
    found = state.units.get(target)
    if found is None or found.side == unit.side or not found.on_table:
        return refuse(
            "turn", "“{unit}” is not an enemy unit on the table.", unit=found.name if found else target
        )
    return None


def choose(
    state: Battle,
    side: Side,
    kind: Ask,
    options: Iterable[str],
    *,
    player: str = "",
    units: tuple[str, ...] = (),
    always: bool = False,
) -> Generator[Decision, Action, str]:
    """One of some options. An only one is not asked for, unless `always`."""
    names = tuple(options)
    if len(names) == 1 and not always:
        return names[0]
    choice = yield UnitsDecision(
        side=side,
        player=player or state.spokesman(side),
        kind=kind,
        choices=tuple(map(Choose, names)),
        units=units or tuple(name for name in names if name in state.units),
    )
    assert isinstance(choice, Choose)
    return choice.option


def offer_move(
    game: Operations, manoeuvre: Manoeuvre, *, always: bool = False, to: Point | None = None
) -> Asks:
    """Ask for a move at the enemy or `to` a point, if one is found or `always`. Returns if it was made."""
    state, unit = game.state, game.state.units[manoeuvre.unit]
    proposal = Marcher(state, manoeuvre).toward(to) if to else close_in(state, manoeuvre)
    if proposal is None and not always:
        return False
    choices = (*([proposal] if proposal else []), Done())
    kind = Ask.CHARGE_MOVE if manoeuvre.kind == "charge" else Ask[manoeuvre.kind.upper()]
    action = yield ManoeuvreDecision(
        side=unit.side, player=unit.player, kind=kind, choices=choices, units=(unit.id,), manoeuvre=manoeuvre
    )
    if isinstance(action, MoveUnit):
        move(game, manoeuvre, action.strides)
    return isinstance(action, MoveUnit)


def roll_off(game: Operations, purpose: str) -> Side:
    """Red rolls, then Blue. The higher wins and ties are rolled again."""
    winner = game.roll_off(purpose, "D6", dict.fromkeys(SIDES, 0))
    game.emit(RollOffWon(purpose, winner))
    return winner
