"""How anything in the vocabulary says itself. The rulebook and the editor read the same sentence."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any, ClassVar, NamedTuple, cast

from msgspec import Struct, inspect

from engine.core.terms import CHARACTERISTICS, ground_name, notation, rule_name, term
from engine.core.units import LARGEST_TABLE
from engine.rules.values import ABILITY_NAMES, PHASE_WORDS, SIDE_WORDS, keyword_name, place_name
from engine.text.language import converted, figure, named, spoken, tr
from engine.text.words import listed, point_text, signed


class Blank(NamedTuple):
    """A field of a word: its `name` in the code and `key` in a file, and which list `offers` values."""

    name: str
    key: str
    type: inspect.Type
    default: Any
    kind: str
    offers: str


class Part(NamedTuple):
    """A stretch of a sentence. One that shows a value has its `blank`, and can be clicked."""

    text: str
    blank: Blank | None = None


def bare(kind: inspect.Type) -> inspect.Type:
    """Without its notes and its None."""
    if isinstance(kind, inspect.UnionType):
        return bare(next(member for member in kind.types if not isinstance(member, inspect.NoneType)))
    return bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _notes(kind: inspect.Type) -> dict[str, str]:
    if isinstance(kind, inspect.UnionType):
        return {key: value for member in kind.types for key, value in _notes(member).items()}
    if isinstance(kind, inspect.Metadata):
        return (kind.extra or {}) | _notes(kind.type)
    return _notes(kind.item_type) if isinstance(kind, inspect.VarTupleType) else {}


@cache
def blanks_of(word: type) -> dict[str, Blank]:
    described = inspect.type_info(word)
    assert isinstance(described, inspect.StructType)
    notes = ((field, _notes(field.type)) for field in described.fields)
    return {
        f.name: Blank(f.name, f.encode_name, f.type, f.default, note.get("kind", ""), note.get("offers", ""))
        for f, note in notes
    }


class Wording:
    """`SAYS` is a whole clause with a `{blank}` for each field that is always said. `ALSO` has a clause for
    each of the others, which is added when it is not at its default. `NAMES` words a field's choices."""

    __slots__ = ()
    SAYS: ClassVar[str] = ""
    ALSO: ClassVar[Mapping[str, str]] = {}
    NAMES: ClassVar[Mapping[str, Mapping[Any, str]]] = {}
    UNSAID: ClassVar[tuple[str, ...]] = ("name", "mark", "on")
    UNPRINTED: ClassVar[tuple[str, ...]] = ()
    """Clauses that only an author needs."""
    KEYWORDS: ClassVar[tuple[str, ...]] = ()
    """The fields that list any keywords, whether a scenario knows them or not."""
    HINT: ClassVar[str] = ""
    """What the editor offers it as, where it is the whole of another word's clause."""
    RULING: ClassVar[str] = ""
    """What we decided about it, for the rulebook to say once."""

    @property
    def blanks(self) -> dict[str, Blank]:
        return blanks_of(cast(Any, type(self)))

    def inner(self) -> Iterator[Wording]:
        """The words that it is filled in with."""
        for name in cast(Struct, self).__struct_fields__:
            value = getattr(self, name)
            yield from (
                each
                for each in (value if isinstance(value, tuple) else (value,))
                if isinstance(each, Wording)
            )

    def walk(self) -> Iterator[Wording]:
        """Itself, and all that is in it."""
        yield self
        for word in self.inner():
            yield from word.walk()

    def values(self, offers: str) -> Iterator[str]:
        """The names of one kind that it is filled in with, such as those of places."""
        for blank in self.blanks.values():
            if blank.offers == offers and (value := getattr(self, blank.name)):
                yield from value if isinstance(value, tuple) else (value,)

    # Saying

    def template(self) -> str:
        return self.SAYS

    def spoken(self) -> str:
        text = "".join(part.text for part in self.parts(self.template()))
        clauses = [self.clause(name) for name in self.clauses() if name not in self.UNPRINTED]
        return f"{text} ({'; '.join(clauses)})" if clauses else text

    def clause(self, name: str) -> str:
        return "".join(part.text for part in self.parts(self.ALSO[name]))

    def clauses(self) -> dict[str, list[Part]]:
        """Those that apply, by their field."""
        always = self.clauses_always()
        given = (
            name for name in self.ALSO if name in always or getattr(self, name) != self.blanks[name].default
        )
        return {name: self.parts(self.ALSO[name]) for name in given}

    def clauses_always(self) -> tuple[str, ...]:
        """Those that matter here even at their default."""
        return ()

    def parts(self, template: str) -> list[Part]:
        parts = []
        for text, name, form, conversion in Formatter().parse(tr(template)):
            parts += [Part(text)] * bool(text)
            if name:
                shown = converted(self.shown(name, getattr(self, name), form or ""), conversion)
                parts.append(Part(shown, self.blanks[name]))
        return parts

    def shown(self, name: str, value: Any, form: str = "") -> str:
        """A value of one field, in words. The `form` is `+` for a sign, and `one` for the bare noun."""
        blank = self.blanks[name]
        if isinstance(value, Wording):
            return value.noun() if form == "one" else value.spoken()
        if (names := self.NAMES.get(name)) and isinstance(value, Hashable) and value in names:
            return spoken(names[value])
        kind = bare(blank.type)
        if isinstance(value, tuple) and isinstance(kind, inspect.TupleType):
            return point_text(value)
        if isinstance(value, tuple) and isinstance(kind, inspect.VarTupleType):
            if value and isinstance(value[0], tuple):
                return ", ".join(map(point_text, value))
            words = (self.shown(name, each) for each in value)
            return listed(words, "and" if form == "and" else "or") or "…"
        if isinstance(value, int | float):
            unit = "″" * (getattr(kind, "le", None) == LARGEST_TABLE and isinstance(kind, inspect.FloatType))
            return (
                signed(int(value)) if form == "+" else f"{value:.0%}" if form == "%" else figure(value) + unit
            )
        return _text(blank, kind, value) if value else "…"

    def noun(self) -> str:
        return self.spoken()


def _text(blank: Blank, kind: inspect.Type, value: str) -> str:
    if blank.kind in ("dice", "amount"):
        return notation(value)
    if isinstance(kind, inspect.LiteralType):
        return term(SIDE_WORDS | CHARACTERISTICS, value)
    match blank.offers:
        case "place":
            return place_name(value)
        case "keyword":
            return keyword_name(value)
        case "ability":
            return term(ABILITY_NAMES, value)
        case "terrain":
            return ground_name(value)
        case "phase":
            return term(PHASE_WORDS, value)
        case "model":
            return named("model", value)
    return rule_name(value) if blank.offers else named("rule", value)
