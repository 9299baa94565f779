"""The parts and paints in `assets/art/`, and the tables that choose them by a model's words."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from assets import ROOT
from scenes.table.figures.shapes import Part, parsed
from scenes.ui.style import Colour


class Figure(NamedTuple):
    """A part or a paint for each slot. One with a `hull` is a machine or a beast, and has no body."""

    body: str = "tunic"
    head: str = "hair"
    under: str = ""
    back: str = ""
    crest: str = ""
    mount: str = ""
    hull: str = ""
    right: str = ""
    left: str = ""
    slung: str = ""
    guns: tuple[str, ...] = ()
    size: float = 1.0
    skin: str = "flesh"
    hair: str = "brown"
    suit: str = "side"
    trim: str = "steel"
    cloak: str = "side"
    glow: str = "cyan"


PAINTED_SLOTS = "skin", "hair", "suit", "trim", "cloak", "glow"


@cache
def sheet(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((ROOT / "art" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def shelf(kind: str) -> dict[str, str]:
    return next(sheet(name)[kind] for name in ("people", "arms", "machines") if kind in sheet(name))


@cache
def part(kind: str, name: str) -> Part:
    return parsed(shelf(kind)[name]) if name else ()


@cache
def paint(name: str) -> Colour:
    red, green, blue = bytes.fromhex(shelf("paints")[name])
    return red, green, blue


def hold_of(weapon: str) -> str:
    """The shelf that a weapon lies on, which says how it is held."""
    return next(hold for hold in ("one_hand", "two_hands", "in_front", "shields") if weapon in shelf(hold))


def _words(texts: Iterable[str]) -> Iterator[str]:
    """Each word and each pair of words, also without a plural's ending."""
    for text in texts:
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
        for word in (*words, *map(" ".join, pairwise(words))):
            yield from (word, word.removesuffix("s"), word.removesuffix("z"))


def _holds(term: str, words: set[str]) -> bool:
    if term.startswith("!"):
        return not _holds(term[1:], words)
    choices = term.split("|")
    starts = tuple(choice[:-1] for choice in choices if choice[-1] == "*")
    ends = tuple(choice[1:] for choice in choices if choice[0] == "*")
    return not words.isdisjoint(choices) or (
        bool(starts or ends) and any(word.startswith(starts) or word.endswith(ends) for word in words)
    )


def _fits(key: str, words: set[str]) -> bool:
    return all(_holds(term, words) for term in key.split(" & "))


@lru_cache(maxsize=1024)
def dressed(table: str, texts: tuple[str, ...]) -> Figure:
    """What the `looks` of a table make of a model that these texts describe."""
    words, slots = set(_words(texts)), {}
    for key, choices in sheet(table)["looks"].items():
        if _fits(key, words):
            for slot, _, choice in (each.partition("=") for each in choices.split()):
                if slot == "is":
                    words.add(choice)
                else:
                    slots[slot] = choice
    size = float(slots.pop("size", 1))
    return Figure(size=size, guns=(), **slots)


@lru_cache(maxsize=1024)
def weapon_for(table: str, *texts: str) -> str:
    """The first of a table's `arms` that the texts fit, or nothing."""
    words = set(_words(texts))
    return next((weapon for key, weapon in sheet(table)["arms"].items() if _fits(key, words)), "")
