"""Recognising the common abilities from their text.

A sentence is automated only if each of its words is accounted for, so one with a condition that the engine
cannot test is never played without it.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Any

from engine.core.errors import folded
from engine.files.rosters.values import short, words
from engine.operations.armies import LONGEST_TEXT

_REROLL = r"re-roll (?:any |all |the |an? (?=[\w -]{0,40}? of 1)|failed |unmodified )*"
"""“A hit roll” is a single die, unless it is “a hit roll of 1”."""
_EFFECTS: dict[str, tuple[str, ...]] = {
    rf"{_REROLL}(?:to.)?hit (?:rolls? (?:of 1 )?)?and (?:to.)?wound rolls? of 1": (
        "reroll_hit_ones",
        "reroll_wound_ones",
    ),
    rf"{_REROLL}(?:(?:to.)?hit rolls? of 1|rolls of 1 to hit)": ("reroll_hit_ones",),
    rf"{_REROLL}(?:(?:to.)?wound rolls? of 1|rolls of 1 to wound)": ("reroll_wound_ones",),
    rf"{_REROLL}(?:to.)?hit (?:rolls? )?and (?:to.)?wound rolls?": ("reroll_hits", "reroll_wounds"),
    rf"{_REROLL}(?:to.)?hit rolls?": ("reroll_hits",),
    rf"{_REROLL}(?:to.)?wound rolls?": ("reroll_wounds",),
    r"([2-6])\+\+? invul\w*(?: sav\w+)?(?: throws?)?|invul\w+ save of ([2-6])\+": ("invulnerable",),
    (
        r"(?:your opponents? must )?subtract ([12]) from (?:all |any |the |their )?hit "
        r"rolls?(?=.*(?:target|against) (?:this|the bearer|it\b))"
    ): ("hard_to_hit",),
    r"add ([12]) to (?:all |the )?hit rolls?": ("to_hit",),
    (
        r"add ([12]) to (?:the|this model's|its|their) attacks characteristics?|makes? ([12]) "
        r"additional attacks?"
    ): ("extra_attacks",),
    (
        r"use [\w' ]{1,40}? leadership(?: characteristic| value)?(?: (?:instead|in place) of their "
        r"own)?(?: when taking morale tests)?"
    ): ("leadership",),
    (
        r"(?:charge|declare a charge)[\w ]{0,24} (?:even )?if (?:they|it) advanced(?: (?:this|that|in "
        r"the same) turn)?"
    ): ("charge_after_advance",),
}
_SCOPES = {
    "melee": (
        r"(?:in|during) the fight phase|(?:against )?(?:attacks made with )?(?:a )?(?:melee|close "
        r"combat)(?: weapons?| attacks?)?"
    ),
    "shooting": (
        r"(?:in|during) (?:the|your) shooting phase|(?:against )?(?:all )?(?:attacks made with )?(?:a "
        r")?(?:ranged|shooting) (?:weapons?|attacks?)"
    ),
    "vehicles": r"(?:against|that targets?|when targeting) (?:an? )?(?:enemy )?vehicles?",
}
_RANGE = re.compile(
    r'(wholly |entirely |completely )?within (\d{1,2})" of '
    r"(?:this (?:model|unit|warlord)|the (?:bearer|warlord)|it\b|him|her|(?:[a-z]+ "
    r"){0,2}?(?:[A-Z][\w'-]* ?)+)?"
)
_FILLER = frozenset(
    words(
        "a all an and any are attack attacks bearer by can confers each equipped for friendly gain "
        "gains grants has have in is it "
        "its made make makes may model models of receive receives that the their they this time to "
        "unit units wearer weapons "
        "while whilst with you your"
    )
)
_STARTS_A_CONDITION = frozenset(
    words(
        "if once when after during enemy roll instead at until on select choose unless "
        "excluding except other not"
    )
)
_SETS_A_CONDITION = re.compile(
    r"\b(?:select|choose|pick|nominate|following|once per|roll (?:a|one|\d) ?d\d)", re.I
)
"""What comes after such a sentence depends on it."""
_KINDS = (
    "infantry",
    "vehicle",
    "monster",
    "biker",
    "cavalry",
    "beast",
    "character",
    "core",
    "terminator",
    "dreadnought",
    "battlesuit",
    "drone",
    "psyker",
)
"""These narrow an aura even if no unit of the army has them."""
_BY_NAME = {
    "deep_strike": "deep_strike",
    "outflank": "outflank",
    "scout": "outflank",
    "infiltrate": "outflank",
}


def sentences(text: str) -> list[str]:
    plain = re.sub("[”“″]|''", '"', text).replace("’", "'")
    return [
        part
        for part in re.split(r"(?<=[.!])\s+", re.sub(r"\b([Rr])e ?roll", r"\1e-roll", plain))
        if part.strip()
    ]


class Reader:
    """`names` are the words by which the text may call its owner. `keywords` narrow an aura's reach."""

    def __init__(self, names: Collection[str], keywords: Collection[str], flies: bool, edition: int) -> None:
        self._names = {word for name in names for word in words(name)}
        self._keywords, self._flies, self._edition = sorted({*keywords, *_KINDS}), flies, edition

    def read(self, name: str, text: str) -> list[dict[str, Any]]:
        """What the engine will play, and then the rest as one ability that is not automated."""
        if way := self._way_in(name, " ".join(sentences(text)).lower()):
            whole = folded(name) == way or way == "deep_strike"
            found, left = [{"effect": way, "text": text}], [] if whole else [text or name]
        else:
            found, left = [], [] if text else [""]
            depends = False
            for sentence in sentences(text):
                effects = [] if depends or len(sentence) >= 400 else list(self._effects(sentence, name))
                depends = depends or bool(_SETS_A_CONDITION.search(sentence))
                found += [effect | {"text": sentence} for effect in effects]
                left += [] if effects else [sentence]
        found += [{"effect": "not_automated", "text": " ".join(left)}] * bool(left)
        return [
            each | {"name": short(name or "Ability"), "text": short(each["text"], LONGEST_TEXT)}
            for each in found
        ]

    def _way_in(self, name: str, text: str) -> str | None:
        if self._edition == 7:
            return _BY_NAME.get(folded(name))
        later = "during deployment" in text and re.search(
            r"(?:end|step) of (?:any|one) of your movement phases", text
        )
        if not later or (
            re.search(r"if (?:this|the|it)[\w ]{0,20} (?:has|have)[\w ]{0,4} jump pack", text)
            and not self._flies
        ):
            return None
        if re.search(r'within \d{1,2}" of (?:any|a|the)[\w ]{0,20} edge', text):
            return "outflank"
        return (
            "deep_strike" if re.search(r'anywhere on the battlefield[\w ]{0,20} more than 9"', text) else None
        )

    def _effects(self, sentence: str, name: str) -> Iterator[dict[str, Any]]:
        matches = ((re.search(pattern, sentence, re.I), effects) for pattern, effects in _EFFECTS.items())
        match, effects = next(((match, effects) for match, effects in matches if match), (None, ()))
        if match is None:
            return
        rest, found = (
            sentence.replace(match[0], " "),
            dict[str, Any](value=int(next(filter(None, match.groups()), 0))),
        )
        for scope, pattern in _SCOPES.items():
            if "against" not in found and re.search(pattern, rest, re.I):
                rest, found["against"] = re.sub(pattern, " ", rest, flags=re.I), scope
        readings = [found]
        if aura := _RANGE.search(rest):
            rest = rest.replace(aura[0], " ")
            each = "model" in words(rest) and "unit" not in words(rest)
            found |= {
                "range": int(aura[2]),
                "reach": "whole_unit" if aura[1] and not each else "model" if each else "unit",
            }
            readings = [found | {"only": only} for only in self._served(rest)]
            rest = re.sub(r"(?<=[A-Z]) or (?=[A-Z<])", " ", rest)
        elif effects[0] == "leadership" or "friendly" in words(rest):
            return
        if effects[0] == "hard_to_hit":
            rest = re.sub(r"\b(?:targets?|against)\b", " ", rest)
        if self._is_accounted_for(rest, name):
            yield from (reading | {"effect": effect} for reading in readings for effect in effects)

    def _served(self, text: str) -> list[list[str]]:
        """The keywords of each sort of unit that an aura serves: “INFANTRY and BIKER units” are two sorts."""
        sorts = []
        for part in re.split(r",|\b(?:and|or)\b", re.sub("<.*?>", "", text)):
            spoken = f" {' '.join(words(part))} "
            only = [key for key in self._keywords if f" {' '.join(words(key))} " in spoken]
            sorts += [only] * bool(only and only not in sorts)
        return sorts or [[]]

    def _is_accounted_for(self, rest: str, name: str) -> bool:
        known = _FILLER | self._names | set(words(name))
        for token in re.findall(r"<.*?>|[^\s,.]+", rest):
            stems = words(token)
            if _STARTS_A_CONDITION.intersection(stems) - self._names:
                return False
            is_keyword = token[0] in "<([" or token[0].isupper()
            if not (known.issuperset(stems) or is_keyword):
                return False
        return True
