"""An ability, the family of traits that it is made of, and the attacks that a trait is for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, cast

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.core.marks import Mark
from engine.core.units import Few, Inches, Key, Name
from engine.geometry.shapes import at_most, more_than
from engine.rules.values import keyword_name
from engine.rules.when import Conditions
from engine.rules.word import Kind, Word
from engine.rules.wording import Wording
from engine.text.language import later, tr

LONGEST_TEXT, MOST_ABILITIES = 8000, 200
Text = Annotated[str, Meta(max_length=LONGEST_TEXT, pattern=r"^[^\x00]*$")]
Keys = Annotated[tuple[Key, ...], Meta(max_length=20)]
Need = Annotated[int, Meta(ge=2, le=6)]
Cause = Literal["shooting", "overwatch", "melee", "psychic"]
WeaponKind = Literal["melee", "pistol", "assault", "heavy", "rapid_fire", "grenade", "ordnance", "salvo"]
WEAPON_KINDS = {
    "melee": later("Melee", "weapon kind"),
    "pistol": later("Pistol", "weapon kind"),
    "assault": later("Assault", "weapon kind"),
    "heavy": later("Heavy", "weapon kind"),
    "rapid_fire": later("Rapid Fire", "weapon kind"),
    "grenade": later("Grenade", "weapon kind"),
    "ordnance": later("Ordnance", "weapon kind"),
    "salvo": later("Salvo", "weapon kind"),
}


class Arm(Protocol):
    """A weapon, as far as a trait asks about it."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def range(self) -> float: ...
    @property
    def ap(self) -> int: ...
    @property
    def damage(self) -> str: ...
    @property
    def talents(self) -> Talents: ...


class Strike(NamedTuple):
    """An attack that a model makes or `suffers`. `foe` has the keywords of the other unit, `away` from it."""

    cause: Cause
    weapon: Arm
    foe: frozenset[str] = frozenset()
    away: float = 0.0
    suffers: bool = False
    is_a_mishap: bool = False
    """Such as an explosion, which is dealt like a shot but is none."""


class Keyworded(Wording):
    __slots__ = ()

    def shown(self, name: str, value: Any, form: str = "") -> str:
        is_one = name in self.KEYWORDS and isinstance(value, str)
        return keyword_name(value) if is_one else super().shown(name, value, form)


class Attacks(Keyworded, Struct, frozen=True):
    """Every part narrows it. `shooting` is any shot, and `aimed` any but overwatch. A weapon is `named` if
    one of the words is in its name. The `foe` is the other unit, and has any of those keywords."""

    made: Literal["any", "shooting", "aimed", "overwatch", "melee"] = "any"
    kinds: tuple[WeaponKind, ...] = ()
    named: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    foe: Keys = ()
    not_foe: Keys = ()
    within: Inches = 0
    beyond: Inches = 0
    half_range: bool = False
    damage: Few = 0

    SHORT: ClassVar[str] = "made"
    KEYWORDS = ("foe", "not_foe")
    SAYS, HINT = later("{made}"), later("only in some attacks")
    ALSO = {
        "kinds": later("with {kinds} weapons"),
        "named": later("with weapons called {named}"),
        "foe": later("the foe is: {foe}"),
        "not_foe": later("the foe is not: {not_foe}"),
        "within": later("the foe is within {within}"),
        "beyond": later("the foe is more than {beyond} away"),
        "half_range": later("within half range"),
        "damage": later("with Damage {damage}"),
    }
    NAMES = {
        "made": {
            "any": later("any attack"),
            "shooting": later("shooting", "attacks"),
            "aimed": later("shooting other than overwatch"),
            "overwatch": later("overwatch", "attacks"),
            "melee": later("close combat", "attacks"),
        },
        "kinds": WEAPON_KINDS,
    }

    def spoken(self) -> str:
        first = [self.shown("made", self.made)] * (self.made != "any" or self == ANY_ATTACK)
        return ", ".join([*first, *map(self.clause, self.clauses())])

    @property
    def is_blank(self) -> bool:
        return self == ANY_ATTACK

    def include(self, strike: Strike) -> bool:
        weapon = strike.weapon
        return (
            strike.cause in _CAUSES[self.made]
            and (self.made == "any" or not strike.is_a_mishap)
            and (not self.kinds or weapon.kind in self.kinds)
            and (not self.named or any(name.casefold() in weapon.name.casefold() for name in self.named))
            and (not self.foe or not strike.foe.isdisjoint(self.foe))
            and strike.foe.isdisjoint(self.not_foe)
            and (not self.within or at_most(strike.away, self.within))
            and (not self.beyond or more_than(strike.away, self.beyond))
            and (not self.half_range or at_most(strike.away, weapon.range / 2))
            and (not self.damage or weapon.damage == str(self.damage))
        )


