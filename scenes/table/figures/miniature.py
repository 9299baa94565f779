"""A figure on its base as a picture, centred on the base."""

from __future__ import annotations

from cmath import rect
from collections.abc import Callable
from functools import lru_cache, wraps
from math import ceil, radians
from typing import NamedTuple

from pygame import Surface

from engine.core.state import Side
from engine.geometry.bases import Base
from scenes.table.figures.cut_out import cut_out
from scenes.table.figures.poses import Pose, posed, seated
from scenes.table.figures.shapes import LIGHT, Part, blend, code, lit, painted, path_of, placed
from scenes.table.figures.wardrobe import PAINTED_SLOTS, Figure, paint
from scenes.table.tokens import from_svg
from scenes.ui.style import INK, SIDE_COLOURS, WHITE, Colour

_SCALES_KEPT = 12
"""Enough for the camera's stops and the portraits."""
OVERHANG = 1.15
"""How far a figure may reach, in its base's radii. Bases touch in a fight."""
_HALF = 14
_FACINGS = 16
_MOST_SIGNS, _MOST_HEADS = 3, 20
_PINS = {
    "red": "M0-2.9A2.9 2.9 0 1 1-.01-2.9Z",
    "blue": "M0-3.8L3.8 0 0 3.8-3.8 0Z",
    "neutral": "M-2-2H2V2H-2Z",
}
PLAIN_BASE = Base("round", 25.4, 25.4)


class Look(NamedTuple):
    """All that decides a model's picture."""

    side: Side
    figure: Figure
    base: Base = PLAIN_BASE
    facing: float = 0.0
    dim: bool = False
    pose: Pose = "standing"
    passengers: tuple[tuple[Figure, ...], ...] = ()
    """Unit by unit."""
    photo: Surface | None = None
    """It takes the figure's place."""


def stepped(base: Base, facing: float) -> float:
    """A facing for the cache. Only a round base may be drawn some way off its own."""
    step = 360 / _FACINGS if base.kind == "round" else 1
    return round(facing / step) * step % 360


def _kept(draw: Callable[[Look, float], Surface]) -> Callable[[Look, float], Surface]:
    """Keep the pictures of only the latest scales, as a zoom by hand ends at a new one each time."""

    @lru_cache(maxsize=_SCALES_KEPT)
    def at(scale: float) -> Callable[[Look], Surface]:
        return lru_cache(maxsize=1024)(lambda look: draw(look, scale))

    return wraps(draw)(lambda look, scale: at(scale)(look))


@_kept
def image_of(look: Look, scale: float) -> Surface:
    """At `scale` pixels to the inch."""
    colour_of = _paints(look, fallen=False)
    if look.photo:
        image = _picture(look, scale, _base(look, scale, colour_of))
        _lay_photo(
            image,
            look,
            scale,
            *((0.35, 0.36) if look.dim else (0.4, 0.15) if look.pose == "lying" else (0, 0)),
        )
        over = _points(look, scale, colour_of) + _nose(look, colour_of) + _passenger_sign(look)
        image.blit(_picture(look, scale, over))
        return image
    signs = "" if _heads(look) else _passenger_sign(look)
    return _picture(look, scale, _base(look, scale, colour_of) + _figure(look, scale, colour_of) + signs)


@_kept
def fallen_image(look: Look, scale: float) -> Surface:
    """A body or a wreck, with no base. A disc or a diamond beside it tells its side."""
    look = look._replace(pose="lying", passengers=(), dim=False)
    colour_of, inch = _paints(look, fallen=True), _inch(look.base)
    stain = "".join(
        f'<ellipse rx="{size * _HALF * _length(look.base):.1f}" ry="{size * _HALF * 0.85:.1f}" '
        f'transform="rotate({-look.facing})" fill="{code(INK)}" fill-opacity="0.16"/>'
        for size in (1, 0.8)
    )
    at, size = rect(8.5, radians(-look.facing - 115)), min(1, inch / 22)
    side = (
        f'<path d="{_PINS[look.side]}" transform="translate({at.real:.2f} {at.imag:.2f}) scale({size:.2f})" '
        f'fill="{code(SIDE_COLOURS[look.side])}" stroke="{code(INK)}" stroke-width="0.8"/>'
    )
    if look.photo:
        image = _picture(look, scale, stain)
        _lay_photo(image, look, scale, 0.75, 0.3)
        image.blit(_picture(look, scale, side))
        return image
    return _picture(look, scale, stain + _figure(look, scale, colour_of) + side)


