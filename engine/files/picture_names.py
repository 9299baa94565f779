"""Finding the pictures that forces and scenarios name.

A set-up holds only their names, so that a save tells nothing of anybody's folders. The folder of each file
that names some is noted as it is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from engine.core.errors import BadInput
from engine.files.folders import user_folder
from engine.files.pictures import FOLDER, keep_copy, read_picture
from engine.text.language import tr

_PLAIN = re.compile(r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]*")
_OWN_FOLDERS = FOLDER, "warbands", "armies", "scenarios"
_BESIDE: dict[str, dict[str, Path]] = {}
"""By a picture's name, and then by the force or scenario that has it."""
_LAST_SAVE: list[Path] = []


def note_beside(file: Path, owner: str, names: Iterable[str]) -> None:
    for name in filter(None, names):
        _BESIDE.setdefault(name, {})[owner] = file.absolute().parent


def note_save(file: Path) -> None:
    _LAST_SAVE[:] = [file.absolute().parent]


def _spelt(name: str) -> str:
    """The file may come from a system that tells neither capitals nor forms of an accent apart."""
    return normalize("NFC", name).casefold()


def find_picture(owner: str, name: str) -> Path:
    """An owner that was not read from a file has been renamed, or has borrowed from one that was."""
    if not _PLAIN.fullmatch(name):
        cause = tr("a picture goes by a plain name, with no folder")
        raise BadInput(cause, file="".join(filter(str.isprintable, name)))
    noted = _BESIDE.get(name, {})
    beside = [noted[owner]] if owner in noted else reversed(noted.values())
    for folder in (*beside, *map(user_folder, _OWN_FOLDERS), *_LAST_SAVE):
        with suppress(OSError, ValueError):
            if (folder / name).is_file():
                return folder / name
            for path in folder.iterdir():
                if _spelt(path.name) == _spelt(name):
                    return path
    cause = tr("there is no such picture beside the file or in {folder}", folder=str(user_folder(FOLDER)))
    raise BadInput(cause, file=name)


def brought_home(owner: str, name: str, pixels: int) -> str:
    """A name that will still be found when its owner is stored away from the file that it came from."""
    with suppress(BadInput):
        homes = [user_folder(folder).absolute() for folder in _OWN_FOLDERS]
        if name and (path := find_picture(owner, name)).absolute().parent not in homes:
            return keep_copy(read_picture(path, pixels), path.stem)
    return name


def picture_warnings(owner: str, names: Iterable[str]) -> list[str]:
    warnings = []
    for name in dict.fromkeys(filter(None, names)):
        try:
            read_picture(find_picture(owner, name), 64)
        except BadInput as fault:
            warnings.append(tr("It plays without this picture: {fault}", fault=str(fault)))
    return warnings
