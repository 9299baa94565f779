"""A warband's list with its band, read from a file and written to one that people can edit."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.files.album import album_if_whole
from engine.files.content import blaming, catalogue, locate
from engine.files.outputs import toml_format, write_output
from engine.files.picture_names import brought_home
from engine.files.pictures import PHOTO_PIXELS
from engine.files.writing import keep_comments, own_file, plain, toml_document
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.content import load_band, read_warband
from engine.games.skirmish.photos import with_photos
from engine.games.skirmish.recruiting import Band, Warband, fighters_of, known_items, recruit_for
from engine.text.language import tr
from engine.text.words import spaced


def load_warband(name: str | Path, charts: Charts) -> tuple[Warband, Band]:
    """Its names are spelt as the band and the charts have them. It need not be within the limits.

    It is read to be stored elsewhere, so it names every photo that it shows, and they are all at home.
    """
    warband = read_warband(path := locate("warband", name, variant=charts.core))
    with blaming(path):
        source = locate("band", warband.band, path, "band", charts.core)
        band = load_band(source, charts)
        fighters = fighters_of(warband, band, charts)
    album = album_if_whole()
    at_home = cache(partial(brought_home, warband.name, pixels=PHOTO_PIXELS))
    warband = with_photos(warband, fighters, lambda subject: at_home(album.picture_of(subject)))
    bands = catalogue("band", charts.core).items()
    known = next((key for key, file in bands if file == source), str(source.resolve()))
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
    data = plain(warband) | {"core": warband.core}
    data |= {key: [*map(spaced, data[key])] for key in ("stash", "favours") if key in data}
    for entry in data["models"]:
        entry |= {
            key: [spaced(item) for item in entry[key]]
            for key in ("equipment", "rules", "spells", "lent")
            if key in entry
        }
    keep_comments(path, "warband")
    write_output(path, toml_format("warband"), toml_document("warband", data).encode(errors="replace"))


def spoilt_by(band: Band, path: Path, charts: Charts) -> dict[str, str]:
    """The saved warbands that open now and would not with this band in its file, each with the cause."""
    causes = {}
    for file in catalogue("warband").values():
        with suppress(BadInput):
            warband = read_warband(file)
            if locate("band", warband.band, file, "band") == path:
                fighters_of(warband, load_band(path, charts), charts)
                try:
                    fighters_of(warband, band, charts)
                except BadInput as fault:
                    causes[warband.name] = fault.cause
    return causes
