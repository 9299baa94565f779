"""Which tool answers which decision."""

from __future__ import annotations

from scenes.tools.choices import DeployOrderTool, InterceptTool, RoutTool, StrikeTool, ZoneTool
from scenes.tools.deploy import DeployTool
from scenes.tools.move import MoveTool
from scenes.tools.targeting import ChargeTool, ShootTool
from scenes.tools.terrain import TerrainTool
from scenes.tools.tool import Tool

TOOLS: dict[str, type[Tool]] = {
    "terrain": TerrainTool,
    "deploy_order": DeployOrderTool,
    "zone": ZoneTool,
    "deploy": DeployTool,
    "rout": RoutTool,
    "charge": ChargeTool,
    "intercept": InterceptTool,
    "move": MoveTool,
    "shoot": ShootTool,
    "strike": StrikeTool,
}
