"""Photos for the army that is being built."""

from __future__ import annotations

from pathlib import Path

from engine.core.errors import BadInput
from engine.games.operations.photos import with_photos
from scenes.games.operations.builder.work import Work
from scenes.games.operations.sprites import sitters_of
from scenes.play.dialogs.pictures import PicturesDialog
from scenes.play.picturing import in_the_draft
from scenes.ui.app import App
from scenes.ui.words import tr


def photograph(app: App, work: Work, dropped: Path | None = None) -> None:
    """It begins at the unit or the models that are open."""
    if not work.army.units:
        raise BadInput(tr("Add a unit first."))
    unit, member = work.row or (work.unit or 0, 0)
    first = f"red-{unit + 1}.{sum(each.count for each in work.army.units[unit].models[:member]) + 1}"
    keep = in_the_draft(lambda photo_of: work.take(with_photos(work.army, photo_of)))
    app.open(PicturesDialog(app, lambda: [*sitters_of(work.army, "red", "red")], keep, first, dropped))
