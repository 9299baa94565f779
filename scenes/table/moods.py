"""Each scenario's colours, and its set of terrain."""

from __future__ import annotations

from typing import Literal, NamedTuple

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
    scenery: Literal["country", "war"] = "country"
    moons: Colour | None = None
    """Their light falls in two pools."""


PALETTES: dict[str, Palette] = {
    "ash": Palette(
        ground_low=(66, 63, 64),
        ground_high=(112, 106, 100),
        light=(132, 104, 80),
        grass=(150, 140, 122),
        leaves=(78, 96, 66),
        stone=(156, 152, 148),
        roof=(140, 88, 62),
        water=(76, 116, 120),
        crops=(176, 158, 116),
        timber=(116, 94, 76),
        scenery="war",
    ),
    "amethyst": Palette(
        ground_low=(66, 54, 90),
        ground_high=(110, 92, 136),
        light=(58, 176, 140),
        grass=(214, 208, 232),
        leaves=(40, 138, 112),
        stone=(168, 162, 186),
        roof=(176, 108, 72),
        water=(70, 160, 176),
        crops=(204, 190, 176),
        timber=(150, 116, 92),
        moons=(230, 128, 76),
    ),
    "countryside": Palette(
        ground_low=(62, 88, 54),
        ground_high=(108, 132, 78),
        light=(176, 172, 88),
        grass=(170, 196, 116),
        leaves=(58, 122, 56),
        stone=(164, 160, 150),
        roof=(168, 96, 64),
        water=(78, 142, 176),
        crops=(208, 180, 96),
        timber=(142, 106, 70),
    ),
}
