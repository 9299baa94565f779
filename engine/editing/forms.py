"""The editor's forms, read off the structs' own types, so that a new part needs no code here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import inspect

from engine.core.dice import parse_dice
from engine.core.errors import BadInput
from engine.core.terms import notation
from engine.core.units import LARGEST_TABLE, Name
from engine.drafts.draft import Data, Draft, Place, value_at
from engine.drafts.labels import Choices, Offers
from engine.editing.labels import AXES, CHOICES, Words, words_for
from engine.editing.structure import class_of, fresh, is_worded, note_of, required, type_of
from engine.files.conform import conform_part
from engine.rules.wording import bare
from engine.text.language import figure, later, tr
from engine.text.words import sentence_case

_DICE = ("D2", "D3", "D3+1", "D3+2", "D6", "D6+1", "D6+2", "D6+3", "2D6", "2D6+2", "3D6", "4D6", "5D6")
_UNSHOWN = ("id", "mark", "options", "box", "mat", "photo")
_GENERAL = Words(later("Name and look"), later("What the scenario is called, and how it is described."))


class Field(NamedTuple):
    """One value. `many` takes any of the `choices`. An `amount` is a number or dice. If it is `free`, a
    value that is not among the choices may be typed."""

    place: Place
    words: Words
    control: Literal["heading", "number", "dice", "amount", "text", "switch", "one", "many", "sentence"]
    type: inspect.Type
    choices: Choices = ()
    optional: bool = False
    free: bool = False

    @property
    def steps(self) -> bool:
        return self.control in ("number", "dice", "amount")

    @property
    def unit(self) -> str:
        """Lengths, angles and shares are told apart by their limits."""
        kind = bare(self.type)
        units: dict[float | None, str] = {LARGEST_TABLE: "″", 360: "°", 1: "%"}
        return units.get(kind.le, "") if isinstance(kind, inspect.FloatType) else ""

    @property
    def longest(self) -> int:
        """In characters, when it is typed."""
        return getattr(bare(self.type), "max_length", None) or 80

    def picks(self, value: Any) -> Iterator[tuple[str, Any, bool]]:
        """Each choice's label, what the value would become by picking it, and whether it is picked now."""
        for label, choice in self.choices:
            if self.control == "one":
                yield label, choice, choice == value
            elif choice in value:
                yield label, [other for other in value if other != choice], True
            else:
                known = [known for _, known in self.choices]
                more = [*value, choice]
                yield label, sorted(more, key=[*known, *more].index), False

    def one_more(self) -> Field:
        """For typing a further value of a `many`."""
        kind = bare(self.type)
        assert isinstance(kind, inspect.VarTupleType)
        return Field(self.place, self.words, "text", kind.item_type)

    def usual(self) -> Choices:
        """What to offer beside the typing, so that none is needed."""
        if self.control in ("one", "many"):
            return ()
        values: list[str | None] = [*"123456" * (self.control == "amount")]
        values += _DICE * (self.control in ("dice", "amount"))
        values += [None] * (self.optional and all(value is not None for _, value in self.choices))
        return [*((self.shown(value), value) for value in values), *self.choices]

    def shown(self, value: Any) -> str:
        if value is None:
            return tr("None")
        if self.control == "number":
            return f"{figure(value * (100 if self.unit == '%' else 1))}{self.unit}"
        return notation(value) if self.steps else str(value)

    def summary(self, value: Any) -> str:
        """The value in a few words, whatever its control."""
        if self.control in ("one", "many"):
            return ", ".join(label for label, _, is_picked in self.picks(value) if is_picked) or "…"
        return self.shown(value) or "…"

    def stepped(self, value: Any, steps: int) -> Any:
        """So many steps up or down, as far as its limits allow."""
        kind = bare(self.type)
        if self.control == "amount" and (value or "0").isdecimal():
            return str(max(0, min(int(value or 0) + steps, 999)))
        if not isinstance(kind, inspect.IntType | inspect.FloatType):
            rolls = sorted({*_DICE, value or "D6"}, key=lambda roll: (parse_dice(roll).highest, roll))
            ladder = [*[None] * self.optional, *rolls]
            return ladder[max(0, min(ladder.index(value) + steps, len(ladder) - 1))]
        way, value = 1 if steps > 0 else -1, value or 0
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
        if not self.steps:
            text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
            if not text and getattr(bare(kind), "min_length", None):
                raise BadInput(tr("it needs a name"), place=self.words.label)
        return conform_part(text.rstrip("°") if self.unit == "°" else text, kind, self.words.label)


