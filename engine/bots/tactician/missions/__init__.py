"""What the bot plays for. Each mission looks for its own part of the scenario."""

from __future__ import annotations

from engine.bots.tactician.missions.breakthrough import BreakThrough
from engine.bots.tactician.missions.gate import Gate
from engine.bots.tactician.missions.hunt import Hunt
from engine.bots.tactician.missions.mission import Mission
from engine.core.state import Side
from engine.skirmish.state import Battle

MISSIONS: tuple[type[Mission], ...] = (Hunt, Gate, BreakThrough)


def missions_of(view: Battle, side: Side) -> list[Mission]:
    return [mission(view, side) for mission in MISSIONS if mission.applies(view)]
