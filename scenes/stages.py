"""Which stage and which table show which game."""

from __future__ import annotations

from typing import Any

from pygame import Rect

from engine.games.skirmish.state import Battle
from scenes.games.operations.stage import OperationsStage
from scenes.games.operations.table import OperationsTable
from scenes.games.skirmish.stage import SkirmishStage
from scenes.games.skirmish.table import SkirmishTable
from scenes.play.playback import Playback
from scenes.play.stage import Stage
from scenes.table.table import Table


def stage_for(playback: Playback[Any]) -> Stage[Any]:
    return SkirmishStage(playback) if isinstance(playback.state, Battle) else OperationsStage(playback)


def table_for(state: Any, viewport: Rect, unit: float) -> Table:
    return (SkirmishTable if isinstance(state, Battle) else OperationsTable)(state, viewport, unit)
