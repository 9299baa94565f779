"""Bytes in and out, with faults that say what to do about them."""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from pathlib import Path

from charset_normalizer import from_bytes

from engine.core.errors import BadInput

MEGABYTE = 1024 * 1024


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text, whichever way an editor encoded it."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is a folder or a device, not a file", file=str(path))
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise BadInput("there is no such file", file=str(path)) from None
    except (OSError, ValueError) as fault:
        raise BadInput(f"cannot be read ({reason(fault)})", file=str(path)) from None
    if len(data) > most_bytes:
        raise BadInput(f"the file is larger than the limit of {most_bytes // MEGABYTE} MB", file=str(path))
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1250", "cp1252"], threshold=1.0).best()
    if best is None or "\0" in str(best):
        raise BadInput("this is not a text file; save it as UTF-8 text", file=str(path))
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all."""
    draft = path.parent / f".{secrets.token_hex(4)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, ValueError) as fault:
        with suppress(OSError, ValueError):
            draft.unlink()
        raise BadInput(f"cannot be written ({reason(fault)})", file=str(path)) from None


def reason(fault: Exception) -> str:
    return str(getattr(fault, "strerror", None) or fault).lower()
