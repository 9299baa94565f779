"""The title's picture: the gate, under two ember moons."""

from __future__ import annotations

from functools import lru_cache
from io import BytesIO
from random import Random

import pygame
from pygame import Surface

_WIDTH, _HEIGHT = 1280, 720
_GATE = 900


def _glow(name: str, colour: str, x: float, y: float, radius: float, strength: float) -> str:
    stops = "".join(
        f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{strength * (1 - at) ** 2}"/>'
        for at in (0, 0.25, 0.5, 0.75, 1)
    )
    place = f'cx="{x}" cy="{y}" r="{radius}"'
    gradient = f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" {place}>{stops}</radialGradient>'
    return f'<defs>{gradient}</defs><circle {place} fill="url(#{name})"/>'


def _fade(name: str, top: int, bottom: int, *colours: str) -> str:
    stops = "".join(
        f'<stop offset="{n / (len(colours) - 1)}" stop-color="{c}"/>' for n, c in enumerate(colours)
    )
    line = f'gradientUnits="userSpaceOnUse" x1="0" y1="{top}" x2="0" y2="{bottom}"'
    return f'<defs><linearGradient id="{name}" {line}>{stops}</linearGradient></defs>'


def _battlements(left: float, right: float, top: float, bottom: float, teeth: int, fill: str) -> str:
    step = (right - left) / (2 * teeth - 1)
    edge = "".join(f"V{top + 16 * (n % 2)}H{left + step * (n + 1):.1f}" for n in range(2 * teeth - 1))
    return f'<path d="M{left} {bottom}{edge}V{bottom}Z" fill="{fill}"/>'


def _scene() -> str:
    rng = Random(5)
    parts = [
        _fade("sky", 0, 560, "#0e0a1a", "#261740", "#58336e"),
        f'<rect width="{_WIDTH}" height="570" fill="url(#sky)"/>',
    ]
    for _ in range(150):
        star = (
            f'cx="{rng.uniform(0, _WIDTH):.0f}" cy="{rng.uniform(0, 420):.0f}" '
            f'r="{rng.uniform(0.5, 1.3):.1f}"'
        )
        parts.append(f'<circle {star} fill="#e8e0ff" fill-opacity="{rng.uniform(0.15, 0.7):.2f}"/>')
    for number, (x, y, radius) in enumerate(((1090, 150, 62), (716, 112, 27))):
        parts += [
            _glow(f"moon{number}", "#ff7a3c", x, y, radius * 4, 0.6),
            f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#f79552"/>',
        ]
        for dx, dy, size in ((-0.35, -0.3, 0.2), (0.3, 0.2, 0.3), (-0.2, 0.5, 0.12), (0.4, -0.45, 0.1)):
            parts.append(
                f'<circle cx="{x + dx * radius}" cy="{y + dy * radius}" r="{size * radius}" fill="#e57c40"/>'
            )
    parts += [
        '<path d="M0 500Q160 420 330 470T640 440T1000 450T1280 410V570H0Z" fill="#33204e"/>',
        _glow("beyond", "#46e6aa", _GATE, 480, 330, 0.85),
        _fade("ground", 550, 720, "#3c2a5c", "#150f24"),
        f'<rect y="556" width="{_WIDTH}" height="170" fill="url(#ground)"/>',
        _fade("beam", 556, 800, "#62f0bc", "#2a3a56", "#150f24"),
        f'<path d="M{_GATE - 13} 556H{_GATE + 13}L{_GATE + 60} 720H{_GATE - 150}Z" '
        'fill="url(#beam)" opacity="0.7"/>',
        _glow("passage", "#a8ffe0", _GATE, 540, 150, 1),
        _battlements(-10, _GATE - 140, 462, 558, 22, "#1b1330"),
        _battlements(_GATE + 140, _WIDTH + 10, 462, 558, 8, "#1b1330"),
    ]
    for left in (_GATE - 153, _GATE + 13):
        parts += [
            f'<rect x="{left}" y="330" width="140" height="230" fill="#140e25"/>',
            _battlements(left - 7, left + 147, 286, 336, 5, "#140e25"),
            f'<path d="M{left + 64} 410V380Q{left + 70} 366 {left + 76} 380V410Z" fill="#f79552"/>',
        ]
    parts.append(  # one small figure holds the passage
        f'<g fill="#0b0816" transform="translate({_GATE} 558)"><ellipse rx="12" '
        'ry="3"/><circle cy="-38" r="4.5"/>'
        '<path d="M-6-33H6L8-14H4L4 0H1L0-13-1 0H-4V-14H-8Z"/><path d="M8.5 0V-56L9.5-63 10.5-56V0Z"/></g>'
    )
    for _ in range(240):
        x, depth = rng.randrange(_WIDTH), rng.random() ** 1.5
        y, tall = round(566 + 154 * depth), 4 + 15 * depth
        blades = "".join(
            f"M{x:.0f} {y:.0f}q0 {-tall / 2:.1f} {lean * tall:.1f} {-tall:.1f}" for lean in (-0.4, 0.05, 0.45)
        )
        parts.append(
            f'<path d="{blades}" fill="none" stroke="#d6d0e8" stroke-opacity="{rng.uniform(0.08, 0.3):.2f}"/>'
        )
    return "".join(parts)


@lru_cache(maxsize=1)
def title_art(size: tuple[int, int]) -> Surface:
    """Fills the window, keeping the gate in view whatever its shape."""
    scale = max(size[0] / _WIDTH, size[1] / _HEIGHT)
    width, height = size[0] / scale, size[1] / scale
    view = f"{(_WIDTH - width) * 0.75} {(_HEIGHT - height) * 0.6} {width} {height}"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="{view}">{_scene()}</svg>'
    )
    return pygame.image.load(BytesIO(svg.encode()), "title.svg").convert()
