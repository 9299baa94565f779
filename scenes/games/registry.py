"""The only way from the shared screens to a game's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from engine.games.operations.kind import OPERATIONS
from engine.games.registry import AnySetup, kind_of
from engine.games.skirmish.kind import SKIRMISH
from scenes.games.operations.screens import OperationsScreens
from scenes.games.skirmish.help import SkirmishHelp
from scenes.games.skirmish.screens import SkirmishScreens

if TYPE_CHECKING:
    from scenes.play.stage import Stage

GAMES = {SKIRMISH.name: SkirmishScreens(), OPERATIONS.name: OperationsScreens()}
UsualHelp = SkirmishHelp


def stage_for(setup: AnySetup) -> type[Stage[Any]]:
    return GAMES[kind_of(setup.scenario).name].stage()
