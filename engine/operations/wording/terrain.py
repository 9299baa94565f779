"""What a piece of terrain does, in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.terrain import Feature
from engine.operations.state import Battle


def terrain_text(state: Battle, feature: Feature) -> list[str]:
    chart, rules = state.board.chart, feature.rules
    going = {
        "impassable": "Impassable, though flyers cross it.",
        "difficult": f"Each inch costs {inches(chart.difficult_cost)}.",
        "obstacle": f"Crossing it costs {inches(chart.obstacle_cost)}, and nothing stops on it.",
        "platform": "Only infantry may enter it.",
    }
    sight = {
        "blocks": "It blocks sight.",
        "screens": f"More than {inches(chart.wood_depth)} of it blocks sight.",
    }
    cover = "It gives cover to those in or behind it." * (rules.cover != "none")
    return list(filter(None, [going.get(rules.going), sight.get(rules.sight), cover]))
