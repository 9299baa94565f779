"""A tournament's file, the saves of its battles, and its standings for a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from engine.bots.seats import seat_named
from engine.core.errors import BadInput
from engine.core.families import member_from
from engine.core.state import Side
from engine.files.conform import explained
from engine.files.content import blaming
from engine.files.disk import MEGABYTE, read_bytes, reason, text_of, write_atomically
from engine.files.documents import FORMAT_NAMES, VERSIONS, take_header
from engine.files.folders import user_file, user_folder
from engine.files.json_documents import parse_json
from engine.files.outputs import Output, write_output
from engine.files.spreadsheets import as_csv
from engine.games import save_format
from engine.games.skirmish.campaign.enrolling import Applicant, admit
from engine.games.skirmish.campaign.latecomers import come_back
from engine.games.skirmish.campaign.results import Result, result_of
from engine.games.skirmish.campaign.rule_checks import check_campaign, check_effects
from engine.games.skirmish.campaign.state import Place, Record, Table
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.files.old_saves import update_charts, updated_scenario
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.kind import SKIRMISH
from engine.games.skirmish.recruiting import fighters_of, known_items
from engine.text.language import later, tr

SUFFIX = ".tournament"
LARGEST = 20 * MEGABYTE
FOLDER = "tournaments"
_MILESTONES = ["experience", "explore", "trade"]
_PATIENCE = 30
"""Seconds to wait for another to finish its change."""


class Binder:
    """A tournament with its file, which commands and windows may have open at once."""

    def __init__(self, tournament: Tournament, path: Path) -> None:
        self.tournament, self.path = tournament, path
        self._stored: bytes | None = None
        """The file as it was last read or written here."""
        self._stamp: tuple[int, int] | None = None

    @classmethod
    def opened(cls, path: Path) -> Binder:
        stored = read_bytes(path, LARGEST)
        binder = cls(_decoded(stored, path), path)
        binder._stored = stored
        return binder

    @contextmanager
    def changing(self) -> Iterator[Tournament]:
        """Take in what others have written, keep them waiting, and save. The record may be a new one
        inside, so look tables up there."""
        with _locked(self.path):
            self._read_again()
            yield self.tournament
            self._write()

    def save(self) -> None:
        """Write the file, unless it has changes that were not read here."""
        with _locked(self.path):
            self._write()

    def catch_up(self) -> bool:
        """Take in what others have written, if anything. It is cheap enough for every frame."""
        before, self._stamp = self._stamp, _stamp(self.path)
        return before != self._stamp and self._read_again()

    def _on_disk(self) -> bytes | None:
        return read_bytes(self.path, LARGEST) if _stamp(self.path) else self._stored

    def _read_again(self) -> bool:
        if self._stored is None or (stored := self._on_disk()) is None or stored == self._stored:
            return False
        record, known = _decoded(stored, self.path).record, self.tournament.record
        if (record.name, record.seed) != (known.name, known.seed) or not (
            len(record.rounds) >= len(known.rounds) and len(record.entrants) >= len(known.entrants)
        ):
            raise self._changed_elsewhere()
        self.tournament.record, self._stored = record, stored
        return True

    def _write(self) -> None:
        if self._stored is None and _stamp(self.path):
            raise BadInput(tr("there is a file of this name already"), file=str(self.path))
        if self._on_disk() != self._stored:
            raise self._changed_elsewhere()
        head = b'{"format": "tournament", "version": %d,\n' % VERSIONS["tournament"]
        stored = head + msgspec.json.encode(self.tournament.record)[1:] + b"\n"
        write_atomically(self.path, stored)
        self._stored = stored

    def _changed_elsewhere(self) -> BadInput:
        return BadInput(
            tr("it was changed elsewhere since it was opened; open it again"), file=str(self.path)
        )

    def pair_after(self, round_: int) -> None:
        """Pair the round after this one, unless somebody else has done so meanwhile."""
        with self.changing() as tournament:
            if tournament.round != round_:
                raise BadInput(tr("round {round} has been paired elsewhere meanwhile", round=round_ + 2))
            tournament.pair_round()

    def enter_simulated(self, round_: int, number: int, game: SkirmishGame, *, keeping: bool = True) -> bool:
        """Returns whether the table was still waiting for this game."""
        with self.changing() as tournament:
            waiting = round_ == tournament.round and number in tournament.open_tables
            if not (waiting and tournament.is_of_table(round_, number, game)):
                return False
            if keeping:
                save = save_format.encode(SKIRMISH, game.setup, game.events)
                write_output(self.battle_file(round_, number), save_format.SAVE, save)
            tournament.enter(round_, number, result_of(game.state))
        return True

    def enter(self, round_: int, number: int, result: Result, seen: Table) -> None:
        """A result for the table as it was `seen`. One that has come in since is added to `seen`, and
        replaced only at a second try."""
        with self.changing() as tournament:
            table = tournament.table(round_, number)
            if table.result != seen.result:
                cause = tr("this table got a result elsewhere meanwhile; enter yours again to replace it")
                seen.result = table.result
                raise BadInput(cause)
            now, then = ([(p.entrant, p.warband) for p in each.places] for each in (table, seen))
            if now != then:
                raise BadInput(tr("the entrants or warbands of this table were changed elsewhere meanwhile"))
            tournament.enter(round_, number, result)

    def saved_tables(self, round_: int) -> set[int]:
        """The tables where a battle was begun or played here."""
        tables = range(len(self.tournament.record.rounds[round_]))
        return {number for number in tables if self.battle_file(round_, number).exists()}

    def admit(self, applicant: Applicant) -> int:
        with self.changing() as tournament:
            return admit(tournament, applicant, self.saved_tables(tournament.round))

    def drop(self, entrant: int, dropped: bool) -> None:
        """Drop an entrant, or let it come back."""
        with self.changing() as tournament:
            if dropped:
                tournament.drop(entrant)
            else:
                come_back(tournament, entrant, self.saved_tables(tournament.round))

    def battle_file(self, round_: int, number: int) -> Path:
        name = f"round-{round_ + 1}-table-{number + 1}{save_format.SUFFIX}"
        return self.path.parent / f"{self.path.stem}-games" / name

    def battle(self, round_: int, number: int) -> SkirmishGame | None:
        """The game that was begun or played at a table, unless the file there is of another."""
        if not (path := self.battle_file(round_, number)).exists():
            return None
        game = save_format.load(path, {SKIRMISH.name: SKIRMISH})
        if isinstance(game, SkirmishGame) and self.tournament.is_of_table(round_, number, game):
            return game
        return None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Lock the tournament by a file beside it, since each save replaces the tournament's own."""
    from filelock import FileLock, Timeout

    try:
        real = path.resolve()
        held = FileLock(real.parent / f".{real.name}.lock").acquire(_PATIENCE)
    except Timeout:
        raise BadInput(tr("another Inchwise is changing it; try again"), file=str(path)) from None
    except (OSError, ValueError) as fault:
        raise BadInput(tr("cannot be written ({fault})", fault=reason(fault)), file=str(path)) from None
    with held:
        yield


