"""A tournament's file, the saves of its battles, and its standings for a spreadsheet."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.bots.seats import seat_named
from engine.campaign.state import Place, Record, Table
from engine.campaign.tournament import Tournament
from engine.core.errors import BadInput
from engine.core.language import tr
from engine.core.state import Side
from engine.files import saves
from engine.files.conform import explained
from engine.files.content import blaming
from engine.files.disk import MEGABYTE, read_text, write_atomically
from engine.files.documents import FORMAT_NAMES, VERSIONS, take_header
from engine.files.folders import user_file, user_folder
from engine.files.spreadsheets import as_csv
from engine.skirmish.recruiting import fighters_of
from engine.skirmish.turn import SkirmishGame

SUFFIX = ".tournament"
LARGEST = 20 * MEGABYTE
FOLDER = "tournaments"


class Binder:
    """A tournament with its file. It refuses to write over what another copy of Inchwise has written
    since."""

    def __init__(self, tournament: Tournament, path: Path, *, replacing: bool = False) -> None:
        self.tournament, self.path = tournament, path
        self._stamp = _stamp(path) if replacing else None

    @classmethod
    def opened(cls, path: Path) -> Binder:
        with blaming(path):
            kind, data = take_header(saves.parse_json(read_text(path, LARGEST), FORMAT_NAMES["tournament"]))
            if kind != "tournament":
                raise BadInput(
                    tr("this is a {kind} file, not a tournament", kind=FORMAT_NAMES[kind]), place="format"
                )
            try:
                tournament = Tournament(msgspec.convert(data, Record, str_keys=True))
            except msgspec.ValidationError as fault:
                raise explained(fault) from None
            _check(tournament)
        return cls(tournament, path, replacing=True)

    def save(self) -> None:
        if (stamp := _stamp(self.path)) and stamp != self._stamp:
            again = tr("it was changed elsewhere since it was opened; open it again")
            raise BadInput(
                again if self._stamp else tr("there is a file of this name already"), file=str(self.path)
            )
        head = b'{"format": "tournament", "version": %d,\n' % VERSIONS["tournament"]
        write_atomically(self.path, head + msgspec.json.encode(self.tournament.record)[1:] + b"\n")
        self._stamp = _stamp(self.path)

    def battle_file(self, round_: int, number: int) -> Path:
        name = f"round-{round_ + 1}-table-{number + 1}{saves.SUFFIX}"
        return self.path.parent / f"{self.path.stem}-games" / name

    def battle(self, round_: int, number: int) -> SkirmishGame | None:
        """The game that was begun or played at a table, unless the file there is of another."""
        if not (path := self.battle_file(round_, number)).exists():
            return None
        game = saves.load(path)
        return (
            game
            if isinstance(game, SkirmishGame) and self.tournament.is_of_table(round_, number, game)
            else None
        )


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns, path.stat().st_size
    return None


def is_tournament(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                marked = re.search(rb'"format":\s*"tournament"', file.read(400).replace(b"\0", b""))
            return bool(marked) or path.suffix.lower() == SUFFIX
    return False


def free_path(name: str) -> Path:
    """In the user's folder, and never over another."""
    names = (f"{name[:70]} {number}" if number > 1 else name for number in range(1, 10_000))
    return next(
        path for each in names if not (path := user_file(FOLDER, each, SUFFIX, "tournament")).exists()
    )


def shelved() -> list[Path]:
    """The newest first."""
    return sorted(
        user_folder(FOLDER).glob(f"*{SUFFIX}"), key=lambda path: _stamp(path) or (0, 0), reverse=True
    )


def _check(tournament: Tournament) -> None:
    """What the types cannot say, so that a damaged file is refused here and not in the last round."""
    record = tournament.record
    if not 1 <= len(record.rounds) <= len(record.scenarios) == len(record.rules.battles):
        raise BadInput(tr("the rounds, scenarios and battles do not fit one another"), place="rounds")
    place = "entrants"
    try:
        for entrant in record.entrants:
            seat_named(entrant.seat)
            tournament.force_of(entrant.warband)
        for round_, tables in enumerate(record.rounds, 1):
            place = f"rounds[{round_}]"
            seated = [record.entrants[each.entrant].name for table in tables for each in table.places]
            if len(set(seated)) < len(seated) or [t.is_bye for t in tables] != sorted(
                t.is_bye for t in tables
            ):
                raise LookupError
            for table in tables:
                for side, each in table.sides.items():
                    _check_place(tournament, table, side, each, current=round_ == len(record.rounds))
        tournament.standings()
    except (LookupError, BadInput) as fault:
        cause = (
            fault.cause
            if isinstance(fault, BadInput)
            else tr("it names an entrant, band or model that is not there")
        )
        raise BadInput(cause, place=place) from None


def _check_place(tournament: Tournament, table: Table, side: Side, place: Place, *, current: bool) -> None:
    tournament.force_of(place.warband)
    share, after = table.result.of(side) if table.result else None, place.after
    entries = [*share.experience, *(fallen.entry for fallen in share.fallen)] if share else []
    if any(entry >= len(place.warband.models) for entry in entries) or (share and table.is_bye):
        raise LookupError
    if after and after.chores and current:
        fighters_of(after.warband, tournament.band_of(after.warband), tournament.record.charts)
        kinds = [chore.kind for chore in after.chores]
        ending = [kind for kind in kinds if kind in ("muster", "explore", "trade")]
        whole = kinds[-3:] == ["muster", "explore", "trade"] and len(after.warband.models) == len(
            place.warband.models
        )
        if not share or not (whole or kinds in (["explore", "trade"], ["trade"])) or len(ending) > 3:
            raise BadInput(tr("the steps after a battle are out of order"))
        if any(chore.entry >= len(after.warband.models) for chore in after.chores):
            raise LookupError


def standings_csv(tournament: Tournament, separator: str = ",") -> bytes:
    rounds = range(1, len(tournament.record.rounds) + 1)
    heads = ["Place", "Name", "Warband", "DP", "MP", "Prestige"]
    heads += [*(f"Round {number} {unit}" for number in rounds for unit in ("DP", "MP")), "Dropped out"]
    rows = (
        [
            *(row.place, row.name, row.warband, row.dp, row.mp, row.prestige),
            *(value for points in row.rounds for value in points or ("", "")),
            "yes" if row.dropped else "",
        ]
        for row in tournament.standings()
    )
    return as_csv([heads, *rows], separator)
