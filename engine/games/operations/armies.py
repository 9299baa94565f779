"""An army as data: its weapons, its types of model, its units, and the team that each is in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from engine.core.dice import Amount, parse_dice
from engine.core.errors import BadInput, unknown
from engine.core.marks import Rule
from engine.core.terms import notation
from engine.core.units import Count, Few, Key, Modifier, Name, Photos
from engine.games.operations.abilities.ability import Abilities, Ability, Talents, Text, WeaponKind
from engine.geometry.bases import Base
from engine.text.language import later, tr

MOST_UNITS, MOST_MODELS, MOST_TEAMS, MOST_ALIKE, MOST_PARTS = 200, 1000, 50, 100, 10
Stat = Annotated[int, Meta(ge=0, le=99)]
Points = Annotated[int, Meta(ge=0, le=100_000)]
CommandPoints = Annotated[int, Meta(ge=0, le=99)]
Edition = Literal[7, 8]
WeaponRule = Literal[
    "auto_hit",
    "one_use",
    "not_at_fly",
    "ignores_cover",
    "reroll_hits",
    "reroll_wounds",
    "reroll_wound_ones",
    "blast",
    "large_blast",
    "template",
    "unwieldy",
    "skyfire",
    "slays_bearer",
    "specialist",
    "two_handed",
    "single_attack",
]
ABBREVIATIONS = {
    "move": "M",
    "weapon_skill": "WS",
    "ballistic_skill": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "attacks": "A",
    "leadership": "Ld",
    "save": "Sv",
}
_RELATIVE = re.compile(r"user|[x×]\d{1,2}|[+-]\d{1,2}|\+d[36]")


class Weapon(Rule, frozen=True, dict=True):
    """`strength` is a number, dice, `user`, `+1`, `+D3` or `x2`. `extra_attacks` are made with this weapon.

    A model fires only one of the profiles that are a `mode_of` the same weapon. `text` is not automated.
    A salvo weapon has `moving_shots`, at half range, after it has moved.
    """

    name: Name
    kind: WeaponKind = "melee"
    range: Annotated[float, Meta(ge=0, le=999)] = 0
    shots: Amount = "1"
    strength: str = "user"
    ap: Modifier = 0
    damage: Amount = "1"
    to_hit: Modifier = 0
    extra_attacks: Stat = 0
    rules: tuple[WeaponRule, ...] = ()
    points: Points = 0
    mode_of: Name | None = None
    text: Text = ""
    abilities: Abilities = ()
    moving_shots: Few = 0

    EXAMPLE: ClassVar[dict[str, object]] = {"name": "Gun", "kind": "assault", "range": 18, "strength": "4"}

    def __post_init__(self) -> None:
        if not (self.strength.isdecimal() or _RELATIVE.fullmatch(self.strength.lower())):
            parse_dice(self.strength)
        if (self.kind == "melee") != (self.range == 0):
            raise ValueError(tr("a melee weapon has no range, and any other kind needs one"))

    @cached_property
    def talents(self) -> Talents:
        return Talents(self.abilities)

    @property
    def has_template(self) -> bool:
        return "template" in self.rules or "blast" in self.rules or "large_blast" in self.rules

    def brief(self) -> str:
        figures = tr("S {strength}, AP {ap}", strength=notation(self.strength), ap=self.ap or "–")
        return f"{self.name} ({f'{self.range:g}″, {notation(self.shots)} × ' * bool(self.range)}{figures})"

    def strength_for(self, own: int) -> str:
        """Its Strength in the hands of a model: a number or dice."""
        text = self.strength.lower()
        if not _RELATIVE.fullmatch(text):
            return self.strength
        if text.startswith("+d"):
            return f"{text[1:].upper()}+{own}"
        return str(
            own if text == "user" else own * int(text[1:]) if text[0] in "x×" else max(1, own + int(text))
        )


class Profile(Struct, frozen=True, rename={**ABBREVIATIONS, "initiative": "I"}):
    """A save of 7 is none, and so is a skill of 7 in 8th edition. In 7th a vehicle's wounds are hull
    points."""

    move: Stat
    weapon_skill: Stat
    ballistic_skill: Stat
    strength: Stat
    toughness: Annotated[int, Meta(ge=1, le=99)]
    wounds: Annotated[int, Meta(ge=1, le=999)]
    attacks: Amount
    leadership: Stat
    save: Stat
    initiative: Stat = 0


class Bracket(Struct, frozen=True, rename={**ABBREVIATIONS, "wounds": "wounds"}, omit_defaults=True):
    """What changes with at most this many `wounds` left."""

    wounds: Count
    move: Stat | None = None
    weapon_skill: Stat | None = None
    ballistic_skill: Stat | None = None
    strength: Stat | None = None
    attacks: Amount | None = None


class ModelType(Rule, frozen=True):
    """The keywords that the rules read are infantry, vehicle, character, fly, hover, open_topped and psyker.

    A `min_move` makes it an aircraft. It takes `seats` in a transport, and has `capacity` of its own.
    In 7th edition a vehicle has front, side and rear `armour`, and a psyker a `mastery` level.
    """

    name: Name
    profile: Profile
    base: str
    points: Points = 0
    weapons: tuple[Key, ...] = ()
    keywords: tuple[Key, ...] = ()
    abilities: Abilities = ()
    damage: tuple[Bracket, ...] = ()
    seats: Annotated[int, Meta(ge=1, le=99)] = 1
    capacity: Count = 0
    min_move: Stat = 0
    armour: tuple[Stat, Stat, Stat] | None = None
    mastery: Annotated[int, Meta(ge=0, le=9)] = 0

    def __post_init__(self) -> None:
        Base.parse(self.base)


class Member(Struct, frozen=True, omit_defaults=True):
    """Models of one type. `weapons` replace the type's, and `points` each replace the worked-out cost."""

    type: Key
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1
    weapons: tuple[Key, ...] | None = None
    points: Points | None = None
    photo: Photos = ()


