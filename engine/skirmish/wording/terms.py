"""What the players call things."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.core.decisions import Refusal, inches
from engine.core.marks import MARK_NAMES
from engine.core.state import Side
from engine.skirmish.board import Feature
from engine.skirmish.charts import Terrain, TerrainKind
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


class Line(NamedTuple):
    """A line of the log. A `detail` belongs to the line above it. `news` is what a reader should not miss."""

    text: str
    side: Side | None = None
    weight: Literal["heading", "news", "plain", "detail"] = "plain"


def spaced(key: str) -> str:
    return key.replace("_", " ")


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if chance <= 1e-12 or chance >= 1 - 1e-12:
        return f"{chance:.0%}"
    if chance < 0.001 or chance > 0.999:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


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
