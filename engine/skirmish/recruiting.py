"""From a band's list of recruits and a player's choices to a legal force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import floor
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.errors import BadInput, folded, pick
from engine.core.marks import Rule
from engine.core.units import Count, Name
from engine.geometry.bases import Base
from engine.skirmish.charts import Charts
from engine.skirmish.forces import MOST_MODELS, Fighter, Force, Profile, Rank, Trait

Models = Annotated[int, Meta(ge=1, le=MOST_MODELS)]
Items = Annotated[tuple[str, ...], Meta(max_length=20)]


class Recruit(Struct, frozen=True):
    """A kind of model that a band may hire. Its cost includes its equipment."""

    type: Name
    rank: Rank
    cost: Count
    profile: Profile
    most: Models | None = None
    experience: Count = 0
    equipment: Items = ()
    rules: tuple[Trait, ...] = ()
    may_carry_colours: bool = False
    base: str | None = None


class Band(Rule, frozen=True):
    name: Name
    most_models: Models
    recruits: tuple[Recruit, ...]
    rules: tuple[Trait, ...] = ()

    def __post_init__(self) -> None:
        for name, count in Counter(folded(recruit.type) for recruit in self.recruits).items():
            if count > 1:
                raise ValueError(f"two recruits are called {name.replace('_', ' ')}")


class Entry(Struct, frozen=True):
    """A hero or a henchman group. `equipment` is bought for each model, on top of what it comes with."""

    type: str
    name: Name | None = None
    count: Models = 1
    equipment: Items = ()
    standard: bool = False
    musician: bool = False
    base: str | None = None


class Warband(Struct, frozen=True):
    name: Name
    band: str
    models: Annotated[tuple[Entry, ...], Meta(max_length=MOST_MODELS)]


def muster(warband: Warband, band: Band, charts: Charts) -> Force:
    """The force that the list describes. Raises `BadInput` if it breaks a limit."""
    recruits = {recruit.type: recruit for recruit in band.recruits}
    fighters: list[Fighter] = []
    for index, entry in enumerate(warband.models):
        place = f"models[{index + 1}]"
        recruit = recruits[pick(f"{band.name} model", entry.type, recruits, f"{place}.type")]
        for fighter in _hire(entry, recruit, band, charts, place):
            fighters.append(replace(fighter, group=index))
    _check_limits(fighters, band, charts)
    return Force(warband.name, band.name, tuple(_numbered(fighters)), prestige(fighters, charts))


def prestige(fighters: list[Fighter], charts: Charts) -> int:
    """A henchman group's experience counts once; what everyone carries for nothing is not counted."""
    rule = charts.prestige
    experience = {(f.group, i if f.is_hero else -1): f.experience for i, f in enumerate(fighters)}
    free = len(charts.warband.everyone_has)
    value = sum(charts.cost(item) for f in fighters for item in f.equipment[: len(f.equipment) - free])
    bodies = sum(rule.per_model + rule.per_large * ("large" in f.traits) for f in fighters)
    return sum(experience.values()) + bodies + floor(value * rule.equipment_share + 0.5)


def known_items(names: tuple[str, ...], charts: Charts, place: str) -> tuple[str, ...]:
    return tuple(pick("equipment", name, [*charts.weapons, *charts.protection], place) for name in names)


def parse_base(text: str, place: str) -> Base:
    try:
        return Base.parse(text)
    except ValueError as fault:
        raise BadInput(str(fault), place=place) from None


def _hire(entry: Entry, recruit: Recruit, band: Band, charts: Charts, place: str) -> Iterator[Fighter]:
    limits = charts.warband
    bought = known_items(entry.equipment, charts, f"{place}.equipment")
    equipment = bought + known_items(recruit.equipment + limits.everyone_has, charts, f"{place}.type")
    worn = Counter(charts.protection[item].kind for item in equipment if item in charts.protection)
    for kind, count in worn.items():
        if count > 1:
            raise BadInput(
                f"a model has at most one {kind}, and this has {count}", place=f"{place}.equipment"
            )
    roles: list[Literal["standard", "musician"]] = []
    if entry.standard:
        roles.append("standard")
    if entry.musician:
        roles.append("musician")
    if roles and not recruit.may_carry_colours:
        raise BadInput(f"a {recruit.type} may not be the standard bearer or musician", place=place)
    if len(roles) > entry.count:
        raise BadInput("one model cannot be both the standard bearer and the musician", place=place)
    traits = (*recruit.rules, *band.rules)
    size = entry.base or recruit.base or (limits.large_base if "large" in traits else limits.base)
    cost = recruit.cost + sum(charts.cost(item) for item in bought)
    fighter = Fighter(
        name=entry.name or recruit.type,
        type=recruit.type,
        rank=recruit.rank,
        group=0,
        profile=recruit.profile,
        base=parse_base(size, f"{place}.base"),
        equipment=equipment,
        traits=traits,
        experience=recruit.experience,
        cost=cost,
    )
    for role in roles:
        yield replace(fighter, role=role, cost=cost + getattr(limits, f"{role}_cost"))
    yield from [fighter] * (entry.count - len(roles))


def _check_limits(fighters: list[Fighter], band: Band, charts: Charts) -> None:
    def broken(cause: str) -> BadInput:
        return BadInput(cause, place="models")

    limits = charts.warband
    if not limits.fewest_models <= len(fighters) <= band.most_models:
        raise broken(
            f"a {band.name} warband has {limits.fewest_models} to {band.most_models} models, "
            f"and this has {len(fighters)}"
        )
    if (leaders := sum(fighter.rank == "leader" for fighter in fighters)) != 1:
        raise broken(f"a warband has exactly one leader, and this has {leaders}")
    hired = Counter(fighter.type for fighter in fighters)
    for recruit in band.recruits:
        if recruit.most is not None and hired[recruit.type] > recruit.most:
            raise broken(
                f"at most {recruit.most} of {recruit.type} may be hired, and this has {hired[recruit.type]}"
            )
    for role in ("standard", "musician"):
        if (count := sum(fighter.role == role for fighter in fighters)) > 1:
            raise broken(f"a warband has at most one {role}, and this has {count}")
    if (cost := sum(fighter.cost for fighter in fighters)) > limits.crowns:
        raise broken(
            f"the warband costs {cost} crowns, {cost - limits.crowns} over the limit of {limits.crowns}"
        )


def _numbered(fighters: list[Fighter]) -> Iterator[Fighter]:
    """Fighters who share a name become Soldier 1, Soldier 2 and so on."""
    total, seen = Counter(fighter.name for fighter in fighters), Counter[str]()
    for fighter in fighters:
        seen[fighter.name] += 1
        name = f"{fighter.name[:75]} {seen[fighter.name]}"
        yield replace(fighter, name=name) if total[fighter.name] > 1 else fighter
