"""Fitting bases into an area."""

from __future__ import annotations

from collections.abc import Sequence

from engine.geometry.areas import Area
from engine.geometry.shapes import Shape, overlaps

GRID_STEP = 0.5


def pack(bases: Sequence[Shape], inside: Sequence[Area], outside: Sequence[Area]) -> list[Shape]:
    """The bases that fit, in order, row by row: wholly within every area `inside`, clear of all `outside`."""
    placed: list[Shape] = []
    spots = inside[0].grid(GRID_STEP)
    for index, base in enumerate(bases):
        if index and base != bases[index - 1]:
            spots = inside[0].grid(GRID_STEP)  # another size may fit where the last did not
        for spot in spots:
            shape = base.at(spot)
            if (
                all(area.holds(shape) for area in inside)
                and not any(area.overlaps(shape) for area in outside)
                and not any(overlaps(shape, other) for other in placed)
            ):
                placed.append(shape)
                break
    return placed
