"""Why an operation's places, rules and endings cannot be played."""

from __future__ import annotations

from engine.games.operations.eyes import EYES
from engine.games.operations.rules import CoreRules, Operation
from engine.rules.checking import Setting, check_book


def setting_of(scenario: Operation, charts: CoreRules) -> Setting:
    return Setting(EYES, charts.terrain.kinds, scenario.mission.turns)


def check_rules(scenario: Operation, charts: CoreRules) -> None:
    check_book(scenario.book, setting_of(scenario, charts))
