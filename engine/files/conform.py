"""From what a person wrote to a typed struct, guided by the struct's own type."""

from __future__ import annotations

import marshal
import pickle
import re
from collections.abc import Hashable
from contextlib import suppress
from functools import cache, lru_cache
from math import isfinite
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from engine.core.dice import parse_dice
from engine.core.errors import BadInput, folded, pick, unknown
from engine.core.families import member_from
from engine.text.language import later, tr

T = TypeVar("T")

_NUMBER = re.compile(
    r"""([+-]?(?:\d{1,20}(?:[.,]\d{1,20})?|[.,]\d{1,20}))\s*(?:"|″|”|''|in|inch|inches|\+)?"""
)
_BY_NAME = ("places", "rules", "errands", "endings", "order_cards")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_REMEMBERED = 200_000
_CANONICAL = 2
"""The last version of marshal that gives the same bytes for the same data."""
_TABLE, _LIST, _TEXT = later("a table"), later("a list"), later("text")


def conform(data: object, kind: type[T], place: str = "") -> T:
    """Keys and words in any case, and numbers as they are typed. Lists count from 1 in faults."""
    given: Any = dict(data) if isinstance(data, dict) else data
    try:
        plain = marshal.dumps(given, _CANONICAL)
    except ValueError:  # it is not plain data, as when a part of it has been read before
        return _converted(data, kind, place)
    if len(plain) <= _MOST_REMEMBERED:
        with suppress(pickle.PicklingError, AttributeError):  # a class made in a function cannot be pickled
            return cast(T, pickle.loads(_remembered(plain, cast(Hashable, kind), place)))
    return _converted(data, kind, place)


@lru_cache(maxsize=128)
def _remembered(plain: bytes, kind: Any, place: str) -> bytes:
    """The same charts and books are read for every set-up. Kept pickled, so that each gets its own copy."""
    return pickle.dumps(_converted(marshal.loads(plain), kind, place))


def _converted(data: object, kind: type[T], place: str) -> T:
    described = _describe(cast(Hashable, kind))
    try:
        return msgspec.convert(_conform(data, described, place), kind, dec_hook=member_from)
    except msgspec.ValidationError as fault:
        raise explained(fault, place) from None


def conform_part(value: object, kind: inspect.Type, place: str) -> Any:
    """One value by itself, as it would be read in its table."""
    return _conform(value, kind, place)


