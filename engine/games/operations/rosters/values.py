"""Values and names as volunteers type them."""

from __future__ import annotations

import re
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from math import prod

from engine.core.dice import parse_dice

_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORDS = {word: count for count, word in enumerate(_SPELT, 1)}
_SETS = {"pair": 2, "pairs": 2, "paired": 2, "brace": 2, "both": 2, "trio": 3}
_MOUNTS = {"twin": 2, "dual": 2, "double": 2, "triple": 3, "quad": 4}
_FIGURE = rf"(?:\d{{1,2}}|{'|'.join(_NUMBER_WORDS)})"
_SET = rf"(?:(?:an?|{_FIGURE}) )?(?:matched )?(?:{'|'.join(_SETS)})"
_TIMES = r"(?:[x×*] ?\d{1,2}|\d{1,2} ?[x×])"
_COUNT_BEFORE = re.compile(
    rf"\(?({_SET}|{_TIMES}|(?:set of )?{_FIGURE})\)?(?: of)? (?![-–])|(\d{{1,2}}[x×])(?=[^\W\d])", re.I
)
_COUNT_AFTER = re.compile(
    rf"(?:(?: -|,)? ({_SET}|{_TIMES})"
    rf"|\s*[(\[]({_SET}|{_TIMES}|set of {_FIGURE})(?: of| per model| each)?[)\]]"
    rf"|\s*\(({_FIGURE}) (?:per model|each)\))$",
    re.I,
)
_BARE_COUNT = re.compile(rf"\s*[(\[]({_FIGURE})[)\]]$", re.I)
_AND = re.compile(rf"\s*[&+]\s*|,? and |, (?!(?:{_SET}|{_TIMES})$)| w/ ?| with ", re.I)
_ORDINAL = re.compile(
    r"^(?:[(\[#]\w{1,2}[)\].:]?|(?:\d{1,2}|[a-e]|[iv]{2,3}|i)(?:[.):]| -))(?:\s+|(?=[A-Z][a-z]))", re.I
)
_TAIL = re.compile(r"\s*[(\[]|\s+w/|\s+(?:with|in|on|armed)\s|\s+-\s|,", re.I)


def numbers(text: str | None) -> list[int]:
    return [min(int(found), 999) for found in re.findall(r"\d{1,6}", text or "")]


def number(text: str | None) -> int | None:
    """The first, unless it is part of a dice roll."""
    found = re.match(r"\D*?(\d{1,6})", text or "")
    return min(int(found[1]), 999) if found and not re.match(r"\W*\d*\s*d\d", text or "", re.I) else None


def amount(text: str | None) -> str | None:
    """A number or dice, from the start of the text."""
    text = re.sub(r"^(\d{1,2})\s?\+\s?(\d?d\d)", r"\2+\1", text or "", flags=re.I)
    found = re.match(r"\W*(\d*\s?[dkw]\d+(?:\s?[+-]\s?\d+)?|\d+)", text, re.I)
    if found and found[1].isdecimal():
        return str(min(int(found[1][:6]), 99))
    with suppress(ValueError):
        return str(parse_dice(found[1])) if found else None
    return None


def is_blank(text: str | None) -> bool:
    return (text or "").strip().lower() in ("", "-", "–", "—", "n/a", "na", "none")


def unnumbered(name: str) -> str:
    """Without the “1.” or “[2]” by which a catalogue keeps its entries in order."""
    return _ORDINAL.sub("", name) or name


def _count_in(text: str) -> int:
    """Of “2x”, “three” or “two pairs”."""
    said = re.findall(r"\d+|[a-z]+", text.lower())
    return max(
        1, prod(int(word) if word.isdecimal() else (_NUMBER_WORDS | _SETS).get(word, 1) for word in said)
    )


def _counted(name: str) -> tuple[int, str]:
    """A count after a model's gear, as in “Guard with claws x2”, is not the model's."""
    if found := _COUNT_BEFORE.match(name):
        return _count_in(found[0]), name[found.end() :]
    if (found := _COUNT_AFTER.search(name)) and not _TAIL.search(rest := name[: found.start()]):
        return _count_in(found[0]), rest
    return 1, name


def multiple(name: str) -> int:
    """The 2 of “2x Plasma rifle”, “Two Heavy Bolters”, “Pair of drones” or “Talon (x2)”."""
    return _counted(name)[0]


def _weapons_in(name: str) -> int:
    after = _COUNT_AFTER.search(name)
    return max(multiple(name), _count_in(after[0]) if after else 1)


def weapon_count(selection: str, profile: str) -> tuple[int, bool]:
    """How many of a profile a selection's name stands for, and whether they are a set for one model.

    A profile that has a count in its own name is that of them all.
    """
    if _weapons_in(profile) > 1:
        return 1, False
    parts = _AND.split(selection)
    part = selection if _AND.search(profile) else max(parts, key=lambda part: likeness(part, profile))
    mount, *rest = words(part) or ("",)
    if mount in _MOUNTS and tuple(rest) == words(profile):
        return _MOUNTS[mount], True
    bare = _BARE_COUNT.search(part) if not _BARE_COUNT.search(profile) else None
    count = max(_weapons_in(part), _count_in(bare[1]) if bare else 1, [*map(words, parts)].count(words(part)))
    return count, count > 1 and not _SETS.keys().isdisjoint(words(part))


def short(name: str, most: int = 80) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """In lower case and in the singular."""
    found = re.findall(r"[^\W_]+", re.sub("['’]", "", name[:400].lower()))
    return tuple(re.sub(r"(?<=[a-z]{2})(?<!s)[sz]$", "", word).replace("men", "man") for word in found)


@lru_cache(maxsize=4096)
def core(name: str) -> tuple[str, ...]:
    """The words that say what it is, without how many or how it is armed."""
    return words(_TAIL.split(_counted(unnumbered(name))[1], maxsplit=1)[0]) or words(name)


def is_named_for(selection: str, profile: str) -> bool:
    """Both are the same kind of thing, and one may be described more fully: a Terminator, a Chaos
    Terminator."""
    a, b = core(selection), core(profile)
    return bool(a and b) and (
        (a[-1] == b[-1] and (set(a) <= set(b) or set(b) <= set(a))) or _alike(a, b) > 0.9
    )


def _alike(a: tuple[str, ...], b: tuple[str, ...]) -> float:
    return SequenceMatcher(None, "".join(a), "".join(b)).ratio()


def likeness(selection: str, profile: str) -> tuple[bool, bool, float, float]:
    """For picking the profile that suits a model best."""
    a, b = set(words(selection)), set(words(profile))
    shared = len(a & b) / max(1, len(a | b))
    return (
        core(selection) == core(profile),
        is_named_for(selection, profile),
        shared,
        _alike(core(selection), core(profile)),
    )
