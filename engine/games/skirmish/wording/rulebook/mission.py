"""The scenario's own chapter: how it is won, then its models, places, rules and errands."""

from __future__ import annotations

from msgspec.structs import astuple

from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.terms import item_name, short_name, term
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import ABBREVIATIONS
from engine.games.skirmish.names import TRAIT_NAMES
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Creature
from engine.games.skirmish.wording.endings import ways_to_win
from engine.rules.readings import paragraphs
from engine.text.language import named, tr
from engine.text.words import listed, point_text


def special_rules(scenario: Scenario, charts: Charts) -> Paragraphs:
    yield from _winning(scenario)
    yield from _buildings(scenario)
    for creature in scenario.models:
        yield stated(named("model", creature.name), creature, _creature(creature))
    yield from paragraphs(scenario.book)
    if scenario.has_tokens:
        most = scenario.tokens.most_carried
        yield stated(
            tr("Tokens"),
            scenario.tokens,
            tr("A model carries at most {most}.", most=most) if most else tr("A model carries any number."),
            tr("Heroes, standard bearers and musicians are bearers."),
        )
    if scenario.source:
        yield ruling(tr("Source"), named("scenario", scenario.source))._replace(mark=scenario.table.mark)


def _creature(creature: Creature) -> str:
    values = zip(ABBREVIATIONS.values(), astuple(creature.profile), strict=True)
    profile = ", ".join(f"{short_name(name)} {value}" for name, value in values)
    traits = [*(term(TRAIT_NAMES, trait) for trait in creature.rules), *[tr("peaceful")] * creature.peaceful]
    return (
        "; ".join(filter(None, [profile, listed(map(item_name, creature.equipment)), listed(traits)])) + "."
    )


def _winning(scenario: Scenario) -> Paragraphs:
    time, routing, endings = scenario.time, scenario.routing, scenario.book.endings
    winning = stated(tr("Winning"), scenario.score, *ways_to_win(scenario))
    yield winning._replace(mark=endings[0].mark) if endings else winning
    yield ruling(
        tr("Losing"),
        tr(
            "A side that routs cannot win, and one with no model left has routed. Both lose if their last "
            "models fall together."
        ),
        any(ending.when.at == "always" and ending.winner == "own" for ending in endings)
        and tr("Both lose if they meet an ending at the same moment."),
    )
    if routing.tests != "both":
        testers = {
            "nobody": tr("Nobody takes rout tests."),
            "attacker": tr("Only the attacker takes rout tests."),
            "defender": tr("Only the defender takes rout tests."),
        }
        by_choice = tr("A side that would have to test may rout by choice.")
        yield stated(tr("Rout tests"), routing, testers[routing.tests], routing.by_choice and by_choice)
    if not time.round_cap:
        cap = time.round_cap_without_humans
        yield stated(
            tr("Time"),
            time,
            tr("No round limit. When only bots play, time is called after round {cap}.", cap=cap),
        )


def _buildings(scenario: Scenario) -> Paragraphs:
    if wall := scenario.wall:
        yield stated(
            tr("The wall"),
            wall,
            tr(
                "Nothing crosses the wall from {start} to {end}, except through the {gate_width} gate "
                "between the two towers at its middle.",
                start=point_text(wall.start),
                end=point_text(wall.end),
                gate_width=exact(wall.gate_width),
            ),
        )
        yield ruling(
            tr("The passage"),
            tr(
                "The wall is {thickness} thick and hides what is behind it. The passage is {tower_size} "
                "long, and takes no base wider than the gate.",
                thickness=exact(wall.thickness),
                tower_size=exact(wall.tower_size),
            ),
        )
    if towers := scenario.towers:
        yield stated(
            tr("Towers"),
            towers,
            tr("An impassable Dice Tower stands on {at}.", at=listed(map(point_text, towers.at))),
        )
        yield ruling(
            tr("A tower's size"),
            tr("It is {size} square, and nobody sees through it.", size=exact(towers.size)),
        )
    if fixed := scenario.terrain.fixed:
        pieces = listed(tr("{piece} at {at}", piece=piece, at=point_text(piece.at)) for piece in fixed)
        yield stated(tr("Landmarks"), scenario.terrain, tr("The table starts with: {pieces}.", pieces=pieces))
