"""Traits of leaders, mobs, sentries and psykers."""

from engine.core.dice import Amount
from engine.core.units import Few, Inches
from engine.games.operations.abilities.ability import Need, Plain
from engine.rules.values import Number
from engine.text.language import later


class Leads(Plain, frozen=True):
    """In a field: those who have it may use the Leadership of its source."""

    NAME = later("Lend its Leadership")
    SAYS = later("they may use its Leadership")


class Mob(Plain, frozen=True):
    """The unit's Leadership may be its number of models, or that of another mob `within` so far."""

    within: Inches = 0

    NAME, EDITIONS = later("Take heart from numbers"), (8,)
    SAYS = later("its Leadership may be its number of models")
    ALSO = {"within": later("or that of such a friend within {within}")} | Plain.ALSO


class LosesAtMost(Plain, frozen=True):
    """A limit on the models that flee after a failed morale test."""

    count: Few = 1

    NAME, EDITIONS = later("Limit those who flee"), (8,)
    SAYS = later("of a failed morale test no more than {count} flee")


class Overwatch(Plain, frozen=True):
    """Better overwatch. A unit that `supports` fires for a friend within so far that is charged, and then
    fires no more overwatch that turn."""

    need: Need = 6
    supports: Inches = 0

    NAME = later("Fire better overwatch")
    EXAMPLE = {"need": 5}
    SAYS = later("its overwatch hits on {need}+")
    ALSO = {"supports": later("once a turn also for a friend within {supports}")} | Plain.ALSO


class Psyker(Plain, frozen=True):
    """How many powers it tries and denies in a turn. A test of `perils` or more brings them on."""

    casts: Few = 1
    denies: Few = 1
    perils: Number = 0

    NAME, EDITIONS = later("Use more powers"), (8,)
    EXAMPLE = {"casts": 2}
    SAYS = later("powers a turn: {casts} to try and {denies} to deny")
    ALSO = {"perils": later("perils on a test of {perils} or more")} | Plain.ALSO


class Smites(Plain, frozen=True):
    """Its own form of Smite. `strong` is for a high test."""

    within: Inches = 18
    wounds: Amount = "D3"
    strong: Amount = "D6"

    NAME, EDITIONS = later("Change its Smite"), (8,)
    SAYS = later("its Smite reaches {within}, for mortal wounds of {wounds}, or {strong} on a high test")
