"""Abilities as a player knows them: by name, whatever parts they are made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import BadInput, folded
from engine.drafts.labels import Offers
from engine.games.operations.abilities.ability import LONGEST_TEXT, Ability
from engine.games.operations.armies import Army
from engine.games.operations.building.offered import keyword_choices
from engine.games.operations.files.abilities import remembered
from engine.games.operations.playable import ability_faults
from engine.text.language import tr
from engine.text.words import sentence_case

Parts = tuple[Ability, ...]
"""Of one name. Each has a range of its own, or none."""


def by_name(abilities: Iterable[Ability]) -> dict[str, Parts]:
    found: dict[str, Parts] = {}
    for ability in dict.fromkeys(abilities):
        found[ability.name] = (*found.get(ability.name, ()), ability)
    return found


def with_parts(abilities: Sequence[Ability], name: str, parts: Parts) -> Parts:
    """`parts` stand where those of that name stood, or else last. With none, the ability is removed."""
    named = by_name(abilities)
    if parts and parts[0].name != name and parts[0].name in named:
        raise BadInput(tr("there are two of this name"), place=parts[0].name)
    return tuple(part for each in (named | {name: parts}).values() for part in each)


def reading(parts: Parts) -> str:
    """What is played of it, as sentences."""
    said = dict.fromkeys(part.spoken() for part in parts if part.do) or [parts[0].spoken()]
    return " ".join(f"{sentence_case(each)}." for each in said)


def text_of(parts: Parts) -> str:
    return " ".join(dict.fromkeys(part.text for part in parts if part.text))[:LONGEST_TEXT]


def to_begin_with(name: str, parts: Parts) -> Parts:
    """What is played of it already, since what is built takes the place of all of it."""
    played = tuple(replace(part, name=name, text="") for part in parts if part.do)
    return tuple(dict.fromkeys(played)) or (Ability(name, idle=bool(parts) and all(p.idle for p in parts)),)


def faults(parts: Parts, edition: int) -> Iterator[str]:
    for part in parts:
        if not part.is_automated:
            yield tr("it does nothing yet; give it a trait")
        yield from ability_faults(part, edition)


def finished(parts: Parts, text: str) -> Parts:
    """The first part keeps the army book's text."""
    return tuple(replace(part, text=text * (n == 0), mark="R") for n, part in enumerate(parts))


def names_at_hand(army: Army) -> Offers:
    """The army's own keywords, weapons and abilities, so that they need not be typed."""
    abilities = (*army.rules, *(each for unit in army.units for each in army.abilities_of(unit)))
    names = {
        "keyword": {key for kind in army.types.values() for key in kind.keywords},
        "Attacks.named": {weapon.name for weapon in army.weapons.values()},
        "ability": {ability.name for ability in abilities if ability.do},
    }
    offers = {key: [(name, name) for name in sorted(each)] for key, each in names.items()}
    return offers | {"ModelType.keywords": keyword_choices(army.edition, names["keyword"])}


class Listed(NamedTuple):
    """An ability or a weapon's rule in an army. `is_own` if the player has built it."""

    name: str
    owners: tuple[str, ...]
    parts: Parts
    is_own: bool

    @property
    def is_automated(self) -> bool:
        return all(part.is_automated for part in self.parts)


def _holdings(army: Army) -> Iterator[tuple[str, Iterable[Ability]]]:
    yield tr("The army"), army.rules
    for unit in army.units:
        yield unit.name, army.abilities_of(unit)
        for weapon in (army.weapons[key] for member in unit.models for key in army.arms(member)):
            unread = [Ability(weapon.name, text=weapon.text)] * bool(weapon.text)
            yield unit.name, (*weapon.abilities, *unread)


def abilities_in(army: Army) -> dict[str, Listed]:
    """By the folded name. Where units differ in one, it is shown as one has it that cannot play it."""
    found, own = dict[str, Listed](), remembered(army.edition)
    for owner, abilities in _holdings(army):
        for name, parts in by_name(abilities).items():
            new = Listed(name, (), parts, folded(name) in own)
            old = found.get(folded(name), new)
            shown = new if old.is_automated and not new.is_automated else old
            found[folded(name)] = shown._replace(owners=tuple(dict.fromkeys((*old.owners, owner))))
    return found
