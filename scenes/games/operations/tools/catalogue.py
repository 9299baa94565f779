"""Which tool answers which decision."""

from __future__ import annotations

from engine.games.operations.steps import Ask
from scenes.games.operations.tools import (
    aiming,
    challenges,
    moving,
    picking,
    placing,
    powers,
    proposals,
    smiting,
    templates,
)
from scenes.games.operations.tools.unit_tool import UnitTool

TOOLS: dict[str, type[UnitTool]] = {
    Ask.OBJECTIVE: picking.ObjectiveTool,
    Ask.PICK: picking.RulePickTool,
    Ask.BID: picking.SecretTool,
    Ask.DEPLOY_TEAM: picking.TeamTool,
    Ask.DEPLOY: placing.DeployTool,
    Ask.ORDER: picking.SecretTool,
    Ask.PLAYER: picking.PlayerTool,
    Ask.CARD: picking.TeamTool,
    Ask.MOVE: moving.MoveTool,
    Ask.PSYCHIC: smiting.PsychicTool,
    Ask.SHOOT: aiming.ShootTool,
    Ask.TEMPLATE: templates.TemplateTool,
    Ask.BLESSING: powers.BlessingTool,
    Ask.WITCHFIRE: powers.WitchfireTool,
    Ask.DENY: powers.DenyTool,
    Ask.CHARGE: aiming.ChargeTool,
    Ask.FIGHT: picking.FightTool,
    Ask.STRIKE: picking.StrikeTool,
    Ask.ALLOCATE: picking.AllocateTool,
    **dict.fromkeys((Ask.CHALLENGE, Ask.ANSWER), challenges.ChallengeTool),
    **dict.fromkeys((Ask.SCOUT, Ask.FLEE), proposals.FreeMoveTool),
    **dict.fromkeys(
        (Ask.ARRIVE, Ask.MISPLACE, Ask.WRECK, Ask.CHARGE_MOVE, Ask.INTERVENE, Ask.PILE_IN, Ask.CONSOLIDATE),
        proposals.ProposalTool,
    ),
}
