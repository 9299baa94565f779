"""Glyphs and badges, drawn as SVG at any size."""

from __future__ import annotations

from functools import lru_cache, partial
from io import BytesIO

import pygame
from pygame import Surface

from scenes.ui.hint import Sign
from scenes.ui.style import INK, Colour, hex_of

# Outlines on a square from −10 to 10.
GLYPHS = {
    "crown": "M-8 6L-9-6-4-1 0-8 4-1 9-6 8 6Z",
    "star": "M0-9.5L2.6-3.3 9.3-2.8 4.2 1.6 5.8 8.2 0 4.7-5.8 8.2-4.2 1.6-9.3-2.8-2.6-3.3Z",
    "moon": "M3-8.5A9 9 0 1 0 8.5 4A7.5 7.5 0 0 1 3-8.5Z",
    "flag": "M-6.5-9H-3.7V-8H8.5L5-3.5 8.5 1H-3.7V9H-6.5Z",
    "sword": "M0-10L2.2-7V2H6V4.6H1.5V9.5H-1.5V4.6H-6V2H-2.2V-7Z",
    "claws": "M-6-8Q-10 1-6 8Q-3.5 0-6-8ZM0-10Q-4 1 0 10Q3 0 0-10ZM6-8Q2.5 1 6 8Q9 0 6-8Z",
    "spark": "M3-9L-6 2H-1L-3 9 6-2H1Z",
    "down": "M-8-5H8L0 8Z",
    "eye": "M-9.5 0Q0-11 9.5 0Q0 11-9.5 0ZM0-3.2A3.2 3.2 0 1 0 .01-3.2Z",
    "alarm": "M-2.4-9H2.4L1.5 3H-1.5ZM0 4.8A2.3 2.3 0 1 1-.01 4.8Z",
    "chevrons": "M-8-7H-4L1 0-4 7H-8L-3 0ZM0-7H4L9 0 4 7H0L5 0Z",
    "pause": "M-6-7H-1.8V7H-6ZM1.8-7H6V7H1.8Z",
    "gem": "M-5-7H5L9-2 0 9-9-2Z",
    "shield": "M0-9L8-6Q8 5 0 9.5Q-8 5-8-6Z",
    "cross": "M-7-4.5L-4.5-7 0-2.5 4.5-7 7-4.5 2.5 0 7 4.5 4.5 7 0 2.5-4.5 7-7 4.5-2.5 0Z",
    "target": "M0-9A9 9 0 1 1-.01-9ZM0-6A6 6 0 1 0 .01-6ZM0-3.2A3.2 3.2 0 1 1-.01-3.2Z",
    "query": (
        "M-6-4Q-6-9.5 0-9.5T6-4.5Q6-1.5 3 .2 1.6 1 1.6 3.2H-1.8Q-2-.4 .8-2 2.4-3 2.4-4.4 2.2-6.3 "
        "0-6.3T-2.5-4ZM0 5A2.2 2.2 0 1 1-.01 5Z"
    ),
    "flame": "M0-10L3-1.5 7.5-6Q10 8.5 0 8.5T-7.5-6L-3-1.5ZM0 1L-2.6 6.5H2.6Z",
    "hourglass": "M-6.5-8.5H6.5V-6L1.6 0 6.5 6V8.5H-6.5V6L-1.6 0-6.5-6Z",
    "drop": "M0-9.5Q7 0 6 3.5A6 6 0 0 1-6 3.5Q-7 0 0-9.5Z",
}

Badge = tuple[str, Colour]


def svg_image(body: str, size: tuple[int, int]) -> Surface:
    """SVG whose units are pixels."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'
    return pygame.image.load(BytesIO(svg.encode()), "a.svg").convert(Surface((1, 1), pygame.SRCALPHA))


def from_svg(body: str, reach: float, pixels: int) -> Surface:
    """SVG on a square that reaches `reach` each way from the origin."""
    centred = f"translate({pixels / 2} {pixels / 2}) scale({pixels / 2 / reach:.5f})"
    return svg_image(f'<g transform="{centred}">{body}</g>', (pixels, pixels))


@lru_cache(maxsize=256)
def badge_image(badge: Badge, pixels: int) -> Surface:
    glyph, colour = badge
    disc = f'<circle r="12.5" fill="{hex_of(colour)}" stroke="{hex_of(INK)}" stroke-width="2.5"/>'
    return from_svg(f'{disc}<path d="{GLYPHS[glyph]}" fill="{hex_of(INK)}"/>', 14, pixels)


def sign_of(badge: Badge, text: str) -> Sign:
    return Sign(partial(badge_image, badge), text)
