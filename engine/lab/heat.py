"""Heat maps of the table."""

from __future__ import annotations

from collections import Counter
from io import BytesIO
from math import ceil

import numpy as np

from engine.core.terrain import Piece
from engine.files.games import AnySetup
from engine.skirmish.setup import Setup


def fixed_terrain(setup: AnySetup) -> tuple[tuple[float, float], list[Piece]]:
    """The table's size, and the pieces that are the same in every game."""
    if isinstance(setup, Setup):
        return setup.scenario.size, [piece for part in setup.scenario.parts for piece in part.pieces()]
    return setup.size, setup.pieces


def heat_map(setup: AnySetup, counts: Counter[int], colours: str) -> bytes:
    """A PNG. The scale goes by the root of the count, so that one crowded spot does not hide the rest."""
    from matplotlib.figure import Figure
    from matplotlib.patches import Polygon

    (width, depth), pieces = fixed_terrain(setup)
    grid = np.zeros(ceil(width) * ceil(depth))
    grid[list(counts)] = list(counts.values())
    figure = Figure(
        figsize=(5.2, 5.2 * min(depth / width, 1.5)), dpi=100, facecolor="#1d1927", layout="constrained"
    )
    axes = figure.add_subplot()
    extent = 0, ceil(width), 0, ceil(depth)
    axes.imshow(
        np.sqrt(grid).reshape(ceil(depth), -1),
        colours,
        origin="lower",
        extent=extent,
        interpolation="gaussian",
    )
    for piece in pieces:
        axes.add_patch(Polygon(piece.corners, fill=False, edgecolor="white", linewidth=0.8, alpha=0.7))
    axes.set(xticks=range(0, int(width) + 1, 12), yticks=range(0, int(depth) + 1, 12))
    axes.tick_params(colors="#aaa1bc", labelsize=8)
    figure.savefig(picture := BytesIO(), format="png", metadata={"Software": None})
    return picture.getvalue()
