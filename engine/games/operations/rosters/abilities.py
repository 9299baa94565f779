"""Recognising the common abilities from their text.

A sentence is automated only if each of its words is accounted for, so one with a condition that the engine
cannot test is never played without it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from engine.core.errors import folded
from engine.games.operations.abilities.ability import LONGEST_TEXT
from engine.games.operations.rosters.dialect import Dialect
from engine.games.operations.rosters.values import short, words

_REROLL = r"re-roll (?:any |all |the |an? (?=[\w -]{0,40}? of 1)|failed |unmodified )*"
"""“A hit roll” is a single die, unless it is “a hit roll of 1”."""
_WARD = r"(?:invul\w*(?: sav\w+)?|inv\.? sav\w+)(?: throws?| rolls?)?"
_INVULNERABLE = (
    rf"([2-6]) ?\+\+? {_WARD}|{_WARD}(?: characteristic)?(?: of| is|:| -)? \(?([2-6]) ?\+\+?\)?|"
    r"([2-6])\+\+(?!\+)(?: save)?"
)
_SECOND_SAVE = re.compile(
    r"(?:[,;]|,? (?:and|or|but)|,? (?:which |this )?(?:is )?(?:increas|improv)\w+ to|, (?:which|this) "
    rf"becomes) (?:an? )?([2-6])\+\+?(?: {_WARD}| save)?(?= (?:against|in|during) )",
    re.I,
)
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
    _INVULNERABLE: ("invulnerable",),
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
        r"(?:in|during) the fight (?:sub-)?phase|(?:against |vs\.? )?(?:all )?(?:attacks made with )?(?:a )?"
        r"(?:melee|close combat)(?: weapons?| attacks?)?"
    ),
    "shooting": (
        r"(?:in|during) (?:the|your) shooting phase|(?:against )?(?:all )?(?:attacks made with )?(?:a "
        r")?(?:ranged|shooting) (?:weapons?|attacks?)|(?:against|vs\.?) shooting"
    ),
    "vehicles": r"(?:against|that targets?|when targeting) (?:an? )?(?:enemy )?vehicles?",
}
_RANGE = re.compile(r'(wholly |entirely |completely )?within (\d{1,2})" of ')
_SOURCE = re.compile(
    r"this (?:model|unit|warlord)|the (?:bearer|wearer|warlord)|(?:it|him|her)\b|"
    r"(?:(?:an?|any|the|this|friendly|one or more) )*"
    r"(?:(?:model|unit)s? with this ability|"
    r"((?:<.*?> ?|[A-Z][\w'-]* ?(?:(?:the|of) (?=[A-Z]))?)+)(?:models?|units?)?)"
)
_FILLER = frozenset(
    words(
        "a all an and any are attack attacks bearer by can confers each equipped for friendly gain "
        "gains grants has have in is it "
        "its made make makes may model models of receive receives that the their they this time to "
        "unit units wearer weapons "
        "while whilst with you your also both every gets get given gives granted benefit benefits "
        "from possess possesses provides bearing carrying wearing wears"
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
_QUALIFIES = re.compile(
    r"^(?!in addition).*\b(?:this|that|the|these) (?:invulnerable )?(?:saves?(?! char)|saving throws?|bonus|"
    r"aura|ability|effect|re-rolls?)\b|^(?:however|but)\b|\b(?:ceases?|no longer|instead\W*$)",
    re.I,
)
"""Such a sentence may limit what came before it."""
_ADDITION = re.compile(r"^(?:in addition|additionally|furthermore),? ", re.I)
_THIS_ABILITY = r"(?:with|that ha(?:s|ve)) (?:this|the) (?:ability|(?:special )?rule)"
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


def sentences(text: str) -> list[str]:
    plain = re.sub("[”“″]|''", '"', text).replace("’", "'")
    return [
        part
        for part in re.split(r"(?<=[.!])\s+", re.sub(r"\b([Rr])e ?roll", r"\1e-roll", plain))
        if part.strip()
    ]


def _parts(text: str) -> list[str]:
    return re.split(r",|\b(?:and|or)\b", re.sub("<.*?>", "", text))


def _telling(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if word not in _FILLER)


class Reading(NamedTuple):
    """An ability's `fields`, and whose it is: those that it `names`, or else those that have its `gear`,
    or else whoever holds it. Each name is its words."""

    fields: dict[str, Any]
    names: tuple[tuple[str, ...], ...] = ()
    gear: tuple[str, ...] = ()


class Reader:
    """`names` are the words by which the text may call its owner. `keywords` narrow an aura's reach, as any
    other name does but for the `common` words, which stand for the whole army."""

    def __init__(
        self,
        names: Collection[str],
        keywords: Collection[str],
        flies: bool,
        dialect: Dialect,
        common: Collection[str] = (),
    ) -> None:
        self._names = {word for name in names for word in words(name)}
        self._keywords, self._flies, self._dialect = sorted({*keywords, *_KINDS}), flies, dialect
        self._common = {word for name in common for word in words(name)}

    def read(self, name: str, text: str) -> list[dict[str, Any]]:
        return [reading.fields for reading in self.readings(name, text)]

    def readings(
        self, name: str, text: str, has_owner: Callable[[Reading], object] = lambda _: True
    ) -> list[Reading]:
        """What the engine will play, and then the rest as one ability that is not automated."""
        if way := self._dialect.way_in(name, " ".join(sentences(text)).lower(), self._flies):
            whole = folded(name) == way or way == "deep_strike"
            found, left = [Reading({"effect": way, "text": text})], [] if whole else [text or name]
        else:
            if re.fullmatch(r"\W*(?:[2-6] ?\+\+?)?\W*", text) and re.search(
                _INVULNERABLE, f"{name} {text}", re.I
            ):
                text = f"{name} {text}".strip(" -")  # the name is the rule
            found, left = self._sentences(name, text, has_owner)
        found += [Reading({"effect": "not_automated", "text": " ".join(left)})] * bool(left)
        label = {"name": short(name or "Ability")}
        return [
            each._replace(fields=each.fields | label | {"text": short(each.fields["text"], LONGEST_TEXT)})
            for each in found
        ]

    def _sentences(
        self, name: str, text: str, has_owner: Callable[[Reading], object]
    ) -> tuple[list[Reading], list[str]]:
        found, left, depends = list[Reading](), [] if text else [""], False
        for sentence in sentences(text):
            is_free = not _STARTS_A_CONDITION.union(("while", "whilst")).intersection(words(" ".join(left)))
            plain = _ADDITION.sub("", sentence) if is_free else sentence
            read = [] if depends or len(sentence) >= 400 else self._clauses(plain, name)
            read = [each._replace(fields=each.fields | {"text": sentence}) for each in read]
            depends = depends or bool(_SETS_A_CONDITION.search(sentence))
            if read and all(map(has_owner, read)):
                found += read
            elif found and _QUALIFIES.search(sentence):
                return [], [text]
            else:
                left.append(sentence)
        return found, left

    def _clauses(self, sentence: str, name: str) -> list[Reading]:
        """“A 5+ invulnerable save, and a 4+ in melee” is read as two sentences, or not at all."""
        first = re.search(_INVULNERABLE, sentence, re.I)
        if not (first and (second := _SECOND_SAVE.search(sentence, first.end()))):
            return list(self._effects(sentence, name))
        other = f"{sentence[: first.start()]}{second[1]}+ invulnerable save{sentence[second.end() :]}"
        one, two = (list(self._effects(clause, name)) for clause in (sentence[: second.start()], other))
        if not (one and two) or any("range" in each.fields for each in one + two):
            return []
        # Of two saves the engine takes the better, so a worse one cannot be the exception.
        return (
            one + two if "against" in one[0].fields or two[0].fields["value"] < one[0].fields["value"] else []
        )

    def _effects(self, sentence: str, name: str) -> Iterator[Reading]:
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
        if effects[0] == "hard_to_hit":
            rest = re.sub(r"\b(?:targets?|against)\b", " ", rest)
        if effects[0] == "invulnerable" and found.get("against") == "vehicles":
            return
        if aura := _RANGE.search(rest):
            readings = self._aura(aura, found, name)
        else:
            readings = [] if effects[0] == "leadership" else self._own(rest, found, name)
        for reading in readings:
            yield from (reading._replace(fields=reading.fields | {"effect": effect}) for effect in effects)

    def _own(self, text: str, found: dict[str, Any], name: str) -> list[Reading]:
        text = re.sub(_THIS_ABILITY, " ", text, flags=re.I)
        if {"friendly", "while", "whilst"} & set(words(text)) or not self._is_accounted_for(text, name):
            return []
        names, gear = [], tuple[str, ...]()
        for part in _parts(text):
            who, *having = re.split(r"\b(?:with|carrying|wearing|bearing)\b", part, maxsplit=1)
            if (carried := _telling(" ".join(having))) and set(carried) <= set(words(name)):
                gear, part = carried, who
            said = _telling(part)
            is_the_rule = set(said) <= set(words(name)) and not set(said) <= self._names
            names += [said] * bool(said and not is_the_rule)
        return [Reading(found, tuple(names), gear)]

    def _aura(self, aura: re.Match[str], found: dict[str, Any], name: str) -> list[Reading]:
        before, after = aura.string[: aura.start()], aura.string[aura.end() :]
        title = rf"(?:the|this|an?) (?:{re.escape(name)}|{re.escape(name.rpartition(' ')[2])})\b"
        if source := _SOURCE.match(after):
            said = _telling(re.sub("<.*?>", "", source[1] or ""))
        elif source := re.match(title, after, re.I):
            said = ()
        else:
            return []
        text = f"{before} {after[source.end() :]}"
        if "non" in words(text):  # a field has no way to leave a sort of unit out
            return []
        if not self._is_accounted_for(re.sub(r"(?<=[A-Z]) or (?=[A-Z<])", " ", text), name):
            return []
        each = "model" in words(text) and "unit" not in words(text)
        reach = "whole_unit" if aura[1] and not each else "model" if each else "unit"
        names = () if set(said) <= set(words(name)) - self._names else (said,)
        field = found | {"range": int(aura[2]), "reach": reach}
        return [Reading(field | {"only": only}, names) for only in self._served(text, name)]

    def _served(self, text: str, name: str) -> list[list[str]]:
        """The keywords of each sort of unit that an aura serves: “INFANTRY and BIKER units” are two sorts.
        A name that nobody in the army has is a keyword all the same."""
        sorts = []
        for part in _parts(text):
            spoken = f" {' '.join(words(part))} "
            only = [key for key in self._keywords if f" {' '.join(words(key))} " in spoken]
            known = self._common.union(*map(words, only))
            rest = [word for word in _telling(re.sub(r"[(\[].*?[)\]]", "", part)) if word not in known]
            if rest and (tuple(rest) != _telling(name) or "friendly" in words(part)):
                only.append("_".join(rest)[:60])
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
