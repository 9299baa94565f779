"""The pictures of a game that is played or watched."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from engine.files.album import mat_of
from scenes.play.dialogs.pictures import PicturesDialog
from scenes.play.picturing import dropped_at, in_the_album
from scenes.play.stage import Stage
from scenes.table.sitters import Cloth, Sitter
from scenes.ui.app import App


def targets_of(stage: Stage[Any]) -> list[Cloth | Sitter]:
    state = stage.state
    return [
        Cloth(mat_of(state.scenario.id, state.scenario.mat), state.board, stage.table.palette),
        *stage.sitters(),
    ]


def open_pictures(app: App, stage: Stage[Any], dropped: Path | None = None) -> None:
    """A `dropped` file is meant for the model, or the line of the list, that is under the pointer."""
    table, first = stage.table, None
    if dropped and table.camera.viewport.collidepoint(pixel := dropped_at()):
        first = model.id if (model := table.model_at(table.camera.to_table(pixel))) else None
    elif dropped and (item := stage.item_at(app.in_units(pixel))):
        first = stage.model_of(item)

    keep = in_the_album(lambda: table.show(stage.state))
    app.open(PicturesDialog(app, lambda: targets_of(stage), keep, first or "", dropped))
