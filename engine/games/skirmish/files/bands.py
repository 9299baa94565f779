"""Writing a band to a file that people can edit."""

from __future__ import annotations

from pathlib import Path

from engine.files.outputs import toml_format, write_output
from engine.files.writing import own_file, plain, toml_document
from engine.games.skirmish.recruiting import Band
from engine.text.words import spaced

_WORDS = ("equipment", "one_of", "rules")


def band_path(name: str) -> Path:
    return own_file("band", "bands", name)


def save_band(band: Band, path: Path) -> None:
    data = plain(band)
    for table in (data, *data["recruits"]):
        table |= {key: [*map(spaced, table[key])] for key in _WORDS if key in table}
    if shops := data.pop("shops", None):
        data["shops"] = {key: [*map(spaced, items)] for key, items in shops.items()}
    data["recruits"] = data.pop("recruits")
    write_output(path, toml_format("band"), toml_document("band", data).encode(errors="replace"))
