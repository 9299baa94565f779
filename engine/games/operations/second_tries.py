"""A unit's roll of several dice, with the re-roll that its abilities or a command point give it."""

from functools import lru_cache
from itertools import product
from math import fsum

from engine.core.dice import chance, parse_dice
from engine.games.operations.editions.eighth.stratagems import spend_if_ready
from engine.games.operations.state import REROLL, Operations
from engine.games.operations.units import Unit

_MOST_COUNTED = 4
"""Past so many dice, the chance leaves the re-roll out."""
_WORTH_A_POINT = ("charge", "psychic")


def _passing(count: int, faces: int, need: int) -> float:
    return chance(f"{count}D{faces}", need)


def dice_again(dice: tuple[int, ...], faces: int, which: str, need: int) -> int:
    """How many of the lowest dice are rolled again, where together they fell short of `need`."""
    if which == "ones":
        return dice.count(1)
    counts = {"one": (1,), "failed": (len(dice),), "any": range(1, len(dice) + 1)}.get(which, ())
    chances = {count: _passing(count, faces, need - sum(sorted(dice)[count:])) for count in counts}
    return max((count for count in chances if chances[count]), key=chances.__getitem__, default=0)


def chance_of(text: str, need: int, which: str) -> float:
    """That the dice make `need` or more, with such a re-roll."""
    number, faces, bonus = parse_dice(text)
    if not which or number > _MOST_COUNTED:
        return chance(text, need)
    return _counted(number, faces, need - bonus, which)


@lru_cache(maxsize=512)
def _counted(number: int, faces: int, need: int, which: str) -> float:
    def after(dice: tuple[int, ...]) -> float:
        if sum(dice) >= need or not (count := dice_again(dice, faces, which, need)):
            return float(sum(dice) >= need)
        return _passing(count, faces, need - sum(sorted(dice)[count:]))

    return fsum(map(after, product(range(1, faces + 1), repeat=number))) / int(faces**number)


def roll_for(
    game: Operations,
    unit: Unit,
    purpose: str,
    text: str,
    need: int,
    which: str,
    bonus: int,
    *,
    shown: bool = False,
) -> tuple[int, tuple[int, ...]]:
    """The total and the dice. `need` is what would serve, and is `shown` with a test."""
    faces, told = parse_dice(text).faces, need if shown else None
    roll = game.roll(purpose, text, unit.side, unit.models[0], need=told, bonus=bonus)
    short = need - (roll.total - sum(roll.dice))
    is_final = game.state.dice_used <= game.state.rolls_closed  # it has been amended
    if is_final or (roll.total >= need and which != "ones"):
        return roll.total, roll.dice
    count = dice_again(roll.dice, faces, which, short)
    if (
        not count
        and purpose in _WORTH_A_POINT
        and roll.total < need
        and dice_again(roll.dice, faces, "one", short)
    ):
        count = spend_if_ready(game, unit, "reroll")
    if not count:
        return roll.total, roll.dice
    kept = tuple(sorted(roll.dice)[count:])
    second = game.roll(
        purpose + REROLL,
        f"{count:d}D{faces}",
        unit.side,
        unit.models[0],
        need=told,
        bonus=need - short + sum(kept),
    )
    return second.total, (*kept, *second.dice)