def _decoded(stored: bytes, path: Path) -> Tournament:
    with blaming(path):
        kind, data = take_header(parse_json(text_of(stored, path), FORMAT_NAMES["tournament"]))
        if kind != "tournament":
            raise BadInput(
                tr("this is a {kind} file, not a tournament", kind=FORMAT_NAMES[kind]), place="format"
            )
        if data.version == 1 and isinstance(scenarios := data.get("scenarios"), list):
            update_charts(data.get("charts"))
            data["scenarios"] = list(map(updated_scenario, scenarios))
        try:
            tournament = Tournament(msgspec.convert(data, Record, str_keys=True, dec_hook=member_from))
        except msgspec.ValidationError as fault:
            raise explained(fault) from None
        _check(tournament)
    return tournament


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def is_tournament(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                marked = re.search(rb'"format":\s*"tournament"', file.read(400).replace(b"\0", b""))
            return bool(marked) or path.suffix.lower() == SUFFIX
    return False


def free_path(name: str) -> Path:
    """A path in the user's folder that no tournament has yet."""
    names = (f"{name[:70]} {number}" if number > 1 else name for number in range(1, 10_000))
    return next(
        path for each in names if not (path := user_file(FOLDER, each, SUFFIX, "tournament")).exists()
    )


def shelved() -> list[Path]:
    """The tournaments in the user's folder, newest first."""
    return sorted(
        user_folder(FOLDER).glob(f"*{SUFFIX}"), key=lambda path: _stamp(path) or (0, 0), reverse=True
    )


def _check(tournament: Tournament) -> None:
    """Check what the types cannot say, so that a damaged file is refused here and not in the last round."""
    record = tournament.record
    if not 1 <= len(record.rounds) <= len(record.scenarios) == len(record.rules.battles):
        raise BadInput(tr("the rounds, scenarios and battles do not fit one another"), place="rounds")
    place = "rules"
    try:
        check_campaign(record.rules, record.charts)
        place = "entrants"
        for entrant in record.entrants:
            seat_named(entrant.seat)
            tournament.force_of(entrant.warband)
        for round_, tables in enumerate(record.rounds, 1):
            place = f"rounds[{round_}]"
            seated = [record.entrants[each.entrant].name for table in tables for each in table.places]
            byes = [table.is_bye for table in tables]
            if len(set(seated)) < len(seated) or byes != sorted(byes):
                raise LookupError
            for table in tables:
                for side, each in table.sides.items():
                    _check_place(tournament, table, side, each, current=round_ == len(record.rounds))
        tournament.standings()
    except BadInput as fault:
        raise BadInput(fault.cause, place=place) from None
    except LookupError:
        raise BadInput(tr("it names an entrant, band or model that is not there"), place=place) from None


def _check_place(tournament: Tournament, table: Table, side: Side, place: Place, *, current: bool) -> None:
    tournament.force_of(place.warband)
    share, after = table.result.of(side) if table.result else None, place.after
    entries = (
        [*share.experience, *(each.entry for each in share.fallen), *(each.entry for each in share.mishaps)]
        if share
        else []
    )
    if any(entry >= len(place.warband.models) for entry in entries) or (share and table.is_bye):
        raise LookupError
    if after and after.chores and current:
        fighters_of(after.warband, tournament.band_of(after.warband), tournament.record.charts)
        kinds = [chore.kind for chore in after.chores]
        marks = [kind for kind in kinds if kind in _MILESTONES]
        is_early = "experience" in marks
        if (
            not share
            or kinds[-1] != "trade"
            or marks != _MILESTONES[-len(marks) :]
            or (is_early and ("muster" not in kinds or len(after.warband.models) < len(place.warband.models)))
        ):
            raise BadInput(tr("the steps after a battle are out of order"))
        if any(chore.entry >= len(after.warband.models) for chore in after.chores):
            raise LookupError
        for chore in after.chores:
            check_effects([chore.effect] if chore.effect else [], tournament.record.charts, "")
            for advance in chore.results:
                if advance not in (
                    *tournament.record.rules.advances.heroes,
                    *tournament.record.rules.advances.henchmen,
                ):
                    raise LookupError
    if after:
        known_items(after.taken, tournament.record.charts, "")


STANDINGS = Output(later("standings"), rb'"?Place\W+Name\W+Warband\W+DP\W+MP\W+Prestige')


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
