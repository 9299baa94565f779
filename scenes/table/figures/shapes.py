"""The shapes that a part is made of, and how they are painted under one light."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scenes.ui.style import Colour

LIGHT = complex(-1, -1) / abs(complex(1, 1))
"""Towards the north-west, as SVG's y runs south."""
_OUTLINE = "#120e18"
_SUN, _SHADE = (255, 248, 226), (16, 13, 26)


class Shape(NamedTuple):
    """`assets/art/people.toml` explains the forms."""

    paint: str
    form: str
    points: tuple[complex, ...]
    size: float = 0.0
    """A disc's radius, or a line's width."""
    flat: bool = False

    def edge(self) -> Iterator[complex]:
        """Points of its outline, near enough for fitting it on a base."""
        points = self.points
        if self.form == "blob":
            for index, point in enumerate(points):
                yield (points[index - 2] + 6 * points[index - 1] + point) / 8
        else:
            reach = self.size if self.form == "disc" else self.size / 2
            yield from (point + reach * point / (abs(point) or 1) for point in points)


Part = tuple[Shape, ...]


def parsed(text: str) -> Part:
    return tuple(
        shape for line in text.replace(";", "\n").split("\n") if line.strip() for shape in _read(line)
    )


def _read(line: str) -> Part:
    marked, form, *rest = line.split()
    points = [complex(*map(float, word.split(","))) for word in rest if "," in word]
    size = next((float(word) for word in rest if "," not in word), 0.0)
    if form in ("box", "oval"):
        a, b = points
        if form == "oval":  # a blob through these eight is an ellipse
            corners = (1, 0.414), (0.414, 1), (-0.414, 1), (-1, 0.414)
            points = [a + sign * complex(x * b.real, y * b.imag) for sign in (1, -1) for x, y in corners]
        else:
            points = [a, complex(b.real, a.imag), b, complex(a.real, b.imag)]
        form = "blob" if form == "oval" else "poly"
    if "|" in marked:
        points += [point.conjugate() for point in points[::-1] if point.imag]
    shape = Shape(marked.lstrip(".=|"), form, tuple(points), size, "." in marked)
    return (shape, *mirrored([shape])) if "=" in marked else (shape,)


def mirrored(part: Iterable[Shape]) -> Part:
    return tuple(shape._replace(points=tuple(z.conjugate() for z in shape.points)) for shape in part)


def placed(part: Iterable[Shape], at: complex = 0, turn: complex = 1) -> Part:
    """Turned and scaled by multiplying with `turn`, and then moved."""
    return tuple(
        Shape(paint, form, tuple([at + turn * z for z in points]), size * abs(turn), flat)
        for paint, form, points, size, flat in part
    )


def stretched(part: Iterable[Shape], times: float) -> Part:
    """Longer from nose to tail. Discs stay round."""
    return tuple(
        shape._replace(points=tuple(complex(z.real * times, z.imag) for z in shape.points)) for shape in part
    )


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """Paint is no signal, so the colour settings leave it alone."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def lit(colour: Colour, light: float) -> Colour:
    """Warmer in the light, up to 1, and cooler in the shade, down to −1."""
    return blend(colour, _SUN if light > 0 else _SHADE, abs(light))


@lru_cache(maxsize=4096)
def code(colour: Colour, light: float = 0.0) -> str:
    return "#{:02x}{:02x}{:02x}".format(*lit(colour, light))


def path_of(points: Iterable[complex]) -> str:
    return "M" + " ".join([f"{z.real:.2f} {z.imag:.2f}" for z in points])


def curve_of(points: tuple[complex, ...]) -> str:
    """A closed curve that touches the middle of each side."""
    steps = [z for a, b in zip(points, (*points[1:], points[0]), strict=True) for z in (a, (a + b) / 2)]
    return f"{path_of(steps[-1:])}Q{path_of(steps)[1:]}Z"


@lru_cache(maxsize=8192)
def _element(shape: Shape) -> tuple[str, complex, float]:
    """The start of its SVG, its middle and its radius."""
    points = shape.points
    if shape.form == "disc":
        at = points[0]
        return f'<circle cx="{at.real:.2f}" cy="{at.imag:.2f}" r="{shape.size:.2f}"', at, shape.size
    path = curve_of(points) if shape.form == "blob" else path_of(points) + "Z" * (shape.form == "poly")
    middle = sum(points) / len(points)
    return f'<path d="{path}"', middle, sum(abs(z - middle) for z in points) / len(points)


def painted(
    part: Part, colour_of: Callable[[str], Colour], light: complex, pixel: float, outline: float
) -> str:
    """As SVG. `light` is the way to the light in the part's own frame, and `pixel` the size of one."""
    svg = [
        f'<g stroke="{_OUTLINE}" stroke-width="{outline:.2f}" stroke-miterlimit="2" stroke-linecap="round">'
    ]
    for number, shape in enumerate(part):
        (start, middle, radius), colour = _element(shape), colour_of(shape.paint)
        if shape.form == "line":
            if not shape.flat:
                svg.append(f'{start} fill="none" stroke-width="{shape.size + 1.5 * outline:.2f}"/>')
            svg.append(f'{start} fill="none" stroke="{code(colour)}" stroke-width="{shape.size:.2f}"/>')
        elif shape.flat:
            svg.append(f'{start} fill="{code(colour)}" stroke="none"/>')
        else:  # the outline goes under the paint, so that it eats none of a small shape
            svg.append(f'{start} fill="none" stroke-width="{1.6 * outline:.2f}"/>')
            fill = code(colour)
            if radius > 2.6 * pixel:
                a, b, fill = middle + light * radius, middle - light * radius, f"url(#g{number})"
                svg.append(
                    f'<linearGradient id="g{number}" gradientUnits="userSpaceOnUse" x1="{a.real:.1f}" '
                    f'y1="{a.imag:.1f}" x2="{b.real:.1f}" y2="{b.imag:.1f}">{_stops(colour)}</linearGradient>'
                )
            svg.append(f'{start} fill="{fill}" stroke="none"/>')
    return "".join(svg) + "</g>"


@lru_cache(maxsize=1024)
def _stops(colour: Colour) -> str:
    stops = (0, 0.42), (0.42, 0.0), (0.6, 0.0), (1, -0.4)
    return "".join(f'<stop offset="{at}" stop-color="{code(colour, light)}"/>' for at, light in stops)
