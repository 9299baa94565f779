"""What a model's abilities come to at this moment: its own, its weapon's, its blessings and the fields."""

from typing import TypeVar, cast

from msgspec.structs import replace

from engine.games.operations.abilities.ability import Held, Strike, Topic, Trait
from engine.games.operations.abilities.command import Leads, Mob
from engine.games.operations.abilities.permissions import ONE_FOR_ALL, Ban, May, MayNot, Permission
from engine.games.operations.abilities.rolls import Bonus, BonusRoll, Change, Reroll, Rerolled, Stat
from engine.games.operations.armies import Profile
from engine.games.operations.fields import is_on
from engine.games.operations.measuring import units_within
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.rules.now import Now

T = TypeVar("T", bound=Trait)
_BEST_REROLL = ("any", "failed", "ones", "one")
_FIELDS: dict[Stat, str] = {
    "M": "move",
    "WS": "weapon_skill",
    "BS": "ballistic_skill",
    "S": "strength",
    "T": "toughness",
    "I": "initiative",
    "Ld": "leadership",
    "Sv": "save",
}


def about(state: Battle, model: Model) -> Now:
    return Now(state.eyes, state, model.side, models=(model,))


def held_by(
    state: Battle, model: Model, kind: type[T], subject: str = "", strike: Strike | None = None
) -> list[tuple[str, T]]:
    """The traits of a kind that hold, each with the name of its ability. None counts twice."""
    topic, unit = (kind, subject), state.units[model.unit]
    own = model.talents.by_topic.get(topic)
    armed = strike.weapon.talents.by_topic.get(topic) if strike and not strike.suffers else None
    if not (own or armed or unit.blessings or unit.shared or topic in state.fields.by_topic):
        return []
    more: list[Held] = [*armed] if armed else []
    for ability in unit.shared:
        more += [(ability.name, trait) for trait in ability.by_topic.get(topic, ())]
    for blessing in unit.blessings:
        if not blessing.models or model.id in blessing.models:
            more += [(blessing.name, trait) for trait in blessing.ability.by_topic.get(topic, ())]
    for field in state.fields.by_topic.get(topic, ()):
        if is_on(state, field, model, unit):
            more += [(field.ability.name, trait) for trait in field.ability.by_topic[topic]]
    if not (own or more):
        return []
    held = dict.fromkeys((*(own or ()), *more)) if more else own or ()
    return [(name, cast(T, trait)) for name, trait in held if _applies(state, model, trait, strike)]


def may_have_any(state: Battle, model: Model, topics: frozenset[Topic]) -> bool:
    """A quick look, weapons aside. If False, none of those traits holds."""
    unit, fields = state.units[model.unit], state.fields.by_topic
    if unit.blessings or unit.shared or not topics.isdisjoint(model.talents.by_topic):
        return True
    return not topics.isdisjoint(fields) and any(
        is_on(state, field, model, unit) for topic in fields if topic in topics for field in fields[topic]
    )


def _applies(state: Battle, model: Model, trait: Trait, strike: Strike | None) -> bool:
    if not trait.is_for(strike):
        return False
    if trait.models and state.eyes.keywords_of(state, model).isdisjoint(trait.models):
        return False
    return not trait.if_ or all(condition.holds(about(state, model)) for condition in trait.if_)


def traits_of(
    state: Battle, model: Model, kind: type[T], subject: str = "", strike: Strike | None = None
) -> list[T]:
    held = held_by(state, model, kind, subject, strike)
    return [trait for _, trait in held] if held else []


def _bearers(state: Battle, unit: Unit, topic: Topic) -> tuple[str, ...]:
    """Its models, or none if nothing could give any of them such a trait."""
    if topic in state.fields.by_topic:
        return unit.models
    if (own := (memo := state.memo_of(unit)).get("topics")) is None:
        own = memo["topics"] = {each for model in state.members(unit) for each in model.talents.by_topic}
    now = state.units[unit.id]
    return unit.models if topic in own or now.blessings or now.shared or now.models is not unit.models else ()


def any_has(state: Battle, unit: Unit, kind: type[T], subject: str = "") -> list[T]:
    """Those of the first of its models that has any."""
    for model in _bearers(state, unit, (kind, subject)):
        if traits := traits_of(state, state.models[model], kind, subject):
            return traits
    return []