_CAUSES = {
    "any": ("shooting", "overwatch", "melee", "psychic"),
    "shooting": ("shooting", "overwatch", "psychic"),
    "aimed": ("shooting", "psychic"),
    "overwatch": ("overwatch",),
    "melee": ("melee",),
}
ANY_ATTACK = Attacks()
Topic = tuple[type, str]
"""A kind of trait, and the roll, characteristic or deed that it is about."""


class Trait(Word, Keyworded):
    """One thing that an ability does. `GAIN` is roughly the share of a unit's worth that it adds."""

    __slots__ = ()
    FAMILY = later("trait", "unknown")
    GAME, OF_A_MODEL = "operations", True
    GAIN: ClassVar[float] = 0.05
    EDITIONS: ClassVar[tuple[int, ...]] = (7, 8)
    if_: Conditions
    models: Keys

    @property
    def topics(self) -> tuple[Topic, ...]:
        """What the engine asks for, when it wants this."""
        return ((type(self), ""),)

    @property
    def editions(self) -> tuple[int, ...]:
        """Those whose rules have a place for it."""
        return self.EDITIONS

    def suits(self, edition: int, **values: object) -> bool:
        return edition in replace(cast(Any, self), **values).editions

    @property
    def gain(self) -> float:
        return self.GAIN

    def is_for(self, strike: Strike | None) -> bool:
        return True

    def beyond_the_weapon(self) -> Trait | None:
        """What a model has of it by carrying a weapon with it: whatever is not about that one's attacks."""
        return self


class Plain(Trait, Kind, frozen=True, kw_only=True):
    """It is only for `models` with any of those keywords, and only while all of `if` hold for the model."""

    models: Keys = ()
    if_: Conditions = field(default=(), name="if")

    KEYWORDS: ClassVar[tuple[str, ...]] = ("models",)
    ALSO = {"models": later("only for: {models}"), "if_": later("if {if_:and}")}


class InAttacks(Plain, frozen=True, kw_only=True):
    """One that can be for some `attacks` only."""

    attacks: Attacks = ANY_ATTACK

    ALSO = {"attacks": later("{attacks}")} | Plain.ALSO

    @cached_property
    def is_narrowed(self) -> bool:
        return self.attacks != ANY_ATTACK

    def is_for(self, strike: Strike | None) -> bool:
        return not self.is_narrowed or (strike is not None and self.attacks.include(strike))

    def no_attack(self) -> Iterator[str]:
        """For a trait that is not asked for in any attack."""
        if self.is_narrowed:
            yield tr("this has nothing to do with attacks; leave “attacks” out")


Traits = Annotated[tuple[Trait, ...], Meta(max_length=20)]


