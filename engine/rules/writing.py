"""Tables and the words in them as the plain data that a person would type."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import fields

from engine.core.families import Family
from engine.rules.when import Roll
from engine.rules.wording import Wording

_ORDER = {"name": -4, "mark": -3, "on": -2, "when": -1, "if": 1, "roll": 2, "do": 3, "otherwise": 4}
"""The keys that come before the others, and after them."""


def in_full(table: Struct) -> dict[str, object]:
    """A table that is in play shows all its numbers, so that they are there to be changed by hand."""
    given = (
        (field, getattr(table, field.name)) for field in sorted(fields(table), key=lambda f: f.name != "mark")
    )
    return {
        field.encode_name: _brief(value)
        for field, value in given
        if value != field.default or not (value in (None, ()) or isinstance(value, Struct))
    }


def in_short(struct: Struct) -> dict[str, object]:
    """Without what is at its default, in the order in which it is read."""
    config, is_word = struct.__struct_config__, isinstance(struct, Wording)
    table: dict[str, object] = {config.tag_field: config.tag} if config.tag_field else {}
    for field in sorted(fields(struct), key=lambda field: _ORDER.get(field.encode_name, 0)):
        if (value := getattr(struct, field.name)) != field.default:
            table[field.encode_name] = brief = _brief(value)
            if is_word and isinstance(brief, list) and len(brief) == 1 and isinstance(brief[0], str | dict):
                table[field.encode_name] = brief[0]
            elif isinstance(struct, Wording) and struct.blanks[field.name].kind == "amount":
                table[field.encode_name] = int(value) if str(value).isdecimal() else value
    return table


def _short(struct: Struct) -> object:
    """A word that needs no more is its kind, and one that has only its chief value is that value."""
    table, chief = in_short(struct), getattr(struct, "SHORT", "")
    if isinstance(struct, Roll) and table.keys() <= {chief} and struct.need > 0:
        return f"{struct.need}+"
    kind = table.get("kind") if isinstance(struct, Family) else None
    if table.keys() == {chief} or (table.keys() == {"kind", chief} and kind == getattr(struct, "PLAIN", "")):
        return table[chief]
    return kind if kind and len(table) == 1 else table


def _brief(value: object) -> object:
    if isinstance(value, Struct):
        return _short(value) if isinstance(value, Wording) else in_short(value)
    if isinstance(value, dict):
        return {key: _brief(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [*map(_brief, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value
