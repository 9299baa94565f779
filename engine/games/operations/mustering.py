"""What the models and units of a list have in a game, beyond what the list says outright."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.errors import folded
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.armies import UnitSheet, Weapon
from engine.games.operations.units import Field, Model, Unit


def races(*names: str) -> set[str]:
    """As keywords. A rule against “ORK” units means the Orks."""
    return {form for name in map(folded, names) for form in (name, name.removesuffix("s"))}


def roles(sheet: UnitSheet, models: Sequence[Model]) -> set[str]:
    """The keywords that no list gives."""
    roles = {
        "warlord": sheet.warlord,
        "leader": sheet.warlord,
        "hero": all("character" in model.type.keywords for model in models),
        "transport": any(model.type.capacity for model in models),
        "aircraft": any(model.type.min_move for model in models),
    }
    return {role for role, has in roles.items() if has}


def borne(weapons: Sequence[Weapon]) -> tuple[Ability, ...]:
    """The abilities that a model has by carrying these."""
    held = (ability.for_the_bearer for weapon in weapons for ability in weapon.abilities)
    return tuple(dict.fromkeys(filter(None, held)))


def fields_of(model: Model, unit: Unit) -> Iterator[Field]:
    """The unit's own start with its first model."""
    own = (*model.type.abilities, *borne(model.weapons))
    held = model.talents.abilities if model.id == unit.models[0] else own
    fields = [ability for ability in held if ability.range and ability.do]
    personal = sum(bool(ability.range and ability.do) for ability in own)
    for number, ability in enumerate(fields):
        namesakes = sum(other.name == ability.name for other in fields[:number])
        name = f"{model.id}/{ability.name}" + f"/{namesakes}" * bool(namesakes)
        yield Field(name, model.id, ability, () if number < personal else unit.models)
