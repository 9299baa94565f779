"""The chapter on movement and terrain."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated, times
from engine.core.terrain import Terrain, TerrainKind
from engine.core.words import listed, sentence_case, spaced
from engine.skirmish.charts import Charts


def movement(charts: Charts) -> Paragraphs:
    run, charge, interception = charts.run, charts.charge, charts.interception
    yield stated(
        "Walking",
        charts.move,
        "A model goes up to its Move in inches along any path that keeps on the table and clear of bases and",
        "impassable terrain. It needs a charge to come into contact with an enemy.",
    )
    yield stated(
        "Running",
        run,
        f"Up to {times(run.times_move, 'Move')}, over open ground only, and the model gives "
        "up its shot. It is",
        f"barred if the model began the turn seeing an enemy within {exact(run.enemy_within)}, unless that",
        "enemy was down or fleeing.",
    )
    yield stated(
        "Charging",
        charge,
        "Name the target before anyone moves, then go up to "
        f"{times(charge.times_move, 'Move')} into contact.",
        "A target out of sight must be within Initiative inches, and takes an Initiative test to spot.",
        f"Enemies up to {exact(charge.across_obstacle)} apart across an obstacle are in contact.",
    )
    yield stated(
        "Failed charges",
        charts.failed_charge,
        f"A charger that cannot reach goes {times(charts.failed_charge.times_move, 'its Move')} of the way.",
    )
    yield stated(
        "Intercepting",
        interception,
        f"When a charge passes within {exact(interception.within)} of an enemy that is on its feet and free,",
        "that enemy may step in and take the charge.",
    )
    yield ruling(
        "Charge moves",
        "Chargers go in the order declared, each by its shortest way. One that fails to spot "
        "its target keeps",
        "its normal move; one that falls short neither shoots nor hides. An interceptor has",
        f"{exact(interception.longest_way)} of movement to reach the charger, and cannot climb.",
    )
    yield stated(
        "Hiding",
        charts.hiding,
        "A model with cover from every enemy may hide, unless it ran or charged. Nobody can then shoot or",
        "charge it. It is found when it steps into the open, shoots or casts, or when an enemy is no farther",
        "off than that enemy's Initiative in inches.",
    )
    yield from _terrain(charts.terrain)
    yield ruling(
        "Footing",
        "Ground counts while any of the base is on it. No base stops on an obstacle or half "
        "on a ruin. A climb",
        "costs no distance, is never part of a run, and ends at the foot if it fails. A base "
        "that is not round",
        "may turn once, as it sets off. A model may walk away from enemies that are all down.",
    )


def _terrain(chart: Terrain) -> Paragraphs:
    alike: dict[TerrainKind, list[str]] = {}
    for name, kind in chart.kinds.items():
        alike.setdefault(kind, []).append(spaced(name))
    going = {
        "open": "Open ground.",
        "impassable": "Impassable.",
        "difficult": f"Difficult: an inch takes {exact(chart.difficult_cost)} of the move.",
        "obstacle": f"An obstacle: jumping it takes {exact(chart.obstacle_cost)} of the move.",
        "platform": "Going up or down takes an Initiative test. A model that fails on the "
        "way down falls, and "
        f"takes {chart.fall_hits} hits with the height as their Strength.",
    }
    sight = {"blocks": "Blocks sight.", "screens": f"Sight goes {exact(chart.wood_depth)} through it."}
    for kind, names in alike.items():
        cover = kind.cover != "none" and f"{kind.cover.title()} cover."
        yield stated(sentence_case(listed(names)), chart, going[kind.going], sight.get(kind.sight), cover)
