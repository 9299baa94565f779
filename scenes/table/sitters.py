"""What can be given a picture."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.terrain import Board
from engine.files.album import Subject
from scenes.table.figures.miniature import Look
from scenes.table.moods import Palette


class Sitter(NamedTuple):
    """A model, with its `force`, `row` and `kind` as they are shown."""

    id: str
    subject: Subject
    look: Look
    force: str
    row: str
    kind: str
    unit: str = ""


class Cloth(NamedTuple):
    """A scenario's mat."""

    subject: Subject
    board: Board
    palette: Palette
