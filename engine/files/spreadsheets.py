"""CSV as spreadsheets save and open it."""

from __future__ import annotations

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path

from engine.core.errors import BadInput
from engine.core.language import tr
from engine.files.disk import MEGABYTE, read_text

_SEPARATORS = ";\t,"


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """Each row that is not empty, with its line. The first of them says what the separator is."""
    text, skipped = read_text(path, MEGABYTE), 0
    if named := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        text, skipped, separator = text[named.end() :], 1, named[1]
    else:
        first = re.sub(r'"[^"]*"', "", text.lstrip()).partition("\n")[0]
        separator = next((sign for sign in _SEPARATORS if sign in first), ";" if ";" in text else ",")
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num + skipped, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as fault:
        cause = (
            tr("a cell is far too long")
            if "limit" in str(fault)
            else tr("a quote is not closed, or is out of place")
        )
        raise BadInput(
            cause, place=tr("line {line}", line=reader.line_num + skipped), file=str(path)
        ) from None
    return [(line, row) for line, row in rows if any(row)]


def as_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """With the mark by which a spreadsheet knows UTF-8."""
    text = StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return BOM_UTF8 + text.getvalue().encode(errors="replace")


def as_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]", text) else text