def all_have(state: Battle, unit: Unit, kind: type[T], subject: str = "") -> list[T]:
    """Those of its first model, if no model is without one."""
    first = any_has(state, unit, kind, subject) if unit.models else []
    return first if first and all(traits_of(state, m, kind, subject) for m in state.members(unit)) else []


def may(state: Battle, model: Model, what: Permission, strike: Strike | None = None) -> bool:
    return bool(held_by(state, model, May, what, strike))


def unit_may(state: Battle, unit: Unit, what: Permission) -> bool:
    if what in ONE_FOR_ALL:
        return bool(any_has(state, unit, May, what))
    return bool(unit.models) and all(may(state, state.models[model], what) for model in unit.models)


def barred_by(state: Battle, unit: Unit, what: Ban) -> str:
    """The name of an ability that bars it, if one does."""
    for model in _bearers(state, unit, (MayNot, what)):
        if held := held_by(state, state.models[model], MayNot, what):
            return held[0][0]
    return ""


def bonuses(state: Battle, model: Model, roll: BonusRoll, strike: Strike | None = None) -> dict[str, int]:
    """By the name of the ability."""
    found: dict[str, int] = {}
    for name, trait in held_by(state, model, Bonus, roll, strike):
        found[name] = found.get(name, 0) + trait.counted(about(state, model))
    return found


def bonus(state: Battle, model: Model, roll: BonusRoll, strike: Strike | None = None) -> int:
    held = held_by(state, model, Bonus, roll, strike)
    return sum(trait.counted(about(state, model)) for _, trait in held) if held else 0


def unit_bonus(state: Battle, unit: Unit, roll: BonusRoll) -> int:
    """For a roll of the whole unit, each ability of any of its models counts once."""
    found: dict[str, int] = {}
    for model in _bearers(state, unit, (Bonus, roll)):
        found |= bonuses(state, state.models[model], roll)
    return sum(found.values())


def best_reroll(sorts: list[str]) -> str:
    return min(sorts, key=_BEST_REROLL.index, default="")


def reroll(state: Battle, model: Model, roll: Rerolled, strike: Strike | None = None) -> str:
    held = held_by(state, model, Reroll, roll, strike)
    return best_reroll([trait.which for _, trait in held]) if held else ""


def unit_reroll(state: Battle, unit: Unit, roll: Rerolled) -> str:
    """A unit moves at the pace of its slowest, and is as brave as its bravest."""
    traits = (any_has if roll == "morale" else all_have)(state, unit, Reroll, roll)
    return best_reroll([trait.which for trait in traits])


def changed(state: Battle, model: Model, stat: Stat, usual: int, strike: Strike | None = None) -> int:
    """A number is set first, and then added to."""
    if not (held := held_by(state, model, Change, stat, strike)):
        return usual
    changes = [change for _, change in held]
    to = next((change.to for change in reversed(changes) if change.to is not None), usual)
    return max(min(1, to), to + sum(change.by for change in changes))


def figure_of(state: Battle, model: Model, stat: Stat, strike: Strike | None = None) -> int:
    """Any characteristic but Attacks, which may be dice."""
    usual = model.type.seats if stat == "seats" else getattr(model.profile, _FIELDS[stat])
    return changed(state, model, stat, usual, strike)


def profile_now(state: Battle, model: Model) -> Profile:
    """With what its abilities, its blessings and the fields change in every attack."""
    profile = model.profile
    now: dict[str, object] = {name: figure_of(state, model, stat) for stat, name in _FIELDS.items()}
    if profile.attacks.isdecimal():
        now["attacks"] = str(changed(state, model, "A", int(profile.attacks)))
    return replace(profile, **now)


def leadership_of(state: Battle, unit: Unit) -> int:
    """The best in the unit, that of a leader whose field is on it, or that of a mob's numbers."""
    models, fields = state.members(unit), state.fields.by_topic.get((Leads, ""), ())
    lent = [
        figure_of(state, state.models[field.source], "Ld")
        for field in fields
        if any(is_on(state, field, m, unit) and traits_of(state, m, Leads) for m in models)
    ]
    numbers = [
        changed(state, models[0], "Ld", len(mob.models))
        for trait in any_has(state, unit, Mob)
        for mob in (unit, *(state.on_table(unit.side) if trait.within and unit.on_table else ()))
        if mob is unit or (any_has(state, mob, Mob) and units_within(state, unit, mob, trait.within))
    ]
    return max([*lent, *numbers, *(figure_of(state, model, "Ld") for model in models)])
