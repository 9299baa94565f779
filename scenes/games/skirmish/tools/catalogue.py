"""Which tool answers which decision."""

from __future__ import annotations

from scenes.games.skirmish.tools.choices import DeployOrderTool, InterceptTool, RoutTool, StrikeTool, ZoneTool
from scenes.games.skirmish.tools.deploy import DeployTool
from scenes.games.skirmish.tools.magic import CastTool
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.games.skirmish.tools.move import MoveTool
from scenes.games.skirmish.tools.targeting import ChargeTool, ShootTool
from scenes.games.skirmish.tools.terrain import TerrainTool
from scenes.games.skirmish.tools.treasure import CardTool, ShareTool, TokenTool

TOOLS: dict[str, type[ModelTool]] = {
    "terrain": TerrainTool,
    "token": TokenTool,
    "deploy_order": DeployOrderTool,
    "zone": ZoneTool,
    "deploy": DeployTool,
    "share": ShareTool,
    "discard": CardTool,
    "pass": CardTool,
    "rout": RoutTool,
    "charge": ChargeTool,
    "intercept": InterceptTool,
    "move": MoveTool,
    "cast": CastTool,
    "shoot": ShootTool,
    "strike": StrikeTool,
}
