"""Field effects: auras, and the glue that holds them on inactive models."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import ring_of, shapes_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Field, Model, Unit
from engine.geometry.shapes import at_most, sticks_out, within

Why = Literal["glued", "in_range", "not_at_start", "out_of_range", "source_destroyed", "source_away"]


_HOLDING = ("glued", "in_range")


class Cover(NamedTuple):
    """Whether a field is on a model, and why or why not."""

    field: Field
    why: Why

    @property
    def holds(self) -> bool:
        return self.why in _HOLDING


def is_meant_for(state: Battle, field: Field, unit: Unit) -> bool:
    """One on friends is for its own side and faction."""
    owner, ability = state.units[state.models[field.source].home], field.ability
    if ability.on == "enemies":
        return owner.side != unit.side and unit.keywords.issuperset(ability.only)
    is_kin = owner.side == unit.side and owner.faction == unit.faction
    return is_kin and unit.keywords.issuperset(ability.only)


def fields_for(state: Battle, unit: Unit) -> list[Field]:
    """The fields that could be on a unit."""
    return [field for field in state.fields.every if is_meant_for(state, field, unit)]


def _is_aboard(state: Battle, field: Field, unit: Unit) -> bool:
    source = state.models[field.source]
    return field.ability.aboard and source.wounds > 0 and state.units[source.unit].transport == unit.id


def in_range(state: Battle, field: Field, unit: Unit) -> tuple[str, ...]:
    """The unit's models that the field covers as things stand."""
    source, ability = state.models[field.source], field.ability
    if _is_aboard(state, field, unit):
        return unit.models
    if not (
        source.on_table
        and unit.on_table
        and unit.models
        and within(source.shape, ring_of(state, unit), ability.range)
    ):
        return ()

    def work_out() -> tuple[str, ...]:
        if ability.reach == "model":
            return tuple(m.id for m in state.members(unit) if within(source.shape, m.shape, ability.range))
        if ability.reach == "whole_unit":
            covered = all(
                at_most(sticks_out(source.shape, base), ability.range) for base in shapes_of(state, unit)
            )
        else:
            covered = at_most(gap_to(source.shape, shapes_of(state, unit)), ability.range)
        return unit.models if covered else ()

    return state.remember(("in_range", field.id, unit.id), work_out)


def glue(state: Battle) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for unit in state.on_table():
        for field in fields_for(state, unit):
            if models := in_range(state, field, unit):
                found[field.id] = found.get(field.id, ()) + models
    return found


def covers(state: Battle, model: Model) -> list[Cover]:
    unit = state.units[model.unit]
    return [Cover(field, _why(state, field, model, unit)) for field in fields_for(state, unit)]


def is_on(state: Battle, field: Field, model: Model, unit: Unit) -> bool:
    return is_meant_for(state, field, unit) and _why(state, field, model, unit) in _HOLDING


def _why(state: Battle, field: Field, model: Model, unit: Unit) -> Why:
    source = state.models[field.source]
    if state.round and state.by_teams and "active" not in unit.flags:
        if model.id not in state.glue.get(field.id, ()):
            return "not_at_start"
        return "glued" if source.wounds or state.scenario.fields.outlive_source else "source_destroyed"
    if not (source.on_table or _is_aboard(state, field, unit)):
        return "source_away" if source.wounds else "source_destroyed"
    return "in_range" if model.id in in_range(state, field, unit) else "out_of_range"
