"""Entrants from a spreadsheet, with an account of how it was read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.core.errors import BadInput
from engine.files.spreadsheets import Row, read_rows
from engine.games.skirmish.campaign import columns
from engine.games.skirmish.campaign.columns import ROLES, cell_at, filled
from engine.games.skirmish.campaign.enrolling import Applicant
from engine.games.skirmish.campaign.entrant_names import Names, new_name
from engine.games.skirmish.campaign.headings import topic_of
from engine.games.skirmish.campaign.state import MOST_ENTRANTS
from engine.text.language import tr

MOST_COLUMNS = 100
_MOST_ROWS = 2 * MOST_ENTRANTS
"""More than any list with its title can have."""


class EntrantList:
    """`above` are the rows before the first entrant, and `roles` says what each column of `rows` holds.
    Both are worked out, and can be corrected."""

    def __init__(self, path: Path) -> None:
        self.path, self._names = path, Names()
        self._all, self._separator = read_rows(path)
        if not self._all:
            raise BadInput(tr("there is no entrant in it"), file=str(path))
        for row in self._all:
            if any(row.cells[MOST_COLUMNS:]):
                raise self._fault(tr("it has more than {most} columns", most=MOST_COLUMNS), row)
            del row.cells[MOST_COLUMNS:]
        first = columns.first_entrant(self._all, self._names)
        if len(self._all) > _MOST_ROWS:
            raise self._too_many(len(self._all) - first)
        self._begin(first)

    def _begin(self, first: int) -> None:
        self.above, self._as_cut = self._all[:first], self._all[first:]
        headed = self.above and (columns.heading_count(self.above[-1]) or len(filled(self.above[-1])) > 1)
        self.heading = self.above[-1] if headed else None
        self.rows = columns.with_whole_names(self._as_cut, self.heading, self._separator, self._names)
        self.roles = columns.roles_of(self.rows, self.heading, self._names)

    @property
    def lines(self) -> list[int]:
        return [row.line for row in self._all]

    def start_at(self, line: int) -> None:
        """Take the entrants to begin at this line, and work the columns out afresh."""
        if line > self.lines[-1]:
            raise BadInput(
                tr("there is no entrant in it"), place=tr("line {line}", line=line), file=str(self.path)
            )
        self._begin(sum(row.line < line for row in self._all))

    def assign(self, roles: Sequence[str]) -> None:
        """Say what each column holds. Those past the last role are not used."""
        if len(roles) > len(self.roles):
            self.rows = self._as_cut
        width = max([len(self.roles), *(len(row.cells) for row in self.rows)])
        if len(roles) > width:
            cause = tr("{given} columns are named, and it has {count}", given=len(roles), count=width)
            raise BadInput(cause, file=str(self.path))
        self.roles = [*roles, *["unused"] * (width - len(roles))]

    @property
    def columns(self) -> list[int]:
        """The columns that hold anything."""
        rows = [*self.rows, *([self.heading] if self.heading else [])]
        return [n for n in range(len(self.roles)) if any(cell_at(row, n) for row in rows)]

    def heading_of(self, column: int) -> str:
        return cell_at(self.heading, column) if self.heading else ""

    @property
    def is_in_doubt(self) -> bool:
        """Whether anything was left out or put together, or might have been a heading."""
        roles = [self.roles[n] for n in self.columns]
        return "unused" in roles or roles.count("name") > 1 or any(self._remarks())

    def account(self) -> Iterator[str]:
        """Every column, and every row that is no entrant."""
        if self.heading:
            yield tr("Line {line} holds the headings.", line=self.heading.line)
        for column in self.columns:
            sample = self.heading_of(column) or next(
                cell for row in self.rows if (cell := cell_at(row, column))
            )
            role = ROLES[self.roles[column]]
            yield tr("Column {number}, “{sample}”: {role}.", number=column + 1, sample=sample[:80], role=role)
        yield from self._remarks()

    def _remarks(self) -> Iterator[str]:
        for row in self.above:
            if row is not self.heading:
                text = ", ".join(filled(row))[:80]
                yield tr("Line {line}, “{text}”, is left out as a title.", line=row.line, text=text)
        for row in columns.odd_rows(self.rows, self._names):
            text = ", ".join(filled(row))[:80]
            yield tr("Line {line}, “{text}”, is read as an entrant.", line=row.line, text=text)
        if self.rows != self._as_cut:
            yield tr("A comma inside a name is kept as part of it.")

    def cell(self, row: Row, role: str) -> str:
        """A name may lie in several columns. The first name leads, wherever it stands."""
        places = [n for n, each in enumerate(self.roles) if each == role]
        places.sort(key=lambda n: {"first name": 0, "surname": 2}.get(topic_of(self.heading_of(n)) or "", 1))
        return " ".join(text for n in places if (text := cell_at(row, n)))

    def applicants(self) -> list[Applicant]:
        if not self.rows:
            raise BadInput(tr("there is no entrant in it"), file=str(self.path))
        if len(self.rows) > MOST_ENTRANTS:
            raise self._too_many(len(self.rows))
        if "name" not in self.roles:
            raise BadInput(tr("no column is known to hold the names"), file=str(self.path))
        if self.roles.count("warband") > 1 or self.roles.count("seat") > 1:
            raise BadInput(tr("only the name can lie in several columns"), file=str(self.path))
        found: list[Applicant] = []
        for row in self.rows:
            try:
                name = new_name(self.cell(row, "name"), (other.name for other in found))
                warband = self._names.warband(self.cell(row, "warband"), self.path.parent)
                found.append(Applicant(name, warband, self._names.seat(self.cell(row, "seat"))))
            except BadInput as fault:
                raise self._fault(fault.cause, row) from None
        return found

    def _fault(self, cause: str, row: Row) -> BadInput:
        return BadInput(cause, place=tr("line {line}", line=row.line), file=str(self.path))

    def _too_many(self, count: int) -> BadInput:
        cause = tr(
            "there are {count} entrants; the limit is {most_entrants}",
            count=count,
            most_entrants=MOST_ENTRANTS,
        )
        return BadInput(cause, file=str(self.path))
