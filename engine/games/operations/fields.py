"""Field effects: auras, and the glue that holds them on inactive models."""

from __future__ import annotations

from typing import Literal, NamedTuple

from engine.games.operations.armies import Ability, Effect
from engine.games.operations.measuring import gap_to, ring_of, shapes_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most, sticks_out, within

Why = Literal["glued", "in_range", "not_at_start", "out_of_range", "source_destroyed", "source_away"]


class Field(NamedTuple):
    id: str
    source: str
    ability: Ability


class Cover(NamedTuple):
    """Whether a field is on a model, and why or why not."""

    field: Field
    why: Why

    @property
    def holds(self) -> bool:
        return self.why in ("glued", "in_range")


def fields_of(state: Battle) -> list[Field]:
    """Every field in the game, whether its source lives or not. A unit's own comes from its first model."""
    found = []
    for model in state.models.values():
        abilities = state.own_abilities(model) if model.id.endswith(".1") else model.type.abilities
        found += [Field(f"{model.id}/{a.name}", model.id, a) for a in abilities if a.range]
    return found


def fields_for(state: Battle, unit: Unit) -> list[Field]:
    """The fields that could be on a unit: those of its own side and faction."""

    def work_out() -> list[Field]:
        every = state.remember("fields", lambda: fields_of(state))
        owners = ((field, state.units[state.models[field.source].unit]) for field in every)
        own = (field for field, owner in owners if (owner.side, owner.faction) == (unit.side, unit.faction))
        return [field for field in own if unit.keywords.issuperset(field.ability.only)]

    return state.remember(("fields", unit.side, unit.faction, unit.keywords), work_out)


def in_range(state: Battle, field: Field, unit: Unit) -> tuple[str, ...]:
    """The unit's models that the field covers as things stand."""
    source, ability = state.models[field.source], field.ability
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


def _why(state: Battle, field: Field, model: Model, unit: Unit) -> Why:
    source = state.models[field.source]
    if state.round and state.by_teams and "active" not in unit.flags:
        if model.id not in state.glue.get(field.id, ()):
            return "not_at_start"
        return "glued" if source.wounds or state.scenario.fields.outlive_source else "source_destroyed"
    if not source.on_table:
        return "source_away" if source.wounds else "source_destroyed"
    return "in_range" if model.id in in_range(state, field, unit) else "out_of_range"


def abilities_of(state: Battle, model: Model) -> list[Ability]:
    """Its own, its blessings and the fields on it. Rules ask for the best or any, so none counts twice."""
    own = [ability for ability in state.own_abilities(model) if not ability.range]
    own += state.units[model.unit].blessings
    return own + [cover.field.ability for cover in covers(state, model) if cover.holds]


def unit_has(state: Battle, unit: Unit, effect: Effect) -> bool:
    return all(any(a.effect == effect for a in abilities_of(state, model)) for model in state.members(unit))


def leadership_of(state: Battle, unit: Unit) -> int:
    """The best in the unit, or that of a leader whose field is on it."""
    models = state.members(unit)
    lent = (
        c.field
        for model in models
        for c in covers(state, model)
        if c.holds and c.field.ability.effect == "leadership"
    )
    return max(
        model.profile.leadership for model in (*models, *(state.models[field.source] for field in lent))
    )
