"""Why an operation's places, rules and endings, or an army's abilities, cannot be played."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from engine.core.errors import BadInput, folded
from engine.games.operations.abilities.ability import Ability, Trait
from engine.games.operations.abilities.deeds import Whenever
from engine.games.operations.armies import Army, ModelType, UnitSheet, Weapon
from engine.games.operations.eyes import EYES
from engine.games.operations.rules import CoreRules, Operation
from engine.rules.book import Book
from engine.rules.checking import Setting, asks, causes_in, check_book
from engine.text.language import tr

_NO_RULES = Book((), (), (), ())


def setting_of(scenario: Operation, charts: CoreRules) -> Setting:
    return Setting(EYES, charts.terrain.kinds, scenario.mission.turns)


def check_rules(scenario: Operation, charts: CoreRules) -> None:
    check_book(scenario.book, setting_of(scenario, charts))


def ability_faults(ability: Ability, edition: int) -> Iterator[str]:
    """It has none of a scenario's places or counts to speak of, and may name any keyword."""
    words = list(ability.walk())
    tags = {f"tag:{folded(name)}" for word in words for name in word.values("keyword")}
    yield from ability.faults()
    for trait in (word for word in words if isinstance(word, Trait)):
        if edition not in trait.editions:
            yield tr("edition {edition} has no such rule: {rule}", edition=edition, rule=trait)
    for trait in ability.do:
        yield from causes_in(trait, _NO_RULES, Setting(EYES, (), 0, tags))
        if isinstance(trait, Whenever) and trait.at == "destroyed" and any(map(asks, trait.walk())):
            yield tr("a destroyed unit cannot be set down, nor its player asked")


def check_ability(ability: Ability, edition: int) -> None:
    for cause in () if _is_sound(ability, edition) else ability_faults(ability, edition):
        raise BadInput(cause, place=tr("the ability “{ability}”", ability=ability.name))


@lru_cache(maxsize=1024)
def _is_sound(ability: Ability, edition: int) -> bool:
    return not any(ability_faults(ability, edition))


def check_abilities(army: Army) -> None:
    holders: tuple[ModelType | UnitSheet | Weapon, ...] = (
        *army.types.values(),
        *army.units,
        *army.weapons.values(),
    )
    for ability in (*army.rules, *(ability for holder in holders for ability in holder.abilities)):
        check_ability(ability, army.edition)
