"""Troopers and hulls as SVG."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from engine.core.state import Side
from engine.games.operations.state import Battle
from engine.games.operations.units import Model
from engine.games.operations.wording.phrasing import phrasing_of
from engine.geometry.bases import Base
from scenes.table.tokens import GLYPHS, from_svg
from scenes.ui.style import INK, SIDE_COLOURS, WHITE, Colour, hex_of, mix, side_text

_GUN = "M-9-3H9V0H1V2H-2L-3 7H-6.5L-5 1H-9Z"
_CANNON = "M-9-5H3V-3H10V1H3V4H-2V8H-6V4H-9Z"
_STRIDER = "M-8-6H2L5-3V3L2 6H-8ZM-5-11H11V-7H-5ZM-5 7H7L11 9 7 11H-5Z"
_WINGS = "M13 0L3-3-3-12-7-12-5-3-10-3-13-6-13 6-10 3-5 3-7 12-3 12 3 3Z"


class Look(NamedTuple):
    side: Side
    glyph: str
    base: Base
    facing: float = 0.0
    dim: bool = False


def glyph_of(state: Battle, model: Model) -> str:
    is_piercing = phrasing_of(state).is_piercing
    keywords, guns = model.type.keywords, [weapon for weapon in model.weapons if weapon.range]
    holds = {
        _WINGS: model.type.min_move > 0,
        _STRIDER: "walker" in keywords,
        "transport": model.type.capacity > 0,
        GLYPHS["crown"]: state.units[model.unit].sheet.warlord and "character" in keywords,
        GLYPHS["moon"]: "psyker" in keywords,
        GLYPHS["star"]: "character" in keywords,
        _CANNON: any(gun.kind == "heavy" or is_piercing(gun) for gun in guns),
        GLYPHS["claws"]: any(weapon.kind == "melee" and weapon.ap for weapon in model.weapons),
        _GUN: any(gun.kind in ("assault", "rapid_fire") for gun in guns),
    }
    return next((glyph for glyph in holds if holds[glyph]), GLYPHS["axe"])


def look_of(state: Battle, model: Model, *, dim: bool = False) -> Look:
    facing = 0.0 if model.base.kind == "round" else model.facing
    return Look(
        model.side,
        glyph_of(state, model),
        model.base,
        facing,
        dim,
    )


def _trooper(look: Look, colour: Colour, rim: Colour, ink: Colour) -> str:
    face = 'circle r="10.4"' if look.side == "red" else 'path d="M0-13L13 0 0 13-13 0Z"'
    glyph = GLYPHS["shield"] if look.glyph == "transport" else look.glyph
    return (
        f'<circle r="14" fill="{hex_of(INK)}"/><circle r="13.2" fill="{hex_of(rim)}"/>'
        f'<circle r="10.9" fill="{hex_of(mix(colour, INK, 0.5))}"/>'
        f'<{face} fill="{hex_of(mix(colour, INK, 0.12))}"/>'
        f'<path d="{glyph}" transform="scale(0.8)" fill="{hex_of(ink)}"/>'
    )


def _hull(look: Look, colour: Colour, rim: Colour, ink: Colour) -> str:
    """It points along x, and is 28 wide."""
    long, dark = 14 * look.base.length_mm / look.base.width_mm, hex_of(mix(colour, INK, 0.72))
    corner = 1 if look.base.kind == "rectangle" else 14

    def box(x: float, y: float, paint: str, rounding: float = 1) -> str:
        return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="{rounding}" {paint}/>'

    body = box(long - 0.5, 13.5, f'fill="{dark}" stroke="{hex_of(rim)}"', corner)
    if look.glyph in (_WINGS, _STRIDER):
        return (
            body + f'<path d="{look.glyph}" transform="scale({min(long, 15) / 14})" '
            f'fill="{hex_of(colour)}" stroke="{hex_of(ink)}" stroke-width="0.6"/>'
        )
    links = "".join(f"M{x}-12.5V-9M{x} 9V12.5" for x in range(-int(long) + 3, int(long) - 1, 2))
    body += f'<path d="{links}" stroke="{hex_of(mix(colour, INK, 0.45))}" stroke-width="0.8"/>'
    deck = f"M{2 - long}-8.5H{long - 6}L{long - 1.5} 0 {long - 6} 8.5H{2 - long}Z"
    body += f'<path d="{deck}" fill="{hex_of(mix(colour, INK, 0.2))}"/>'
    top = (
        box(5, 5, f'fill="{dark}"', 5)
        if look.side == "red"
        else f'<path d="M0-6.5L6.5 0 0 6.5-6.5 0Z" fill="{dark}"/>'
    )
    if look.glyph == "transport":
        return (
            body
            + top
            + f'<path d="M{4 - long}-5V5M{6 - long}-5V5" stroke="{hex_of(ink)}" stroke-width="0.7"/>'
        )
    return body + top + f'<path d="M0 0H{long - 3}" stroke="{hex_of(ink)}" stroke-width="1.8"/>'


@lru_cache(maxsize=2048)
def image_of(look: Look, scale: float) -> Surface:
    """At `scale` pixels to the inch."""
    grey, base = (58, 56, 62), look.base
    colour, rim, ink = (
        mix(each, grey, 0.58 * look.dim) for each in (SIDE_COLOURS[look.side], side_text(look.side), WHITE)
    )
    body = _trooper(look, colour, rim, ink) if base.kind == "round" else _hull(look, colour, rim, ink)
    reach = 28 * base.at(0, 0).reach / base.width + 1
    pixels = max(2, round(2 * reach * base.width * scale / 28))
    return from_svg(
        f'<g transform="rotate({-look.facing})">{body}</g>', 14 * pixels / (base.width * scale), pixels
    )


def portrait(state: Battle, model: Model, pixels: int) -> Surface:
    """On a round base of a set size, for lists and cards."""
    look = look_of(state, model, dim=not state.units[model.unit].models)._replace(
        base=Base("round", 25.4, 25.4), facing=0.0
    )
    return image_of(look, pixels)
