"""A draft's plain data, read by the types that it will have."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from engine.core.families import member_from
from engine.drafts.draft import Data, Place, plain
from engine.files.conform import conform, conform_part
from engine.rules.wording import Blank, Wording, bare, blanks_of


@cache
def type_of(kind: Any) -> inspect.StructType:
    found = inspect.type_info(kind)
    assert isinstance(found, inspect.StructType)
    return found


def required(kind: inspect.Type) -> tuple[inspect.Type, bool]:
    """The type without its None, and whether it had one."""
    if isinstance(kind, inspect.UnionType) and kind.includes_none:
        return next(member for member in kind.types if not isinstance(member, inspect.NoneType)), True
    return kind, False


def class_of(kind: inspect.Type) -> Any:
    """The struct or the family of words that a value is, or each of a list's values. Otherwise None."""
    inner = bare(kind)
    return (
        class_of(inner.item_type) if isinstance(inner, inspect.VarTupleType) else getattr(inner, "cls", None)
    )


def is_worded(kind: inspect.Type) -> bool:
    return issubclass(class_of(kind) or object, Wording)


def word_from(data: Data, kind: type) -> Wording:
    word: Wording = msgspec.convert(data, kind, dec_hook=member_from)
    return word


def completed(value: object, kind: inspect.Type, place: str = "") -> Any:
    """What a person might write, as a draft holds it. Each word is sound, though the tables may not agree
    with one another. Raises `BadInput` if it does not have the shape of its type."""
    return _filled(conform_part(value, kind, place), kind, place)


def _filled(value: Any, kind: inspect.Type, place: str) -> Any:
    inner = bare(kind)
    if isinstance(value, list) and isinstance(inner, inspect.VarTupleType):
        return [_filled(item, inner.item_type, place) for item in value]
    if not (isinstance(value, dict) and isinstance(inner, inspect.StructType)):
        return plain(value)
    if is_worded(inner):
        return plain(conform(value, inner.cls, place))
    return {
        key: _filled(value[key], field.type, place) if key in value else plain(field.default)
        for field in inner.fields
        for key in [field.encode_name]
    }


def fresh(kind: inspect.Type) -> Any:
    """A value to begin with."""
    match bare(kind):
        case inspect.StructType(fields=fields, cls=cls):
            values = {f.encode_name: fresh(f.type) if f.required else plain(f.default) for f in fields}
            return values | getattr(cls, "EXAMPLE", {})
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            return max(least or 0, min(3, most or 3))
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.TupleType(item_types=items):
            return [fresh(item) for item in items]
        case inspect.VarTupleType():
            return []
        case inspect.StrType():
            return "D3" if note_of(kind) in ("dice", "amount") else ""
    return False


def note_of(kind: inspect.Type) -> str:
    """What kind of text it is, such as `dice`."""
    return str((kind.extra or {}).get("kind", "")) if isinstance(kind, inspect.Metadata) else ""


def names_in(value: Any, kind: type, place: Place = ()) -> Iterator[tuple[Place, Blank, str]]:
    """Each name of a place, a model, a count or the like that the words in a table are filled in with."""
    members = getattr(kind, "members", None)
    for blank in blanks_of(members[value["kind"]] if members else kind).values():
        held, here, inner = value[blank.key], (*place, blank.key), class_of(blank.type)
        items = (
            [((*here, n), item) for n, item in enumerate(held)] if isinstance(held, list) else [(here, held)]
        )
        for at, item in items:
            if item and blank.offers:
                yield at, blank, item
            elif item and inner:
                yield from names_in(item, inner, at)
