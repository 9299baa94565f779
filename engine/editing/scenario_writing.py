"""Writing a scenario as the TOML that a person would type."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct
from msgspec.structs import fields

from engine.core.setup import Plan
from engine.files.outputs import toml_format, write_output
from engine.files.writing import toml_document
from engine.games.registry import KINDS, kind_of
from engine.rules.writing import in_full, in_short


def save_plan(plan: Plan, path: Path) -> None:
    any_scenario = toml_format(*(kind.format for kind in KINDS.values()))
    write_output(path, any_scenario, toml_of(plan).encode(errors="replace"))


def toml_of(plan: Plan) -> str:
    kind, data = kind_of(plan), dict[str, object]()
    for field in fields(written := kind.editor().as_written(plan)):
        value = getattr(written, field.name)
        if isinstance(value, Struct) and value != field.default:
            data[field.encode_name] = in_full(value)
        elif isinstance(value, tuple) and value:
            data[field.encode_name] = [*map(in_short, value)]
        elif isinstance(value, str | int) and value != "":
            data[field.encode_name] = value
    return toml_document(kind.format, data, in_order=True)
