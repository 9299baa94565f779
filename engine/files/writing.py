"""What the files that we write for people to edit have in common."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct
from msgspec.structs import fields
from tomlkit.items import Item

import assets
from engine.core.errors import folded
from engine.files.content import catalogue
from engine.files.disk import read_bytes
from engine.files.documents import LARGEST_FILE, VERSIONS
from engine.files.folders import user_file
from engine.files.outputs import check_output, toml_format, write_output
from engine.text.language import tr

_COMMENT = re.compile(rb"""^(?:[^#"\n]|"(?:[^"\\\n]|\\.)*+"|"(?=[^"\n]*+$))*+#""", re.M)


def own_file(kind: str, folder: str, name: str) -> Path:
    """Where content of this name goes: over the user's own namesake, and never in front of a shipped one."""
    # On the command line a comma parts one force from the next.
    path = user_file(folder, name.replace(",", ""), ".toml", kind)
    for stem, known in catalogue(kind).items():
        if folded(stem) == folded(path.stem):
            return own_file(kind, folder, f"My {path.stem}") if known.is_relative_to(assets.ROOT) else known
    return path


def plain(value: Any) -> Any:
    """As TOML can hold it, without what is left at its default."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        kind = {config.tag_field: config.tag} if config.tag_field else {}
        given = ((field, getattr(value, field.name)) for field in fields(value))
        lists_last = sorted(given, key=lambda pair: isinstance(pair[1], tuple))
        return kind | {field.encode_name: plain(item) for field, item in lists_last if item != field.default}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def toml_document(kind: str, data: dict[str, Any], *, in_order: bool = False) -> str:
    """A value inside a table stays on its line, as a profile or a piece is easiest to read so. Those that
    are tables themselves come last, unless all must stay `in_order`."""

    def table(values: dict[str, Any]) -> dict[str, Item]:
        return {key: _inline(value, broken=True) for key, value in values.items()}

    def ordered(entries: list[dict[str, Any]]) -> Item:
        tables = tomlkit.aot()
        for values in entries:
            (entry := tomlkit.table()).update(table(values))
            tables.append(entry)
        return tables

    document: dict[str, object] = {"format": kind, "version": VERSIONS[kind]}
    for key, value in data.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            document[key] = ordered(value) if in_order else [*map(table, value)]
        else:
            document[key] = table(value) if isinstance(value, dict) else value
    return tomlkit.dumps(document)


def toml_value(value: object) -> str:
    return _inline(value).as_string()


def _inline(value: Any, *, broken: bool = False) -> Item:
    """A `broken` list of tables has one on each line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(broken and any(isinstance(item, dict) for item in value))
    item: Item = tomlkit.item(value)
    return item


def keep_comments(path: Path, kind: str) -> None:
    """A file that is written anew would lose them, so one that has any is kept beside it."""
    if path.is_file() and _COMMENT.search(read_bytes(path, LARGEST_FILE).replace(b"\0", b"")):
        check_output(path, toml_format(kind))
        write_output(path.with_name(f"{path.name}.bak"), toml_format(kind), read_bytes(path, LARGEST_FILE))


def unsaved_name(name: str, path_of: Callable[[str], Path]) -> str:
    """For work that would be lost: a name that says so, and that no file has yet."""
    stem = tr("{name} (unsaved)", name=name[:40])  # so that its number fits in any file's name
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not path_of(name).exists())
