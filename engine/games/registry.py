"""The games. This is the only way from shared code to any of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from engine.core.dice import DiceSource
from engine.core.events import Event
from engine.games.kind import FileChecks, Kind
from engine.games.operations import events as operations_events
from engine.games.operations import state as operations_state
from engine.games.operations import units as operations_units
from engine.games.operations.game import OperationsGame
from engine.games.operations.kind import OPERATIONS
from engine.games.operations.rules import Operation
from engine.games.operations.setup import Setup as OperationsSetup
from engine.games.skirmish import events, state
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.kind import SKIRMISH
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.text.language import named

KINDS = {kind.name: kind for kind in (SKIRMISH, OPERATIONS)}
USUAL = SKIRMISH
_BY_SCENARIO = {kind.scenario: kind for kind in KINDS.values()}

AnyGame = SkirmishGame | OperationsGame
AnyScenario = Scenario | Operation
AnySetup = Setup | OperationsSetup
AnyState = state.Battle | operations_state.Battle
AnyModel = state.Model | operations_units.Model
AnyPlaced = events.ModelPlaced | operations_events.ModelPlaced
AnyMoved = events.ModelMoved | operations_events.ModelMoved
AnyRemoved = events.ModelRemoved | operations_events.ModelRemoved


def kind_of(scenario: object) -> Kind:
    return _BY_SCENARIO[type(scenario)]


def kind_for(format_: str) -> Kind:
    """The usual game's reader says what is wrong with a format that is no scenario's."""
    return next((kind for kind in KINDS.values() if kind.format == format_), USUAL)


def file_checks() -> tuple[FileChecks, ...]:
    from engine.games.operations import checking as operations
    from engine.games.skirmish import file_checks as skirmish

    return skirmish, operations


def game_of(chosen: AnySetup, played: Sequence[Event] = (), dice: DiceSource | None = None) -> AnyGame:
    return cast(AnyGame, kind_of(chosen.scenario).game(chosen, played, dice))


def seats_of(chosen: AnySetup) -> dict[str, str]:
    return {str(player): seat for player, seat in chosen.seats.items()}


def force_names(chosen: AnySetup) -> dict[str, str]:
    return {str(player): named("force", force.name) for player, force in chosen.forces.items()}
