"""Reading an ability from its text.

A sentence is automated only if each of its words is accounted for, so one with a condition that the engine
cannot test is never played without it.
"""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.conform import conform
from engine.games.operations.abilities.ability import LONGEST_TEXT, Ability
from engine.games.operations.playable import check_ability
from engine.games.operations.rosters.asides import has_no_effect, restates
from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.effects import EFFECTS, INVULNERABLE
from engine.games.operations.rosters.idioms import FIELD, IDLE, Setting, idioms
from engine.games.operations.rosters.phrases import Rest, plain, sentences
from engine.games.operations.rosters.qualifiers import SUFFERS, attacks_in, conditions_in
from engine.games.operations.rosters.subjects import STARTS_A_CONDITION, Subject, Subjects
from engine.games.operations.rosters.values import short, words
from engine.games.operations.rosters.weapon_effects import OF_WEAPONS

_LONGEST_READ, _LONGEST_SENTENCE = 1500, 400
_SECOND_SAVE = re.compile(
    r"(?:[,;]|,? (?:and|or|but)|,? (?:which |this )?(?:is )?(?:increas|improv)\w+ to|, (?:which|this) "
    r"becomes) (?:an? )?([2-6])\+\+?(?: invul\w*(?: sav\w+)?| save)?(?= (?:against|in|during) )",
    re.I,
)
_SETS_A_CONDITION = re.compile(
    r"\b(?:select|choose|pick|nominate|following|once per|roll (?:a|one|\d) ?d\d)", re.I
)
"""What comes after such a sentence depends on it."""
_QUALIFIES = re.compile(
    r"^(?!in addition).*\b(?:this|that|the|these) (?:invulnerable )?(?:saves?(?! char)|saving throws?|bonus|"
    r"aura|ability|effect|re-rolls?)\b|^(?:however|but)\b|\b(?:ceases?|no longer|instead\W*$)|"
    r"\b(?:not (?:apply|affected|affect|benefit|cumulative)|cannot benefit|(?:has|have) no "
    r"effect|except|only applies)\b",
    re.I,
)
"""Such a sentence may limit what came before it."""
_ADDITION = re.compile(r"^(?:[-*•] )?(?:(?:in addition|additionally|furthermore),? )?", re.I)
_IF_IT_HAS = re.compile(
    (
        r"^(?:if|an?) (?:an? |every model in a )?(?:unit|model) (?:has|that includes any) "
        r"(?=an? |[a-z]{3}[\w "
        r"]*,|(?-i:[A-Z]))"
    ),
    re.I,
)
_SUFFERED = {"hit": "to_be_hit", "wound": "to_be_wounded"}
_DEFENCES = ("save", "less_damage")


class Reading(NamedTuple):
    """An ability, and whose it is: those that it `names`, or else those that have its `gear`, or else whoever
    holds it. Each name is its words."""

    ability: Ability
    names: tuple[tuple[str, ...], ...] = ()
    gear: tuple[str, ...] = ()


def shown(name: str, text: str, **how: bool) -> Ability:
    """One that is not automated, unless `how` says otherwise."""
    return Ability(short(name or "Ability"), text=short(text, LONGEST_TEXT), mark="C", **how)  # type: ignore[arg-type]


def built(name: str, text: str, traits: Sequence[Table], field: Table | None = None) -> Ability | None:
    """None for what the vocabulary cannot hold, such as a re-roll of charges for only some attacks."""
    with suppress(BadInput):
        ability = conform({"name": "Ability", "do": list(traits)} | (field or {}), Ability)
        check_ability(ability, 8)
        return replace(ability, name=short(name or "Ability"), text=short(text, LONGEST_TEXT), mark="C")
    return None


