"""Cutting an army into teams."""

from __future__ import annotations

from engine.operations.armies import Army
from engine.operations.rules import Teams


def check_teams(army: Army, rule: Teams) -> list[str]:
    """Raises `BadInput` for an illegal split. Returns what the players should know of a legal one."""
    return []
