"""From a band's list of recruits and a player's choices to a legal force."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import count as counting
from math import floor
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.errors import BadInput, cause_of, folded, pick
from engine.core.marks import Rule
from engine.core.terms import item_name, model_name
from engine.core.units import Count, Few, Key, Name, Photos
from engine.files.album import in_turn
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import MOST_MODELS, Core, Favour, Fighter, Force, Profile, Rank, Trait
from engine.games.skirmish.lores import lore_of
from engine.games.skirmish.names import PROTECTION_NAMES, ROLE_NAMES
from engine.geometry.bases import Base
from engine.text.language import CONTENT, later, named, tr
from engine.text.words import spaced

Models = Annotated[int, Meta(ge=1, le=MOST_MODELS)]
Items = Annotated[tuple[str, ...], Meta(max_length=20)]
Alignment = Literal["neutral", "lawful", "evil", "chaotic"]
MOST_STASHED = 500


class Recruit(Struct, frozen=True):
    """A kind of model that a band may hire. Its cost includes its equipment, and `one_of` some more.

    It buys from its band's `shop` of that name, or with none anything. A caster learns from its `lore`.
    Its `maximum` replaces the band's.
    """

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
    one_of: Items = ()
    shop: Key = ""
    lore: Key = ""
    maximum: Profile | None = None


class Band(Rule, frozen=True):
    """No advance raises a characteristic above the `maximum`. The `alignment` decides some finds.

    A `spendthrift` sells its loot one row worse, and all of it unless its leader passes a test.
    """

    name: Name
    most_models: Models
    recruits: tuple[Recruit, ...]
    rules: tuple[Trait, ...] = ()
    maximum: Profile | None = None
    shops: dict[str, Annotated[tuple[str, ...], Meta(max_length=100)]] = {}
    alignment: Alignment = "neutral"
    pays_levy: bool = False
    spendthrift: bool = False

    def __post_init__(self) -> None:
        for name, count in Counter(folded(recruit.type) for recruit in self.recruits).items():
            if count > 1:
                raise ValueError(tr("two recruits are called {name}", name=spaced(name)))


class Entry(Struct, frozen=True, omit_defaults=True):
    """A hero or a henchman group. `equipment` is bought for each model, on top of what it comes with.

    `rank`, `cost`, `profile` and `experience` replace the recruit's own, and `rules` add to them. With a
    profile and a cost, the `type` may be one that the band does not have.
    A veteran `misses` so many battles, and one that was `robbed` has lost what it came with. It has the rules
    that are `lent` for one battle. A group has `raised` some characteristics, a slow learner may have `half`
    a point of experience over, and one that is `apart` from its group goes back when they are alike again.
    """

    type: Name
    name: Name | None = None
    count: Models = 1
    equipment: Items = ()
    standard: bool = False
    musician: bool = False
    base: str | None = None
    rank: Rank | None = None
    cost: Count | None = None
    profile: Profile | None = None
    rules: Annotated[tuple[Trait, ...], Meta(max_length=60)] = ()
    experience: Count | None = None
    misses: Few = 0
    robbed: bool = False
    scars: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    spells: Annotated[tuple[Key, ...], Meta(max_length=20)] = ()
    lent: Annotated[tuple[Trait, ...], Meta(max_length=20)] = ()
    raised: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    half: bool = False
    apart: bool = False
    photo: Photos = ()

    @property
    def title(self) -> str:
        return self.name or self.type


class Warband(Struct, frozen=True):
    """One that has fought has `crowns` of its own, and is no longer held to the starting sum.

    Only one that was made for the `warheim` core is held to its shops, its kit limit and its lores.
    The `stash` is equipment that nobody carries.
    """

    name: Name
    band: str
    models: Annotated[tuple[Entry, ...], Meta(max_length=MOST_MODELS)]
    crowns: Count | None = None
    loot: Count = 0
    core: Core = "classic"
    stash: Annotated[tuple[Key, ...], Meta(max_length=MOST_STASHED)] = ()
    favours: Annotated[tuple[Favour, ...], Meta(max_length=20)] = ()


def muster(warband: Warband, band: Band, charts: Charts) -> Force:
    """The force that the list sends to its next battle. Raises `BadInput` if it breaks a limit."""
    fighters = fighters_of(warband, band, charts)
    for cause in broken_limits(warband, fighters, band, charts):
        raise BadInput(cause, place="models")
    fit = [fighter for fighter in fighters if not warband.models[fighter.group].misses]
    fit = fit or [fighter for fighter in fighters if fighter.rank == "leader"]
    if all(fighter.rank != "leader" for fighter in fit):
        deputy = fit.index(successor(fit))
        fit[deputy] = replace(fit[deputy], rank="leader")
    return Force(warband.name, band.name, tuple(fit), prestige(fighters, charts), warband.favours)


def successor(fighters: Sequence[Fighter]) -> Fighter:
    """The hero with the best Leadership, then the most experience; with no hero, such a henchman."""
    return max(fighters, key=lambda f: (f.is_hero, f.profile.leadership, f.experience, not f.role))


def fighters_of(warband: Warband, band: Band, charts: Charts) -> list[Fighter]:
    """Everybody on the list, legal or not. A fighter's `group` is the place of its entry."""
    if (count := sum(entry.count for entry in warband.models)) > MOST_MODELS:
        raise BadInput(
            tr(
                "the warband has {count} models; the limit is {most_models}",
                count=count,
                most_models=MOST_MODELS,
            ),
            place="models",
        )
    known_items(warband.stash, charts, "stash")
    fighters: list[Fighter] = []
    for index, entry in enumerate(warband.models):
        place = f"models[{index + 1}]"
        hired = _hire(entry, recruit_for(entry, band, place), band, charts, place)
        fighters += (
            replace(each, group=index, photo=in_turn(entry.photo, n)) for n, each in enumerate(hired)
        )
    return list(_numbered(fighters))


