"""One description of an attack, which serves the roll, the odds and the bots."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Literal, NamedTuple

from engine.core.dice import mean
from engine.games.operations.armies import Weapon

Cause = Literal["shooting", "overwatch", "melee", "psychic"]
Reroll = Literal["", "ones", "failed"]
NO_ROLL = 7
Chances = Sequence[tuple[int, float]]
"""Numbers, each with its probability."""


class Volley(NamedTuple):
    """Attacks with one weapon that are all rolled alike. `shots` has a number or dice for each attack's
    source. `hit` is None if it is automatic, and 7 or more if it cannot be made.

    Each shot of an `aimed` volley is a template. `facing` is the armour that it meets: front, side or rear.
    The highest `near_misses` faces that miss do so only by a modifier, and are not re-rolled.
    """

    cause: Cause
    weapon: Weapon
    hit: int | None
    strength: str
    reroll_hits: Reroll = ""
    reroll_wounds: Reroll = ""
    cover: bool = False
    modifiers: tuple[tuple[str, int], ...] = ()
    shots: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    snap: bool = False
    aimed: bool = False
    cover_save: int = NO_ROLL
    facing: int = 0
    near_misses: int = 0

    @property
    def mean_shots(self) -> float:
        return fsum(map(mean, self.shots))
