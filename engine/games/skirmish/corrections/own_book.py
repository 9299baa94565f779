"""A player's corrections, kept as a chart file of their own that has only the changed tables."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from engine.core.errors import BadInput, cause_of, folded
from engine.files.content import blaming, read_as
from engine.files.disk import reason
from engine.files.documents import parse_toml, take_header
from engine.files.folders import user_folder
from engine.files.outputs import toml_format, write_output
from engine.files.writing import toml_document
from engine.games.skirmish.corrections.cells import Cell, Keys, value_at
from engine.games.skirmish.corrections.sections import UNSURE, Line, Section, sections_of
from engine.games.skirmish.files.charts import charts_with, core_of
from engine.games.skirmish.forces import Core
from engine.rules.writing import in_full
from engine.text.language import tr

CORE: Core = "warheim"


class OwnBook:
    """Each change is checked as a file would be, and saved at once. `usual` are the charts with none."""

    def __init__(self) -> None:
        self.path: Path = user_folder("charts") / "my-warheim.toml"
        self.usual = charts_with(self.path, None, CORE)
        self.charts = charts_with(self.path, take_header(parse_toml(self._text(self._stored())))[1], CORE)

    def sections(self, confirmed: bool) -> list[Section]:
        """Without `confirmed`, only the values that are in doubt or have been corrected."""

        def kept(lines: tuple[Line, ...]) -> tuple[Line, ...]:
            return tuple(
                line
                for line in lines
                if confirmed or line.mark in UNSURE or any(map(self.is_changed, line.cells))
            )

        sifted = (
            each._replace(lines=kept(each.lines), grid=kept(each.grid)) for each in sections_of(self.usual)
        )
        return [each for each in sifted if each.cells and all(cell.is_in(self.charts) for cell in each.cells)]

    def is_changed(self, cell: Cell) -> bool:
        return cell.is_in(self.charts) and cell.value(self.charts) != cell.value(self.usual)

    @property
    def has_changes(self) -> bool:
        return self.charts != self.usual

    def enter(self, cell: Cell, text: str) -> None:
        self.put(cell, cell.parsed(self.charts, text))

    def step(self, cell: Cell) -> None:
        """On to the next of its choices."""
        choices = cell.choices(self.charts)
        self.put(cell, choices[(choices.index(cell.value(self.charts)) + 1) % len(choices)])

    def put(self, cell: Cell, value: object) -> None:
        try:
            changed = cell.changed(self.charts, value)
        except ValueError as fault:
            raise BadInput(cause_of(fault)) from None
        self._keep({cell.home: changed})

    def reset(self, section: Section) -> None:
        self._keep({cell.home: value_at(self.usual, cell.home) for cell in section.cells})

    def reset_all(self) -> None:
        self._stored()
        self._remove()

    def _stored(self) -> dict[str, Any]:
        """Read afresh for each change, so that what was added by hand is kept."""
        if not self.path.exists():
            return {}
        with blaming(self.path):
            contents = read_as(self.path, "charts")
            if core_of(self.path, contents) != CORE:
                raise BadInput(
                    tr("these charts are not for the Warheim core alone; give the file another name")
                )
        return {folded(key): value for key, value in contents.items() if folded(key) != "core"}

    @staticmethod
    def _text(tables: dict[str, Any]) -> str:
        return toml_document("charts", {"core": CORE} | tables)

    def _keep(self, homes: dict[Keys, Any]) -> None:
        tables = self._stored()
        for home, value in homes.items():
            name, key = str(home[0]), str(home[-1])
            holder = tables
            if len(home) > 1:
                holder = tables[name] = {folded(each): entry for each, entry in tables.get(name, {}).items()}
            holder.pop(key, None)
            if value != value_at(self.usual, home):
                holder[key] = in_full(value)
        tables = {name: table for name, table in tables.items() if table != {}}
        text = self._text(tables)
        charts = charts_with(self.path, take_header(parse_toml(text))[1], CORE)
        if any(value_at(charts, home) != value for home, value in homes.items()):
            cause = tr("another of your chart files sets this table, and comes later; correct it there")
            raise BadInput(cause, file=str(self.path.parent))
        if not tables:
            return self._remove()
        write_output(self.path, toml_format("charts"), text.encode(errors="replace"))
        self.charts = charts
        return None

    def _remove(self) -> None:
        try:
            self.path.unlink(missing_ok=True)
        except OSError as fault:
            raise BadInput(
                tr("cannot be written ({fault})", fault=reason(fault)), file=str(self.path)
            ) from None
        self.charts = self.usual
