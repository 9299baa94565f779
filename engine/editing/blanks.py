"""A word's blanks as the editor's fields, and the other forms that its sentence can take."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, cast

from msgspec import inspect
from msgspec.structs import replace

from engine.drafts.draft import Place
from engine.editing.forms import Field, typed_field
from engine.editing.labels import Words
from engine.editing.lexicon import MADE_UP, Lexicon
from engine.editing.structure import required
from engine.rules.values import place_key
from engine.rules.wording import Blank, Part, Wording, bare
from engine.text.language import spoken, tr
from engine.text.words import sentence_case


def gapped(parts: list[Part], blank: Blank | None = None) -> str:
    """A clause with a gap for one blank, or for all."""
    return "".join("…" if part.blank and blank in (None, part.blank) else part.text for part in parts)


def said_by(word: Wording) -> set[str]:
    """The fields that its sentence has a blank for."""
    return {part.blank.name for part in word.parts(word.template()) if part.blank}


def field_of(word: Wording, blank: Blank, place: Place, parts: list[Part], lexicon: Lexicon) -> Field:
    """For a blank that holds a plain value, or a list of them. `parts` are its clause."""
    clause, name = sentence_case(gapped(parts, blank)), spoken(getattr(word, "NAME", ""))
    words = Words(name, clause) if name else Words(clause)
    (kind, optional), value = required(blank.type), getattr(word, blank.name)
    inner, names = bare(kind), word.NAMES.get(blank.name, {})
    is_list = isinstance(inner, inspect.VarTupleType)
    item = bare(inner.item_type) if isinstance(inner, inspect.VarTupleType) else inner
    values: list[Any]
    if blank.offers:
        # What it holds keeps its spelling, and stays on offer even if the draft no longer has it.
        held = {place_key(each): each for each in (value if is_list else [value]) if each}
        values = [*({place_key(each): each for each in lexicon.names(blank.offers)} | held).values()]
    elif isinstance(item, inspect.LiteralType):
        known = lexicon.values(item)
        held = dict.fromkeys(value if is_list else [value])
        values = [
            each
            for each in dict.fromkeys([*(each for each in names if each in known), *known])
            if each in held or lexicon.allows(word, **{blank.name: (each,) if is_list else each})
        ]
    elif is_list and isinstance(item, inspect.StrType):
        return _text_list(word, blank, Field(place, words, "many", kind, free=True), lexicon)
    elif isinstance(item, inspect.BoolType):
        values = [True, False]
    else:
        field = typed_field(place, words, blank.type)
        special = [(sentence_case(spoken(label)), each) for each, label in names.items()]
        return field._replace(choices=[*special, *lexicon.suggestions(blank.key)])
    choices = [(sentence_case(word.shown(blank.name, each)), each) for each in values]
    choices += [(sentence_case(spoken(names.get(None, tr("None")))), None)] * optional
    is_free = blank.offers in MADE_UP
    return Field(place, words, "many" if is_list else "one", kind, choices, optional, is_free)


def _text_list(word: Wording, blank: Blank, field: Field, lexicon: Lexicon) -> Field:
    """Keywords or names, of which any may be typed."""
    key = "ModelType.keywords" if blank.name in word.KEYWORDS else f"{type(word).__name__}.{blank.key}"
    usual = [text for _, text in lexicon.suggestions(key)]
    values = dict.fromkeys([*usual, *getattr(word, blank.name)])
    return field._replace(choices=[(sentence_case(word.shown(blank.name, each)), each) for each in values])


def forms_of(word: Wording, lexicon: Lexicon) -> Iterator[Wording]:
    """The word as it would be with each value of the fields that have no blank and choose its sentence."""
    for name in word.UNSAID:
        if name in word.blanks and name not in word.ALSO:
            kind, optional = required(word.blanks[name].type)
            values = lexicon.values(kind) if isinstance(kind, inspect.LiteralType) else []
            values += [False, True] * isinstance(kind, inspect.BoolType) + [None] * optional
            others: list[Wording] = [replace(cast(Any, word), **{name: value}) for value in values]
            if len({other.template() for other in others}) > 1:
                yield from (_tidied(word, other, name, lexicon) for other in others)


def _tidied(before: Wording, word: Wording, chooser: str, lexicon: Lexicon) -> Wording:
    """A blank that the sentence has lost would still count unseen, and a new one needs a name."""
    had, has = said_by(before), said_by(word)
    lost = (name for name in had - has if name in word.UNSAID and name != chooser)
    values = {name: word.blanks[name].default for name in lost}
    for name in has - had:
        if (offers := word.blanks[name].offers) and getattr(word, name) == "":
            values[name] = next(iter(lexicon.names(offers)), "")
    tidy: Wording = replace(cast(Any, word), **values)
    return tidy
