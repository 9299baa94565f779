"""Values and names as volunteers type them."""

from __future__ import annotations

import re
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache

from engine.core.dice import parse_dice

_NUMBER_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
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


def multiple(name: str) -> int:
    """The 2 of “2x Plasma rifle” or “Two Heavy Bolters”."""
    found = re.match(r"(?:(\d{1,2})\s?[x×]?|(\w+))\s", name.lower())
    return 1 if not found else max(1, int(found[1])) if found[1] else _NUMBER_WORDS.get(found[2], 1)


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
    found = words(_TAIL.split(name, maxsplit=1)[0]) or words(name)
    return found[1:] if multiple(name) > 1 else found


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