def portrait_of(look: Look, pixels: int) -> Surface:
    """Facing the reader and about `pixels` wide, for lists and cards."""
    if (look.figure.hull or look.figure.mount or look.photo) and look.base.kind != "round":
        base = Base(look.base.kind, 25.4 / _length(look.base), 25.4) if _length(look.base) < 5 else PLAIN_BASE
        return image_of(look._replace(base=base, facing=0.0, passengers=()), pixels)
    return image_of(look._replace(base=PLAIN_BASE, facing=270.0, passengers=()), pixels)


def _length(base: Base) -> float:
    return base.length_mm / base.width_mm


def _inch(base: Base) -> float:
    return 2 * _HALF / base.width


def _picture(look: Look, scale: float, svg: str) -> Surface:
    pixel = _inch(look.base) / scale
    reach = look.base.at(0, 0).reach * scale
    half = ceil(reach + min(reach, look.base.width * scale / 2) * (OVERHANG - 1) + 1 + scale / 18)
    return from_svg(svg, half * pixel, 2 * half)


def _paints(look: Look, *, fallen: bool) -> Callable[[str], Colour]:
    slots = tuple(getattr(look.figure, slot) for slot in PAINTED_SLOTS)
    grey, dark = (0.42, 0.14) if fallen else (0.35, 0.36) if look.dim else (0, 0)
    if fallen and look.figure.hull:
        grey, dark = 0.62, 0.32
    return lambda name: _colour(name, slots, look.side, grey, dark)


@lru_cache(maxsize=8192)
def _colour(name: str, slots: tuple[str, ...], side: Side, grey: float, dark: float) -> Colour:
    """Each + after a name is a step lighter, and each - a step darker."""
    plain = name.rstrip("+-")
    if plain in PAINTED_SLOTS:
        return _colour(slots[PAINTED_SLOTS.index(plain)] + name[len(plain) :], slots, side, grey, dark)
    colour = SIDE_COLOURS[side] if plain == "side" else paint(plain)
    if plain == "ember":  # it glows in a wreck
        return colour
    colour = lit(colour, max(-0.9, min(0.9, 0.26 * (name.count("+") - name.count("-")))))
    level = round(0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2])
    return blend(blend(colour, (level, level, level), grey), (26, 24, 32), dark)


@lru_cache(maxsize=1024)
def shapes_of(figure: Figure, pose: Pose, base: Base) -> tuple[Part, float]:
    """Its shapes, and by how much they were shrunk to keep to the base."""
    shapes, spine = posed(figure, pose, _length(base)), _HALF * (_length(base) - 1)

    def overhang(point: complex) -> float:
        along = max(0.0, abs(point.real) - spine)
        far = max(along, abs(point.imag)) if base.kind == "rectangle" else abs(complex(along, point.imag))
        return far / (_HALF * OVERHANG)

    points, share = [point for shape in shapes for point in shape.edge()], 1.0
    while points := [point for point in points if overhang(point * share) > 1]:
        share *= 0.98
    return (shapes if share == 1 else placed(shapes, 0, share)), share


def _heads(look: Look) -> Part:
    riders = tuple(rider for unit in look.passengers for rider in unit)[:_MOST_HEADS]
    if not (riders and look.figure.hull):
        return ()
    share = shapes_of(look.figure, look.pose, look.base)[1] * look.figure.size
    return placed(seated(look.figure, riders, _length(look.base), _inch(look.base)), 0, share)


def _figure(look: Look, scale: float, colour_of: Callable[[str], Colour]) -> str:
    shapes = shapes_of(look.figure, look.pose, look.base)[0] + _heads(look)
    pixel = _inch(look.base) / scale
    outline = pixel * (scale / 27) ** 0.6 * 0.8
    svg = painted(shapes, colour_of, LIGHT * rect(1, radians(look.facing)), pixel, outline)
    return f'<g transform="rotate({-look.facing})">{svg}</g>'


def _border(base: Base, scale: float) -> tuple[float, float]:
    """The widths of its dark edge and of its rim."""
    inch = _inch(base)
    rim = min(2.6, inch * 0.078 * base.width**0.35)
    rim = max(rim, min(4.2, 1.9 * inch / scale))  # from afar, the side matters more than the figure
    return min(1.0, 0.8 * inch / max(scale, 27)), rim


def _turn(look: Look) -> float:
    return 0 if look.base.kind == "round" else -look.facing


def photo_room(base: Base, scale: float) -> tuple[float, float, float]:
    """The length, width and corner radius of what lies inside the rim, in pixels."""
    inch, inset = _inch(base), sum(_border(base, scale))
    long, wide = _HALF * _length(base) - inset, _HALF - inset
    corner = inch * 0.08 if base.kind == "rectangle" else wide
    return 2 * long * scale / inch, 2 * wide * scale / inch, corner * scale / inch


