"""A panel is painted again only when what it shows has changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, TypeVar

from pygame import FRect, Surface

from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import BAD, MUTED, NIGHT, PANEL, RAISED, TEXT, toned

C = TypeVar("C")

PAD = 10
_MOST_PARTS = 8


class Panel(Generic[C]):
    def __init__(self, rect: FRect) -> None:
        self.rect = rect
        self.zoom = 1.0
        """For a panel that lays itself out by its pen's size."""
        self._painted: tuple[C, Surface] | None = None

    def paint(self, pen: Pen, content: C) -> None:
        """Draw from the panel's own top left."""

    def forget(self) -> None:
        """Something else has been drawn in its place."""
        self._painted = None

    def draw(self, pen: Pen, content: C) -> None:
        area = to_pixels(self.rect, pen.scale)
        if not area:
            return
        parts = [area.clip(rect) for rect in area.collideobjectsall([*pen.spoilt, *pen.changed])]
        parts = [area] if len(parts) > _MOST_PARTS else parts
        if self._painted is None or self._painted[0] != content or self._painted[1].size != area.size:
            own = Pen(Surface(area.size, 0, pen.surface), pen.scale * self.zoom)
            own.surface.fill(toned(PANEL))
            self.paint(own, content)
            own.surface.fill(toned(NIGHT), (0, area.height - own.px(2), area.width, own.px(2)))
            self._painted = content, own.surface
            parts = [area]
        for part in parts:
            pen.surface.blit(self._painted[1], part, part.move(-area.x, -area.y))
        pen.changed += parts


def draw_figures(pen: Pen, figures: Sequence[tuple[str, str, bool]], longest: int = 99) -> None:
    """The profile on a model's card: a name, a figure, and whether that is worse than it was."""
    width = pen.width - 2 * PAD
    pen.box(FRect(PAD, 45, width, 36), RAISED, 5)
    for index, (name, figure, worse) in enumerate(figures):
        middle, size = PAD + width * (index + 0.5) / len(figures), 14 - 2 * (len(figure) > longest)
        pen.text(name, middle, 45, 12, MUTED, align="centre")
        pen.text(figure, middle, 60, size, BAD if worse else TEXT, bold=True, align="centre")
