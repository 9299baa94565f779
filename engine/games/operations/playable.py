"""Why an operation's places, rules, endings and orders, or an army's abilities, cannot be played."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from engine.core.errors import BadInput, folded
from engine.games.operations.abilities.ability import Ability, Trait
from engine.games.operations.abilities.deeds import Whenever
from engine.games.operations.armies import Army, ModelType, UnitSheet, Weapon
from engine.games.operations.eyes import EYES
from engine.games.operations.rules import CoreRules, Operation
from engine.games.operations.words.markers import LimitMove
from engine.games.operations.words.turns import PlayOn, Seize
from engine.rules.book import Book
from engine.rules.checking import Setting, asks, causes_in, faults
from engine.rules.rule import Rule
from engine.text.language import tr

_NO_RULES = Book((), (), (), ())


def _has(rule: Rule, kind: type) -> bool:
    return any(isinstance(word, kind) for word in rule.walk())


def longest_game(scenario: Operation) -> int:
    """In turns, if every rule that may add one does."""
    whens = [rule.when for rule in scenario.book.rules if rule.when.until_round and _has(rule, PlayOn)]
    turns = scenario.mission.turns
    while any(when.is_open_in(turns) for when in whens):
        turns += 1
    return turns


def _oversteps(traits: Iterable[object]) -> str:
    """An ability has no last round, so it could make a game endless."""
    words = (word for trait in traits if isinstance(trait, Trait) for word in trait.walk())
    if word := next((word for word in words if isinstance(word, PlayOn | Seize | LimitMove)), None):
        return tr("only a rule of the scenario can do this, and no ability: {effect}", effect=word)
    return ""


def _cause_in(rule: Rule) -> str:
    if _has(rule, PlayOn) and not rule.when.until_round:
        return tr("the game might never end, as this rule can add a turn after any; give it a last round")
    if _has(rule, Seize) and rule.when.at != "after_deployment":
        return tr("the first turn can be seized only after deployment")
    if _has(rule, LimitMove) and not rule.is_lasting:
        return tr("a limit on moves holds for as long as its rule does; give the rule the moment “always”")
    return _oversteps(rule.walk())


def faults_of(scenario: Operation, charts: CoreRules) -> Iterator[BadInput]:
    for rule in scenario.book.rules:
        if cause := _cause_in(rule):
            yield BadInput(cause, place=f"rules, “{rule.name}”")
    table = scenario.table
    size = table.width or max(table.small_width, table.large_width), table.depth
    yield from faults(scenario.book, Setting(EYES, charts.terrain.kinds, longest_game(scenario), size=size))
    keys = [order.key for order in scenario.order_cards]
    for number, order in enumerate(scenario.order_cards):
        place = f"order_cards, “{order.name}”"
        if order.key in keys[:number]:
            yield BadInput(tr("there are two of this name"), place=place)


def check_rules(scenario: Operation, charts: CoreRules) -> None:
    for fault in faults_of(scenario, charts):
        raise fault


def ability_faults(ability: Ability, edition: int) -> Iterator[str]:
    """It has none of a scenario's places or counts to speak of, and may name any keyword."""
    words = list(ability.walk())
    tags = {f"tag:{folded(name)}" for word in words for name in word.values("keyword")}
    yield from ability.faults()
    yield from filter(None, [_oversteps(ability.do)])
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
