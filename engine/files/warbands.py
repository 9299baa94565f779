"""A warband's list with its band, read from a file and written to one that people can edit."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.language import tr
from engine.core.words import spaced
from engine.files.content import blaming, catalogue, load_as, load_band, locate
from engine.files.documents import VERSIONS
from engine.files.outputs import toml_format, write_output
from engine.files.writing import own_file, plain
from engine.skirmish.charts import Charts
from engine.skirmish.recruiting import Band, Warband, fighters_of, known_items, recruit_for


def load_warband(name: str | Path, charts: Charts) -> tuple[Warband, Band]:
    """Its names are spelt as the band and the charts have them. It need not be within the limits."""
    path = locate("warband", name)
    warband = load_as(path, "warband", Warband)
    with blaming(path):
        source = locate("band", warband.band, path, "band")
        band = load_band(source, charts)
        fighters_of(warband, band, charts)
    known = next((key for key, file in catalogue("band").items() if file == source), str(source.resolve()))
    models = (
        replace(entry, type=recruit_for(entry, band).type, equipment=known_items(entry.equipment, charts, ""))
        for entry in warband.models
    )
    return replace(warband, band=known, models=tuple(models)), band


def warband_path(name: str) -> Path:
    return own_file("warband", "warbands", name)


def save_warband(warband: Warband, path: Path, *, overwrite: bool = False) -> None:
    if path.exists() and not overwrite:
        raise BadInput(
            tr("there is a file of this name already; choose another name, or replace it"), file=str(path)
        )
    data = {"format": "warband", "version": VERSIONS["warband"]} | plain(warband)
    lines = [f"{key} = {toml_value(value)}" for key, value in data.items() if key != "models" or not value]
    for entry in data["models"]:
        entry |= {
            key: [spaced(item) for item in entry[key]] for key in ("equipment", "rules") if key in entry
        }
        lines += ["", "[[models]]", *(f"{key} = {toml_value(value)}" for key, value in entry.items())]
    write_output(path, toml_format("warband"), "\n".join([*lines, ""]).encode(errors="replace"))


def toml_value(value: Any) -> str:
    """On one line, as a profile is easiest to read. JSON's text, numbers and truths are also TOML's."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