class Reader:
    """`names` are the words by which the text may call its owner, and `weapons` are its. `keywords` narrow an
    aura's reach, as any other name does but for those that stand for the whole army."""

    def __init__(
        self,
        names: Collection[str] = (),
        keywords: Collection[str] = (),
        unit: Setting | None = None,
        weapons: Sequence[str] = (),
        *,
        of_a_weapon: bool = False,
    ) -> None:
        self.unit, self._weapons = unit or Setting(), weapons
        self._subjects = Subjects(names, keywords, self.unit.common)
        self._effects = (*OF_WEAPONS, *EFFECTS) if of_a_weapon else EFFECTS

    def read(self, name: str, text: str) -> list[Ability]:
        return [reading.ability for reading in self.readings(name, text)]

    def readings(
        self, name: str, text: str, has_owner: Callable[[Reading], object] = lambda _: True
    ) -> list[Reading]:
        """What the engine will play, and then the rest as one ability that is not automated."""
        if re.fullmatch(r"\W*(?:[2-6] ?\+\+?)?\W*", text) and re.search(INVULNERABLE, f"{name} {text}", re.I):
            text = f"{name} {text}".strip(" -")  # the name is the rule
        if len(text) > _LONGEST_READ or not re.search(r"\w", (rest := Rest(plain(text))).text):
            return [Reading(shown(name, text))]
        traits = rest.take_first(idioms(self.unit))
        field = traits.pop() if traits and traits[-1]["kind"] == FIELD["kind"] else {}
        field = {key: value for key, value in field.items() if key != "kind"}
        idiom = built(name, text, traits, field) if traits and traits != [IDLE] else None
        if traits and traits != [IDLE] and not idiom:
            return [Reading(shown(name, text))]
        said = [sentence for sentence in sentences(rest.text.strip()) if not has_no_effect(sentence)]
        found, left = self._sentences(name, [each for each in said if not restates(each)], has_owner)
        found = [Reading(idiom)] * bool(idiom) + found if idiom else found
        if found and any(map(_QUALIFIES.search, left)):
            return [Reading(shown(name, text))]
        if not (found or left):
            return [Reading(shown(name, text, core=bool(said), idle=not said))]
        return found + [Reading(shown(name, " ".join(left) if found else text))] * bool(left)

    def _sentences(
        self, name: str, said: Sequence[str], has_owner: Callable[[Reading], object]
    ) -> tuple[list[Reading], list[str]]:
        found, left, depends = list[Reading](), list[str](), False
        for sentence in said:
            is_free = not STARTS_A_CONDITION.union(("while",)).intersection(words(" ".join(left)))
            bare = _ADDITION.sub("", sentence) if is_free else sentence
            read = [] if depends or len(sentence) >= _LONGEST_SENTENCE else self._clauses(bare, name)
            if read and all(map(has_owner, read)):
                found += [each._replace(ability=replace(each.ability, text=sentence)) for each in read]
            else:
                depends = depends or bool(_SETS_A_CONDITION.search(sentence))
                left.append(sentence)
        return found, left

    def _clauses(self, sentence: str, name: str) -> list[Reading]:
        """“A 5+ invulnerable save, and a 4+ in melee” is read as two sentences, or not at all."""
        first = re.search(INVULNERABLE, sentence, re.I)
        if not (first and (second := _SECOND_SAVE.search(sentence, first.end()))):
            return self.sentence(sentence, name)
        other = f"{sentence[: first.start()]}{second[1]}+ invulnerable save{sentence[second.end() :]}"
        one, two = (self.sentence(clause, name) for clause in (sentence[: second.start()], other))
        if not (one and two) or any(each.ability.range for each in one + two):
            return []
        # Of two saves the engine takes the better, so a worse one cannot be the exception.
        usual, special = one[0].ability.do[0], two[0].ability.do[0]
        return one + two if not usual.is_for(None) or special.gain > usual.gain else []

    def _is_misread(self, traits: Sequence[Table], sentence: str) -> bool:
        """What a unit does once is not for each of its models, nor a weapon's Strength its bearer's."""
        is_the_units = self.unit.size > 1 and "model" not in words(sentence)
        is_a_weapons = re.search(r"characteristics? of [^,.]*\bweapon", sentence, re.I)
        return any(
            (t.get("each") and is_the_units) or (t["kind"] == "change" and is_a_weapons) for t in traits
        )

    def sentence(self, sentence: str, name: str) -> list[Reading]:
        rest = Rest(_IF_IT_HAS.sub("units with ", sentence))
        conditions, traits = conditions_in(rest), rest.take_first(self._effects)
        # A second effect shares the first's subject, so it is read only where nothing narrows either.
        more = rest.take_first(self._effects) if traits and re.search(r"\band\b", rest.text) else []
        suffers = rest.take(SUFFERS) is not None
        if not traits or (attacks := attacks_in(rest, self._weapons)) is None:
            return []
        if (more and (suffers or attacks or conditions)) or self._is_misread(traits + more, sentence):
            return []
        is_theirs = rest.take(r"your opponents?") is not None
        narrowed = [_narrowed(trait, attacks, conditions, suffers=suffers) for trait in traits + more]
        if not all(narrowed):
            return []
        subjects = self._subjects.of(rest.text, name)
        if any(is_theirs and not suffers and each.field.get("on") != "enemies" for each in subjects):
            return []
        readings = [_reading(name, sentence, [*filter(None, narrowed)], each) for each in subjects]
        return [*filter(None, readings)] if all(readings) else []


def _narrowed(trait: Table, attacks: Table, conditions: list[Table], *, suffers: bool) -> Table | None:
    """An attack that is suffered turns a bonus round, and is no place for what its maker would do."""
    roll = trait.get("roll") if trait["kind"] in ("bonus", "reroll") else None
    is_a_defence = trait["kind"] in _DEFENCES or roll in ("save", "invulnerable", "cover")
    if suffers and trait["kind"] == "bonus" and roll in _SUFFERED:
        trait = trait | {"roll": _SUFFERED[str(roll)]}
    elif (suffers and not is_a_defence) or (is_a_defence and attacks.keys() & {"foe", "not_foe", "named"}):
        return None
    if trait["kind"] == "bonus" and roll == "hit" and attacks.get("made") == "overwatch":
        return None  # nothing modifies overwatch
    if (
        attacks.get("made") == "melee"
        and attacks.keys() == {"made"}
        and trait.get("stat", "A") == "A"
        and trait["kind"] == "change"
    ):
        attacks = {}
    if attacks and trait.get("attacks", {}).keys() & attacks.keys():
        return None
    return trait | ({"attacks": trait.get("attacks", {}) | attacks} if attacks else {}) | {"if": conditions}


def _reading(name: str, text: str, traits: list[Table], subject: Subject) -> Reading | None:
    if not subject.field and any(trait["kind"] == "leads" for trait in traits):
        return None
    ability = built(name, text, traits, subject.field)
    return Reading(ability, subject.names, subject.gear) if ability else None
