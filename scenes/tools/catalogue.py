"""Which tool answers which decision."""

from __future__ import annotations

from scenes.tools.choices import DeployOrderTool, InterceptTool, RoutTool, StrikeTool, ZoneTool
from scenes.tools.deploy import DeployTool
from scenes.tools.magic import CastTool
from scenes.tools.move import MoveTool
from scenes.tools.targeting import ChargeTool, ShootTool
from scenes.tools.terrain import TerrainTool
from scenes.tools.tool import Tool
from scenes.tools.treasure import CardTool, ShareTool, TokenTool

TOOLS: dict[str, type[Tool]] = {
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
