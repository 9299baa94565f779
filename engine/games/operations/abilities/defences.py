"""Traits that keep a model alive, and what happens when a large one dies."""

from typing import Literal

from engine.core.dice import Amount
from engine.core.units import Few
from engine.games.operations.abilities.ability import InAttacks, Need, Plain, Topic
from engine.text.language import later


class Save(InAttacks, frozen=True):
    """A save that AP does not change. Of several, the best is used."""

    need: Need = 5
    sort: Literal["invulnerable", "cover"] = "invulnerable"

    NAME = later("Have an invulnerable save")
    SAYS = later("a {need}+ {sort}")
    NAMES = {"sort": {"invulnerable": later("invulnerable save"), "cover": later("cover save")}}

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Save, self.sort),)

    @property
    def editions(self) -> tuple[int, ...]:
        return (7,) if self.sort == "cover" else self.EDITIONS

    @property
    def gain(self) -> float:
        return (7 - self.need) / 12


class IgnoreWounds(Plain, frozen=True):
    """A roll for each wound that it would lose. Of several, the best is used. In 7th edition there is none
    against what kills outright."""

    need: Need = 5
    only: Literal["any", "mortal", "psychic", "perils"] = "any"

    NAME = later("Ignore wounds")
    SAYS = later("on {need}+ it ignores {only}")
    NAMES = {
        "only": {
            "any": later("a lost wound"),
            "mortal": later("a mortal wound"),
            "psychic": later("a mortal wound from a power or from perils"),
            "perils": later("a wound from perils"),
        }
    }

    @property
    def gain(self) -> float:
        return (7 - self.need) / (8 if self.only == "any" else 60)


class LessDamage(InAttacks, frozen=True):
    """Each attack's Damage is `halved`, rounding up, and then less `by` so much, but at least 1."""

    by: Few = 1
    halved: bool = False

    NAME, EDITIONS, GAIN = later("Take less Damage"), (8,), 0.2
    SAYS = later("Damage against it is {by} less, but at least 1")
    ALSO = {"halved": later("it is halved first")} | InAttacks.ALSO


class ShrugOff(Plain, frozen=True):
    """A roll against each heavy blow: Damage over 1 becomes 1, and a penetrating hit only glances."""

    on: Need = 6

    NAME = later("Shrug off a heavy blow")
    SAYS = later("on {on}+ Damage is cut to 1, or a penetrating hit only glances")


class Explodes(Plain, frozen=True):
    """When it is destroyed, before any passengers get out."""

    on: Need = 6
    within: Amount = "6"
    wounds: Amount = "D3"

    NAME, EDITIONS, GAIN = later("Explode"), (8,), 0.0
    SAYS = later("when destroyed it explodes on {on}+; mortal wounds to each unit within {within}″: {wounds}")
