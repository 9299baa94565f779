"""Traits for arriving, moving and riding."""

from typing import Literal

from engine.core.units import Inches
from engine.games.operations.abilities.ability import Keys, Plain, Topic
from engine.text.language import later


class Arrives(Plain, frozen=True):
    """How a unit comes on from reserve, if all its models can."""

    by: Literal["deep_strike", "outflank"] = "deep_strike"

    NAME = later("Deep strike or outflank")
    SAYS = later("from reserve it may {by}")
    NAMES = {"by": {"deep_strike": later("deep strike"), "outflank": later("outflank")}}

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Arrives, self.by),)


class Infiltrates(Plain, frozen=True):
    """The unit may deploy outside its zone, with its team, but never in the enemy's."""

    beyond: Inches = 9
    beyond_zone: Inches = 0
    charges: bool = True

    NAME = later("Infiltrate")
    SAYS = later("it may deploy anywhere outside the enemy's zone, more than {beyond} from every enemy")
    ALSO = {
        "beyond_zone": later("and more than {beyond_zone} from that zone"),
        "charges": later("then it may not charge in turn 1"),
    } | Plain.ALSO


class Scouts(Plain, frozen=True):
    """A move once both sides have deployed."""

    far: Inches = 6
    beyond: Inches = 9
    charges: bool = True

    NAME = later("Move before the battle")
    SAYS = later("after deployment it may move {far}, to end more than {beyond} from every enemy")
    ALSO = {"charges": Infiltrates.ALSO["charges"]} | Plain.ALSO


class KeepsOff(Plain, frozen=True):
    """Enemies that come on from reserve cannot be put near it."""

    within: Inches = 12

    NAME = later("Keep reserves away")
    SAYS = later("no enemy arrives from reserve within {within} of it")


class Dashes(Plain, frozen=True):
    """It needs no roll to advance or run."""

    far: Inches = 6

    NAME = later("Advance with no roll")
    SAYS = later("it advances or runs {far} with no roll")


class Carries(Plain, frozen=True):
    """Narrows whom a transport takes: models with all of `only` and none of `but`. A model with a `double`
    or `triple` keyword takes that many seats."""

    only: Keys = ()
    but: Keys = ()
    double: Keys = ()
    triple: Keys = ()

    NAME, GAIN = later("Limit who may ride"), 0.0
    EXAMPLE = {"but": "jump"}
    KEYWORDS = (*Plain.KEYWORDS, "only", "but", "double", "triple")
    SAYS = later("it carries infantry")
    ALSO = {
        "only": later("only for: {only:and}"),
        "but": later("other than: {but}"),
        "double": later("two seats for: {double}"),
        "triple": later("three seats for: {triple}"),
    } | Plain.ALSO
