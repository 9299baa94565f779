"""The models, units and teams of a game, as they are in play."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.core.events import DiceRolled
from engine.core.state import Side
from engine.games.operations.abilities.ability import Ability, Blessing, Talents, Topic
from engine.games.operations.armies import ModelType, Profile, UnitSheet, Weapon
from engine.geometry.bases import Base
from engine.geometry.shapes import Point, Shape

Where = Literal["waiting", "table", "reserve", "embarked", "destroyed", "left", "joined"]
Flag = Literal[
    "active",
    "moved",  # its move is used
    "advanced",
    "fell_back",
    "disembarked",
    "manifested",
    "denied",
    "shot",
    "declared",  # it has tried its charge
    "charged",
    "fought",
    "arrived",
    "blessed",  # it is done with the psychic phase
    "regrouped",
    "stunned",  # it was when its card was played
    "intervened",
    "supported",  # it has fired overwatch for a friend
    "split",  # it has fired at a second target
    "parted",  # it has left the unit that it had joined
    "done",  # it has had its card with the unit that it has left
    "afraid",
    "steadied",  # a rule lets it pass the test that it has just failed
    "retests",
]
"""What a unit has done this turn."""
Stance = Literal["reroll", "pass_morale", "fight_next", "go_to_ground", "jink"]
Damage = Literal["shaken", "stunned", "immobilised"]


class Model(Struct, frozen=True):
    """`profile` is as its damage table leaves it. `spent` are its one-use weapons that are gone.

    It has `travelled` so far in this turn's move. `damage` and `wrecked` weapons are a vehicle's.
    One that has `left` the table alive has no wounds, like one that has fallen. `unit` is the one that it
    fights in, which for a character may be other than its `home`. It is in a `duel` with that model.
    """

    id: str
    unit: str
    side: Side
    type: ModelType
    weapons: tuple[Weapon, ...]
    base: Base
    points: int
    profile: Profile
    wounds: int
    shape: Shape
    facing: float = 0.0
    on_table: bool = False
    moved: bool = False
    fired: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    travelled: float = 0.0
    damage: frozenset[Damage] = frozenset()
    wrecked: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()
    left: bool = False
    removed_by: str | None = None
    talents: Talents = Talents()
    fate: str = ""
    duel: str | None = None

    @property
    def home(self) -> str:
        return self.id.rpartition(".")[0]

    def spoken(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.type.name

    @property
    def position(self) -> Point:
        return self.shape.x, self.shape.y

    def base_at(self, point: Point, facing: float | None = None) -> Shape:
        return self.base.at(*point, self.facing if facing is None else facing)

    def profile_with(self, wounds: int) -> Profile:
        profile = self.type.profile
        for bracket in sorted(self.type.damage, key=lambda bracket: -bracket.wounds):
            if wounds <= bracket.wounds:
                changes = {key: value for key, value in asdict(bracket).items() if value is not None}
                profile = replace(profile, **changes | {"wounds": profile.wounds})
        return profile


class Unit(Struct, frozen=True):
    """`models` are those still alive. `keywords` are those that all of its models began with.

    This turn it has `lost` models, `got_out_of` a transport and `shot_at` a unit. `lost_lately` and `tested`
    are for this card only. A `broken` unit is falling back. One that is `held` in reserve comes on
    only when a rule of the scenario says so. One that has joined a `host` has no models of its own for the
    time. `ready` is what its player has told it to do when the moment comes. All its models have what is
    `shared` between it and the characters that have joined it.
    """

    id: str
    player: str
    side: Side
    team: str
    sheet: UnitSheet
    faction: str
    points: int
    keywords: frozenset[str]
    models: tuple[str, ...]
    size: int
    where: Where = "waiting"
    transport: str | None = None
    flags: frozenset[Flag] = frozenset()
    advance: int = 0
    hovering: bool = False
    charged_by: tuple[str, ...] = ()
    lost: int = 0
    got_out_of: str | None = None
    shot_at: str | None = None
    lost_lately: int = 0
    tested: bool = False
    broken: bool = False
    blessings: tuple[Blessing, ...] = ()
    held: bool = False
    host: str | None = None
    ready: frozenset[Stance] = frozenset()
    shared: tuple[Ability, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def on_table(self) -> bool:
        return self.where == "table"


class Team(NamedTuple):
    id: str
    player: str
    side: Side
    number: int
    units: tuple[str, ...]
    points: int


class Field(NamedTuple):
    """That of a whole unit has `heirs`: the first of them that lives is its `source`."""

    id: str
    source: str
    ability: Ability
    heirs: tuple[str, ...] = ()


class Fields(Struct, frozen=True, dict=True):
    """Every field in the game, whether its source lives or not."""

    every: tuple[Field, ...] = ()

    @cached_property
    def by_topic(self) -> dict[Topic, list[Field]]:
        found: dict[Topic, list[Field]] = {}
        for field in self.every:
            for topic in field.ability.by_topic:
                found.setdefault(topic, []).append(field)
        return found


class Use(NamedTuple):
    """A model has used an ability, or tried a power, in a `turn`."""

    model: str
    ability: str
    target: str
    turn: str


class OpenRoll(NamedTuple):
    """A roll that can still be amended, by its `first` die. One that `is_final` has been re-rolled, or
    passed for command points."""

    first: int
    roll: DiceRolled
    card: str
    is_final: bool = False
