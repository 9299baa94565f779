"""Traits of the attacks that a model makes. On a weapon they are for that weapon alone."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.dice import Amount
from engine.core.units import Few, Modifier
from engine.games.operations.abilities.ability import UNTIL, InAttacks, Need, Plain, Topic, Traits, Until
from engine.rules.rule import Effects
from engine.rules.values import Number
from engine.rules.wording import Wording
from engine.text.language import later, tr


class Carried(InAttacks, frozen=True):
    """One that goes along with a volley, to be read as its dice fall."""

    GAIN = 0.1

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Carried, ""),)

    def beyond_the_weapon(self) -> None:
        return None


class OnARoll(Carried, frozen=True):
    on: Few = 6
    natural: bool = False
    succeeds: bool = False
    mortal: Amount | None = None
    instead: bool = False

    ALSO = {
        "natural": later("before modifiers"),
        "succeeds": later("it always succeeds"),
        "mortal": later("mortal wounds: {mortal}"),
        "instead": later("and no other harm"),
    }

    def least_face(self, bonus: int) -> int:
        return self.on if self.natural else self.on - bonus

    def faults(self) -> Iterator[str]:
        if not self.clauses().keys() - {"natural", *InAttacks.ALSO}:
            yield tr("it changes nothing yet; say what it modifies")


class OnHit(OnARoll, frozen=True):
    """What a hit that was rolled `on` so much or more also does. Its further `shots` bring no more of their
    own. A hit that `picks` goes to the dearest model of the target."""

    shots: Few = 0
    hits: Few = 0
    wounds: bool = False
    picks: bool = False

    NAME = later("On a high hit roll")
    EXAMPLE = {"on": 6, "hits": 1}
    SAYS = later("on a hit roll of {on}+")
    ALSO = (
        OnARoll.ALSO
        | {
            "shots": later("further attacks: {shots}"),
            "hits": later("further hits: {hits}"),
            "wounds": later("it wounds with no roll"),
            "picks": later("it strikes the dearest model"),
        }
        | InAttacks.ALSO
    )

    @property
    def editions(self) -> tuple[int, ...]:
        return (7,) if self.picks else self.EDITIONS


class OnWound(OnARoll, frozen=True):
    """What a wound that was rolled `on` so much or more also does."""

    ap: Modifier | None = None
    better_ap: Few = 0
    damage: Amount | None = None
    kills: bool = False

    NAME = later("On a high wound roll")
    EXAMPLE = {"on": 6, "mortal": 1}
    SAYS = later("on a wound roll of {on}+")
    ALSO = (
        OnARoll.ALSO
        | {
            "ap": later("AP becomes {ap}"),
            "better_ap": later("AP is {better_ap} better"),
            "damage": later("Damage becomes {damage}"),
            "kills": later("it kills outright"),
        }
        | InAttacks.ALSO
    )

    @property
    def editions(self) -> tuple[int, ...]:
        return (8,) if self.damage else (7,) if self.kills else self.EDITIONS


class WoundsOn(Carried, frozen=True):
    """The roll to wound, whatever the Toughness. With `by_save` it is the armour save of most of the target.
    A `poison` uses the usual roll if that is easier, and in close combat re-rolls against a weaker foe."""

    need: Need = 4
    by_save: bool = False
    poison: bool = False

    NAME = later("Wound on a fixed roll")
    SAYS = later("it wounds on {need}+ whatever the Toughness")
    ALSO = {
        "by_save": later("or on the target's armour save if that is lower"),
        "poison": later(
            "or as usual if that is easier, with a re-roll in close combat if Strength is higher"
        ),
    } | InAttacks.ALSO


class ChangeWeapon(Carried, frozen=True):
    """Changes a weapon's profile. `times` multiplies its shots or attacks."""

    shots: Amount | None = None
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    strength: Modifier = 0
    ap: Modifier | None = None
    better_ap: Few = 0
    damage: Amount | None = None
    more_damage: Few = 0
    best_damage: bool = False
    kills: bool = False

    NAME, GAIN = later("Change weapons"), 0.25
    EXAMPLE = {"better_ap": 1}
    SAYS = later("weapons change")
    ALSO = {
        "shots": later("shots become {shots}"),
        "times": later("{times} times the attacks"),
        "strength": later("Strength {strength:+}"),
        "ap": OnWound.ALSO["ap"],
        "better_ap": OnWound.ALSO["better_ap"],
        "damage": OnWound.ALSO["damage"],
        "more_damage": later("Damage {more_damage:+}"),
        "best_damage": later("the higher of two rolls for Damage"),
        "kills": OnWound.ALSO["kills"],
    } | InAttacks.ALSO

    @property
    def editions(self) -> tuple[int, ...]:
        is_damage = self.damage or self.more_damage or self.best_damage
        return (8,) if is_damage else (7,) if self.kills else self.EDITIONS

    def faults(self) -> Iterator[str]:
        if not self.clauses().keys() - InAttacks.ALSO.keys():
            yield tr("it changes nothing yet; say what it modifies")


