"""The abilities that a player may use in a step: which, on whom, and using one."""

from collections.abc import Iterable

from engine.core.game import Flow
from engine.games.operations.abilities.deeds import Deed, Oftener, OnATarget
from engine.games.operations.ability_events import AbilityUsed
from engine.games.operations.actions import UseAbility
from engine.games.operations.doings import effects_now, play_effects
from engine.games.operations.events import UnitFlagged
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import sees, shapes_of, unit_gap
from engine.games.operations.state import Battle, Operations
from engine.games.operations.talents import held_by, traits_of
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most


def targets_of(state: Battle, model: Model, trait: OnATarget, reach: float | None = None) -> list[Unit]:
    unit, reach = state.units[model.unit], trait.within if reach is None else reach
    if trait.target == "itself":
        return [unit] * unit.keywords.issuperset(trait.only)
    units = state.on_table(unit.side) if trait.target == "friend" else state.enemies(unit)
    found = [
        other
        for other in (units if unit.on_table else ())
        if other.models
        and other.keywords.issuperset(trait.only)
        and at_most(gap_to(model.shape, shapes_of(state, other)), reach)
        and (
            other.faction == unit.faction
            if trait.target == "friend"
            else sees(state, unit, model.shape, other)
        )
    ]
    return (
        sorted(found, key=lambda other: unit_gap(state, unit, other))[:1]
        if trait.target == "nearest"
        else found
    )


def _is_left(state: Battle, model: Model, ability: str, deed: Deed) -> bool:
    player = state.units[model.home].player
    times = deed.times + sum(
        trait.more for trait in traits_of(state, model, Oftener) if trait.ability == ability
    )
    users = (use for use in state.uses if use.ability == ability)
    if deed.per == "army":
        return sum(state.units[state.models[use.model].home].player == player for use in users) < times
    own = [use for use in users if state.models[use.model].home == model.home]
    return sum(deed.per == "game" or use.turn == state.turn_stamp for use in own) < times


def _has_shot(state: Battle, unit: Unit) -> bool:
    return "shot" in unit.flags or any(model.fired for model in state.members(unit))


def deeds_of(state: Battle, unit: Unit, step: str) -> dict[UseAbility, tuple[str, Deed]]:
    """What it can do now, each with its ability's name. Of models that can do the same, the first does."""
    found: dict[UseAbility, tuple[str, Deed]] = {}
    if unit.broken or not state.units[unit.transport or unit.id].on_table:
        return found
    for model in state.members(unit):
        for name, deed in held_by(state, model, Deed, step):
            ability = deed.shares or name
            if (ability, deed) in found.values() or not _is_left(state, model, ability, deed):
                continue
            if deed.instead_of_shooting and _has_shot(state, unit):
                continue
            had = {use.target for use in state.uses if (use.ability, use.turn) == (ability, state.turn_stamp)}
            for target in targets_of(state, model, deed):
                now = effects_now(state, ability, model, target)
                if target.id not in had and not all(effect.is_vain(now) for effect in deed.do):
                    found[UseAbility(model.id, deed.name or name, target.id)] = ability, deed
    return found


def uses_of(state: Battle, units: Iterable[Unit], step: str) -> tuple[UseAbility, ...]:
    return tuple(use for unit in units for use in deeds_of(state, unit, step))


def use_ability(game: Operations, use: UseAbility, step: str) -> Flow:
    state, model = game.state, game.state.models[use.model]
    ability, deed = deeds_of(state, state.units[model.unit], step)[use]
    game.emit(AbilityUsed(model.id, ability, use.target, use.name))
    if deed.instead_of_shooting:
        game.emit(UnitFlagged(model.unit, "shot"))
    yield from play_effects(game, use.name, deed.do, model, state.units[use.target])