class Page(NamedTuple):
    """A table of the file, or with no `key` the values at its top. An `optional` one is a part. One with
    `entries` is a list of named things, each of that class."""

    key: str
    words: Words
    type: inspect.Type
    optional: bool = False
    entries: Any = None

    @property
    def is_wide(self) -> bool:
        """Whether its entries are long sentences, which need the table's room."""
        return is_worded(self.type) and self.key != "places"


def pages_of(kind: type) -> list[Page]:
    whole = type_of(kind)
    pages = [Page("", _GENERAL.shown(), whole)]
    for field in whole.fields:
        key, (inner, optional) = field.encode_name, required(field.type)
        if class_of(inner) and key not in _UNSHOWN:
            entries = None if isinstance(inner, inspect.StructType) else class_of(inner)
            pages.append(Page(key, words_for(kind.__name__, key), inner, optional, entries))
    return sorted(pages, key=lambda page: (page.optional, bool(page.entries), not page.is_wide))


def fields_of(struct: inspect.Type, place: Place, data: Data, offers: Offers) -> Iterator[Field]:
    """Lists of shapes are left out, as they are edited on the table."""
    assert isinstance(struct, inspect.StructType)
    for field in struct.fields:
        name, owner = field.encode_name, struct.cls.__name__
        kind, words, here = required(field.type)[0], words_for(owner, name), (*place, name)
        inner, offered = bare(kind), offers.get(f"{owner}.{name}")
        if name in _UNSHOWN or (
            name == "name" and len(place) == 2 and isinstance(place[1], int)
        ):  # an entry has a tool for it
            continue
        if offered is not None:
            yield Field(
                here, words, "many" if isinstance(inner, inspect.VarTupleType) else "one", kind, offered
            )
        elif isinstance(inner, inspect.StructType) and is_worded(inner):
            yield Field(here, words, "sentence", kind)
        elif isinstance(inner, inspect.StructType) and place:
            yield Field(here, words, "heading", kind)
            yield from fields_of(inner, here, data, offers)
        elif isinstance(inner, inspect.TupleType) and len(value_at(data, here) or ()) == len(AXES[0]):
            yield Field(here, words, "heading", kind)
            for index, item in enumerate(inner.item_types):
                yield Field((*here, index), AXES[name == "size"][index].shown(), "number", item)
        elif isinstance(inner, inspect.VarTupleType) and isinstance(inner.item_type, inspect.LiteralType):
            yield Field(here, words, "many", kind, _named(owner, name, inner.item_type))
        elif isinstance(inner, inspect.LiteralType):
            yield Field(here, words, "one", kind, _named(owner, name, inner))
        elif isinstance(inner, inspect.BoolType):
            yield Field(here, words, "switch", kind)
        elif isinstance(inner, inspect.IntType | inspect.FloatType | inspect.StrType):
            yield typed_field(here, words, field.type)


def name_field(entry: Place) -> Field:
    words = Words(tr("Name"), tr("Whatever speaks of it follows the new name."))
    return Field((*entry, "name"), words, "text", inspect.type_info(Name))


def typed_field(place: Place, words: Words, kind: inspect.Type) -> Field:
    """A number, dice or text."""
    kind, optional = required(kind)
    if not isinstance(bare(kind), inspect.StrType):
        return Field(place, words, "number", kind, optional=optional)
    controls: dict[str, Literal["dice", "amount"]] = {"dice": "dice", "amount": "amount"}
    return Field(place, words, controls.get(note_of(kind), "text"), kind, optional=optional)


def _named(owner: str, name: str, kind: inspect.LiteralType) -> Choices:
    names = CHOICES.get(f"{owner}.{name}", {})
    unnamed = [(str(value), value) for value in kind.values if value not in names]
    return [*((sentence_case(tr(label)), value) for value, label in names.items()), *unnamed]


def switch(draft: Draft, page: Page, first: Mapping[str, Any]) -> None:
    """Switch a part on or off. `first` are values to begin with, where its type has no good ones."""
    if (table := draft.data[page.key]) is not None:
        draft.shelved[page.key] = table
        return draft.change({(page.key,): None})
    return draft.change({(page.key,): draft.shelved.get(page.key) or fresh(page.type) | dict(first)})
