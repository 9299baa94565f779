"""The enemies that are free to charge, and where to stand against them."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, fsum

from engine.core.state import Side, opponent
from engine.games.skirmish.bots.tactician.worth import in_view, worth
from engine.games.skirmish.contact import held_by
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, Shape, gap, within
from engine.geometry.sweep import cut

TOGETHER = 9.0
"""Models this near to a point fight there as one body."""
_SCREEN = 2.0
"""An escort stands this far toward the enemy, where it can intercept a charge."""


def threats_to(view: Battle, side: Side) -> list[Model]:
    return [enemy for enemy in view.on_table(opponent(side)) if enemy.steady and not held_by(view, enemy)]


def exposure(view: Battle, threats: Sequence[Model], base: Shape) -> float:
    """From 0, where none of them could charge a base, toward 1 where many could."""
    near = (enemy for enemy in threats if within(enemy.shape, base, charge_allowance(view, enemy)))
    return 1 - 0.5 ** sum(in_view(view, enemy.shape, base) for enemy in near)


def screen(view: Battle, ward: Model) -> Point | None:
    """Between a model and the nearest enemy, if that could charge it within two turns."""
    enemies = (enemy for enemy in view.enemies(ward) if enemy.steady and not enemy.peaceful)
    enemy = min(enemies, key=lambda enemy: gap(enemy.shape, ward.shape), default=None)
    if enemy is None or gap(enemy.shape, ward.shape) > 2 * charge_allowance(view, enemy):
        return None
    return cut((ward.position, enemy.position), _SCREEN)[-1]


def weight_near(models: Sequence[Model], point: Point) -> float:
    """The worth of those that could soon join a fight at a point."""
    return fsum(worth(model) for model in models if dist(model.position, point) <= TOGETHER)
