"""CSV as spreadsheets save and open it."""

from __future__ import annotations

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, read_text
from engine.text.language import tr

_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""What a list keeps that was copied from a chat."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """`separator` is ", " where a space follows every comma, as it does in prose."""

    rows: list[Row]
    separator: str


def read_rows(path: Path) -> Sheet:
    """Each row that is not empty."""
    text, skipped = _FENCE.sub("", normalize("NFC", read_text(path, MEGABYTE))), 0
    if named := re.match(r'"?sep=([^"\n])"?\n', text, re.IGNORECASE):
        text, skipped, separator = text[named.end() :], 1, named[1]
    else:
        separator = _separator(text)
    reader = csv.reader(StringIO(text), delimiter=separator[0], skipinitialspace=True, strict=True)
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
    return Sheet([Row(line, row) for line, row in rows if any(row)], separator)


def _separator(text: str) -> str:
    """The sign that parts the most rows. A title or a name may hold any of them, and commas most often."""
    lines = [line for line in re.sub(r'"[^"]*"', "x", text).split("\n") if line.strip()]
    comma = "," if any(re.search(r",(?! )", line) for line in lines) else ", "
    sign = max(";\t", key=lambda sign: sum(sign in line for line in lines))
    if not any(sign in line for line in lines):
        return "|" if all(re.search(r"\S\|", line) and "," not in line for line in lines) else comma
    if comma == ", " and sign in lines[0]:
        return sign
    counted = lines if comma == "," else lines[1:]
    return comma if sum("," in line for line in counted) > sum(sign in line for line in counted) else sign


def as_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """With the mark by which a spreadsheet knows UTF-8."""
    text = StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return BOM_UTF8 + text.getvalue().encode(errors="replace")


def as_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if re.match(r"\s*[=+\-@]|[\t\r]", text) else text
