"""A photo, cut to the shape of a base."""

from __future__ import annotations

import pygame
from pygame import Surface

from scenes.table.photos import middle_of
from scenes.table.tokens import svg_image

_FINE = 120
"""A smaller picture is made at twice its size, so that it has no steps when it is turned."""


def cut_out(
    photo: Surface, room: tuple[float, float, float], pixels: int, turn: float, grey: float, dark: float
) -> Surface:
    """In the middle of a square of `pixels`. The `room` is a length, a width and a corner's radius."""
    fine = 2 if pixels < _FINE else 1
    side, (long, wide, corner) = pixels * fine, (max(1.0, each * fine) for each in room)
    face = Surface((round(long) + 4, round(wide) + 4), pygame.SRCALPHA)
    face.blit(pygame.transform.smoothscale(middle_of(photo, long / wide), face.size))
    if grey:
        faded = pygame.transform.grayscale(face)
        faded.set_alpha(round(255 * grey))
        face.blit(faded)
    face = pygame.transform.rotozoom(face, turn, 1) if turn else face
    whole = Surface((side, side), pygame.SRCALPHA)
    whole.blit(face, face.get_rect(center=(side // 2, side // 2)))
    level = round(255 * (1 - dark))
    outline = (
        f'<rect x="{-long / 2:.2f}" y="{-wide / 2:.2f}" width="{long:.2f}" height="{wide:.2f}" '
        f'rx="{corner:.2f}" transform="translate({side / 2} {side / 2}) rotate({-turn})" '
        f'fill="rgb({level},{level},{level})"/>'
    )
    whole.blit(svg_image(outline, whole.size), special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(whole, (pixels, pixels))
