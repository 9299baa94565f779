"""The interface's colours and type."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from engine.core.state import Side

Colour = tuple[int, int, int]

NIGHT: Colour = (17, 14, 24)
PANEL: Colour = (29, 25, 39)
RAISED: Colour = (43, 37, 57)
EDGE: Colour = (66, 58, 86)
TEXT: Colour = (238, 233, 244)
MUTED: Colour = (170, 161, 188)
FAINT: Colour = (118, 110, 138)
GOLD: Colour = (240, 198, 104)
GOOD: Colour = (112, 222, 160)
BAD: Colour = (255, 112, 104)
CHALK: Colour = (255, 90, 220)
WHITE: Colour = (255, 255, 255)
INK: Colour = (10, 8, 14)

SIDE_COLOURS: dict[Side, Colour] = {"red": (226, 74, 58), "blue": (52, 142, 240), "neutral": (226, 214, 170)}

SMALLEST_TYPE = 12
"""Pixels, in a window of 1280 × 720 or more."""

COLOUR_BLIND: dict[Colour, Colour] = {GOOD: (110, 205, 255), BAD: (255, 96, 40), GOLD: (255, 228, 120)}
HIGH_CONTRAST: dict[Colour, Colour] = {
    PANEL: (6, 5, 9),
    NIGHT: (0, 0, 0),
    EDGE: (132, 122, 160),
    TEXT: WHITE,
    MUTED: (226, 221, 238),
    FAINT: (180, 173, 198),
}
_BREAK = re.compile(r"(?<!×)(?<!\b[aiouwz]) (?!×|\d\+|(?<=\d )(?:mm|[A-Z]{2})\b|\d+\.$)")
"""A space that may end a line: none in “2 × Boltgun”, “save 4+” or “8 MP”, nor after a word of one letter."""
_toning: dict[Colour, Colour] = {}


def choose_tones(*, colour_blind: bool, high_contrast: bool) -> None:
    _toning.clear()
    _toning.update((COLOUR_BLIND if colour_blind else {}) | (HIGH_CONTRAST if high_contrast else {}))


def toned(colour: Colour) -> Colour:
    """The colour as the colour-blind and presenter settings change it. All drawing goes through this."""
    return _toning.get(colour, colour)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(toned(a), toned(b), strict=True))
    return red, green, blue


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*toned(colour))


def side_text(side: Side | None) -> Colour:
    """A side's colour, light enough to read on a panel."""
    return mix(SIDE_COLOURS[side], WHITE, 0.38) if side else TEXT


def font_file(bold: bool) -> Path:
    """Noto Sans, which comes with the widget library."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"


@lru_cache(maxsize=32)
def font(pixels: int, bold: bool = False) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(font_file(bold), max(pixels, 1))


@lru_cache(maxsize=2048)
def lettering(text: str, pixels: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line of text. Nothing in it is markup."""
    face = font(pixels, bold)
    if not width_of(text, pixels, bold):  # SDL refuses to render text that has no width
        return pygame.Surface((0, face.get_height()), pygame.SRCALPHA)
    return face.render(text, True, colour)


@lru_cache(maxsize=8192)
def _word_width(word: str, pixels: int, bold: bool) -> int:
    return font(pixels, bold).size(word)[0]


def width_of(text: str, pixels: int, bold: bool = False) -> int:
    """Added up word by word, as shaping a whole line is slow and most words come again."""
    words = text.split(" ")
    return sum(_word_width(word, pixels, bold) for word in words) + (len(words) - 1) * _word_width(
        " ", pixels, bold
    )


@lru_cache(maxsize=2048)
def size_to_fit(text: str, pixels: int, least: int, width: int, bold: bool = False) -> int:
    return next((size for size in range(pixels, least, -1) if width_of(text, size, bold) <= width), least)


@lru_cache(maxsize=2048)
def shortened(text: str, pixels: int, width: int, bold: bool = False) -> str:
    face, text = font(pixels, bold), " ".join(text.split("\n"))
    if width_of(text, pixels, bold) <= width:
        return text
    text = text[:width]
    while text and face.size(text + "…")[0] > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, pixels: int, width: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is wider, such as a path, is broken."""
    face, lines = font(pixels, bold), []
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAK.split(" ".join(paragraph.split())):
            if line and width_of(f"{line} {word}", pixels, bold) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
            while len(line) > 1 and width_of(line, pixels, bold) > width:
                fits = next(
                    (n for n in range(1, len(line)) if face.size(line[: n + 1])[0] > width), len(line)
                )
                lines.append(line[:fits])
                line = line[fits:]
        lines.append(line)
    return tuple(lines)


def legible(text: str) -> str:
    """As one line, without what takes no room, such as a zero-width space. The widgets fail on that."""
    spaced = re.sub(r"\s", " ", unicodedata.normalize("NFC", text))
    return "".join(
        sign for sign in spaced if unicodedata.category(sign)[0] not in "CM" and _word_width(sign, 16, False)
    )
