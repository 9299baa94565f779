"""Small points (MP) and experience."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import cycle, islice
from math import floor

from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.scenario.parts import Award
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.treasure import counted_tokens
from engine.geometry.shapes import EPS


def victims(state: Battle, side: Side) -> list[Model]:
    """The enemies that a side's own models put out of action."""
    fallen = state.warband(opponent(side))
    return [model for model in fallen if model.removed_by and state.models[model.removed_by].side == side]


def score(state: Battle, side: Side, winner: Side | None = None) -> dict[str, int]:
    """A side's MP as things stand: `total`, then each line."""
    chart, fallen = state.scenario.score, victims(state, side)
    shares = len(fallen) / len(state.warband(opponent(side))) / chart.casualty_share
    lines = {
        "objective": chart.objective.points(winner == side),
        "tokens": chart.tokens.points(len(counted_tokens(state, side))),
        "tasks": chart.tasks.points(sum(side in task.done_by for task in state.tasks)),
        "casualties": chart.casualties.points(floor(shares + EPS)),
        "heroes": chart.heroes.points(sum(model.fighter.is_bearer for model in fallen)),
        **state.by_hand(side),
    }
    for line in state.scenario.book.score_lines:
        lines[line] = lines.get(line, 0) + state.ledger.points.get((line, side), 0)
    return {"total": sum(lines.values()), **lines}


def experience(state: Battle, winner: Side | None) -> list[Award]:
    """The awards that every scenario gives."""
    awards: list[Award] = []
    for award in _earned(state, winner):
        awards += filter(None, [as_awarded(state, award, awards)])
    return awards


def as_awarded(state: Battle, award: Award, earlier: Collection[Award]) -> Award | None:
    """One that a henchman wins goes once to its group, under the group's first model."""
    model = state.models[award.model]
    if model.extra or not award.points:
        return None
    if model.fighter.is_hero:
        return award
    award = award._replace(model=group_of(state, model)[0].id)
    return None if award in earlier else award


def group_of(state: Battle, model: Model) -> list[Model]:
    """A henchman's group, or a hero alone."""
    if model.fighter.is_hero or model.extra:
        return [model]
    return [other for other in state.warband(model.side) if other.fighter.group == model.fighter.group]


def _earned(state: Battle, winner: Side | None) -> Iterator[Award]:
    chart = state.scenario.experience
    for model in state.models.values():
        if model.status != "out" and not model.extra:
            yield Award(model.id, chart.survived, "survived")
    if winner:
        yield Award(state.leader(winner).id, chart.winning_leader, "winning_leader")
    for side in SIDES:
        for victim in victims(state, side):
            if victim.removed_by and state.models[victim.removed_by].fighter.is_hero:
                yield Award(victim.removed_by, chart.enemy_out, "enemy_out", victim.id)
        yield from _task_rewards(state, side)


def _task_rewards(state: Battle, side: Side) -> Iterator[Award]:
    """Dealt a point at a time round the heroes that are left, from the top of the list."""
    heroes = [model for model in state.warband(side) if model.fighter.is_hero]
    turns = cycle([hero.id for hero in heroes if hero.status != "out"] or [hero.id for hero in heroes])
    for task in state.tasks:
        if side in task.done_by:
            for hero, points in Counter(islice(turns, state.charts.tasks[task.card].experience)).items():
                yield Award(hero, points, "task", task.card)
