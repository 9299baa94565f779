"""A tour as it is written."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import fields

from engine.core.decisions import Action, snake_case
from engine.core.dice import MOST_FACES
from engine.core.errors import BadInput, folded, pick
from engine.core.players import Seed
from engine.core.units import Coordinate, Degrees, Key, Name, Position
from engine.files.conform import conform
from engine.text.tour_words import later, tr

LONGEST_CAPTION = 240

Written = dict[str, Any]
"""An action or an event: its `type`, and any of its fields."""
Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_FACES)], ...], Meta(min_length=1, max_length=200)]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]


class Place(Action, frozen=True):
    """The referee puts models, units or a side on the free spots nearest to a point. The fallen come back."""

    who: Names
    at: Position


class Walk(Action, frozen=True):
    """A model, or a unit in its present formation, makes a normal move."""

    who: Name
    to: Position


class Step(Struct, frozen=True):
    """Play goes through `do` in order and on `until` an event; all that is in `expect` must have happened.

    Meanwhile the sides pass, unless `bots` play. `dice` are the faces for each purpose of roll.
    """

    title: Name
    caption: Annotated[str, Meta(max_length=LONGEST_CAPTION)]
    id: Key = ""
    after: Key = ""
    look: Names = ()
    show: Names = ()
    do: Annotated[tuple[Written, ...], Meta(max_length=200)] = ()
    dice: dict[str, Faces] = {}
    until: Written = {}
    expect: tuple[Written, ...] = ()
    holds: Literal["", "glued_field"] = ""
    bots: bool = False
    quick: bool = False
    optional: bool = False


class Tour(Struct, frozen=True):
    """`terrain` has a place and a facing for each piece in the box."""

    scenario: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=100)]
    seed: Seed = 1
    red_force: str = ""
    blue_force: str = ""
    options: tuple[str, ...] = ()
    terrain: tuple[tuple[Coordinate, Coordinate, Degrees], ...] = ()
    dice: dict[str, Faces] = {}


class Pattern(NamedTuple):
    """Stands for the actions or events of a kind that have these values."""

    kind: type[Any]
    values: dict[str, Any]

    def __str__(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        return _type_of(self.kind) + (f" ({values})" if values else "")

    def fits(self, thing: object) -> bool:
        return isinstance(thing, self.kind) and all(
            getattr(thing, name) == value for name, value in self.values.items()
        )

    @property
    def missing(self) -> list[str]:
        return [field.name for field in fields(self.kind) if field.required and field.name not in self.values]


def _type_of(kind: type[Any]) -> str:
    """As a save has it."""
    return str(kind.__struct_config__.tag or snake_case(kind.__name__))


def pattern_of(written: Written, kinds: Iterable[type], place: str) -> Pattern:
    named = {_type_of(kind): kind for kind in kinds}
    if "type" not in written:
        raise BadInput(tr("type is missing"), place=place)
    kind = named[pick(later("type"), str(written["type"]), named, f"{place}.type")]
    types, values = {field.name: field.type for field in fields(kind)}, {}
    for key, value in written.items():
        if folded(key) != "type":
            name = pick(later("key"), key, types, place)
            values[name] = conform(value, types[name], f"{place}.{name}")
    pattern = Pattern(kind, values)
    if kind in (Place, Walk) and pattern.missing:
        raise BadInput(tr("{key} is missing", key=pattern.missing[0]), place=place)
    return pattern
