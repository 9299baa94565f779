"""The user's saved games, named and automatic, as a list to choose from."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import BadInput
from engine.core.events import GameEnded, PhaseBegan
from engine.core.players import side_of
from engine.core.state import SIDES
from engine.files.folders import user_file, user_folder
from engine.games.autosave import autosaves
from engine.games.registry import force_names, kind_of
from engine.games.save_format import SUFFIX
from engine.games.saves import read_save
from engine.text.language import named, tr
from engine.text.words import listed


class Shelved(NamedTuple):
    """For a file that is not `sound`, `about` says what is wrong with it."""

    path: Path
    name: str
    when: datetime
    about: str
    finished: bool = False
    sound: bool = True


def path_for(name: str) -> Path:
    """Where a save of this name goes."""
    return user_file("saves", name, SUFFIX, "game")


def shelved_games(first: int, count: int) -> tuple[list[Shelved], bool]:
    """A page of games, the newest first, and whether there are more."""
    dated = []
    for path in (*user_folder("saves").glob(f"*{SUFFIX}"), *autosaves()):
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    dated.sort(reverse=True)
    return [_described(path, when) for when, path in dated[first : first + count]], len(dated) > first + count


def game_to_continue() -> Shelved | None:
    """The game played last, unless it is over. A damaged one is returned too, so that opening it says why."""
    for path in autosaves()[:1]:
        with suppress(OSError):
            game = _described(path, path.stat().st_mtime)
            return None if game.finished else game
    return None


def _described(path: Path, modified: float) -> Shelved:
    name = tr("Autosave") if path.parent == user_folder("autosaves") else path.stem
    when = datetime.fromtimestamp(modified)
    try:
        setup, events = read_save(path)
    except BadInput as fault:
        return Shelved(path, name, when, ": ".join(filter(None, (fault.place, fault.cause))), sound=False)
    finished = bool(events) and isinstance(events[-1], GameEnded)
    round_ = next((event.round for event in reversed(events) if isinstance(event, PhaseBegan)), 0)
    stage = (
        tr("finished")
        if finished
        else f"{tr(kind_of(setup.scenario).round)} {round_}"
        if round_
        else tr("set-up")
    )
    names = {
        player: name if player in setup.humans else tr("{name} (bot)", name=name)
        for player, name in force_names(setup).items()
    }
    red, blue = (listed(names[p] for p in names if side_of(p) == side) for side in SIDES)
    about = tr(
        "{scenario}, {stage}: {red} against {blue}",
        scenario=named("scenario", setup.scenario.name),
        stage=stage,
        red=red,
        blue=blue,
    )
    return Shelved(path, name, when, about, finished)
