"""Writing a scenario as the TOML that a person would type."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct
from msgspec.structs import fields

from engine.core.families import Family
from engine.core.setup import Plan
from engine.files.outputs import toml_format, write_output
from engine.files.writing import toml_document
from engine.games.registry import KINDS, kind_of
from engine.rules.when import Roll
from engine.rules.wording import Wording

_ORDER = {"name": -4, "mark": -3, "on": -2, "when": -1, "if": 1, "roll": 2, "do": 3, "otherwise": 4}
"""The keys that come before the others, and after them."""


def save_plan(plan: Plan, path: Path) -> None:
    any_scenario = toml_format(*(kind.format for kind in KINDS.values()))
    write_output(path, any_scenario, toml_of(plan).encode(errors="replace"))


def toml_of(plan: Plan) -> str:
    kind, data = kind_of(plan), dict[str, object]()
    for field in fields(written := kind.editor().as_written(plan)):
        value = getattr(written, field.name)
        if isinstance(value, Struct) and value != field.default:
            data[field.encode_name] = _in_full(value)
        elif isinstance(value, tuple) and value:
            data[field.encode_name] = [*map(_table, value)]
        elif isinstance(value, str | int) and value != "":
            data[field.encode_name] = value
    return toml_document(kind.format, data, in_order=True)


def _in_full(table: Struct) -> dict[str, object]:
    """A table that is in play shows all its numbers, so that they are there to be changed by hand."""
    given = (
        (field, getattr(table, field.name)) for field in sorted(fields(table), key=lambda f: f.name != "mark")
    )
    return {
        field.encode_name: _brief(value)
        for field, value in given
        if value != field.default or not (value in (None, ()) or isinstance(value, Struct))
    }


def _table(struct: Struct) -> dict[str, object]:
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
    table, chief = _table(struct), getattr(struct, "SHORT", "")
    if isinstance(struct, Roll) and table.keys() <= {chief} and struct.need > 0:
        return f"{struct.need}+"
    kind = table.get("kind") if isinstance(struct, Family) else None
    if table.keys() == {chief} or (table.keys() == {"kind", chief} and kind == getattr(struct, "PLAIN", "")):
        return table[chief]
    return kind if kind and len(table) == 1 else table


def _brief(value: object) -> object:
    if isinstance(value, Struct):
        return _short(value) if isinstance(value, Wording) else _table(value)
    if isinstance(value, tuple):
        return [*map(_brief, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value
