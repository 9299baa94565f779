"""Where a spreadsheet's entrants begin, and what each of its columns holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from engine.files.spreadsheets import Row
from engine.games.skirmish.campaign.entrant_names import Names, as_read
from engine.games.skirmish.campaign.headings import (
    is_heading,
    is_of_many,
    is_our_word,
    is_title,
    is_total,
    name_rank,
    topic_of,
)
from engine.text.language import later

ROLES = {
    "name": later("name", "column"),
    "warband": later("warband", "column"),
    "seat": later("seat", "column"),
    "unused": later("not used", "column"),
}
_TOP_ROWS, _TITLE_ROWS = 12, 3
"""The headings may come after a title."""


def cell_at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def first_entrant(rows: Sequence[Row], names: Names) -> int:
    """How many rows are title and headings. An entrant may be called like a heading, so a row with a
    warband or a seat is an entrant's, and so is all that follows it."""
    best, most = None, 0
    for place, row in enumerate(rows[:_TOP_ROWS]):
        if is_entrants(row, names):
            break
        count = heading_count(row)
        yields = best is not None and most == 1 and is_of_many(filled(rows[best])[0]) and place == best + 1
        if (count > most or (count and yields)) and (count > 1 or _are_titles(rows[:place], row)):
            best, most = place, count
    if best is not None:
        return best + 1
    lone = [len(filled(row)) == 1 for row in rows]
    titles = next((n for n, row in enumerate(rows) if not (lone[n] and is_title(filled(row)[0]))), 0)
    if titles and (not lone[titles] or rows[titles].line > rows[titles - 1].line + 1):
        return titles
    # Whatever its words, a title stands alone and apart above rows that all have their warbands.
    top = lone.index(False) if not all(lone) else 0
    apart = top and rows[top].line > rows[top - 1].line + 1 and not any(lone[top:])
    return top if apart and top <= _TITLE_ROWS and len(rows) - top >= max(2, top) else 0


def is_entrants(row: Row, names: Names) -> bool:
    return any(names.is_warband(cell) or names.is_seat(cell) for cell in row.cells)


def odd_rows(rows: Sequence[Row], names: Names) -> list[Row]:
    """The rows that may be no entrants: a heading, a mark, or a lone cell like a title or a total."""
    full = [row.line for row in rows if len(filled(row)) > 1]

    def is_odd(row: Row) -> bool:
        cell, *others = filled(row)
        if is_total(cell):
            return not is_entrants(row, names)
        if others:
            return bool(heading_count(row)) and not is_entrants(row, names)
        outside = len(full) > 1 and (row.line < full[0] or (row.line > full[-1] and is_title(cell)))
        return outside or not cell[0].isalnum() or is_entrants(row, names) or bool(heading_count(row))

    return list(filter(is_odd, rows))


def heading_count(row: Row) -> int:
    """How many of a row's cells are headings; 0 if it is no row of headings."""
    cells = filled(row)
    topics = [topic for cell in cells if "@" not in cell and (topic := topic_of(cell))]
    sure = any(is_heading(cell) and topic_of(cell) != "other" for cell in cells if "@" not in cell)
    if len(cells) == 1:
        return int(sure and topics[0] not in ("warband", "seat"))
    return max(len(topics), 1) if (sure or len(set(topics)) > 1) and all(map(_may_head, cells)) else 0


def _may_head(cell: str) -> bool:
    return not re.fullmatch(r"\S+@\S+\.\w+", cell)


def _are_titles(above: Sequence[Row], heading: Row) -> bool:
    """Whether what stands above a lone heading is a title, and not the first entrants."""
    texts = [" ".join(filled(row)) for row in above]
    if not texts or any(map(is_title, texts)) or heading.line > above[-1].line + 1:
        return True
    return len(filled(heading)) > 1 or (len(texts) == 1 and " " in texts[0])


def with_whole_names(rows: Sequence[Row], heading: Row | None, separator: str, names: Names) -> list[Row]:
    """A comma that was not quoted cuts "Nowak, Anna" in two, and pushes the row past its headings."""
    if separator[0] != "," or (heading is None and separator == ","):
        return list(rows)
    width = len(heading.cells) if heading else 1
    topics = [topic_of(cell) for cell in heading.cells] if heading else []
    at = topics.index("name") if "name" in topics else 0
    if width == 1 and any(_is_like_a_choice(cell_at(row, 1), names) for row in rows):
        return list(rows)

    def fit(row: Row) -> int:
        tests: dict[str | None, Callable[[str], bool]] = {
            "warband": names.is_warband,
            "seat": names.is_seat,
            "other": lambda cell: not _is_text(cell),
        }
        under = zip(topics, row.cells, strict=False)
        return sum(tests[topic](cell) for topic, cell in under if cell and topic in tests)

    def mended(row: Row) -> Row:
        cells, end = row.cells, at + 1 + len(row.cells) - width
        parts = [cell for cell in cells[at:end] if cell]
        if heading is None and len(cells) > 2 and is_entrants(row, names):
            end, parts = 2, cells[:2]
        if len(parts) < 2 or not all(
            _is_text(part) and not _is_like_a_choice(part, names) for part in parts[1:]
        ):
            return row
        whole = Row(row.line, [*cells[:at], ", ".join(parts), *cells[end:]])
        return whole if width == 1 or fit(whole) > fit(row) else row

    return [mended(row) for row in rows]


