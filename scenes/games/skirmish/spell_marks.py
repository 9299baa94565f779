"""Magic on the table: what a spell would reach, and the spells and events that are in play."""

from __future__ import annotations

from math import dist

import shapely
from pygame import Rect

from engine.games.skirmish.actions import Cast
from engine.games.skirmish.casting import reach_around
from engine.games.skirmish.effects import covered
from engine.games.skirmish.phases.magic import template_of
from engine.games.skirmish.phases.spell_checks import points_of
from engine.games.skirmish.spells import InPlay
from engine.games.skirmish.state import Battle
from engine.games.skirmish.workings import flame_line, reached
from engine.geometry.regions import footprint
from engine.geometry.shapes import Point
from engine.geometry.templates import teardrop
from engine.text.language import spoken
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.marks import MARKS, halo
from scenes.table.shading import rings
from scenes.ui.style import INK, Colour, lettering, toned

ARCANE: Colour = (200, 160, 255)
_TYPE, _STEP = 11.5, 22


def flame_outline(state: Battle, tip: Point, toward: Point, share: float = 1.0) -> list[Point]:
    chart = state.charts.flame
    parts = teardrop(tip, toward, chart.length * share, chart.width * share)
    return next(rings(shapely.union_all([footprint(part, 0.001) for part in parts])))


class Foreseen:
    """Where a spell would land, and the models that it would reach."""

    def __init__(self, state: Battle, cast: Cast) -> None:
        self._spell = spell = state.charts.spells[cast.spell]
        self._caster, self._target = caster, target = state.models[cast.model], state.models[cast.target]
        points = points_of(state, cast)
        self._centres = points or (target.position,)
        if spell.effect == "blast":
            self.reached = list(covered(state, template_of(spell, target)))
        elif spell.spreads == "portal":
            self.reached = []
        else:
            self.reached = reached(state, spell, caster.side, caster, [target], next(iter(points), None))
        is_flame = spell.spreads == "flame"
        self._flame = flame_outline(state, *flame_line(caster, self._centres[0])) if is_flame else []
        self._table, self._around = max(state.board.size), reach_around(state, spell)

    def paint(self, canvas: Canvas) -> None:
        spell, centres = self._spell, self._centres
        if self._flame:
            canvas.trail(self._flame, ARCANE)
        elif spell.spreads == "portal":
            canvas.dashes(centres, ARCANE, 1.5)
        elif centres[0] != self._caster.position:
            canvas.arrow([self._caster.position, centres[0]], ARCANE)
        if spell.spreads == "around" and self._around < self._table:
            canvas.dashed_ring(centres[0], self._target.shape.reach + self._around, ARCANE, 2)
        for centre in (
            centres if spell.spreads in ("blast", "area", "portal") or spell.effect == "blast" else ()
        ):
            canvas.ring(centre, spell.template / 2, ARCANE, 2)
        for model, is_sure in self.reached:
            halo(canvas, model.shape, ARCANE, 3 if is_sure else 1.5)


class InPlayMarks(Node):
    """Areas, portals and a ring on each model that is under something, with a list in the table's corner."""

    layer = MARKS - 2

    def __init__(self, state: Battle) -> None:
        super().__init__()
        self.state = state
        self.lit: InPlay | None = None
        self._listed: list[tuple[Rect, InPlay]] = []

    def listed_at(self, pixel: Point) -> InPlay | None:
        found = (each for place, each in self._listed if place.collidepoint(pixel))
        return next((each for each in found if each in self.state.in_play), None)

    def lying_at(self, point: Point) -> InPlay | None:
        in_play = self.state.in_play
        return next(
            (each for each in in_play for x, y, far in each.discs if dist((x, y), point) <= far), None
        )

    def paint(self, canvas: Canvas) -> None:
        self._listed = []
        for place, each in enumerate(self.state.in_play):
            name = spoken(self.state.working(each))
            if len(each.discs) > 1:
                canvas.dashes([(x, y) for x, y, _ in each.discs], ARCANE, 1, 3)
            for x, y, radius in each.discs:
                canvas.ring((x, y), radius, INK, 4, grow=1)
                canvas.ring((x, y), radius, ARCANE, 3.5 if each == self.lit else 2)
                canvas.label(name, (x, y + radius), ARCANE, 10, 10.5)
            for model in (self.state.models[name] for name in each.models):
                if model.on_table and each == self.lit:
                    halo(canvas, model.shape, ARCANE, 3)
                elif model.on_table:
                    canvas.ring(model.position, model.shape.reach, ARCANE, 1.5, grow=5)
            self._list(canvas, each, name, place)

    def _list(self, canvas: Canvas, each: InPlay, name: str, place: int) -> None:
        view, unit = canvas.surface.get_clip(), canvas.unit
        width = lettering(name, round(_TYPE * unit), toned(ARCANE), True).width + 12 * unit
        box = Rect(view.left + 8 * unit, view.bottom - (_STEP * (place + 1) + 6) * unit, width, _STEP * unit)
        at = (complex(box.centerx, -box.centery) - canvas.origin) / canvas.turn
        canvas.label(name, (at.real, at.imag), ARCANE, size=_TYPE)
        self._listed.append((box, each))
