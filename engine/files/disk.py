"""Bytes in and out, with faults that say what to do about them."""

from __future__ import annotations

import os
import secrets
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from engine.core.errors import BadInput
from engine.core.language import tr

MEGABYTE = 1024 * 1024


def read_text(path: Path, most_bytes: int) -> str:
    return text_of(read_bytes(path, most_bytes), path).replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(tr("this is a folder or a device, not a file"), file=str(path))
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise BadInput(tr("there is no such file"), file=str(path)) from None
    except (OSError, ValueError) as fault:
        raise BadInput(tr("cannot be read ({fault})", fault=reason(fault)), file=str(path)) from None
    if len(data) > most_bytes:
        raise BadInput(
            tr("the file is larger than the limit of {most_bytes} MB", most_bytes=most_bytes // MEGABYTE),
            file=str(path),
        )
    return data


def text_of(data: bytes, path: Path) -> str:
    """A file's text, whichever way an editor encoded it."""
    # A fixed order, as a detector has too little to go on in one name and garbles even valid UTF-8.
    # Windows-1250 has the German letters where Windows-1252 has them, so it serves both languages.
    for encoding in ("utf-16",) if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else ("utf-8-sig", "cp1250"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise BadInput(tr("this is not a text file; save it as UTF-8 text"), file=str(path))


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Replace the file whole or not at all."""
    draft = path.parent / f".{secrets.token_hex(4)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, ValueError) as fault:
        with suppress(OSError, ValueError):
            draft.unlink()
        raise BadInput(tr("cannot be written ({fault})", fault=reason(fault)), file=str(path)) from None


def reason(fault: Exception) -> str:
    return str(getattr(fault, "strerror", None) or fault).lower()


def check_writable(path: Path) -> None:
    """Refuse now what could not be written after a long game."""
    if path.is_dir():
        raise BadInput(tr("this is a folder; give a file's name"), file=str(path))
    probe = path.parent / f".{secrets.token_hex(4)}.part"
    try:
        write_atomically(probe, b"")
    except BadInput as fault:
        raise BadInput(fault.cause, file=str(path)) from None
    probe.unlink()
