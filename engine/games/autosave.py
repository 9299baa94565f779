"""The game in play is kept on disk after every action."""

from __future__ import annotations

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.files.folders import user_folder
from engine.games.registry import AnyGame
from engine.games.save_format import SUFFIX
from engine.games.saves import save

KEPT = 20


class Autosave:
    """Each game writes a file of its own, so a new game or a second copy never overwrites another."""

    def __init__(self, resumed: Path | None = None) -> None:
        folder = user_folder("autosaves")
        name = f"{datetime.now():%Y-%m-%d %H.%M} {secrets.token_hex(3)}{SUFFIX}"
        self.path = folder / name
        self._replaces = resumed if resumed and resumed.parent == folder else None
        self._tidied = False

    def write(self, game: AnyGame) -> None:
        save(game, self.path)
        if not self._tidied:
            self._tidied = True
            for old in filter(None, (self._replaces, *autosaves()[KEPT:])):
                with suppress(OSError):
                    old.unlink()


def autosaves() -> list[Path]:
    """The newest first."""
    dated = []
    for path in user_folder("autosaves").glob(f"*{SUFFIX}"):
        with suppress(OSError):  # another copy may be tidying
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
