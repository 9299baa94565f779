"""Writing a scenario as the TOML that a person would type."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct
from msgspec.structs import fields

from engine.core.setup import Plan
from engine.files.outputs import toml_format, write_output
from engine.files.writing import toml_document
from engine.games.registry import KINDS, kind_of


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
            data[field.encode_name] = [*map(_in_full, value)]
        elif isinstance(value, str | int) and value != "":
            data[field.encode_name] = value
    return toml_document(kind.format, data)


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


def _brief(value: object) -> object:
    if isinstance(value, Struct):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.encode_name: _brief(item) for field, item in given if item != field.default}
    if isinstance(value, tuple):
        return [*map(_brief, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value