def is_custom(entry: Entry, band: Band) -> bool:
    return all(folded(recruit.type) != folded(entry.type) for recruit in band.recruits)


def recruit_for(entry: Entry, band: Band, place: str = "") -> Recruit:
    """The kind of model that an entry hires, as the entry changes it."""
    if entry.profile and is_custom(entry, band):
        if entry.cost is None:
            raise BadInput(
                tr(
                    "{type} is not in the {band} list, so it needs a cost",
                    type=entry.type,
                    band=named("force", band.name),
                ),
                place=place,
            )
        rank = entry.rank or "henchman"
        recruit = Recruit(entry.type, rank, entry.cost, entry.profile, may_carry_colours=rank == "henchman")
    else:
        recruits = {recruit.type: recruit for recruit in band.recruits}
        kind = later("{band} model", band=CONTENT.later(band.name, "force"))
        recruit = recruits[pick(kind, entry.type, recruits, f"{place}.type")]
    given = {name: getattr(entry, name) for name in ("rank", "cost", "profile", "experience")}
    return replace(
        recruit,
        **{name: value for name, value in given.items() if value is not None},
        rules=tuple(dict.fromkeys((*recruit.rules, *entry.rules, *entry.lent))),
        equipment=() if entry.robbed else recruit.equipment,
        one_of=() if entry.robbed else recruit.one_of,
    )


def prestige(fighters: list[Fighter], charts: Charts) -> int:
    """A henchman group's experience counts once; what everyone carries for nothing is not counted."""
    rule = charts.prestige
    experience = {(f.group, i if f.is_hero else -1): f.experience for i, f in enumerate(fighters)}
    free = len(charts.warband.everyone_has)
    value = sum(charts.cost(item) for f in fighters for item in f.equipment[: len(f.equipment) - free])
    bodies = sum(rule.per_model + rule.per_large * ("large" in f.traits) for f in fighters)
    return sum(experience.values()) + bodies + floor(value * rule.equipment_share + 0.5)


def known_items(names: tuple[str, ...], charts: Charts, place: str) -> tuple[str, ...]:
    known = [*charts.weapons, *charts.protection]
    return tuple(pick(later("equipment", "unknown"), name, known, place) for name in names)


def parse_base(text: str, place: str) -> Base:
    try:
        return Base.parse(text)
    except ValueError as fault:
        raise BadInput(cause_of(fault), place=place) from None


def _hire(entry: Entry, recruit: Recruit, band: Band, charts: Charts, place: str) -> Iterator[Fighter]:
    limits = charts.warband
    bought = known_items(entry.equipment, charts, f"{place}.equipment")
    choice = known_items(recruit.one_of, charts, f"{place}.type")
    included = next((item for item in bought if item in choice), None)
    given = (() if included else choice[:1]) + recruit.equipment + limits.everyone_has
    equipment = bought + known_items(given, charts, f"{place}.type")
    kinds = (charts.protection[item].kind for item in equipment if item in charts.protection)
    worn = Counter("shield" if kind == "buckler" else kind for kind in kinds)
    for kind, count in worn.items():
        if count > 1:
            raise BadInput(
                tr(
                    "a model has at most one {kind}, and this has {count}",
                    kind=PROTECTION_NAMES[kind],
                    count=count,
                ),
                place=f"{place}.equipment",
            )
    roles = ["standard"] * entry.standard + ["musician"] * entry.musician
    if roles and not recruit.may_carry_colours:
        raise BadInput(
            tr("a {type} may not be the standard bearer or musician", type=model_name(recruit.type)),
            place=place,
        )
    if len(roles) > entry.count:
        raise BadInput(tr("one model cannot be both the standard bearer and the musician"), place=place)
    traits = tuple(dict.fromkeys((*recruit.rules, *band.rules)))
    charts.check_rules(traits, f"{place}.rules")
    size = entry.base or recruit.base or (limits.large_base if "large" in traits else limits.base)
    cost = (
        recruit.cost + sum(charts.cost(item) for item in bought) - (charts.cost(included) if included else 0)
    )
    spells = [
        pick(later("spell", "unknown"), key, charts.spells, f"{place}.spells")
        for key in entry.spells
        if charts.magic.pools
    ]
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
        lore=recruit.lore,
        spells=tuple(dict.fromkeys(spells)),
    )
    extra = {"standard": limits.standard_cost, "musician": limits.musician_cost}
    for role in roles:
        yield replace(fighter, role=role, cost=cost + extra[role])
    yield from [fighter] * (entry.count - len(roles))


