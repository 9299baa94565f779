"""A roster as its file has it, whichever form that takes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from engine.core.errors import BadInput, folded
from engine.text.language import tr

Node = dict[str, Any]
"""An element as New Recruit's JSON has it: attributes, lists of children, and its own `$text`."""
_POINTS = ("pts", "pt", "points", "punkte", "pkt")
_KEYWORDS = re.compile(r"(?:[a-z]+_)?keywords?:?(?:_\(\w+\))?")


@dataclass(eq=False)
class Sheet:
    """A profile: a row of `values` by folded column name."""

    name: str
    kind: str
    values: dict[str, str]

    def get(self, *columns: str) -> str | None:
        return next((self.values[column] for column in columns if column in self.values), None)


@dataclass(eq=False)
class Selection:
    """`number` and `points` are for all of its copies, and leave out its `children`. `own_name` is the
    player's name for it."""

    name: str
    kind: str
    number: int
    points: float
    sheets: list[Sheet]
    categories: list[str]
    children: list[Selection] = field(default_factory=list)
    own_name: str = ""

    def walk(self) -> Iterator[Selection]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def total(self) -> float:
        return sum(each.points for each in self.walk())


@dataclass
class Force:
    name: str
    catalogue: str
    selections: list[Selection]
    rules: list[Sheet]


@dataclass
class Roster:
    name: str
    game: str
    points: float | None
    forces: list[Force]


def roster_of(node: Node) -> Roster:
    stated = node.get("points") is not None or any(_is_points(cost) for cost in _list(node, "costs"))
    points = _points(node) if stated else None
    return Roster(_text(node, "name"), _text(node, "gameSystemName"), points, list(_forces(node)))


def _list(node: Node, key: str) -> list[Node]:
    found = node.get(key) or []
    if not (isinstance(found, list) and all(isinstance(entry, dict) for entry in found)):
        raise BadInput(tr("“{key}” should be a list of entries", key=key), place=_text(node, "name")[:80])
    return found


def _text(node: Node, *keys: str) -> str:
    values = (node.get(key) for key in keys)
    value = next((value for value in values if isinstance(value, str | int | float) and value != ""), "")
    text = re.sub("[–—−]", "-", str(value)[:20_000])
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", text).split())


def _number(node: Node, key: str, usual: float) -> float:
    if not (text := _text(node, key)):
        return usual
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = float("nan")
    if not isfinite(value) or abs(value) > 1e6:
        raise BadInput(
            tr("its {key} is “{text}”, which is no usable number", key=key, text=text[:20]),
            place=_text(node, "name")[:80],
        )
    return value


def _is_points(cost: Node) -> bool:
    return (
        folded(_text(cost, "name")).strip(".") in _POINTS or _text(cost, "typeId", "costTypeId") == "points"
    )


def _points(node: Node) -> float:
    costs = [_number(cost, "value", 0) for cost in _list(node, "costs") if _is_points(cost)]
    return costs[0] if costs else _number(node, "points", 0)


def _shown(node: Node, key: str) -> list[Node]:
    """A catalogue hides the profiles and rules that do not apply to what was chosen."""
    return [entry for entry in _list(node, key) if _text(entry, "hidden").lower() not in ("true", "1")]


def _sheets(node: Node) -> list[Sheet]:
    """A rule is a profile with one column."""
    profiles = [
        Sheet(
            _text(profile, "name"),
            folded(_text(profile, "typeName", "profileTypeName")),
            {folded(_text(c, "name")): _text(c, "$text", "value") for c in _list(profile, "characteristics")},
        )
        for profile in _shown(node, "profiles")
    ]
    return profiles + [
        Sheet(_text(r, "name"), "rule", {"description": _text(r, "description")})
        for r in _shown(node, "rules")
    ]


def _keyword_lists(sheet: Sheet) -> dict[str, str]:
    """By their headings. Some catalogues list keywords in a profile or a rule, and not as categories."""
    if columns := {column: text for column, text in sheet.values.items() if "keyword" in column}:
        return columns
    titles = (title for title in (folded(sheet.name), sheet.kind) if _KEYWORDS.fullmatch(title))
    title = next(titles, None)
    return {f"{title} {column}": text for column, text in sheet.values.items()} if title else {}


def _selection(node: Node) -> Selection:
    sheets, categories = [], [_text(category, "name") for category in _list(node, "categories")]
    for sheet in _sheets(node):
        lists = _keyword_lists(sheet)
        for heading, text in lists.items():
            keywords = (keyword.strip(" .-") for keyword in re.split("[,;|/•]", text))
            categories += ["Faction: " * ("faction" in heading) + keyword for keyword in keywords if keyword]
        if not lists or len(lists) < len(sheet.values):
            sheets.append(sheet)
    return Selection(
        _text(node, "name") or "Unnamed",
        _text(node, "type").lower(),
        round(_number(node, "number", 1)),
        _points(node),
        sheets,
        categories,
        _selections(node),
        _text(node, "customName"),
    )


def _selections(node: Node) -> list[Selection]:
    return [found for child in _list(node, "selections") if (found := _selection(child)).number > 0]


def _forces(node: Node) -> Iterator[Force]:
    """Forces nest. Old files keep a force's selections inside its categories."""
    for force in _list(node, "forces"):
        selections = [
            found for holder in (force, *_list(force, "categories")) for found in _selections(holder)
        ]
        name = _text(force, "customName", "name", "forceTypeName")
        yield Force(name, _text(force, "catalogueName"), selections, _sheets(force))
        yield from _forces(force)