class Ability(Keyworded, Struct, frozen=True, dict=True):
    """With a `range` it is a field: on a `unit` with any model in range, on a `whole_unit` wholly in range,
    or on each `model` in range; and `only` on units with all these keywords. One that works `aboard` covers
    its bearer's transport instead while it rides. A `shared` one passes between a
    character and the unit that it joins. `text` is what the army book says. An ability that does
    nothing is shown as not automated, unless it is `idle`, which is to have no effect in battle, or is
    played by the `core` rules. A field of a whole unit is measured from its first living model."""

    name: Name
    do: Traits = ()
    range: Inches = 0
    reach: Literal["unit", "whole_unit", "model"] = "unit"
    on: Literal["friends", "enemies"] = "friends"
    only: Keys = ()
    aboard: bool = False
    shared: bool = False
    idle: bool = False
    core: bool = False
    text: Text = ""
    mark: Mark = "R"

    KEYWORDS = ("only",)
    UNSAID = ("name", "mark", "do", "text")
    SAYS = later("{on}: {reach} {range}")
    ALSO = {
        "only": later("only for: {only:and}"),
        "aboard": later("while it rides, its transport instead"),
        "shared": later("a character and the unit that it joins share it"),
        "idle": later("no effect in battle"),
        "core": later("played by the core rules"),
    }
    NAMES = {
        "on": {"friends": later("friends", "field"), "enemies": later("enemies", "field")},
        "reach": {
            "unit": later("units within"),
            "whole_unit": later("units wholly within"),
            "model": later("models within"),
        },
    }

    @property
    def is_automated(self) -> bool:
        return bool(self.do) or self.idle or self.core

    def spoken(self) -> str:
        if not self.do:
            return self.clause("idle" if self.idle else "core") if self.is_automated else tr("not automated")
        what = "; ".join(trait.spoken() for trait in self.do)
        what += f" ({self.clause('shared')})" * (self.shared and not self.range)
        return f"{super().spoken()}: {what}" if self.range else what

    def faults(self) -> Iterator[str]:
        if not self.range and (self.only or self.aboard or self.on == "enemies"):
            yield tr("“only”, “aboard” and “on” are for a field; give it a range")
        if (self.idle or self.core) and self.do:
            yield tr("it does something, so it is not idle")

    @cached_property
    def for_the_bearer(self) -> Ability | None:
        """Of one on a weapon, such as a shield's save or a banner's field."""
        if self.range:
            return self
        traits = tuple(filter(None, (trait.beyond_the_weapon() for trait in self.do)))
        return replace(self, do=traits) if traits else None

    @cached_property
    def by_topic(self) -> dict[Topic, list[Trait]]:
        found: dict[Topic, list[Trait]] = {}
        for trait in self.do:
            for topic in trait.topics:
                found.setdefault(topic, []).append(trait)
        return found


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=MOST_ABILITIES)]
Held = tuple[str, Trait]
"""A trait, with the name of its ability."""


class Talents(Struct, frozen=True, dict=True):
    """Some abilities, sorted once so that a trait which nobody has costs one look."""

    abilities: tuple[Ability, ...] = ()

    @cached_property
    def by_topic(self) -> dict[Topic, list[Held]]:
        """Fields are left out. The same ability never counts twice."""
        found: dict[Topic, list[Held]] = {}
        for ability in self.abilities:
            for topic, traits in ability.by_topic.items() if not ability.range else ():
                own = found.setdefault(topic, [])
                own += [(ability.name, trait) for trait in traits if (ability.name, trait) not in own]
        return found


Until = Literal["card_end", "turn_end", "round_end", "next_turn", "next_turn_end", "shot", "game_end"]
UNTIL = {
    "card_end": later("the end of this card", "until"),
    "turn_end": later("the end of this turn", "until"),
    "round_end": later("the end of this round", "until"),
    "next_turn": later("the giver next acts", "until"),
    "next_turn_end": later("the end of the next turn", "until"),
    "shot": later("the end of the card on which it next shoots", "until"),
    "game_end": later("the end of the game", "until"),
}


class Blessing(Struct, frozen=True):
    """An ability that a unit has for a time, for good or ill: only its `models`, if any are named."""

    ability: Ability
    until: Until = "next_turn"
    giver: str | None = None
    models: tuple[str, ...] = ()
    round: int = 0
    turn: str = ""
    card: str = ""

    @property
    def name(self) -> str:
        return self.ability.name
