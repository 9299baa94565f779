"""What a hint is made of."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from engine.bots.seats import Bot
from engine.core.decisions import Action, Decision
from engine.geometry.shapes import Point


class Advice(NamedTuple):
    """`lines` are arrows to draw on the table; one of a single point is a place."""

    action: Action
    what: str
    why: str
    lines: tuple[tuple[Point, ...], ...] = ()


class Helper(NamedTuple):
    """A bot that acts for a person. `could_act` names the models or units that can be asked about singly,
    and `for_one` gives the action of one of them, or None if it should wait."""

    stand_in: Bot
    could_act: Callable[[Decision], tuple[str, ...]]
    for_one: Callable[[Any, Decision, Random, str], Action | None]
