"""Traits that make something happen: when a player wants, or by themselves."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from engine.core.units import Inches
from engine.games.operations.abilities.ability import Keys, Plain, Topic
from engine.games.operations.armies import Weapon
from engine.rules.rule import Effects
from engine.rules.when import Roll
from engine.text.language import later, tr

Moment = Literal["turn_start", "card_start", "charged", "failed_morale", "destroyed", "turn_end"]
OwnName = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]*$")]


class OnATarget(Plain, frozen=True):
    """In its effects `this` is the user, and `other` the most wounded model of the target. The target has
    all of the keywords `only`. Of several in one ability, each has a `name`."""

    name: OwnName = ""
    target: Literal["itself", "friend", "enemy", "nearest"] = "itself"
    within: Inches = 6
    only: Keys = ()
    do: Effects = ()

    KEYWORDS = (*Plain.KEYWORDS, "only")
    UNSAID = ()
    ALSO = {
        "name": later("called “{name}”"),
        "within": later("within {within}"),
        "only": later("only for: {only:and}"),
    } | Plain.ALSO
    NAMES = {
        "target": {
            "itself": later("its own unit"),
            "friend": later("a friendly unit"),
            "enemy": later("an enemy unit in sight"),
            "nearest": later("the nearest enemy unit in sight"),
        }
    }

    def clauses_always(self) -> tuple[str, ...]:
        return () if self.target == "itself" else ("within",)

    def faults(self) -> Iterator[str]:
        if not self.do:
            yield tr("it does nothing yet; give it an effect")


class Deed(OnATarget, frozen=True):
    """Something that its player may have the model do in a `step` of its card. All the deeds of one ability
    share its `times`: in each `turn`, in the `game`, or in the game for the whole `army`. So do those of
    abilities that it `shares` them with. A unit is the target of one such once a turn."""

    step: Literal["move", "shoot"] = "shoot"
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    per: Literal["turn", "game", "army"] = "turn"
    instead_of_shooting: bool = False
    shares: OwnName = ""

    NAME = later("Something that it may do")
    EXAMPLE = {"do": {"kind": "heal"}}
    SAYS = later("{step}, {times} × {per}, on {target}: {do:and}")
    ALSO = {
        "instead_of_shooting": later("instead of shooting"),
        "shares": later("as a use of “{shares}”"),
    } | OnATarget.ALSO
    NAMES = OnATarget.NAMES | {
        "step": {"move": later("as its team moves"), "shoot": later("as its team shoots")},
        "per": {
            "turn": later("a turn", "per"),
            "game": later("a game", "per"),
            "army": later("an army", "per"),
        },
    }

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Deed, self.step),)


class Oftener(Plain, frozen=True):
    """More uses of the deeds of an `ability`."""

    ability: OwnName = ""
    more: Annotated[int, Meta(ge=1, le=10)] = 1

    NAME = later("Use an ability more often")
    EXAMPLE = {"ability": "Voice of Command"}
    SAYS = later("further uses of “{ability}”: {more}")


class Power(OnATarget, frozen=True):
    """A psychic power that the model knows. Its `charge` is the test that it needs in 8th edition, and the
    warp charges in 7th. There one with a `gun` is a witchfire, and is shot like that weapon."""

    charge: Annotated[int, Meta(ge=1, le=20)] = 6
    gun: Weapon | None = None

    NAME = later("A psychic power")
    EXAMPLE = {"target": "nearest", "within": 18, "do": {"kind": "mortal", "who": "other"}}
    SAYS = later("a power of warp charge {charge}, on {target}: {do:and}")
    ALSO = {"gun": later("shot as {gun}")} | OnATarget.ALSO

    @property
    def editions(self) -> tuple[int, ...]:
        return (7,) if self.gun else self.EDITIONS

    def shown(self, name: str, value: object, form: str = "") -> str:
        return value.brief() if isinstance(value, Weapon) else super().shown(name, value, form)

    def spoken(self) -> str:
        if self.gun:
            return tr("a witchfire of warp charge {charge}: {gun}", charge=self.charge, gun=self.gun.brief())
        return super().spoken()

    def faults(self) -> Iterator[str]:
        if not self.gun:
            yield from super().faults()
        elif not self.gun.range or self.gun.has_template or self.do:
            yield tr("the witchfire has a range, and uses no template")


class Whenever(Plain, frozen=True):
    """Happens by itself, once for the unit or for `each` model that has it. After `charged`, `other` is a
    model of the unit that it has reached."""

    at: Moment = "turn_start"
    each: bool = False
    roll: Roll | None = None
    do: Effects = ()

    NAME = later("Something that happens by itself")
    EXAMPLE = {"at": "turn_start", "do": {"kind": "heal"}}
    SAYS = later("{at}: {do:and}")
    ALSO = {"each": later("for each model"), "roll": later("on {roll}")} | Plain.ALSO
    NAMES = {
        "at": {
            "turn_start": later("at the start of each turn"),
            "card_start": later("before its team moves"),
            "charged": later("when it has charged home"),
            "failed_morale": later("when it fails a morale or pinning test"),
            "destroyed": later("when its unit is destroyed"),
            "turn_end": later("at the end of each turn"),
        }
    }

    @property
    def topics(self) -> tuple[Topic, ...]:
        return ((Whenever, self.at),)

    def faults(self) -> Iterator[str]:
        if not self.do:
            yield tr("it does nothing yet; give it an effect")


class Wields(Plain, frozen=True):
    """One more weapon for close combat, which it uses where that does most."""

    weapon: Weapon = Weapon("Blow")

    NAME = later("Have another way to strike")
    SAYS = later("it may strike with {weapon}")

    def shown(self, name: str, value: object, form: str = "") -> str:
        return value.brief() if isinstance(value, Weapon) else super().shown(name, value, form)

    def faults(self) -> Iterator[str]:
        if self.weapon.range:
            yield tr("it must be a melee weapon")
