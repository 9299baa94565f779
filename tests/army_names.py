"""The words of the shipped armies, which no language translates."""

from engine.core.terms import rule_name
from engine.games.operations.abilities.ability import InAttacks, Trait


def names_in(armies):
    things = [thing for a in armies for thing in (a, *a.units, *a.types.values(), *a.weapons.values())]
    abilities = [ability for thing in things for ability in getattr(thing, "abilities", ())]
    abilities += [ability for army in armies for ability in army.rules]
    traits = [word for ability in abilities for word in ability.walk() if isinstance(word, Trait)]
    names = {getattr(each, "name", "") for each in (*things, *abilities, *traits)}
    names |= {name for trait in traits if isinstance(trait, InAttacks) for name in trait.attacks.named}
    words = [word for ability in abilities for word in ability.walk()]
    keywords = {key for word in words for key in word.values("keyword")}
    keywords |= {
        word for each in (*abilities, *traits) for key in each.KEYWORDS for word in getattr(each, key)
    }
    return (names | set(map(rule_name, keywords)) | {army.faction for army in armies}) - {""}