def broken_limits(warband: Warband, fighters: list[Fighter], band: Band, charts: Charts) -> Iterator[str]:
    """A warband that has fought may be as small as its losses have left it."""
    limits, new = charts.warband, warband.crowns is None
    if len(fighters) > band.most_models or (new and len(fighters) < limits.fewest_models):
        yield tr(
            "a {band} warband has {fewest_models} to {most_models} models, and this has {count}",
            band=named("force", band.name),
            fewest_models=limits.fewest_models,
            most_models=band.most_models,
            count=len(fighters),
        )
    if (leaders := sum(fighter.rank == "leader" for fighter in fighters)) != 1:
        yield tr("a warband has exactly one leader, and this has {leaders}", leaders=leaders)
    hired = Counter(fighter.type for fighter in fighters)
    for recruit in band.recruits:
        if recruit.most is not None and hired[recruit.type] > recruit.most:
            yield tr(
                "at most {most} of {type} may be hired, and this has {count}",
                most=recruit.most,
                type=model_name(recruit.type),
                count=hired[recruit.type],
            )
    for role in ("standard", "musician"):
        if (count := sum(fighter.role == role for fighter in fighters)) > 1:
            yield tr(
                "a warband has at most one {role}, and this has {count}", role=ROLE_NAMES[role], count=count
            )
    if warband.core == charts.core == "warheim":
        for group, fighter in {fighter.group: fighter for fighter in fighters}.items():
            yield from _broken_kit(warband.models[group], fighter, band, charts, new)
    if new and (cost := sum(fighter.cost for fighter in fighters)) > limits.crowns:
        yield tr(
            "the warband costs {cost} crowns, {excess} over the limit of {crowns}",
            cost=cost,
            excess=cost - limits.crowns,
            crowns=limits.crowns,
        )


def has_room_for(recruit: Recruit, fighters: Sequence[Fighter], band: Band) -> bool:
    hired = sum(fighter.type == recruit.type for fighter in fighters)
    led = recruit.rank == "leader" and any(fighter.rank == "leader" for fighter in fighters)
    return not led and len(fighters) < band.most_models and hired != recruit.most


def shop_of(recruit: Recruit, band: Band, charts: Charts) -> list[str]:
    """What it may buy."""
    if recruit.shop:
        return list(dict.fromkeys(known_items((*band.shops[recruit.shop], *recruit.one_of), charts, "shops")))
    return wares(charts)


def wares(charts: Charts) -> list[str]:
    return [*(key for key, weapon in charts.weapons.items() if not weapon.natural), *charts.protection]


def _broken_kit(entry: Entry, fighter: Fighter, band: Band, charts: Charts, new: bool) -> Iterator[str]:
    """A veteran may hold what it has found. Nobody breaks the limit by what it comes with."""
    limits, recruit, who = charts.warband, recruit_for(entry, band), model_name(entry.title)
    bought = known_items(entry.equipment, charts, "")
    for item in dict.fromkeys(bought) if new else ():
        if item not in shop_of(recruit, band, charts):
            yield tr("{model} may not buy this: {item}", model=who, item=item_name(item))
    arms = [
        charts.weapons[item]
        for item in fighter.equipment[: -len(limits.everyone_has) or None]
        if item in charts.weapons
    ]
    for is_missile, most, cause in (
        (
            False,
            limits.most_melee,
            later("{model} may carry {most} close-combat weapons besides its dagger, and has {count}"),
        ),
        (True, limits.most_missiles, later("{model} may carry {most} missile weapons, and has {count}")),
    ):
        count = sum(bool(arm.range) == is_missile for arm in arms)
        if count > most and any(
            bool(charts.weapons[item].range) == is_missile for item in bought if item in charts.weapons
        ):
            yield tr(cause, model=who, most=most, count=count)
    for key in (key for key in fighter.spells if key not in lore_of(charts, fighter)):
        yield tr("{model} cannot learn {spell}", model=who, spell=charts.spells[key])
    if new and len(fighter.spells) > limits.starting_spells:
        yield tr(
            "{model} has too many spells; a caster starts with {most}", model=who, most=limits.starting_spells
        )


def numbered(name: str, taken: Container[str]) -> str:
    """The name with the first number that makes it new."""
    return next(free for number in counting(1) if (free := f"{name[:75]} {number}") not in taken)


def _numbered(fighters: list[Fighter]) -> Iterator[Fighter]:
    """Fighters who share a name become Soldier 1, Soldier 2 and so on."""
    taken = Counter(fighter.name for fighter in fighters)
    for fighter in fighters:
        name = numbered(fighter.name, taken) if taken[fighter.name] > 1 else fighter.name
        taken[name] = 1
        yield replace(fighter, name=name)