class UnitSheet(Struct, frozen=True, omit_defaults=True):
    """`team` counts from 1, and 0 is none yet. The unit may be cut into `splits` equal parts, and `rides`
    names the transport that it would rather be with. `faction` and `alliance` replace the army's. `part_of`
    names the unit that it was cut from."""

    name: Name
    models: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=100)]
    team: Annotated[int, Meta(ge=0, le=MOST_TEAMS)] = 0
    detachment: Name | None = None
    faction: Name | None = None
    alliance: Name | None = None
    warlord: bool = False
    splits: Annotated[int, Meta(ge=1, le=MOST_PARTS)] = 1
    part_of: Name | None = None
    rides: Name | None = None
    abilities: Abilities = ()
    extra_points: Annotated[int, Meta(ge=-100_000, le=100_000)] = 0

    @property
    def size(self) -> int:
        return sum(member.count for member in self.models)


class Army(Struct, frozen=True):
    """Self-contained, so a save can embed it. `points` is the agreed size; 0 is the army's total.

    `proposed` is set where Inchwise, and not the player, made the teams. Every model has the `rules`.
    `command_points` are those that its detachments bring.
    """

    name: Name
    faction: Name
    units: Annotated[tuple[UnitSheet, ...], Meta(min_length=1, max_length=MOST_UNITS)]
    types: dict[str, ModelType]
    weapons: dict[str, Weapon] = {}
    alliance: Name | None = None
    edition: Edition = 8
    points: Points = 0
    proposed: bool = False
    rules: Abilities = ()
    command_points: CommandPoints = 0

    def __post_init__(self) -> None:
        names = Counter(unit.name for unit in self.units)
        parts = Counter(unit.part_of for unit in self.units if unit.part_of)
        for number, unit in enumerate(self.units, 1):
            place = f"units[{number}]"
            if names[unit.name] > 1:
                raise ValueError(tr("two units are named “{unit}”", unit=unit.name))
            if unit.rides and unit.rides not in names:
                raise unknown(
                    later("transport", "unknown"),
                    unit.rides,
                    [name for name in names if name != unit.name],
                    f"{place}.rides",
                )
            for member in unit.models:
                if member.type not in self.types:
                    raise unknown(
                        later("type of model", "unknown"), member.type, self.types, f"{place}.models"
                    )
                for weapon in (*self.arms(member), *self.types[member.type].weapons):
                    if weapon not in self.weapons:
                        raise unknown(later("weapon", "unknown"), weapon, self.weapons, f"{place}.models")
            self._check_parts(unit, unit.part_of in names, parts[unit.part_of or ""], place)
        if (count := sum(unit.size for unit in self.units)) > MOST_MODELS:
            raise ValueError(
                tr(
                    "the army has {count} models; the limit is {most_models}",
                    count=count,
                    most_models=MOST_MODELS,
                )
            )

    def _check_parts(self, unit: UnitSheet, whole_is_here: bool, parts: int, place: str) -> None:
        if self.cost(unit) < 0:
            raise BadInput(
                tr("{unit} would cost {cost} points", unit=unit.name, cost=self.cost(unit)),
                place=f"{place}.extra_points",
            )
        if unit.size < unit.splits:
            cause = tr("{unit} has too few models to make {splits} parts", unit=unit.name, splits=unit.splits)
            raise BadInput(cause, place=f"{place}.splits")
        if unit.part_of and (whole_is_here or unit.splits > 1 or not 2 <= parts <= MOST_PARTS):
            cause = tr(
                "a unit's 2 to {most_parts} parts stand in place of it, and do not split again",
                most_parts=MOST_PARTS,
            )
            raise BadInput(cause, place=f"{place}.part_of")

    def unit(self, name: str) -> UnitSheet:
        for unit in self.units:
            if unit.name == name:
                return unit
        raise unknown(later("unit", "unknown"), name, (unit.name for unit in self.units))

    @property
    def teams(self) -> dict[int, list[UnitSheet]]:
        """The units of each team that has any, by its number."""
        numbers = sorted({unit.team for unit in self.units} - {0})
        return {number: [unit for unit in self.units if unit.team == number] for number in numbers}

    def faction_of(self, unit: UnitSheet) -> str:
        return unit.faction or self.faction

    def alliance_of(self, unit: UnitSheet) -> str:
        """A faction that names no alliance stands alone."""
        own = self.faction_of(unit) == self.faction
        return unit.alliance or (self.alliance if own else None) or self.faction_of(unit)

    def arms(self, member: Member) -> tuple[str, ...]:
        return self.types[member.type].weapons if member.weapons is None else member.weapons

    def model_cost(self, member: Member) -> int:
        if member.points is not None:
            return member.points
        return self.types[member.type].points + sum(self.weapons[key].points for key in self.arms(member))

    def cost(self, unit: UnitSheet) -> int:
        return unit.extra_points + sum(member.count * self.model_cost(member) for member in unit.models)

    @property
    def total(self) -> int:
        return sum(map(self.cost, self.units))

    @property
    def size(self) -> int:
        return self.points or self.total

    @property
    def photos(self) -> list[str]:
        return [name for unit in self.units for member in unit.models for name in member.photo]

    def abilities_of(self, unit: UnitSheet) -> list[Ability]:
        """The unit's own and those of its models, each once."""
        of_models = (ability for member in unit.models for ability in self.types[member.type].abilities)
        return list(dict.fromkeys((*unit.abilities, *of_models)))

    def each_model(self, unit: UnitSheet) -> Iterator[Member]:
        for member in unit.models:
            yield from [member] * member.count


def one_mode_each(weapons: Sequence[Weapon]) -> list[Weapon]:
    """Of the profiles of one weapon, only the first."""
    if len(weapons) < 2:
        return list(weapons)
    first = {weapon.mode_of: weapon.name for weapon in reversed(weapons)}
    return [weapon for weapon in weapons if not weapon.mode_of or first[weapon.mode_of] == weapon.name]
