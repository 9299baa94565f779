"""What a value of a scenario or a chart is called, for those who know no paths."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from engine.core.errors import BadInput, folded
from engine.core.paths import Keys, Leaf, holders, meanings, with_leaf
from engine.games.option_names import is_an_option, option_name, value_shown
from engine.games.registry import AnySetup, kind_of
from engine.rules.values import place_name
from engine.rules.word import Place
from engine.rules.wording import Wording
from engine.text.language import named, spoken, tr
from engine.text.words import sentence_case

_FIGURE = re.compile(r"[+−]?(\d*[DKW]\d+([+−-]\d+)?|\d+([.,]\d+)?)[+″%]?")
_BRACKETED = re.compile(r"\[(\+?)−?[\dDKW][^\]]*?([+″]?)\]")
_WORD_OR_STOP = re.compile(r"(?:[^\s:;,.()]|[.,]\d)+|[:;,.()]")
_STOPS = frozenset(":;,.()")
_BEFORE, _AFTER = 7, 7
"""The most words of a rule that are quoted on each side of a value."""


def setting_name(setup: AnySetup, key: str) -> str:
    """Of a key that `--set` takes. One with no better name goes by its path."""
    first, _, path = key.partition(".")
    if is_an_option(key):
        return option_name(key)
    if path and (force := {folded(name): force for name, force in setup.forces.items()}.get(folded(first))):
        *steps, last = (step for step in path.split(".") if step not in ("fighters", "types", "profile"))
        letters = {"ld": "Ld", "sv": "Sv"}.get(last.lower(), last.upper() if len(last) < 3 else last)
        return " ".join([f"{named('force', force.name)}:", *map(option_name, steps), letters])
    path = path if first == "charts" else key
    if len(found := meanings(setup.scenario, key)) == 1:
        return in_the_scenario(setup, found[0]) or option_name(path)
    if len(found := meanings(setup.charts, path)) == 1:
        titles = kind_of(setup.scenario).playtest.chart_labels(setup.charts)
        if label := titles.get(found[0].keys):
            return f"{titles[found[0].keys[:1]]}: {label}"
    return option_name(path)


def setting_told(setup: AnySetup, key: str, value: str) -> str:
    """With its value. The words of a rule are quoted as they would then read."""
    name, shown = setting_name(setup, key), value_shown(value)
    told, found = _BRACKETED.subn(
        lambda old: f"{old[1] * shown[:1].isdigit()}{shown.removesuffix(old[2])}{old[2]}", name
    )
    return tr("“{text}”", text=told) if found == 1 else f"{name} = {shown}"


def in_the_scenario(setup: AnySetup, leaf: Leaf) -> str:
    """By the editor's labels, and in a rule by the words round it, with the value in brackets. It is
    empty for a value that its rule does not speak of."""
    labels, steps = kind_of(setup.scenario).editor().fields, list[str]()
    for place, (holder, key) in enumerate(zip(holders(setup.scenario, leaf.keys), leaf.keys, strict=True)):
        if title := _title(holder):
            steps = [title]
        if isinstance(holder, Wording) and key != "when":  # a rule leaves its moment to speak for itself
            rest = leaf.keys[place:]
            quoted = tr("In play") if rest == ("on",) else _quoted(holder, rest, leaf.value)
            return quoted and sentence_case(": ".join([*steps, quoted]))
        label = labels.get(f"{type(holder).__name__}.{key}")
        is_a_part = isinstance(holder, Struct) and key not in ("profile", "when")
        steps += [spoken(label[0]) if label else leaf.steps[place].replace("_", " ")] * is_a_part
    return sentence_case(": ".join(steps))


def _title(entry: Any) -> str:
    """Of a rule, a place or a model: whatever has a name of its own."""
    if not (hasattr(entry, "mark") or hasattr(entry, "profile")) or not getattr(entry, "name", ""):
        return ""
    if isinstance(entry, Place):
        return place_name(entry.name)
    return named("rule" if isinstance(entry, Wording) else "model", entry.name)


def _quoted(word: Wording, keys: Keys, value: object) -> str:
    """The value is found by saying the rule again with another."""
    said = _WORD_OR_STOP.findall(word.spoken())
    for other in _others(value):
        with suppress(ValueError, BadInput):  # the rule may not allow it
            again = _WORD_OR_STOP.findall(with_leaf(word, keys, other).spoken())
            at = next((n for n, (a, b) in enumerate(zip(said, again, strict=False)) if a != b), None)
            if at is not None and _FIGURE.search(said[at]) and _FIGURE.search(again[at]):
                return _about(said, at)
    return ""


def _others(value: object) -> Iterator[object]:
    if isinstance(value, str) and value.isdecimal():
        yield str(int(value) + 1)
    elif isinstance(value, str):
        yield re.sub(r"[+-]\d+$|$", "+9", value, count=1)
        yield value.replace("D6", "D3")
    elif isinstance(value, int | float):
        yield from (value + 1, value - 1) if value == int(value) else (value / 2,)


def _about(words: list[str], at: int) -> str:
    """The words of one clause about the one that is a figure."""
    first = next((n + 1 for n in reversed(range(at)) if words[n] in _STOPS), 0)
    last = next((n for n in range(at, len(words)) if words[n] in _STOPS), len(words))
    before, after = words[max(first, at - _BEFORE) : at], words[at + 1 : min(last, at + 1 + _AFTER)]
    is_cut = at - _BEFORE > first, at + 1 + _AFTER < last
    return " ".join(
        [*"…" * is_cut[0], *before, _FIGURE.sub(r"[\g<0>]", words[at], count=1), *after, *"…" * is_cut[1]]
    )
