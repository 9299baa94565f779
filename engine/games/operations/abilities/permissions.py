"""What a model may do that others may not, and the other way round."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.games.operations.abilities.ability import InAttacks, Plain, Topic, Trait
from engine.text.language import later, tr

Permission = Literal[
    "charge_after_advance", "charge_after_fall_back", "shoot_after_advance", "shoot_after_fall_back",
    "move_and_fire_heavy", "advance_and_fire_assault", "rapid_fire_at_full_range", "pick_out_characters",
    "shoot_unseen", "ignore_cover", "ignore_invulnerable", "fight_first", "intervene", "secure_objectives",
    "pass_morale", "move_through_cover", "pass_fear", "pass_pinning", "pass_regroup", "escape_sweep",
    "ignore_odds", "survive_instant_death", "split_fire", "fire_one_more", "join_units", "hit_and_run",
    "let_riders_charge", "cause_fear", "pin", "lob", "jink",
]  # fmt: skip
Ban = Literal["move", "advance", "shoot", "aim", "overwatch", "charge", "sweep", "go_to_ground"]

_BOTH = {
    "charge_after_advance": later("charge after advancing or running"),
    "move_and_fire_heavy": later("fire Heavy weapons as if it had not moved"),
    "rapid_fire_at_full_range": later("double Rapid Fire at any range"),
    "shoot_unseen": later("shoot at what it cannot see"),
    "ignore_cover": later("ignore the target's cover"),
    "ignore_invulnerable": later("ignore invulnerable saves"),
    "secure_objectives": later("hold an objective against any number that cannot"),
    "pass_morale": later("pass every morale test"),
    "move_through_cover": later("cross difficult ground at full speed"),
}
_EIGHTH = {
    "charge_after_fall_back": later("charge after falling back"),
    "shoot_after_advance": later("fire any gun after advancing"),
    "shoot_after_fall_back": later("shoot after falling back"),
    "advance_and_fire_assault": later("fire Assault weapons at full skill after advancing"),
    "pick_out_characters": later("shoot at a character that is not the nearest enemy"),
    "fight_first": later("fight among the chargers"),
    "intervene": later("intervene like a character"),
}
_SEVENTH = {
    "pass_fear": later("pass every fear test"),
    "pass_pinning": later("pass every pinning test"),
    "pass_regroup": later("regroup with no test, and act as usual"),
    "escape_sweep": later("fight on when a sweeping advance catches it"),
    "ignore_odds": later("test morale with nothing taken from its Leadership"),
    "survive_instant_death": later("lose one wound to what kills outright"),
    "split_fire": later("have one model or one vehicle's gun fire at a second target"),
    "fire_one_more": later("fire one more gun at full skill"),
    "join_units": later("join units, and be shielded on 2+"),
    "hit_and_run": later("leave combat after an Initiative test"),
    "let_riders_charge": later("let its passengers charge when they get out"),
    "cause_fear": later("cause fear, so that a foe that fails a Leadership test has Weapon Skill 1"),
    "pin": later("pin a unit that loses a wound to it and fails a Leadership test"),
    "lob": later("lob its shots onto side armour, scattering in full if unseen"),
    "jink": later("jink", "permission"),
}
IN_ATTACKS = frozenset(
    (
        *(
            "move_and_fire_heavy",
            "advance_and_fire_assault",
            "rapid_fire_at_full_range",
            "pick_out_characters",
        ),
        *("shoot_unseen", "ignore_cover", "ignore_invulnerable", "pin", "lob"),
    )
)
"""They can be for some attacks only."""
ONE_FOR_ALL = frozenset(
    (
        *("pass_morale", "pass_fear", "pass_pinning", "pass_regroup", "escape_sweep", "ignore_odds"),
        *("move_through_cover", "split_fire", "hit_and_run", "let_riders_charge", "cause_fear"),
    )
)
"""A unit has these if one of its models does. For the others all must."""


class May(InAttacks, frozen=True):
    """Lifts limits of the core rules."""

    what: Annotated[tuple[Permission, ...], Meta(min_length=1, max_length=10)] = ("charge_after_advance",)

    NAME = later("Lift a limit")
    SAYS = later("it may {what:and}")
    NAMES = {"what": _BOTH | _EIGHTH | _SEVENTH}

    @property
    def topics(self) -> tuple[Topic, ...]:
        return tuple((May, what) for what in self.what)

    @property
    def editions(self) -> tuple[int, ...]:
        return tuple(n for n, others in ((7, _EIGHTH), (8, _SEVENTH)) if others.keys().isdisjoint(self.what))

    @property
    def gain(self) -> float:
        return self.GAIN * len(self.what)

    def beyond_the_weapon(self) -> Trait | None:
        rest = tuple(what for what in self.what if what not in IN_ATTACKS)
        return replace(self, what=rest) if rest else None

    def faults(self) -> Iterator[str]:
        yield from () if IN_ATTACKS.issuperset(self.what) else self.no_attack()
        if self.if_ and "secure_objectives" in self.what:
            yield tr("holding an objective cannot depend on a condition")
        if not self.editions:
            yield tr("it mixes rules of both editions")


class MayNot(Plain, frozen=True):
    """Bars a unit from something, if one of its models has this."""

    what: Annotated[tuple[Ban, ...], Meta(min_length=1, max_length=8)] = ("advance",)

    NAME = later("Bar something")
    SAYS = later("it may not {what}")
    NAMES = {
        "what": {
            "move": later("move", "ban"),
            "advance": later("advance or run", "ban"),
            "shoot": later("shoot", "ban"),
            "aim": later("fire but with snap shots", "ban"),
            "overwatch": later("fire overwatch", "ban"),
            "charge": later("charge", "ban"),
            "sweep": later("make a sweeping advance", "ban"),
            "go_to_ground": later("go to ground", "ban"),
        }
    }

    @property
    def topics(self) -> tuple[Topic, ...]:
        return tuple((MayNot, what) for what in self.what)

    @property
    def editions(self) -> tuple[int, ...]:
        return self.EDITIONS if {"aim", "sweep", "go_to_ground"}.isdisjoint(self.what) else (7,)

    @property
    def gain(self) -> float:
        return -0.15 * len(self.what)
