"""Which stage and which table show which game."""

from __future__ import annotations

from typing import Any

from pygame import Rect

from engine.games.skirmish.state import Battle
from scenes.operations.stage import OperationsStage
from scenes.operations.view import OperationsTable
from scenes.playback import Playback
from scenes.skirmish.stage import SkirmishStage
from scenes.skirmish.view import TableView
from scenes.stage import Stage
from scenes.table.view import Table


def stage_for(playback: Playback[Any]) -> Stage[Any]:
    return SkirmishStage(playback) if isinstance(playback.state, Battle) else OperationsStage(playback)


def table_for(state: Any, viewport: Rect, unit: float) -> Table:
    return (TableView if isinstance(state, Battle) else OperationsTable)(state, viewport, unit)
