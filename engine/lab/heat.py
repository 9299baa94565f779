"""Heat maps of the table."""

from __future__ import annotations

from collections import Counter
from io import BytesIO
from math import ceil

import numpy as np

from engine.games.registry import AnySetup

Ramp = tuple[tuple[int, int, int], ...]
"""From where nothing happened to where most did."""
COOL: Ramp = ((40, 16, 70), (56, 84, 140), (36, 146, 140), (100, 200, 96), (250, 230, 50))
HOT: Ramp = ((6, 4, 14), (90, 20, 110), (190, 56, 84), (248, 142, 16), (252, 250, 170))
_WIDEST, _TALLEST, _MARGIN, _RULED = 480, 720, 26, 12


def heat_map(setup: AnySetup, counts: Counter[int], ramp: Ramp) -> bytes:
    """A PNG. The scale goes by the root of the count, so that one crowded spot does not hide the rest."""
    from PIL import Image, ImageDraw, ImageOps

    columns, rows = map(ceil, setup.size)
    heat, scale = np.zeros(columns * rows), min(_WIDEST / columns, _TALLEST / rows)
    heat[list(counts)] = np.sqrt(list(counts.values()))
    shades = [np.interp(heat, np.linspace(0, heat.max() or 1, len(ramp)), c) for c in zip(*ramp, strict=True)]
    squares = Image.fromarray(np.dstack(shades).reshape(rows, columns, 3)[::-1].astype(np.uint8))
    table = squares.resize((round(columns * scale), round(rows * scale)), Image.Resampling.BICUBIC)
    for piece in setup.pieces:
        ImageDraw.Draw(table).polygon(
            [(x * scale, (rows - y) * scale) for x, y in piece.corners], None, "#ddd"
        )
    pen = ImageDraw.Draw(page := ImageOps.expand(table, _MARGIN, "#1d1927"))
    for inch in range(0, columns + 1, _RULED):
        pen.text((_MARGIN + inch * scale, page.height - _MARGIN / 2), str(inch), "#aaa1bc", anchor="mm")
    for inch in range(0, rows + 1, _RULED):
        pen.text((_MARGIN / 2, _MARGIN + (rows - inch) * scale), str(inch), "#aaa1bc", anchor="mm")
    page.save(picture := BytesIO(), "png")
    return picture.getvalue()
