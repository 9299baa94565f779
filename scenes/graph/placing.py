"""Where a label goes, so that it hides nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pygame import Rect

_WAYS = (
    (0, -1),
    (0, 1),
    (1, 0),
    (-1, 0),
    (0.7, -0.7),
    (-0.7, -0.7),
    (0.7, 0.7),
    (-0.7, 0.7),
    (0.3, -1),
    (-0.3, -1),
    (0.3, 1),
    (-0.3, 1),
    (1, -0.4),
    (-1, -0.4),
    (1, 0.4),
    (-1, 0.4),
)
_GAPS = (1, 8, 18, 30, 46, 66, 90, 120, 160, 210)
"""In layout units."""


def places_round(size: tuple[int, int], owners: Sequence[Rect], unit: float) -> Iterator[Rect]:
    """Places for a label beside some things, nearest first."""
    outermost: dict[tuple[float, float], Rect] = {}
    for gap in _GAPS:
        for dx, dy in _WAYS:
            if (owner := outermost.get((dx, dy))) is None:
                reaches = [box.centerx * dx + box.centery * dy for box in owners]
                owner = outermost[dx, dy] = owners[reaches.index(max(reaches))]
            across, down = (owner.width + size[0]) / 2, (owner.height + size[1]) / 2
            clear = max(abs(dx), abs(dy))
            x = owner.centerx + dx * (across / clear + gap * unit)
            y = owner.centery + dy * (down / clear + gap * unit)
            yield Rect((0, 0), size).move_to(center=(round(x), round(y)))


def first_free(places: Iterator[Rect], bounds: Rect, taken: Sequence[Rect]) -> Rect:
    """If none is free, the one that hides least."""
    tried = []
    for place in places:
        place.clamp_ip(bounds)
        if place.collidelist(taken) < 0:
            return place
        tried.append(place)

    def hidden(place: Rect) -> int:
        parts = (place.clip(taken[index]) for index in place.collidelistall(taken))
        return sum(part.width * part.height for part in parts)

    return min(tried, key=hidden)
