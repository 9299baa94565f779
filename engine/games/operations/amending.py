"""Which of the last rolls can be changed: by the referee, or for command points."""

from typing import NamedTuple

from engine.core.decisions import Decision, Done, Refusal, refuse
from engine.core.events import DiceRolled
from engine.core.referee import CAUSE, MOST_ADDED, Amend
from engine.core.state import Side
from engine.games.operations.editions.eighth.stratagems import OWN_ROLLS, Stratagem, check_stratagem, cost_of
from engine.games.operations.state import REROLL, Battle
from engine.games.operations.steps import Ask
from engine.games.operations.units import OpenRoll

_LOW_IS_GOOD = ("morale", "explodes", "perils")
_TELLING = ("charge", "psychic", "deny", "morale", "explodes", "perils", "reserves", "damage")
_FEW_SAVES, _BEST_FACE = 2, 6
_MIDDLING = 5
"""A die that is added up is worth rolling again if it shows less."""


class Offer(NamedTuple):
    """A stratagem that stands beside a roll."""

    stratagem: Stratagem
    cost: int
    roll: DiceRolled
    action: Amend

    @property
    def is_weighty(self) -> bool:
        """Whether much hangs on it, as it does not on one die of a volley."""
        roll = self.roll
        is_last_hope = roll.purpose == "save" and len(roll.dice) <= _FEW_SAVES
        return is_last_hope or roll.purpose.removesuffix(REROLL) in _TELLING


def open_rolls(state: Battle) -> list[OpenRoll]:
    """Those since the last action that mattered. The referee's own dice are no part of the game."""
    return [each for each in state.open_rolls if each.roll.purpose != CAUSE]


def check_amendment(state: Battle, amend: Amend) -> Refusal | None:
    if (
        len(set(amend.again)) < len(amend.again)
        or abs(amend.by) > MOST_ADDED
        or min(amend.again, default=0) < 0
    ):
        return refuse(CAUSE, "Name each die once, and add or take at most {most}.", most=MOST_ADDED)
    if not (amend.again or amend.by or amend.passes):
        return refuse("turn", "That would change nothing.")
    if amend.stratagem and (amend.by or len(amend.again) + amend.passes != 1):
        return refuse("stratagems", "A stratagem re-rolls one die, or passes one morale test.")
    if amend.roll >= state.dice_used and amend.purpose and amend.skipped >= 0:
        return None  # as a save has it: before its roll, where it is paid for
    if (found := next((each for each in open_rolls(state) if each.first == amend.roll), None)) is None:
        return refuse(CAUSE, "Only the rolls of the last action can be changed, and each once.")
    if max(amend.again, default=0) >= len(found.roll.dice):
        return refuse(CAUSE, "That roll has no such die.")
    if amend.passes and (
        found.roll.passed is not False or found.roll.purpose.removesuffix(REROLL) != "morale"
    ):
        return refuse("stratagems", "That is not a failed morale test.")
    if not amend.stratagem:
        return None
    if amend.again and (found.is_final or found.roll.purpose not in OWN_ROLLS):
        return refuse("stratagems", "That roll is settled: re-rolled or passed already, or a mission's.")
    return check_stratagem(state, found.roll.side, "pass_morale" if amend.passes else "reroll", found.card)


def _worst(roll: DiceRolled) -> int | None:
    """The die that its side would most like to roll again, if it would any."""
    if roll.purpose in _LOW_IS_GOOD:
        return None if roll.passed is (roll.purpose == "morale") else roll.dice.index(max(roll.dice))
    lowest = min(roll.dice)
    if roll.each:
        has_failed = lowest < (roll.need or 0)
    elif roll.passed is None or roll.under:
        has_failed = not roll.passed and lowest < _MIDDLING
    else:  # only if the best face would pass it
        has_failed = roll.total < (roll.need or 0) <= roll.total - lowest + _BEST_FACE
    return roll.dice.index(lowest) if has_failed else None


def _is_barred(roll: DiceRolled, asked: Decision | None) -> bool:
    """Whether it is a charge that would reach in a straight line, and has found no way in."""
    has_no_way = asked and asked.kind == Ask.CHARGE_MOVE and tuple(asked.choices) == (Done(),)
    return bool(has_no_way and roll.purpose == "charge" and min(roll.dice) < _BEST_FACE)


def offers(state: Battle, side: Side, asked: Decision | None = None) -> list[Offer]:
    """What the side could do with command points about the rolls that went badly for it."""
    found = []
    for first, roll, _, _ in open_rolls(state) if state.command else ():
        worst = roll.dice.index(min(roll.dice)) if _is_barred(roll, asked) else _worst(roll)
        ways: dict[Stratagem, Amend] = {"pass_morale": Amend(first, passes=True, stratagem=True)}
        if worst is not None:
            ways["reroll"] = Amend(first, (worst,), stratagem=True)
        found += [
            Offer(stratagem, cost_of(state, stratagem), roll, amend)
            for stratagem, amend in ways.items()
            if roll.side == side and not check_amendment(state, amend)
        ]
    return found
