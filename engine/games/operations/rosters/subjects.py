"""Whom a sentence is about, from the words that are left once its effect has been read."""

import re
from collections.abc import Collection
from typing import NamedTuple

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import KINDS
from engine.games.operations.rosters.values import words

_RANGE = re.compile(r'(wholly |entirely |completely )?within (\d{1,2})"(?: of )?')
_SOURCE = re.compile(
    r"(?:this|your) (?:model|unit|[Ww]arlord)|the (?:bearer|wearer|[Ww]arlord)|(?:it|him|her)\b|"
    r"(?:(?:an?|any|the|this|friendly|one or more) )*"
    r"(?:(?:model|unit)s? with this ability|((?:[A-Z][\w'-]* ?(?:(?:of the|the|of) "
    r"(?=[A-Z]))?)+)(?:models?|units?)?)"
)
_FILLER = frozenset(
    words(
        "a all an and any are attack attacks bearer by can confers each equipped for friendly gain gains "
        "grants has have in is it its made make makes may model models of receive receives that the their "
        "they this time to unit units wearer weapons while with you your also both every gets get given "
        "gives granted benefit benefits from possess possesses provides bearing carrying wearing wears "
        "warlord he she his her such from"
    )
)
STARTS_A_CONDITION = frozenset(
    words(
        "if once when after during enemy roll instead at until on select choose unless excluding except "
        "other not"
    )
)
_A_SORT_OF_WEAPON = re.compile(
    r"\b(?!Th|Any\b|All\b|Each\b)[A-Z][\w-]* [Ww]eapons?\b(?! [A-Z])|\b(?:model|unit)'s [A-Z]"
)
"""Such a name could pass for that of a model, as in “Plague weapons”."""
_NO_AURA = re.compile(r"\bthis (?:unit|model)\b|\bthe bearer\b|\bfor (?:each|every)\b", re.I)
"""After these a range is a condition or a count."""
_THIS_ABILITY = r"(?:with|that ha(?:s|ve)) (?:this|the) (?:ability|(?:special )?rule)"


class Subject(NamedTuple):
    """With a `field` it is an aura, whose source has the `names`."""

    field: Table
    names: tuple[tuple[str, ...], ...] = ()
    gear: tuple[str, ...] = ()


def _parts(text: str) -> list[str]:
    return re.split(r",|\b(?:and|or)\b", text)


def _telling(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if word not in _FILLER)


class Subjects:
    def __init__(self, names: Collection[str], keywords: Collection[str], common: Collection[str]) -> None:
        self._names = {word for name in names for word in words(name)}
        self._keywords, self._common = sorted({*keywords, *KINDS} - {*common}), frozenset(common)

    def of(self, text: str, name: str) -> list[Subject]:
        """None at all, if a word is left that is not understood."""
        if _A_SORT_OF_WEAPON.search(text):
            return []
        if aura := _RANGE.search(text):
            return [] if _NO_AURA.search(text[: aura.start()]) else self._aura(aura, name)
        text = re.sub(_THIS_ABILITY, " ", text, flags=re.I)
        if {"friendly", "while"} & set(words(text)) or not self._is_accounted_for(text, name):
            return []
        names, gear = [], tuple[str, ...]()
        for part in _parts(text):
            who, *having = re.split(
                (r"\b(?:with|has an?|has|includes|carrying|wearing|bearing)\b"), part, maxsplit=1
            )
            if (carried := _telling(" ".join(having))) and set(carried) <= set(words(name)):
                gear, part = carried, who
            said = _telling(part)
            is_the_rule = set(said) <= set(words(name)) and not set(said) <= self._names
            names += [said] * bool(said and not is_the_rule)
        return [Subject({}, tuple(names), gear)]

    def _aura(self, aura: re.Match[str], name: str) -> list[Subject]:
        before, after = aura.string[: aura.start()], aura.string[aura.end() :]
        title = (
            r"(?:the|this|an?|any units? with an?) "
            rf"(?:{re.escape(name)}|{re.escape(name.rpartition(' ')[2])})\b"
        )
        if not aura[0].endswith(" of "):  # of its bearer, which goes without saying
            source, said = re.match("", after), tuple[str, ...]()
        elif source := re.match(title, after, re.I) if after.startswith("any unit") else None:
            said = ()
        elif source := _SOURCE.match(after):
            said = _telling(source[1] or "")
        elif source := re.match(title, after, re.I):
            said = ()
        if not source:
            return []
        before, enemies = re.subn(r"\benemy\b", " ", re.sub(r"\bif they are $", " ", before), flags=re.I)
        text = f"{before} {after[source.end() :]}"
        if "non" in words(text) or (enemies and "friendly" in words(text)):  # no field leaves a sort out
            return []
        if not self._is_accounted_for(re.sub(r"(?<=[A-Z]) or (?=[A-Z])| or  ", " ", text), name):
            return []
        each = "model" in words(text) and "unit" not in words(text)
        reach = "whole_unit" if aura[1] and not each else "model" if each else "unit"
        names = () if set(said) <= set(words(name)) - self._names else (said,)
        field = {"range": int(aura[2]), "reach": reach, "on": "enemies" if enemies else "friends"}
        return [Subject(field | {"only": only}, names) for only in self._served(text, name, bool(enemies))]

    def _served(self, text: str, name: str, is_hostile: bool) -> list[list[str]]:
        """The keywords of each sort of unit that an aura serves: “INFANTRY and BIKER units” are two sorts.
        A name that nobody in the army has is a keyword all the same."""
        sorts = []
        for part in _parts(text):
            spoken = f" {' '.join(words(part))} "
            only = [key for key in self._keywords if f" {' '.join(words(key))} " in spoken]
            known = frozenset(() if is_hostile else self._common).union(*map(words, only))
            rest = [word for word in _telling(part) if word not in known]
            if rest and (tuple(rest) != _telling(name) or "friendly" in words(part)):
                only.append("_".join(rest)[:60])
            sorts += [only] * bool(only and only not in sorts)
        return sorts or [[]]

    def _is_accounted_for(self, rest: str, name: str) -> bool:
        known = _FILLER | self._names | set(words(name))
        for token in re.findall(r"[^\s,.;:]+", rest):
            stems = words(token)
            if STARTS_A_CONDITION.intersection(stems) - self._names:
                return False
            if not (known.issuperset(stems) or token[0].isupper()):
                return False
        return True
