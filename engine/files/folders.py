"""Where the user's own files live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_folder(name: str = "") -> Path:
    """A folder under the system's usual place for application data, or under INCHWISE_HOME if that is set."""
    home = os.environ.get("INCHWISE_HOME")
    return (Path(home) if home else user_data_path("Inchwise", appauthor=False)) / name
