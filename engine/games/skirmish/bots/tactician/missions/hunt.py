"""In any scenario: close with the enemy and break it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from engine.core.state import opponent
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.mission import Goal, Mission
from engine.games.skirmish.bots.tactician.worth import is_shooter
from engine.games.skirmish.routes import charge_allowance
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point
from engine.text.language import later


def close_with(view: Battle, model: Model, *, shooting: bool = True) -> Goal:
    shoots = shooting and is_shooter(view, model)
    near = doctrine().keeps_off if shoots else doctrine().closes_to * charge_allowance(view, model)
    points = view.remember(("foes of", model.side), partial(_where_to_seek, view, model))
    return Goal(points, near_enough=near)


def _where_to_seek(view: Battle, model: Model) -> tuple[Point, ...]:
    return tuple([enemy.position for enemy in view.on_table(opponent(model.side))]) or (view.scenario.centre,)


class Hunt(Mission):
    PURPOSE = later("closes with the enemy")
    FOR_THE_OBJECTIVE = False

    def goals(self, model: Model) -> Iterator[Goal]:
        yield close_with(self.view, model)
