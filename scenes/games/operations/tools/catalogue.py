"""Which tool answers which decision."""

from __future__ import annotations

from scenes.games.operations.tools import aiming, moving, picking, placing, powers, templates
from scenes.games.operations.tools.unit_tool import UnitTool

TOOLS: dict[str, type[UnitTool]] = {
    "objective": picking.ObjectiveTool,
    "bid": picking.SecretTool,
    "deploy_team": picking.TeamTool,
    "deploy": placing.DeployTool,
    "order": picking.SecretTool,
    "player": picking.PlayerTool,
    "card": picking.TeamTool,
    "move": moving.MoveTool,
    "psychic": picking.PsychicTool,
    "shoot": aiming.ShootTool,
    "template": templates.TemplateTool,
    "blessing": powers.BlessingTool,
    "witchfire": powers.WitchfireTool,
    "deny": powers.DenyTool,
    "charge": aiming.ChargeTool,
    "fight": picking.FightTool,
    "strike": picking.StrikeTool,
    "allocate": picking.AllocateTool,
    **dict.fromkeys(
        ("arrive", "misplace", "wreck", "charge_move", "intervene", "pile_in", "consolidate"),
        placing.ProposalTool,
    ),
}
