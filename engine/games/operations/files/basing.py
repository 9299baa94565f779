"""A scenario file that is `based_on` another, and says only what differs."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from engine.core.errors import BadInput, folded, unknown
from engine.files.conform import conform
from engine.files.content import blaming, locate, read_as
from engine.games.operations.files.version_one import operation_from_version_one, with_activation_spelt_out
from engine.text.language import later, tr

Data = dict[str, Any]
_NOT_INHERITED = ("id", "name", "summary")


def read_operation(path: Path, heirs: tuple[Path, ...] = ()) -> Data:
    """All that the file means, as one of today with no base would have it."""
    with blaming(path):
        read = read_as(path, "operation")
        if read.version == 1:
            return operation_from_version_one(read)
        data = with_activation_spelt_out(read)
        name = conform(_take(data, "based_on", ""), str, "based_on")
        without = conform(_take(data, "without", ()), tuple[str, ...], "without")
        if not name:
            return _left_out(data, without)
        beside = path.parent / f"{name}.toml"
        found = beside if beside.is_file() and beside != path else locate("scenario", name, path, "based_on")
        if found.resolve() in (heirs := (*heirs, path.resolve())):
            raise BadInput(tr("“{name}” is itself based on this file", name=name), place="based_on")
        base = {k: v for k, v in read_operation(found, heirs).items() if folded(k) not in _NOT_INHERITED}
        merged: Data = _merged(_left_out(base, without), data)
        return merged


def _take(data: Data, key: str, default: object) -> object:
    return data.pop(next((own for own in data if folded(own) == key), key), default)


def _name_of(entry: object) -> str:
    """An option goes by its key."""
    keys = {folded(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    return folded(str(keys.get("name") or keys.get("key") or ""))


def _left_out(data: Data, names: tuple[str, ...]) -> Data:
    known, unwanted = dict[str, None](), set(map(folded, names))

    def kept(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: kept(item) for key, item in value.items()}
        if not isinstance(value, list):
            return value
        known.update(dict.fromkeys(filter(None, map(_name_of, value))))
        return [entry for entry in value if _name_of(entry) not in unwanted]

    rest: Data = kept(data)
    for name in (name for name in names if folded(name) not in known):
        raise unknown(later("name", "unknown"), name, known, "without")
    return rest


def _merged(base: Any, own: Any) -> Any:
    """Tables are merged key by key. In a list, an entry takes its namesake's place, or comes last."""
    if isinstance(base, dict) and isinstance(own, dict):
        keys = {folded(key): key for key in own}
        inherited = {folded(key): value for key, value in base.items()}
        rest = {key: value for key, value in base.items() if folded(key) not in keys}
        return rest | {key: _merged(inherited.get(folded(key)), value) for key, value in own.items()}
    if isinstance(base, list) and isinstance(own, list) and all(map(_name_of, base)):
        left, entries = list(own), []
        for entry in base:
            place = next((n for n, each in enumerate(left) if _name_of(each) == _name_of(entry)), None)
            entries.append(entry if place is None else left.pop(place))
        return entries + left
    return own
