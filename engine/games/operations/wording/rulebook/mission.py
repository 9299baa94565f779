"""The chapters on winning, teams, set-up and the options."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.rulebook import Paragraphs, exact, option_paragraph, ruling, stated
from engine.games.operations.rules import MOST_PLAYERS, Operation
from engine.games.operations.wording.terms import ways_to_finish
from engine.rules.readings import paragraphs
from engine.rules.when import Roll
from engine.rules.words.comings import Arrive, Reserve
from engine.rules.words.harm import Hit, Template
from engine.text.language import later, tr

_RACES = {
    "faction": later("A team holds units of one army book only."),
    "alliance": later("A team holds units of one alliance only, such as the Imperium."),
    "off": later("A team may hold any mix of races."),
}
_ZONES = {
    "long_edges": later("Red has the south edge and Blue the north, {zone_depth} deep."),
    "short_edges": later("Red has the west and Blue the east, each more than {line} from the line between."),
    "corners": later(
        "Red has the south-west corner and Blue the north-east, each more than {line} from the diagonal."
    ),
    "quarters": later(
        "Red has the south-west quarter and Blue the north-east, each more than {centre} from the centre."
    ),
    "short_wedges": later(
        "Red has a wedge from the west edge and Blue one from the east, each more than {centre} "
        "from the centre."
    ),
    "long_wedges": later(
        "Red has a wedge from the south edge and Blue one from the north, each more than {centre} "
        "from the centre."
    ),
}


def winning(scenario: Operation) -> Paragraphs:
    yield stated(
        tr("Winning"),
        scenario.mission,
        *ways_to_finish(scenario),
        tr("A side with nothing left, on the table or in reserve, loses at once."),
    )
    yield from paragraphs(scenario.book)
    if decided := list(_readings(scenario)):
        yield ruling(tr("These rules in Team Operations"), *decided)


def _readings(scenario: Operation) -> Iterator[str]:
    """What the shared words mean here, of those that the scenario uses."""
    book, by_teams = scenario.book, scenario.turn.grain != "army"
    if book.entries:
        yield tr(
            "A round is a turn of the game, and a group is a unit. Passengers are not on the table, and "
            "a unit that is falling back is not standing."
        )
    if by_teams and book.moments & {"turn_start", "turn_end"}:
        yield tr("Both sides' turns start before the first card, and end after the fights.")
    if by_teams and book.moments & {"phase_start", "phase_end"}:
        yield tr("Each card has its own phases, except close combat, which both sides share.")
    if not by_teams and book.moments & {"card_start", "card_end"}:
        yield tr("An army's turn counts as one card.")
    if "game_end" in book.moments:
        yield tr("Points that are scored when the game is over count toward winning it.")
    if any(book.words(Reserve)):
        yield tr(
            "A unit goes into reserve and arrives whole. One that a rule holds back makes no reserve roll."
        )
    if any(book.words(Arrive)):
        yield tr("A base must arrive wholly that near, unless it is too large to.")
    if any(book.words(Hit)) or any(book.words(Template)):
        yield (
            tr("A rule's hits ignore cover and strike side armour. Armour-piercing ones have AP 4.")
            if scenario.edition == 7
            else tr("A rule's hits ignore cover and have Damage 1. Armour-piercing ones have AP −1.")
        )
    if any(roll.test for roll in book.words(Roll)):
        yield tr(
            "A test passes on the characteristic or less: on 2D6 for Leadership, and "
            "otherwise on a D6, whose 6 fails."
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
        tr("Zones"),
        mission,
        tr(
            _ZONES[mission.deployment],
            zone_depth=exact(mission.zone_depth),
            line=exact(mission.from_line),
            centre=exact(mission.from_centre),
        ),
        mission.deployment in ("corners", "quarters")
        and tr("A side's own edge is the longer of the two that meet in its corner."),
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
