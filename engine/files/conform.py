"""From what a person wrote to a typed struct, guided by the struct's own type."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cache
from math import isfinite
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from engine.core.dice import parse_dice
from engine.core.errors import BadInput, folded, pick, unknown

T = TypeVar("T")

_NUMBER = re.compile(
    r"""([+-]?(?:\d{1,20}(?:[.,]\d{1,20})?|[.,]\d{1,20}))\s*(?:"|″|”|''|in|inch|inches|\+)?"""
)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def conform(data: object, kind: type[T], place: str = "") -> T:
    """Keys and words in any case, and numbers as they are typed. Lists count from 1 in faults."""
    described = _describe(cast(Hashable, kind))
    try:
        return msgspec.convert(_conform(data, described, place), kind)
    except msgspec.ValidationError as fault:
        raise explained(fault, place) from None


def conform_part(value: object, kind: inspect.Type, place: str) -> Any:
    """One value by itself, as it would be read in its table."""
    return _conform(value, kind, place)


def explained(fault: msgspec.ValidationError, within: str = "") -> BadInput:
    cause, _, place = str(fault).partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", (within + place).strip("`."))
    if "matching regex" in cause:
        cause = "the text holds a control character"
    elif size := re.fullmatch(r"Expected `str` of length ([<>])= (\d+)", cause):
        cause = "the text is empty" if size[1] == ">" else f"the text is longer than {size[2]} characters"
    return BadInput(cause[0].lower() + cause[1:], place=place)


@cache
def _describe(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _conform(value: Any, kind: inspect.Type, place: str) -> Any:
    match kind:
        case inspect.Metadata():
            return _special(_conform(value, kind.type, place), (kind.extra or {}).get("kind"), place)
        case inspect.UnionType():
            real = [member for member in kind.types if not isinstance(member, inspect.NoneType)]
            return _conform(value, real[0], place) if len(real) == 1 and value is not None else value
        case inspect.StructType():
            return _struct(_expect(value, dict, "a table", place), kind, place)
        case inspect.DictType():
            table = _expect(value, dict, "a table", place)
            return {
                folded(key): _entry(item, kind.value_type, f"{place}.{key}") for key, item in table.items()
            }
        case inspect.VarTupleType():
            items = _expect([value] if isinstance(value, str) else value, list | tuple, "a list", place)
            if kind.max_length is not None and len(items) > kind.max_length:
                raise BadInput(
                    f"the list has {len(items)} entries; the limit is {kind.max_length}", place=place
                )
            return [_conform(item, kind.item_type, f"{place}[{i}]") for i, item in enumerate(items, 1)]
        case inspect.TupleType():
            items = _expect(value, list | tuple, "a list", place)
            if len(items) != len(kind.item_types):
                cause = (
                    f"needs {len(kind.item_types)} numbers and has {len(items)}; write decimals with a point"
                )
                raise BadInput(cause, place=place)
            return [_conform(item, inner, place) for item, inner in zip(items, kind.item_types, strict=True)]
        case inspect.LiteralType():
            values = {str(known): known for known in kind.values}
            return values[pick("value", str(value), values, place)]
        case inspect.BoolType():
            return _TRUTH[pick("value", str(value), _TRUTH, place)]
        case inspect.IntType() | inspect.FloatType():
            return _number(value, kind, place)
        case inspect.StrType():
            return str(_expect(value, str | int | float, "text", place)).replace("\xa0", " ").strip()
    return value


def _entry(value: Any, kind: inspect.Type, place: str) -> Any:
    """A named entry is converted on its own, since msgspec leaves keys out of a fault's place."""
    return (
        conform(value, kind.cls, place)
        if isinstance(kind, inspect.StructType)
        else _conform(value, kind, place)
    )


def _expect(value: Any, kind: Any, what: str, place: str) -> Any:
    if not isinstance(value, kind):
        raise BadInput(f"expected {what}, not {_shown(value)}", place=place)
    return value


def _shown(value: object) -> str:
    return (
        "a table"
        if isinstance(value, dict)
        else "a list"
        if isinstance(value, list)
        else f"“{str(value)[:40]}”"
    )


def _struct(table: dict[str, Any], kind: inspect.StructType, place: str) -> dict[str, Any]:
    fields = {folded(field.encode_name): field for field in kind.fields}
    fields |= {folded(alias): fields[folded(key)] for alias, key in getattr(kind.cls, "ALIASES", {}).items()}
    found: dict[str, Any] = {}
    for key, value in table.items():
        if (field := fields.get(folded(key))) is None:
            raise unknown("key", key, (field.encode_name for field in kind.fields), place)
        if field.encode_name in found:
            raise BadInput(f"{field.encode_name} is given twice", place=place)
        found[field.encode_name] = _conform(value, field.type, f"{place}.{field.encode_name}".lstrip("."))
    for field in kind.fields:
        if field.required and field.encode_name not in found:
            raise BadInput(f"{field.encode_name} is missing", place=place)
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
                f"“{value}” may be thousands or a decimal; write it without the comma", place=place
            )
        number = float(typed[1].replace(",", "."))
    if (
        isinstance(number, bool)
        or not isinstance(number, int | float)
        or not (abs(number) < 1e300 and isfinite(number))
    ):
        raise BadInput(f"expected a number, not {_shown(value)}", place=place)
    if isinstance(kind, inspect.IntType) and number != int(number):
        raise BadInput(f"expected a whole number, not {_shown(value)}", place=place)
    if kind.ge is not None and kind.le is not None and not kind.ge <= number <= kind.le:
        raise BadInput(f"{number:g} is out of range; it must be from {kind.ge:g} to {kind.le:g}", place=place)
    return int(number) if isinstance(kind, inspect.IntType) else float(number)
