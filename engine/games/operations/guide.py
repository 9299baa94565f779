"""Team Operations in a guided tour."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from math import ceil, sqrt

from engine.core.decisions import Action, Decision, Done
from engine.core.state import SIDES, Side
from engine.files.tour_scripts import Step, Walk
from engine.games.guide import Guide, Spot, first_time, rule_steps
from engine.games.operations.actions import Embark, MoveUnit, PlaceUnit, Reserve, Stride
from engine.games.operations.fields import covers, in_range
from engine.games.operations.objectives import flags_of, markings_of
from engine.games.operations.orders import BLANK
from engine.games.operations.phases.asking import ROUTINE
from engine.games.operations.rules import Operation
from engine.games.operations.state import Battle
from engine.games.operations.wording.terms import ways_to_finish
from engine.geometry.areas import Area
from engine.text.tour_words import later


class OperationsGuide(Guide):
    def basic_steps(self, scenario: Operation) -> Iterator[Step]:
        yield first_time(
            later("Team cards"),
            later("A side plays a card, and that team acts."),
            "cards",
            type="team_activated",
        )
        for way in ways_to_finish(scenario):
            yield Step(later("How to win"), way, show=("mission",))
        yield from rule_steps(scenario.book)

    def landmarks(self, state: Battle) -> dict[str, list[Spot]]:
        fields = ((state.models[field.source], field.ability.range) for field in state.fields.every)
        flags = [Spot((flag.point,), flag.aim.within) for flag in flags_of(state)]
        return {
            "objectives": flags,
            "places": [*flags, *(Spot(g.outline) for each in markings_of(state) for g in each.grounds)],
            "fields": [Spot((m.position,), m.shape.reach + reach) for m, reach in fields if m.on_table],
        }

    def zones(self, state: Battle) -> dict[Side, Area]:
        return {side: state.zone(side) for side in SIDES}

    def groups(self, state: Battle) -> dict[str, list[str]]:
        units = {unit.id: list(unit.models) for unit in state.units.values()}
        return units | {
            t.id: [model for unit in t.units for model in units[unit]] for t in state.teams.values()
        }

    def walkers(self, state: Battle) -> Collection[str]:
        return state.units

    def walks(self, state: Battle, walk: Walk) -> Iterator[Action]:
        if (unit := state.units.get(walk.who)) and (members := state.members(unit)):
            dx, dy = walk.to[0] - members[0].shape.x, walk.to[1] - members[0].shape.y
            strides = (Stride(m.id, (m.position, (m.shape.x + dx, m.shape.y + dy))) for m in members)
            yield MoveUnit(unit.id, tuple(strides))

    def passes(self, decision: Decision) -> Iterable[Action]:
        return () if decision.kind in ROUTINE else (Done(), BLANK)  # a charge that was rolled is made

    def on_stage(self, state: Battle, action: Action, staged: Collection[str]) -> Iterable[Action]:
        if isinstance(action, Embark | Reserve) and f"{action.unit}.1" in staged:
            yield from _in_ranks(state, action.unit)

    def holds(self, state: Battle) -> bool:
        return any(
            cover.why == "glued" and model.id not in in_range(state, cover.field, unit)
            for unit in state.on_table()
            for model in state.members(unit)
            for cover in covers(state, model)
        )


def _in_ranks(state: Battle, unit: str) -> Iterator[Action]:
    members = state.members(state.units[unit])
    step, files = 2 * max(model.shape.reach for model in members) + 0.05, ceil(sqrt(len(members)))
    for x, y in state.zone(members[0].side).grid(1.0):
        spots = ((x + step * (n % files), y + step * (n // files)) for n in range(len(members)))
        yield PlaceUnit(unit, tuple(Stride(m.id, (spot,)) for m, spot in zip(members, spots, strict=True)))
