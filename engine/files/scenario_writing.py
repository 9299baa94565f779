"""Writing a scenario of either game as the TOML that a person would type."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import Struct
from msgspec.structs import fields, replace

from engine.core.errors import BadInput
from engine.core.terrain import Piece
from engine.files.content import catalogue, load_scenario, load_terrain
from engine.files.documents import VERSIONS
from engine.files.operations import is_operation, load_operation
from engine.files.outputs import toml_format, write_output
from engine.operations.rules import Operation
from engine.skirmish.scenario.definition import Scenario

Plan = Scenario | Operation


def load_plan(name: str | Path) -> Plan:
    return load_operation(name)[0] if is_operation(name) else load_scenario(name)


def save_plan(plan: Plan, path: Path) -> None:
    write_output(path, toml_format("scenario", "operation"), toml_of(plan).encode(errors="replace"))


def toml_of(plan: Plan) -> str:
    """A table that is in play shows all its numbers, so that they are there to be changed by hand."""
    kind = "operation" if isinstance(plan, Operation) else "scenario"
    head, tables = [f'format = "{kind}"', f"version = {VERSIONS[kind]}"], []
    plan = _boxed(plan) if isinstance(plan, Scenario) else plan
    for field in fields(plan):
        value = getattr(plan, field.name)
        if isinstance(value, Struct) and value != field.default:
            tables += ["", f"[{field.encode_name}]", *_lines(value)]
        elif isinstance(value, tuple):
            for entry in value:
                tables += ["", f"[[{field.encode_name}]]", *_lines(entry)]
        elif isinstance(value, str | int) and value != "":
            head.append(f"{field.encode_name} = {_value(value)}")
    return "\n".join([*head, *tables, ""])


def boxes() -> Iterator[tuple[str, tuple[Piece, ...]]]:
    """The boxes of terrain that can be read."""
    for name in catalogue("terrain"):
        with suppress(BadInput):
            yield name, load_terrain(name).pieces


def _boxed(scenario: Scenario) -> Scenario:
    """Loading unpacks a box into the loose pieces. This packs it again, if it is still whole."""
    terrain = scenario.terrain
    for name, pieces in boxes():
        if pieces and terrain.box is None and terrain.loose[: len(pieces)] == pieces:
            return replace(scenario, terrain=replace(terrain, box=name, loose=terrain.loose[len(pieces) :]))
    return scenario


def _lines(table: Struct) -> Iterator[str]:
    for field in sorted(fields(table), key=lambda field: field.name != "mark"):
        value = getattr(table, field.name)
        if value == field.default and (value in (None, ()) or isinstance(value, Struct)):
            continue
        if isinstance(value, tuple) and value and isinstance(value[0], Struct):
            yield from (f"{field.encode_name} = [", *(f"    {_value(entry)}," for entry in value), "]")
        else:
            yield f"{field.encode_name} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, Struct):
        given = ((field, getattr(value, field.name)) for field in fields(value))
        pairs = (f"{field.encode_name} = {_value(item)}" for field, item in given if item != field.default)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return tomli_w.dumps({"v": int(value) if whole else value}).removeprefix("v = ").rstrip("\n")
