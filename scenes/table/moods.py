"""Each scenario's colours."""

from __future__ import annotations

from typing import NamedTuple

from scenes.ui.style import Colour


class Palette(NamedTuple):
    ground_low: Colour
    ground_high: Colour
    light: Colour
    grass: Colour
    leaves: Colour
    stone: Colour
    roof: Colour
    water: Colour
    crops: Colour
    timber: Colour


PALETTES: dict[str, Palette] = {
    "ash": Palette(
        ground_low=(54, 52, 54),
        ground_high=(98, 93, 90),
        light=(132, 104, 80),
        grass=(150, 140, 122),
        leaves=(78, 96, 66),
        stone=(156, 152, 148),
        roof=(122, 92, 78),
        water=(76, 116, 120),
        crops=(156, 140, 104),
        timber=(116, 94, 76),
    ),
    "amethyst": Palette(
        ground_low=(62, 46, 92),
        ground_high=(104, 80, 138),
        light=(58, 176, 140),
        grass=(214, 208, 232),
        leaves=(40, 138, 112),
        stone=(168, 162, 186),
        roof=(176, 108, 72),
        water=(70, 160, 176),
        crops=(204, 190, 176),
        timber=(150, 116, 92),
    ),
    "countryside": Palette(
        ground_low=(58, 88, 48),
        ground_high=(104, 134, 68),
        light=(176, 172, 88),
        grass=(170, 196, 116),
        leaves=(44, 104, 52),
        stone=(164, 160, 150),
        roof=(168, 96, 64),
        water=(78, 142, 176),
        crops=(208, 180, 96),
        timber=(142, 106, 70),
    ),
}
