"""One description of an attack, which serves the roll, the odds and the bots."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum
from typing import NamedTuple, Self, TypeVar

from msgspec.structs import replace

from engine.core.dice import amounts, mean, parse_dice
from engine.games.operations.abilities.ability import Cause, Strike, Trait
from engine.games.operations.abilities.blows import ChangeWeapon, OnHit, OnWound, StrengthRow, StrengthTable
from engine.games.operations.abilities.permissions import May
from engine.games.operations.armies import Weapon

T = TypeVar("T", bound=Trait)
S = TypeVar("S", OnHit, OnWound)
NO_ROLL = 7
Chances = Sequence[tuple[int, float]]
"""Numbers, each with its probability."""


class Volley(NamedTuple):
    """Attacks with one weapon that are all rolled alike. `shots` has a number or dice for each attack's
    source. `hit` is None if it is automatic, and 7 or more if it cannot be made.

    Each shot of an `aimed` volley is a template. `facing` is the armour that it meets: front, side or rear.
    The highest `near_misses` faces that miss do so only by a modifier, and are not re-rolled. A `second_hit`
    is what a miss needs when great skill rolls it again. The `weapon` is as its `traits` leave it. The
    attackers have the keywords `by`, and are `away` from the target. The model `first` is hit first.
    """

    cause: Cause
    weapon: Weapon
    hit: int | None
    strength: str
    reroll_hits: str = ""
    reroll_wounds: str = ""
    cover: bool = False
    modifiers: tuple[tuple[str, int], ...] = ()
    shots: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    snap: bool = False
    aimed: bool = False
    cover_save: int = NO_ROLL
    facing: int = 0
    near_misses: int = 0
    second_hit: int = 0
    wound_bonus: int = 0
    reroll_armour: str = ""
    traits: tuple[Trait, ...] = ()
    by: frozenset[str] = frozenset()
    away: float = 0.0
    first: str = ""
    wounds_at_once: bool = False

    @property
    def mean_shots(self) -> float:
        return fsum(map(mean, self.shots))

    @property
    def suffered(self) -> Strike:
        return Strike(self.cause, self.weapon, self.by, self.away, suffers=True, is_a_mishap=not self.by)

    def having(self, kind: type[T]) -> list[T]:
        return [trait for trait in self.traits if isinstance(trait, kind)]

    def may(self, what: str) -> bool:
        return any(what in trait.what for trait in self.having(May))

    @property
    def times(self) -> int:
        return max((change.times for change in self.having(ChangeWeapon)), default=1)

    @property
    def kills(self) -> bool:
        return any(change.kills for change in self.having(ChangeWeapon))

    def given(self, traits: Sequence[Trait], edition: int) -> Self:
        """With more traits."""
        volley = self._replace(traits=(*self.traits, *traits))
        for change in (trait for trait in traits if isinstance(trait, ChangeWeapon)):
            volley = volley._replace(
                weapon=_changed(volley.weapon, change, edition),
                strength=plus(volley.strength, change.strength),
            )
        return volley._replace(cover=False) if volley.may("ignore_cover") else volley

    def sharpened(self, sparks: Iterable[OnWound], edition: int) -> Self:
        """As a high roll to wound leaves it."""
        changes = [
            ChangeWeapon(ap=spark.ap, better_ap=spark.better_ap, damage=spark.damage, kills=spark.kills)
            for spark in sparks
            if spark.ap is not None or spark.better_ap or spark.damage or spark.kills
        ]
        return self.given(changes, edition) if changes else self

    def as_rolled(self, dice: tuple[int, ...], total: int, edition: int) -> tuple[Self, StrengthRow | None]:
        """With its random Strength settled, and any row of its table."""
        row = next((row for table in self.having(StrengthTable) if (row := table.row_for(dice, total))), None)
        volley = self._replace(strength=str((row.strength if row else 0) or total))
        if row and row.small:
            rules = tuple("blast" if rule == "large_blast" else rule for rule in self.weapon.rules)
            volley = volley._replace(weapon=replace(self.weapon, rules=rules))
        return volley.given(row.traits, edition) if row else volley, row

    def strengths(self) -> Iterator[tuple[tuple[int, ...], int, float]]:
        """Each way that its Strength can fall: the dice if they are a double, the total, and its chance."""
        if self.strength.isdecimal() or not self.having(StrengthTable):
            yield from (((), total, share) for total, share in amounts(self.strength))
            return
        number, faces, bonus = parse_dice(self.strength)
        doubles, each = (
            {number * face + bonus: (face,) * number for face in range(1, faces + 1)},
            faces**-number,
        )
        for total, share in amounts(self.strength):
            if total in doubles:
                yield doubles[total], total, each
            if (rest := share - each * (total in doubles)) > each / 2:
                yield (), total, rest


def plus(amount: str, more: int) -> str:
    if not more:
        return amount
    if amount.isdecimal():
        return str(max(1, int(amount) + more))
    return str((dice := parse_dice(amount))._replace(bonus=max(dice.bonus + more, 1 - dice.number)))


def _changed(weapon: Weapon, change: ChangeWeapon, edition: int) -> Weapon:
    ap = weapon.ap
    if edition == 8:  # AP is taken from the save, whatever its sign
        ap = -abs(ap if change.ap is None else change.ap) - change.better_ap
    elif change.ap is not None or change.better_ap:  # AP names the worst save that it cancels
        ap = max(1, min(ap or NO_ROLL, change.ap or NO_ROLL) - change.better_ap) % NO_ROLL
    damage = plus(change.damage or weapon.damage, change.more_damage)
    return replace(weapon, shots=change.shots or weapon.shots, ap=ap, damage=damage)


class Die(NamedTuple):
    """One D6 of an attack. A failed face up to `again` is rolled again, for `second` if that is given; with
    `once`, only one die of them all is. `extras` are read with the `bonus`."""

    need: int
    again: int = 0
    once: bool = False
    second: int = 0
    bonus: int = 0
    extras: tuple[OnHit, ...] | tuple[OnWound, ...] = ()

    def is_rolled_again(self, face: int) -> bool:
        return face < self.need and face <= self.again

    def for_further_shots(self) -> Self:
        return self._replace(once=False, again=0) if self.once else self

    def passes(self) -> list[tuple[int, float]]:
        """The chance of each face that passes, with the re-roll unless that is only `once`."""
        again = 0 if self.once else max(0, min(self.again, self.need - 1, 6)) / 6
        second = self.second or self.need
        shares = ((face, ((face >= self.need) + again * (face >= second)) / 6) for face in range(1, 7))
        return [(face, share) for face, share in shares if share]

    @property
    def chance(self) -> float:
        return fsum(share for _, share in self.passes())


def sparks(extras: Iterable[S], face: int, bonus: int) -> list[S]:
    """Those that a face which has passed sets off."""
    return [extra for extra in extras if face >= extra.least_face(bonus)]


def highest_again(reroll: str, need: int, unmodified: int) -> int:
    return {"": 0, "ones": 1, "failed": min(need, unmodified) - 1}.get(reroll, need - 1)


def sure_from(extras: Iterable[OnHit | OnWound], bonus: int) -> int:
    """The lowest face that succeeds whatever is needed."""
    return min((max(2, extra.least_face(bonus)) for extra in extras if extra.succeeds), default=NO_ROLL)


def hit_die(volley: Volley) -> Die:
    """For one that must roll to hit."""
    assert volley.hit is not None
    reroll = volley.reroll_hits or "any" * bool(volley.second_hit)
    return Die(
        volley.hit,
        highest_again(reroll, volley.hit, volley.hit - volley.near_misses),
        reroll == "one",
        0 if volley.reroll_hits else volley.second_hit,
        sum(value for _, value in volley.modifiers),
        tuple(volley.having(OnHit)),
    )