def _is_like_a_choice(cell: str, names: Names) -> bool:
    """A misspelt warband must be refused, and not become part of a name."""
    near = get_close_matches(as_read(cell[:80]), names.warbands, cutoff=0.75)
    return names.is_warband(cell) or names.is_seat(cell) or bool(near)


def _is_text(cell: str) -> bool:
    """Not a number, a date or an address."""
    return bool(re.search(r"[^\W\d_]", cell)) and not re.search(r"\S@\S+\.\w|\d:\d\d|\d[./-]\d+[./-]\d", cell)


def _share(cells: Sequence[str], fits: Callable[[str], bool]) -> float:
    return sum(map(fits, cells)) / len(cells) if cells else 0


def roles_of(rows: Sequence[Row], heading: Row | None, names: Names) -> list[str]:
    """Each column's role: by its heading or, where that does not say, by what its cells hold."""
    width = max(len(row.cells) for row in (*rows, *[heading] * bool(heading)) if row)
    columns = [[cell for row in rows if (cell := cell_at(row, n))] for n in range(width)]
    heads = [cell_at(heading, n) if heading else "" for n in range(width)]
    topics = [topic_of(head) for head in heads]
    roles = ["unused"] * width
    for column in _name_columns(heads, columns) or _likeliest_names(heads, columns, names):
        roles[column] = "name"
    for role, fits in (("warband", names.is_warband), ("seat", names.is_seat)):
        shares = {n: _share(columns[n], fits) for n in range(width) if roles[n] == "unused"}
        headed = [n for n in shares if topics[n] == role]
        fitting = [n for n in headed if shares[n]] or [n for n in shares if shares[n] >= 0.5]
        # "Warband name" is what its player calls it, unless the cells say otherwise.
        meant = [n for n in headed if is_heading(heads[n]) and name_rank(heads[n]) == name_rank("")]
        meant = [n for n in meant if not columns[n] or any(map(_is_text, columns[n]))]
        if found := fitting or meant or _next_in_order(role, roles, columns, heading):
            roles[max(found, key=lambda n: (is_our_word(heads[n]), shares[n]))] = role
    return roles


def _next_in_order(role: str, roles: list[str], columns: list[list[str]], heading: Row | None) -> list[int]:
    """With no headings the warband follows the name, and the seat the warband."""
    before = "name" if role == "warband" else "warband"
    if heading or before not in roles:
        return []
    column = len(roles) - roles[::-1].index(before)
    free = column < len(roles) and roles[column] == "unused"
    return [column] if free and (not columns[column] or any(map(_is_text, columns[column]))) else []


def _name_columns(heads: list[str], columns: list[list[str]]) -> list[int]:
    def about(topic: str) -> list[int]:
        found = [
            n for n, head in enumerate(heads) if topic_of(head) == topic and (columns[n] or is_heading(head))
        ]
        return [n for n in found if is_heading(heads[n])] or found

    first, last = about("first name"), about("surname")
    whole = sorted(
        about("name"),
        key=lambda n: (not columns[n], not is_heading(heads[n]), name_rank(heads[n]), len(heads[n])),
    )
    # Beside a first name or a surname alone, "Name" is the other half.
    if whole and bool(first) != bool(last) and (as_read(heads[whole[0]]) == "name" or last):
        return [whole[0], *first, *last]
    if first and (not whole or name_rank(heads[first[0]]) < name_rank(heads[whole[0]])):
        return [*first, *last]
    return whole[:1] or last or about("nickname")[:1]


def _likeliest_names(heads: list[str], columns: list[list[str]], names: Names) -> list[int]:
    """The first column of text; with no headings, also the next if both stand before the warbands."""
    free = [n for n, head in enumerate(heads) if columns[n] and not topic_of(head)]
    texts = [n for n in free if _share(columns[n], _is_text) > 0.5]
    people = [
        n for n in texts if _share(columns[n], names.is_warband) < 1 > _share(columns[n], names.is_seat)
    ]
    warbands = next((n for n in free[1:] if any(map(names.is_warband, columns[n]))), 0)
    if any(heads) or not warbands:
        return (people or texts or free)[:1]
    return [n for n in texts if n < warbands][:2] or free[:1]
