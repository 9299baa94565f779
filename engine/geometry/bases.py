"""Model bases: sizes in millimetres, shapes in inches."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.geometry.faults import BadShape
from engine.geometry.shapes import Shape, disc, posed, rectangle

MM_PER_INCH = 25.4
SMALLEST_MM, LARGEST_MM = 5, 300

Millimetres = Annotated[float, Meta(ge=SMALLEST_MM, le=LARGEST_MM)]

_SIZE = r"(\d{1,4}(?:[.,]\d+)?)\s*(?:mm)?"
_BASE = re.compile(rf"{_SIZE}(?:\s*[x×]\s*{_SIZE})?\s*(round|oval|square|rectangle)?")


class Base(Struct, frozen=True):
    """A round, oval or rectangular base. An oval has straight sides and half-round ends."""

    kind: Literal["round", "oval", "rectangle"]
    width_mm: Millimetres
    length_mm: Millimetres

    @classmethod
    def parse(cls, text: str) -> Base:
        """Read `25`, `28 mm`, `20 square`, `25x50` (a rectangle) or `60x35 oval`."""
        match = _BASE.fullmatch(text.strip().lower())
        if not match:
            raise BadShape("“{text}” is not a base size; write it like 28, 25x50 or 60x35 oval", text=text)
        width, length = sorted(float((size or match[1]).replace(",", ".")) for size in match.group(1, 2))
        if width < SMALLEST_MM or length > LARGEST_MM:
            template = "a base measures {least} to {most} mm, not “{text}”"
            raise BadShape(template, least=SMALLEST_MM, most=LARGEST_MM, text=text)
        if match[3] in ("round", "square") and width != length:
            raise BadShape("a {shape} base has one size, but “{text}” gives two", shape=match[3], text=text)
        if match[3] in ("square", "rectangle") or (match[2] and not match[3]):
            return cls("rectangle", width, length)
        return cls("round" if width == length else "oval", width, length)

    def __str__(self) -> str:
        if self.kind == "round":
            return f"{self.width_mm:g} mm"
        return f"{self.width_mm:g}×{self.length_mm:g} mm" + (" oval" if self.kind == "oval" else "")

    @property
    def width(self) -> float:
        """The narrowest width, in inches."""
        return self.width_mm / MM_PER_INCH

    @property
    def facings(self) -> tuple[float, ...]:
        """The facings worth trying when the base must be fitted somewhere."""
        return (0.0,) if self.kind == "round" else (0.0, 45.0, 90.0, 135.0)

    def at(self, x: float, y: float, facing: float = 0.0) -> Shape:
        """The base centred on (x, y), its long axis `facing` degrees anticlockwise from east."""
        if self.kind == "round":
            return Shape(((x, y),), self.width_mm / MM_PER_INCH / 2)
        length = self.length_mm / MM_PER_INCH
        if self.kind == "rectangle":
            return Shape(posed(rectangle(length, self.width), x, y, facing))
        if length <= self.width:
            return disc(x, y, self.width / 2)
        half = (length - self.width) / 2
        return Shape(posed(((-half, 0.0), (half, 0.0)), x, y, facing), self.width / 2)
