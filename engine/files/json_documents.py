"""Reading our JSON files: saves and tournaments."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import msgspec

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, read_text
from engine.text.language import later, tr

LARGEST_SAVE = 20 * MEGABYTE


def is_save(path: Path) -> bool:
    """Saves are JSON, and every other format of ours is TOML."""
    return read_text(path, LARGEST_SAVE).lstrip().startswith("{")


_SAVED_GAME = later("saved game")


def parse_json(text: str, what: str = _SAVED_GAME) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise BadInput(tr("this is not a {what}", what=what) if text.strip() else tr("the file is empty"))
    try:
        data: dict[str, Any] = msgspec.json.decode(text)
    except RecursionError:
        raise BadInput(tr("lists and tables are nested far deeper than in any save")) from None
    except msgspec.MsgspecError as fault:
        byte = re.search(r" \(byte (\d+)\)", str(fault))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        cause = (
            tr("the file is cut short")
            if "truncated" in str(fault)
            else str(fault).replace(byte[0] if byte else "", "")
        )
        raise BadInput(cause, place=tr("line {line}", line=line)) from None
    return data
