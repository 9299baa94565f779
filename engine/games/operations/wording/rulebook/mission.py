"""The chapters on winning, teams, set-up and the options."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, option_paragraph, ruling, stated
from engine.games.operations.rules import MOST_PLAYERS, Operation
from engine.text.language import later, tr, trn

_RACES = {
    "faction": later("A team holds units of one army book only."),
    "alliance": later("A team holds units of one alliance only, such as the Imperium."),
    "off": later("A team may hold any mix of races."),
}


def winning(scenario: Operation) -> Paragraphs:
    mission = scenario.mission
    yield stated(
        tr("Winning"),
        mission,
        tr(
            "The side with more points after turn {turns} wins, and equal points are a draw. A side with "
            "nothing left, on the table or in reserve, loses at once.",
            turns=mission.turns,
        ),
    )
    yield stated(
        tr("Points"),
        mission,
        trn(
            "At each turn's end an objective gives {n} point to the side with more models within "
            "{held_within}; passengers do not count. The first unit destroyed gives {first_blood}, each "
            "enemy warlord {warlord}, and ending the game with a model wholly in the enemy's zone "
            "{linebreaker}.",
            "At each turn's end an objective gives {n} points to the side with more models within "
            "{held_within}; passengers do not count. The first unit destroyed gives {first_blood}, each "
            "enemy warlord {warlord}, and ending the game with a model wholly in the enemy's zone "
            "{linebreaker}.",
            mission.objective_points,
            held_within=exact(mission.held_within),
            first_blood=mission.first_blood,
            warlord=mission.warlord,
            linebreaker=mission.linebreaker,
        ),
    )


def teams(scenario: Operation) -> Paragraphs:
    rule = scenario.teams
    yield stated(
        tr("Teams"),
        rule,
        tr(
            "An army is cut into teams of more than {more_than} points, one for each {per_team} points. "
            "Every unit is in exactly one, and stays a unit of its own. A team may mix detachments. "
            "Transports, and the parts of a unit that may split, go into any team.",
            more_than=rule.more_than,
            per_team=rule.per_team,
        ),
    )
    yield ruling(
        tr("How many"),
        tr("The agreed size is {points} points.", points=rule.points)
        if rule.points
        else tr("The agreed size is each army's own."),
        tr(
            "Round to the nearest number of teams, halves down, and at least one. Where no legal split "
            "into that many exists, use the largest number that works. A team has no upper limit."
        ),
    )
    yield ruling(tr("Races"), _RACES[rule.race])


def set_up(scenario: Operation) -> Paragraphs:
    table, mission, apocalypse = scenario.table, scenario.mission, scenario.apocalypse
    by_points = tr(
        "It is {small_width} wide up to {small_up_to} points a side, {large_width} above that, and {depth} "
        "deep.",
        small_width=exact(table.small_width),
        small_up_to=table.small_up_to,
        large_width=exact(table.large_width),
        depth=exact(table.depth),
    )
    yield stated(
        tr("The table"),
        table,
        tr("It is {width} wide and {depth} deep.", width=exact(table.width), depth=exact(table.depth))
        if table.width
        else by_points,
        table.terrain and tr("The terrain is fixed, and each piece off the centre has a twin opposite it."),
    )
    yield stated(
        tr("Zones and objectives"),
        mission,
        trn(
            "Red has the south edge and Blue the north, {zone_depth} deep. After a roll-off the sides take "
            "turns to place {n} objective, at least {apart} apart and {from_edge} from the edges, and not "
            "in impassable terrain.",
            "Red has the south edge and Blue the north, {zone_depth} deep. After a roll-off the sides take "
            "turns to place {n} objectives, at least {apart} apart and {from_edge} from the edges, and not "
            "in impassable terrain.",
            mission.objectives,
            zone_depth=exact(mission.zone_depth),
            apart=exact(mission.apart),
            from_edge=exact(mission.from_edge),
        ),
    )
    yield stated(
        tr("Deployment"), scenario.turn, tr("The sides alternate, deploying one whole team at a time.")
    )
    yield ruling(
        tr("Deploying"),
        tr(
            "A roll-off decides who starts. Each unit stands wholly in its zone, embarks, or stays in "
            "reserve."
        ),
    )
    yield stated(
        tr("Apocalypse deployment"),
        apocalypse,
        tr(
            "With several players on a side, up to {most_players}, one side deploys everything first and "
            "plays first.",
            most_players=MOST_PLAYERS,
        ),
        tr(
            "Each side secretly bids 1 to {most_minutes} minutes. The lower bid is first, and equal bids "
            "roll off. What is not placed when a side stops goes into reserve. The window keeps the clock.",
            most_minutes=apocalypse.most_minutes,
        )
        if apocalypse.clock
        else tr("A roll-off decides which."),
    )


def options(scenario: Operation) -> Paragraphs:
    yield from (option_paragraph(option, scenario) for option in scenario.options)
