"""A skirmish in a guided tour."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from engine.core.decisions import Action, Decision
from engine.core.state import Side
from engine.files.tour_scripts import Step, Tour, Walk
from engine.games.guide import Guide, Spot, first_time, places_in, rule_steps
from engine.games.skirmish.actions import PlaceTerrain
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.planning import MovePlanner
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.state import Battle
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.wording.endings import ways_to_win
from engine.games.skirmish.words.tokens import PlaceTokens, ShareTokens
from engine.geometry.areas import Area
from engine.text.tour_words import later


class SkirmishGuide(Guide):
    options_of_version_one = ("core=classic",)

    def basic_steps(self, scenario: Scenario) -> Iterator[Step]:
        if scenario.wall:
            yield Step(
                later("The wall"),
                later("The gate is the only way through the wall."),
                look=("gate",),
                show=("gate",),
            )
        if any(scenario.book.words(PlaceTokens)) or any(scenario.book.words(ShareTokens)):
            yield Step(later("Treasure"), later("These are the treasure tokens."), show=("tokens",))
        if scenario.tasks:
            yield Step(
                later("Tasks"), later("Task cards set goals beside the main objective."), show=("cards",)
            )
        for way in ways_to_win(scenario):
            yield Step(later("How to win"), way, show=("mission",))
        yield from rule_steps(scenario.book)
        yield first_time(
            later("Casualties"),
            later("The list on the left keeps count of the fallen."),
            "dice",
            type="model_removed",
        )

    def landmarks(self, state: Battle) -> dict[str, list[Spot]]:
        wall, light = state.scenario.wall, state.light
        lying = (token.at for token in state.tokens.values())
        carriers = (model.position for model in state.on_table() if model.tokens)
        return {
            "towers": [Spot(tuple(tower.outline)) for tower in state.scenario.tower_areas],
            "gate": [Spot((wall.gate,), wall.tower_size * 0.7)] if wall else [],
            "light": [Spot((light.centre,), light.radius)] if light else [],
            "places": places_in(state.scenario.book, seen(state)),
            "tokens": [Spot((at,), 1.1) for at in (*lying, *carriers) if at],
        }

    def zones(self, state: Battle) -> dict[Side, Area]:
        return state.known_zones()

    def walkers(self, state: Battle) -> Collection[str]:
        return state.models

    def walks(self, state: Battle, walk: Walk) -> Iterator[Action]:
        if (model := state.models.get(walk.who)) and model.on_table and model.side == state.side:
            plan = MovePlanner(state, model).to(walk.to)
            yield from [plan.move] if plan.move and not plan.refusal else []

    def as_written(self, tour: Tour, decision: Decision) -> Iterable[Action]:
        spots = tour.terrain if decision.kind == Ask.TERRAIN else ()
        return (PlaceTerrain(number, *spot) for number, spot in enumerate(spots))
