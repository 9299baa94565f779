"""Where the user's own files live."""

import os
import re
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200


def user_folder(name: str = "") -> Path:
    """A folder under the system's usual place for application data, or under INCHWISE_HOME if that is set."""
    home = os.environ.get("INCHWISE_HOME")
    return (Path(home) if home else user_data_path("Inchwise", appauthor=False)) / name


def user_file(folder: str, name: str, suffix: str, nameless: str) -> Path:
    """Whatever was typed as its name, it is one plain file in the folder."""
    plain = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name.strip().removesuffix(suffix)).strip(". ") or nameless
    plain = plain.encode(errors="replace")[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return user_folder(folder) / f"{'_' * bool(_DEVICES.fullmatch(plain))}{plain}{suffix}"


def new_file(stem: str, suffix: str) -> Path:
    """In the current folder, and never over another."""
    paths = (Path(f"{stem}{f'-{number}' * (number > 1)}{suffix}") for number in count(1))
    return next(path for path in paths if not path.exists())