def explained(fault: msgspec.ValidationError, within: str = "") -> BadInput:
    cause, _, place = str(fault).partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", (within + place).strip("`."))
    if "matching regex" in cause:
        cause = tr("the text holds a control character")
    elif size := re.fullmatch(r"Expected `str` of length ([<>])= (\d+)", cause):
        cause = (
            tr("the text is empty")
            if size[1] == ">"
            else tr("the text is longer than {most} characters", most=size[2])
        )
    return BadInput(cause[0].lower() + cause[1:], place=place)


@cache
def _describe(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _conform(value: Any, kind: inspect.Type, place: str) -> Any:
    if isinstance(value, msgspec.Struct):  # it has been read before
        return value
    match kind:
        case inspect.Metadata():
            return _special(_conform(value, kind.type, place), (kind.extra or {}).get("kind"), place)
        case inspect.UnionType():
            real = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
            return _conform(value, real[0], place) if len(real) == 1 and value is not None else value
        case inspect.StructType():
            if not isinstance(value, dict) and (key := getattr(kind.cls, "SHORT", None)):
                value = {key: value}
            return _struct(_expect(value, dict, _TABLE, place), kind, place)
        case inspect.CustomType():
            return _member(value, kind.cls, place)
        case inspect.DictType():
            table = _expect(value, dict, _TABLE, place)
            return {
                folded(key): _entry(item, kind.value_type, f"{place}.{key}") for key, item in table.items()
            }
        case inspect.VarTupleType():
            items = _expect([value] if isinstance(value, str | dict) else value, list | tuple, _LIST, place)
            if kind.max_length is not None and len(items) > kind.max_length:
                raise BadInput(
                    tr(
                        "the list has {count} entries; the limit is {max_length}",
                        count=len(items),
                        max_length=kind.max_length,
                    ),
                    place=place,
                )
            return [
                _conform(item, kind.item_type, _item_place(place, n, item)) for n, item in enumerate(items, 1)
            ]
        case inspect.TupleType():
            items = _expect(value, list | tuple, _LIST, place)
            if len(items) != len(kind.item_types):
                cause = tr(
                    "needs {count} numbers and has {given}; write decimals with a point",
                    count=len(kind.item_types),
                    given=len(items),
                )
                raise BadInput(cause, place=place)
            return [_conform(item, inner, place) for item, inner in zip(items, kind.item_types, strict=True)]
        case inspect.LiteralType():
            values = {str(known): known for known in kind.values}
            return values[pick(later("value", "unknown"), str(value), values, place)]
        case inspect.BoolType():
            return _TRUTH[pick(later("value", "unknown"), str(value), _TRUTH, place)]
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, place)
        case inspect.StrType():
            return str(_expect(value, str | int | float, _TEXT, place)).replace("\xa0", " ").strip()
    return value


def _member(value: Any, family: Any, place: str) -> Any:
    """A word by its `kind`, which may be written by itself if the word needs no more."""
    if isinstance(value, family):
        return value
    if family.PLAIN and not isinstance(value, dict) and _NUMBER.fullmatch(str(value).strip()):
        return _converted(value, family.members[family.PLAIN], place)
    table = {"kind": value} if isinstance(value, str) else _expect(value, dict, _TABLE, place)
    kinds = [str(item) for key, item in table.items() if folded(key) == "kind"]
    if len(kinds) != 1:
        raise BadInput(
            tr("it needs one kind, such as kind = “{kind}”", kind=next(iter(family.members))), place=place
        )
    member = family.members[pick(family.FAMILY, kinds[0], family.members, place)]
    return _converted({key: item for key, item in table.items() if folded(key) != "kind"}, member, place)


def _entry(value: Any, kind: inspect.Type, place: str) -> Any:
    """A named entry is converted on its own, since msgspec leaves keys out of a fault's place."""
    return (
        _converted(value, kind.cls, place)
        if isinstance(kind, inspect.StructType) and not isinstance(value, msgspec.Struct)
        else _conform(value, kind, place)
    )


def _item_place(place: str, number: int, item: object) -> str:
    """A rule is easier to find by its name than by its number."""
    name = item.get("name") if isinstance(item, dict) and place in _BY_NAME else None
    return f"{place}, “{name[:80]}”" if isinstance(name, str) and name else f"{place}[{number}]"


def _expect(value: Any, kind: Any, what: str, place: str) -> Any:
    if not isinstance(value, kind):
        raise BadInput(tr("expected {what}, not {value}", what=what, value=_shown(value)), place=place)
    return value


def _shown(value: object) -> str:
    return (
        tr(_TABLE)
        if isinstance(value, dict)
        else tr(_LIST)
        if isinstance(value, list)
        else f"“{str(value)[:40]}”"
    )


def _struct(table: dict[str, Any], kind: inspect.StructType, place: str) -> dict[str, Any]:
    fields = {folded(field.encode_name): field for field in kind.fields}
    fields |= {folded(alias): fields[folded(key)] for alias, key in getattr(kind.cls, "ALIASES", {}).items()}
    found: dict[str, Any] = {}
    for key, value in table.items():
        if (field := fields.get(folded(key))) is None:
            raise unknown(later("key", "unknown"), key, (field.encode_name for field in kind.fields), place)
        if field.encode_name in found:
            raise BadInput(tr("{encode_name} is given twice", encode_name=field.encode_name), place=place)
        found[field.encode_name] = _conform(value, field.type, f"{place}.{field.encode_name}".lstrip("."))
    for field in kind.fields:
        if field.required and field.encode_name not in found:
            raise BadInput(tr("{encode_name} is missing", encode_name=field.encode_name), place=place)
    return found


def _special(text: Any, kind: str | None, place: str) -> Any:
    if kind == "amount" and text.isascii() and text.isdecimal():
        return str(_number(text, inspect.IntType(ge=0, le=999), place))
    if kind in ("dice", "amount"):
        try:
            return str(parse_dice(text))
        except ValueError as fault:
            raise BadInput(str(fault), place=place) from None
    if kind == "path":
        return ".".join(map(folded, text.split(".")))
    return folded(text) if kind == "key" else text


def _number(value: Any, kind: inspect.IntType | inspect.FloatType, place: str) -> float:
    number = value
    if isinstance(value, str) and (typed := _NUMBER.fullmatch(value.strip().lower().replace("−", "-"))):
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed[1]):
            raise BadInput(
                tr("“{value}” may be thousands or a decimal; write it without the comma", value=value),
                place=place,
            )
        number = float(typed[1].replace(",", "."))
    if (
        isinstance(number, bool)
        or not isinstance(number, int | float)
        or not (abs(number) < 1e300 and isfinite(number))
    ):
        raise BadInput(tr("expected a number, not {value}", value=_shown(value)), place=place)
    if isinstance(kind, inspect.IntType) and number != int(number):
        raise BadInput(tr("expected a whole number, not {value}", value=_shown(value)), place=place)
    if kind.ge is not None and kind.le is not None and not kind.ge <= number <= kind.le:
        raise BadInput(
            tr(
                "{number:g} is out of range; it must be from {ge:g} to {le:g}",
                number=number,
                ge=kind.ge,
                le=kind.le,
            ),
            place=place,
        )
    return int(number) if isinstance(kind, inspect.IntType) else float(number)
