"""A mustered warband: every fighter's sheet, ready to play and to embed in a save."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from engine.core.terms import model_name
from engine.core.units import Count, Few, Key, Modifier, Name, PictureName
from engine.geometry.bases import Base
from engine.text.language import named, tr

MOST_MODELS = 200

Rank = Literal["leader", "hero", "henchman"]
Trait = Key
"""A special rule: one of the qualities, or an ability in the charts."""
Core = Literal["warheim", "classic"]
USUAL_CORE: Core = "warheim"
Favour = Literal["edge", "first_turn", "foe_edge", "foe_first_turn", "injuries", "exploration"]
"""What a find gives for the next battle: the choice of edge or the first turn, to the warband or its foe, or
a second try at each injury roll. The second try at one exploration die is for good."""

ABBREVIATIONS = {
    "move": "M",
    "weapon_skill": "WS",
    "ballistic_skill": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "initiative": "I",
    "attacks": "A",
    "leadership": "Ld",
}

_MAN_SIZED_BELOW = 40


class Profile(Struct, frozen=True, cache_hash=True, rename=ABBREVIATIONS):
    ALIASES: ClassVar[dict[str, str]] = {
        **ABBREVIATIONS,
        **dict(zip(("SZ", "WW", "US", "S", "WT", "ŻW", "I", "A", "CP"), ABBREVIATIONS.values(), strict=True)),
        "ZW": "W",
        "Szybkość": "M",
        "Walka Wręcz": "WS",
        "Umiejętności Strzeleckie": "BS",
        "Siła": "S",
        "Wytrzymałość": "T",
        "Żywotność": "W",
        "Inicjatywa": "I",
        "Ataki": "A",
        "Cechy Przywódcze": "Ld",
    }

    move: Annotated[int, Meta(ge=0, le=24)]
    weapon_skill: Few
    ballistic_skill: Few
    strength: Few
    toughness: Few
    wounds: Annotated[int, Meta(ge=1, le=10)]
    initiative: Few
    attacks: Few
    leadership: Annotated[int, Meta(ge=0, le=12)]


class Changes(Struct, frozen=True, rename=ABBREVIATIONS, omit_defaults=True):
    """What is added to a profile."""

    move: Modifier = 0
    weapon_skill: Modifier = 0
    ballistic_skill: Modifier = 0
    strength: Modifier = 0
    toughness: Modifier = 0
    initiative: Modifier = 0
    attacks: Modifier = 0
    leadership: Modifier = 0


class Fighter(Struct, frozen=True, cache_hash=True):
    """One model's sheet. Henchmen with the same `group` share their experience."""

    name: Name
    type: Name
    rank: Rank
    group: Count
    profile: Profile
    base: Base
    equipment: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    role: Literal["standard", "musician"] | None = None
    experience: Count = 0
    cost: Count = 0
    lore: Key = ""
    spells: Annotated[tuple[Key, ...], Meta(max_length=20)] = ()
    photo: PictureName = ""

    def spoken(self) -> str:
        return model_name(self.name, self.type)

    @property
    def is_hero(self) -> bool:
        return self.rank != "henchman"

    @property
    def is_bearer(self) -> bool:
        """A hero, a standard bearer or a musician."""
        return self.rank != "henchman" or self.role is not None

    @property
    def is_man_sized(self) -> bool:
        return max(self.base.width_mm, self.base.length_mm) < _MAN_SIZED_BELOW

    @property
    def is_caster(self) -> bool:
        return "wizard" in self.traits or "priest" in self.traits

    # For the scripts of release 1.0. The engine asks `Model.has`, which knows the charts' abilities.

    @property
    def causes_fear(self) -> bool:
        return "fear" in self.traits or "undead" in self.traits

    @property
    def immune_to_fear(self) -> bool:
        return "immune_to_fear" in self.traits or self.immune_to_psychology

    @property
    def immune_to_psychology(self) -> bool:
        return "immune_to_psychology" in self.traits or "undead" in self.traits


class Force(Struct, frozen=True):
    name: Name
    band: Name
    fighters: Annotated[tuple[Fighter, ...], Meta(min_length=1, max_length=MOST_MODELS)]
    prestige: int = 0
    favours: tuple[Favour, ...] = ()

    def __post_init__(self) -> None:
        if (leaders := sum(fighter.rank == "leader" for fighter in self.fighters)) != 1:
            raise ValueError(tr("a warband has exactly one leader, and this has {leaders}", leaders=leaders))

    def spoken(self) -> str:
        return named("force", self.name)

    @property
    def cost(self) -> int:
        return sum(fighter.cost for fighter in self.fighters)