def _lay_photo(image: Surface, look: Look, scale: float, grey: float, dark: float) -> None:
    """On a round base it stays upright, as most photos are taken from the front, until its model is down."""
    assert look.photo
    turn = 75 if look.base.kind == "round" and look.pose == "lying" else -_turn(look)
    image.blit(cut_out(look.photo, photo_room(look.base, scale), image.width, turn, grey, dark))


def _nose(look: Look, colour_of: Callable[[str], Colour]) -> str:
    """A photo does not show which way its model faces."""
    size, front = min(3.0, _inch(look.base) * 0.11), _HALF * _length(look.base)
    tip = path_of(front + size * step for step in (0.62, -0.9 + 0.95j, -0.9 - 0.95j))
    paints = f'fill="{code(colour_of("side+"))}" stroke="{code(INK)}" stroke-width="{size / 4:.2f}"'
    return f'<path d="{tip}Z" transform="rotate({-look.facing})" {paints}/>'


def _base(look: Look, scale: float, colour_of: Callable[[str], Colour]) -> str:
    """Red's rim is smooth and bright, Blue's darker with four white points, and a neutral one is broken."""
    base, inch = look.base, _inch(look.base)
    long, (edge, rim), turn = _HALF * _length(base), _border(base, scale), _turn(look)

    def plate(inset: float, paint: str) -> str:
        x, y = long - inset, _HALF - inset
        corner = inch * 0.08 if base.kind == "rectangle" else y
        box = f'x="{-x:.2f}" y="{-y:.2f}" width="{2 * x:.2f}" height="{2 * y:.2f}" rx="{corner:.2f}"'
        return f'<rect {box} transform="rotate({turn})" {paint}/>'

    ring = {
        "red": colour_of("coral"),
        "blue": blend(colour_of("side"), colour_of("navy"), 0.7 if scale >= 19 else 0),
    }
    top = blend(colour_of("side"), colour_of("earth"), 0.84)
    shadow = plate(0, 'fill-opacity="0.42"')
    svg = (
        f'<g transform="translate({edge * 1.2:.2f} {edge * 1.6:.2f})">{shadow}</g>'
        + plate(0, f'fill="{code(INK)}"')
        + plate(edge, f'fill="{code(ring.get(look.side, top))}"')
        + plate(edge + rim, f'fill="{code(top)}"')
    )
    if look.side == "neutral":
        dashes = f'stroke-width="{rim:.2f}" stroke-dasharray="{rim * 1.5:.2f} {rim * 1.1:.2f}"'
        svg += plate(edge + rim / 2, f'fill="none" stroke="{code(colour_of("side"))}" {dashes}')
    return svg + _points(look, scale, colour_of)


def _points(look: Look, scale: float, colour_of: Callable[[str], Colour]) -> str:
    if look.side != "blue":
        return ""
    base, long = look.base, _HALF * _length(look.base)
    size = min(_border(base, scale)[1], 2.9) * 1.65 * max(1, base.width) ** 0.15
    points = "".join(
        path_of(out * (far + size * step) for step in (0.25, -0.62 + 0.85j, -1.1, -0.62 - 0.85j)) + "Z"
        for out, far in ((1, long), (-1, long), (1j, _HALF), (-1j, _HALF))
    )
    return f'<path d="{points}" transform="rotate({_turn(look)})" fill="{code(colour_of("white+"))}"/>'


def _passenger_sign(look: Look) -> str:
    """On a closed transport, a white plate with a bust for each unit inside. It stays upright."""
    if not (count := min(len(look.passengers), _MOST_SIGNS)):
        return ""
    size = min(_inch(look.base) / 27, 1.1 / count**0.5)
    at = rect(_HALF * _length(look.base) * 0.42, radians(180 - look.facing))
    busts = "".join(
        f'<g transform="translate({13 * number - 6.5 * (count - 1)} 0)"><circle cy="-3.4" r="3.4"/>'
        '<path d="M-5.8 7Q-5.8 .6 0 .6T5.8 7Z"/></g>'
        for number in range(count)
    )
    return (
        f'<g transform="translate({at.real:.2f} {at.imag:.2f}) scale({size:.3f})" fill="{code(INK)}">'
        f'<rect x="{-6.5 * count - 3.5}" y="-10" width="{13 * count + 7}" height="20" rx="6" '
        f'fill="{code(WHITE)}" stroke="{code(INK)}" stroke-width="1.6"/>{busts}</g>'
    )
