"""The leanings by which one plan of the strategist differs from another."""

from __future__ import annotations

from cmath import rect
from hashlib import blake2b
from math import dist, pi
from statistics import fmean

from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.state import Battle, Model


def fancy(*about: str) -> float:
    """From −1 to 1, and always the same in the same mood."""
    return blake2b(repr((doctrine().mood, about)).encode()).digest()[0] / 127.5 - 1


def pull_on(view: Battle, model: Model) -> complex:
    """The way that a model is drawn, as x + yj, and what an inch of it is worth."""
    habits = doctrine()
    if not (habits.ahead or habits.aside or habits.gathers or habits.whim):
        return 0j
    here, pull = complex(*model.position), rect(habits.whim, pi * fancy(model.id))
    if enemy := min(view.enemies(model), key=lambda e: dist(e.position, model.position), default=None):
        pull += complex(habits.ahead, habits.aside) * _unit(complex(*enemy.position) - here)
    band = [friend.shape for friend in view.on_table(model.side)]
    middle = complex(fmean(base.x for base in band), fmean(base.y for base in band))
    return pull + habits.gathers * _unit(middle - here)


def _unit(way: complex) -> complex:
    return way / max(abs(way), 1.0)
