"""The four steps of an activation, as orders and a shared turn share them out."""

from __future__ import annotations

from copy import copy

from engine.games.operations.order_cards import STAGES, Stage
from engine.games.operations.phases.charges import legal_charges
from engine.games.operations.phases.deeds import deeds_of
from engine.games.operations.phases.shooting import can_shoot
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Unit


def phases_of(state: Battle, stage: Stage) -> tuple[str, ...]:
    """An edition may have none for a step."""
    edition, at_once = state.edition, state.scenario.turn.fights == "on_activation"
    match stage:
        case "move":
            return (Phase.RESERVES, *edition.before_move, Phase.MOVE)
        case "psychic":
            return tuple(step for step in edition.between_move_and_charge if step not in edition.shooting)
        case "shoot":
            return edition.shooting
        case "charge":
            return (Phase.CHARGE, Phase.CHARGE_FIGHTS) if at_once else (Phase.CHARGE,)


def next_stage(state: Battle) -> Stage | None:
    """Of a shared turn."""
    coming = STAGES[STAGES.index(state.stage) + 1 :] if state.stage else STAGES
    return next((stage for stage in coming if phases_of(state, stage)), None)


def has_a_part(state: Battle, unit: Unit) -> bool:
    """Whether a unit may have something to do in this phase of a shared turn. One that has not gets no card,
    which would only be a way to pass."""
    if state.stage == "move":
        return unit.where != "reserve" or (not unit.held and state.round >= state.charts.reserves.from_turn)
    alone = copy(state)
    alone.acting = (unit.team,)
    if state.stage == "charge":
        return bool(legal_charges(alone, unit.player))
    models = state.members(unit)
    is_psyker = unit.on_table and any(m.type.mastery or "psyker" in m.type.keywords for m in models)
    if state.stage == "psychic":
        return is_psyker
    has_witchfire = is_psyker and Phase.WITCHFIRE in state.edition.shooting
    recovers = any(model.damage - {"immobilised"} for model in models)  # by sitting out its shooting
    gets_up = any(blessing.until == "shot" for blessing in unit.blessings)
    has_a_deed = bool(deeds_of(state, unit, "shoot"))
    return has_witchfire or recovers or gets_up or has_a_deed or can_shoot(alone, unit.player)
