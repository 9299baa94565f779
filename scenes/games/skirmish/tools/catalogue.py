"""Which tool answers which decision."""

from __future__ import annotations

from engine.games.skirmish.steps import Ask
from scenes.games.skirmish.tools.choices import (
    DeployOrderTool,
    InterceptTool,
    PickTool,
    RoleTool,
    RoutTool,
    StrikeTool,
    ZoneTool,
)
from scenes.games.skirmish.tools.deploy import DeployTool
from scenes.games.skirmish.tools.dispelling import DispelTool
from scenes.games.skirmish.tools.magic import CastTool
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.games.skirmish.tools.move import MoveTool
from scenes.games.skirmish.tools.questions import OfferTool, PursueTool, StanceTool
from scenes.games.skirmish.tools.reacting import ReactTool
from scenes.games.skirmish.tools.targeting import ChargeTool, ShootTool
from scenes.games.skirmish.tools.terrain import TerrainTool
from scenes.games.skirmish.tools.treasure import CardTool, ShareTool, TokenTool

TOOLS: dict[str, type[ModelTool]] = {
    Ask.TERRAIN: TerrainTool,
    Ask.TOKEN: TokenTool,
    Ask.DEPLOY_ORDER: DeployOrderTool,
    Ask.ZONE: ZoneTool,
    Ask.DEPLOY: DeployTool,
    Ask.SHARE: ShareTool,
    Ask.DISCARD: CardTool,
    Ask.PASS: CardTool,
    Ask.ROLE: RoleTool,
    Ask.PICK: PickTool,
    Ask.ROUT: RoutTool,
    Ask.CHARGE: ChargeTool,
    Ask.INTERCEPT: InterceptTool,
    Ask.MOVE: MoveTool,
    Ask.CAST: CastTool,
    Ask.SHOOT: ShootTool,
    Ask.STRIKE: StrikeTool,
    Ask.REACT: ReactTool,
    Ask.PURSUE: PursueTool,
    Ask.DISPEL: DispelTool,
    Ask.STANCE: StanceTool,
    Ask.OFFER: OfferTool,
}
