"""A picture behind an outline, to be moved, zoomed and turned."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect, Surface

from scenes.table.photos import surface_of

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_ZOOM, MOST_ZOOM = 0.4, 8.0
_DRAFT = 1100


class Framing:
    """At a `zoom` of 1 the picture just fills an outline that is `shape` times as wide as high. The
    `middle` of the outline is in shares of the picture's sides."""

    def __init__(self, image: Image, stem: str) -> None:
        self.stem, self.shape = stem, 1.0
        self._take(image)

    def _take(self, image: Image) -> None:
        self._image, self.zoom, self.middle = image, 1.0, (0.5, 0.5)
        self._draft = image.reduce(max(1, round(max(image.size) / _DRAFT))).convert("RGBA")
        self._seen: dict[object, Surface] = {}

    def turn(self) -> None:
        self._take(self._image.rotate(-90, expand=True))

    def _span(self) -> tuple[float, float]:
        """The shares of the picture's sides that the outline takes."""
        wider = self.shape * self._image.height / self._image.width
        return min(1, wider) / self.zoom, min(1, 1 / wider) / self.zoom

    def adjust(self, zoom: float = 1, by: tuple[float, float] = (0, 0)) -> None:
        """`by` is in shares of the outline. The picture cannot be pushed out of it."""
        self.zoom = max(LEAST_ZOOM, min(self.zoom * zoom, MOST_ZOOM))
        x, y = (
            0.5 + max(-abs(1 - span) / 2, min(at - 0.5 - moved * span, abs(1 - span) / 2))
            for at, moved, span in zip(self.middle, by, self._span(), strict=True)
        )
        self.middle = x, y

    def _box(self, image: Image, across: float = 1, down: float = 1) -> FRect:
        (x, y), (wide, high) = self.middle, self._span()
        box = FRect(0, 0, wide * across * image.width, high * down * image.height)
        return box.move_to(center=(x * image.width, y * image.height))

    def seen(self, size: tuple[int, int], across: float = 1, down: float = 1) -> Surface:
        """Quickly, and with so many times the outline's sides in view."""
        from PIL.Image import Resampling, Transform

        box = self._box(self._draft, across, down)
        if (key := (size, *box)) not in self._seen:
            corners = box.left, box.top, box.right, box.bottom
            view = self._draft.transform(size, Transform.EXTENT, corners, Resampling.BILINEAR)
            self._seen = dict([*self._seen.items()][-2:]) | {key: surface_of(view)}
        return self._seen[key]

    def cut(self, pixels: int) -> Image:
        """What is inside the outline. Where the picture does not reach, it is clear."""
        from PIL import Image

        box, whole = self._box(self._image), FRect((0, 0), self._image.size)
        share, part = min(1, pixels / max(box.size)), box.clip(whole)
        size, filled = (
            (max(1, round(r.width * share)), max(1, round(r.height * share))) for r in (box, part)
        )
        corners = part.left, part.top, min(part.right, whole.right), min(part.bottom, whole.bottom)
        image = self._image.resize(filled, Image.Resampling.LANCZOS, corners)
        if filled == size:
            return image
        clear = Image.new("RGBA", size)
        clear.paste(image, (round((part.left - box.left) * share), round((part.top - box.top) * share)))
        return clear
