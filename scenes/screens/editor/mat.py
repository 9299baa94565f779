"""The picture on a draft's mat."""

from __future__ import annotations

from pathlib import Path

from engine.core.terrain import Board
from engine.drafts.draft import Draft
from engine.files.album import Subject, mat_of
from scenes.play.dialogs.pictures import PicturesDialog
from scenes.play.picturing import in_the_draft
from scenes.screens.editor.session import Session
from scenes.table.moods import PALETTES
from scenes.table.sitters import Cloth
from scenes.ui.app import App


def mat_in(draft: Draft) -> Subject:
    return mat_of(draft.data["id"] or (draft.path.stem if draft.path else ""), draft.data["mat"])


def cloth_of(session: Session) -> list[Cloth]:
    layout = session.layout
    pieces = (piece for thing in layout.things for piece in thing.pieces if piece.kind in layout.chart.kinds)
    features = map(Board(layout.size, layout.chart).feature, filter(layout.shows, pieces))
    return [Cloth(mat_in(session.draft), Board(layout.size, layout.chart, features), PALETTES[layout.mood])]


def choose_a_mat(app: App, session: Session, dropped: Path | None = None) -> None:
    keep = in_the_draft(lambda picture_of: session.change({("mat",): picture_of(mat_in(session.draft))}))
    app.open(PicturesDialog(app, lambda: cloth_of(session), keep, dropped=dropped))
