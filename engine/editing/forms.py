"""The editor's forms, read off the structs' own types, so that a new part needs no code here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import inspect

from engine.core.dice import parse_dice
from engine.core.errors import BadInput
from engine.core.terms import notation
from engine.core.units import LARGEST_TABLE
from engine.drafts.draft import Data, Draft, Place, plain, value_at
from engine.drafts.labels import Choices, Offers
from engine.editing.labels import AXES, CHOICES, Words, words_for
from engine.files.conform import conform_part
from engine.text.language import figure, later, tr

_DICE = ("D2", "D3", "D3+1", "D3+2", "D6", "D6+1", "D6+2", "D6+3", "2D6", "2D6+2", "3D6", "4D6", "5D6")
_UNSHOWN = ("id", "mark", "options", "box")
_GENERAL = Words(later("Name and look"), later("What the scenario is called, and how it is described."))


class Field(NamedTuple):
    """One value. `many` takes any of the `choices`, in the order in which they are picked."""

    place: Place
    words: Words
    control: Literal["heading", "number", "dice", "text", "switch", "one", "many"]
    type: inspect.Type
    choices: Choices = ()
    optional: bool = False

    @property
    def unit(self) -> str:
        """Lengths, angles and shares are told apart by their limits."""
        kind = _bare(self.type)
        units: dict[float | None, str] = {LARGEST_TABLE: "″", 360: "°", 1: "%"}
        return units.get(kind.le, "") if isinstance(kind, inspect.FloatType) else ""

    @property
    def longest(self) -> int:
        """In characters, when it is typed."""
        return getattr(_bare(self.type), "max_length", None) or 80

    def picks(self, value: Any) -> Iterator[tuple[str, Any, bool]]:
        """Each choice's label, what the value would become by picking it, and whether it is picked now."""
        ordered = isinstance(getattr(self.type, "item_type", None), inspect.LiteralType)
        for label, choice in self.choices:
            if self.control == "one":
                yield label, choice, choice == value
            elif choice in value:
                numbered = f"{value.index(choice) + 1}. {label}" if ordered else label
                yield numbered, [other for other in value if other != choice], True
            else:
                known = [known for _, known in self.choices]
                more = [*value, choice]
                yield label, more if ordered else sorted(more, key=[*known, *more].index), False

    def shown(self, value: Any) -> str:
        if self.control == "number":
            return f"{figure(value * (100 if self.unit == '%' else 1))}{self.unit}"
        return tr("None") if value is None else notation(value) if self.control == "dice" else str(value)

    def stepped(self, value: Any, steps: int) -> Any:
        """So many steps up or down, as far as its limits allow."""
        kind = _bare(self.type)
        if not isinstance(kind, inspect.IntType | inspect.FloatType):
            rolls = sorted({*_DICE, value or "D6"}, key=lambda roll: (parse_dice(roll).highest, roll))
            ladder = [*[None] * self.optional, *rolls]
            return ladder[max(0, min(ladder.index(value) + steps, len(ladder) - 1))]
        way = 1 if steps > 0 else -1
        for _ in range(abs(steps)):
            step = self._step(abs(value + way * 1e-6))
            value = round(((way * value + 1e-6) // step + 1) * step * way, 2) + 0
        value = max(value if kind.ge is None else kind.ge, min(value, value if kind.le is None else kind.le))
        return value or 0

    def _step(self, size: float) -> float:
        if self.unit == "″":
            return 0.25 if size < 3 else 0.5 if size < 12 else 1
        whole = 1 if size < 100 else 10 if size < 400 else 100
        return {"°": 5, "%": 0.05}.get(self.unit, whole if isinstance(self.type, inspect.IntType) else 0.25)

    def typed(self, text: str) -> Any:
        """What was typed, read as in a file. Raises `BadInput`."""
        text, kind = text.strip(), self.type
        if self.optional and not text:
            return None
        if self.unit == "%":
            percent = conform_part(text.rstrip("%"), inspect.FloatType(ge=1, le=100), self.words.label)
            return percent / 100
        if self.control == "text":
            text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
            if not text and getattr(_bare(kind), "min_length", None):
                raise BadInput(tr("it needs a name"), place=self.words.label)
        return conform_part(text.rstrip("°") if self.unit == "°" else text, kind, self.words.label)


class Page(NamedTuple):
    """A table of the file, or with no `key` the values at its top. An `optional` one is a part."""

    key: str
    words: Words
    type: inspect.StructType
    optional: bool = False


@cache
def type_of(kind: Any) -> inspect.StructType:
    found = inspect.type_info(kind)
    assert isinstance(found, inspect.StructType)
    return found


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _required(kind: inspect.Type) -> tuple[inspect.Type, bool]:
    """The type without its None, and whether it had one."""
    if isinstance(kind, inspect.UnionType) and kind.includes_none:
        return next(member for member in kind.types if not isinstance(member, inspect.NoneType)), True
    return kind, False


def pages_of(kind: type) -> list[Page]:
    whole = type_of(kind)
    pages = [Page("", _GENERAL.shown(), whole)]
    for field in whole.fields:
        inner, optional = _required(field.type)
        if isinstance(inner, inspect.StructType):
            pages.append(
                Page(field.encode_name, words_for(kind.__name__, field.encode_name), inner, optional)
            )
    return sorted(pages, key=lambda page: page.optional)


def fields_of(struct: inspect.StructType, place: Place, data: Data, offers: Offers) -> Iterator[Field]:
    """Lists of shapes are left out, as they are edited on the table."""
    for field in struct.fields:
        name, owner = field.encode_name, struct.cls.__name__
        (kind, optional), words, here = _required(field.type), words_for(owner, name), (*place, name)
        bare, offered = _bare(kind), offers.get(f"{owner}.{name}")
        if name in _UNSHOWN:
            continue
        if offered is not None:
            yield Field(
                here, words, "many" if isinstance(bare, inspect.VarTupleType) else "one", kind, offered
            )
        elif isinstance(bare, inspect.StructType) and place:
            yield Field(here, words, "heading", kind)
            yield from fields_of(bare, here, data, offers)
        elif isinstance(bare, inspect.TupleType) and value_at(data, here) is not None:
            yield Field(here, words, "heading", kind)
            for index, item in enumerate(bare.item_types):
                yield Field((*here, index), AXES[name == "size"][index].shown(), "number", item)
        elif isinstance(bare, inspect.VarTupleType) and isinstance(bare.item_type, inspect.LiteralType):
            yield Field(here, words, "many", kind, _named(owner, name, bare.item_type))
        elif isinstance(bare, inspect.LiteralType):
            yield Field(here, words, "one", kind, _named(owner, name, bare))
        elif isinstance(bare, inspect.BoolType):
            yield Field(here, words, "switch", kind)
        elif isinstance(bare, inspect.IntType | inspect.FloatType):
            yield Field(here, words, "number", kind)
        elif isinstance(bare, inspect.StrType):
            yield Field(here, words, "dice" if _is_dice(kind) else "text", kind, optional=optional)


def _is_dice(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.Metadata) and (kind.extra or {}).get("kind") == "dice"


def _named(owner: str, name: str, kind: inspect.LiteralType) -> Choices:
    names = CHOICES.get(f"{owner}.{name}", {})
    unnamed = [(str(value), value) for value in kind.values if value not in names]
    return [*((tr(label), value) for value, label in names.items()), *unnamed]


def switch(draft: Draft, page: Page, first: Mapping[str, Any]) -> None:
    """Switch a part on or off. `first` are values to begin with, where its type has no good ones."""
    if (table := draft.data[page.key]) is not None:
        draft.shelved[page.key] = table
        return draft.change({(page.key,): None})
    return draft.change({(page.key,): draft.shelved.get(page.key) or _fresh(page.type) | dict(first)})


def _fresh(kind: inspect.Type) -> Any:
    match _bare(kind):
        case inspect.StructType(fields=fields):
            return {
                field.encode_name: _fresh(field.type)
                if field.default is msgspec.NODEFAULT
                else plain(field.default)
                for field in fields
            }
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            return max(least or 0, min(3, most or 3))
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.TupleType(item_types=items):
            return [_fresh(item) for item in items]
        case inspect.VarTupleType():
            return []
        case inspect.StrType():
            return "D3" if _is_dice(kind) else ""
    return False


def fits(value: Any, kind: inspect.Type) -> bool:
    """Whether data has the shape of its type, though its parts may not agree with one another."""
    match _bare(kind):
        case inspect.UnionType(types=members):
            return any(fits(value, member) for member in members)
        case inspect.StructType(fields=fields):
            return isinstance(value, dict) and all(
                field.encode_name in value and fits(value[field.encode_name], field.type) for field in fields
            )
        case inspect.VarTupleType(item_type=item):
            return isinstance(value, list) and all(fits(entry, item) for entry in value)
        case inspect.TupleType(item_types=items):
            return isinstance(value, list) and len(value) == len(items) and all(map(fits, value, items))
        case inspect.NoneType():
            return value is None
        case inspect.StrType() if not _is_dice(kind):
            return isinstance(value, str)
    try:
        return bool(conform_part(value, kind, "") == value)
    except ValueError:
        return False
