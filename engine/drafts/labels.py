"""What the editor calls the kinds of terrain, and the values that it offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from engine.text.language import later

TERRAIN_NAMES = {
    "building": later("Building"),
    "tower": later("Tower"),
    "high_wall": later("High wall"),
    "rock": later("Rock"),
    "wood": later("Wood"),
    "marsh": later("Marsh"),
    "stream": later("Stream"),
    "crop_field": later("Crop field"),
    "hedge": later("Hedge"),
    "fence": later("Fence"),
    "low_wall": later("Low wall"),
    "ruin": later("Ruin"),
    "house": later("House"),
    "river": later("River"),
    "bridge": later("Bridge"),
    "road": later("Road"),
    "basin": later("Basin"),
}

Choices = Sequence[tuple[str, Any]]
Offers = Mapping[str, Choices]
"""For a field such as `Tasks.deck`, the values that its type does not name."""
