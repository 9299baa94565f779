"""Any value of a scenario, a chart or a force by its path, such as `rules.rockfall.do.template.strength`.

An entry of a list goes by its name, or else its kind, or else its number from 1. Steps after the first may be
left out where that leaves one meaning, and so may the name of a list of named entries: `rockfall.strength`.
Entries that differ only in a last number, such as Soldier 1 and Soldier 2, are all meant by `soldier`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import fields, replace

from engine.core.errors import BadInput, folded, unknown
from engine.text.language import later, tr

Keys = tuple[str | int, ...]
_NOT_VALUES = ("options", "id", "mark", "photo", "mat")


class Leaf(NamedTuple):
    """`keys` lead to it in the holder's plain data."""

    steps: tuple[str, ...]
    keys: Keys
    value: object

    @property
    def path(self) -> str:
        return ".".join(self.steps)


@lru_cache(maxsize=4096)
def _step(name: str) -> str:
    return folded(re.sub("[.!?]", " ", name))


def _children(node: object) -> Iterator[tuple[str, str | int, object]]:
    if isinstance(node, Struct):
        for name, key in zip(node.__struct_fields__, node.__struct_encode_fields__, strict=True):
            if key not in _NOT_VALUES:
                yield _step(key), key, getattr(node, name)
    elif isinstance(node, dict):
        yield from ((_step(str(key)), key, value) for key, value in node.items())
    elif isinstance(node, tuple | list):
        names = list(map(_name_of, node))
        for number, (name, item) in enumerate(zip(names, node, strict=True)):
            yield name if name and names.count(name) == 1 else str(number + 1), number, item


def _name_of(item: object) -> str:
    if not isinstance(item, Struct):
        return ""
    tag, name = item.__struct_config__.tag, getattr(item, "name", "")
    is_its_own = not tag or hasattr(item, "mark")  # a word's `name` is that of a count or a tag
    return _step(name if name and is_its_own else str(tag or ""))


def _is_leaf(node: object) -> bool:
    return not isinstance(node, Struct | dict | tuple | list)


@cache
def _defaults(kind: type[Struct]) -> dict[str | int, object]:
    return {field.encode_name: field.default for field in fields(kind)}


def leaves(
    node: object, steps: tuple[str, ...] = (), keys: Keys = (), sparse: bool = False
) -> Iterator[Leaf]:
    """In a `SPARSE` table most values go unused, so those at their default are left out, but for
    its `LISTED` ones. A full path still reaches them."""
    sparse = sparse or getattr(node, "SPARSE", False)
    defaults = _defaults(type(node)) if sparse and isinstance(node, Struct) else {}
    for step, key, child in _children(node):
        if key in defaults and child == defaults[key] and key not in getattr(node, "LISTED", ()):
            continue
        if _is_leaf(child):
            yield Leaf((*steps, step), (*keys, key), child)
        elif not getattr(child, "is_blank", False):
            yield from leaves(child, (*steps, step), (*keys, key), sparse)


def _in_full(node: object, steps: Sequence[str]) -> Leaf | None:
    keys: Keys = ()
    for wanted in steps:
        found = [(key, child) for step, key, child in _children(node) if step == wanted]
        if not found and isinstance(node, tuple) and wanted.isdecimal() and 0 < int(wanted[:9]) <= len(node):
            found = [(int(wanted) - 1, node[int(wanted) - 1])]
        if not found:
            return None
        keys, node = (*keys, found[0][0]), found[0][1]
    return Leaf(tuple(steps), keys, node) if _is_leaf(node) else None


def holders(node: object, keys: Keys) -> list[object]:
    """For each key on the way to a value, the table or list that has it."""
    found = [node]
    for wanted in keys[:-1]:
        found.append(next(child for _, key, child in _children(found[-1]) if key == wanted))
    return found


def with_leaf(node: Any, keys: Keys, value: object) -> Any:
    """A copy with one value changed. The value is taken as it is."""
    for holder, key in zip(holders(node, keys)[::-1], keys[::-1], strict=True):
        if isinstance(holder, Struct):
            name = holder.__struct_fields__[holder.__struct_encode_fields__.index(str(key))]
            value = replace(holder, **{name: value})
        elif isinstance(holder, dict):
            value = holder | {key: value}
        elif isinstance(holder, tuple | list):
            value = tuple(value if place == key else item for place, item in enumerate(holder))
    return value


def _unnumbered(leaf: Leaf) -> tuple[str, ...]:
    return tuple(map(_without_number, leaf.steps))


@lru_cache(maxsize=4096)
def _without_number(step: str) -> str:
    return re.sub(r"_\d+$", "", step)


def _fits(steps: Sequence[str], whole: Sequence[str]) -> bool:
    if len(steps) < 2 or steps[-1] != whole[-1] or steps[0] not in whole[:2]:
        return False
    rest = iter(whole)
    return all(step in rest for step in steps)


def meanings(holder: object, path: str) -> list[Leaf]:
    """The one value that the path gives in full, or all that it may be short for."""
    steps = [_step(step) for step in path.split(".")]
    exact = _in_full(holder, steps)
    return [exact] if exact else [leaf for leaf in leaves(holder) if _fits(steps, leaf.steps)]


def leaf_at(holder: object, path: str) -> Leaf:
    if len(found := meanings(holder, path)) == 1:
        return found[0]
    if not found:
        raise unknown(later("path", "unknown"), path, short_paths(holder))
    paths = ", ".join(leaf.path for leaf in found[:6])
    raise BadInput(tr("“{path}” can mean several values: {paths}", path=path[:80], paths=paths))


def alike_at(holder: object, path: str) -> list[Leaf]:
    """The same value of several numbered entries, if the path leaves their numbers out."""
    steps = [_step(step) for step in path.split(".")]
    found = [leaf for leaf in leaves(holder) if _fits(steps, _unnumbered(leaf))]
    return found if len(set(map(_unnumbered, found))) == 1 else []


def short_paths(holder: object) -> dict[str, Leaf]:
    """Every value, by the shortest path that means only it and still names its table or entry."""
    found = list(leaves(holder))
    alike: dict[str, list[Leaf]] = {}
    for leaf in found:
        alike.setdefault(leaf.steps[-1], []).append(leaf)

    def shortest(leaf: Leaf) -> str:
        steps = leaf.steps
        if len(steps) > 2 and isinstance(leaf.keys[1], int) and not steps[1].isdecimal():
            for tail in range(1, len(steps) - 1):
                short = (steps[1], *steps[-tail:])
                rivals = (other for other in alike[steps[-1]] if other is not leaf)
                if not short[1].isdecimal() and not any(_fits(short, other.steps) for other in rivals):
                    return ".".join(short)
        return leaf.path

    return {shortest(leaf): leaf for leaf in found}
