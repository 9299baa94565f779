"""What is odd about a mission's table, though it can be played."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.drafts.overlaps import overlap_warnings
from engine.games.operations.files.setups import DEFAULT_OPERATION, load_operation
from engine.games.operations.rules import Table
from engine.text.language import tr


def oddities(table: Table) -> Iterator[str]:
    """At its widest. Some of the usual pieces are meant for the still larger tables of Apocalypse."""
    width, depth = size = table.width or max(table.small_width, table.large_width), table.depth
    usual = load_operation(DEFAULT_OPERATION)[0].table.terrain
    for piece in table.terrain:
        if piece not in usual and not replace(table, terrain=(piece,)).pieces(size):
            yield tr(
                "“{piece}” does not fit on a table of {width:g}″ × {depth:g}″, and is left out. Its place "
                "is measured from the centre.",
                piece=piece,
                width=width,
                depth=depth,
            )
    yield from overlap_warnings(table.pieces(size))
