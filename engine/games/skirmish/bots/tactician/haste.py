"""In a great battle most models have no way forward, and that is slow to find out."""

from __future__ import annotations

from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point, overlaps
from engine.geometry.sweep import cut

_A_GREAT_BATTLE = 60
_A_STEP, _A_PRESS = 1.0, 3


def is_hasty(view: Battle) -> bool:
    return len(view.models) > _A_GREAT_BATTLE


def is_in_the_press(view: Battle, model: Model, way: tuple[Point, ...]) -> bool:
    """Whether several bases are close about it, and one leaves no room for a step along its `way`."""
    close = view.near(model.position, model.shape.reach + _A_STEP, model.id)
    if len(close) < _A_PRESS:
        return False
    ahead = model.base_at(cut((model.position, *way), _A_STEP)[-1])
    return any(overlaps(ahead, other.shape) for other in close)
