"""Printing to a terminal of any age."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable

from engine.text.language import tr

_NARROWEST, _WIDEST = 30, 100
_PLAIN_SIGNS = str.maketrans("″“”−–×", '"""--x')


def text_width() -> int:
    width = shutil.get_terminal_size().columns - 1  # a full line makes some consoles skip the next
    return max(_NARROWEST, min(width, _WIDEST))


def print_lines(lines: Iterable[str]) -> None:
    """A console in an old code page gets a plain inch mark, and never an encoding error."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        plain = line if encoding.lower().startswith("utf") else line.translate(_PLAIN_SIGNS)
        print(plain.encode(encoding, "replace").decode(encoding))


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(tr("Warning: {warning}", warning=warning), file=sys.stderr)
