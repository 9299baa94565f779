"""What the players call things."""

from __future__ import annotations

from engine.core.decisions import Refusal, inches
from engine.core.marks import MARK_NAMES
from engine.core.terrain import Feature, Terrain, TerrainKind
from engine.core.words import counted, sentence_case, spaced
from engine.skirmish.setup import Setup
from engine.skirmish.state import Model

PHASE_NAMES = {
    "table": "Terrain",
    "markers": "Markers",
    "weather": "Markers",
    "zones": "Zones",
    "deploy": "Deploy",
    "scouts": "Deploy",
    "treasure": "Deploy",
    "tasks": "Tasks",
    "first_turn": "Tasks",
    "round": "Start",
    "start": "Start",
    "charges": "Charge",
    "charge_moves": "Charge",
    "moves": "Move",
    "magic": "Magic",
    "shooting": "Shoot",
    "combat": "Fight",
}

SCORE_LINES = {
    "objective": "Objective",
    "tokens": "Tokens",
    "tasks": "Tasks",
    "casualties": "Casualties",
    "heroes": "Enemy bearers",
}

AWARD_CAUSES = {
    "survived": "survived",
    "winning_leader": "led the winners",
    "enemy_out": "enemies out",
    "breakthrough": "broke through",
    "token": "tokens",
    "brought_home": "brought the treasure home",
    "task": "tasks",
}

_RULE_NAMES = {
    "turn": "Order of play",
    "move": "Movement",
    "run": "Running",
    "charge": "Charging",
    "melee": "Close combat",
    "zones": "Deployment",
    "wall": "The gate",
    "tests": "Psychology",
    "table": "The table",
    "placing": "Placing terrain",
    "ruling": "Rule",
    "placed_tokens": "Placing tokens",
    "tasks": "Task cards",
}

_FLAG_NAMES = {
    "ran": "ran",
    "charged": "charged",
    "failed_charge": "failed to charge",
    "stood_up": "just stood up",
    "rallied": "just rallied",
    "idle": "does nothing this turn",
    "afraid": "afraid",
    "shot": "has shot",
    "cast": "has cast",
    "searched": "searched",
}


def rule_heading(setup: Setup, refusal: Refusal) -> str:
    """The rule that a refusal names, with its mark."""
    name = _RULE_NAMES.get(refusal.rule, sentence_case(spaced(refusal.rule)))
    mark = setup.mark_of(refusal.rule)
    return f"{name} [{MARK_NAMES[mark]}]" if mark else name


def conditions_of(model: Model) -> list[str]:
    """All that holds for a model now and matters to a player."""
    if model.status == "out":
        return ["taken by the darkness" if model.removed_cause == "darkness" else "out of action"]
    states = (
        (spaced(model.status), model.status != "standing"),
        ("hidden", model.hidden),
        ("fleeing", model.fleeing),
        ("frenzied", model.frenzied),
        ("moved", "moved" in model.flags and not model.flags & {"ran", "charged", "failed_charge"}),
        *((name, flag in model.flags) for flag, name in _FLAG_NAMES.items()),
        ("broke through", model.broke_through),
        (f"carries {counted(len(model.tokens), 'token')}", bool(model.tokens)),
        *((charm.name, True) for charm in model.charms),
    )
    return [name for name, holds in states if holds]


def terrain_summary(rules: TerrainKind) -> str:
    cover = "" if rules.cover == "none" or rules.sight == "blocks" else f", {rules.cover} cover"
    return rules.going + cover


def terrain_rules(chart: Terrain, feature: Feature) -> list[str]:
    """What a piece does to movement, sight and shooting."""
    rules = feature.rules
    going = {
        "impassable": "Impassable.",
        "difficult": f"Difficult: each inch costs {chart.difficult_cost:g}. No running.",
        "obstacle": f"Obstacle: crossing costs {inches(chart.obstacle_cost)}. No running over it.",
        "platform": "Climbing up or down takes an Initiative test. "
        f"A fall is {chart.fall_hits} hits at Strength {feature.piece.height}.",
    }
    sight = {
        "blocks": "Blocks sight.",
        "screens": f"Blocks sight beyond {inches(chart.wood_depth)} of depth.",
    }
    cover = f"{rules.cover.title()} cover." if rules.cover != "none" else ""
    return list(filter(None, [going.get(rules.going), f"{sight.get(rules.sight, '')} {cover}".strip()]))