class Reach(InAttacks, frozen=True):
    """Adds to the range of guns. Of `attacks`, only the weapons' kinds and names count."""

    by: Modifier = 6

    NAME = later("Change the range of guns")
    SAYS = later("{by:+}″ to the range of guns")

    def beyond_the_weapon(self) -> None:
        return None

    def faults(self) -> Iterator[str]:
        if self.attacks.clauses().keys() - {"kinds", "named"}:
            yield tr("a range goes only by the kind and name of the weapon")


class Backfire(Carried, frozen=True):
    """What a hit roll of 1 does to the firer, once the volley is over. A `wound` allows its saves, and a
    vehicle escapes it on 4+. A template rolls a die of its own, and on a 1 is not fired."""

    harm: Literal["slain", "mortal", "wound"] = "mortal"
    once: bool = False

    NAME, GAIN = later("Harm the firer on a 1"), -0.05
    SAYS = later("on a hit roll of 1 the firer {harm}")
    ALSO = {"once": later("once, however many are rolled")} | InAttacks.ALSO
    NAMES = {
        "harm": {
            "slain": later("is slain"),
            "mortal": later("takes a mortal wound"),
            "wound": later("takes a wound that it may save"),
        }
    }


class Pierces(Carried, frozen=True):
    """How its hits meet a vehicle's armour."""

    how: Literal["two_dice", "lance", "rending", "haywire", "graviton"] = "two_dice"

    NAME, EDITIONS = later("Pierce armour"), (7,)
    SAYS = later("against a vehicle, {how}")
    NAMES = {
        "how": {
            "two_dice": later("two dice are added to Strength"),
            "lance": later("no armour counts as more than 12"),
            "rending": later("each 6 to penetrate adds a D3"),
            "haywire": later("a 2 to 5 glances and a 6 penetrates, whatever the armour"),
            "graviton": later("only a 6 harms, which immobilises it and takes a hull point"),
        }
    }


class Inflicts(Carried, frozen=True):
    """A model that loses a wound to it, and lives, has other traits for a time."""

    traits: Traits = ()
    until: Until = "next_turn_end"

    NAME = later("Leave a mark on the wounded")
    EXAMPLE = {"traits": {"kind": "change", "stat": "S", "by": -1}}
    SAYS = later("a model that it wounds has this until {until}: {traits:and}")
    NAMES = {"until": UNTIL}


class Impact(Plain, frozen=True):
    """A model that has charged and reaches the foe scores one hit at its own Strength, at Initiative 10."""

    NAME, EDITIONS = later("Hit as it charges home"), (7,)
    SAYS = later("after charging it scores one hit at Initiative 10")


class StrengthRow(Wording, Struct, frozen=True):
    """It is for a `double` of that face, or for a total of at `least` so much. A shot that `strays` is aimed
    at the unit nearest to its target: any, or a `friend` of the firer."""

    double: Few = 0
    least: Number = 0
    strength: Few = 0
    small: bool = False
    strays: Literal["no", "any", "friend"] = "no"
    fizzles: bool = False
    traits: Traits = ()
    do: Effects = ()

    SAYS = later("a roll")
    ALSO = {
        "double": later("a double {double}"),
        "least": later("{least} or more"),
        "strength": later("Strength {strength}"),
        "small": later("a small blast"),
        "strays": later("{strays}"),
        "fizzles": later("no shot is fired"),
        "traits": later("{traits:and}"),
        "do": later("{do:and}"),
    }
    NAMES = {
        "strays": {
            "no": later("it is aimed as usual"),
            "any": later("it goes for the unit nearest to its target"),
            "friend": later("it goes for the firer's friend that is nearest to its target"),
        }
    }

    def spoken(self) -> str:
        first, *rest = [*map(self.clause, self.clauses())] or [super().spoken()]
        return f"{first}: {', '.join(rest)}"

    def is_for(self, dice: tuple[int, ...], total: int) -> bool:
        return (len(dice) > 1 and set(dice) == {self.double}) or 0 < self.least <= total


class StrengthTable(Carried, frozen=True):
    """A random Strength is rolled before the shot, and the first row that fits it is played."""

    rows: Annotated[tuple[StrengthRow, ...], Meta(max_length=12)] = ()

    NAME, GAIN = later("A table for a random Strength"), 0.0
    EXAMPLE = {"rows": {"double": 1, "fizzles": True}}
    SAYS = later("by the roll for its Strength: {rows}")

    def spoken(self) -> str:
        return tr(self.SAYS, rows=f"[{' | '.join(row.spoken() for row in self.rows)}]")

    @property
    def editions(self) -> tuple[int, ...]:
        return (7,) if any(row.small or row.strays != "no" for row in self.rows) else self.EDITIONS

    def row_for(self, dice: tuple[int, ...], total: int) -> StrengthRow | None:
        return next((row for row in self.rows if row.is_for(dice, total)), None)
