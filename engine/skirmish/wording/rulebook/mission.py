"""The scenario's own chapter: how it is won, then each part that it has."""

from __future__ import annotations

from engine.core.dice import chance
from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.words import counted, listed, percent
from engine.geometry.shapes import Point
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.wording.endings import ways_to_win
from engine.skirmish.wording.magic import hits_text


def special_rules(scenario: Scenario, charts: Charts) -> Paragraphs:
    yield from _winning(scenario)
    yield from _buildings(scenario)
    yield from _darkness(scenario)
    yield from _meteors(scenario, charts)
    yield from _tokens(scenario)
    yield from _searching(scenario)


def _point(point: Point) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def _winning(scenario: Scenario) -> Paragraphs:
    victory, time = scenario.victory, scenario.time
    yield stated("Winning", victory or scenario.breakthrough or scenario.score, *ways_to_win(scenario))
    yield ruling(
        "Losing",
        "A side that routs cannot win, and one with no model left has routed.",
        "Both lose if their last models fall together.",
        victory
        and "wounds" in victory.last_round
        and "A model that has lost its last wound adds none to the count, even after it stands up.",
        victory
        and victory.on_rout == "near_tower"
        and "On a rout any tower counts, and so does a downed bearer.",
        scenario.breakthrough and "Both lose if they get through at the same moment.",
    )
    if not time.round_cap:
        cap = time.round_cap_without_humans
        yield stated("Time", time, f"No round limit. When only bots play, time is called after round {cap}.")


def _buildings(scenario: Scenario) -> Paragraphs:
    if wall := scenario.wall:
        yield stated(
            "The wall",
            wall,
            f"Nothing crosses the wall from {_point(wall.start)} to {_point(wall.end)}, except through",
            f"the {exact(wall.gate_width)} gate between the two towers at its middle.",
        )
        yield ruling(
            "The passage",
            f"The wall is {exact(wall.thickness)} thick and hides what is behind it.",
            f"The passage is {exact(wall.tower_size)} long, and takes no base wider than the gate.",
        )
    if towers := scenario.towers:
        yield stated(
            "Towers", towers, f"An impassable Dice Tower stands on {listed(map(_point, towers.at))}."
        )
        yield ruling("A tower's size", f"It is {exact(towers.size)} square, and nobody sees through it.")
    if fixed := scenario.terrain.fixed:
        pieces = listed(f"{piece.name} at {_point(piece.at)}" for piece in fixed)
        yield stated("Landmarks", scenario.terrain, f"The table starts with: {pieces}.")


def _darkness(scenario: Scenario) -> Paragraphs:
    if (darkness := scenario.darkness) is None:
        return
    yield stated(
        "Darkness",
        darkness,
        "The light is a circle round the table's centre, which at first reaches the middle of a random edge.",
        f"It shrinks by {darkness.dice}″ as each round begins, round 1 too. Nobody may enter the dark.",
        "A model that it overtakes is out of action, and is spared the serious-injury roll.",
    )
    yield ruling(
        "The edge of the light",
        "A model is overtaken when any of its base is in the dark."
        if darkness.caught == "any_part"
        else "A model is overtaken when all of its base is in the dark. One that is partly "
        "in goes no deeper.",
        f"The light stops shrinking at {exact(darkness.min_radius)}."
        if darkness.min_radius
        else "The light can go out altogether, and then everyone is taken.",
        "Flight and pushes stop at its edge.",
        scenario.has_tokens and "A token that lies in the dark is gone for good.",
    )


def _meteors(scenario: Scenario, charts: Charts) -> Paragraphs:
    if (meteors := scenario.meteors) is None:
        return
    yield stated(
        "Meteors",
        meteors,
        f"A countdown starts at {meteors.countdown} and drops by one in each later round.",
        f"Meteors fall when a {meteors.dice} reaches it: each model under a {exact(meteors.template)}",
        f"template on the table's centre takes {hits_text(meteors)}.",
        f"A base that is only partly covered is hit on {charts.template.need}+.",
    )
    rounds = range(1, max(meteors.countdown, 2) + 1)
    chances = [f"{percent(meteors.chance_in(n))} in round {n}" for n in rounds]
    yield ruling(
        "When meteors fall",
        "They are rolled for after the darkness has moved." if scenario.darkness else "",
        "The countdown stays at 1, and they can fall in any number of rounds.",
        f"The chance is {listed(chances)} and after.",
    )


def _tokens(scenario: Scenario) -> Paragraphs:
    if not scenario.has_tokens:
        return
    if dealt := scenario.dealt_tokens:
        yield stated(
            "Starting tokens",
            dealt,
            f"Once both have deployed, each side gets {dealt.dice} tokens and hands them to "
            "different heroes.",
        )
    if placed := scenario.placed_tokens:
        yield stated(
            "Placing tokens",
            placed,
            f"The sides roll off and take turns to lay {counted(placed.count, 'token')} on open ground:",
            f"more than {exact(placed.from_edge)} in from the edges, {exact(placed.apart)} or more apart"
            + (f", and {exact(placed.from_tower)} or more from a tower." if scenario.tower_areas else "."),
        )
    most = scenario.tokens.most_carried
    yield stated(
        "Carrying tokens",
        scenario.tokens,
        "Heroes, standard bearers and musicians are bearers. They alone pick tokens up, in "
        "the remaining moves.",
        f"Each carries at most {most}." if most else "Each carries any number.",
    )
    yield ruling(
        "Handling tokens",
        "A token is a point, which the base must touch. A model that is engaged handles none, nor does one",
        "that runs that turn. Tokens cannot be handed over or put down; they fall where their carrier is put",
        "out of action.",
        dealt and "Starting tokens beyond the number of heroes are lost.",
        placed and "When there is no room for another, the game goes on with those already laid.",
        scenario.depositing and f"Depositing is done from within {exact(scenario.depositing.within)}.",
    )
    if depositing := scenario.depositing:
        yield stated(
            "Depositing",
            depositing,
            "In the remaining moves a carrier beside a tower may put its token in.",
            "The game ends the moment that one side has put in over half of all the tokens.",
        )
    if home := scenario.carrying_home:
        yield stated("Carrying home", home, "The game ends the moment that a carrier stands in its own zone.")


def _searching(scenario: Scenario) -> Paragraphs:
    if (search := scenario.searching) is None:
        return
    yield stated(
        "Searching",
        search,
        "Each tower has a face-down marker, and one of them is the treasure.",
        f"In the remaining moves a bearer within {exact(search.within)} of a tower turns its marker with",
        f"{search.need}+ on a {search.dice} ({percent(chance(search.dice, search.need))}).",
        "The searcher may have walked that turn and done nothing else: no run, charge, shot, spell, jump,",
        "climb or fall, and it must not have been stunned or knocked down.",
    )
    yield ruling(
        "After a search",
        "A model has one try a turn, and none while engaged or after fleeing, hiding or handling a token.",
        "If it has not moved it may still walk, but not jump, climb, hide, shoot or cast.",
        "Even when only one marker is left, it takes a search to get the treasure.",
    )
