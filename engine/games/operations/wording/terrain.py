"""What a piece of terrain does, in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.terrain import Feature
from engine.games.operations.state import Battle
from engine.text.language import tr


def terrain_text(state: Battle, feature: Feature) -> list[str]:
    chart, rules = state.board.chart, feature.rules
    going = {
        "impassable": tr("Impassable, though flyers cross it."),
        "difficult": tr("Each inch costs {difficult_cost}.", difficult_cost=inches(chart.difficult_cost)),
        "obstacle": tr(
            "Crossing it costs {obstacle_cost}, and nothing stops on it.",
            obstacle_cost=inches(chart.obstacle_cost),
        ),
        "platform": tr("Only infantry may enter it."),
    }
    sight = {
        "blocks": tr("It blocks sight."),
        "screens": tr("More than {wood_depth} of it blocks sight.", wood_depth=inches(chart.wood_depth)),
    }
    cover = tr("It gives cover to those in or behind it.") * (rules.cover != "none")
    return list(filter(None, [going.get(rules.going), sight.get(rules.sight), cover]))
