"""The chapter on movement and terrain."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated, times
from engine.core.terms import CHARACTERISTICS, ground_name, notation
from engine.core.terrain import Terrain, TerrainKind
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.wording.terms import COVER_TEXTS
from engine.text.language import tr
from engine.text.words import listed, sentence_case


def movement(charts: Charts) -> Paragraphs:
    run, charge, interception = charts.run, charts.charge, charts.interception
    yield stated(
        tr("Walking"),
        charts.move,
        tr(
            "A model goes up to its Move in inches along any path that keeps on the table and clear of "
            "bases and impassable terrain. It needs a charge to come into contact with an enemy."
        ),
    )
    yield stated(
        tr("Running"),
        run,
        tr(
            "Up to {move}, over open ground only, and the model gives up its shot. It is barred if the "
            "model began the turn seeing an enemy within {enemy_within}, unless that enemy was down or "
            "fleeing.",
            move=times(run.times_move, tr(CHARACTERISTICS["M"])),
            enemy_within=exact(run.enemy_within),
        ),
    )
    if not charts.carrying.runs or charts.carrying.drops_when_fleeing:
        yield stated(
            tr("Carriers"),
            charts.carrying,
            not charts.carrying.runs
            and tr("A model that carries a token cannot run or fly, unless a rule lets it."),
            charts.carrying.drops_when_fleeing
            and tr("When a carrier turns to flee, it tests its Leadership or drops its tokens."),
        )
    yield stated(
        tr("Charging"),
        charge,
        tr(
            "Name the target before anyone moves, then go up to {move} into contact. A target out of sight "
            "must be within Initiative inches, and takes an Initiative test to spot. Enemies up to "
            "{across_obstacle} apart across an obstacle are in contact.",
            move=times(charge.times_move, tr(CHARACTERISTICS["M"])),
            across_obstacle=exact(charge.across_obstacle),
        ),
    )
    yield stated(
        tr("Failed charges"),
        charts.failed_charge,
        tr(
            "A charger that cannot reach goes {times_move} of the way.",
            times_move=times(charts.failed_charge.times_move, tr("its Move")),
        ),
    )
    if charts.reactions.enabled:
        yield stated(
            tr("Reactions"),
            charts.reactions,
            tr(
                "The enemy answers all of a turn's charges at once. A target holds, stands and shoots, or"
                " flees. To shoot takes an Initiative test, and a charger that starts at least "
                "{share:.0%} of its charge away, in range and in sight. An engaged model only holds.",
                share=charts.reactions.share,
            ),
        )
    yield stated(
        tr("Intercepting"),
        interception,
        tr(
            "When a charge passes within {within} of an enemy that is on its feet and free, that enemy may "
            "step in and take the charge.",
            within=exact(interception.within),
        ),
        interception.test
        and tr(
            "That takes an Initiative test. Before a Large charger a smaller model also tests its "
            "Strength, or takes a hit at the charger's Strength and is thrown {far}″.",
            far=notation(interception.thrown),
        ),
    )
    yield ruling(
        tr("Charge moves"),
        tr(
            "Chargers go in the order declared, each by its shortest way. One that fails to spot its "
            "target keeps its normal move; one that falls short neither shoots nor hides. An interceptor "
            "has {longest_way} of movement to reach the charger, and cannot climb.",
            longest_way=exact(interception.longest_way),
        ),
        charts.reactions.enabled
        and tr(
            "A target tests for fear or terror only if the charge would reach it, and does not react "
            "to one that is intercepted. A charger that is felled by a shot stays where it is.",
        ),
    )
    yield stated(
        tr("Hiding"),
        charts.hiding,
        tr(
            "A model with cover from every enemy may hide, unless it ran or charged. Nobody can then shoot "
            "or charge it. It is found when it steps into the open, shoots or casts, or when an enemy is "
            "no farther off than that enemy's Initiative in inches."
        ),
    )
    yield from _terrain(charts.terrain)
    yield stated(
        tr("Climbing"),
        charts.climbing,
        tr("The test is one of agility: on the higher of Strength and Initiative.")
        if charts.climbing.test == "agility"
        else tr("The test is one of Initiative."),
    )
    yield ruling(
        tr("Footing"),
        tr(
            "Ground counts while any of the base is on it. No base stops on an obstacle or half on a ruin. "
            "A climb costs no distance, is never part of a run, and ends at the foot if it fails. A base "
            "that is not round may turn once, as it sets off. A model may walk away from enemies that are "
            "all down."
        ),
    )


def _terrain(chart: Terrain) -> Paragraphs:
    alike: dict[TerrainKind, list[str]] = {}
    for name, kind in chart.kinds.items():
        alike.setdefault(kind, []).append(ground_name(name))
    going = {
        "open": tr("Open ground."),
        "impassable": tr("Impassable."),
        "difficult": tr(
            "Difficult: an inch takes {difficult_cost} of the move.",
            difficult_cost=exact(chart.difficult_cost),
        ),
        "obstacle": tr(
            "An obstacle: jumping it takes {obstacle_cost} of the move.",
            obstacle_cost=exact(chart.obstacle_cost),
        ),
        "platform": tr(
            "Going up or down takes a test. A model that fails on the way down falls, and "
            "takes {fall_hits} hits with the height as their Strength.",
            fall_hits=notation(chart.fall_hits),
        ),
    }
    sight = {
        "blocks": tr("Blocks sight."),
        "screens": tr("Sight goes {wood_depth} through it.", wood_depth=exact(chart.wood_depth)),
    }
    for kind, names in alike.items():
        cover = COVER_TEXTS.get(kind.cover)
        yield stated(sentence_case(listed(names)), chart, going[kind.going], sight.get(kind.sight), cover)
