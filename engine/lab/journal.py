"""The finished games of a run, on disk: a header, then a line for each game, or for each seed of a
comparison."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

import assets
from engine.core.errors import BadInput
from engine.files.disk import reason
from engine.files.folders import user_folder
from engine.lab.job import Job
from engine.lab.records import Record
from engine.text.language import tr

VERSION = 2
_KEPT = 20
"""Unfinished runs. Older ones are deleted."""


class _Header(Struct, kw_only=True):
    format: str = "lab"
    version: int = VERSION
    inchwise: str = assets.VERSION


class Line(Struct):
    """`seconds` is the playing time of the run so far."""

    seconds: float
    records: list[Record]


def _header() -> bytes:
    return msgspec.json.encode(_Header()) + b"\n"


def unfinished(job: Job) -> Path | None:
    """The longest run of this job. Games from another release are not mixed in, as its bots may differ."""
    for path in sorted(
        user_folder("lab").glob(f"{job.digest}-*.jsonl"), key=lambda path: -path.stat().st_size
    ):
        with suppress(OSError), path.open("rb") as file:
            if file.readline(1000) == _header():
                return path
    return None


def lines_of(path: Path) -> Iterator[Line]:
    """Up to any line that a crash cut short."""
    with path.open("rb") as file, suppress(msgspec.MsgspecError):
        file.readline()
        for line in file:
            yield msgspec.json.decode(line, type=Line)


class Journal:
    """Each run has a file of its own, so two at once do not mix."""

    def __init__(self, job: Job) -> None:
        folder = user_folder("lab")
        self.path = folder / f"{job.digest}-{secrets.token_hex(4)}.jsonl"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for old in sorted(folder.glob("*.jsonl"), key=lambda path: -path.stat().st_mtime)[_KEPT:]:
                old.unlink()
        self._append(_header())

    def add(self, line: Line) -> None:
        self._append(msgspec.json.encode(line) + b"\n")

    def _append(self, data: bytes) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(data)
        except OSError as fault:
            raise BadInput(
                tr("cannot be written ({fault})", fault=reason(fault)), file=str(self.path)
            ) from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
