"""The chapters on winning, teams, set-up and the options."""

from __future__ import annotations

from engine.core.options import value_text
from engine.core.rulebook import Paragraph, Paragraphs, exact, ruling, stated
from engine.core.words import counted, listed
from engine.operations.rules import MOST_PLAYERS, Operation

_RACES = {
    "faction": "A team holds units of one army book only.",
    "alliance": "A team holds units of one alliance only, such as the Imperium.",
    "off": "A team may hold any mix of races.",
}


def winning(scenario: Operation) -> Paragraphs:
    mission = scenario.mission
    yield stated(
        "Winning",
        mission,
        f"The side with more points after turn {mission.turns} wins, and equal points are a draw.",
        "A side with nothing left, on the table or in reserve, loses at once.",
    )
    yield stated(
        "Points",
        mission,
        f"At each turn's end an objective gives {counted(mission.objective_points, 'point')} to the side",
        f"with more models within {exact(mission.held_within)}; passengers do not count. The first unit",
        f"destroyed gives {mission.first_blood}, each enemy warlord {mission.warlord}, and ending the game",
        f"with a model wholly in the enemy's zone {mission.linebreaker}.",
    )


def teams(scenario: Operation) -> Paragraphs:
    rule = scenario.teams
    yield stated(
        "Teams",
        rule,
        f"An army is cut into teams of more than {rule.more_than} points, one for each {rule.per_team}",
        "points. Every unit is in exactly one, and stays a unit of its own. A team may mix detachments.",
        "Transports, and the parts of a unit that may split, go into any team.",
    )
    yield ruling(
        "How many",
        f"The agreed size is {rule.points} points." if rule.points else "The agreed size is each army's own.",
        "Round to the nearest number of teams, halves down, and at least one. Where no legal split into that",
        "many exists, use the largest number that works. A team has no upper limit.",
    )
    yield ruling("Races", _RACES[rule.race])


def set_up(scenario: Operation) -> Paragraphs:
    table, mission, apocalypse = scenario.table, scenario.mission, scenario.apocalypse
    by_points = (
        f"{exact(table.small_width)} wide up to {table.small_up_to} points a side, "
        f"{exact(table.large_width)} above that,"
    )
    yield stated(
        "The table",
        table,
        f"It is {f'{exact(table.width)} wide' if table.width else by_points} and {exact(table.depth)} deep.",
        table.terrain and "The terrain is fixed, and each piece off the centre has a twin opposite it.",
    )
    yield stated(
        "Zones and objectives",
        mission,
        f"Red has the south edge and Blue the north, {exact(mission.zone_depth)} deep. After a roll-off the",
        f"sides take turns to place {counted(mission.objectives, 'objective')}, at least",
        f"{exact(mission.apart)} apart and {exact(mission.from_edge)} from the edges, and not in impassable",
        "terrain.",
    )
    yield stated("Deployment", scenario.turn, "The sides alternate, deploying one whole team at a time.")
    yield ruling(
        "Deploying",
        "A roll-off decides who starts. Each unit stands wholly in its zone, embarks, or stays in reserve.",
    )
    yield stated(
        "Apocalypse deployment",
        apocalypse,
        f"With several players on a side, up to {MOST_PLAYERS}, one side deploys everything first and plays",
        "first.",
        f"Each side secretly bids 1 to {apocalypse.most_minutes} minutes. The lower bid is first, and "
        "equal bids roll off. What is not placed when a side stops goes into reserve. The window keeps the "
        "clock."
        if apocalypse.clock
        else "A roll-off decides which.",
    )


def options(scenario: Operation) -> Paragraphs:
    for option in scenario.options:
        choices = listed([*map(value_text, option.choices), *["another value"] * option.free], "or")
        now = value_text(option.value_in(scenario))
        yield Paragraph(option.key, f"Now {now}; choose {choices}. {option.text}", option.mark)
